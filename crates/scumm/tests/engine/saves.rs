//! Saved games outlast the player.

use std::sync::Arc;

use footlight_core::{Engine, Input, Key, Output, Settings, Time};

use crate::{ARRIVAL, Game};

const FIRST_LAYOUT: &str = "tests/fixtures/saves/scumm-game-1";

fn start(saves: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> Game {
    let boot = format!(
        "{ARRIVAL}
        string set 5 \"none\"; room load_string 5 \"IQ\"; show \"{{string 5}}\"
        main_menu_key = 319; loop {{ break; var100 += 1 }}"
    );
    let mut settings = Settings::default();
    settings.saves.extend(saves);
    Game::with_settings(&[&boot], settings)
}

/// Gives what the game then said.
fn choose(game: &mut Game, [menu, slot]: [char; 2]) -> Vec<Output> {
    game.play(6).press(Key::Function(5)).press(Key::Character(menu));
    game.player.send(Time::ZERO, Input::KeyDown { key: Key::Character(slot), text: None });
    game.player.run_until((game.player.now() + Time::from_ticks(6)).into());
    game.player.take_output()
}

/// The name and the contents of a game that was saved after ten seconds.
fn save() -> (String, Arc<[u8]>) {
    match choose(start([]).play(600), ['s', '3']).pop() {
        Some(Output::Saved { name, contents: Some(contents) }) => (name, contents),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_saved_game_is_there_at_the_next_start() {
    let (name, contents) = save();
    let fixture = test_support::repository().join(FIRST_LAYOUT);
    if std::env::var_os("FOOTLIGHT_WRITE_FIXTURES").is_some() && !fixture.exists() {
        std::fs::write(&fixture, &contents).unwrap();
    }
    for contents in [contents, std::fs::read(fixture).unwrap().into()] {
        let mut game = start([(name.clone(), contents)]);
        assert!(game.play(6).value("var 100") < 10);
        choose(&mut game, ['l', '3']);
        assert!(game.value("var 100") > 100);
    }
}

#[test]
fn a_damaged_game_is_named_and_not_loaded() {
    let (name, contents) = save();
    let mut damaged = contents.to_vec();
    damaged[contents.len() / 2] ^= 1;
    let warning = format!("the save \"{name}\" is damaged, or from a later Footlight");
    assert_eq!(start([(name, damaged.into())]).player.take_output(), [Output::Warning(warning)]);
}

#[test]
fn a_saved_string_is_there_at_the_next_start() {
    let mut game = Game::new(&["string set 5 \"high\"; room save_string 5 \"iq\""]);
    game.player.run_until(Time::SECOND.into());
    let saves = game.player.take_output().into_iter().filter_map(|output| match output {
        Output::Saved { name, contents } => Some((name, contents?)),
        _ => None,
    });
    assert_eq!(start(saves).play(6).printed, ["high"]);
}
