//! Turns a layout into pixels.

use std::ops::Range;
use std::rc::Rc;

use director_formats::text::TextKind;
use footlight_core::{Picture, Point, Rect, Rgb};

use super::canvas::{self, Canvas};
use super::geometry::Geometry;
use super::{Line, TextLayout, button};
use crate::{Content, Image, OUTSIDE};

/// The part of a member's look that changes without moving any text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Appearance {
    /// Checks a check box or a radio button, and inverts a push button.
    pub hilite: bool,
    /// The mouse is held down on a button.
    pub pressed: bool,
    pub check_mark: CheckMark,
    /// The selected characters, shown inverted. An empty range shows the caret.
    pub selection: Option<Range<usize>>,
}

/// The values of `the checkBoxType`, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CheckMark {
    #[default]
    Cross,
    Square,
    Filled,
}

impl TextLayout {
    /// What a layer shows. It is rasterised when the stage first needs its pixels.
    pub fn content(self: &Rc<Self>, appearance: Appearance) -> Content {
        let (layout, (width, height)) = (Rc::clone(self), self.size());
        let key = (self.fingerprint, appearance.clone());
        let draw = move || layout.rasterise(&appearance);
        let image = Image::drawn(width as u32, height as u32, key, draw);
        Content::Text { image, paper: Some(self.paper()).filter(|&paper| paper != Rgb::WHITE) }
    }

    /// A picture of [`size`](Self::size) whose alpha is coverage: bare paper has none.
    pub fn rasterise(&self, appearance: &Appearance) -> Picture {
        let mut canvas = Canvas::new(self.geometry.outer);
        self.draw_box(&mut canvas);
        canvas.within(self.geometry.text, |canvas| {
            self.draw_text(canvas);
            if let Some(selection) = &appearance.selection {
                self.draw_selection(canvas, selection);
            }
        });
        if let TextKind::Button(kind) = self.kind {
            let middle = self.geometry.text.top + self.flow.lines[0].height / 2;
            button::draw(&mut canvas, kind, self.geometry.body, middle, appearance);
        }
        canvas.into_picture()
    }

    fn draw_box(&self, canvas: &mut Canvas) {
        let Geometry { outer, body, border, shadow, .. } = self.geometry;
        for strip in [Rect { left: body.right, ..outer }, Rect { top: body.bottom, ..outer }] {
            canvas.set(strip, OUTSIDE);
            canvas.within(body.offset(Point::new(shadow, shadow)), |canvas| {
                canvas.fill(strip, Rgb::BLACK);
            });
        }
        canvas.frame(body, border, Rgb::BLACK);
        if let Some(scroll_bar) = self.scroll_bar() {
            scroll_bar.draw(canvas);
        }
    }

    fn draw_text(&self, canvas: &mut Canvas) {
        let origin = self.text_origin();
        if let Some(picture) = &self.saved_picture {
            for (row, y) in picture.pixels().chunks(picture.width().max(1) as usize).zip(0..) {
                for (&pixel, x) in row.iter().zip(0..) {
                    let colour = Rgb::from_pixel(pixel);
                    canvas.cover(origin + Point::new(x, y), colour, canvas::alpha(pixel));
                }
            }
            return;
        }
        if self.text_shadow > 0 {
            self.draw_lines(canvas, origin + Point::new(self.text_shadow, self.text_shadow));
        }
        self.draw_lines(canvas, origin);
    }

    fn draw_lines(&self, canvas: &mut Canvas, origin: Point) {
        for line in self.visible_lines() {
            let cells = self.flow.cells[line.characters.clone()].iter();
            for cell in cells.take_while(|cell| cell.left <= self.geometry.text.width()) {
                let at = origin + Point::new(cell.left, line.baseline);
                self.flow.pens[cell.pen].draw(canvas, cell.character, at, cell.advance);
            }
        }
    }

    /// Includes a neighbour at each end, whose letters may reach into view.
    fn visible_lines(&self) -> &[Line] {
        let first = self.line_at(self.scroll_top).saturating_sub(1);
        let last = self.line_at(self.scroll_top.saturating_add(self.page_height())) + 1;
        &self.flow.lines[first..=last.min(self.flow.lines.len() - 1)]
    }

    fn draw_selection(&self, canvas: &mut Canvas, selection: &Range<usize>) {
        let (origin, width) = (self.text_origin(), self.geometry.text.width());
        let colour =
            self.flow.pens[self.flow.cells.get(selection.start).map_or(0, |cell| cell.pen)].colour;
        if selection.is_empty() {
            let line = &self.flow.lines[self.line_of(selection.start)];
            let x = (self.location_of(selection.start).x - 1).min(width - 1).max(0);
            canvas.fill(Rect::new(x, line.top, x + 1, line.bottom()).offset(origin), colour);
            return;
        }
        for line in self.visible_lines() {
            let Range { start, end } = line.characters;
            if selection.start < end && selection.end > start {
                let left =
                    if selection.start < start { 0 } else { self.location_of(selection.start).x };
                let runs_on = selection.end >= end && self.line_of(end) != self.line_of(start);
                let right = if runs_on { width } else { self.location_of(selection.end).x };
                canvas
                    .invert(Rect::new(left, line.top, right, line.bottom()).offset(origin), colour);
            }
        }
    }
}
