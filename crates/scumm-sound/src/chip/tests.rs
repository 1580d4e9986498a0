use test_support::Random;

use super::*;

const SECOND: usize = AUDIO_RATE as usize;
const KEY_DOWN: u8 = 0x20;
/// A steady sine at full volume, on the first voice's second operator.
const SINE: [(u8, u8); 4] = [(0x23, 0x21), (0x63, 0xF0), (0x83, 0x0F), (0xA0, 0x44)];

fn sounding(writes: &[(u8, u8)]) -> Chip {
    let mut chip = Chip::default();
    writes.iter().for_each(|&(address, value)| chip.write(address, value));
    chip
}

fn loudness(samples: &[i32]) -> f64 {
    (samples.iter().map(|&it| f64::from(it).powi(2)).sum::<f64>() / samples.len() as f64).sqrt()
}

/// Any instrument on any voice, at a pitch that the driver could give, with the key's address last.
fn note(random: &mut Random) -> Vec<(u8, u8)> {
    let voice = random.below(9) as u8;
    let mut writes = Vec::new();
    for operator in [0, 3].map(|second| voice / 3 * 8 + voice % 3 + second) {
        for (base, mask) in [(0x20, 0xF3), (0x40, 0xDF), (0x60, 0xFF), (0x80, 0xFF), (0xE0, 3)] {
            writes.push((base + operator, random.below(256) as u8 & mask));
        }
    }
    writes.push((0xC0 + voice, random.below(10) as u8));
    writes.push((0xA0 + voice, 108 + random.below(107) as u8));
    writes.push((0xB0 + voice, KEY_DOWN | (3 + random.below(4) as u8) << 2));
    writes
}

#[test]
fn a_sine_has_the_pitch_and_the_height_of_the_data_sheet() {
    let mut chip = sounding(&SINE);
    chip.write(0xB0, KEY_DOWN | 4 << 2 | 2);
    let samples = chip.play(SECOND);
    // 49,716 × 0x244 ÷ 2¹⁶ is 440 Hz.
    let rises = samples[9..].windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    assert!(rises.abs_diff(440) <= 1, "{rises} Hz");
    assert!(samples.iter().max().unwrap().abs_diff(4084) <= 4);
}

#[test]
fn a_change_of_octave_does_not_strike_a_held_note_again() {
    let mut chip = sounding(&SINE);
    chip.write(0x63, 0xFA);
    chip.write(0x83, 0x4F);
    chip.write(0xB0, KEY_DOWN | 4 << 2 | 2);
    chip.play(SECOND / 2);
    chip.write(0xB0, KEY_DOWN | 5 << 2 | 1);
    // The sustain level is 12 dB down.
    assert!(chip.play(SECOND / 10).iter().max().unwrap().abs_diff(4084 / 4) <= 4);
}

#[test]
fn notes_sound_as_on_another_emulator() {
    let mut random = Random(1);
    for case in 0..200 {
        let mut writes = note(&mut random);
        // At a sustain level of 0, the other lingers in the decay for one step.
        writes.iter_mut().filter(|it| matches!(it.0, 0x80..0xA0)).for_each(|it| it.1 |= 0x10);
        let (mut chip, mut peer) = (sounding(&writes), oplon::Opl2::new(AUDIO_RATE));
        writes.iter().for_each(|&(address, value)| peer.write_reg(address, value));
        for twentieth in 0..8 {
            if twentieth == 5 {
                let &(address, value) = writes.last().unwrap();
                chip.write(address, value & !KEY_DOWN);
                peer.write_reg(address, value & !KEY_DOWN);
            }
            let ours = chip.play(SECOND / 20);
            let theirs: Vec<i32> = ours.iter().map(|_| peer.render_frame().0).collect();
            // The steps between samples tell of the timbre. A few jumps in a wave can sway them.
            let steps = |all: &[i32]| all.windows(2).map(|it| it[1] - it[0]).collect::<Vec<_>>();
            for (ours, theirs, part) in [(steps(&ours), steps(&theirs), 0.2), (ours, theirs, 0.1)] {
                let (ours, theirs) = (loudness(&ours), loudness(&theirs));
                let allowed = part * theirs + 8.0;
                assert!((ours - theirs).abs() <= allowed, "{case}/{twentieth}: {ours}, {theirs}");
            }
        }
    }
}

#[test]
fn the_samples_do_not_depend_on_how_many_are_made_at_a_time() {
    let mut random = Random(2);
    let (mut whole, mut sliced) = (Chip::default(), Chip::default());
    for _ in 0..2000 {
        let mut writes = note(&mut random);
        writes.last_mut().unwrap().1 ^= KEY_DOWN * random.below(2) as u8;
        writes.push((random.below(256) as u8, random.below(256) as u8));
        for (address, value) in writes {
            whole.write(address, value);
            sliced.write(address, value);
        }
        let counts = [(); 3].map(|()| random.below(150) as usize);
        assert_eq!(whole.play(counts.iter().sum()), counts.map(|it| sliced.play(it)).concat());
    }
}
