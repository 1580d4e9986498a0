//! Saved games, and the small files that scripts keep.

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_core::{Diagnostics, Output, saving};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use crate::error::{Outcome, ScriptError};
use crate::machine::{Machine, State};
use crate::variables::System;

const MOST_FILES: usize = 64;
/// What a script asks for, and what it is then told.
const SAVE: i32 = 1;
const SAVED: i32 = 201;
const LOADED: i32 = 203;
/// Begins a saved game, before the game in the form of saved states, compressed.
const SIGNATURE: &[u8] = b"SCUMM game 1\n";
const COMPRESSION_LEVEL: u8 = 1;
const LARGEST_GAME: usize = 128 << 20;

type SavedGame = (State, scumm_sound::State);

fn encode(game: &SavedGame) -> Vec<u8> {
    [SIGNATURE, &compress_to_vec_zlib(&saving::encode(game), COMPRESSION_LEVEL)].concat()
}

fn decode(save: &[u8]) -> Option<SavedGame> {
    let bytes = decompress_to_vec_zlib_with_limit(save.strip_prefix(SIGNATURE)?, LARGEST_GAME);
    saving::decode(&bytes.ok()?).ok().filter(|(state, _): &SavedGame| state.is_coherent())
}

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

/// All that outlasts a restart.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Saves {
    games: BTreeMap<Slot, SavedGame>,
    files: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl Saves {
    /// The front end keeps them as `GAME/game SLOT` and `GAME/file NAME`.
    pub fn read(kept: &BTreeMap<String, Arc<[u8]>>, game: &str, log: &mut Diagnostics) -> Self {
        let (mut saves, prefix) = (Self::default(), format!("{}/", game.to_lowercase()));
        for (name, contents) in kept {
            match name.strip_prefix(&prefix).and_then(|name| name.split_once(' ')) {
                Some(("game", slot)) => match slot.parse().ok().zip(decode(contents)) {
                    Some((slot, game)) => drop(saves.games.insert(Slot::Player(slot), game)),
                    None => log
                        .warn(format!("the save \"{name}\" is damaged, or from a later Footlight")),
                },
                Some(("file", name)) => {
                    let name = name.chars().map(|letter| letter as u8).collect();
                    saves.files.insert(name, contents.to_vec());
                }
                _ => {}
            }
        }
        saves
    }

    pub fn is_coherent(&self) -> bool {
        self.games.values().all(|(state, _)| state.is_coherent())
    }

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
                let game = (self.state.clone(), self.sound.state().clone());
                match slot {
                    Slot::Player(number) => self.keep(&format!("game {number}"), &encode(&game)),
                    Slot::Scripts => self.state.variables[System::SaveResult] = SAVED,
                }
                self.saves.games.insert(slot, game);
                self.trace("save", &[]);
            }
            Request::Load(slot) => self.load(slot),
        }
    }

    fn keep(&mut self, name: &str, contents: &[u8]) {
        let name = format!("{}/{name}", self.game.stem().to_lowercase());
        self.diagnostics.emit(Output::Saved { name, contents: Some(contents.into()) });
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
        let spelling: String = name.iter().copied().map(char::from).collect();
        self.keep(&format!("file {spelling}"), &text);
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
