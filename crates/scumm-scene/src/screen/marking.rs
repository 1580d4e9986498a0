//! Putting text, boxes and the images of verbs on the screen. All places are the screen's.

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use super::{Area, Mark, Paint, SCREEN_WIDTH};
use crate::resources::STRIP_WIDTH;
use crate::{Error, Game, Scene};

/// Where and how the next character is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pen {
    /// At the top of the line.
    pub position: Point,
    /// The last column that may be written on. A character that passes it is left out.
    pub right: i32,
    pub charset: u8,
    pub colour: u8,
    /// Speech lies over everything until it is cleared. Other text is part of the scenery.
    pub is_speech: bool,
}

impl Pen {
    pub fn new(position: Point, charset: u8, colour: u8) -> Self {
        Self { position, right: SCREEN_WIDTH - 1, charset, colour, is_speech: false }
    }
}

impl Scene {
    /// Writes one character and moves the pen on. Returns what the character covers.
    pub fn write(
        &mut self,
        game: &Game,
        pen: &mut Pen,
        character: u8,
    ) -> Result<Option<Rect>, Error> {
        /// Games pad names with this, to leave room for longer ones.
        const PADDING: u8 = b'@';
        let charset = game.charset(pen.charset)?;
        let Some(glyph) = charset.glyph(character).filter(|_| character != PADDING) else {
            return Ok(None);
        };
        let (start, bounds) = (pen.position, glyph.bounds.offset(pen.position));
        pen.position.x = bounds.right;
        let line = [start.y, start.y.saturating_add(charset.height)];
        let area = line.into_iter().find_map(|y| self.screen.area_at(y));
        let fits = bounds.left >= 0 && bounds.right <= pen.right.saturating_add(1);
        let Some(area) = area.filter(|_| fits) else { return Ok(None) };
        let mut colours = *self.charset_colours.get(&pen.charset).unwrap_or(&charset.colours);
        colours[1] = pen.colour;
        let paint = |by| Paint::Glyph { pen: start + by, charset: pen.charset, character, colours };
        if !pen.is_speech {
            self.mark(area, bounds, paint);
        } else if let Some(clip) = bounds.intersection(self.screen.bounds(area)) {
            self.screen.speech.add(Mark { clip, paint: paint(Point::default()) });
        }
        Ok(Some(bounds))
    }

    /// Replaces a charset's [`crate::Charset::colours`].
    pub fn set_charset_colours(&mut self, charset: u8, colours: [u8; 16]) {
        self.charset_colours.insert(charset, colours);
    }

    /// Fills the box that has these two pixels as corners, within the area of the first. With
    /// no colour, it brings back the room.
    pub fn draw_box(&mut self, one: Point, other: Point, colour: Option<u8>) {
        let Some(area) = self.screen.area_at(one.y) else { return };
        let bounds = Rect::sized(one, 1, 1).union(Rect::sized(other, 1, 1));
        match colour {
            Some(colour) => self.mark(area, bounds, |_| Paint::Fill(colour)),
            None => self.erase(bounds, 0),
        }
    }

    /// Takes away text and images. Over the room, that shows again; elsewhere, `colour`.
    pub fn erase(&mut self, bounds: Rect, colour: u8) {
        let Some(area) = self.screen.area_at(bounds.top.max(0)) else { return };
        let Some(bounds) = bounds.intersection(self.screen.bounds(area)) else { return };
        self.screen.speech.cut(bounds);
        if area == Area::Main && self.room() != 0 {
            self.screen.overlay.cut(bounds.offset(self.room_origin()));
        } else {
            self.mark(area, bounds, |_| Paint::Fill(colour));
        }
    }

    /// Draws an object's first image, starting on the edge of a strip. Returns its size,
    /// placed at `at`.
    pub fn draw_verb_image(
        &mut self,
        game: &Game,
        room: u8,
        object: u16,
        at: Point,
    ) -> Result<Rect, Error> {
        let found = game.room(room)?.object(object).ok_or(Error::NoObject { room, object })?;
        let corner = Point::new(at.x / STRIP_WIDTH * STRIP_WIDTH, at.y);
        let sized = |corner| Rect::sized(corner, found.bounds.width(), found.bounds.height());
        if let (Some(image), Some(area)) = (found.images.get(&1), self.screen.area_at(at.y)) {
            image.bitmap()?;
            self.mark(area, sized(corner), |by| Paint::Image { corner: corner + by, room, object });
        }
        Ok(sized(at))
    }

    /// `paint` is given the offset from the screen's coordinates to those of the layer.
    fn mark(&mut self, area: Area, bounds: Rect, paint: impl Fn(Point) -> Paint) {
        let Some(clip) = bounds.intersection(self.screen.bounds(area)) else { return };
        let (by, layer) = match area {
            Area::Main => (self.room_origin(), &mut self.screen.overlay),
            Area::Text | Area::Verbs => (Point::default(), &mut self.screen.panels),
        };
        layer.add(Mark { clip: clip.offset(by), paint: paint(by) });
    }
}
