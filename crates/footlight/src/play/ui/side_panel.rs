//! The inspector's place, beside the stage.

use egui::{Context, Frame, Margin, SidePanel, vec2};
use inspector::Request;

use super::theme::PANEL;
use crate::play::title::Title;
use crate::play::view::Size;

const WIDTH: u32 = 580;
const LEAST_HEIGHT: u32 = 540;
const NARROWEST: f32 = 320.0;

pub fn show(context: &Context, title: &mut Title) {
    let frame = Frame::new().fill(PANEL).inner_margin(Margin::same(6));
    let panel = SidePanel::right("inspector").frame(frame).default_width(WIDTH as f32);
    let shown = panel.min_width(NARROWEST).show(context, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let is_paused = title.is_paused();
        title.inspector.show(ui, &mut title.session, is_paused)
    });
    shown.inner.into_iter().for_each(|request| title.set_paused(request == Request::Pause));
}

/// The size of a window that has room for it.
pub fn widen([width, height]: Size) -> Size {
    [width + WIDTH, height.max(LEAST_HEIGHT)]
}
