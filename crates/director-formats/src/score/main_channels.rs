//! The channels above the sprites: tempo, palette, transition, sound and script.

use footlight_core::Reader;
use serde::{Deserialize, Serialize};

use super::layout::{Layout, Records};
use super::{SpanId, bits};
use crate::cast::Transition;
use crate::{MemberId, PaletteId, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MainChannels {
    pub tempo: Option<Tempo>,
    pub palette: Option<PaletteCell>,
    pub transition: Option<TransitionCell>,
    /// Sound channels 1 and 2.
    pub sounds: [Option<MemberId>; 2],
    pub script: Option<MemberId>,
    /// From Director 6, the frame script's span, which has its parameters.
    pub script_span: Option<SpanId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tempo {
    /// Frames a second, from this frame on.
    Rate(u16),
    WaitSeconds(u16),
    /// Wait for a click or a key.
    WaitForInput,
    /// Wait for a sound or video. Before Director 6 it is always for its end.
    WaitForCue(WaitChannel, CuePoint),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WaitChannel {
    Sound(u8),
    Sprite(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CuePoint {
    Next,
    End,
    /// Counts from 1.
    Number(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TransitionCell {
    /// Director 4 keeps the transition in the score.
    BuiltIn(Transition),
    Member(MemberId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaletteCell {
    pub palette: PaletteId,
    pub effect: PaletteEffect,
    /// The rate of the effect in steps a second, from 1 to 30; at 30 a change is immediate.
    pub speed: u8,
    /// The effect is spread over `frame_count` frames; otherwise the playhead waits for it.
    pub over_time: bool,
    pub frame_count: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PaletteEffect {
    /// The old palette turns into the new one.
    Transition,
    FadeToBlack,
    FadeToWhite,
    /// The entries from `first` to `last` rotate.
    Cycle {
        first: u8,
        last: u8,
        cycles: u16,
        auto_reverse: bool,
    },
}

impl Tempo {
    /// Before Director 6, one byte holds both the kind and the amount.
    fn from_byte(byte: u8) -> Option<Self> {
        let end_of = |channel| Self::WaitForCue(channel, CuePoint::End);
        match byte {
            1..=127 => Some(Self::Rate(byte.into())),
            128 => Some(Self::WaitForInput),
            134 => Some(end_of(WaitChannel::Sound(2))),
            135 => Some(end_of(WaitChannel::Sound(1))),
            136..=183 => Some(end_of(WaitChannel::Sprite(u16::from(byte) - 135))),
            184.. => Some(Self::WaitSeconds(byte.wrapping_neg().into())),
            0 | 129..=133 => None,
        }
    }

    fn from_command(command: u8, argument: i16) -> Option<Self> {
        let amount = argument.max(0) as u16;
        let cue = match argument {
            -1 => CuePoint::Next,
            1.. => CuePoint::Number(amount),
            _ => CuePoint::End,
        };
        match command {
            0 => None,
            246 => (amount > 0).then_some(Self::Rate(amount)),
            247 => Some(Self::WaitSeconds(amount)),
            248 => Some(Self::WaitForInput),
            249.. => Some(Self::WaitForCue(WaitChannel::Sound(command.wrapping_neg()), cue)),
            // A wait always names a cue point, so this can only be a rate in the older form.
            _ if argument == 0 => Self::from_byte(command),
            sprite => Some(Self::WaitForCue(WaitChannel::Sprite(sprite.into()), cue)),
        }
    }
}

impl Records<'_> {
    pub fn main_channels(&self, records: &[u8]) -> Result<MainChannels> {
        let mut reader = Reader::big_endian(records);
        match self.layout {
            Layout::Director2 => self.early_main_channels(records),
            Layout::Director4 => self.main_channels_of_version_4(&mut reader),
            Layout::Director5 => self.main_channels_of_version_5(&mut reader),
            Layout::Director6 | Layout::Director7 => {
                let length = records.len() / usize::from(self.layout.main_records());
                self.one_channel_a_record(std::array::from_fn(|index| reader.at(index * length)))
            }
        }
    }

    fn main_channels_of_version_4(&self, reader: &mut Reader) -> Result<MainChannels> {
        const SCRIPT: usize = 16;
        const PALETTE: usize = 20;
        let [_, _, timing, chunk_size, tempo, kind] = reader.array()?;
        let transition = Transition {
            kind,
            milliseconds: u16::from(timing & !bits::TRANSITION_CHANGING_AREA)
                * bits::MILLISECONDS_PER_QUARTER,
            chunk_size,
            changing_area_only: timing & bits::TRANSITION_CHANGING_AREA != 0,
        };
        Ok(MainChannels {
            tempo: Tempo::from_byte(tempo),
            palette: self.palette(&mut reader.at(PALETTE))?,
            transition: (kind != 0).then_some(TransitionCell::BuiltIn(transition)),
            sounds: [self.member(reader)?, self.member(reader)?],
            script: self.member(&mut reader.at(SCRIPT))?,
            script_span: None,
        })
    }

    fn main_channels_of_version_5(&self, reader: &mut Reader) -> Result<MainChannels> {
        const TEMPO: usize = 21;
        const PALETTE: usize = 24;
        Ok(MainChannels {
            script: self.member(reader)?,
            sounds: [self.member(reader)?, self.member(reader)?],
            transition: self.member(reader)?.map(TransitionCell::Member),
            tempo: Tempo::from_byte(reader.at(TEMPO).u8()?),
            palette: self.palette(&mut reader.at(PALETTE))?,
            script_span: None,
        })
    }

    fn one_channel_a_record(&self, mut records: [Reader; 6]) -> Result<MainChannels> {
        let [script, tempo, transition, second_sound, first_sound, palette] = &mut records;
        let (_span, argument, command) = (tempo.u32()?, tempo.i16()?, tempo.u8()?);
        let member = self.member(script)?;
        Ok(MainChannels {
            tempo: Tempo::from_command(command, argument),
            palette: self.palette(palette)?,
            transition: self.member(transition)?.map(TransitionCell::Member),
            sounds: [self.member(first_sound)?, self.member(second_sound)?],
            script: member,
            script_span: self.span(script)?.filter(|_| member.is_some()),
        })
    }

    fn palette(&self, reader: &mut Reader) -> Result<Option<PaletteCell>> {
        let palette = match (self.cast_lib(reader)?, reader.i16()?) {
            (_, 0) => return Ok(None),
            (_, number @ ..0) => PaletteId::BuiltIn(number),
            (cast_lib, number) => PaletteId::Member(MemberId::new(cast_lib, number as u32)),
        };
        let mut fields: [u8; 4] = reader.array()?;
        if self.layout == Layout::Director4 {
            let [first, last, flags, speed] = fields;
            fields = [speed, flags, first, last];
        }
        let [speed, flags, first, last] = fields;
        let (frame_count, cycles) = (reader.u16()?, reader.u16()?);
        let effect = match flags & bits::PALETTE_FADE {
            _ if flags & bits::PALETTE_CYCLES != 0 => PaletteEffect::Cycle {
                first: first ^ bits::SIGNED_INDEX,
                last: last ^ bits::SIGNED_INDEX,
                cycles,
                auto_reverse: flags & bits::PALETTE_AUTO_REVERSE != 0,
            },
            bits::PALETTE_FADE_TO_BLACK => PaletteEffect::FadeToBlack,
            bits::PALETTE_FADE_TO_WHITE => PaletteEffect::FadeToWhite,
            _ => PaletteEffect::Transition,
        };
        let over_time = flags & bits::PALETTE_OVER_TIME != 0;
        Ok(Some(PaletteCell { palette, effect, speed, over_time, frame_count }))
    }
}
