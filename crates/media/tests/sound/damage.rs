//! Damaged sounds play as far as they can, or are refused calmly.

use footlight_media::sound::Sound;
use test_support::Random;

use crate::{assert_close, expected, headers, vector, vectors};

#[test]
fn a_file_that_is_cut_short_keeps_what_it_has() {
    let file = vector("s16le.wav");
    let sound = Sound::open(&file[..file.len() - 9]).unwrap();
    assert_eq!(sound.samples(), &expected("s16le.wav")[..90]);
}

#[test]
fn other_data_around_mp3_costs_no_samples() {
    let file = [&[0xFF; 50][..], &vector("bare.mp3"), &[0; 50]].concat();
    assert_close("mp3", Sound::open(&file).unwrap().samples(), &expected("bare.mp3"), 2);
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    for _ in 0..=random.below(4) {
        let reach = [64, 400, u64::MAX][random.below(3) as usize].min(bytes.len() as u64);
        let start = random.below(reach) as usize;
        let (end, any) = (bytes.len().min(start + 4), random.below(256) as u8);
        match random.below(8) {
            0 => bytes.truncate(start + 1),
            1 => bytes[start..end].fill(0xFF),
            2 => bytes[start..end].fill(0),
            _ => bytes[start] = any,
        }
    }
}

#[test]
fn mutated_files_never_panic_or_grow_absurdly() {
    let mut random = Random(3);
    for file in vectors().into_iter().map(|(_, bytes)| bytes).chain(headers::examples()) {
        let mut opened = 0;
        for _ in 0..1000 {
            let mut bytes = file.clone();
            mutate(&mut bytes, &mut random);
            let Ok(sound) = Sound::open(&bytes) else { continue };
            let count = sound.frames() as usize * sound.channels();
            assert!(count < 100_000 + 100 * bytes.len(), "{sound:?}");
            assert_eq!(sound.samples().len(), count);
            assert!(sound.loop_frames().is_none_or(|frames| frames.end <= sound.frames()));
            opened += 1;
        }
        assert!(opened > 20, "only {opened} reached the decoder");
    }
}
