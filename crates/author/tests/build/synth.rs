use footlight_author::build_text;

use crate::{member, movie};

const SILENCE: u8 = 128;

fn source(voices: &str) -> String {
    format!("member.a = {{ step = 1000, synth = [{voices}] }}")
}

fn samples(voices: &str) -> Vec<u8> {
    member(&movie(&source(voices)), 1).chunk(b"sndS").unwrap().unwrap().bytes.to_vec()
}

fn cycles(samples: &[u8]) -> usize {
    samples.windows(2).filter(|pair| pair[0] >= SILENCE && pair[1] < SILENCE).count()
}

#[test]
fn notes_last_their_steps_at_their_pitch() {
    for wave in ["square", "pulse", "triangle"] {
        let samples = samples(&format!("{{ wave = '{wave}', notes = 'A4 - | A3:2 A3>A4' }}"));
        let counts: Vec<_> = samples.chunks(11025).map(cycles).collect();
        assert_eq!(counts.len(), 5);
        for (count, hertz) in counts.into_iter().zip([440, 0, 220, 220, 330]) {
            assert!(count.abs_diff(hertz) <= 1, "{wave}: {count} cycles for {hertz} Hz");
        }
    }
}

#[test]
fn voices_add_up_and_fade() {
    let voice = "{ wave = 'square', notes = 'A4', volume = 25, fade = true }";
    let samples = samples(&format!("{voice}, {voice}"));
    let peak = |from: usize| samples[from..].iter().max().unwrap() - SILENCE;
    assert_eq!((peak(0), peak(samples.len() / 2)), (63, 31));
}

#[test]
fn mistakes_are_named() {
    for (notes, cause) in [
        ("A4 H2", "\"H2\" is not a note"),
        ("", "no notes"),
        ("-:255 -:255 -:255", "at most 10 minutes"),
    ] {
        let error = build_text(&source(&format!("{{ wave = 'noise', notes = '{notes}' }}")));
        assert!(error.unwrap_err().to_string().contains(cause), "{notes}");
    }
}
