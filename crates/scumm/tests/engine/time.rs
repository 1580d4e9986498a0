//! The two clocks: jiffies and frames.

use footlight_core::{Engine, Limit, Stop, Time};
use test_support::Random;

use crate::Game;

const COUNT_FRAMES: &str = "loop { break; var100 += 1 }";

/// The jiffy in which variable 100 first changes.
fn moment(game: &mut Game) -> usize {
    1 + game.watch("var 100", 400).iter().position(|value| *value != 0).unwrap()
}

#[test]
fn a_delay_lasts_its_jiffies_at_every_frame_interval() {
    for interval in 1..=60 {
        let mut game = Game::bare(&[&format!("timer_next = {interval}; delay 120; var100 = 1")]);
        // A script can only go on in a frame.
        assert_eq!(moment(&mut game), 120usize.next_multiple_of(interval), "at {interval}");
    }
}

#[test]
fn an_actor_crosses_the_screen_in_about_four_seconds() {
    let mut game = Game::new(&["walk_to 1 320 100; wait actor 1; var100 = 1"]);
    // ScummVM takes 41 frames too, counted from the one in which the walk begins.
    assert!((240..=252).contains(&moment(&mut game)));
    assert_eq!(game.value("x 1"), 320);
}

#[test]
fn three_jiffies_can_run_no_frame() {
    let mut game = Game::bare(&[COUNT_FRAMES]);
    assert_eq!((game.play(3).player.frames(), game.value("var 100")), (0, 0));
    assert_eq!((game.play(3).player.frames(), game.value("var 100")), (1, 1));
}

#[test]
fn a_new_interval_takes_effect_at_once() {
    let mut game = Game::bare(&["timer_next = 6; break; timer_next = 5; break; var100 = timer"]);
    assert_eq!((moment(&mut game), game.value("var 100")), (11, 5));

    let mut game = Game::bare(&[COUNT_FRAMES]);
    game.play(4).player.execute("var 19 = 5").unwrap();
    assert_eq!(game.run_to(4), Stop::Executed);
    assert_eq!(game.watch("var 100", 6), [1, 1, 1, 1, 1, 2]);
}

#[test]
fn the_interval_is_clamped_and_falls_back_to_six() {
    for (written, used) in [(0, 6), (-3, 6), (1, 1), (60, 60), (61, 60), (30000, 60)] {
        let mut game = Game::bare(&[&format!("timer_next = {written}; {COUNT_FRAMES}")]);
        assert_eq!(moment(&mut game), used, "for {written}");
    }
}

#[test]
fn a_frozen_delay_stays_put() {
    let boot =
        "start_script 2; delay 30; freeze 1; freeze 1; delay 60; freeze 0; delay 12; freeze 0";
    let mut game = Game::bare(&[boot, "delay 120; var100 = 1"]);
    assert_eq!(moment(&mut game), 120 + 60 + 12);
}

#[test]
fn the_timers_move_every_jiffy() {
    for timer in [11, 12, 13, 14, 47] {
        assert_eq!(Game::bare(&["end"]).watch(&format!("var {timer}"), 4), [1, 2, 3, 4]);
    }
}

#[test]
fn a_line_lasts_its_own_jiffies_whatever_the_frames() {
    let mut game =
        Game::new(&["timer_next = 50; character_jiffies = 4; print 1 \"Hello{wait}you\""]);
    let talking = game.watch("talking", 200);
    let pages = (60 + 5 * 4) + (60 + 3 * 4);
    assert_eq!(talking.iter().position(|is_talking| *is_talking == 0), Some(pages - 1));
}

#[test]
fn the_camera_moves_every_jiffy_by_eight_pixels_a_frame() {
    let mut game = Game::new(&["break; camera_pan 400"]);
    let places = game.play(6).watch("camera", 12);
    assert!(places.is_sorted_by(|before, after| before < after), "{places:?}");
    assert_eq!([places[5], places[11]], [168, 176]);
}

#[test]
fn animation_moves_one_step_a_frame() {
    for interval in [1, 6, 20] {
        let boot = format!(
            "timer_next = {interval}; animate 1 6; loop {{ break; var100 = animation_counter(1) }}"
        );
        let mut game = Game::new(&[&boot]);
        let before = game.play(3 * interval).value("var 100");
        // The costume counts once in every turn of its loop, and shows one picture in it.
        assert_eq!(game.play(10 * interval).value("var 100") - before, 10, "at {interval}");
    }
}

#[test]
fn the_sentence_comes_before_the_scripts() {
    let boot =
        "sentence_script = 2; sentence 8 100 0; break; show \"script\"; break; show \"again\"";
    let mut game = Game::bare(&[boot, "show \"{local0} {local1}\"; break; show \"later\""]);
    assert_eq!(game.play(6).printed, ["8 100", "script"]);
    assert_eq!(game.play(6).printed[2..], ["again", "later"]);
}

#[test]
fn idleness_is_counted_in_frames() {
    let mut game = Game::bare(&["delay 12; while !var100 { break }; delay 60"]);
    assert_eq!(game.play(12).value("idle"), 0);
    assert_eq!(game.watch("idle", 13), [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2]);
    game.player.execute("var 100 = 1").unwrap();
    game.run_to(25);
    assert_eq!(game.play(30).value("idle"), 0);
}

#[test]
fn a_frame_limit_stops_before_the_next_frame() {
    let mut game = Game::bare(&[COUNT_FRAMES]);
    game.player.run_until(Limit { time: Time::NEVER, frames: 3 });
    assert_eq!((game.value("var 100"), game.player.now()), (3, Time::from_ticks(24)));
}

#[test]
fn slicing_time_changes_nothing() {
    let boot =
        "camera_follow 1; loop { var100 = random(255); walk_to 1 var100 90; say 1 \"{var100}\" }";
    let (mut whole, mut sliced) = (Game::new(&[boot]), Game::new(&[boot]));
    let (end, mut random) = (Time::from_seconds(10), Random(5));
    whole.player.run_until(end.into());
    while sliced.player.now() < end {
        let slice = Time::from_micros(random.below(90_000));
        sliced.player.run_until(end.min(sliced.player.now() + slice).into());
        sliced.player.picture();
    }
    assert_eq!(whole.player.state_hash(), sliced.player.state_hash());
    assert_eq!(whole.player.picture(), sliced.player.picture());
    assert_ne!(whole.player.state_hash(), sliced.play(6).player.state_hash());
}
