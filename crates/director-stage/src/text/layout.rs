//! A member's text laid out in its box, and the questions that it answers without drawing.

use director_formats::text::{BoxType, TextKind, TextMember};
use footlight_core::{Picture, Point, Rect, Rgb};
use media::font::Fonts;

use super::flow::Flow;
use super::geometry::Geometry;
use super::scroll_bar::ScrollBar;
use super::{Line, ScrollBarPart};
use crate::fingerprint::fingerprint;

/// Points are in one of two systems. *Box coordinates* start at the member's top left corner.
/// *Text coordinates* start at that of its text, and do not change when it scrolls.
/// Characters and lines count from 0, and a position beyond the end means the end.
#[derive(Debug)]
pub struct TextLayout {
    pub(super) kind: TextKind,
    pub(super) flow: Flow,
    pub(super) geometry: Geometry,
    pub(super) scroll_top: i32,
    pub(super) text_shadow: i32,
    pub(super) saved_picture: Option<Picture>,
    pub(super) fingerprint: u64,
    content_height: i32,
    paper: Rgb,
}

impl TextLayout {
    pub fn new(member: &TextMember, fonts: &Fonts) -> Self {
        let frame = &member.frame;
        let flow = Flow::new(member, Geometry::text_width(member), fonts);
        let saved_picture = member.content.saved_picture().cloned();
        let content_height = match &saved_picture {
            Some(picture) => picture.height() as i32,
            None => flow.lines.last().map_or(0, Line::bottom),
        };
        let scrolls = frame.box_type != BoxType::Adjust;
        Self {
            kind: member.kind,
            geometry: Geometry::new(member, content_height),
            flow,
            scroll_top: if scrolls { frame.scroll_top.clamp(0, content_height) } else { 0 },
            text_shadow: frame.text_shadow,
            saved_picture,
            fingerprint: fingerprint(member),
            content_height,
            paper: frame.background,
        }
    }

    /// The width and height of the member, with its border, margin, shadow and scroll bar.
    pub fn size(&self) -> (i32, i32) {
        (self.geometry.outer.width(), self.geometry.outer.height())
    }

    pub fn paper(&self) -> Rgb {
        self.paper
    }

    /// Where text shows, in box coordinates.
    pub fn text_area(&self) -> Rect {
        self.geometry.text
    }

    /// Add it to a point in text coordinates for box coordinates; subtract it for the reverse.
    pub fn text_origin(&self) -> Point {
        self.geometry.text.top_left() - Point::new(0, self.scroll_top)
    }

    /// The height of all the text, whether it shows or not.
    pub fn content_height(&self) -> i32 {
        self.content_height
    }

    pub fn page_height(&self) -> i32 {
        self.geometry.text.height()
    }

    /// The lines after wrapping. There is always one.
    pub fn lines(&self) -> &[Line] {
        &self.flow.lines
    }

    pub fn line_of(&self, position: usize) -> usize {
        self.lines().partition_point(|line| line.characters.start <= position).saturating_sub(1)
    }

    /// The line nearest to a height in text coordinates.
    pub fn line_at(&self, y: i32) -> usize {
        self.lines().partition_point(|line| line.top <= y).saturating_sub(1)
    }

    /// The left end of a character's baseline, in text coordinates.
    pub fn location_of(&self, position: usize) -> Point {
        let line = &self.lines()[self.line_of(position)];
        let line_end = || self.flow.cells[line.characters.clone()].last().map(|cell| cell.right());
        let x = self.flow.cells.get(position).map(|cell| cell.left).or_else(line_end);
        Point::new(x.unwrap_or(line.left), line.baseline)
    }

    /// The character under a point in text coordinates, or the nearest one on that line.
    /// `None` above and below the text, and on an empty last line.
    pub fn character_at(&self, point: Point) -> Option<usize> {
        let line = &self.lines()[self.line_at(point.y)];
        let cells = &self.flow.cells[line.characters.clone()];
        let passed = cells.partition_point(|cell| cell.right() <= point.x);
        let index = passed.min(cells.len().checked_sub(1)?);
        (0..self.content_height).contains(&point.y).then_some(line.characters.start + index)
    }

    /// As [`Self::character_at`], but `None` beside the text too.
    pub fn character_under(&self, point: Point) -> Option<usize> {
        let position = self.character_at(point)?;
        let cell = self.flow.cells[position];
        (cell.left..cell.right()).contains(&point.x).then_some(position)
    }

    /// Where a click at a point in text coordinates puts the caret.
    pub fn caret_at(&self, point: Point) -> usize {
        let index = self.line_at(point.y);
        let line = &self.lines()[index];
        let cells = &self.flow.cells[line.characters.clone()];
        let passed = cells.partition_point(|cell| cell.left + cell.advance / 2 <= point.x);
        // The position after a line's last character belongs to the next line.
        let has_next = index + 1 < self.lines().len();
        line.characters.start + passed.min(cells.len().saturating_sub(has_next.into()))
    }

    /// A character that the fonts cannot draw, if the text has any.
    pub fn missing_character(&self) -> Option<char> {
        let cells = self.flow.cells.iter().filter(|_| self.saved_picture.is_none());
        let mut printable = cells.filter(|cell| !cell.character.is_control());
        let missing = printable.find(|cell| !self.flow.pens[cell.pen].font.has(cell.character));
        missing.map(|cell| cell.character)
    }

    /// The scroll position that shows the last line at the bottom.
    pub fn last_scroll_top(&self) -> i32 {
        (self.content_height - self.page_height()).max(0)
    }

    /// The nearest scroll position at which a character shows.
    pub fn scroll_top_showing(&self, position: usize) -> i32 {
        let line = &self.lines()[self.line_of(position)];
        self.scroll_top.max(line.bottom() - self.page_height()).min(line.top)
    }

    /// Takes a point in box coordinates.
    pub fn scroll_bar_part_at(&self, point: Point) -> Option<ScrollBarPart> {
        self.scroll_bar()?.part_at(point)
    }

    /// The scroll position after one step of using a part, with the mouse at `point` in box
    /// coordinates.
    pub fn scroll_top_after(&self, part: ScrollBarPart, point: Point) -> i32 {
        let line = self.lines()[self.line_at(self.scroll_top)].height;
        let page = (self.page_height() - line).max(line);
        let wanted = match part {
            ScrollBarPart::LineUp => self.scroll_top - line,
            ScrollBarPart::PageUp => self.scroll_top - page,
            ScrollBarPart::Thumb => {
                self.scroll_bar().map_or(self.scroll_top, |bar| bar.position_for_thumb(point.y))
            }
            ScrollBarPart::PageDown => self.scroll_top + page,
            ScrollBarPart::LineDown => self.scroll_top + line,
        };
        wanted.clamp(0, self.last_scroll_top())
    }

    pub(super) fn scroll_bar(&self) -> Option<ScrollBar> {
        let rect = self.geometry.scroll_bar?;
        Some(ScrollBar { rect, position: self.scroll_top, maximum: self.last_scroll_top() })
    }
}
