//! Fonts, the text that is fixed in a movie, and the fields that show its variables.

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_core::{Picture, Rect, Rgb};
use media::font::{FontRequest, Fonts};
use swf::{FontFlag, FontInfoFlag, TextAlign};

use super::Movie;
use super::outlines::{self, bounds, color, key};
use crate::shape::outline;
use crate::{Bounds, Color, Drawing, Matrix, Paint, Shape, Spot, Tint};

/// The size that glyphs are stored at, in pixels.
const EM: f64 = 1024.0 / 20.0;
/// Between a field's edge and its text.
const GUTTER: f64 = 2.0;
const MOST_CHARACTERS: usize = 1 << 14;
const LARGEST_DEVICE_SIZE: f64 = 128.0;

#[derive(Default)]
pub struct Font {
    name: String,
    bold: bool,
    italic: bool,
    glyphs: Vec<Rc<Shape>>,
    /// How much larger than [`EM`] they are stored.
    fineness: f64,
    /// The glyph of each character, and its advance. These and the metrics are in ems.
    characters: BTreeMap<u32, (usize, f64)>,
    ascent: f64,
    descent: f64,
}

impl Font {
    pub fn bare(font: &swf::FontV1) -> Self {
        let glyph = |(records, index): (&Vec<_>, _)| outlines::glyph(key(font.id, index), records);
        Self {
            glyphs: font.glyphs.iter().zip(0..=u16::MAX).map(glyph).collect(),
            fineness: 1.0,
            ..Self::default()
        }
    }

    pub fn new(font: &swf::Font, movie: &Movie) -> Self {
        let fineness = if font.version > 2 { 20.0 } else { 1.0 };
        let ems = |units: u16| f64::from(units) / 1024.0 / fineness;
        let glyph =
            |(it, index): (&swf::Glyph, _)| outlines::glyph(key(font.id, index), &it.shape_records);
        let measured = font.glyphs.iter().enumerate().filter(|_| font.layout.is_some());
        Self {
            name: movie.text(font.name),
            bold: font.flags.contains(FontFlag::IS_BOLD),
            italic: font.flags.contains(FontFlag::IS_ITALIC),
            glyphs: font.glyphs.iter().zip(0..=u16::MAX).map(glyph).collect(),
            fineness,
            characters: measured
                .map(|(index, it)| (it.code.into(), (index, ems(it.advance))))
                .collect(),
            ascent: font.layout.as_ref().map_or(0.0, |it| ems(it.ascent)),
            descent: font.layout.as_ref().map_or(0.0, |it| ems(it.descent)),
        }
    }

    pub fn describe(&mut self, info: &swf::FontInfo, movie: &Movie) {
        self.name = movie.text(info.name);
        self.bold = info.flags.contains(FontInfoFlag::IS_BOLD);
        self.italic = info.flags.contains(FontInfoFlag::IS_ITALIC);
    }

    fn draw(&self, glyph: usize, size: f64, placing: &Matrix, tint: Tint, drawing: &mut Drawing) {
        let scale = size / EM / self.fineness;
        if let Some(shape) = self.glyphs.get(glyph) {
            drawing.add(shape.clone(), Matrix::scaling(scale, scale).then(placing), tint);
        }
    }
}

/// Glyphs are white.
fn coloring(color: Color) -> Tint {
    Tint { factors: color.map(|part| i16::from(part) + i16::from(part > 0)), terms: [0; 4] }
}

pub fn fixed(text: &swf::Text, fonts: &BTreeMap<u16, Rc<Font>>) -> Drawing {
    let (mut drawing, placing) = (Drawing::default(), outlines::matrix(&text.matrix));
    let (mut font, mut size, mut tint, mut pen) = (None, 0.0, Tint::NONE, Spot::default());
    for record in &text.records {
        font = record.font_id.map_or(font, |id| fonts.get(&id));
        size = record.height.map_or(size, |it| it.to_pixels());
        tint = record.color.map_or(tint, |it| coloring(color(it)));
        pen.x = record.x_offset.map_or(pen.x, |it| it.to_pixels());
        pen.y = record.y_offset.map_or(pen.y, |it| it.to_pixels());
        for glyph in &record.glyphs {
            if let Some(font) = font {
                font.draw(
                    glyph.index as usize,
                    size,
                    &Matrix::moving(pen).then(&placing),
                    tint,
                    &mut drawing,
                );
            }
            pen.x += swf::Twips::new(glyph.advance).to_pixels();
        }
    }
    drawing
}

pub struct TextField {
    pub variable: String,
    pub initial_text: String,
    id: u16,
    bounds: Bounds,
    font: Rc<Font>,
    size: f64,
    color: Color,
    layout: Option<swf::TextLayout>,
    flags: swf::EditTextFlag,
    most_characters: u16,
}

/// A field's font as it is drawn.
enum Face<'a> {
    Embedded(&'a Font),
    /// One of the computer's, with how many of its pixels make one of the field's.
    Device(Rc<media::font::Font>, f64),
}

impl TextField {
    pub(super) fn new(
        field: &swf::EditText,
        fonts: &BTreeMap<u16, Rc<Font>>,
        movie: &Movie,
    ) -> Self {
        Self {
            variable: movie.text(field.variable_name()),
            initial_text: field.initial_text().map(|it| movie.text(it)).unwrap_or_default(),
            id: field.id(),
            bounds: bounds(field.bounds()),
            font: field.font_id().and_then(|id| fonts.get(&id).cloned()).unwrap_or_default(),
            size: field.height().map_or(12.0, |it| it.to_pixels()),
            color: color(field.color().unwrap_or(swf::Color::BLACK)),
            layout: field.layout().cloned(),
            flags: field.flags(),
            most_characters: field.max_length().filter(|&most| most > 0).unwrap_or(u16::MAX),
        }
    }

    pub fn is_editable(&self) -> bool {
        !self.flags.contains(swf::EditTextFlag::READ_ONLY)
    }

    /// Whether a character can be typed after `text`.
    pub fn takes(&self, character: char, text: &str) -> bool {
        let is_line_break = character == '\r' && self.flags.contains(swf::EditTextFlag::MULTILINE);
        (is_line_break || !character.is_control())
            && text.chars().count() < self.most_characters.into()
    }

    pub fn paper(&self) -> Shape {
        Shape::rectangle(key(self.id, 0), self.bounds, Rgb::WHITE.into())
    }

    pub fn draw(&self, text: &str, fonts: &Fonts, to: &Matrix, tint: &Tint, drawing: &mut Drawing) {
        let paper = self.paper();
        let mut window = Drawing::default();
        window.add(Rc::new(paper.clone()), *to, Tint::NONE);
        if self.flags.contains(swf::EditTextFlag::BORDER) {
            let framed = paper.stroked(Rgb::BLACK.into(), 0.0, outline(self.bounds));
            drawing.add(Rc::new(Shape { key: key(self.id, 1), ..framed }), *to, *tint);
        }
        let (face, ink) = (self.face(fonts, to), coloring(self.color).then(tint));
        let measure = |part: fn(&swf::TextLayout) -> swf::Twips| {
            self.layout.as_ref().map_or(0.0, |it| part(it).to_pixels())
        };
        let left = self.bounds.least.x + GUTTER + measure(|it| it.left_margin);
        let room = self.bounds.most.x - GUTTER - measure(|it| it.right_margin) - left;
        let (ascent, descent) = match &face {
            Face::Embedded(font) => (font.ascent * self.size, font.descent * self.size),
            Face::Device(font, scale) => {
                (f64::from(font.ascent()) / scale, f64::from(font.descent()) / scale)
            }
        };
        let (mut letters, mut top) = (Drawing::default(), self.bounds.least.y + GUTTER);
        for line in self.lines(&self.shown(text), &face, room) {
            let spare = (room - self.width(&face, line.trim_end())).max(0.0);
            let mut x = left
                + match self.layout.as_ref().map(|it| it.align) {
                    Some(TextAlign::Right) => spare,
                    Some(TextAlign::Center) => spare / 2.0,
                    _ => 0.0,
                };
            for character in line.chars().filter(|_| top < self.bounds.most.y) {
                if x < self.bounds.most.x {
                    let pen = Matrix::moving(Spot::new(x, top + ascent)).then(to);
                    self.letter(&face, character, &pen, ink, &mut letters);
                }
                x += self.advance(&face, character);
            }
            top += ascent + descent + measure(|it| it.leading);
        }
        let is_inside = |outer: Bounds, inner: Bounds| outer.pixels().encloses(inner.pixels());
        match window.bounds().zip(letters.bounds()) {
            Some((outer, inner)) if !is_inside(outer, inner) => drawing.add_masked(window, letters),
            _ => drawing.append(letters),
        }
    }

    fn face(&self, fonts: &Fonts, to: &Matrix) -> Face<'_> {
        let Font { name, bold, italic, characters, .. } = &*self.font;
        if self.flags.contains(swf::EditTextFlag::USE_OUTLINES) && !characters.is_empty() {
            return Face::Embedded(&self.font);
        }
        let name = match name.trim_end_matches('\0') {
            "_sans" => "Arial",
            "_serif" | "" => "Times New Roman",
            "_typewriter" => "Courier New",
            name => name,
        };
        let scale = to.down.length().max(f64::EPSILON);
        let size = libm::round((self.size * scale).min(LARGEST_DEVICE_SIZE)) as i32;
        let request = FontRequest { name, size, bold: *bold, italic: *italic, anti_aliased: false };
        Face::Device(fonts.get(request), scale)
    }

    fn shown(&self, text: &str) -> String {
        let text: String = text.chars().take(MOST_CHARACTERS).collect();
        let text =
            if self.flags.contains(swf::EditTextFlag::HTML) { without_tags(&text) } else { text };
        match self.flags.contains(swf::EditTextFlag::PASSWORD) {
            true => text.chars().map(|_| '*').collect(),
            false => text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    fn lines(&self, text: &str, face: &Face, room: f64) -> Vec<String> {
        let (mut lines, wraps) = (Vec::new(), self.flags.contains(swf::EditTextFlag::WORD_WRAP));
        for paragraph in text.split('\n') {
            let (mut line, mut used) = (String::new(), 0.0);
            for word in paragraph.split_inclusive(' ') {
                if wraps && used > 0.0 && used + self.width(face, word.trim_end()) > room {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line += word;
                used += self.width(face, word);
            }
            lines.push(line);
        }
        lines
    }

    fn width(&self, face: &Face, text: &str) -> f64 {
        text.chars().map(|character| self.advance(face, character)).sum()
    }

    fn advance(&self, face: &Face, character: char) -> f64 {
        match face {
            Face::Embedded(font) => {
                font.characters.get(&u32::from(character)).map_or(0.0, |it| it.1 * self.size)
            }
            Face::Device(font, scale) => f64::from(font.advance(character)) / scale,
        }
    }

    fn letter(&self, face: &Face, character: char, pen: &Matrix, ink: Tint, drawing: &mut Drawing) {
        match face {
            Face::Embedded(font) => {
                if let Some(&(glyph, _)) = font.characters.get(&u32::from(character)) {
                    font.draw(glyph, self.size, pen, ink, drawing);
                }
            }
            Face::Device(font, _) => {
                let key = 1 << 60
                    | (font.size() as u64) << 48
                    | u64::from(self.id) << 32
                    | u64::from(character);
                if let Some(shape) = stamp(key, &font.glyph(character)) {
                    drawing.add(Rc::new(shape), Matrix::moving(pen.shift.rounded().into()), ink);
                }
            }
        }
    }
}

/// The pixels of a device font's glyph, which Flash neither stretched nor turned.
fn stamp(key: u64, glyph: &media::font::Glyph) -> Option<Shape> {
    let rect = glyph.pixels().map(|(point, _)| Rect::sized(point, 1, 1)).reduce(Rect::union)?;
    let mut picture = Picture::filled(rect.width() as u32, rect.height() as u32, 0);
    for (point, coverage) in glyph.pixels() {
        let at = (point.y - rect.top) * rect.width() + point.x - rect.left;
        picture.pixels_mut()[at as usize] = u32::from_be_bytes([coverage, 255, 255, 255]);
    }
    let matrix = Matrix::moving(rect.top_left().into());
    Some(Shape::rectangle(
        key,
        rect.into(),
        Paint::Bitmap { picture: Rc::new(picture), repeats: false, matrix },
    ))
}

fn without_tags(html: &str) -> String {
    let mut text = String::new();
    for (index, piece) in html.split('<').enumerate() {
        let (tag, words) = piece.split_once('>').filter(|_| index > 0).unwrap_or(("", piece));
        if ["br", "br/", "/p", "/li"].iter().any(|own| own.eq_ignore_ascii_case(tag)) {
            text.push('\n');
        }
        text += words;
    }
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&apos;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    entities.iter().fold(text, |text, (entity, character)| text.replace(entity, character))
}
