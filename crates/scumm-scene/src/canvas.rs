//! The room's picture as it has been drawn so far.

use std::ops::Range;

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::{Bitmap, HEIGHT, STRIP_WIDTH, WIDTH};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    /// Of the room and its objects.
    pub scenery: u8,
    /// The same, unless a script has painted over it.
    pub shown: u8,
    /// A bit for each z-plane that covers it.
    pub planes: u8,
}

impl From<Cell> for u32 {
    fn from(cell: Cell) -> Self {
        Self::from_le_bytes([cell.scenery, cell.shown, cell.planes, 0])
    }
}

impl From<u32> for Cell {
    fn from(packed: u32) -> Self {
        let [scenery, shown, planes, _] = packed.to_le_bytes();
        Self { scenery, shown, planes }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Canvas {
    width: i32,
    /// Each is a [`Cell`].
    cells: Vec<u32>,
    /// For each strip, whether it is to be drawn afresh at the end of the frame.
    pub stale: Vec<bool>,
}

impl Canvas {
    pub fn new(width: i32) -> Self {
        let width = width.max(WIDTH);
        let cells = vec![0; (width * HEIGHT) as usize];
        Self { width, cells, stale: vec![true; (width / STRIP_WIDTH) as usize] }
    }

    pub fn is_coherent(&self) -> bool {
        self.width >= WIDTH && self.cells.len() as i64 == i64::from(self.width) * i64::from(HEIGHT)
    }

    fn index(&self, point: Point) -> Option<usize> {
        Rect::new(0, 0, self.width, HEIGHT)
            .contains(point)
            .then(|| (point.y * self.width + point.x) as usize)
    }

    pub fn cell(&self, point: Point) -> Cell {
        self.index(point).map(|index| self.cells[index].into()).unwrap_or_default()
    }

    pub fn change(&mut self, point: Point, change: impl FnOnce(&mut Cell)) {
        if let Some(index) = self.index(point) {
            let mut cell = self.cells[index].into();
            change(&mut cell);
            self.cells[index] = cell.into();
        }
    }

    /// Copies what is shown from a point rightwards, as far as that is on the canvas.
    pub fn show(&self, from: Point, row: &mut [u8]) {
        let (Some(start), Some(row)) = (
            self.index(Point::new(from.x.max(0), from.y)),
            row.get_mut(from.x.min(0).unsigned_abs() as usize..),
        ) else {
            return;
        };
        let cells = &self.cells[start..((from.y + 1) * self.width) as usize];
        row.iter_mut().zip(cells).for_each(|(colour, &cell)| *colour = Cell::from(cell).shown);
    }

    pub fn spoil(&mut self, columns: Range<i32>) {
        for (left, stale) in (0..).step_by(STRIP_WIDTH as usize).zip(&mut self.stale) {
            *stale |= left < columns.end && columns.start < left + STRIP_WIDTH;
        }
    }

    /// Draws on the strips that are stale, or on all. Only an object can be seen through.
    pub fn draw(&mut self, bitmap: &Bitmap, corner: Point, only_stale: bool, is_object: bool) {
        for (x, column) in (corner.x..).zip(0..bitmap.width) {
            if only_stale && self.stale.get((x / STRIP_WIDTH) as usize) != Some(&true) {
                continue;
            }
            let clear = bitmap.transparent[column / STRIP_WIDTH as usize].filter(|_| is_object);
            let kept_planes = if clear.is_some() {
                u8::MAX
            } else if is_object {
                !bitmap.planes
            } else {
                0
            };
            for (y, index) in
                (corner.y..HEIGHT).zip((column..bitmap.colours.len()).step_by(bitmap.width))
            {
                self.change(Point::new(x, y), |cell| {
                    if clear != Some(bitmap.colours[index]) {
                        cell.scenery = bitmap.colours[index];
                    }
                    cell.shown = cell.scenery;
                    cell.planes = cell.planes & kept_planes | bitmap.depths[index];
                });
            }
        }
    }
}
