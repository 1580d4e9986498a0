//! The headers of members that play over time.

use footlight_core::{Reader, Rect};
use serde::{Deserialize, Serialize};

use super::{Member, MemberKind};
use crate::error::Within;
use crate::item_list::read_rect;
use crate::{Result, Score, Version};

const CENTER: u32 = 0x01;
const SCALE: u32 = 0x02;
const SOUND: u32 = 0x08;

const LOOP_SCRIPTS: u32 = 0x10;
const LOOP_PLAYS_ONCE: u32 = 0x20;
const LOOP_PLAYS_ONCE_IN_VERSION_4: u32 = 0x40;

const XTRA_VIDEO: u32 = 0x08;
const XTRA_LOOPS: u32 = 0x40;
const XTRA_PAUSED_AT_START: u32 = 0x100;
const XTRA_DIRECT_TO_STAGE: u32 = 0x200;
/// What every QuickTime member that has been seen has set. The other flags are not understood.
const XTRA_USUAL: u32 = 0x1_8010;
const XTRA_UNDERSTOOD: u32 = XTRA_VIDEO | XTRA_LOOPS | XTRA_PAUSED_AT_START | XTRA_DIRECT_TO_STAGE;
/// The Xtra of Director 6 has a lower version, and other flags.
const XTRA_KNOWN_LAYOUT: u32 = 0x1100_0000;
const XTRA_FLAGS: usize = 4;
const XTRA_SIZE: usize = 48;

const VIDEO_LOOPS: u32 = 0x10;
const VIDEO_DIRECT_TO_STAGE: u32 = 0x20;
const VIDEO_CONTROLLER: u32 = 0x40;
const VIDEO_PAUSED_AT_START: u32 = 0x100;
const VIDEO_HIDDEN: u32 = 0x200;
const VIDEO_PRELOAD: u32 = 0x400;
const VIDEO_EVERY_FRAME: u32 = 0x800;
const VIDEO_RATE: u32 = 0x3000;
const VIDEO_RATE_FASTEST: u32 = 0x1000;
const VIDEO_RATE_FIXED: u32 = 0x2000;
const VIDEO_FOR_WINDOWS: u32 = 0x4000;

const TRANSITION_WHOLE_STAGE: u8 = 0x01;

/// A film loop or a linked movie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FilmLoop {
    /// The part of its own score's coordinates that a sprite shows.
    pub rect: Rect,
    /// A sprite of another size crops it and does not scale it.
    pub crop: bool,
    pub center: bool,
    pub sound: bool,
    pub loops: bool,
    /// A linked movie runs its scripts.
    pub scripts_enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum VideoRate {
    /// Frames are dropped to keep up with the sound.
    SyncToSound,
    /// Every frame is shown, without sound: at the video's own rate, as fast as possible, or at
    /// so many a second.
    Normal,
    Fastest,
    Fixed(u8),
}

/// The digital video member of Director 4 to 6. Later QuickTime members are Xtras.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DigitalVideo {
    pub rect: Rect,
    pub crop: bool,
    pub center: bool,
    pub sound: bool,
    pub video: bool,
    pub loops: bool,
    pub direct_to_stage: bool,
    pub controller: bool,
    pub paused_at_start: bool,
    pub preload: bool,
    pub rate: VideoRate,
    /// An AVI file and not a QuickTime one.
    pub video_for_windows: bool,
    /// It was saved with settings whose meaning is not known.
    pub has_unread_settings: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Transition {
    /// The number that `puppetTransition` takes, from 1 to 52.
    pub kind: u8,
    pub milliseconds: u16,
    pub chunk_size: u8,
    /// Only the part of the stage that changes takes part.
    pub changing_area_only: bool,
}

impl Default for DigitalVideo {
    fn default() -> Self {
        Self {
            rect: Rect::default(),
            crop: false,
            center: false,
            sound: true,
            video: true,
            loops: false,
            direct_to_stage: true,
            controller: false,
            paused_at_start: false,
            preload: false,
            rate: VideoRate::SyncToSound,
            video_for_windows: false,
            has_unread_settings: false,
        }
    }
}

impl Member {
    /// The header of a film loop or a linked movie.
    pub fn film_loop(&self) -> Result<FilmLoop> {
        let is_loop = matches!(self.kind, MemberKind::FilmLoop | MemberKind::Movie);
        let plays_once =
            if self.version < Version::D5 { LOOP_PLAYS_ONCE_IN_VERSION_4 } else { LOOP_PLAYS_ONCE };
        self.read_specific(is_loop, "a film loop", |mut specific| {
            let (rect, flags) = (read_rect(&mut specific)?, specific.u32()?);
            Ok(FilmLoop {
                rect,
                crop: flags & SCALE == 0,
                center: flags & CENTER != 0,
                sound: flags & SOUND != 0,
                loops: flags & plays_once == 0,
                scripts_enabled: flags & LOOP_SCRIPTS != 0,
            })
        })
    }

    /// The frames of a film loop that is in the movie's cast number `own_cast_lib`.
    pub fn film_loop_score(&self, own_cast_lib: u16) -> Result<Score> {
        let Some(chunk) = self.chunk(b"SCVW")? else { return Ok(Score::default()) };
        let cast_lib = |stored| self.other_cast_lib(stored).unwrap_or(own_cast_lib);
        let score = match self.version < Version::D4 {
            true => Score::parse_early_with(&chunk.bytes, &cast_lib),
            false => Score::parse_with(&chunk.bytes, self.encoding, &cast_lib),
        };
        score.within(format_args!("the film loop in member {}", self.number))
    }

    pub fn digital_video(&self) -> Result<DigitalVideo> {
        self.read_specific(self.kind == MemberKind::DigitalVideo, "a video", |mut specific| {
            let (rect, flags) = (read_rect(&mut specific)?, specific.u32()?);
            Ok(DigitalVideo {
                rect,
                crop: flags & SCALE == 0,
                center: flags & CENTER != 0,
                sound: flags & SOUND != 0,
                video: flags & VIDEO_HIDDEN == 0,
                loops: flags & VIDEO_LOOPS != 0,
                direct_to_stage: flags & VIDEO_DIRECT_TO_STAGE != 0,
                controller: flags & VIDEO_CONTROLLER != 0,
                paused_at_start: flags & VIDEO_PAUSED_AT_START != 0,
                preload: flags & VIDEO_PRELOAD != 0,
                rate: match flags & VIDEO_RATE {
                    _ if flags & VIDEO_EVERY_FRAME == 0 => VideoRate::SyncToSound,
                    VIDEO_RATE_FASTEST => VideoRate::Fastest,
                    VIDEO_RATE_FIXED => VideoRate::Fixed(flags.to_be_bytes()[0]),
                    _ => VideoRate::Normal,
                },
                video_for_windows: flags & VIDEO_FOR_WINDOWS != 0,
                has_unread_settings: false,
            })
        })
    }

    pub fn is_quicktime(&self) -> bool {
        matches!(&self.kind, MemberKind::Xtra(name) if name.eq_ignore_ascii_case("quickTimeMedia"))
    }

    /// The settings of a member of the QuickTime Xtra.
    pub fn quicktime(&self) -> Result<DigitalVideo> {
        let data = Reader::big_endian(self.xtra_data()?);
        let (flags, mut size) = (data.at(XTRA_FLAGS).u32()?, data.at(XTRA_SIZE));
        let [width, height] = [size.u16(), size.u16()].map(|side| side.unwrap_or(0).into());
        if data.at(0).u32()? < XTRA_KNOWN_LAYOUT {
            return Ok(DigitalVideo { has_unread_settings: true, ..DigitalVideo::default() });
        }
        Ok(DigitalVideo {
            rect: Rect::new(0, 0, width, height),
            loops: flags & XTRA_LOOPS != 0,
            direct_to_stage: flags & XTRA_DIRECT_TO_STAGE != 0,
            video: flags & XTRA_VIDEO != 0,
            paused_at_start: flags & XTRA_PAUSED_AT_START != 0,
            has_unread_settings: flags & !XTRA_UNDERSTOOD != XTRA_USUAL,
            ..DigitalVideo::default()
        })
    }

    pub fn transition(&self) -> Result<Transition> {
        self.read_specific(self.kind == MemberKind::Transition, "a transition", |mut specific| {
            let [_, chunk_size, kind, flags] = specific.array()?;
            let changing_area_only = flags & TRANSITION_WHOLE_STAGE == 0;
            Ok(Transition { kind, milliseconds: specific.u16()?, chunk_size, changing_area_only })
        })
    }
}
