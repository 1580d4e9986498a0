//! The score: what each channel holds in each frame.
//!
//! A file stores every frame, tweened ones too, as byte changes to the frame before. They are
//! replayed once into runs per channel, so any frame is as cheap to look at as the next one.

pub mod bits;
mod draft;
mod early;
mod frames;
mod ink;
mod labels;
mod layout;
mod main_channels;
mod span;
mod sprite;

use std::collections::BTreeMap;

pub use draft::{Draft, DraftFrame};
pub(crate) use early::parse_scripts;
use footlight_core::Encoding;
pub use ink::Ink;
pub use labels::Label;
pub use main_channels::{
    CuePoint, MainChannels, PaletteCell, PaletteEffect, Tempo, TransitionCell, WaitChannel,
};
pub use span::{Behavior, Span, SpanId};
pub use sprite::{Sprite, SpriteKind};

use self::frames::{Entries, Frames};
use self::layout::{Layout, Records};
use crate::Result;

/// A value that changes at some frames, and is the default before the first change.
#[derive(Clone, Debug, Default, PartialEq)]
struct Runs<T>(Vec<(u32, T)>);

impl<T: Default + PartialEq> Runs<T> {
    fn at(&self, frame: u32) -> Option<&T> {
        let started = self.0.partition_point(|(start, _)| *start <= frame);
        self.0[..started].last().map(|(_, value)| value)
    }

    /// Returns whether the value is a change.
    fn set_from(&mut self, frame: u32, value: T) -> bool {
        let changed = self.0.last().map_or(&T::default(), |(_, last)| last) != &value;
        if changed {
            self.0.push((frame, value));
        }
        changed
    }
}

/// Frames and sprite channels count from 1. A frame outside the score is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    channel_count: u16,
    main: Runs<MainChannels>,
    /// Only the channels that ever hold a sprite.
    channels: BTreeMap<u16, Runs<Option<Sprite>>>,
    /// The channels that change, frame after frame, and where each frame's list ends.
    changes: Vec<u16>,
    change_ends: Vec<usize>,
    spans: BTreeMap<SpanId, Span>,
    has_outside_sounds: bool,
}

impl Score {
    /// Parses a movie's `VWSC` chunk of Director 4 or later.
    pub fn parse(bytes: &[u8], encoding: Encoding) -> Result<Self> {
        Self::parse_with(bytes, encoding, &|stored| stored.max(1) as u16)
    }

    /// `cast_lib` turns a stored reference to a cast into the cast's number in the movie.
    pub(crate) fn parse_with(
        bytes: &[u8],
        encoding: Encoding,
        cast_lib: &dyn Fn(i16) -> u16,
    ) -> Result<Self> {
        let entries = Entries::parse(bytes)?;
        let frames = match &entries {
            Some(entries) => Frames::parse(entries.get(0)?, true)?,
            None => Frames::parse(bytes, false)?,
        };
        let records = Records { layout: frames.layout(), cast_lib };
        let mut score = Self::of_frames(frames, &records)?;
        if let Some(entries) = &entries {
            score.spans = span::read_all(entries, score.span_ids(), encoding, &records)?;
        }
        Ok(score)
    }

    /// The same for Director 2 and 3, whose scores do not say what they are.
    pub(crate) fn parse_early(bytes: &[u8]) -> Result<Self> {
        Self::parse_early_with(bytes, &|_| 1)
    }

    pub(crate) fn parse_early_with(bytes: &[u8], cast_lib: &dyn Fn(i16) -> u16) -> Result<Self> {
        let frames = Frames::parse_early(bytes)?;
        let records = Records { layout: frames.layout(), cast_lib };
        Self::of_frames(frames, &records)
    }

    fn of_frames(mut frames: Frames, records: &Records) -> Result<Self> {
        let mut score = Self { channel_count: frames.channel_count(), ..Self::default() };
        while let Some(touched) = frames.advance()? {
            score.add_frame(&frames, &touched, records)?;
        }
        let highest_used = score.channels.keys().next_back().copied().unwrap_or_default();
        score.channel_count = score.channel_count.max(highest_used);
        Ok(score)
    }

    fn add_frame(&mut self, frames: &Frames, touched: &[u16], records: &Records) -> Result<()> {
        let frame = self.frame_count() + 1;
        self.main.set_from(frame, records.main_channels(frames.main_records())?);
        self.has_outside_sounds |=
            records.layout == Layout::Director2 && early::has_outside_sound(frames.main_records());
        for &channel in touched {
            let sprite = records.sprite(frames.sprite_record(channel))?;
            if (sprite.is_some() || self.channels.contains_key(&channel))
                && self.channels.entry(channel).or_default().set_from(frame, sprite)
            {
                self.changes.push(channel);
            }
        }
        self.change_ends.push(self.changes.len());
        Ok(())
    }

    /// The sprite of every run, in no order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = &Sprite> {
        self.channels.values().flat_map(|runs| &runs.0).filter_map(|(_, sprite)| sprite.as_ref())
    }

    fn span_ids(&self) -> impl Iterator<Item = SpanId> {
        let of_sprites = self.cells().filter_map(|sprite| sprite.span);
        self.main.0.iter().filter_map(|(_, main)| main.script_span).chain(of_sprites)
    }

    pub fn frame_count(&self) -> u32 {
        self.change_ends.len() as u32
    }

    /// `the lastChannel`. It is 0 for a movie that was saved without a score.
    pub fn channel_count(&self) -> u16 {
        self.channel_count
    }

    /// Whether it asks for MIDI or for a sound of Director 2's "Sounds" file. Such cells are empty.
    pub fn has_outside_sounds(&self) -> bool {
        self.has_outside_sounds
    }

    pub fn main(&self, frame: u32) -> MainChannels {
        self.main.at(frame).filter(|_| frame <= self.frame_count()).copied().unwrap_or_default()
    }

    pub fn sprite(&self, frame: u32, channel: u16) -> Option<&Sprite> {
        self.cell(self.channels.get(&channel)?, frame)
    }

    /// The occupied channels of a frame, from the back to the front.
    pub fn sprites(&self, frame: u32) -> impl DoubleEndedIterator<Item = (u16, &Sprite)> {
        let channels = self.channels.iter();
        channels.filter_map(move |(&channel, runs)| Some((channel, self.cell(runs, frame)?)))
    }

    fn cell<'a>(&self, runs: &'a Runs<Option<Sprite>>, frame: u32) -> Option<&'a Sprite> {
        runs.at(frame)?.as_ref().filter(|_| frame <= self.frame_count())
    }

    /// The channels whose cell differs from that of the frame before, in order.
    pub fn changed_channels(&self, frame: u32) -> &[u16] {
        let end_of = |frame: u32| self.change_ends.get((frame as usize).checked_sub(1)?).copied();
        end_of(frame).map_or(&[], |end| &self.changes[end_of(frame - 1).unwrap_or(0)..end])
    }

    pub fn span(&self, id: SpanId) -> Option<&Span> {
        self.spans.get(&id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MemberId, ShapeKind};

    const FIRST_SPRITE: u16 = 40;

    /// A Director 4 score whose frames each write some bytes at one offset.
    fn score(frames: &[(u16, &[u8])]) -> Result<Score> {
        let mut stream = Vec::new();
        for (offset, bytes) in frames {
            let length = bytes.len() as u16;
            stream.extend([length + 6, length, *offset].map(u16::to_be_bytes).as_flattened());
            stream.extend(*bytes);
        }
        let header = [0, 20 + stream.len() as u16, 0, 20, 0, 0, 4, 20, 50, 0].map(u16::to_be_bytes);
        Score::parse(&[header.as_flattened(), &stream].concat(), Encoding::MacRoman)
    }

    #[test]
    fn a_cell_lasts_until_it_is_changed() {
        let bitmap = [0, 1, 255, 0, 0, 0, 0, 7];
        let frames = [(FIRST_SPRITE, &bitmap[..]), (4, &[30]), (FIRST_SPRITE, &[0, 0])];
        let score = score(&frames).unwrap();
        let member = |frame| score.sprite(frame, 1).and_then(|sprite| sprite.member);
        let seven = Some(MemberId::new(1, 7));
        assert_eq!([0, 1, 2, 3].map(member), [None, seven, seven, None]);
        let changes = [0, 1, 2, 3, 4].map(|frame| score.changed_channels(frame).to_vec());
        assert_eq!(changes, [vec![], vec![1], vec![], vec![1], vec![]]);
        let thirty = Some(Tempo::Rate(30));
        assert_eq!([1, 2, 3, 4].map(|frame| score.main(frame).tempo), [None, thirty, thirty, None]);
    }

    #[test]
    fn a_blend_counts_only_while_it_is_switched_on() {
        let mut record = [0; 20];
        (record[1], record[19]) = (1, 191);
        let score = score(&[(FIRST_SPRITE, &record), (FIRST_SPRITE + 4, &[0x10])]).unwrap();
        assert_eq!([1, 2].map(|frame| score.sprite(frame, 1).unwrap().blend()), [100, 25]);
    }

    #[test]
    fn an_old_shape_has_a_pattern_and_no_member() {
        let score = score(&[(FIRST_SPRITE, &[0, 14, 255, 0, 3, 0, 0, 9])]).unwrap();
        let sprite = score.sprite(1, 1).unwrap();
        let SpriteKind::Shape(shape) = sprite.kind else { panic!("{sprite:?}") };
        assert_eq!((shape.kind, shape.filled, shape.pattern), (ShapeKind::Oval, false, 9));
        assert_eq!((sprite.member, sprite.line_size), (None, 2));
    }

    #[test]
    fn a_write_past_the_last_channel_is_damage() {
        let error = score(&[(u16::MAX, &[1, 2])]).unwrap_err();
        assert_eq!(error.to_string(), "a frame writes past its last channel");
    }
}
