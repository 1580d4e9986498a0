//! An actor as it looked at the end of a frame, and where its pixels go when it is scaled.

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use super::{Actor, ActorHandle, Class, Facing};
use crate::floor::FULL_SIZE;
use crate::{Cel, Costume, Error};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Sprite {
    pub costume: u16,
    /// The screen's colour for each of the costume's.
    pub colours: Vec<u8>,
    /// The z-plane that hides it, or 0.
    pub plane: u8,
    pub is_shadow: bool,
    cels: Vec<(u8, u8)>,
    feet: Point,
    scale_x: u8,
    scale_y: u8,
    is_mirrored: bool,
}

/// A cel, with the place in the room of each of its columns and rows.
pub(crate) struct PlacedCel<'a> {
    pub cel: Cel<'a>,
    /// A column that scaling drops is drawn under the next.
    pub columns: Vec<i32>,
    pub rows: Vec<Option<i32>>,
    bounds: Rect,
}

impl ActorHandle<'_> {
    /// Brings the actor's size and bounds up to date, and says what to draw.
    pub(crate) fn capture(&mut self, planes: u8) -> Result<Option<Sprite>, Error> {
        const SHADOW: u8 = 0x20;
        self.bounds = None;
        let is_shown = self.is_visible && self.is_in_current_room();
        let Some(costume) = self.worn().filter(|_| is_shown) else { return Ok(None) };
        self.enter_box(self.walk_box);
        let colour = |(&own, &replacement)| match replacement {
            Actor::COSTUME_COLOUR => own,
            _ => replacement,
        };
        let plane = match self.forced_plane {
            0 if self.is(Class::NeverHidden) => 0,
            0 => self.floor.get(self.walk_box).map_or(0, |found| found.plane).min(planes),
            forced => forced,
        };
        let sprite = Sprite {
            costume: self.costume,
            colours: costume.colours.iter().zip(&self.colours).map(colour).collect(),
            plane,
            is_shadow: self.shadow_mode & SHADOW != 0,
            cels: self.pose.cels(costume),
            feet: self.position - Point::new(0, (self.elevation as i16).into()),
            scale_x: self.scale_x,
            scale_y: self.scale_y,
            is_mirrored: self.facing == Facing::West && !costume.has_west_pictures,
        };
        self.bounds = sprite.lay_out(costume)?.iter().map(|cel| cel.bounds).reduce(Rect::union);
        Ok(Some(sprite))
    }
}

impl Sprite {
    pub fn lay_out<'a>(&self, costume: &'a Costume) -> Result<Vec<PlacedCel<'a>>, Error> {
        let mut shift = Point::default();
        let mut placed = Vec::new();
        for &(limb, number) in &self.cels {
            let Some(cel) = costume.cel(limb, number)? else { continue };
            placed.push(self.place(cel, shift + cel.offset));
            shift = shift + Point::new(cel.shift.x, -cel.shift.y);
        }
        Ok(placed)
    }

    fn place<'a>(&self, cel: Cel<'a>, offset: Point) -> PlacedCel<'a> {
        let way = if self.is_mirrored { -1 } else { 1 };
        let is_scaled = self.scale_x != FULL_SIZE || self.scale_y != FULL_SIZE;
        let across = Ruler { scale: self.scale_x, way, is_scaled }.measure(offset.x, cel.width);
        let down = Ruler { scale: self.scale_y, way: 1, is_scaled }.measure(offset.y, cel.height);
        let corner = |x: i32, y: i32| self.feet + Point::new(x * way, y);
        let (near, far) = (corner(across[0], down[0]), corner(across[cel.width], down[cel.height]));
        let row = |ends: &[i32]| (ends[0] != ends[1]).then(|| self.feet.y + ends[0]);
        PlacedCel {
            cel,
            columns: across[..cel.width].iter().map(|&x| corner(x, 0).x).collect(),
            rows: down.windows(2).map(row).collect(),
            bounds: Rect::new(near.x.min(far.x), near.y, near.x.max(far.x), far.y),
        }
    }
}

/// Scales along one axis by dropping lines in a fixed, even pattern.
struct Ruler {
    scale: u8,
    /// The pattern is read backwards for a mirrored actor.
    way: i32,
    /// Whether either axis is.
    is_scaled: bool,
}

impl Ruler {
    /// How far from the feet each of `count` lines starts, and where the last ends.
    fn measure(&self, offset: i32, count: usize) -> Vec<i32> {
        let first = -offset.abs();
        let is_kept = |line: i32| rank(line * self.way) < self.scale;
        let gap = (first..0).filter(|&line| !self.is_scaled || is_kept(line)).count() as i32;
        let mut edges = vec![gap * offset.signum()];
        for (index, line) in (first..).take(count).enumerate() {
            edges.push(edges[index] + i32::from(self.scale == FULL_SIZE || is_kept(line)));
        }
        edges
    }
}

/// The scale above which a line is kept: a count with its bits reversed, which spreads the
/// losses evenly. Lines before the feet take the odd ranks, in blocks that double in length.
fn rank(line: i32) -> u8 {
    match line as i8 {
        i8::MIN => u8::MAX,
        after @ 0.. => after.cast_unsigned().reverse_bits(),
        before => {
            let distance = before.unsigned_abs();
            distance.wrapping_sub(3 << distance.ilog2()).reverse_bits()
        }
    }
}
