//! Footlight's own words in the window.

use std::rc::Rc;

use footlight_runtime::Point;
use media::font::{Font, FontRequest, Fonts};

use super::view::{Size, mix};

const INK: u32 = 0xFF_FFFF;
const BANNER_COLOUR: u32 = 0x30_2838;
/// Out of 256.
const BANNER_OPACITY: u32 = 230;
const BANNER_TEXT_SIZE: f64 = 14.0;
const CENTRED_TEXT_SIZE: f64 = 22.0;

/// The window's pixels.
pub struct Canvas<'a> {
    pub pixels: &'a mut [u32],
    width: i32,
    height: i32,
    /// The screen's pixels to a logical one.
    scale: f64,
}

impl<'a> Canvas<'a> {
    pub fn new(pixels: &'a mut [u32], size: Size, scale: f64) -> Self {
        Self { pixels, width: size[0] as i32, height: size[1] as i32, scale }
    }

    fn blend(&mut self, at: Point, colour: u32, weight: u32) {
        if (0..self.width).contains(&at.x) && (0..self.height).contains(&at.y) {
            let pixel = &mut self.pixels[at.y as usize * self.width as usize + at.x as usize];
            *pixel = mix(*pixel, colour, weight);
        }
    }

    fn write(&mut self, font: &Font, line: &str, top_left: Point) {
        let mut pen = top_left + Point::new(0, font.ascent());
        for character in line.chars() {
            for (offset, coverage) in font.glyph(character).pixels() {
                self.blend(pen + offset, INK, coverage.into());
            }
            pen.x += font.advance(character);
        }
    }
}

#[derive(Default)]
pub struct Lettering {
    fonts: Fonts,
}

impl Lettering {
    pub fn centre(&self, canvas: &mut Canvas<'_>, text: &str) {
        let font = self.font(CENTRED_TEXT_SIZE * canvas.scale);
        let lines = wrap(&font, text, canvas.width - 2 * font.size());
        let mut y = (canvas.height - line_height(&font) * lines.len() as i32) / 2;
        for line in lines {
            canvas.write(&font, &line, Point::new((canvas.width - width(&font, &line)) / 2, y));
            y += line_height(&font);
        }
    }

    /// Writes along the foot of the window. Gives the row at which the banner begins.
    pub fn banner(&self, canvas: &mut Canvas<'_>, text: &str) -> u32 {
        let font = self.font(BANNER_TEXT_SIZE * canvas.scale);
        let margin = font.size() / 2;
        let lines = wrap(&font, text, canvas.width - 2 * margin);
        let top = (canvas.height - line_height(&font) * lines.len() as i32 - 2 * margin).max(0);
        for pixel in &mut canvas.pixels[top as usize * canvas.width as usize..] {
            *pixel = mix(*pixel, BANNER_COLOUR, BANNER_OPACITY);
        }
        for (row, line) in (0..).zip(lines) {
            canvas.write(&font, &line, Point::new(margin, top + margin + row * line_height(&font)));
        }
        top as u32
    }

    fn font(&self, size: f64) -> Rc<Font> {
        let size = size.round() as i32;
        let name = "Arial";
        self.fonts.get(FontRequest { name, size, bold: false, italic: false, anti_aliased: true })
    }
}

fn line_height(font: &Font) -> i32 {
    font.ascent() + font.descent()
}

fn width(font: &Font, text: &str) -> i32 {
    text.chars().map(|character| font.advance(character)).sum()
}

/// Breaks between words, or within one that is too long for a line, as a path may be.
fn wrap(font: &Font, text: &str, widest: i32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split(['\r', '\n']) {
        let mut line = String::new();
        for character in paragraph.replace(char::is_control, " ").chars() {
            if !line.is_empty() && width(font, &line) + font.advance(character) > widest {
                let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
                lines.push(std::mem::replace(&mut line, rest));
            }
            line.push(character);
        }
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_where_they_can() {
        let font = Lettering::default().font(BANNER_TEXT_SIZE);
        // Digits are all of one width.
        let lines = wrap(&font, "12 345\r6789012", width(&font, "0000"));
        assert_eq!(lines, ["12 ", "345", "6789", "012"]);
    }
}
