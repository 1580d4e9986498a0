//! The inspector in the real window.

use footlight_runtime::Picture;
use test_support::Trial;

use crate::desktop::Desktop;
use crate::scratch::{MOVIE, RED, Scratch, WHITE};
use crate::window::{needing, test};

// The stage is at its own size, half way down beside the inspector.
const BOX_AT_START: [(u32, u32, u32); 2] = [(30, 207, RED), (230, 207, WHITE)];
const BOX_MOVED: [(u32, u32, u32); 2] = [(30, 207, WHITE), (230, 207, RED)];
const BREAKPOINT: u32 = 0xFFE8_4040;
const LINE_HEIGHT: u32 = 16;
const READY: &str = "-- \"ready\"\n";
const CLICKED: &str = "-- \"ready\"\n-- point(30, 40)\n";

pub fn tests() -> Vec<Trial> {
    let halts = test("inspector::halts_at_a_breakpoint_and_steps", halts_at_a_breakpoint_and_steps);
    let refuses = Trial::test("inspector::refuses_an_unknown_handler", || {
        let ended = Scratch::new().footlight(&["play", MOVIE, "--break", "nowhere"]);
        assert_eq!(ended.status, 2);
        assert!(ended.stderr.contains("--break nowhere: no script has that handler"), "{ended:?}");
        Ok(())
    });
    needing(&["Xvfb", "xdotool"], [halts]).into_iter().chain([refuses]).collect()
}

fn breakpoint_on(screen: &Picture) -> Option<(u32, u32)> {
    let index = screen.pixels().iter().rposition(|&pixel| pixel == BREAKPOINT)? as u32;
    Some((index % screen.width(), index / screen.width()))
}

/// The handler counts the click, prints where it was, and moves the box: a line for each.
fn halts_at_a_breakpoint_and_steps() {
    let arguments = [MOVIE, "--no-bars", "--break", "mouseUp"];
    let mut desktop = Desktop::playing(Scratch::new(), &arguments);
    desktop.await_pixels(&BOX_AT_START);
    desktop.xdotool("mousemove 30 190 click 1");
    // The line that is about to run has a colour of its own, right up to the breakpoint's dot.
    let is_on_line = |screen: &Picture, (x, y): (u32, u32), line: u32| {
        let beside = |line| screen.pixel(x + 10, y - 3 + line * LINE_HEIGHT);
        (0..4).all(|other| (beside(other) == beside(line)) == (other == line))
    };
    let await_line = |line| {
        desktop.await_screen(&format!("a halt {line} lines on"), |screen| {
            breakpoint_on(screen).is_some_and(|dot| is_on_line(screen, dot, line))
        });
    };
    for (key, line, printed) in
        [("F8", 0, READY), ("F7", 1, READY), ("F6", 2, CLICKED), ("F6", 1, CLICKED)]
    {
        await_line(line);
        assert_eq!(desktop.text("stdout"), printed);
        desktop.xdotool(&format!("key {key}"));
    }
    await_line(0);
    desktop.xdotool("key F9");
    desktop.await_screen("no breakpoint", |screen| breakpoint_on(screen).is_none());
    desktop.await_pixels(&BOX_AT_START);
    desktop.xdotool("key space");
    desktop.await_pixels(&BOX_MOVED);

    desktop.xdotool("key ctrl+shift+Next ctrl+shift+Next ctrl+shift+Next");
    desktop.xdotool("key p u t space g c l i c k s Return");
    desktop.xdotool("key q u i t Return");
    assert_eq!(desktop.await_exit(), 0, "{}", desktop.text("stderr"));
    assert_eq!(desktop.text("stdout"), format!("{CLICKED}-- 1\n"));
}
