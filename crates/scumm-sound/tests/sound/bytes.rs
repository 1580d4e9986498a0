//! Writes sound resources.

/// At MIDI's default tempo, a beat is half a second: 30 jiffies.
pub const BEAT: u32 = 480;

/// A sine at the carrier's multiple of 2, which starts and stops at once.
pub const SINE: [u8; 11] = [0x21, 0x00, 0x0F, 0xF0, 0, 0x22, 0x3F, 0x0F, 0xF0, 0, 0];

pub type Event = (u32, Vec<u8>);

pub fn chunk(tag: &str, body: &[u8]) -> Vec<u8> {
    [tag.as_bytes(), &(body.len() as u32).to_be_bytes(), body].concat()
}

pub fn music(tracks: &[&[Event]]) -> Vec<u8> {
    chunk("SOU ", &version("ADL ", tracks))
}

/// Each track starts by giving channel 0 the sine, and ends with its last event. Its `MDhd` is
/// all zeros, as in The Secret of Monkey Island.
pub fn version(device: &str, tracks: &[&[Event]]) -> Vec<u8> {
    let mut body = [chunk("MDhd", &[0; 8]), chunk("MThd", &[0, 2, 0, 1, 1, 0xE0])].concat();
    for events in tracks {
        let mut events = [&[instrument(0, &SINE)], *events].concat();
        events.sort_by_key(|event| event.0);
        let (mut track, mut now) = (Vec::new(), 0);
        for (tick, message) in events {
            track.extend([((tick - now) >> 7) as u8 | 0x80, (tick - now) as u8 & 0x7F]);
            track.extend(message);
            now = tick;
        }
        track.extend([0, 0xFF, 0x2F, 0]);
        body.extend(chunk("MTrk", &track));
    }
    chunk(device, &body)
}

pub fn on(tick: u32, key: u8) -> Event {
    (tick, vec![0x90, key, 100])
}

pub fn off(tick: u32, key: u8) -> Event {
    (tick, vec![0x80, key, 0])
}

/// Keeps a track going.
pub fn until(tick: u32) -> Event {
    off(tick, 0)
}

pub fn exclusive(tick: u32, header: &[u8], data: &[u8]) -> Event {
    let halves: Vec<_> = data.iter().flat_map(|byte| [byte >> 4, byte & 15]).collect();
    let body = [&[0x7D], header, &halves, &[0xF7]].concat();
    (tick, [&[0xF0, body.len() as u8], &body[..]].concat())
}

pub fn instrument(channel: u8, start: &[u8]) -> Event {
    let mut bytes = start.to_vec();
    bytes.resize(30, 0);
    exclusive(0, &[16, channel, 0], &bytes)
}

pub fn marker(tick: u32, number: u8) -> Event {
    exclusive(tick, &[64, 0, number], &[])
}

pub fn jump(tick: u32, hook: u8, track: u8, beat: u8) -> Event {
    exclusive(tick, &[48, 0], &[hook, 0, track, 0, beat, 0, 0])
}

/// Half a second of a 500 Hz square wave, at 10,000 samples a second.
pub fn voice_block() -> Vec<u8> {
    let samples = (0..5000).map(|index| if index % 20 < 10 { 0xC0 } else { 0x40 });
    [1, 0x8A, 0x13, 0, 156, 0].into_iter().chain(samples).collect()
}

pub fn effect(blocks: &[u8]) -> Vec<u8> {
    chunk("SOU ", &chunk("SBL ", &[chunk("AUhd", &[0, 0, 0x80]), chunk("AUdt", blocks)].concat()))
}

/// Its one line is at offset 8, and the mouth is still from jiffy 6 to jiffy 12.
pub fn speech_file() -> Vec<u8> {
    let header =
        b"SOU \0\0\0\0VCTL\0\0\0\x0C\0\x06\0\x0CCreative Voice File\x1A\x1A\0\x0A\x01\x29\x11";
    [&header[..], &voice_block(), &[0]].concat()
}

/// Times are minutes, seconds and sectors.
pub fn passage(track: u8, plays: u8, start: [u8; 3], end: [u8; 3]) -> Vec<u8> {
    [&[24, 0, 0, 0, 0, 0, 0, 2][..], &[0; 8], &[track, plays], &start, &end].concat()
}

/// One second of a square wave at each pitch.
pub fn wave_file(pitches: &[u32]) -> Vec<u8> {
    let second =
        |pitch| (0..8000).map(move |at| if at * pitch % 8000 < 4000 { 0xC0 } else { 0x40 });
    let samples: Vec<u8> = pitches.iter().copied().flat_map(second).collect();
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data";
    let [all, data] = [36, 0].map(|more| (samples.len() as u32 + more).to_le_bytes());
    [&b"RIFF"[..], &all, format, &data, &samples].concat()
}
