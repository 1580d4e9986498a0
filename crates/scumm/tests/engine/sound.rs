//! What is heard, and when.

use std::ops::Range;
use std::rc::Rc;

use footlight_core::{Engine, MemoryFiles, Settings, Time};
use footlight_scumm::Player;

use crate::{ARRIVAL, Game, WORLD};

const SOUNDS: &str = r#"
[sound.note]
music = [{ instrument = "sine", notes = "A4:4 -:4" }]

[sound.marked]
music = [{ notes = "-:8 marker(7) -:8" }]

[speech.hello]
synth = [{ wave = "square", notes = "A4:24" }]
"#;
const FRAMES_IN_JIFFY: f64 = 735.0;

/// The statements run in jiffy 60, and there is a frame in every jiffy.
fn after_a_second(statements: &str, is_heard: bool) -> Game {
    let boot = format!("{ARRIVAL}\ntimer_next = 1; delay 60\n{statements}");
    let source = format!("[script]\nboot = '''{boot}\n'''\n{WORLD}{SOUNDS}");
    let mut files = MemoryFiles::default();
    for (name, bytes) in author::scumm::build_text(&source).unwrap().files {
        files.insert(name, bytes);
    }
    let mut settings = Settings::default();
    settings.audio = is_heard;
    Game { player: Player::open(Rc::new(files), "", settings).unwrap(), printed: Vec::new() }
}

/// The jiffies in which there has been sound, and its pitch in hertz.
fn listen(game: &mut Game) -> (Range<usize>, f64) {
    let samples: Vec<_> = game.player.take_audio().iter().map(|frame| frame[0]).collect();
    let is_loud = |sample: &i16| sample.abs() > 500;
    let start = samples.iter().position(is_loud).unwrap();
    let end = samples.iter().rposition(is_loud).unwrap();
    let rises = samples[start..end].windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    let [first, last] = [start, end].map(|frame| (frame as f64 / FRAMES_IN_JIFFY).round() as usize);
    (first..last, rises as f64 / Time::from_audio_frames((end - start) as u64).seconds_f64())
}

#[test]
fn speech_starts_with_its_line_and_the_line_waits_for_its_end() {
    let mut game = after_a_second(r#"say 1 "{speech hello}Hi"; var100 = 1"#, true);
    assert_eq!(game.play(59).value("talking"), 0);
    assert_eq!(game.play(1).value("talking"), 1);
    assert_eq!(game.play(179).value("var 100"), 0);
    assert_eq!(game.play(4).value("var 100"), 1);
    assert_eq!(listen(&mut game).0, 60..240);
}

#[test]
fn an_adlib_note_has_its_pitch_and_length() {
    let (jiffies, pitch) = listen(after_a_second("start_sound note", true).play(120));
    assert_eq!(jiffies, 60..90);
    // The driver is a quarter of a semitone flat.
    assert!((pitch - 434.0).abs() < 3.0, "{pitch} Hz");
}

#[test]
fn a_marker_reaches_the_script_on_time_heard_or_not() {
    let script = "start_sound marked
        sound_command [270 marked 7]; sound_command [271 8 note]; sound_command [271 -1]; break
        while sound_running(note) == 2 { break }; var100 = 1";
    let [mut heard, mut unheard] = [true, false].map(|is_heard| after_a_second(script, is_heard));
    for game in [&mut heard, &mut unheard] {
        assert_eq!(game.play(118).watch("var 100", 2), [0, 1]);
    }
    assert_eq!(heard.play(60).player.state_hash(), unheard.play(60).player.state_hash());
    assert_eq!(listen(&mut heard).0, 120..150);
}
