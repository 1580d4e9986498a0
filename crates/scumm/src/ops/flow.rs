//! Jumps, waits, scripts, cutscenes and the interpreter itself.

use scumm_bytecode::Op;

use super::Action::{Command, Effect, Nothing, Parts, Query, Test, Wait};
use super::{Call, Table};
use crate::error::Outcome;
use crate::machine::Machine;
use crate::menu::Menu;
use crate::scripts::Traits;
use crate::steps::Step;
use crate::variables::System;

pub(super) const TABLE: Table = &[
    (Op::End, Effect(|machine, _| machine.stop_current())),
    (Op::Break, Effect(|machine, _| machine.suspend(0))),
    (Op::Jump, Test(|_, _| false)),
    (Op::Delay, Effect(delay)),
    (Op::DelayVariable, Effect(delay)),
    (Op::Wait, Parts),
    (Op::WaitForMessage, Wait(|machine, _| machine.state.variables[System::Message] != 0)),
    (Op::WaitForSentence, Wait(|machine, _| machine.has_sentence_to_finish())),
    (Op::StartScript, Command(start)),
    (Op::ChainScript, Command(chain)),
    (Op::StopScript, Effect(stop)),
    (
        Op::ScriptRunning,
        Query(|machine, call| Ok(machine.state.threads.is_running(call[0]).into())),
    ),
    (Op::Freeze, Effect(|machine, call| machine.freeze(call[0]))),
    (Op::Cutscene, Command(|machine, call| machine.begin_cutscene(&call.list))),
    (Op::EndCutscene, Command(|machine, _| machine.end_cutscene())),
    (Op::Override, Effect(|machine, call| machine.allow_skipping(call[0] != 0))),
    (Op::Sentence, Command(|machine, call| machine.add_sentence([call[0], call[1], call[2]]))),
    (Op::Debug, Effect(|machine, call| machine.trace("debug", &[("value", call[0])]))),
    (Op::System, Parts),
    (Op::Restart, Effect(|machine, _| machine.then([Step::Restart]))),
    (Op::Pause, Effect(|machine, _| machine.open_menu(Menu::Paused))),
    (Op::Quit, Effect(|machine, _| machine.then([Step::Quit]))),
    (Op::SaveOrLoad, Effect(|machine, call| machine.request_save_or_load(call[0]))),
    (Op::SaveString, Command(|machine, call| machine.save_string(call[0], call.text))),
    (Op::LoadString, Command(|machine, call| machine.load_string(call[0], call.text))),
    (Op::Nothing, Nothing),
    // Every resource is always at hand.
    (Op::Resource, Parts),
    (Op::PreloadScript, Nothing),
    (Op::PreloadSound, Nothing),
    (Op::PreloadCostume, Nothing),
    (Op::PreloadRoom, Nothing),
    (Op::DiscardScript, Nothing),
    (Op::DiscardSound, Nothing),
    (Op::DiscardCostume, Nothing),
    (Op::DiscardRoom, Nothing),
    (Op::DiscardCharset, Nothing),
    (Op::LockScript, Nothing),
    (Op::LockSound, Nothing),
    (Op::LockCostume, Nothing),
    (Op::LockRoom, Nothing),
    (Op::UnlockScript, Nothing),
    (Op::UnlockSound, Nothing),
    (Op::UnlockCostume, Nothing),
    (Op::UnlockRoom, Nothing),
    (Op::ClearHeap, Nothing),
];

fn delay(machine: &mut Machine, call: &Call) {
    machine.suspend(call[0].try_into().unwrap_or(0));
}

fn start(machine: &mut Machine, call: &Call) -> Outcome {
    let traits = Traits { resists_freezing: call[1] != 0, recursive: call[2] != 0 };
    machine.start_script(call[0], traits, &call.list)
}

fn chain(machine: &mut Machine, call: &Call) -> Outcome {
    let traits = machine.thread().map(|thread| thread.traits).unwrap_or_default();
    machine.stop_current();
    machine.start_script(call[0], traits, &call.list)
}

fn stop(machine: &mut Machine, call: &Call) {
    match call[0] {
        0 => machine.stop_current(),
        script => machine.stop_script(script),
    }
}
