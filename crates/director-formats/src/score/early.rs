//! The score of Director 2 and 3, whose records are the first 16 bytes of Director 4's, and the
//! scripts that it numbers (`VWAC`).

use footlight_core::{Encoding, Reader};

use super::layout::Records;
use super::{Ink, MainChannels, Score, Sprite, bits};
use crate::cast::SCRIPT_CAST;
use crate::item_list::terminated_text;
use crate::{MemberId, Result};

pub(super) const RECORD_LENGTH: u16 = 16;
pub(super) const CHANNELS: u16 = 24;
const LATER_RECORD_LENGTH: usize = 20;

const SCRIPT: usize = 0;
const COLORS: [usize; 2] = [2, 3];
const STYLE: usize = 4;
/// Where each sound channel says what kind of number it holds.
const SOUND_KINDS: [usize; 2] = [1, 10];
/// The kinds for MIDI and for the menus of the "Sounds" file, as against a member.
const OUTSIDE_SOUNDS: std::ops::RangeInclusive<u8> = 1..=0x16;

impl Records<'_> {
    pub(super) fn early_sprite(&self, record: &[u8]) -> Result<Option<Sprite>> {
        let mut widened = [0; LATER_RECORD_LENGTH];
        widened[..record.len()].copy_from_slice(record);
        for color in COLORS {
            widened[color] ^= bits::SIGNED_INDEX;
        }
        widened[STYLE] &= bits::LINE_THICKNESS;
        Ok(self.of_version_4().sprite(&widened)?.map(|sprite| Sprite {
            script: script(record[SCRIPT]),
            opacity: if sprite.ink == Ink::Blend { u8::MAX / 2 } else { u8::MAX },
            ..sprite
        }))
    }

    pub(super) fn early_main_channels(&self, records: &[u8]) -> Result<MainChannels> {
        let mut widened = [0; 2 * LATER_RECORD_LENGTH];
        let (first, palette) = records.split_at(RECORD_LENGTH.into());
        widened[..first.len()].copy_from_slice(first);
        widened[LATER_RECORD_LENGTH..][..palette.len()].copy_from_slice(palette);
        let mut main = self.of_version_4().main_channels(&widened)?;
        main.script = script(first[SCRIPT]);
        for (sound, kind) in main.sounds.iter_mut().zip(SOUND_KINDS) {
            sound.take_if(|_| OUTSIDE_SOUNDS.contains(&first[kind]));
        }
        Ok(main)
    }
}

/// Whether a frame's main records ask for a sound that is not a member.
pub(super) fn has_outside_sound(records: &[u8]) -> bool {
    SOUND_KINDS.iter().any(|&kind| OUTSIDE_SOUNDS.contains(&records[kind]))
}

fn script(number: u8) -> Option<MemberId> {
    (number != 0).then_some(MemberId::new(SCRIPT_CAST, number.into()))
}

/// The source of each script of the score, from number 1.
pub(crate) fn parse_scripts(bytes: &[u8], encoding: Encoding) -> Result<Vec<String>> {
    const ENTRY_LENGTH: usize = 4;
    let table = Reader::big_endian(bytes);
    let count = usize::from(table.at(0).u16()?);
    // An extra entry marks the end of the last text.
    let texts = 2 + (count + 1) * ENTRY_LENGTH;
    let start = |index: usize| table.at((index + 1) * ENTRY_LENGTH).u16().map(usize::from);
    let source = |index| {
        let (start, end) = (start(index)?, start(index + 1)?);
        Ok(terminated_text(table.at(texts + start).bytes(end.saturating_sub(start))?, encoding))
    };
    (0..count.min(u8::MAX.into())).map(source).collect()
}

impl Score {
    /// A bitmap's sprite shows nothing once a text has taken the place of its member.
    pub(crate) fn forget_stale_bitmaps(&mut self, is_text: impl Fn(u32) -> bool) {
        const BITMAP: u8 = 1;
        for sprite in self.cells_mut().filter(|sprite| sprite.type_number == BITMAP) {
            sprite.member.take_if(|id| is_text(id.number));
        }
    }

    fn cells_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        let runs = self.channels.values_mut().flat_map(|runs| &mut runs.0);
        runs.filter_map(|(_, sprite)| sprite.as_mut())
    }

    /// A sprite is moveable or editable for as long as its script has the command for that, before
    /// the script has ever run.
    pub(crate) fn obey_sprite_commands(&mut self, scripts: &[String]) {
        let has = |source: &str, command: &str| {
            let mut statements = source.split('\r').filter_map(|line| line.split("--").next());
            statements.any(|statement| statement.trim().eq_ignore_ascii_case(command))
        };
        let commands: Vec<_> =
            scripts.iter().map(|it| (has(it, "moveableSprite"), has(it, "editableText"))).collect();
        for sprite in self.cells_mut() {
            if let Some(&own) = sprite.script.and_then(|id| commands.get(id.number as usize - 1)) {
                (sprite.moveable, sprite.editable) = own;
            }
        }
    }
}
