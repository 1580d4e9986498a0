//! The buttons and keys that a title believes to be down.

use footlight_core::{Input, Time};
use serde::{Deserialize, Serialize};

/// For each, the input that lets it go.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Hands(Vec<Input>);

impl Hands {
    pub fn follow(&mut self, taken: &[(Time, Input)]) {
        for &(_, input) in taken {
            let release = match input {
                Input::MouseDown(button) => Input::MouseUp(button),
                Input::KeyDown { key, .. } => Input::KeyUp(key),
                other => other,
            };
            self.0.retain(|held| *held != release);
            if release != input {
                self.0.push(release);
            }
        }
    }

    pub fn releases(&self) -> &[Input] {
        &self.0
    }
}
