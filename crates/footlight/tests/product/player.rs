//! The player's own menus, dialogs and shortcuts, with real mouse and key events.

use std::fs;
use std::path::PathBuf;

use footlight_runtime::SaveState;
use test_support::servers::eventually;
use test_support::{Trial, files_below, repository};

use crate::desktop::{BLACK, Desktop};
use crate::scratch::{MOVIE, RED, Scratch, WHITE};
use crate::window::{needing, test};

// The stage is shown at twice its size, under a menu bar that is 26 high.
const BOX_AT_START: [(u32, u32, u32); 2] = [(60, 140, RED), (460, 140, WHITE)];
const BOX_MOVED: [(u32, u32, u32); 2] = [(60, 140, WHITE), (460, 140, RED)];
const CLICK_BOX: &str = "mousemove 60 106 click 1";
const TIMELINE_START: &str = "152 523";
const TIMELINE_END: &str = "639 523";

pub fn tests() -> Vec<Trial> {
    let tests = [
        test(
            "player::opens_by_dialog_and_from_the_recent_list",
            opens_by_dialog_and_from_the_recent_list,
        ),
        test("player::asks_which_movie_is_the_start", asks_which_movie_is_the_start),
        test("player::saves_loads_and_undoes_the_load", saves_loads_and_undoes_the_load),
        test("player::refuses_a_damaged_or_foreign_state", refuses_a_damaged_or_foreign_state),
        test("player::rewinds_while_a_key_is_held", rewinds_while_a_key_is_held),
        test("player::scrubs_both_ways", scrubs_both_ways),
        test("player::steps_a_frame_at_a_time", steps_a_frame_at_a_time),
        test("player::resumes_only_a_plain_run", resumes_only_a_plain_run),
        test("player::records_and_takes_a_screenshot", records_and_takes_a_screenshot),
        test("player::restarts_with_new_settings", restarts_with_new_settings),
        test("player::hides_the_bars_until_a_pause", hides_the_bars_until_a_pause),
    ];
    needing(&["Xvfb", "xdotool"], tests)
}

fn playing() -> Desktop {
    let desktop = Desktop::playing(Scratch::new(), &[MOVIE]);
    desktop.await_pixels(&BOX_AT_START);
    desktop
}

fn move_box(desktop: &Desktop) {
    desktop.xdotool(CLICK_BOX);
    desktop.await_pixels(&BOX_MOVED);
}

fn quit(desktop: &mut Desktop) {
    desktop.xdotool("key ctrl+shift+q");
    assert_eq!(desktop.await_exit(), 0, "{}", desktop.text("stderr"));
}

/// A file in the data folder, whose name ends so.
fn await_file(desktop: &Desktop, ending: &str) -> PathBuf {
    let data = desktop.scratch.path("data");
    let find = || {
        let files = data.exists().then(|| files_below(&data))?;
        files.into_iter().find(|path| path.to_string_lossy().ends_with(ending))
    };
    eventually(find)
        .unwrap_or_else(|| panic!("no {ending} was written\n{}", desktop.text("stderr")))
}

fn await_said(desktop: &Desktop, stream: &str, words: &str) {
    let said = eventually(|| desktop.text(stream).contains(words).then_some(()));
    assert!(said.is_some(), "`{words}` is not in:\n{}", desktop.text(stream));
}

fn opens_by_dialog_and_from_the_recent_list() {
    let mut desktop = Desktop::playing(Scratch::new(), &[]);
    desktop.xdotool("key ctrl+shift+o m o v i e period d i r Return");
    desktop.await_pixels(&BOX_AT_START);
    move_box(&desktop);
    desktop.xdotool("key ctrl+shift+w");
    // The one card is in the middle, and its thumbnail has the box on the right.
    desktop.await_pixels(&[(353, 265, RED), (270, 265, WHITE)]);
    desktop.xdotool("mousemove 320 300 click 1");
    desktop.await_pixels(&BOX_MOVED);
    quit(&mut desktop);
    assert_eq!(desktop.text("stdout"), "-- \"ready\"\n-- point(30, 40)\n");
}

fn asks_which_movie_is_the_start() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("two")).unwrap();
    scratch.write("two/a.dir", scratch.read(MOVIE));
    fs::copy(repository().join("samples/encore.dir"), scratch.path("two/b.dir")).unwrap();
    let mut desktop = Desktop::playing(scratch, &["two"]);
    desktop.xdotool("key Tab Return");
    desktop.await_pixels(&BOX_AT_START);
    quit(&mut desktop);
    assert!(desktop.text("data/player.toml").contains("start = \"a.dir\""));
}

fn saves_loads_and_undoes_the_load() {
    let mut desktop = playing();
    desktop.xdotool("key ctrl+shift+3 ctrl+shift+s");
    await_file(&desktop, "/3.state");
    move_box(&desktop);
    // States, and then its second line.
    desktop.xdotool("mousemove 120 13 click 1 mousemove 170 65 click 1");
    desktop.await_pixels(&BOX_AT_START);
    desktop.xdotool("key ctrl+shift+z");
    desktop.await_pixels(&BOX_MOVED);
    desktop.xdotool("key ctrl+shift+t Return");
    desktop.await_pixels(&BOX_AT_START);
    move_box(&desktop);
    quit(&mut desktop);
    assert_eq!(desktop.text("stdout"), "-- \"ready\"\n-- point(30, 40)\n-- point(30, 40)\n");
}

fn refuses_a_damaged_or_foreign_state() {
    let mut desktop = playing();
    desktop.xdotool("key ctrl+shift+s");
    let slot = await_file(&desktop, "/1.state");
    move_box(&desktop);
    let (sample, own) = (repository().join("samples/encore.dir"), fs::read(&slot).unwrap());
    let saving = ["run", sample.to_str().unwrap(), "--frames", "1", "--save-state", "foreign"];
    desktop.scratch.footlight(&saving).gave(0, "");
    for (state, cause) in [
        (own[..own.len() / 2].to_vec(), "1.state: it is damaged"),
        (desktop.scratch.read("foreign"), "1.state: it is from another title, \"encore\""),
    ] {
        fs::write(&slot, state).unwrap();
        desktop.xdotool("key ctrl+shift+l");
        await_said(&desktop, "stderr", cause);
        desktop.await_screen("a dialog", |screen| screen.pixel(60, 140) != Some(WHITE));
        desktop.xdotool("key Escape");
        desktop.await_pixels(&BOX_MOVED);
    }
    desktop.xdotool("key z");
    await_said(&desktop, "stdout", "z 6");
    quit(&mut desktop);
}

fn rewinds_while_a_key_is_held() {
    let mut desktop = Desktop::playing(Scratch::new(), &[MOVIE, "--eval", "put gClicks"]);
    move_box(&desktop);
    desktop.xdotool("keydown ctrl+shift+Left");
    // Before the first frame there is no box at all.
    desktop.await_pixels(&[(60, 140, WHITE), (460, 140, WHITE)]);
    desktop.xdotool("keyup ctrl+shift+Left");
    desktop.await_pixels(&BOX_AT_START);
    move_box(&desktop);
    quit(&mut desktop);
    assert!(desktop.text("stdout").ends_with("-- point(30, 40)\n-- 1\n"), "a click was kept");
}

fn scrubs_both_ways() {
    let mut desktop = playing();
    move_box(&desktop);
    desktop.xdotool(&format!("mousemove {TIMELINE_START} mousedown 1"));
    desktop.await_pixels(&[(460, 140, WHITE)]);
    desktop.xdotool(&format!("mousemove {TIMELINE_END}"));
    desktop.await_pixels(&BOX_MOVED);
    desktop.xdotool("mouseup 1 key x space z");
    await_said(&desktop, "stdout", "z 6");
    quit(&mut desktop);
    assert_eq!(desktop.text("stdout"), "-- \"ready\"\n-- point(30, 40)\n-- \"z 6\"\n");
}

fn steps_a_frame_at_a_time() {
    let desktop = playing();
    desktop.xdotool("key ctrl+shift+p Right ctrl+shift+s Right Right Right Left");
    desktop.xdotool("key ctrl+shift+2 ctrl+shift+s");
    let [first, second] = ["/1.state", "/2.state"].map(|name| {
        SaveState::from_bytes(&fs::read(await_file(&desktop, name)).unwrap()).unwrap().time()
    });
    assert_eq!((second - first).millis(), 2 * 1000 / 30);
}

fn resumes_only_a_plain_run() {
    let mut desktop = playing();
    move_box(&desktop);
    quit(&mut desktop);
    let place = await_file(&desktop, "/resume.state");
    let kept = fs::read(&place).unwrap();
    desktop.play_again(&[MOVIE, "--seconds", "600"]);
    desktop.await_pixels(&BOX_AT_START);
    quit(&mut desktop);
    assert!(fs::read(&place).unwrap() == kept);
    desktop.play_again(&[MOVIE]);
    desktop.await_pixels(&BOX_MOVED);
    desktop.xdotool("key ctrl+shift+r");
    desktop.await_pixels(&BOX_AT_START);
    // A title that has ended has no place to keep.
    desktop.xdotool("key q");
    assert_eq!(desktop.await_exit(), 0);
    assert!(!place.exists());
}

fn records_and_takes_a_screenshot() {
    let mut desktop = playing();
    desktop.xdotool("key x");
    await_said(&desktop, "stdout", "x 7");
    desktop.xdotool("key ctrl+shift+d");
    move_box(&desktop);
    desktop.xdotool("key ctrl+shift+d ctrl+shift+c");
    let [recording, screenshot] = [".recording", ".png"].map(|it| await_file(&desktop, it));
    fs::copy(&recording, desktop.scratch.path("r")).unwrap();
    desktop.xdotool("key ctrl+shift+o r Return");
    await_said(&desktop, "stdout", "-- point(30, 40)\n-- point(30, 40)\n");
    quit(&mut desktop);
    // A replay that differs from the recording's hashes has the status 1.
    let replay = ["run", MOVIE, "--replay", recording.to_str().unwrap(), "--screenshot", "end.png"];
    desktop.scratch.footlight(&replay).gave(0, "-- point(30, 40)\n");
    assert!(
        desktop.scratch.picture(screenshot.to_str().unwrap()) == desktop.scratch.picture("end.png")
    );
}

fn restarts_with_new_settings() {
    let mut desktop = playing();
    move_box(&desktop);
    // Lingo to run first is the last field, before the two buttons.
    desktop.xdotool("key ctrl+shift+g shift+Tab shift+Tab shift+Tab p u t space 7 Tab Return");
    desktop.await_pixels(&BOX_AT_START);
    quit(&mut desktop);
    desktop.scratch.footlight(&["run", MOVIE, "--frames", "1"]).gave(0, "-- 7\n-- \"ready\"\n");
}

fn hides_the_bars_until_a_pause() {
    let mut desktop = playing();
    desktop.xdotool("key ctrl+shift+b");
    desktop.await_pixels(&[(50, 70, RED), (319, 239, WHITE), (320, 239, BLACK)]);
    quit(&mut desktop);
    desktop.play_again(&[MOVIE]);
    desktop.await_pixels(&[(50, 70, RED), (319, 239, WHITE), (320, 239, BLACK)]);
    desktop.xdotool("key Pause");
    desktop.await_screen("the timeline", |screen| screen.pixel(319, 239) != Some(WHITE));
    desktop.await_pixels(&[(50, 70, RED)]);
    desktop.xdotool("key space");
    desktop.await_pixels(&[(319, 239, WHITE)]);
}
