//! The screen's pixels, as indices into the palette.

use footlight_core::{Picture, Point, Rect, Rgb};

use crate::actor::Sprite;
use crate::resources::STRIP_WIDTH;
use crate::screen::{Layer, Paint};
use crate::{Bitmap, Costume, Game, SCREEN_HEIGHT, SCREEN_WIDTH};

#[derive(Clone, Copy, Default)]
struct Pixel {
    colour: u8,
    /// A bit for each z-plane that covers it.
    depth: u8,
}

pub struct Canvas {
    pixels: Vec<Pixel>,
    /// The part of the screen that may be drawn on, in the coordinates in use.
    window: Rect,
    /// Where the screen's top left corner is in them.
    origin: Point,
}

const SCREEN: Rect = Rect::new(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);

pub fn points(area: Rect) -> impl Iterator<Item = Point> {
    let Rect { left, top, right, bottom } = area;
    (top..bottom).flat_map(move |y| (left..right).map(move |x| Point::new(x, y)))
}

impl Canvas {
    pub fn new() -> Self {
        let pixels = vec![Pixel::default(); (SCREEN_WIDTH * SCREEN_HEIGHT) as usize];
        Self { pixels, window: SCREEN, origin: Point::default() }
    }

    /// Draws only on `area` of the screen, with the screen's corner at `origin`.
    pub fn look_through(&mut self, area: Rect, origin: Point) {
        self.window = area.intersection(SCREEN).unwrap_or_default().offset(origin);
        self.origin = origin;
    }

    pub fn look_at_screen(&mut self) {
        self.look_through(SCREEN, Point::default());
    }

    pub fn window(&self) -> Rect {
        self.window
    }

    fn pixel(&mut self, at: Point) -> Option<&mut Pixel> {
        let Point { x, y } = self.window.contains(at).then(|| at - self.origin)?;
        self.pixels.get_mut((y * SCREEN_WIDTH + x) as usize)
    }

    pub fn set(&mut self, at: Point, colour: u8) {
        if let Some(pixel) = self.pixel(at) {
            pixel.colour = colour;
        }
    }

    /// An opaque strip replaces the z-planes that the bitmap has; a transparent one adds to them.
    pub fn draw_bitmap(&mut self, bitmap: &Bitmap, corner: Point, clip: Rect) {
        let bounds = Rect::sized(corner, bitmap.width as i32, bitmap.height as i32);
        let shown = bounds.intersection(clip).and_then(|part| part.intersection(self.window));
        let Some(shown) = shown else { return };
        let (first, width) = ((shown.left - corner.x) as usize, shown.width() as usize);
        for y in shown.top..shown.bottom {
            let source = (y - corner.y) as usize * bitmap.width;
            let start = (y - self.origin.y) * SCREEN_WIDTH + shown.left - self.origin.x;
            for (x, pixel) in (first..).zip(&mut self.pixels[start as usize..][..width]) {
                let transparent = bitmap.transparent[x / STRIP_WIDTH as usize];
                let replaced = if transparent.is_some() { 0 } else { bitmap.planes };
                pixel.depth = pixel.depth & !replaced | bitmap.depths[source + x];
                if transparent != Some(bitmap.colours[source + x]) {
                    pixel.colour = bitmap.colours[source + x];
                }
            }
        }
    }

    pub fn draw_layer(&mut self, game: &Game, layer: &Layer) {
        for mark in &layer.0 {
            let Some(clip) = mark.clip.intersection(self.window) else { continue };
            match mark.paint {
                Paint::Fill(colour) => points(clip).for_each(|at| self.set(at, colour)),
                Paint::Glyph { pen, charset, character, colours } => {
                    let glyph = game.charset(charset).ok().and_then(|set| set.glyph(character));
                    for (offset, value) in glyph.iter().flat_map(|glyph| glyph.pixels()) {
                        if clip.contains(pen + offset) {
                            self.set(
                                pen + offset,
                                *colours.get(usize::from(value)).unwrap_or(&value),
                            );
                        }
                    }
                }
                Paint::Image { corner, room, object } => {
                    if let Some(Ok(bitmap)) =
                        game.image(room, object, 1).map(|image| image.bitmap())
                    {
                        self.draw_bitmap(bitmap, corner, clip);
                    }
                }
            }
        }
    }

    /// `colours` stands in for the sprite's own.
    pub fn draw_sprite(
        &mut self,
        sprite: &Sprite,
        costume: &Costume,
        colours: &[u8],
        shadows: &[u8],
    ) {
        /// This colour of an actor darkens what is behind it.
        const SHADOW: u8 = 13;
        let plane = 1u8.checked_shl(u32::from(sprite.plane).wrapping_sub(1)).unwrap_or(0);
        for placed in sprite.lay_out(costume).unwrap_or_default() {
            let values = placed.cel.columns();
            for (&x, column) in placed.columns.iter().zip(values.chunks(placed.cel.height.max(1))) {
                for (&y, &value) in placed.rows.iter().zip(column).filter(|(_, value)| **value != 0)
                {
                    let pixel = y.and_then(|y| self.pixel(Point::new(x, y)));
                    let Some(pixel) = pixel.filter(|pixel| pixel.depth & plane == 0) else {
                        continue;
                    };
                    pixel.colour = match colours.get(usize::from(value)) {
                        Some(&colour) if colour != SHADOW && !sprite.is_shadow => colour,
                        _ => shadows[usize::from(pixel.colour)],
                    };
                }
            }
        }
    }

    pub fn to_picture(&self, palette: &[Rgb]) -> Picture {
        let mut picture = Picture::filled(SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32, 0);
        for (shown, pixel) in picture.pixels_mut().iter_mut().zip(&self.pixels) {
            *shown = palette[usize::from(pixel.colour)].to_pixel();
        }
        picture
    }
}
