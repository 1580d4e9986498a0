//! What a picture is drawn on.

use footlight_core::{Picture, Point, Rect, Rgb};

use super::outline::Outline;
use super::{Fault, Result};
use crate::picture::{MAX_PIXELS, check_size};

pub const WHITE: u32 = Rgb::WHITE.to_pixel();
pub const BLACK: u32 = Rgb::BLACK.to_pixel();
const INVERSION: u32 = 0x00FF_FFFF;

/// The transfer modes. From 4 they invert the source first, and from 8 they repeat for patterns.
pub const COPY: u16 = 0;
pub const OR: u16 = 1;
pub const XOR: u16 = 2;
const INVERTED: u16 = 4;
const HIDDEN: u16 = 23;
const FIRST_ARITHMETIC: u16 = 32;
const TRANSPARENT: u16 = 36;
const DITHERED: u16 = 64;

/// One byte can fill the whole picture, so the work must be bounded.
const MOST_WORK: u64 = 2 * MAX_PIXELS;

pub struct Port {
    picture: Picture,
    /// Of the picture, in the coordinates that are drawn in.
    pub bounds: Rect,
    pub clip: Option<Outline>,
    pub fore: u32,
    pub back: u32,
    /// Nothing is drawn.
    pub is_muted: bool,
    work: u64,
}

impl Port {
    pub fn new(bounds: Rect) -> Result<Self> {
        let (width, height) = (bounds.width() as u32, bounds.height() as u32);
        check_size(width, height)?;
        let picture = Picture::filled(width, height, WHITE);
        Ok(Self { picture, bounds, clip: None, fore: BLACK, back: WHITE, is_muted: false, work: 0 })
    }

    pub fn into_picture(self) -> Picture {
        self.picture
    }

    pub fn charge(&mut self, work: u64) -> Result<()> {
        self.work += work;
        if self.work > MOST_WORK { Err(Fault::Damaged("it draws too much")) } else { Ok(()) }
    }

    /// Draws whatever `source` has in an area, at `cost` for each pixel.
    pub fn draw(
        &mut self,
        area: Rect,
        mode: u16,
        cost: u64,
        source: impl Fn(Point) -> Option<u32>,
    ) -> Result<()> {
        let area = area
            .intersection(self.bounds)
            .filter(|_| mode != HIDDEN && !self.is_muted)
            .unwrap_or_default();
        self.charge(1 + area.width() as u64 * area.height() as u64 * cost)?;
        let (width, corner) = (self.picture.width() as usize, self.bounds.top_left());
        let row = |y| (area.left..area.right).map(move |x| Point::new(x, y));
        for at in (area.top..area.bottom).flat_map(row) {
            if self.clip.as_ref().is_none_or(|clip| clip.contains(at))
                && let Some(color) = source(at)
            {
                let Point { x, y } = at - corner;
                let pixel = &mut self.picture.pixels_mut()[y as usize * width + x as usize];
                *pixel = transfer(mode & !DITHERED, color, *pixel, (self.fore, self.back));
            }
        }
        Ok(())
    }
}

fn transfer(mode: u16, source: u32, old: u32, (fore, back): (u32, u32)) -> u32 {
    if mode >= FIRST_ARITHMETIC {
        let each = |mix: fn(u8, u8) -> u8| {
            let (old, new) = (old.to_be_bytes(), source.to_be_bytes());
            u32::from_be_bytes([0, 1, 2, 3].map(|at| mix(old[at], new[at]))) | BLACK
        };
        return match mode {
            32 => each(u8::midpoint),
            33 => each(u8::saturating_add),
            34 => each(u8::wrapping_add),
            35 => each(u8::saturating_sub),
            TRANSPARENT if source == back => old,
            37 => each(u8::max),
            38 => each(u8::wrapping_sub),
            39 => each(u8::min),
            _ => source,
        };
    }
    let source = match source {
        _ if mode & INVERTED == 0 => source,
        _ if source == fore => back,
        _ if source == back => fore,
        _ => source ^ INVERSION,
    };
    match mode % INVERTED {
        COPY => source,
        _ if source == back && source != fore => old,
        OR => source,
        XOR => old ^ INVERSION,
        _ => back,
    }
}
