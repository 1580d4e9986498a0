//! Scripts that go wrong.

use footlight_core::{Engine, Fault, Stop};

use crate::Game;

fn first_fault(game: &mut Game) -> Fault {
    match game.run_to(600) {
        Stop::Fault(fault) => fault,
        stop => panic!("{stop:?}"),
    }
}

#[test]
fn an_error_names_its_place_and_the_game_plays_on() {
    let mut game = Game::new(&["start_script 2; show \"on\"", "var100 = 1; var100 /= var101"]);
    let fault = first_fault(&mut game);
    assert_eq!(fault.to_string(), "division by zero (room 1, script 2, offset 0x0005)");
    assert_eq!(fault.call_stack.len(), 2);
    assert_eq!(game.play(1).printed, ["on"]);
}

#[test]
fn an_unknown_opcode_is_named() {
    // An override passes over three bytes, and so lands on the value that is assigned.
    let mut game = Game::bare(&["override 1; var100 = 0x2F"]);
    let text = "unknown opcode 0x2F (room 0, script 1, offset 0x0005)";
    assert_eq!(first_fault(&mut game).to_string(), text);
}

#[test]
fn a_script_that_never_yields_is_given_up() {
    for runaway in ["loop { }", "chain_script 2", "loop { load_room hall }"] {
        let mut game = Game::bare(&[
            "start_script 3; break; start_script 2",
            runaway,
            "loop { break; var100 += 1 }",
        ]);
        assert_eq!(game.run_to(60), Stop::Limit);
        assert_eq!(first_fault(&mut game).message, "the script ran for 5 seconds without yielding");
        let frames = game.value("var 100");
        assert!(game.play(60).value("var 100") > frames, "{runaway}");
    }
}

#[test]
fn a_script_may_poll_a_timer_without_yielding() {
    let mut game = Game::bare(&["while timer_1 < 30 { }; show \"{timer_1}\""]);
    assert_eq!(game.play(60).printed, ["30"]);
}

#[test]
fn endless_recursion_is_an_error() {
    let mut game = Game::bare(&["start_script 1 [] 0 1"]);
    assert_eq!(first_fault(&mut game).message, "too many scripts are running");
}

#[test]
fn an_actor_that_does_not_exist_is_passed_over() {
    let mut game = Game::new(&["animate 86 1; walk_to_actor 1 106 255; show \"{actor_room(99)}\""]);
    assert_eq!(game.play(1).printed, ["0"]);
}

#[test]
fn inspecting_explains_what_it_does_not_know() {
    let mut game = Game::bare(&["var100 = 3"]);
    assert_eq!(game.play(1).value("var 100 = 3 and var 100 >= -1 and room <> 2"), 1);
    assert_eq!(game.value("var 100 < 3"), 0);
    assert_eq!(game.player.inspect("var 800").unwrap_err().message, "there is no `var 800`");
    assert!(game.player.inspect("score").unwrap_err().message.contains("var N, bit N"));
    assert!(game.player.execute("dance").is_err());
}
