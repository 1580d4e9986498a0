use crate::bytes::*;
use crate::rig::{A4, A5, Rig};

fn played(events: &[Event]) -> Rig {
    let mut rig = Rig::playing(&[music(&[&[events, &[until(4 * BEAT)]].concat()])]);
    rig.wait(125);
    rig
}

#[test]
fn a_note_has_its_pitch_and_its_length() {
    let rig = played(&[on(BEAT, 69), off(2 * BEAT, 69)]);
    rig.assert_heard(500..1000);
    rig.assert_pitch(31..59, A4);
}

#[test]
fn the_scale_is_equally_tempered() {
    for key in (45..94).step_by(5) {
        let semitones = f64::from(key) - 69.0;
        played(&[on(0, key)]).assert_pitch(1..60, A4 * (semitones / 12.0).exp2());
    }
}

#[test]
fn tempo_and_running_status_are_followed() {
    let quarter_second_beats = (0, vec![0xFF, 0x51, 3, 0x03, 0xD0, 0x90]);
    played(&[quarter_second_beats, on(BEAT, 69), (3 * BEAT, vec![69, 0])]).assert_heard(250..750);
}

#[test]
fn a_bend_moves_a_sounding_note_by_its_range() {
    let rig = played(&[(0, vec![0xB0, 16, 12]), on(0, 81), (BEAT, vec![0xE0, 0, 0])]);
    rig.assert_pitch(1..29, A5);
    rig.assert_pitch(31..59, A4);
}

#[test]
fn the_pedal_holds_a_note() {
    let pedal = |tick, value| (tick, vec![0xB0, 64, value]);
    played(&[pedal(0, 127), on(0, 69), off(BEAT, 69), pedal(3 * BEAT, 0)]).assert_heard(0..1500);
}

#[test]
fn volumes_are_within_a_step_of_those_recorded_from_scummvm() {
    for (volume, peak) in [(127, 8191.0), (63, 2057.0), (20, 365.0)] {
        let rig = played(&[on(0, 69), (BEAT, vec![0xB0, 7, volume])]);
        let decibels = 20.0 * (rig.peak(31..59) / peak).log10();
        assert!(decibels.abs() < 0.8, "{decibels} dB at volume {volume}");
    }
}

#[test]
fn an_instrument_can_end_its_own_notes() {
    let short = [&SINE[..], &[0; 18], &[8]].concat();
    played(&[instrument(0, &short), on(0, 69)]).assert_heard(0..500);
}

#[test]
fn a_contour_sweeps_the_pitch() {
    // Up by 21 semitones in 30 jiffies. ScummVM's recording of it also ends at 734 Hz.
    let sweep = [&SINE[..], &[0x80, 0, 15, 38, 31, 38, 31, 31, 38]].concat();
    let rig = played(&[instrument(0, &sweep), on(0, 57)]);
    rig.assert_pitch(15..16, A4 / 2.0 * (10.5f64 / 12.0).exp2());
    rig.assert_pitch(31..90, 734.0);
}

#[test]
fn a_shared_instrument_serves_another_piece() {
    let mut bytes = SINE.to_vec();
    bytes.resize(30, 0);
    let bank = music(&[&[exclusive(0, &[17, 0, 0, 5], &bytes)]]);
    let set_up = exclusive(0, &[0, 3], &[1, 0, 127, 0, 12, 0, 2, 5]);
    let mut rig = Rig::playing(&[bank, music(&[&[set_up, (0, vec![0x93, 69, 100]), until(BEAT)]])]);
    rig.wait(1);
    rig.start(2);
    rig.wait(30);
    rig.assert_pitch(2..29, A5);
}

#[test]
fn a_tenth_note_needs_the_priority_to_take_a_voice() {
    for (priority, is_heard) in [(63, false), (64, true)] {
        let mute_notes = (0..9).map(|key| (0, vec![0x91, 40 + key, 100]));
        let events: Vec<_> = mute_notes.chain([(0, vec![0xB0, 18, priority]), on(0, 69)]).collect();
        assert_eq!(played(&events).peak(1..30) > 500.0, is_heard);
    }
}
