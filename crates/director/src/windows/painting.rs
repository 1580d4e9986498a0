//! The picture of the stage with the windows and menus over and around it.

use footlight_core::{Picture, Point, Rect, Rgb};

use super::Layout;
use super::canvas::{Canvas, Lettering};
use super::layout::{Pane, Part};
use super::menus::{ITEM_MARGIN, Item, MenuLayout, TITLE_MARGIN};
use crate::Vm;

const DESKTOP: Rgb = Rgb::new(0x40, 0x44, 0x50);
const FACE: Rgb = Rgb::new(0xDD, 0xDD, 0xDD);
const ACTIVE: Rgb = Rgb::new(0x33, 0x4F, 0x8C);
const DIMMED: Rgb = Rgb::new(0x88, 0x88, 0x88);
const INK: Rgb = Rgb::BLACK;

const RISING: Point = Point::new(1, -1);
const FALLING: Point = Point::new(1, 1);
/// Between the edge of a box in a title bar and the sign in it.
const SIGN_MARGIN: i32 = 3;

pub fn paint(vm: &mut Vm, layout: &Layout, old: Picture) -> Picture {
    let mut canvas = Canvas::new(layout.extent, old, Lettering::new(vm));
    let covered = layout.panes.iter().find(|pane| pane.mask.is_none()).map(|pane| pane.content);
    canvas.fill_around(covered.unwrap_or_default(), DESKTOP);
    for pane in &layout.panes {
        if pane.style.is_some() {
            paint_frame(&mut canvas, pane);
        }
        let movie = vm.host.movie_in_mut(pane.window);
        let mut paint_content = |canvas: &mut Canvas| {
            if !pane.placement.area.encloses(pane.content) {
                canvas.fill(pane.content, movie.palette().resolve(movie.stage_color));
            }
            canvas.show(movie.stage.picture(), pane.placement, pane.content);
        };
        match &pane.mask {
            Some(mask) => {
                canvas.through_stencil(pane.content, |point| pane.is_in(mask, point), paint_content)
            }
            None => paint_content(&mut canvas),
        }
    }
    if let Some(menus) = &layout.menus {
        paint_menus(&mut canvas, menus);
    }
    canvas.picture
}

fn paint_frame(canvas: &mut Canvas, pane: &Pane) {
    let parts = pane.parts();
    for &(part, rect) in &parts {
        let Rect { left, top, right, bottom } = rect;
        let sign = Rect::new(
            left + SIGN_MARGIN,
            top + SIGN_MARGIN,
            right - SIGN_MARGIN,
            bottom - SIGN_MARGIN,
        );
        canvas.fill(rect, FACE);
        match part {
            Part::Border | Part::Content => canvas.outline(rect, INK),
            Part::TitleBar => {
                let boxes =
                    parts.iter().filter(|(_, inner)| *inner != rect && rect.encloses(*inner));
                let right = boxes.map(|(_, inner)| inner.left).min().unwrap_or(right);
                canvas.fill(rect, if pane.is_active { ACTIVE } else { DIMMED });
                let room = Rect::new(left + TITLE_MARGIN, top, right - SIGN_MARGIN, bottom);
                canvas.write(room, &pane.title, Rgb::WHITE);
            }
            Part::CloseBox => {
                canvas.stroke(sign.top_left(), FALLING, sign.width(), INK);
                canvas.stroke(Point::new(sign.left, sign.bottom - 1), RISING, sign.width(), INK);
            }
            Part::ZoomBox => canvas.outline(sign, INK),
            Part::MinimizeBox => canvas.fill(Rect { top: sign.bottom - 1, ..sign }, INK),
            Part::Grip => {
                for length in (2..rect.height().min(rect.width())).step_by(3) {
                    canvas.stroke(Point::new(right - length, bottom - 1), RISING, length, INK);
                }
            }
        }
    }
}

fn paint_menus(canvas: &mut Canvas, menus: &MenuLayout) {
    let open = menus.pulled_down.as_ref();
    canvas.fill(menus.bar, FACE);
    canvas.fill(Rect { top: menus.bar.bottom - 1, ..menus.bar }, DIMMED);
    for (index, (rect, name)) in menus.titles.iter().enumerate() {
        let ink = highlight(canvas, *rect, open.is_some_and(|open| open.menu == index));
        canvas.write(Rect { left: rect.left + TITLE_MARGIN, ..*rect }, name, ink);
    }
    let Some(open) = open else { return };
    canvas.fill(open.rect, FACE);
    for (index, (rect, item)) in open.items.iter().enumerate() {
        let ink = highlight(canvas, *rect, open.pointed_at == Some(index));
        paint_item(canvas, *rect, item, if item.enabled { ink } else { DIMMED });
    }
    canvas.outline(open.rect, INK);
}

/// Gives the colour to write in.
fn highlight(canvas: &mut Canvas, rect: Rect, is_lit: bool) -> Rgb {
    if !is_lit {
        return INK;
    }
    canvas.fill(rect, ACTIVE);
    Rgb::WHITE
}

fn paint_item(canvas: &mut Canvas, rect: Rect, item: &Item, ink: Rgb) {
    let middle = rect.top + rect.height() / 2;
    if item.is_separator() {
        return canvas.fill(Rect { top: middle, bottom: middle + 1, ..rect }, DIMMED);
    }
    let shortcut_left = rect.right - 5 * ITEM_MARGIN / 2;
    canvas.write(
        Rect { left: rect.left + ITEM_MARGIN, right: shortcut_left, ..rect },
        &item.name,
        ink,
    );
    if let Some(key) = item.shortcut {
        canvas.write(Rect { left: shortcut_left, ..rect }, &format!("Ctrl+{key}"), ink);
    }
    if item.checked {
        let start = Point::new(rect.left + ITEM_MARGIN / 4, middle);
        canvas.stroke(start, FALLING, SIGN_MARGIN, ink);
        canvas.stroke(
            start + Point::new(SIGN_MARGIN, SIGN_MARGIN),
            RISING,
            2 * SIGN_MARGIN + 1,
            ink,
        );
    }
}
