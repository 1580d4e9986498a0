//! Verbs, clicks and keys.

use footlight_core::{Cursor, Engine, Input, Key, Point};

use crate::Game;

const VERBS: &str = "verb_script = 2
    verb 8 new, name \"Look\", at 10 160, colour 2, highlight_colour 14, key 'l', on
    verb 9 new, name \"Take\", at 100 160, key 't', dim";
const REPORT: &str = "show \"{local0} {local1} {local2}\"";

#[test]
fn the_input_script_is_told_what_was_chosen() {
    let mut game = Game::new(&[VERBS, REPORT]);
    game.click(14, 163).click(104, 163).click(50, 50);
    game.press(Key::Character('l')).press(Key::Character('t')).press(Key::Function(5));
    assert_eq!(game.printed, ["1 8 1", "1 0 1", "2 0 1", "1 8 1", "4 116 1", "4 319 1"]);
}

#[test]
fn nothing_is_chosen_while_input_is_off_or_the_verb_is_put_away() {
    let boot = format!(
        "{VERBS}; cursor input_soft_off; delay 12; cursor input_soft_on; verbs save 1 20 1"
    );
    let mut game = Game::new(&[&boot, REPORT]);
    assert_eq!(game.click(14, 163).click(14, 163).printed, ["1 0 1"]);
}

#[test]
fn a_click_counts_where_it_was_made() {
    let boot = "verb_script = 2; loop { var100 = object_at(room_mouse_x, room_mouse_y); break }";
    let mut game = Game::new(&[boot, "start_object var100 8"]);
    let down = Input::MouseDown(footlight_core::Button::Left);
    game.send(&[Input::MouseMove(Point::new(250, 60)), down, Input::MouseMove(Point::new(0, 0))]);
    assert_eq!(game.printed, ["door"]);
}

#[test]
fn the_verb_under_the_pointer_is_lit() {
    let mut game = Game::new(&[VERBS, REPORT]);
    let mut picture_with_pointer =
        |x, y| game.send(&[Input::MouseMove(Point::new(x, y))]).player.picture().clone();
    let plain = picture_with_pointer(0, 0);
    assert_ne!(picture_with_pointer(14, 163), plain);
    assert_eq!(picture_with_pointer(104, 163), plain);
}

#[test]
fn the_cursor_nests() {
    let mut game =
        Game::new(&["cursor soft_off; cursor soft_off; cursor soft_on; break; cursor soft_on"]);
    assert_eq!(game.play(1).player.cursor(), Cursor::Hidden);
    assert!(matches!(game.play(6).player.cursor(), Cursor::Picture { .. }));
}
