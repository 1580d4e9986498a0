//! The commonest ways of drawing on the stage, written so that they compile to vector instructions.
//!
//! Each is built for several processors, and the best is chosen as the program runs. They rely on
//! every pixel of the stage being opaque.

use multiversion::multiversion;

use super::pixel::{OPAQUE, alpha};

/// Equal rectangles of a layer's values and of the stage. Each slice starts at the top left corner.
pub struct Block<'a> {
    pub source: &'a [u32],
    pub source_width: usize,
    pub stage: &'a mut [u32],
    pub stage_width: usize,
    pub columns: usize,
    pub rows: usize,
}

impl Block<'_> {
    #[inline(always)]
    pub fn each_row(self, mut draw: impl FnMut(&[u32], &mut [u32])) {
        for row in 0..self.rows {
            draw(
                &self.source[row * self.source_width..][..self.columns],
                &mut self.stage[row * self.stage_width..][..self.columns],
            );
        }
    }

    #[inline(always)]
    fn each_pixel(self, combine: impl Fn(u32, u32) -> u32) {
        self.each_row(
            #[inline(always)]
            |source, stage| combine_row(source, stage, &combine),
        );
    }
}

/// Whole groups come first, so that the width of a small sprite is not spent on a loop's set-up.
#[inline(always)]
fn combine_row(source: &[u32], stage: &mut [u32], combine: &impl Fn(u32, u32) -> u32) {
    const GROUP: usize = 16;
    let (source_groups, source_rest) = source.as_chunks::<GROUP>();
    let (stage_groups, stage_rest) = stage.as_chunks_mut::<GROUP>();
    for (over, under) in source_groups.iter().zip(stage_groups) {
        // Copies, or the compiler would fear that the two overlap.
        let (over, mut group) = (*over, *under);
        for place in 0..GROUP {
            group[place] = combine(over[place], group[place]);
        }
        *under = group;
    }
    for (&over, under) in source_rest.iter().zip(stage_rest) {
        *under = combine(over, *under);
    }
}

/// For values that are all opaque. The system's copying has vector instructions of its own.
pub fn copy(block: Block) {
    block.each_row(|source, stage| stage.copy_from_slice(source));
}

/// For values that are each either opaque or clear.
#[multiversion(targets("x86_64+avx2"))]
pub fn cut_out(block: Block) {
    block.each_pixel(|over, under| {
        let is_shown = (over.cast_signed() >> 31).cast_unsigned();
        over & is_shown | under & !is_shown
    });
}

/// For colours of any alpha.
#[multiversion(targets("x86_64+avx2"))]
pub fn blend(block: Block, opacity: u8) {
    block.each_pixel(
        #[inline(always)]
        |over, under| {
            // Division by 255, rounded.
            let product = u32::from(alpha(over)) * u32::from(opacity) + 128;
            let share = (product + (product >> 8)) >> 8;
            let level = share + ((share + 1) >> 8);
            // Two components at a time, with room between them for the products.
            let mix = |over: u32, under: u32| {
                const EVERY_OTHER: u32 = 0x00FF_00FF;
                let (over, under) = (over & EVERY_OTHER, under & EVERY_OTHER);
                (under << 8).wrapping_add(over.wrapping_sub(under).wrapping_mul(level))
                    & !EVERY_OTHER
            };
            OPAQUE | mix(over >> 8, under >> 8) | mix(over, under) >> 8
        },
    );
}

/// Gives palette indices their colours.
#[multiversion(targets("x86_64+avx2"))]
pub fn expand(block: Block, colors: &[u32; 256]) {
    block.each_pixel(|index, _| colors[usize::from(index as u8)]);
}

#[cfg(test)]
mod tests {
    use director_formats::Ink;
    use director_formats::palette::BuiltInPalette;
    use test_support::Random;

    use super::*;
    use crate::SharedPalette;
    use crate::draw::ink::{Brush, Colors};
    use crate::draw::space::Space;

    fn row<'a>(source: &'a [u32], stage: &'a mut [u32]) -> Block<'a> {
        let width = source.len();
        Block { source, source_width: width, stage, stage_width: width, columns: width, rows: 1 }
    }

    fn agrees_with_the_brush(alphas: &[u8], opacity: u8, draw: impl Fn(Block)) {
        let palette = SharedPalette::built_in(BuiltInPalette::SystemMac);
        let space = Space { palette: &palette, indexed: false };
        let brush = Brush::new(space, Ink::Copy, opacity, Colors::plain(space), false);
        let mut random = Random(opacity.into());
        let mut color = |alpha: u8| u32::from(alpha) << 24 | random.below(1 << 24) as u32;
        let source: Vec<u32> = alphas.iter().cycle().take(275).map(|&it| color(it)).collect();
        let mut plain: Vec<u32> = source.iter().map(|_| color(u8::MAX)).collect();
        let mut fast = plain.clone();
        brush.paint(&source, &mut plain);
        draw(row(&source, &mut fast));
        assert_eq!(fast, plain, "at opacity {opacity}");
    }

    #[test]
    fn each_way_of_drawing_equals_the_plain_one() {
        agrees_with_the_brush(&[255], 255, copy);
        agrees_with_the_brush(&[255, 0, 0, 255, 255], 255, cut_out);
        let every_alpha: Vec<u8> = (0..=255).collect();
        for opacity in 0..=255 {
            agrees_with_the_brush(&every_alpha, opacity, |block| blend(block, opacity));
        }
    }

    #[test]
    fn indices_become_their_colours() {
        let colors = std::array::from_fn(|index| index as u32 * 0x01_0203);
        let indices: Vec<u32> = (0..275).map(|place| OPAQUE | (place * 7 % 256)).collect();
        let mut pixels = vec![0; indices.len()];
        expand(row(&indices, &mut pixels), &colors);
        assert!(indices.iter().zip(pixels).all(|(index, it)| it == (index & 0xFF) * 0x01_0203));
    }
}
