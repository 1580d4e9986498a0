use footlight_core::{AudioFrame, Output, Time};
use footlight_scumm_sound::Player;
use test_support::Random;

use crate::bytes::*;
use crate::rig::{A4, Rig, folder, library};

fn sounds() -> Vec<Vec<u8>> {
    let wobbly =
        [&SINE[..], &[0xB0, 0, 0x83, 0xA2, 2, 30, 1, 1, 31, 0xAD, 9, 4, 62, 4, 0]].concat();
    let repeat = exclusive(0, &[80, 0], &[0, 1, 0, 1, 0, 0, 0, 3, 0, 0]);
    let tune = [instrument(0, &wobbly), on(7, 69), marker(99, 1), off(300, 69), jump(333, 0, 1, 1)];
    let tune = music(&[&tune, &[repeat, on(0, 60), off(2 * BEAT, 60)]]);
    vec![tune, effect(&voice_block()), passage(1, 0xFF, [0; 3], [0, 0, 20])]
}

fn busy_player(is_heard: bool) -> Player {
    let files = folder(&[("track1.wav", &wave_file(&[250])), ("monster.sou", &speech_file())]);
    let mut player = Player::new(library(&sounds(), files), is_heard);
    for words in [&[8, 1][..], &[8, 3], &[0x10E, 1, 1], &[0x10F, 8, 2], &[0x10F, -1], &[-1]] {
        player.command(words);
    }
    player.speak(8);
    player
}

fn run(is_heard: bool, mut slice: impl FnMut() -> Time) -> (String, Vec<AudioFrame>) {
    let (mut player, mut now, mut audio) = (busy_player(is_heard), Time::ZERO, Vec::new());
    while now < Time::SECOND {
        now = (now + slice()).min(Time::SECOND);
        audio.extend(player.take_audio(now));
    }
    (serde_json::to_string(&player).unwrap(), audio)
}

#[test]
fn neither_slicing_nor_listening_changes_anything() {
    let (state, audio) = run(true, || Time::SECOND);
    assert_eq!(audio.len(), 44_100);
    let mut random = Random(5);
    assert!(run(true, || Time::from_micros(random.below(9000))) == (state.clone(), audio));
    assert_eq!(run(false, || Time::TICK), (state, Vec::new()));
}

#[test]
fn saving_and_loading_at_every_jiffy_changes_no_state() {
    let mut player = busy_player(false);
    for jiffy in 1..=60 {
        player.advance(Time::from_ticks(jiffy));
        player.restore(
            serde_json::from_value(serde_json::to_value(player.state()).unwrap()).unwrap(),
        );
    }
    assert_eq!(serde_json::to_string(&player).unwrap(), run(false, || Time::SECOND).0);
}

#[test]
fn a_restored_note_and_track_carry_on() {
    let sounds = [music(&[&[on(0, 69), off(3 * BEAT, 69)]]), passage(1, 1, [0; 3], [0; 3])];
    let track = wave_file(&[250, 500]);
    for (sound, pitch, milliseconds) in [(1, A4, 500), (2, 500.0, 1000)] {
        let [mut saved, mut loaded] =
            [(); 2].map(|()| Rig::new(&sounds, &[("track1.wav", &track)]));
        saved.start(sound);
        saved.wait(60);
        loaded.player.restore(saved.player.state().clone());
        loaded.wait(90);
        loaded.assert_pitch(1..29, pitch);
        loaded.assert_heard(0..milliseconds);
    }
}

#[test]
fn a_jump_that_takes_no_time_lets_the_clock_go_on() {
    let mut rig = Rig::playing(&[music(&[&[jump(0, 0, 0, 1)]]), music(&[&[until(BEAT)]])]);
    rig.start(2);
    assert_eq!(rig.wait_for_end(2), 30);
    assert_eq!(rig.player.status(1), 1);
}

#[test]
fn what_cannot_be_played_is_named() {
    let mut rig = Rig::new(&[chunk("SOU ", &chunk("ADL ", b"noise"))], &[("monster.sou", b"")]);
    rig.start(1);
    rig.start(2);
    rig.player.speak(8);
    rig.wait(1);
    assert_eq!((rig.player.status(1), rig.player.speech()), (0, None));
    let warnings = [
        "sound 1 cannot be played: the sound is damaged: its music lacks a MIDI header or a track",
        "sound 2 cannot be played: it is missing",
        "monster.sou at 8 cannot be played: the sound is damaged: the data ends at byte 0, but byte 12 is needed",
    ];
    assert_eq!(rig.report().take_output(), warnings.map(|text| Output::Warning(text.to_owned())));
}

#[test]
fn damaged_sounds_and_wild_commands_still_give_every_sample() {
    let mut random = Random(1);
    let damage = |mut bytes: Vec<u8>, random: &mut Random| {
        for _ in 0..random.below(6) {
            let index = random.below(bytes.len().min(300) as u64) as usize;
            bytes[index] = random.below(256) as u8;
        }
        bytes
    };
    for round in 0..400 {
        let sounds: Vec<_> = sounds().into_iter().map(|it| damage(it, &mut random)).collect();
        let tracks: [&[u8]; 2] =
            [include_bytes!("files/tone.flac"), include_bytes!("files/tone.ogg")];
        let [track, speech] =
            [tracks[round % 2].to_vec(), speech_file()].map(|it| damage(it, &mut random));
        let mut rig = Rig::new(&sounds, &[("track1.ogg", &track), ("monster.sou", &speech)]);
        (1..=3).for_each(|sound| rig.start(sound));
        rig.player.speak(8);
        for _ in 0..6 {
            let number = (random.below(2) * 0x100 + random.below(25)) as i32;
            let values = [0, 0, 1, 1, 2, 5, 16, 127, 255, -1, -32_768, 32_767];
            let arguments = (0..6).map(|_| values[random.below(12) as usize]);
            rig.ask(&[number, 1].into_iter().chain(arguments).collect::<Vec<_>>());
            rig.wait(2);
        }
        assert_eq!(rig.audio.len(), 12 * 735);
    }
}
