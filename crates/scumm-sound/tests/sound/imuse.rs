use crate::bytes::*;
use crate::rig::{A4, A5, Rig};

const GET: i32 = 0x100;
const SET_HOOK: i32 = 0x10C;
const FADE: i32 = 0x10D;
const TRIGGER: i32 = 0x10E;
const QUEUE: i32 = 0x10F;
const QUERY_QUEUE: i32 = 0x117;
const VOLUME: i32 = 1;
const TRACK: i32 = 6;
const BEAT_NUMBER: i32 = 7;

fn long_note(key: u8) -> Vec<u8> {
    music(&[&[on(0, key), off(8 * BEAT, key)]])
}

fn queue(rig: &mut Rig, marker: i32, command: &[i32]) {
    for words in [&[TRIGGER, 1, marker], &[&[QUEUE], command].concat()[..], &[QUEUE, -1]] {
        assert_eq!(rig.ask(words), 0);
    }
}

#[test]
fn a_marker_reaches_the_script_on_time() {
    let marked = music(&[&[marker(BEAT, 4), marker(2 * BEAT, 7), until(8 * BEAT)]]);
    let mut rig = Rig::playing(&[marked, long_note(69)]);
    queue(&mut rig, 7, &[8, 2]);
    assert_eq!([0, 1, 2].map(|what| rig.ask(&[QUERY_QUEUE, what])), [1, 1, 7]);
    assert_eq!(rig.player.status(2), 2);
    assert_eq!(rig.wait_until(|rig| rig.ask(&[QUERY_QUEUE, 0]) == 0), 60);
    assert_eq!(rig.wait_for_end(2), 300);
    rig.assert_heard(1000..5000);
}

#[test]
fn triggers_wait_their_turn() {
    let markers = [marker(BEAT, 2), marker(2 * BEAT, 1), marker(3 * BEAT, 2), until(8 * BEAT)];
    let mut rig = Rig::playing(&[music(&[&markers])]);
    queue(&mut rig, 1, &[0x102, 1, 50]);
    queue(&mut rig, 2, &[9, 1]);
    assert_eq!(rig.wait_until(|rig| rig.ask(&[GET, 1, VOLUME]) == 50), 60);
    assert_eq!(rig.wait_for_end(1), 90);
}

#[test]
fn a_marker_can_set_the_hook_that_follows_it() {
    let first = [marker(BEAT, 1), jump(BEAT, 3, 1, 1), until(8 * BEAT)];
    let mut rig = Rig::playing(&[music(&[&first, &[until(BEAT)]])]);
    queue(&mut rig, 1, &[SET_HOOK, 1, 0, 3]);
    assert_eq!(rig.wait_for_end(1), 60);
}

#[test]
fn a_piece_goes_round_until_a_hook_lets_it_out() {
    let round = [on(0, 69), off(2 * BEAT, 69), jump(2 * BEAT, 5, 1, 1), jump(2 * BEAT, 0, 0, 1)];
    let mut rig = Rig::playing(&[music(&[&round, &[on(0, 81), off(BEAT, 81)]])]);
    rig.wait(130);
    rig.ask(&[SET_HOOK, 1, 0, 5]);
    assert_eq!(rig.ask(&[GET, 1, 18]), 5);
    assert_eq!(rig.wait_until(|rig| rig.ask(&[GET, 1, TRACK]) == 1), 180);
    assert_eq!(rig.ask(&[GET, 1, 18]), 0);
    assert_eq!(rig.wait_for_end(1), 210);
    rig.assert_pitch(121..179, A4);
    rig.assert_pitch(181..209, A5);
}

#[test]
fn a_hook_switches_a_part_off() {
    let switch = |tick| exclusive(tick, &[50, 0], &[9, 0]);
    let mut rig =
        Rig::playing(&[music(&[&[on(0, 69), switch(BEAT), switch(2 * BEAT), until(1999)]])]);
    rig.wait(45);
    rig.ask(&[SET_HOOK, 1, 2, 9, 16]);
    rig.wait(45);
    rig.assert_heard(0..1000);
    assert_eq!([0, 5].map(|channel| rig.ask(&[GET, 1, 14, channel])), [0, 129]);
}

#[test]
fn a_note_keeps_its_length_across_a_jump() {
    let mut rig = Rig::playing(&[music(&[&[on(0, 69), off(2 * BEAT, 69)], &[until(8 * BEAT)]])]);
    rig.wait(15);
    assert_eq!(rig.ask(&[0x107, 1, 2, 1, 0]), -1);
    assert_eq!(rig.ask(&[0x107, 1, 1, 5, 0]), 0);
    assert_eq!(rig.wait_for_end(1), 135);
    rig.assert_heard(0..1000);
}

#[test]
fn a_scan_picks_up_settings_and_held_notes() {
    let events = [(BEAT, vec![0xB0, 7, 99]), on(BEAT, 50), off(2 * BEAT, 50), on(2 * BEAT, 81)];
    let mut rig = Rig::playing(&[music(&[&[&events[..], &[off(5 * BEAT, 81)]].concat()])]);
    assert_eq!(rig.ask(&[0x108, 1, 0, 5, 0]), 0);
    assert_eq!(rig.ask(&[GET, 1, 15, 0]), 99);
    assert_eq!(rig.wait_for_end(1), 30);
    rig.assert_pitch(1..29, A5);
}

#[test]
fn a_loop_goes_round_its_count_without_losing_time() {
    let mut rig = Rig::playing(&[music(&[&[until(4 * BEAT)]])]);
    assert_eq!(rig.ask(&[0x109, 1, 2, 2, 0, 3, 0]), -1);
    assert_eq!(rig.ask(&[0x109, 1, 16, 1, 0, 3, 1]), 0);
    assert_eq!(rig.wait_for_end(1), 120 + 16 * 60 + 1);
}

#[test]
fn a_loop_can_end_where_its_track_does() {
    let repeat = exclusive(0, &[80, 0], &[0, 1, 0, 2, 0, 0, 0, 5, 0, 0]);
    assert_eq!(Rig::playing(&[music(&[&[repeat, until(4 * BEAT)]])]).wait_for_end(1), 210);
}

#[test]
fn speed_and_transposition_act_at_once() {
    let mut rig = Rig::playing(&[long_note(69)]);
    rig.wait(30);
    rig.ask(&[0x106, 1, 64]);
    rig.ask(&[0x104, 1, 0, 12]);
    rig.wait(90);
    assert_eq!([BEAT_NUMBER, 8].map(|what| rig.ask(&[GET, 1, what])), [3, 240]);
    rig.assert_pitch(31..119, A5);
}

#[test]
fn a_fade_to_nothing_stops_the_piece() {
    let mut rig = Rig::playing(&[long_note(69)]);
    rig.ask(&[FADE, 1, 0, 60]);
    rig.wait(30);
    assert_eq!(rig.ask(&[GET, 1, VOLUME]), 64);
    assert_eq!(rig.wait_for_end(1), 60);
    assert!(rig.peak(0..2) > 3.0 * rig.peak(30..32));
}

#[test]
fn fading_music_can_count_as_stopped() {
    let mut rig = Rig::playing(&[long_note(69)]);
    rig.player.hide_fading_music();
    rig.ask(&[FADE, 1, 0, 60]);
    assert_eq!(rig.player.status(1), 0);
}

#[test]
fn a_deferred_command_waits_its_hundredths() {
    let mut rig = Rig::new(&[long_note(69)], &[]);
    rig.ask(&[20, 50, 8, 1]);
    assert_eq!(rig.player.status(1), 2);
    assert_eq!(rig.wait_until(|rig| rig.player.status(1) == 1), 30);
}

#[test]
fn a_full_group_stops_a_piece() {
    let mut rig = Rig::playing(&[long_note(69), long_note(81)]);
    for words in [&[8, 2][..], &[18, 3, 1], &[16, 1, 3], &[16, 2, 3], &[17, 3, 0]] {
        assert_eq!(rig.ask(words), 0);
    }
    rig.wait(10);
    assert_eq!([1, 2].map(|sound| rig.player.status(sound)), [0, 1]);
    assert_eq!(rig.heard(), 0..0);
}

#[test]
fn roland_music_keeps_time_unheard_and_is_reported() {
    let events = [on(0, 69), marker(BEAT, 1), until(4 * BEAT)];
    let mut rig = Rig::playing(&[chunk("SOU ", &version("ROL ", &[&events]))]);
    queue(&mut rig, 1, &[9, 1]);
    assert_eq!(rig.wait_for_end(1), 30);
    assert_eq!(rig.peak(0..30), 0.0);
    assert_eq!(rig.report().unsupported_counts()["Roland MT-32 music"], 1);
}

#[test]
fn the_adlib_version_is_chosen_wherever_it_lies() {
    let versions = [version("ROL ", &[&[until(BEAT)]]), version("ADL ", &[&[until(2 * BEAT)]])];
    assert_eq!(Rig::playing(&[chunk("SOU ", &versions.concat())]).wait_for_end(1), 60);
}

#[test]
fn an_unknown_command_fails_and_is_reported() {
    let mut rig = Rig::new(&[], &[]);
    assert_eq!(rig.ask(&[99]), -1);
    assert_eq!(rig.report().unsupported_counts()["iMUSE command 99"], 1);
}
