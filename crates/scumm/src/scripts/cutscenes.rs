//! Cutscenes, skipping them, and freezing.

use serde::{Deserialize, Serialize};

use super::ThreadId;
use crate::error::{Outcome, ScriptError};
use crate::machine::Machine;
use crate::steps::Step;
use crate::variables::System;

const DEEPEST: usize = 16;
/// From this flag up, a freeze also holds the scripts that resist freezing.
const FREEZE_ALL: i32 = 128;
/// The jump that follows an `override`, which only a skip takes.
const JUMP_LENGTH: usize = 3;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Level {
    /// Handed to the game's end-of-cutscene script.
    argument: i32,
    /// The script that a skip moves, and where to.
    exit: Option<(ThreadId, usize)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cutscenes {
    /// A script can be skippable outside any cutscene.
    outside: Level,
    open: Vec<Level>,
    /// The script that is opening a cutscene, which the game's start script cannot freeze.
    pub opener: Option<ThreadId>,
}

impl Cutscenes {
    fn innermost(&mut self) -> &mut Level {
        self.open.last_mut().unwrap_or(&mut self.outside)
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }
}

impl Machine {
    pub fn begin_cutscene(&mut self, arguments: &[i32]) -> Outcome {
        let cutscenes = &mut self.state.cutscenes;
        if cutscenes.open.len() == DEEPEST {
            return Err(ScriptError::TooDeep("cutscenes"));
        }
        cutscenes.open.push(Level { argument: arguments.first().map_or(0, |it| *it), exit: None });
        cutscenes.opener = self.current;
        self.then([Step::CutsceneOpened]);
        self.start_hook(System::CutsceneStartScript, arguments)
    }

    pub fn end_cutscene(&mut self) -> Outcome {
        let level = self.state.cutscenes.open.pop().unwrap_or_default();
        self.state.variables[System::Override] = 0;
        self.start_hook(System::CutsceneEndScript, &[level.argument])
    }

    pub fn allow_skipping(&mut self, allowed: bool) {
        let exit = self.thread_mut().filter(|_| allowed).map(|thread| {
            thread.offset += JUMP_LENGTH;
            (thread.id, thread.offset - JUMP_LENGTH)
        });
        self.state.cutscenes.innermost().exit = exit;
        self.state.variables[System::Override] = 0;
    }

    pub fn skip_cutscene(&mut self) {
        let Some((id, offset)) = self.state.cutscenes.innermost().exit.take() else { return };
        if let Some(thread) = self.state.threads.get_mut(id) {
            (thread.offset, thread.delay, thread.freezes) = (offset, 0, 0);
            self.state.variables[System::Override] = 1;
            self.trace("skip", &[]);
        }
    }

    /// A flag of zero undoes one freeze.
    pub fn freeze(&mut self, flag: i32) {
        let change = if flag == 0 { -1 } else { 1 };
        for thread in self.state.threads.iter_mut() {
            let resists = thread.traits.resists_freezing && flag < FREEZE_ALL;
            if flag != 0 && Some(thread.id) == self.state.cutscenes.opener {
                thread.freezes = 0;
            } else if flag == 0 || !(resists || Some(thread.id) == self.current) {
                thread.freezes = thread.freezes.saturating_add_signed(change);
            }
        }
        for sentence in &mut self.state.sentences {
            sentence.freezes = sentence.freezes.saturating_add_signed(change);
        }
    }
}
