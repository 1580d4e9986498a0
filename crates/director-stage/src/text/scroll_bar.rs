//! The scroll bar of a scrolling box.

use footlight_core::{Point, Rect, Rgb};

use super::canvas::Canvas;
use super::geometry::SCROLL_BAR_WIDTH;

const FACE: Rgb = Rgb::new(0xCC, 0xCC, 0xCC);
const TRACK: Rgb = Rgb::new(0xEE, 0xEE, 0xEE);
const DISABLED: Rgb = Rgb::new(0x88, 0x88, 0x88);
const ARROW_ROWS: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum ScrollBarPart {
    LineUp,
    PageUp,
    Thumb,
    PageDown,
    LineDown,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ScrollBar {
    pub rect: Rect,
    pub position: i32,
    pub maximum: i32,
}

impl ScrollBar {
    pub fn part_at(self, point: Point) -> Option<ScrollBarPart> {
        let (up, down) = self.arrows();
        if up.contains(point) {
            return Some(ScrollBarPart::LineUp);
        }
        if down.contains(point) {
            return Some(ScrollBarPart::LineDown);
        }
        let thumb = self.thumb().filter(|_| self.rect.contains(point))?;
        Some(if point.y < thumb.top {
            ScrollBarPart::PageUp
        } else if point.y < thumb.bottom {
            ScrollBarPart::Thumb
        } else {
            ScrollBarPart::PageDown
        })
    }

    /// The scroll position that puts the middle of the thumb at `y`.
    pub fn position_for_thumb(self, y: i32) -> i32 {
        let travel = self.travel().max(1);
        let moved = y.saturating_sub(self.arrows().0.bottom + SCROLL_BAR_WIDTH / 2);
        scale(moved.clamp(0, travel), self.maximum, travel)
    }

    pub fn draw(self, canvas: &mut Canvas) {
        canvas.fill(self.rect, TRACK);
        canvas.frame(self.rect, 1, Rgb::BLACK);
        let (up, down) = self.arrows();
        for part in [up, down].into_iter().chain(self.thumb()) {
            canvas.fill(part, FACE);
            canvas.frame(part, 1, Rgb::BLACK);
        }
        let colour = if self.maximum > 0 { Rgb::BLACK } else { DISABLED };
        let middle = self.rect.left + SCROLL_BAR_WIDTH / 2;
        let gap = (up.height() - ARROW_ROWS) / 2;
        for row in 0..ARROW_ROWS {
            for y in [up.top + gap + row, down.bottom - 1 - gap - row] {
                canvas.fill(Rect::new(middle - 1 - row, y, middle + 1 + row, y + 1), colour);
            }
        }
    }

    fn arrows(self) -> (Rect, Rect) {
        let (rect, height) = (self.rect, SCROLL_BAR_WIDTH.min(self.rect.height() / 2));
        (Rect { bottom: rect.top + height, ..rect }, Rect { top: rect.bottom - height, ..rect })
    }

    /// How far the thumb can move between the arrows, all three being square.
    fn travel(self) -> i32 {
        self.rect.height() - 3 * SCROLL_BAR_WIDTH
    }

    fn thumb(self) -> Option<Rect> {
        (self.maximum > 0 && self.travel() > 0).then(|| {
            let moved = scale(self.position.min(self.maximum), self.travel(), self.maximum);
            self.arrows().0.offset(Point::new(0, SCROLL_BAR_WIDTH + moved))
        })
    }
}

fn scale(value: i32, numerator: i32, denominator: i32) -> i32 {
    (i64::from(value) * i64::from(numerator) / i64::from(denominator)) as i32
}
