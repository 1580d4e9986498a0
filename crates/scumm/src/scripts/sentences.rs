//! What the player has told the hero to do. The latest sentence is carried out first.

use serde::{Deserialize, Serialize};

use crate::error::{Outcome, ScriptError};
use crate::machine::Machine;
use crate::variables::System;

const MOST_WAITING: usize = 64;
const STOP: i32 = 254;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sentence {
    /// The verb and its two objects.
    words: [i32; 3],
    pub freezes: u32,
}

impl Machine {
    pub fn add_sentence(&mut self, words: [i32; 3]) -> Outcome {
        if words[0] == STOP {
            self.state.sentences.clear();
            self.stop_script(self.state.variables[System::SentenceScript]);
            self.state.controls.press = None;
        } else if self.state.sentences.len() < MOST_WAITING {
            self.state.sentences.push(Sentence { words, freezes: 0 });
        } else {
            return Err(ScriptError::TooMany("sentences waiting"));
        }
        Ok(())
    }

    pub fn has_sentence_to_finish(&self) -> bool {
        self.state.sentences.last().is_some_and(|sentence| sentence.freezes == 0)
            || self.state.threads.is_running(self.state.variables[System::SentenceScript])
    }

    pub fn start_sentence(&mut self) -> Outcome {
        let script = self.state.variables[System::SentenceScript];
        if self.state.threads.iter().any(|it| it.source.is_script(script) && it.freezes == 0) {
            return Ok(());
        }
        match self.state.sentences.pop_if(|sentence| sentence.freezes == 0) {
            Some(Sentence { words: [verb, first, second], .. })
                if second == 0 || second != first =>
            {
                self.trace("sentence", &[("verb", verb), ("first", first), ("second", second)]);
                self.start_hook(System::SentenceScript, &[verb, first, second])
            }
            _ => Ok(()),
        }
    }
}
