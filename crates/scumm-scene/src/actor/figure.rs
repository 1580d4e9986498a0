//! An actor as one frame shows it, and its pixels.

use footlight_core::Point;
use serde::{Deserialize, Serialize};

use crate::floor::FULL_SCALE;
use crate::{Error, Game};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub costume: u16,
    /// The limb and number of each, from the back to the front.
    pub(super) cels: Vec<(u8, u8)>,
    /// In the room, with the elevation taken off.
    pub feet: Point,
    pub(super) faces_west: bool,
    pub(super) scale: [u8; 2],
    pub(super) colours: [Option<u8>; 32],
    /// The z-plane that hides it, or 0. It may be higher than any that the room has.
    pub plane: u8,
    pub shadow_mode: u8,
}

/// The place of the feet in the order in which rows and columns are dropped.
const CENTRE: i32 = 128;

/// Whether a row or column is kept at a scale. Reversing the bits spreads the losses evenly.
fn is_kept(place: i32, scale: u8) -> bool {
    scale == FULL_SCALE || rank(place as u8) < scale
}

fn rank(place: u8) -> u8 {
    match place.checked_sub(CENTRE as u8) {
        Some(beyond) => beyond.reverse_bits(),
        None => place.wrapping_neg().reverse_bits().wrapping_sub(2),
    }
}

/// Walks along one axis of a scaled cel.
#[derive(Clone, Copy)]
struct Ruler {
    position: i32,
    place: i32,
    direction: i32,
    scale: u8,
}

impl Ruler {
    /// At the cel's first row or column, which is `offset` from the feet at full scale.
    fn new(feet: i32, offset: i32, direction: i32, scale: u8) -> Self {
        let place = CENTRE - offset.abs() * direction;
        let kept =
            (0..offset.abs()).filter(|step| is_kept(place + step * direction, scale)).count();
        Self { position: feet + kept as i32 * offset.signum() * direction, place, direction, scale }
    }

    /// Tells whether the row or column that it leaves is kept.
    fn advance(&mut self) -> bool {
        let is_kept = is_kept(self.place, self.scale);
        self.place += self.direction;
        self.position += self.direction * i32::from(is_kept);
        is_kept
    }
}

impl Figure {
    /// Gives `plot` each pixel's place in the room, its colour in the costume, and that in the room.
    pub fn paint(&self, game: &Game, mut plot: impl FnMut(Point, u8, u8)) -> Result<(), Error> {
        let costume = game.costume(self.costume)?;
        let direction = if self.faces_west && !costume.has_west_pictures { -1 } else { 1 };
        let mut shift = Point::default();
        for &(limb, number) in &self.cels {
            let Some(cel) = costume.cel(limb, number)? else { continue };
            let offset = shift + cel.offset;
            shift = shift + Point::new(cel.shift.x, -cel.shift.y);
            let mut across = Ruler::new(self.feet.x, offset.x, direction, self.scale[0]);
            let top = Ruler::new(self.feet.y, offset.y, 1, self.scale[1]);
            // A column that is dropped is drawn all the same, and the next one covers it.
            for column in cel.columns().chunks(cel.height.max(1)) {
                let mut down = top;
                for &own in column {
                    let point = Point::new(across.position, down.position);
                    if down.advance() && own != 0 {
                        let index = usize::from(own);
                        plot(point, own, self.colours[index].unwrap_or(costume.colours[index]));
                    }
                }
                across.advance();
            }
        }
        Ok(())
    }
}
