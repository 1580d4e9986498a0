//! Where actors can walk, how they get from box to box, and how large they are there.

mod quad;

use footlight_core::Point;
use serde::{Deserialize, Serialize};

pub use quad::Quad;

/// Box 0 is a dummy, and stands for none.
pub(crate) const NO_BOX: u8 = 0;
pub(crate) const FULL_SIZE: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WalkBox {
    pub shape: Quad,
    /// The z-plane that hides an actor who stands here, or 0.
    pub plane: u8,
    pub flags: u8,
    /// A size out of 255, or with the top bit set, the index of a scale slot.
    pub scale: u16,
}

impl WalkBox {
    /// These bits limit the ways in which an actor may face.
    pub(crate) const FACING_RULE: u8 = 0x07;
    pub(crate) const MIRRORS_X: u8 = 0x08;
    pub(crate) const MIRRORS_Y: u8 = 0x10;
    const CLOSED_ONLY_TO_PLAYER: u8 = 0x20;
    const CLOSED: u8 = 0x80;
    pub const USES_SLOT: u16 = 0x8000;

    fn admits(&self, is_player: bool) -> bool {
        self.flags & Self::CLOSED == 0
            || (self.flags & Self::CLOSED_ONLY_TO_PLAYER != 0 && !is_player)
    }
}

/// The boxes from `first` to `last` are reached by going to the box `through`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Route {
    pub first: u8,
    pub last: u8,
    pub through: u8,
}

/// A size that changes evenly with y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ScaleSlot {
    pub first_scale: i32,
    pub first_y: i32,
    pub second_scale: i32,
    pub second_y: i32,
}

impl ScaleSlot {
    fn at(self, y: i32) -> u8 {
        let from = |value: i32, origin: i32| i128::from(value) - i128::from(origin);
        let growth = from(self.second_scale, self.first_scale) * from(y.max(0), self.first_y);
        let growth = growth.checked_div(from(self.second_y, self.first_y));
        growth.map_or(FULL_SIZE, |by| (by + i128::from(self.first_scale)).clamp(1, 255) as u8)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Floor {
    pub boxes: Vec<WalkBox>,
    /// The box matrix: the routes out of each box.
    pub routes: Vec<Vec<Route>>,
    pub scale_slots: Vec<ScaleSlot>,
}

impl Floor {
    pub fn get(&self, number: u8) -> Option<&WalkBox> {
        self.boxes.get(usize::from(number))
    }

    pub fn get_mut(&mut self, number: u8) -> Option<&mut WalkBox> {
        self.boxes.get_mut(usize::from(number))
    }

    pub fn contains(&self, number: u8, point: Point) -> bool {
        number != NO_BOX && self.get(number).is_some_and(|found| found.shape.contains(point))
    }

    /// Scripts number the slots from 1.
    pub fn set_scale_slot(&mut self, number: u8, slot: ScaleSlot) {
        let Some(index) = usize::from(number).checked_sub(1) else { return };
        self.scale_slots.resize(self.scale_slots.len().max(index + 1), ScaleSlot::default());
        self.scale_slots[index] = slot;
    }

    pub fn scale(&self, number: u8, y: i32) -> u8 {
        match self.get(number).map_or(FULL_SIZE.into(), |found| found.scale) {
            fixed @ ..WalkBox::USES_SLOT => fixed as u8,
            slot => {
                let slot = self.scale_slots.get(usize::from(slot - WalkBox::USES_SLOT));
                slot.map_or(FULL_SIZE, |slot| slot.at(y))
            }
        }
    }

    /// The nearest place to `point` where an actor may stand, and its box. Of two boxes as
    /// good, the later wins.
    pub fn nearest(&self, point: Point, is_player: bool) -> (Point, u8) {
        /// The square of the distance beyond which a box is not seen.
        const HORIZON: i64 = 0xFFFF;
        let open = self.boxes.iter().enumerate().skip(1).rev();
        let places = open.filter(|(_, open)| open.admits(is_player)).map(|(number, open)| {
            let is_inside = open.shape.contains(point);
            (if is_inside { (point, 0) } else { open.shape.nearest(point) }, number as u8)
        });
        let best = places.filter(|((_, far), _)| *far < HORIZON).min_by_key(|((_, far), _)| *far);
        best.map_or((point, NO_BOX), |((place, _), number)| (place, number))
    }

    /// The box to enter next on the way from one box to another.
    pub fn next_box(&self, from: u8, to: u8) -> Option<u8> {
        let routes = self.routes.get(usize::from(from)).filter(|_| to != NO_BOX)?;
        let route = routes.iter().rfind(|route| (route.first..=route.last).contains(&to))?;
        Some(route.through)
    }

    /// Finds the routes through the fewest boxes, leaving out those that are closed.
    pub fn recompute_routes(&mut self) {
        let count = self.boxes.len();
        // For each pair of boxes, the number of steps and the first of them.
        let mut ways: Vec<Vec<_>> = (0..count)
            .map(|from| (0..count).map(|to| self.direct_way(from, to)).collect())
            .collect();
        for middle in 0..count {
            let onward = ways[middle].clone();
            for row in &mut ways {
                let Some((there, first)) = row[middle] else { continue };
                for (way, rest) in row.iter_mut().zip(&onward) {
                    let Some((rest, _)) = rest else { continue };
                    if way.is_none_or(|(steps, _)| there + rest < steps) {
                        *way = Some((there + rest, first));
                    }
                }
            }
        }
        let route = |(to, way): (u8, Option<(u32, u8)>)| {
            way.map(|(_, through)| Route { first: to, last: to, through })
        };
        let routes = |row| (0..=u8::MAX).zip(row).filter_map(route).collect();
        self.routes = ways.into_iter().map(routes).collect();
    }

    fn direct_way(&self, from: usize, to: usize) -> Option<(u32, u8)> {
        let (one, other) = (&self.boxes[from], &self.boxes[to]);
        let are_open = (one.flags | other.flags) & WalkBox::CLOSED == 0;
        let is_way = from == to || (are_open && one.shape.gate_to(&other.shape).is_some());
        is_way.then_some(((from != to).into(), to as u8))
    }
}
