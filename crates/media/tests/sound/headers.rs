//! Loops, cue points and wrappers, in files that are put together here.

use footlight_media::sound::Sound;

use crate::{assert_close, expected, vector};

fn big(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn little(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn chunk(tag: &[u8], words: fn(&[u32]) -> Vec<u8>, parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    [tag, &words(&[contents.len() as u32]), &contents, &[0][..contents.len() % 2]].concat()
}

fn cues(sound: &Sound) -> Vec<(&str, u32)> {
    sound.cue_points().iter().map(|cue| (cue.name.as_str(), cue.frame)).collect()
}

fn marked_wave() -> Vec<u8> {
    let table = little(&[2, 7, 0, 0, 0, 0, 30, 9, 0, 0, 0, 0, 4]);
    let label = |id, name| chunk(b"labl", little, &[&little(&[id]), name]);
    let list = chunk(b"LIST", little, &[b"adtl", &label(9, b"caf\xE9\0"), &label(7, b"end\0")]);
    let sampler = chunk(b"smpl", little, &[&[0; 28], &little(&[1, 0, 0, 0, 10, 19, 0, 0])]);
    [vector("u8.wav"), chunk(b"cue ", little, &[&table]), list, sampler].concat()
}

fn marked_aiff() -> Vec<u8> {
    let markers: [&[u8]; 3] =
        [b"\0\x02", b"\0\x07\0\0\0\x1E\x04caf\x8E\0", b"\0\x09\0\0\0\x04\x01a"];
    let instrument = chunk(b"INST", big, &[&[0; 8], &[0, 1, 0, 9, 0, 7], &[0; 6]]);
    [vector("s8.aiff"), chunk(b"MARK", big, &markers), instrument].concat()
}

fn shockwave_file() -> Vec<u8> {
    let mut header = big(&[356, 3, 22_050, 32_000, 1105, 2500, !0, !0, 0x0002_0001]);
    header.extend(b"MACR");
    header.resize(320, 0);
    [&header[..], &big(&[1, 100]), b"chorus", &[0; 26], &vector("bare.mp3")].concat()
}

/// A format 1 resource with a compressed header, at 11127.27 Hz.
fn compressed_resource(tag: &[u8; 4], number: i16, packets: u32, data: &[u8]) -> Vec<u8> {
    let commands = b"\0\x01\0\x01\0\x05\0\0\0\0\0\x01\x80\x51\0\0\0\0\0\x14";
    let start = big(&[0, 2, 0x2B77_45D1, 0, 0]);
    let codec = [&[0; 14][..], tag, &[0; 12], &number.to_be_bytes(), &[0, 0, 0, 0, 0, 16]].concat();
    [&commands[..], &start, b"\xFE\x3C", &big(&[packets]), &codec, data].concat()
}

fn standard_resource() -> Vec<u8> {
    let commands = b"\0\x02\0\0\0\x01\x80\x50\0\0\0\0\0\x14";
    [&commands[..], &big(&[0, 5, 0x56EE_8BA3, 1, 4]), b"\0\x3C\x80\x81\x7F\x00\xFF\x55"].concat()
}

pub fn examples() -> Vec<Vec<u8>> {
    let compressed = compressed_resource(b"ima4", -1, 2, &[0x35; 136]);
    vec![marked_wave(), marked_aiff(), shockwave_file(), standard_resource(), compressed]
}

#[test]
fn a_wave_file_has_labelled_cues_and_a_loop() {
    let sound = Sound::open(&marked_wave()).unwrap();
    assert_eq!((cues(&sound), sound.loop_frames()), (vec![("café", 4), ("end", 30)], Some(10..20)));
}

#[test]
fn an_aiff_file_has_markers_and_a_loop_between_them() {
    let sound = Sound::open(&marked_aiff()).unwrap();
    assert_eq!((cues(&sound), sound.loop_frames()), (vec![("a", 4), ("café", 30)], Some(4..30)));
}

#[test]
fn shockwave_audio_loses_its_delay_and_keeps_its_cues() {
    let sound = Sound::open(&shockwave_file()).unwrap();
    assert_eq!((cues(&sound), sound.loop_frames()), (vec![("chorus", 2205)], None));
    assert_close("swa", sound.samples(), &expected("bare.mp3")[1105..][..2500], 2);
}

#[test]
fn mp3_in_a_wave_file_has_the_stated_delay_and_length() {
    let format = little(&[0x0001_0055, 22_050, 4000, 1, 0x0001_000C, 2, 0x0001_0068]);
    let format = chunk(b"fmt ", little, &[&format, &1105_u16.to_le_bytes()]);
    let count = chunk(b"fact", little, &[&little(&[2500])]);
    let data = chunk(b"data", little, &[&vector("bare.mp3")]);
    let sound = Sound::open(&chunk(b"RIFF", little, &[b"WAVE", &format, &count, &data])).unwrap();
    assert_close("wav", sound.samples(), &expected("bare.mp3")[1105..][..2500], 2);
}

#[test]
fn a_standard_resource_is_unsigned_and_ends_where_it_says() {
    let sound = Sound::open(&standard_resource()).unwrap();
    assert_eq!(sound.samples(), [0, 256, -256, -32768, 32512]);
    assert_eq!((sound.rate().units(), sound.loop_frames()), (0x56EE_8BA3, Some(1..4)));
}

#[test]
fn a_compressed_resource_counts_packets() {
    for (name, tag, number, packets, length) in [
        ("mace3.aiff", &[0; 4], 3, 100, 400),
        ("mace6.aiff", b"MAC6", -1, 200, 400),
        ("ima4.aiff", b"ima4", -1, 7, 476),
    ] {
        let file = vector(name);
        let data = [&file[file.len() - length..], &[0; 99]].concat();
        let sound = Sound::open(&compressed_resource(tag, number, packets, &data)).unwrap();
        assert_eq!(sound.rate().to_string(), "11127.273 Hz");
        assert!(sound.samples() == Sound::open(&file).unwrap().samples(), "{name}");
    }
}

#[test]
fn macbinary_is_unwrapped() {
    let file = vector("s16be.aiff");
    let mut wrapped = [&[0; 128][..], &file, b"a resource fork"].concat();
    wrapped[1..3].copy_from_slice(b"\x01S");
    wrapped[83..87].copy_from_slice(&big(&[file.len() as u32]));
    assert_eq!(Sound::open(&wrapped).unwrap().samples(), expected("s16be.aiff"));
}

#[test]
fn an_unknown_codec_is_named() {
    let refusal = |bytes: &[u8]| Sound::open(bytes).unwrap_err().to_string();
    let mut wave = vector("u8.wav");
    wave[20] = 0x22;
    assert_eq!(refusal(&wave), "the sound is encoded as TrueSpeech, which is not supported");
    assert!(refusal(&compressed_resource(b"QDM2", -1, 0, &[])).contains("QDesign Music 2"));
    assert!(refusal(&compressed_resource(b"ab\x1Bc", -1, 0, &[])).contains(r"'ab\x1bc'"));
    assert!(refusal(b"<html>not found</html>").starts_with("not a WAV"));
}
