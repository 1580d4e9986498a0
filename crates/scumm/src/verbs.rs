//! Verbs. Commands, the sentence line, inventory slots and dialogue choices are all verbs.

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::error::{Outcome, ScriptError};
use crate::machine::Machine;
use crate::text::Style;

const MOST_VERBS: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mode {
    #[default]
    Off,
    On,
    /// Seen, but not to be chosen.
    Dim,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Face {
    #[default]
    Blank,
    /// Its codes are filled in each time that it is drawn.
    Text(Vec<u8>),
    Image {
        room: u8,
        object: i32,
    },
}

/// A slot for a verb. What `renew` leaves alone is handed on to the slot's next verb.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Verb {
    /// Zero in a free slot.
    number: i32,
    /// The set that a script has put it away in, or zero.
    shelf: i32,
    pub mode: Mode,
    pub face: Face,
    pub at: Point,
    pub is_centred: bool,
    pub key: i32,
    pub colour: u8,
    /// Zero for none.
    pub highlight: u8,
    pub dim_colour: u8,
    pub background: u8,
    charset: u8,
    /// The far corner of where it can be clicked.
    reach: Point,
    /// What has to be erased when it changes.
    painted: Option<Rect>,
}

impl Verb {
    fn is_shown(&self) -> bool {
        self.number != 0 && self.shelf == 0 && self.mode != Mode::Off
    }

    fn is_on(&self) -> bool {
        self.is_shown() && self.mode == Mode::On
    }

    fn area(&self) -> Rect {
        let left = if self.is_centred { 2 * self.at.x - self.reach.x } else { self.at.x };
        Rect::new(left, self.at.y, self.reach.x, self.reach.y)
    }

    fn style(&self, is_lit: bool) -> Style {
        let colour = match self.mode {
            Mode::Dim => self.dim_colour,
            _ if is_lit && self.highlight != 0 => self.highlight,
            _ => self.colour,
        };
        let Self { at, charset, is_centred, .. } = *self;
        Style { at, colour, charset, is_centred, ..Style::default() }
    }
}

/// A later slot is in front of an earlier one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Verbs {
    slots: Vec<Verb>,
    /// The slot that is drawn in its highlight colour.
    lit: Option<usize>,
}

impl Verbs {
    fn slot(&self, number: i32, shelf: i32) -> Option<usize> {
        self.slots.iter().position(|verb| (verb.number, verb.shelf) == (number, shelf))
    }

    fn slot_at(&self, point: Point) -> Option<usize> {
        self.slots.iter().rposition(|verb| verb.is_on() && verb.area().contains(point))
    }

    pub fn number_at(&self, point: Point) -> Option<i32> {
        self.slot_at(point).map(|slot| self.slots[slot].number)
    }

    /// Where each verb that can be chosen is.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.slots.iter().filter(|verb| verb.is_on()).map(Verb::area)
    }

    pub fn with_key(&self, key: i32) -> Option<i32> {
        self.slots.iter().find(|verb| verb.is_on() && verb.key == key).map(|verb| verb.number)
    }

    pub fn is_on(&self, number: i32) -> bool {
        self.slot(number, 0).is_some_and(|slot| self.slots[slot].is_on())
    }

    pub fn name(&self, number: i32) -> Option<&[u8]> {
        match &self.slots[self.slot(number, 0)?].face {
            Face::Text(name) if number != 0 => Some(name),
            _ => None,
        }
    }

    /// Nothing happens to a verb that has not been made.
    pub fn change(&mut self, number: i32, change: impl FnOnce(&mut Verb)) {
        if let Some(slot) = self.slot(number, 0) {
            change(&mut self.slots[slot]);
        }
    }

    pub fn renew(&mut self, number: i32, charset: u8) -> Outcome {
        let slot = self.slot(number, 0).or(self.slot(0, 0)).unwrap_or(self.slots.len());
        if slot == MOST_VERBS {
            return Err(ScriptError::TooMany("verbs"));
        }
        self.slots.resize(self.slots.len().max(slot + 1), Verb::default());
        let verb = &mut self.slots[slot];
        (verb.number, verb.charset, verb.mode, verb.key) = (number, charset, Mode::Off, 0);
        (verb.colour, verb.highlight, verb.dim_colour, verb.is_centred) = (2, 0, 8, false);
        if matches!(verb.face, Face::Image { .. }) {
            verb.face = Face::Blank;
        }
        Ok(())
    }
}

impl Machine {
    /// After a script has changed it.
    pub fn show_verb(&mut self, number: i32) -> Outcome {
        if let Some(slot) = self.state.verbs.slot(number, 0) {
            self.draw_verb(slot, false)?;
        }
        self.light_verb(None)
    }

    pub fn delete_verb(&mut self, number: i32, shelf: i32) -> Outcome {
        let Some(slot) = self.state.verbs.slot(number, shelf) else { return Ok(()) };
        let verb = &mut self.state.verbs.slots[slot];
        (verb.number, verb.shelf, verb.mode, verb.face) = (0, 0, Mode::Off, Face::Blank);
        self.draw_verb(slot, false)?;
        self.light_verb(None)
    }

    /// Puts a verb away, or brings it back in place of any that has taken its number.
    pub fn shelve_verb(&mut self, number: i32, from: i32, to: i32) -> Outcome {
        let Some(slot) = self.state.verbs.slot(number, from).filter(|_| number != 0) else {
            return Ok(());
        };
        if to == 0 && from != 0 {
            self.delete_verb(number, 0)?;
        }
        self.state.verbs.slots[slot].shelf = to;
        self.draw_verb(slot, false)?;
        self.light_verb(None)
    }

    pub fn follow_pointer(&mut self) -> Outcome {
        if self.state.cursor.level <= 0 {
            return Ok(());
        }
        self.light_verb(self.state.verbs.slot_at(self.state.controls.pointer()))
    }

    pub fn light_verb(&mut self, slot: Option<usize>) -> Outcome {
        let verbs = &mut self.state.verbs;
        let is_text = |slot: &usize| matches!(verbs.slots[*slot].face, Face::Text(_));
        let slot = slot.filter(|slot| is_text(slot) && verbs.slots[*slot].highlight != 0);
        if slot == verbs.lit {
            return Ok(());
        }
        let before = verbs.lit.filter(is_text);
        verbs.lit = slot;
        before.map_or(Ok(()), |before| self.draw_verb(before, false))?;
        slot.map_or(Ok(()), |slot| self.draw_verb(slot, true))
    }

    fn paint_object(&mut self, room: u8, object: i32, at: Point) -> Outcome<Option<Rect>> {
        let stored = self.game.room(room)?.object(object as u16);
        let image = stored.ok_or(ScriptError::Missing("object", object))?.images.get(&1);
        image.map(|image| Ok(self.state.scene.paint_image(image.bitmap()?, at))).transpose()
    }

    fn draw_verb(&mut self, slot: usize, is_lit: bool) -> Outcome {
        let verb = self.state.verbs.slots[slot].clone();
        // An image covers what was there, and may be meant to lie over it.
        let needs_erasing = !(verb.is_shown() && matches!(verb.face, Face::Image { .. }));
        if let Some(area) = verb.painted.filter(|_| needs_erasing) {
            self.state.scene.erase(area, verb.background);
        }
        let painted = match &verb.face {
            Face::Text(name) if verb.is_shown() => self.paint_text(name, &verb.style(is_lit))?,
            Face::Image { room, object } if verb.is_shown() => {
                self.paint_object(*room, *object, verb.at)?
            }
            _ => None,
        };
        let verb = &mut self.state.verbs.slots[slot];
        verb.painted = painted;
        verb.reach = painted.map_or(verb.at, |area| Point::new(area.right, area.bottom));
        Ok(())
    }
}
