//! AdLib music: written notes, as MIDI with iMUSE's system-exclusive messages.

use super::block::chunk;
use super::source::{Instrument, PartSource, SoundSource};
use crate::document::{Document, Place};
use crate::error::Result;
use crate::synth::{read_notes, semitones_above_c0};

const TICKS_PER_BEAT: u32 = 480;
const DEFAULT_STEP_MILLISECONDS: u32 = 125;
const DEFAULT_STEPS_PER_BEAT: u32 = 4;
const DEFAULT_PRIORITY: u8 = 128;
const FULL_VOLUME: u8 = 127;
const NORMAL_SPEED: u8 = 128;
/// Channel 9 is for percussion.
const MOST_PARTS: usize = 9;
const MIDI_C0: i32 = 12;
const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const VELOCITY: u8 = 100;
const SET_TEMPO: [u8; 3] = [0xFF, 0x51, 3];
const END_OF_TRACK: [u8; 3] = [0xFF, 0x2F, 0];
const INSTRUMENT_SIZE: usize = 30;

const ALLOCATE_PART: u8 = 0;
const DEFINE_INSTRUMENT: u8 = 16;
const MARKER: u8 = 64;
/// Each command among the notes: its name, its message, and the bytes in each argument.
const COMMANDS: [(&str, u8, &[usize]); 9] = [
    ("jump", 48, &[1, 2, 2, 2]),
    ("transpose", 49, &[1, 1, 1]),
    ("part_on", 50, &[1, 1]),
    ("part_volume", 51, &[1, 1]),
    ("part_program", 52, &[1, 1]),
    ("part_transpose", 53, &[1, 1, 1]),
    ("marker", MARKER, &[1]),
    ("loop", 80, &[2, 2, 2, 2, 2]),
    ("end_loop", 81, &[]),
];

enum Word {
    Chord { keys: Vec<u8>, steps: u8 },
    Command { message: u8, data: Vec<u8> },
}

/// The order of things that happen at the same tick.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    SetUp,
    NoteOff,
    Command,
    NoteOn,
    End,
}

type Event = (u32, Turn, Vec<u8>);

pub(super) fn build(
    document: &Document,
    source: &SoundSource,
    parts: &[PartSource],
    place: &Place,
) -> Result<Vec<u8>> {
    let step = source.step.map_or(DEFAULT_STEP_MILLISECONDS, |step| step.0.into());
    let steps_per_beat = source.steps_per_beat.map_or(DEFAULT_STEPS_PER_BEAT, |it| it.0.into());
    let [too_slow, tempo @ ..] = (step * steps_per_beat * 1000).to_be_bytes();
    document.require(too_slow == 0, place, "a beat lasts at most 16 seconds")?;
    let last_track = parts.iter().map(|part| part.track).max().unwrap_or(0);
    let priority = source.priority.unwrap_or(DEFAULT_PRIORITY);
    let header = [2, u16::from(last_track) + 1, TICKS_PER_BEAT as u16].map(u16::to_be_bytes);
    let mut bytes = chunk("MDhd", &[0, 0, priority, FULL_VOLUME, 0, 0, 0, NORMAL_SPEED]);
    bytes.extend(chunk("MThd", &header.concat()));
    for track in 0..=last_track {
        let mut events = vec![(0, Turn::SetUp, [SET_TEMPO, tempo].concat())];
        for (channel, part) in (0..).zip(parts.iter().filter(|part| part.track == track)) {
            let fits = usize::from(channel) < MOST_PARTS;
            document.require(fits, place, format!("a track has at most {MOST_PARTS} parts"))?;
            let words = read_notes(document, &part.notes, parse_word)?;
            events.extend(set_up(part, channel).map(|message| (0, Turn::SetUp, message)));
            events.extend(play(words, channel, steps_per_beat));
        }
        bytes.extend(chunk("MTrk", &encode_track(events)));
    }
    Ok(bytes)
}

fn parse_word(word: &str) -> Option<Word> {
    if let Some((name, arguments)) = word.strip_suffix(')').and_then(|it| it.split_once('(')) {
        let &(_, message, sizes) = COMMANDS.iter().find(|command| command.0 == name)?;
        let mut arguments = arguments.split_terminator(',');
        let mut data = Vec::new();
        for &size in sizes {
            let value: i16 = arguments.next()?.parse().ok()?;
            (size == 2 || (-128..256).contains(&value)).then_some(())?;
            data.extend(&value.to_be_bytes()[2 - size..]);
        }
        let is_valid = arguments.next().is_none() && (message != MARKER || data.is_ascii());
        return is_valid.then_some(Word::Command { message, data });
    }
    let (names, steps) = word.split_once(':').unwrap_or((word, "1"));
    let key = |name| semitones_above_c0(name).map(|it| (it + MIDI_C0) as u8);
    let keys = names.split('+').filter(|&name| name != "-").map(key).collect::<Option<_>>()?;
    Some(Word::Chord { keys, steps: steps.parse().ok()? })
}

fn set_up(part: &PartSource, channel: u8) -> [Vec<u8>; 2] {
    const ON: u8 = 1;
    const BEND_RANGE: u8 = 2;
    const HARDWARE: u8 = 0;
    let volume = part.volume.map_or(FULL_VOLUME, |volume| volume.0 as u8);
    let mut instrument = registers(part.instrument).to_vec();
    instrument.resize(INSTRUMENT_SIZE, 0);
    [
        imuse(&[ALLOCATE_PART, channel], &[ON, 0, volume, 0, 0, 0, BEND_RANGE, 0]),
        imuse(&[DEFINE_INSTRUMENT, channel, HARDWARE], &instrument),
    ]
}

/// For the modulator and then the carrier: character, loudness, attack and decay times, sustain
/// level and release time, and waveform. Then the feedback. iMUSE plays an octave low, so a
/// frequency multiplier of 2 is the written pitch.
fn registers(instrument: Instrument) -> [u8; 11] {
    match instrument {
        Instrument::Sine => [0x22, 0x00, 0x0F, 0xF0, 0, 0x22, 0x3F, 0x0F, 0xF0, 0, 0],
        Instrument::Flute => [0x62, 0x1C, 0x8D, 0xD8, 0, 0x62, 0x3C, 0x8D, 0xE8, 0, 0x0A],
        Instrument::Reed => [0x24, 0x24, 0x7E, 0xE8, 0, 0x22, 0x38, 0x7E, 0xE7, 0, 0x08],
        Instrument::Pluck => [0x06, 0x22, 0x0A, 0x5A, 0, 0x02, 0x3C, 0x0B, 0x3A, 0, 0x06],
        Instrument::Bell => [0x0C, 0x20, 0x0B, 0x4B, 0, 0x04, 0x3A, 0x0C, 0x2B, 0, 0],
        Instrument::Bass => [0x02, 0x2A, 0x0B, 0xA8, 0, 0x22, 0x3E, 0x0C, 0xC7, 0, 0x08],
    }
}

fn play(words: Vec<Word>, channel: u8, steps_per_beat: u32) -> Vec<Event> {
    let tick = |step: u32| step.saturating_mul(TICKS_PER_BEAT) / steps_per_beat;
    let (mut events, mut now) = (Vec::new(), 0u32);
    for word in words {
        match word {
            Word::Chord { keys, steps } => {
                let end = now.saturating_add(steps.into());
                for key in keys.into_iter().filter(|_| steps > 0) {
                    events.push((tick(now), Turn::NoteOn, vec![NOTE_ON | channel, key, VELOCITY]));
                    events.push((tick(end), Turn::NoteOff, vec![NOTE_OFF | channel, key, 0]));
                }
                now = end;
            }
            Word::Command { message: MARKER, data } => {
                events.push((tick(now), Turn::Command, imuse(&[MARKER, channel, data[0]], &[])));
            }
            Word::Command { message, data } => {
                events.push((tick(now), Turn::Command, imuse(&[message, channel], &data)));
            }
        }
    }
    events.push((tick(now), Turn::End, Vec::new()));
    events
}

/// MIDI data has seven bits a byte, so iMUSE sends full bytes as two halves.
fn imuse(header: &[u8], data: &[u8]) -> Vec<u8> {
    const START: u8 = 0xF0;
    const MANUFACTURER: u8 = 0x7D;
    const END: u8 = 0xF7;
    let halves: Vec<_> = data.iter().flat_map(|byte| [byte >> 4, byte & 0xF]).collect();
    let body = [&[MANUFACTURER], header, &halves, &[END]].concat();
    [vec![START], variable_length(body.len() as u32), body].concat()
}

fn encode_track(mut events: Vec<Event>) -> Vec<u8> {
    events.sort_by(|one, other| (one.0, &one.1).cmp(&(other.0, &other.1)));
    let end = events.last().map_or(0, |event| event.0);
    events.retain(|event| event.1 != Turn::End);
    events.push((end, Turn::End, END_OF_TRACK.to_vec()));
    let (mut bytes, mut now) = (Vec::new(), 0);
    for (tick, _, message) in events {
        bytes.extend(variable_length(tick - now));
        bytes.extend(message);
        now = tick;
    }
    bytes
}

fn variable_length(value: u32) -> Vec<u8> {
    let groups = (1..5).rev().map(|group| value >> (7 * group)).filter(|&high| high != 0);
    groups.map(|high| high as u8 | 0x80).chain([value as u8 & 0x7F]).collect()
}
