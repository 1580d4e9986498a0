//! What MIDI's messages, and iMUSE's own among them, ask for.

use footlight_core::Reader;

use super::score::{Loop, Place};
use crate::adlib::Instrument;

const CHANNEL_MASK: u8 = 0x0F;
const DATA_MASK: u8 = 0x7F;

pub enum Action {
    /// `end` is the tick at which this track ends the note.
    NoteOn {
        channel: u8,
        key: u8,
        velocity: u8,
        end: Option<u32>,
    },
    NoteOff {
        channel: u8,
        key: u8,
    },
    Set {
        channel: u8,
        settings: Vec<PartSetting>,
    },
    Silence {
        channel: u8,
    },
    RemovePart {
        channel: u8,
    },
    /// Defines an instrument that every piece can choose by its program number.
    Share {
        program: u8,
        instrument: Instrument,
    },
    /// Happens if `hook` is 0, or a script has set the hook of this kind to that number.
    Hook {
        hook: u8,
        then: Hooked,
    },
    Markers(Vec<u8>),
    SetLoop(Loop),
    EndLoop,
    /// In microseconds a quarter note.
    Tempo(u32),
    Unsupported(&'static str),
    End,
}

#[derive(Clone, Copy)]
pub enum Hooked {
    Jump { track: u16, to: Place },
    Transpose { is_relative: bool, semitones: i8 },
    PartOn { channel: u8, is_on: bool },
    PartVolume { channel: u8, volume: u8 },
    PartProgram { channel: u8, program: u8 },
    PartTranspose { channel: u8, is_relative: bool, semitones: i8 },
}

#[derive(Clone, Copy)]
pub enum PartSetting {
    On(bool),
    Priority(i8),
    Volume(u8),
    Transpose(i8),
    Detune(i8),
    Bend(i16),
    BendRange(u8),
    Wheel(u8),
    Pedal(bool),
    Program(u8),
    Instrument(Instrument),
}

const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const CONTROL: u8 = 0xB0;
const PROGRAM: u8 = 0xC0;
const PRESSURE: u8 = 0xD0;
const BEND: u8 = 0xE0;

pub fn data_length(status: u8) -> usize {
    if matches!(status & !CHANNEL_MASK, PROGRAM | PRESSURE) { 1 } else { 2 }
}

pub fn for_channel(status: u8, data: &[u8]) -> Option<Action> {
    const ALL_NOTES_OFF: u8 = 123;
    const NO_BEND: i16 = 0x2000;
    let channel = status & CHANNEL_MASK;
    let (first, second) = (data.first()? & DATA_MASK, data.last()? & DATA_MASK);
    let set = |setting| Action::Set { channel, settings: vec![setting] };
    Some(match status & !CHANNEL_MASK {
        NOTE_ON if second > 0 => {
            Action::NoteOn { channel, key: first, velocity: second, end: None }
        }
        NOTE_ON | NOTE_OFF => Action::NoteOff { channel, key: first },
        CONTROL if first == ALL_NOTES_OFF => Action::Silence { channel },
        CONTROL => set(control(first, second)?),
        PROGRAM => set(PartSetting::Program(first)),
        BEND => set(PartSetting::Bend((i16::from(second) << 7 | i16::from(first)) - NO_BEND)),
        _ => return None,
    })
}

/// The AdLib has no use for the others: it has neither pan nor reverberation.
fn control(controller: u8, value: u8) -> Option<PartSetting> {
    const MIDDLE: i8 = 64;
    Some(match controller {
        1 => PartSetting::Wheel(value),
        7 => PartSetting::Volume(value),
        16 => PartSetting::BendRange(value),
        17 => PartSetting::Detune(value.cast_signed() - MIDDLE),
        18 => PartSetting::Priority(value.cast_signed() - MIDDLE),
        64 => PartSetting::Pedal(value != 0),
        _ => return None,
    })
}

pub fn meta(kind: u8, data: &[u8]) -> Option<Action> {
    const END_OF_TRACK: u8 = 0x2F;
    const TEMPO: u8 = 0x51;
    match (kind, data) {
        (END_OF_TRACK, _) => Some(Action::End),
        (TEMPO, &[high, middle, low]) => {
            Some(Action::Tempo(u32::from_be_bytes([0, high, middle, low])))
        }
        _ => None,
    }
}

const IMUSE: u8 = 0x7D;
const SET_UP_PART: u8 = 0;
const REMOVE_PART: u8 = 1;
const START_OF_SONG: u8 = 2;
const PART_INSTRUMENT: u8 = 16;
const SHARED_INSTRUMENT: u8 = 17;
const ADJUST_INSTRUMENT: u8 = 33;
const JUMP_HOOK: u8 = 48;
const TRANSPOSE_HOOK: u8 = 49;
const PART_ON_HOOK: u8 = 50;
const PART_VOLUME_HOOK: u8 = 51;
const PART_PROGRAM_HOOK: u8 = 52;
const PART_TRANSPOSE_HOOK: u8 = 53;
const MARKERS: u8 = 64;
const SET_LOOP: u8 = 80;
const END_LOOP: u8 = 81;
const BANK_PROGRAM: u8 = 96;

pub fn exclusive(bytes: &[u8]) -> Option<Action> {
    let &[IMUSE, kind, ref rest @ ..] = bytes else { return None };
    let (channel, body) = rest.split_first().unwrap_or((&0, rest));
    let channel = channel & CHANNEL_MASK;
    Some(match (kind, body) {
        (SET_UP_PART, _) => Action::Set { channel, settings: part_set_up(&join_halves(body))? },
        (REMOVE_PART, _) => Action::RemovePart { channel },
        (START_OF_SONG, _) => return None,
        (PART_INSTRUMENT, [_device, halves @ ..]) => {
            let instrument = Instrument::read(&join_halves(halves));
            Action::Set { channel, settings: vec![PartSetting::Instrument(instrument)] }
        }
        (SHARED_INSTRUMENT, &[_device, program, ref halves @ ..]) => {
            Action::Share { program, instrument: Instrument::read(&join_halves(halves)) }
        }
        (ADJUST_INSTRUMENT, _) => Action::Unsupported("iMUSE change to a part of an instrument"),
        (JUMP_HOOK..=PART_TRANSPOSE_HOOK, _) => hook(kind, channel, &join_halves(body))?,
        (MARKERS, _) => Action::Markers(body.to_vec()),
        (SET_LOOP, _) => {
            let [count, to_beat, to_tick, beat, tick] = words(&join_halves(body))?;
            let to = Place { beat: to_beat, tick: to_tick };
            Action::SetLoop(Loop { count, to, from: Place { beat, tick } })
        }
        (END_LOOP, _) => Action::EndLoop,
        (BANK_PROGRAM, _) => Action::Unsupported("iMUSE instrument bank"),
        _ => Action::Unsupported("unknown iMUSE message"),
    })
}

fn part_set_up(data: &[u8]) -> Option<Vec<PartSetting>> {
    const ON: u8 = 1;
    let &[flags, priority, volume, _pan, transpose, detune, bend_range, ref program @ ..] = data
    else {
        return None;
    };
    let settings = [
        PartSetting::On(flags & ON != 0),
        PartSetting::Priority(priority.cast_signed()),
        PartSetting::Volume(volume),
        PartSetting::Transpose(transpose.cast_signed()),
        PartSetting::Detune(detune.cast_signed()),
        PartSetting::BendRange(bend_range),
    ];
    Some(settings.into_iter().chain(program.first().copied().map(PartSetting::Program)).collect())
}

fn hook(kind: u8, channel: u8, data: &[u8]) -> Option<Action> {
    let (&hook, data) = data.split_first()?;
    let then = match (kind, data) {
        (JUMP_HOOK, _) => {
            let [track, beat, tick] = words(data)?;
            Hooked::Jump { track, to: Place { beat, tick } }
        }
        (TRANSPOSE_HOOK, &[relative, by, ..]) => {
            Hooked::Transpose { is_relative: relative != 0, semitones: by.cast_signed() }
        }
        (PART_ON_HOOK, &[on, ..]) => Hooked::PartOn { channel, is_on: on != 0 },
        (PART_VOLUME_HOOK, &[volume, ..]) => Hooked::PartVolume { channel, volume },
        (PART_PROGRAM_HOOK, &[program, ..]) => Hooked::PartProgram { channel, program },
        (PART_TRANSPOSE_HOOK, &[relative, by, ..]) => Hooked::PartTranspose {
            channel,
            is_relative: relative != 0,
            semitones: by.cast_signed(),
        },
        _ => return None,
    };
    Some(Action::Hook { hook, then })
}

/// MIDI's data has seven bits a byte, so iMUSE sends whole bytes as two halves.
fn join_halves(halves: &[u8]) -> Vec<u8> {
    halves.as_chunks().0.iter().map(|[high, low]| high << 4 | low & 0x0F).collect()
}

fn words<const COUNT: usize>(data: &[u8]) -> Option<[u16; COUNT]> {
    let mut reader = Reader::big_endian(data);
    std::iter::from_fn(|| reader.u16().ok()).take(COUNT).collect::<Vec<_>>().try_into().ok()
}
