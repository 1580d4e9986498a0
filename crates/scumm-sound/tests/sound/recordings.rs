use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use footlight_core::{Diagnostics, FileError, Files, MemoryFiles, Output, Time};
use footlight_scumm_sound::{Mouth, Player, render};

use crate::bytes::*;
use crate::rig::{JIFFY, Rig, folder, library};

/// 0.4 s of a 440 Hz sine, from ffmpeg's encoders.
const FLAC: &[u8] = include_bytes!("files/tone.flac");
const OGG: &[u8] = include_bytes!("files/tone.ogg");

fn whole_track(track: u8) -> Vec<u8> {
    passage(track, 1, [0; 3], [0; 3])
}

#[test]
fn an_effect_has_the_rate_of_its_time_constant() {
    let mut rig = Rig::new(&[effect(&voice_block())], &[]);
    rig.player.start(1);
    assert_eq!(rig.player.status(1), 1);
    rig.player.flush();
    assert_eq!(rig.wait_for_end(1), 30);
    rig.assert_pitch(1..29, 500.0);
}

#[test]
fn silence_and_repeats_are_played() {
    let (silence, once_more, end) =
        ([3, 3, 0, 0, 0xC3, 0x09, 156], [6, 2, 0, 0, 1, 0], [7, 0, 0, 0]);
    let mut rig =
        Rig::playing(&[effect(&[&silence[..], &once_more, &voice_block(), &end].concat())]);
    assert_eq!(rig.wait_for_end(1), 75);
    rig.assert_heard(250..1250);
}

#[test]
fn speech_starts_at_once_and_moves_the_mouth() {
    let mut rig = Rig::new(&[], &[("MONSTER.SOU", &speech_file())]);
    rig.wait(60);
    assert!(rig.player.speak(8));
    let changes = [Some(Mouth::Still), Some(Mouth::Moving), None];
    assert_eq!(changes.map(|to| rig.wait_until(|rig| rig.player.speech() == to)), [67, 73, 90]);
    rig.assert_heard(1000..1500);
}

#[test]
fn compressed_speech_is_found_through_its_index() {
    let index = [16, 8, 0, 2, FLAC.len() as u32].map(u32::to_be_bytes).concat();
    let mut rig = Rig::new(&[], &[("monster.sof", &[&index, &[0, 6][..], FLAC].concat())]);
    rig.player.speak(8);
    assert_eq!(rig.wait_until(|rig| rig.player.speech().is_none()), 24);
    rig.assert_pitch(1..23, 440.0);
}

#[test]
fn a_passage_of_a_track_is_repeated() {
    let track = wave_file(&[250, 500, 1000]);
    let mut rig = Rig::new(&[passage(3, 2, [0, 1, 0], [0, 1, 60])], &[("Track03.WAV", &track)]);
    rig.start(1);
    assert!(rig.player.take_music_timer_reset());
    rig.wait(10);
    rig.start(1);
    assert!(!rig.player.take_music_timer_reset());
    assert_eq!(rig.wait_for_end(1), 96);
    rig.assert_pitch(1..95, 500.0);
}

#[test]
fn tracks_can_be_flac_or_ogg() {
    for file in [("track1.fla", FLAC), ("track_01.ogg", OGG)] {
        let mut rig = Rig::new(&[whole_track(1)], &[file]);
        rig.start(1);
        assert_eq!(rig.wait_for_end(1), 24);
        rig.assert_pitch(2..22, 440.0);
    }
}

#[test]
fn a_rip_may_count_the_data_track() {
    let tracks: Vec<_> =
        (2..26).map(|n| (format!("Track {n:02}.wav"), wave_file(&[n * 100]))).collect();
    let files: Vec<_> = tracks.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
    let mut rig = Rig::new(&[whole_track(4)], &files);
    rig.start(1);
    rig.wait(30);
    rig.assert_pitch(1..29, 500.0);
}

#[test]
fn a_missing_track_is_named_and_holds_nothing_up() {
    let mut rig = Rig::playing(&[whole_track(7)]);
    assert_eq!(rig.player.status(1), 0);
    let output = rig.report().take_output();
    assert!(matches!(&output[..], [Output::Warning(text)] if text.contains("track7.wav")));
}

#[test]
fn a_pause_is_silent_and_loses_nothing() {
    let mut rig = Rig::playing(&[effect(&voice_block())]);
    for is_paused in [true, false] {
        rig.wait(10);
        rig.player.set_paused(is_paused);
    }
    assert_eq!(rig.wait_for_end(1), 40);
    assert_eq!(rig.peak(10..20), 0.0);
}

#[test]
fn a_file_that_is_on_its_way_is_waited_for() {
    struct Late(Rc<MemoryFiles>, Cell<bool>);
    impl Files for Late {
        fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
            if self.1.replace(true) { self.0.read(path) } else { Err(FileError::NotYet) }
        }

        fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
            self.0.list(folder)
        }
    }
    let files = Late(folder(&[("monster.sou", &speech_file())]), Cell::new(false));
    let mut rig = Rig::of(Player::new(library(&[], Rc::new(files)), true));
    rig.player.speak(8);
    assert_eq!([rig.player.is_ready(), rig.player.is_ready()], [false, true]);
    rig.wait(40);
    rig.assert_heard(0..500);
}

#[test]
fn rendering_stops_at_the_end_or_the_limit() {
    let library = library(&[effect(&voice_block()), music(&[&[jump(BEAT, 0, 0, 1)]])], folder(&[]));
    let length =
        |sound| render(library.clone(), sound, Time::SECOND, &mut Diagnostics::default()).len();
    assert_eq!([1, 2].map(length), [30 * JIFFY, 60 * JIFFY]);
}
