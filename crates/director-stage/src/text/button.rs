//! Push buttons, check boxes and radio buttons, in the style of System 7.

use director_formats::text::ButtonKind;
use footlight_core::{Point, Rect, Rgb};

use super::canvas::Canvas;
use super::{Appearance, CheckMark};
use crate::OUTSIDE;

const MARK_SIZE: i32 = 12;
/// How far the rows of a rounded shape are indented, from its top edge inwards.
const PUSH_CORNER: &[i32] = &[3, 1, 1];
const CIRCLE: &[i32] = &[4, 2, 1, 1];
const DOT: &[i32] = &[1];

/// Draws over the label, which is already there. `middle` is halfway down its first line.
pub(super) fn draw(
    canvas: &mut Canvas,
    kind: ButtonKind,
    body: Rect,
    middle: i32,
    appearance: &Appearance,
) {
    let mark = Rect::sized(Point::new(1, (middle - MARK_SIZE / 2).max(0)), MARK_SIZE, MARK_SIZE);
    let thickness = 1 + i32::from(appearance.pressed);
    match kind {
        ButtonKind::Push => draw_push_button(canvas, body, appearance.hilite != appearance.pressed),
        ButtonKind::CheckBox => {
            canvas.frame(mark, thickness, Rgb::BLACK);
            if appearance.hilite {
                draw_check(canvas, mark, appearance.check_mark);
            }
        }
        ButtonKind::Radio => {
            outline(canvas, mark, CIRCLE, thickness);
            if appearance.hilite {
                rows(inset(mark, 3), DOT).for_each(|row| canvas.fill(row, Rgb::BLACK));
            }
        }
    }
}

fn draw_push_button(canvas: &mut Canvas, body: Rect, inverted: bool) {
    if inverted {
        canvas.invert(body, Rgb::BLACK);
    }
    for row in rows(body, PUSH_CORNER) {
        canvas.set(Rect { left: body.left, right: row.left, ..row }, OUTSIDE);
        canvas.set(Rect { left: row.right, right: body.right, ..row }, OUTSIDE);
    }
    outline(canvas, body, PUSH_CORNER, 1);
}

fn draw_check(canvas: &mut Canvas, mark: Rect, check_mark: CheckMark) {
    match check_mark {
        CheckMark::Cross => {
            for step in 0..MARK_SIZE {
                for x in [mark.left + step, mark.right - 1 - step] {
                    canvas.cover(Point::new(x, mark.top + step), Rgb::BLACK, u8::MAX);
                }
            }
        }
        CheckMark::Square => canvas.fill(inset(mark, 2), Rgb::BLACK),
        CheckMark::Filled => canvas.fill(mark, Rgb::BLACK),
    }
}

fn inset(rect: Rect, by: i32) -> Rect {
    Rect::new(rect.left + by, rect.top + by, rect.right - by, rect.bottom - by)
}

fn rows(rect: Rect, corner: &[i32]) -> impl Iterator<Item = Rect> {
    (rect.top..rect.bottom).map(move |y| {
        let indent = indent(corner, (y - rect.top).min(rect.bottom - 1 - y));
        Rect::new(rect.left + indent, y, rect.right - indent, y + 1)
    })
}

fn indent(corner: &[i32], depth: i32) -> i32 {
    corner.get(depth as usize).copied().unwrap_or(0)
}

fn outline(canvas: &mut Canvas, rect: Rect, corner: &[i32], thickness: i32) {
    for row in rows(rect, corner) {
        let depth = (row.top - rect.top).min(rect.bottom - row.bottom);
        // Each end of a row reaches to where the row outside it starts, so there are no gaps.
        let length = if depth < thickness {
            row.width()
        } else {
            (indent(corner, depth - 1) - indent(corner, depth)).max(1) + thickness - 1
        };
        canvas.fill(Rect { right: row.left + length, ..row }, Rgb::BLACK);
        canvas.fill(Rect { left: row.right - length, ..row }, Rgb::BLACK);
    }
}
