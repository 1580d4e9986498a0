//! Buttons with pictures that the bundled fonts lack.

use egui::{Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::theme::{ACCENT, TEXT};

const BUTTON_SIZE: Vec2 = vec2(26.0, 26.0);

#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    Rewind,
    FastForward,
    StepBack,
    StepForward,
    Loud,
    Silent,
    Folder,
    File,
    Tick,
}

pub fn button(ui: &mut Ui, icon: Icon, is_lit: bool, hint: &str) -> Response {
    // It senses drags, so that it stays held however long the mouse button is.
    let (rect, response) = ui.allocate_exact_size(BUTTON_SIZE, Sense::CLICK | Sense::DRAG);
    if response.hovered() {
        ui.painter().rect_filled(rect, 4.0, ui.style().interact(&response).bg_fill);
    }
    paint(ui.painter(), icon, rect.center(), if is_lit { ACCENT } else { TEXT });
    response.on_hover_text(hint)
}

pub fn paint(painter: &Painter, icon: Icon, centre: Pos2, colour: Color32) {
    let at = |[x, y]: [f32; 2]| centre + vec2(x, y);
    let block = |from, to| {
        painter.rect_filled(Rect::from_two_pos(at(from), at(to)), 0.0, colour);
    };
    let line = |points: &[[f32; 2]]| {
        painter
            .add(Shape::line(points.iter().copied().map(at).collect(), Stroke::new(1.5, colour)));
    };
    let arrow = |base: f32, tip: f32| {
        let side = 6.0_f32.copysign(tip - base);
        let corners = [[base, -side], [tip, 0.0], [base, side]].map(at);
        painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
    };
    let way = if matches!(icon, Icon::Rewind | Icon::StepBack) { -1.0 } else { 1.0 };
    match icon {
        Icon::Play => arrow(-4.0, 6.0),
        Icon::Pause => {
            block([-5.0, -6.0], [-1.0, 6.0]);
            block([1.0, -6.0], [5.0, 6.0]);
        }
        Icon::Rewind | Icon::FastForward => {
            arrow(-7.0 * way, 0.0);
            arrow(0.0, 7.0 * way);
        }
        Icon::StepBack | Icon::StepForward => {
            arrow(-5.0 * way, 3.0 * way);
            block([3.0 * way, -6.0], [5.0 * way, 6.0]);
        }
        Icon::Loud | Icon::Silent => {
            block([-8.0, -2.0], [-4.0, 2.0]);
            arrow(0.0, -7.0);
            if matches!(icon, Icon::Loud) {
                line(&[[2.5, -2.5], [3.5, 0.0], [2.5, 2.5]]);
                line(&[[5.0, -5.0], [7.0, -2.0], [7.0, 2.0], [5.0, 5.0]]);
            } else {
                line(&[[2.5, -3.0], [8.5, 3.0]]);
                line(&[[2.5, 3.0], [8.5, -3.0]]);
            }
        }
        Icon::Folder => {
            block([-7.0, -6.0], [-1.0, -4.0]);
            block([-7.0, -4.0], [7.0, 5.0]);
        }
        Icon::File => block([-4.0, -6.0], [5.0, 6.0]),
        Icon::Tick => line(&[[-4.0, 0.0], [-1.0, 3.0], [4.0, -4.0]]),
    }
}

/// A line of a menu or a list, whose text leaves room for an icon before it.
pub fn row(
    ui: &mut Ui,
    icon: Option<(Icon, Color32)>,
    text: &str,
    dress: impl FnOnce(egui::Button) -> egui::Button,
) -> Response {
    const ROOM: f32 = 14.0;
    let gap = egui::AtomExt::atom_size(egui::Atom::default(), vec2(ROOM, 0.0));
    let response = ui.add(dress(egui::Button::new((gap, text))));
    if let Some((icon, colour)) = icon {
        let inset = vec2(ui.spacing().button_padding.x + ROOM / 2.0, 0.0);
        paint(ui.painter(), icon, (response.rect.left_center() + inset).round(), colour);
    }
    response
}
