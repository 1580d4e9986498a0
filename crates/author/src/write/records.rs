//! What one span writes into the channel records of a frame.

use director_formats::score::{
    CuePoint, PaletteCell, PaletteEffect, Tempo, TransitionCell, WaitChannel, bits,
};
use director_formats::{MemberId, PaletteId, Sprite};

use super::{OWN_CAST, Out, color_bytes};
use crate::timeline::{Channel, Content, Span, Timeline};

pub(super) struct Layout {
    pub version: u16,
    pub record_length: u16,
    pub main_records: u16,
    pub records: u16,
}

pub(super) const VERSION_4: Layout =
    Layout { version: 4, record_length: 20, main_records: 2, records: 50 };
pub(super) const LATER: Layout =
    Layout { version: 13, record_length: 48, main_records: 6, records: 1006 };

pub(super) struct Writer<'a> {
    pub timeline: &'a Timeline,
    pub is_version_4: bool,
}

/// Bytes, and where in a frame they go.
type Piece = (usize, Out);

/// The index of a channel's record in Director 6 and later.
pub(super) fn record_index(channel: Channel) -> u16 {
    match channel {
        Channel::Script => 0,
        Channel::Tempo => 1,
        Channel::Transition => 2,
        Channel::Sound2 => 3,
        Channel::Sound1 => 4,
        Channel::Palette => 5,
        Channel::Sprite(number) => LATER.main_records - 1 + number,
    }
}

fn flags<const N: usize>(flags: [(bool, u8); N]) -> u8 {
    flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum()
}

impl Writer<'_> {
    pub fn pieces(&self, span: &Span, id: u32, frame: u16) -> Vec<Piece> {
        let index = usize::from(frame - span.frames.start());
        if self.is_version_4 {
            return self.pieces_of_version_4(span, index);
        }
        let record = match &span.content {
            Content::Script => self.first_script(span).u32(id),
            Content::Tempo(tempo) => Out::new().u32(id).bytes(&tempo_command(*tempo)),
            Content::Sound(member) | Content::Transition(TransitionCell::Member(member)) => {
                self.member(*member).u32(id)
            }
            Content::Transition(TransitionCell::BuiltIn(_)) => Out::new(),
            Content::Palette(cell) => self.palette(cell).u32(0).u32(id),
            Content::Sprites(sprites) => self.sprite(&sprites[index], span, id),
        };
        vec![(usize::from(record_index(span.channel) * LATER.record_length), record)]
    }

    fn pieces_of_version_4(&self, span: &Span, index: usize) -> Vec<Piece> {
        const SAMPLED_SOUND: u8 = 0x17;
        let byte = |value| Out::new().u8(value);
        match (&span.content, span.channel) {
            (Content::Sound(sound), Channel::Sound1) => {
                vec![(1, byte(SAMPLED_SOUND)), (6, self.member(*sound))]
            }
            (Content::Sound(sound), _) => vec![(10, byte(SAMPLED_SOUND)), (8, self.member(*sound))],
            (Content::Transition(TransitionCell::BuiltIn(transition)), _) => {
                let area = flags([(transition.changing_area_only, bits::TRANSITION_CHANGING_AREA)]);
                let timing =
                    area | (transition.milliseconds / bits::MILLISECONDS_PER_QUARTER) as u8;
                vec![(2, byte(timing).u8(transition.chunk_size)), (5, byte(transition.kind))]
            }
            (Content::Tempo(tempo), _) => vec![(4, byte(tempo_byte(*tempo)))],
            (Content::Script, _) => vec![(16, self.first_script(span))],
            (Content::Palette(cell), _) => vec![(20, self.palette(cell))],
            (Content::Sprites(sprites), Channel::Sprite(channel)) => {
                let offset = (VERSION_4.main_records - 1 + channel) * VERSION_4.record_length;
                vec![(offset.into(), self.sprite(&sprites[index], span, 0))]
            }
            _ => Vec::new(),
        }
    }

    /// Director 4 has no cast number, and a film loop does not know its own.
    fn reference(&self, cast_lib: i16, number: i16) -> Out {
        match self.timeline.film_loop {
            _ if self.is_version_4 => Out::new().i16(number),
            Some(_) => Out::new().i16(OWN_CAST).i16(number),
            None => Out::new().i16(cast_lib).i16(number),
        }
    }

    pub fn member(&self, member: MemberId) -> Out {
        self.reference(member.cast_lib as i16, member.number as i16)
    }

    fn member_or_none(&self, member: Option<MemberId>) -> Out {
        self.member(member.unwrap_or(MemberId::new(0, 0)))
    }

    fn first_script(&self, span: &Span) -> Out {
        self.member_or_none(span.behaviors.first().map(|(script, _)| *script))
    }

    fn palette(&self, cell: &PaletteCell) -> Out {
        let (effect, range, cycles) = match cell.effect {
            PaletteEffect::Transition => (0, [0, 0], 1),
            PaletteEffect::FadeToBlack => (bits::PALETTE_FADE_TO_BLACK, [0, 0], 1),
            PaletteEffect::FadeToWhite => (bits::PALETTE_FADE_TO_WHITE, [0, 0], 1),
            PaletteEffect::Cycle { first, last, cycles, auto_reverse } => (
                bits::PALETTE_CYCLES | flags([(auto_reverse, bits::PALETTE_AUTO_REVERSE)]),
                [first, last],
                cycles,
            ),
        };
        let effect = effect | flags([(cell.over_time, bits::PALETTE_OVER_TIME)]);
        let [first, last] = range.map(|index| index ^ bits::SIGNED_INDEX);
        let fields = if self.is_version_4 {
            [first, last, effect, cell.speed]
        } else {
            [cell.speed, effect, first, last]
        };
        let palette = match cell.palette {
            PaletteId::BuiltIn(number) => self.reference(OWN_CAST, number),
            PaletteId::Member(member) => self.member(member),
        };
        palette.bytes(&fields).u16(cell.frame_count).u16(cycles)
    }

    fn sprite(&self, sprite: &Sprite, span: &Span, id: u32) -> Out {
        let (fore_is_rgb, fore) = color_bytes(sprite.fore_color);
        let (back_is_rgb, back) = color_bytes(sprite.back_color);
        let ink = sprite.ink.number()
            | flags([(sprite.trails, bits::TRAILS), (sprite.stretch, bits::STRETCH)]);
        let options = flags([
            (fore_is_rgb, bits::FORE_COLOR_IS_RGB),
            (back_is_rgb, bits::BACK_COLOR_IS_RGB),
            (sprite.editable, bits::EDITABLE),
            (sprite.moveable, bits::MOVEABLE),
        ]);
        let transparency = u8::MAX - sprite.opacity;
        let style = (sprite.line_size + 1)
            | flags([
                (transparency != 0, bits::BLENDS),
                (sprite.flip_horizontal, bits::FLIP_HORIZONTAL),
                (sprite.flip_vertical, bits::FLIP_VERTICAL),
            ]);
        let member = self.member_or_none(sprite.member);
        let place = Out::new().point(sprite.loc).i16(sprite.height as i16).i16(sprite.width as i16);
        if self.is_version_4 {
            let out = Out::new().bytes(&[0, sprite.type_number, fore[0], back[0], style, ink]);
            let out = out.bytes(&member).bytes(&place).bytes(&self.first_script(span));
            return out.bytes(&[options, transparency]);
        }
        (Out::new().bytes(&[sprite.type_number, ink, fore[0], back[0]]))
            .bytes(&member)
            .u32(id)
            .bytes(&place)
            .bytes(&[options, transparency, style, 0, fore[1], back[1], fore[2], back[2]])
            .i32(sprite.rotation)
            .i32(sprite.skew)
    }
}

fn tempo_byte(tempo: Tempo) -> u8 {
    /// Sounds count down from here and sprites count up.
    const FIRST_SPRITE: u8 = 136;
    const WAIT_FOR_INPUT: u8 = 128;
    match tempo {
        Tempo::Rate(rate) => rate as u8,
        Tempo::WaitSeconds(seconds) => (seconds as u8).wrapping_neg(),
        Tempo::WaitForInput => WAIT_FOR_INPUT,
        Tempo::WaitForCue(WaitChannel::Sound(channel), _) => FIRST_SPRITE - channel,
        Tempo::WaitForCue(WaitChannel::Sprite(channel), _) => FIRST_SPRITE - 1 + channel as u8,
    }
}

fn tempo_command(tempo: Tempo) -> Out {
    const RATE: u8 = 246;
    const WAIT_SECONDS: u8 = 247;
    const WAIT_FOR_INPUT: u8 = 248;
    let (command, argument) = match tempo {
        Tempo::Rate(rate) => (RATE, rate as i16),
        Tempo::WaitSeconds(seconds) => (WAIT_SECONDS, seconds as i16),
        Tempo::WaitForInput => (WAIT_FOR_INPUT, 0),
        Tempo::WaitForCue(channel, cue) => (
            match channel {
                WaitChannel::Sound(channel) => channel.wrapping_neg(),
                WaitChannel::Sprite(channel) => channel as u8,
            },
            match cue {
                CuePoint::Next => -1,
                CuePoint::End => -2,
                CuePoint::Number(number) => number as i16,
            },
        ),
    };
    Out::new().i16(argument).u8(command)
}
