//! The objects of the current room: where they are, and which of their images are up.

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::{Facing, Room};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Prop {
    pub number: u16,
    pub bounds: Rect,
    pub walk_to: Point,
    pub facing: Facing,
    parent: Option<(usize, u8)>,
}

/// An object's image, as it was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub number: u16,
    pub state: u8,
    pub bounds: Rect,
}

/// The states belong to the caller, who passes a function from an object's number to its state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Props {
    props: Vec<Prop>,
    /// To be drawn on top at the end of the frame.
    queue: Vec<u16>,
    /// Whether all are to be drawn anew first.
    is_stale: bool,
}

impl Props {
    pub(crate) fn of(room: &Room) -> Self {
        let props = room.objects.iter().map(|object| Prop {
            number: object.number,
            bounds: object.bounds,
            walk_to: object.walk_to,
            facing: object.facing,
            parent: object.parent,
        });
        Self { props: props.collect(), queue: Vec::new(), is_stale: true }
    }

    /// The first is in front.
    pub fn all(&self) -> &[Prop] {
        &self.props
    }

    pub fn get(&self, number: u16) -> Option<&Prop> {
        self.props.iter().find(|prop| prop.number == number)
    }

    /// The objects at a point of the room, from the front, whose parents let them be there.
    pub fn at(&self, point: Point, state: impl Fn(u16) -> u8) -> impl Iterator<Item = u16> {
        let is_hit = move |prop: &&Prop| prop.bounds.contains(point) && self.is_there(prop, &state);
        self.props.iter().filter(is_hit).map(|prop| prop.number)
    }

    /// Moves an object, and its place to stand with it.
    pub fn move_to(&mut self, number: u16, top_left: Point) {
        if let Some(prop) = self.props.iter_mut().find(|prop| prop.number == number) {
            let by = top_left - prop.bounds.top_left();
            (prop.bounds, prop.walk_to) = (prop.bounds.offset(by), prop.walk_to + by);
        }
    }

    /// Has an object drawn over the others, in the state that it has at the end of the frame.
    pub fn draw(&mut self, number: u16) {
        self.queue.retain(|&queued| queued != number);
        self.queue.extend(self.get(number).map(|prop| prop.number));
    }

    /// Has all drawn anew, in their own order.
    pub(crate) fn invalidate(&mut self) {
        self.is_stale = true;
        self.queue.clear();
    }

    /// Brings `stamps` up to date, and returns those that were drawn.
    pub(crate) fn flush(
        &mut self,
        stamps: &mut Vec<Stamp>,
        state: &dyn Fn(u16) -> u8,
    ) -> Vec<Stamp> {
        /// An object can be drawn in any number of places.
        const MOST_STAMPS: usize = 1024;
        let mut due = Vec::new();
        if std::mem::take(&mut self.is_stale) {
            stamps.clear();
            due.extend(self.props.iter().rev().filter(|prop| self.is_there(prop, state)));
        }
        due.extend(self.queue.iter().filter_map(|&number| self.get(number)));
        let stamp = |&Prop { number, bounds, .. }| Stamp { number, state: state(number), bounds };
        let drawn: Vec<_> = due.into_iter().map(stamp).filter(|stamp| stamp.state != 0).collect();
        self.queue.clear();
        stamps.retain(|old| !drawn.contains(old));
        stamps.extend(&drawn);
        stamps.drain(..stamps.len().saturating_sub(MOST_STAMPS));
        drawn
    }

    fn is_there<'a>(&'a self, mut prop: &'a Prop, state: impl Fn(u16) -> u8) -> bool {
        // Damaged parents can form a circle.
        for _ in &self.props {
            let Some((index, wanted)) = prop.parent else { return true };
            match self.props.get(index) {
                Some(parent) if state(parent.number) == wanted => prop = parent,
                _ => break,
            }
        }
        false
    }
}
