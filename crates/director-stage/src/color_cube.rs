//! The table that turns a computed colour back into a palette index.

use director_formats::palette::Palette;
use footlight_core::Rgb;

const SIDE: usize = 32;
/// How far apart neighbours are along blue, green and red, the order in which a cell spreads.
const STRIDES: [usize; 3] = [1, SIDE, SIDE * SIDE];

/// Each colour of the palette is planted in a cube of 5 bits to a side, and all grow outwards
/// at once until the cube is full. This agrees with Director's screenshots for all but 5 of
/// 1,792 colours, which the nearest colour in a straight line is far from doing.
#[derive(Debug)]
pub(crate) struct ColorCube(Vec<u8>);

impl ColorCube {
    pub fn new(palette: &Palette) -> Self {
        let mut flood = Flood { owners: vec![None; SIDE.pow(3)], queue: Vec::new() };
        for index in 0..=u8::MAX {
            flood.claim(cell_of(palette.color(index)), index);
        }
        let mut next = 0;
        while let Some(&(cell, index)) = flood.queue.get(next) {
            flood.spread(cell, index, &STRIDES);
            next += 1;
        }
        let mut indices: Vec<u8> = flood.owners.into_iter().flatten().collect();
        // Some palettes have a second black, but the inks know only the last.
        if palette.color(u8::MAX) == Rgb::BLACK {
            indices[cell_of(Rgb::BLACK)] = u8::MAX;
        }
        Self(indices)
    }

    pub fn index(&self, color: Rgb) -> u8 {
        self.0[cell_of(color)]
    }
}

fn cell_of(color: Rgb) -> usize {
    let rounded = |component: u8| usize::from(component.saturating_add(4) >> 3);
    (rounded(color.red) * SIDE + rounded(color.green)) * SIDE + rounded(color.blue)
}

struct Flood {
    owners: Vec<Option<u8>>,
    queue: Vec<(usize, u8)>,
}

impl Flood {
    /// Whether the cell is now that of `index`.
    fn claim(&mut self, cell: usize, index: u8) -> bool {
        if self.owners[cell].is_none() {
            self.owners[cell] = Some(index);
            self.queue.push((cell, index));
        }
        self.owners[cell] == Some(index)
    }

    /// A diagonal neighbour is reached only through cells of the same index.
    fn spread(&mut self, cell: usize, index: u8, strides: &[usize]) {
        let [stride, later @ ..] = strides else { return };
        let position = cell / stride % SIDE;
        let below = (position > 0).then(|| cell - stride);
        let above = (position < SIDE - 1).then_some(cell + stride);
        for neighbor in [Some(cell), below, above].into_iter().flatten() {
            if self.claim(neighbor, index) {
                self.spread(neighbor, index, later);
            }
        }
    }
}
