//! The table that turns a computed colour back into a palette index.

use std::ops::RangeInclusive;

use director_formats::palette::Palette;
use footlight_core::Rgb;

const SIDE: usize = 32;
/// Blue, green and red: the order in which a box grows.
const AXES: [usize; 3] = [2, 1, 0];

/// Each colour of the palette is planted in a cube of 5 bits to a side. In the order of their
/// indices they take turns to grow a box around themselves, and get the free cells that it gains.
/// This agrees with Director's screenshots, which the nearest colour is far from doing.
#[derive(Debug)]
pub(crate) struct ColorCube(Vec<u8>);

impl ColorCube {
    pub fn new(palette: &Palette) -> Self {
        let mut owners = vec![None; SIDE.pow(3)];
        let mut boxes = Vec::new();
        for index in 0..=u8::MAX {
            let cell = cell_of(palette.color(index));
            if *owners[offset(cell)].get_or_insert(index) == index {
                boxes.push(Growth { index, corners: [cell; 2], is_open: [[true; 3]; 2] });
            }
        }
        while !boxes.is_empty() {
            boxes.retain_mut(|growth| growth.grow(&mut owners));
        }
        // Some palettes have a second black, but the inks know only the last.
        if palette.color(u8::MAX) == Rgb::BLACK {
            owners[offset(cell_of(Rgb::BLACK))] = Some(u8::MAX);
        }
        let unclaimed = |at: usize| {
            let [red, green, blue] =
                [SIDE * SIDE, SIDE, 1].map(|step| (at / step % SIDE * 8) as u8);
            palette.nearest(Rgb::new(red, green, blue))
        };
        Self((0..).zip(owners).map(|(at, owner)| owner.unwrap_or_else(|| unclaimed(at))).collect())
    }

    pub fn index(&self, color: Rgb) -> u8 {
        self.0[offset(cell_of(color))]
    }
}

fn cell_of(Rgb { red, green, blue }: Rgb) -> [usize; 3] {
    [red, green, blue].map(|component| usize::from(component.saturating_add(4) >> 3))
}

fn offset([red, green, blue]: [usize; 3]) -> usize {
    (red * SIDE + green) * SIDE + blue
}

struct Growth {
    index: u8,
    /// The lowest cell of the box and the highest.
    corners: [[usize; 3]; 2],
    /// Which faces at each corner still move. One stops once a move has gained it nothing.
    is_open: [[bool; 3]; 2],
}

impl Growth {
    /// Moves each face out by a cell, and tells whether any can move again.
    fn grow(&mut self, owners: &mut [Option<u8>]) -> bool {
        for axis in AXES {
            for (end, step) in [(0, -1), (1, 1)] {
                let beyond = self.corners[end][axis].checked_add_signed(step);
                self.is_open[end][axis] = match beyond {
                    Some(beyond @ ..SIDE) if self.is_open[end][axis] => {
                        self.corners[end][axis] = beyond;
                        self.claim_face(axis, beyond, owners)
                    }
                    _ => false,
                };
            }
        }
        self.is_open.as_flattened().contains(&true)
    }

    fn claim_face(&self, axis: usize, position: usize, owners: &mut [Option<u8>]) -> bool {
        let [low, high] = self.corners;
        let [reds, greens, blues]: [RangeInclusive<usize>; 3] = std::array::from_fn(|along| {
            if along == axis { position..=position } else { low[along]..=high[along] }
        });
        let mut has_gained = false;
        for red in reds {
            for green in greens.clone() {
                let cells = &mut owners[offset([red, green, 0])..][blues.clone()];
                for owner in cells.iter_mut().filter(|owner| owner.is_none()) {
                    (*owner, has_gained) = (Some(self.index), true);
                }
            }
        }
        has_gained
    }
}
