//! What text fields show, and typing in them.

use super::{NodeId, Playhead, Session, Value};
use crate::movie::{Character, TextField};
use crate::{Movie, Spot};

const BACKSPACE: char = '\u{8}';
/// The variable, on its own node, that holds the text of a field which names none.
const OWN_TEXT: &str = "text";

impl Playhead {
    pub(super) fn text_of(&self, id: NodeId, field: &TextField) -> String {
        let (holder, variable) = self.variable_of(id, field);
        match self.variable(holder, variable) {
            Value::Undefined | Value::Clip(_) => field.initial_text.clone(),
            value => value.to_string(),
        }
    }

    fn variable_of<'a>(&self, id: NodeId, field: &'a TextField) -> (NodeId, &'a str) {
        match field.variable.as_str() {
            "" => (id, OWN_TEXT),
            variable => (self.clip_around(id), variable),
        }
    }

    fn editable_field<'a>(&self, movie: &'a Movie, id: NodeId) -> Option<&'a TextField> {
        match movie.characters.get(&self.nodes.get(&id)?.placement.character)? {
            Character::Field(field) if field.is_editable() => Some(field),
            _ => None,
        }
    }

    /// Gives the keys to the editable field at a spot, or takes them away if there is none.
    pub(super) fn focus_at(&mut self, movie: &Movie, spot: Option<Spot>) {
        let is_there = |&id: &NodeId| {
            self.editable_field(movie, id).is_some()
                && spot.is_some_and(|spot| self.covers(movie, id, spot))
        };
        self.focus = self.front_to_back().into_iter().find(is_there);
    }
}

impl Session<'_> {
    /// Adds to the end of the field that was last clicked, or with Backspace takes from there.
    pub fn type_character(&mut self, character: char) {
        let Some(id) = self.state.focus else { return };
        let Some(field) = self.state.editable_field(self.movie, id) else { return };
        let mut text = self.state.text_of(id, field);
        match character {
            BACKSPACE => drop(text.pop()),
            _ if field.takes(character, &text) => text.push(character),
            _ => return,
        }
        let (holder, variable) = self.state.variable_of(id, field);
        self.set_variable(holder, variable, Value::Text(text.into()));
    }
}
