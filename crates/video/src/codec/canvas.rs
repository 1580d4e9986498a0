//! The picture that a codec changes from frame to frame.

use footlight_core::{Picture, Rect};

use crate::format::PictureFormat;

pub const BLOCK_SIDE: usize = 4;
/// Row by row from the top.
pub type Block = [u32; BLOCK_SIDE * BLOCK_SIDE];

/// What is put outside it is dropped.
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pixels: Vec<u32>,
}

impl Canvas {
    pub fn new(format: &PictureFormat) -> Self {
        let (width, height) = (format.width.max(1) as usize, format.height.max(1) as usize);
        Self { width, height, pixels: vec![format.indexed(0); width * height] }
    }

    pub fn is_covered_by(format: &PictureFormat, paint: impl FnOnce(&mut Self)) -> bool {
        const TRANSPARENT: u32 = 0;
        let mut canvas = Self::new(format);
        canvas.pixels.fill(TRANSPARENT);
        paint(&mut canvas);
        !canvas.pixels.contains(&TRANSPARENT)
    }

    /// The rest of a row.
    pub fn row_from(&mut self, x: usize, y: usize) -> &mut [u32] {
        match x < self.width && y < self.height {
            true => &mut self.pixels[y * self.width + x..(y + 1) * self.width],
            false => &mut [],
        }
    }

    pub fn put(&mut self, x: usize, y: usize, pixels: &[u32]) {
        self.row_from(x, y).iter_mut().zip(pixels).for_each(|(old, new)| *old = *new);
    }

    pub fn put_block(&mut self, (x, y): (usize, usize), block: &Block) {
        for (line, pixels) in block.chunks(BLOCK_SIDE).enumerate() {
            self.put(x, y + line, pixels);
        }
    }

    pub fn block_count(&self) -> usize {
        self.width.div_ceil(BLOCK_SIDE) * self.height.div_ceil(BLOCK_SIDE)
    }

    /// Of a block, counted in reading order.
    pub fn corner(&self, index: usize) -> (usize, usize) {
        let across = self.width.div_ceil(BLOCK_SIDE);
        (index % across * BLOCK_SIDE, index / across * BLOCK_SIDE)
    }

    /// Beyond an edge, the pixels at the edge repeat.
    pub fn block(&self, (left, top): (usize, usize)) -> Block {
        std::array::from_fn(|at| {
            let (x, y) = (left + at % BLOCK_SIDE, top + at / BLOCK_SIDE);
            self.pixels[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
        })
    }

    pub fn draw(&self, picture: &mut Picture, rect: Rect) {
        let (width, height) = (rect.width() as usize, rect.height() as usize);
        let (left, stride) = (rect.left as usize, picture.width().max(1) as usize);
        let rows = picture.pixels_mut().chunks_mut(stride).skip(rect.top as usize).take(height);
        for (y, row) in rows.enumerate() {
            let source = &self.pixels[y * self.height / height * self.width..];
            for (x, pixel) in row.iter_mut().skip(left).take(width).enumerate() {
                *pixel = source[if width == self.width { x } else { x * self.width / width }];
            }
        }
    }
}

/// A block whose pixels choose among `colors`, whose number is a power of two. The first pixel
/// has the highest bits of those that are used.
pub fn chosen(colors: &[u32], choices: u64) -> Block {
    let bits = colors.len().ilog2() as usize;
    let last = BLOCK_SIDE * BLOCK_SIDE - 1;
    std::array::from_fn(|at| colors[(choices >> ((last - at) * bits)) as usize % colors.len()])
}
