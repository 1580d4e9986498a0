//! Where actors can stand: the boxes of a room, the routes among them, and how they scale.

mod quad;

use footlight_core::Point;
use serde::{Deserialize, Serialize};

pub use quad::Quad;
use quad::squared_distance;

pub const FULL_SCALE: u8 = u8::MAX;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Floor {
    /// Box 0 is a dummy.
    pub boxes: Vec<WalkBox>,
    /// For each box, the way to the others.
    pub routes: Vec<Vec<Route>>,
    pub scale_slots: Vec<ScaleSlot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WalkBox {
    pub shape: Quad,
    /// The z-plane that hides an actor here.
    pub plane: u8,
    pub flags: u8,
    /// A scale, or with [`WalkBox::USES_SLOT`] the index of a slot.
    pub scale: u16,
}

/// The boxes from `first` to `last` are reached by way of `through`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub first: u8,
    pub last: u8,
    pub through: u8,
}

/// A scale that changes evenly with height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScaleSlot {
    pub first_scale: i32,
    pub first_y: i32,
    pub second_scale: i32,
    pub second_y: i32,
}

impl WalkBox {
    pub const USES_SLOT: u16 = 0x8000;
    pub(crate) const FACING_RULE: u8 = 0x07;
    pub(crate) const FLIPS_X: u8 = 0x08;
    pub(crate) const FLIPS_Y: u8 = 0x10;
    const CLOSED_TO_PLAYER_ONLY: u8 = 0x20;
    const CLOSED: u8 = 0x80;

    fn admits(&self, is_player: bool) -> bool {
        self.flags & Self::CLOSED == 0
            || self.flags & Self::CLOSED_TO_PLAYER_ONLY != 0 && !is_player
    }

    fn leads_to(&self, other: &Self) -> bool {
        (self.flags | other.flags) & Self::CLOSED == 0 && self.shape.gate_to(other.shape).is_some()
    }
}

impl ScaleSlot {
    fn at(self, y: i32) -> u8 {
        let change =
            i64::from(self.second_scale - self.first_scale) * i64::from(y.max(0) - self.first_y);
        let change = change.checked_div((self.second_y - self.first_y).into()).unwrap_or(0);
        (change + i64::from(self.first_scale)).clamp(1, FULL_SCALE.into()) as u8
    }
}

impl Floor {
    pub fn get(&self, number: Option<u8>) -> Option<&WalkBox> {
        self.boxes.get(usize::from(number?))
    }

    pub fn contains(&self, number: Option<u8>, point: Point) -> bool {
        self.get(number).is_some_and(|walk_box| walk_box.shape.contains(point))
    }

    pub fn scale(&self, number: Option<u8>, y: i32) -> u8 {
        match self.get(number).map_or(FULL_SCALE.into(), |walk_box| walk_box.scale) {
            fixed @ ..WalkBox::USES_SLOT => fixed as u8,
            slot => {
                let slot = self.scale_slots.get(usize::from(slot - WalkBox::USES_SLOT));
                slot.map_or(FULL_SCALE, |slot| slot.at(y))
            }
        }
    }

    /// The nearest place to stand, and its box. Of boxes that overlap, the last counts.
    pub fn nearest(&self, point: Point, is_player: bool) -> (Point, Option<u8>) {
        /// The square of the distance beyond which no box is found.
        const OUT_OF_REACH: i64 = 0xFFFF;
        let open = (0..u8::MAX).zip(&self.boxes).skip(1).filter(|(_, it)| it.admits(is_player));
        let places = open.map(|(number, WalkBox { shape, .. })| {
            let place = if shape.contains(point) { point } else { shape.nearest(point) };
            (squared_distance(place, point), std::cmp::Reverse(number), place)
        });
        match places.min_by_key(|&(distance, number, _)| (distance, number)) {
            Some((..OUT_OF_REACH, number, place)) => (place, Some(number.0)),
            _ => (point, None),
        }
    }

    /// The box to enter next, on the way from one to another.
    pub(crate) fn next_box(&self, from: u8, to: u8) -> Option<u8> {
        let routes = self.routes.get(usize::from(from))?;
        let route = routes.iter().rfind(|route| (route.first..=route.last).contains(&to))?;
        self.get(Some(route.through)).and(Some(route.through))
    }

    /// Finds the routes through the fewest boxes, after scripts have opened or closed some.
    pub fn rebuild_routes(&mut self) {
        let boxes = &self.boxes[..self.boxes.len().min(u8::MAX.into())];
        // The number of steps, and the first of them.
        let mut ways: Vec<Vec<Option<(u32, u8)>>> = (0..)
            .zip(boxes)
            .map(|(from, here): (u8, _)| {
                let way = |(to, there)| {
                    (from == to || here.leads_to(there)).then_some((u32::from(from != to), to))
                };
                (0..).zip(boxes).map(way).collect()
            })
            .collect();
        for between in 0..boxes.len() {
            let onward = ways[between].clone();
            for row in &mut ways {
                let Some((near, first)) = row[between] else { continue };
                for (way, far) in row.iter_mut().zip(&onward) {
                    let Some((far, _)) = far else { continue };
                    if way.is_none_or(|(steps, _)| near + far < steps) {
                        *way = Some((near + far, first));
                    }
                }
            }
        }
        let route = |(to, way): (u8, Option<(u32, u8)>)| {
            Some(Route { first: to, last: to, through: way?.1 })
        };
        self.routes =
            ways.into_iter().map(|row| (0..).zip(row).filter_map(route).collect()).collect();
    }
}
