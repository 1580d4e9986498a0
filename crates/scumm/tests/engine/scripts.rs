//! Cutscenes, and saving. What ScummVM can vouch for is compared with it in `tests/scumm`.

use footlight_core::{Engine, Key, Stop};

use crate::Game;

#[test]
fn escape_skips_a_cutscene() {
    let boot = "cutscene_exit_key = 27; cutscene_end_script = 2
        cutscene [7]; skippable { delay 600; show \"seen\" }; show \"{override}\"; end_cutscene";
    let mut game = Game::new(&[boot, "show \"end {local0}\""]);
    assert_eq!(game.play(30).value("cutscene"), 1);
    assert_eq!(game.press(Key::Escape).printed, ["1", "end 7"]);
}

#[test]
fn the_full_stop_skips_one_page() {
    let mut game = Game::new(&["talk_stop_key = '.'; print 1 \"One{wait}Two\""]);
    assert_eq!(game.press(Key::Character('.')).play(1).value("talking"), 1);
    assert_eq!(game.press(Key::Character('.')).play(1).value("talking"), 0);
}

#[test]
fn a_script_saves_and_comes_back() {
    let boot = "var100 = 1; room save_or_load 1 0; break; show \"{game_loaded} {var100}\"
        if game_loaded == 201 { var100 = 2; room save_or_load 2 0; break; show \"not loaded\" }";
    assert_eq!(Game::new(&[boot]).play(60).printed, ["201 1", "203 1"]);
}

#[test]
fn a_saved_string_outlasts_a_restart() {
    let boot = "string set 5 \"first\"; room load_string 5 \"IQ\"; show \"{string 5}\"
        if actor_x(1) == 0 { string set 5 \"again\"; room save_string 5 \"iq\"; break; system restart }";
    assert_eq!(Game::new(&[boot]).play(8).printed, ["first", "again"]);
}

#[test]
fn the_menu_saves_loads_and_quits() {
    let mut game = Game::new(&["main_menu_key = 319; loop { break; var100 += 1 }"]);
    let choose = |game: &mut Game, keys: &str| {
        game.press(Key::Function(5));
        keys.chars().for_each(|key| _ = game.press(Key::Character(key)));
        game.value("var 100")
    };
    game.play(60);
    let saved = choose(&mut game, "s3");
    game.play(600);
    assert_eq!(choose(&mut game, "l3"), saved);
    choose(&mut game, "q");
    assert_eq!(game.run_to(9999), Stop::Quit);
}

#[test]
fn nothing_moves_in_a_pause() {
    let mut game = Game::new(&["pause_key = 32"]);
    let playing = game.play(12).player.picture().clone();
    assert_eq!(game.press(Key::Character(' ')).play(100).value("var 11"), 12);
    assert_ne!(*game.player.picture(), playing);
    assert_eq!(game.press(Key::Character(' ')).value("var 11"), 18);
    assert_eq!(*game.player.picture(), playing);
}
