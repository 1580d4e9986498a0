//! Sound files, against what other decoders make of them and as their specifications lay them out.

mod damage;
mod headers;

use footlight_media::sound::Sound;

/// The name and contents of each sound that `vectors/make.py` wrote.
fn vectors() -> Vec<(String, Vec<u8>)> {
    let folder = test_support::repository().join("crates/media/tests/sound/vectors");
    let names = test_support::files_below(&folder)
        .into_iter()
        .filter_map(|path| Some(path.file_name()?.to_str()?.strip_suffix(".pcm")?.to_owned()));
    names.map(|name| (name.clone(), vector(&name))).collect()
}

fn vector(name: &str) -> Vec<u8> {
    let folder = test_support::repository().join("crates/media/tests/sound/vectors");
    std::fs::read(folder.join(name)).unwrap()
}

fn expected(name: &str) -> Vec<i16> {
    let bytes = vector(&format!("{name}.pcm"));
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}

#[track_caller]
fn assert_close(name: &str, found: &[i16], expected: &[i16], tolerance: u16) {
    assert_eq!(found.len(), expected.len(), "{name}");
    let wrong = found.iter().zip(expected).position(|(a, b)| a.abs_diff(*b) > tolerance);
    assert_eq!(wrong, None, "{name}");
}

#[test]
fn every_codec_agrees_with_another_decoder() {
    let vectors = vectors();
    assert_eq!(vectors.len(), 29);
    for (name, bytes) in vectors {
        let mut expected = expected(&name);
        if name.starts_with("mace") {
            // ffmpeg widens MACE's 8 bits by repeating them.
            expected.iter_mut().for_each(|sample| *sample &= !0xFF);
        }
        // MPEG leaves rounding to the decoder.
        let tolerance = if name.contains(".mp") { 2 } else { 0 };
        let sound = Sound::open(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_close(&name, sound.samples(), &expected, tolerance);
    }
}

#[test]
fn headers_say_what_was_encoded() {
    for (name, rate, channels, bits, frames) in [
        ("u8.wav", "22050 Hz", 2, 8, 48),
        ("s24le.wav", "22050 Hz", 2, 24, 48),
        ("mulaw.au", "22050 Hz", 2, 16, 48),
        ("ima1.wav", "8000 Hz", 1, 16, 700),
        ("ima4.aiff", "22050 Hz", 2, 16, 448),
        ("mace3.aiff", "22254.545 Hz", 2, 8, 600),
        ("lame.mp3", "44100 Hz", 2, 16, 2500),
    ] {
        let sound = Sound::open(&vector(name)).unwrap();
        assert_eq!(sound.rate().to_string(), rate, "{name}");
        assert_eq!((sound.channels(), sound.bits(), sound.frames()), (channels, bits, frames));
    }
}
