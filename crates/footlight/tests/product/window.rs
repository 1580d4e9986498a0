//! A title in the window, with real mouse and key events.

use std::env;
use std::path::Path;

use test_support::{Trial, corpus_test};

use crate::desktop::{BLACK, Desktop};
use crate::scratch::{MOVIE, RED, Scratch, WHITE};
use crate::windowed::{self, STAGE_COLOR};

pub fn tests() -> Vec<Trial> {
    let tests = [
        test("answers_the_mouse_and_keys_at_any_size", answers_the_mouse_and_keys_at_any_size),
        test("shows_an_error_and_plays_on", shows_an_error_and_plays_on),
        test("drags_a_movie_in_a_window_at_any_size", drags_a_movie_in_a_window_at_any_size),
        test("takes_the_options_of_run", takes_the_options_of_run),
        test("a_recording_replays_headless", a_recording_replays_headless),
        corpus_test("window::matches_a_pair_in_a_real_game", |corpus| {
            matches_a_pair_in_a_real_game(corpus);
            Ok(())
        }),
    ];
    needing(&["Xvfb", "xdotool"], tests)
}

/// The tests are ignored where any of the programs is missing.
pub fn needing(programs: &[&str], tests: impl IntoIterator<Item = Trial>) -> Vec<Trial> {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let is_installed =
        |program| env::split_paths(&search_path).any(|folder| folder.join(program).exists());
    let can_run = env::var_os("FOOTLIGHT_REQUIRE_WINDOW").is_some()
        || (cfg!(target_os = "linux") && programs.iter().all(is_installed));
    let ignore_if_need_be = |test: Trial| {
        let is_ignored = test.has_ignored_flag() || !can_run;
        test.with_ignored_flag(is_ignored)
    };
    tests.into_iter().map(ignore_if_need_be).collect()
}

pub fn test(name: &str, test: fn()) -> Trial {
    Trial::test(format!("window::{name}"), move || {
        test();
        Ok(())
    })
}

fn answers_the_mouse_and_keys_at_any_size() {
    let mut desktop = Desktop::without_bars(&[MOVIE]);
    desktop.await_pixels(&[(50, 50, RED), (319, 239, WHITE), (320, 239, BLACK)]);
    desktop.xdotool("mousemove 30 40 click 1");
    desktop.await_pixels(&[(50, 50, WHITE), (230, 50, RED)]);
    // Twice the size, between bars that are 80 wide.
    desktop.xdotool("search --name Footlight windowsize 800 480");
    desktop.await_pixels(&[(79, 9, BLACK), (80, 9, WHITE), (719, 479, WHITE), (540, 100, RED)]);
    desktop.xdotool("mousemove 540 100 click 1 key z shift+1 q");
    assert_eq!(desktop.await_exit(), 0);
    let lines =
        [r#""ready""#, "point(30, 40)", "point(230, 50)", r#""z 6""#, r#""! 18""#, r#""goodbye""#];
    assert_eq!(desktop.text("stdout"), lines.map(|line| format!("-- {line}\n")).concat());
}

fn drags_a_movie_in_a_window_at_any_size() {
    let movies = Scratch::new();
    windowed::write_host(&movies, "movie.dir", "-100, 19, 0, 119");
    let mut desktop = Desktop::without_bars(&[movies.path(windowed::HOST).to_str().unwrap()]);
    // The window's frame reaches 101 to the left of the stage, so the picture is 301 by 150.
    desktop.await_pixels(&[(50, 60, RED), (102, 0, STAGE_COLOR), (300, 149, STAGE_COLOR)]);
    desktop.xdotool("search --name Footlight windowsize 602 300");
    desktop.await_pixels(&[(100, 120, RED), (601, 299, STAGE_COLOR)]);
    desktop.xdotool("mousemove 302 280 click 1 mousemove 62 118 click 1");
    desktop.xdotool("mousemove 20 20 mousedown 1 mousemove 140 20 mouseup 1");
    // The picture is now 60 narrower, and lies between bars.
    desktop.await_pixels(&[(59, 60, BLACK), (160, 120, WHITE), (541, 299, STAGE_COLOR)]);
    desktop.xdotool("mousemove 540 280 click 1 key q");
    assert_eq!(desktop.await_exit(), 0);
    let lines = [r#""ready""#, "point(50, 140)", "point(30, 40)", "point(199, 140)"];
    assert_eq!(desktop.text("stdout"), lines.map(|line| format!("-- {line}\n")).concat());
}

fn shows_an_error_and_plays_on() {
    let mut desktop = Desktop::without_bars(&[MOVIE]);
    desktop.await_pixels(&[(50, 50, RED)]);
    desktop.xdotool("key e");
    desktop.await_screen("a dialog", |screen| screen.pixel(1, 238) != Some(WHITE));
    desktop.xdotool("key Return");
    desktop.await_pixels(&[(1, 238, WHITE), (50, 50, RED)]);
    desktop.xdotool("mousemove 30 40 click 1");
    desktop.await_pixels(&[(230, 50, RED)]);
    desktop.xdotool("key q");
    assert_eq!(desktop.await_exit(), 1);
    assert!(desktop.text("stderr").contains("noSuchHandler"));
}

fn takes_the_options_of_run() {
    let mut desktop = Desktop::start_in(
        Scratch::new(),
        &[MOVIE, "--frames", "5", "--eval", "put 7", "--report", "r"],
    );
    assert_eq!(desktop.await_exit(), 0);
    assert_eq!(desktop.text("stdout"), "-- \"ready\"\n-- 7\n");
    assert_eq!(desktop.scratch.json("r")["frames"], 5);
}

fn a_recording_replays_headless() {
    let mut desktop = Desktop::without_bars(&[MOVIE, "--record", "r", "--report", "played"]);
    desktop.await_pixels(&[(50, 50, RED)]);
    desktop.xdotool("mousemove 9 9 mousemove 30 40 click 1");
    desktop.await_pixels(&[(230, 50, RED)]);
    desktop.xdotool("sleep 1.1 mousemove 230 50 click 1 key z q");
    assert_eq!(desktop.await_exit(), 0);
    let (printed, scratch) = (desktop.text("stdout"), &desktop.scratch);
    assert!(printed.contains("point(230, 50)"));
    scratch.footlight(&["run", MOVIE, "--replay", "r", "--report", "replayed"]).gave(0, &printed);
    assert_eq!(scratch.json("played"), scratch.json("replayed"));
}

/// At each step the window must show what a headless run does, which checks the game's own state.
fn matches_a_pair_in_a_real_game(corpus: &Path) {
    let script = "1s screenshot menu\n+0s click 250 152\n+1s screenshot board\n\
                  +0s down 300 131\n+1s move 160 84\n+1s screenshot moved\n\
                  +0s up\n+1s screenshot matched\n+0s expect sprite(6).pMatch";
    let game = corpus.join("games/book/03matching.dir");
    let game = game.to_str().unwrap();
    let headless = Scratch::new();
    headless.write("input", script);
    headless.footlight(&["run", game, "--input", "input"]).gave(0, "");
    assert!(headless.picture("moved") != headless.picture("matched"), "nothing snapped into place");
    let desktop = Desktop::without_bars(&[game]);
    for (commands, name) in [
        ("mousemove 0 0", "menu"),
        ("mousemove 250 152 click 1", "board"),
        ("mousemove 300 131 mousedown 1 sleep 0.5 mousemove 160 84", "moved"),
        ("mouseup 1", "matched"),
    ] {
        desktop.xdotool(commands);
        let stage = headless.picture(name);
        desktop.await_screen(name, |screen| {
            let rows = screen.pixels().chunks(screen.width() as usize);
            rows.zip(stage.pixels().chunks(stage.width() as usize))
                .all(|(screen_row, stage_row)| screen_row.starts_with(stage_row))
        });
    }
}
