//! Draws egui's meshes in software. Pixels are `0xAARRGGBB`, with the alpha multiplied in.

mod pixel;
mod shapes;
#[cfg(test)]
mod tests;
mod textures;

use std::ops::Range;

use egui::epaint::{ClippedPrimitive, Primitive};

use self::shapes::Brush;
pub use self::textures::Textures;
use super::view::Size;

/// A transparent sheet of the window's size. Only what has been painted on costs any time.
#[derive(Default)]
pub struct Layer {
    size: Size,
    pixels: Vec<u32>,
    /// For each row, the columns outside which it is clear.
    painted: Vec<Range<usize>>,
}

impl Layer {
    pub fn size(&self) -> Size {
        self.size
    }

    /// Replaces all that is on the layer. `scale` is the pixels to one of egui's points.
    pub fn paint(
        &mut self,
        size: Size,
        scale: f32,
        primitives: &[ClippedPrimitive],
        textures: &Textures,
    ) {
        self.clear(size);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            if let Primitive::Mesh(mesh) = primitive
                && let Some(texture) = textures.get(mesh.texture_id)
            {
                Brush::new(self, texture, *clip_rect, scale).draw(mesh);
            }
        }
    }

    /// `window` is of the layer's size, and stays `0x00RRGGBB`.
    pub fn lay_over(&self, window: &mut [u32]) {
        for (y, columns) in self.painted.iter().enumerate() {
            let span = self.span(y, columns);
            for (below, &above) in window[span.clone()].iter_mut().zip(&self.pixels[span]) {
                *below = pixel::over(above, *below) & pixel::COLOUR;
            }
        }
    }

    fn clear(&mut self, size: Size) {
        if self.size != size {
            let [width, height] = size.map(|length| length as usize);
            *self = Self { size, pixels: vec![0; width * height], painted: vec![0..0; height] };
        }
        for y in 0..self.painted.len() {
            let columns = std::mem::take(&mut self.painted[y]);
            let span = self.span(y, &columns);
            self.pixels[span].fill(0);
        }
    }

    /// Pixels to paint on.
    fn row(&mut self, y: usize, columns: Range<usize>) -> &mut [u32] {
        let painted = &mut self.painted[y];
        *painted = match painted.start == painted.end {
            true => columns.clone(),
            false => painted.start.min(columns.start)..painted.end.max(columns.end),
        };
        let span = self.span(y, &columns);
        &mut self.pixels[span]
    }

    fn span(&self, y: usize, columns: &Range<usize>) -> Range<usize> {
        let start = y * self.size[0] as usize;
        start + columns.start..start + columns.end
    }
}
