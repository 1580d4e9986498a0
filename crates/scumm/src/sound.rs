//! The engine's side of sound.

use std::rc::Rc;

use footlight_core::Files;
use scumm_bytecode::Op;
use scumm_scene::Game;
use scumm_sound::{Library, Mouth};

use crate::machine::Machine;
use crate::ops::Action::{Effect, Query};
use crate::ops::{Call, Table};
use crate::variables::System;

/// What starting a sound counts for against a jiffy's allowance.
const START_COST: usize = 100;

pub(crate) const TABLE: Table = &[
    (Op::StartMusic, Effect(start)),
    (Op::StartSound, Effect(start_timed)),
    (Op::StopSound, Effect(|machine, call| machine.sound.stop(call[0] as u16))),
    (Op::StopMusic, Effect(|machine, _| machine.sound.stop_all())),
    (Op::SoundRunning, Query(|machine, call| Ok(machine.sound.status(call[0] as u16)))),
    (Op::SoundCommand, Effect(command)),
];

pub(crate) fn library(game: &Rc<Game>, files: Rc<dyn Files>) -> Library {
    let source = Rc::clone(game);
    let read = move |number| match source.sound(number) {
        Ok(block) => Ok(block.contents().to_vec()),
        Err(error) => Err(error.to_string()),
    };
    Library::new(read, files, game.folder())
}

fn start(machine: &mut Machine, call: &Call) {
    machine.spend(START_COST);
    machine.trace("sound", &[("number", call[0])]);
    machine.state.variables[System::LastSound] = call[0];
    machine.sound.start(call[0] as u16);
}

fn start_timed(machine: &mut Machine, call: &Call) {
    machine.state.variables[System::MusicTimer] = 0;
    start(machine, call);
}

fn command(machine: &mut Machine, call: &Call) {
    let answer = machine.sound.command(&call.list);
    machine.take_sound_answer(answer);
}

impl Machine {
    /// Starts what the frame's scripts have asked for.
    pub fn flush_sound(&mut self) {
        let answer = self.sound.flush();
        self.take_sound_answer(answer);
    }

    fn take_sound_answer(&mut self, answer: Option<i32>) {
        if let Some(answer) = answer {
            self.state.variables[System::SoundResult] = answer;
        }
        if self.sound.take_music_timer_reset() {
            self.state.variables[System::MusicTimer] = 0;
        }
        self.sound.report(&mut self.diagnostics);
    }

    pub fn is_speech_playing(&self) -> bool {
        self.sound.speech().is_some()
    }

    /// The speaker's mouth follows the recording.
    pub fn follow_speech(&mut self) {
        match self.sound.speech() {
            Some(mouth) if (mouth == Mouth::Moving) != self.state.talk.is_mouth_moving => {
                self.move_mouth(mouth == Mouth::Moving)
            }
            Some(_) => {}
            None => self.end_recording(),
        }
    }
}
