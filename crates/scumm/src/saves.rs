//! Saved games, and the small files that scripts keep.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::{Outcome, ScriptError};
use crate::machine::{Machine, State};
use crate::variables::System;

const MOST_FILES: usize = 64;
/// What a script asks for, and what it is then told.
const SAVE: i32 = 1;
const SAVED: i32 = 201;
const LOADED: i32 = 203;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Slot {
    Player(u8),
    /// Scripts save here before a scene that they will undo.
    Scripts,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Save(Slot),
    Load(Slot),
}

/// All that outlasts a restart. It is kept in memory.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Saves {
    games: BTreeMap<Slot, (State, scumm_sound::State)>,
    files: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl Saves {
    pub fn game(&self, slot: Slot) -> Option<&State> {
        self.games.get(&slot).map(|(state, _)| state)
    }
}

impl Machine {
    /// It happens when the frame has ended.
    pub fn request_save_or_load(&mut self, which: i32) {
        let request = if which == SAVE { Request::Save } else { Request::Load };
        self.state.request = (which != 0).then_some(request(Slot::Scripts));
    }

    pub fn carry_out(&mut self, request: Request) {
        match request {
            Request::Save(slot) => {
                self.saves.games.insert(slot, (self.state.clone(), self.sound.state().clone()));
                self.trace("save", &[]);
                if slot == Slot::Scripts {
                    self.state.variables[System::SaveResult] = SAVED;
                }
            }
            Request::Load(slot) => self.load(slot),
        }
    }

    fn load(&mut self, slot: Slot) {
        let Some((state, sound)) = self.saves.games.get(&slot).cloned() else {
            return self
                .diagnostics
                .warn("the game asked to load, and nothing is saved".to_owned());
        };
        self.replace_state(state);
        self.trace("load", &[]);
        if slot == Slot::Scripts {
            // The music plays on, so that the player does not notice.
            self.state.variables[System::SaveResult] = LOADED;
        } else {
            self.sound.restore(sound);
        }
    }

    pub fn save_string(&mut self, number: i32, name: &[u8]) -> Outcome {
        let (text, name) = (self.string(number)?, name.to_ascii_lowercase());
        if self.saves.files.len() >= MOST_FILES && !self.saves.files.contains_key(&name) {
            return Err(ScriptError::TooMany("saved files"));
        }
        self.saves.files.insert(name, text);
        self.state.variables[System::SoundResult] = 0;
        Ok(())
    }

    /// Without the file, the string stays as it is.
    pub fn load_string(&mut self, number: i32, name: &[u8]) -> Outcome {
        let text = self.saves.files.get(&name.to_ascii_lowercase()).cloned();
        text.map_or(Ok(()), |text| self.set_string(number, &text))
    }
}
