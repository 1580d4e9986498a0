//! What the panels draw with.

use egui::{
    Align2, Color32, ColorImage, FontId, Id, Painter, Rect, Response, ScrollArea, Sense, TextEdit,
    TextureHandle, TextureOptions, Ui, Vec2, vec2,
};
use footlight_runtime::Picture;

pub const ROW: f32 = 18.0;
pub const PADDING: f32 = 5.0;
/// For where the title is: the playhead, and the line that is about to run.
pub const AMBER: Color32 = Color32::from_rgb(0xF2, 0xB1, 0x3C);
pub const RED: Color32 = Color32::from_rgb(0xF0, 0x5A, 0x5A);
pub const BLUE: Color32 = Color32::from_rgb(0x7C, 0xB8, 0xF0);
pub const PLAIN: FontId = FontId::proportional(13.0);
pub const SMALL: FontId = FontId::proportional(11.0);
pub const CODE: FontId = FontId::monospace(12.0);
/// A title's text can be of any length, and no more than this is laid out.
pub const LONGEST_TEXT: usize = 400;

/// A list of rows of one height, of which only those in view are drawn.
pub struct Rows {
    pub id: Id,
    pub count: usize,
    pub height: f32,
    /// It scrolls sideways if this is more than there is room for.
    pub width: f32,
    /// A row to bring into view.
    pub reveal: Option<usize>,
    pub follows_the_end: bool,
}

impl Rows {
    pub fn new(id: impl std::hash::Hash, count: usize) -> Self {
        let id = Id::new(id);
        Self { id, count, height: ROW, width: 0.0, reveal: None, follows_the_end: false }
    }

    pub fn show(self, ui: &mut Ui, mut row: impl FnMut(&Ui, usize, &Response)) {
        let Self { id, count, height, width, reveal, follows_the_end } = self;
        let area =
            ScrollArea::new([width > 0.0, true]).id_salt(id).auto_shrink(false).animated(false);
        area.stick_to_bottom(follows_the_end).show_viewport(ui, |ui, view| {
            let size = vec2(width.max(ui.available_width()), height * count as f32);
            let origin = ui.allocate_space(size).1.min;
            let place = |index: usize| {
                Rect::from_min_size(origin + vec2(0.0, height * index as f32), vec2(size.x, height))
            };
            for index in visible(view.y_range(), height, count) {
                row(ui, index, &ui.interact(place(index), id.with(index), Sense::CLICK));
            }
            let hidden = reveal.map(place).filter(|it| !ui.clip_rect().contains(it.center()));
            if let Some(place) = hidden {
                let in_view = Rect::from_x_y_ranges(ui.clip_rect().x_range(), place.y_range());
                ui.scroll_to_rect(in_view, Some(egui::Align::Center));
            }
        });
    }
}

/// Which of `count` things, each of this size, lie in a stretch.
pub fn visible(stretch: egui::Rangef, size: f32, count: usize) -> std::ops::Range<usize> {
    (stretch.min / size) as usize..((stretch.max / size).ceil() as usize).min(count)
}

pub fn highlight(ui: &Ui, row: &Response, is_chosen: bool) {
    let visuals = ui.visuals();
    if is_chosen {
        ui.painter().rect_filled(row.rect, 0.0, visuals.selection.bg_fill.gamma_multiply(0.55));
    } else if row.hovered() {
        ui.painter().rect_filled(row.rect, 0.0, visuals.text_color().gamma_multiply(0.07));
    }
}

/// One line, cut off at the edge of `area`. Gives the rest of the area.
pub fn write(painter: &Painter, area: Rect, text: &str, font: FontId, color: Color32) -> Rect {
    let text = text[..text.floor_char_boundary(LONGEST_TEXT)].replace(char::is_control, " ");
    let start = area.left_center() + vec2(PADDING, 0.0);
    let written = painter.with_clip_rect(area).text(start, Align2::LEFT_CENTER, text, font, color);
    area.with_min_x(written.right())
}

/// A box to type in, and the test that its words stand for.
pub fn filter(ui: &mut Ui, words: &mut String) -> impl Fn(&str) -> bool + use<> {
    ui.add(TextEdit::singleline(words).hint_text("Filter").desired_width(f32::INFINITY));
    let words = words.trim().to_lowercase();
    move |text| words.is_empty() || text.to_lowercase().contains(&words)
}

/// A picture with no side longer than `longest`.
pub fn texture(ui: &Ui, picture: &Picture, longest: u32) -> Option<TextureHandle> {
    let step = picture.width().max(picture.height()).div_ceil(longest).max(1) as usize;
    let color = |pixel: &u32| {
        let [alpha, red, green, blue] = pixel.to_be_bytes();
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    };
    let size = [picture.width(), picture.height()].map(|side| (side as usize).div_ceil(step));
    if size.contains(&0) {
        return None;
    }
    let rows = picture.pixels().chunks(picture.width() as usize).step_by(step);
    let pixels = rows.flat_map(|row| row.iter().step_by(step).map(color)).collect();
    Some(ui.ctx().load_texture("picture", ColorImage::new(size, pixels), TextureOptions::NEAREST))
}

/// Draws a picture in the middle of `area`, enlarged only by whole numbers. Gives its place.
pub fn paint_within(painter: &Painter, area: Rect, texture: &TextureHandle) -> Rect {
    let room = (area.size() / texture.size_vec2()).min_elem().max(0.0);
    let scale = if room > 1.0 { room.floor() } else { room };
    let size: Vec2 = texture.size_vec2() * scale;
    let place = Rect::from_min_size((area.center() - size / 2.0).round(), size);
    let whole = Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
    painter.image(texture.id(), place, whole, Color32::WHITE);
    place
}

/// A part of a panel, along its bottom, whose height the user can change.
pub fn lower_part<R>(ui: &mut Ui, id: &str, show: impl FnOnce(&mut Ui) -> R) -> R {
    let height = ui.available_height();
    let frame = egui::Frame::NONE.inner_margin(egui::Margin { top: 5, ..egui::Margin::ZERO });
    let part = egui::TopBottomPanel::bottom(Id::new(id)).frame(frame).resizable(true);
    let part = part.default_height(height * 0.4).height_range(height * 0.15..=height * 0.8);
    let shown = part.show_inside(ui, |ui| {
        ui.set_min_size(ui.available_size());
        show(ui)
    });
    shown.inner
}

/// The same, along its left.
pub fn left_part<R>(ui: &mut Ui, id: &str, share: f32, show: impl FnOnce(&mut Ui) -> R) -> R {
    let width = ui.available_width();
    let frame = egui::Frame::NONE.inner_margin(egui::Margin { right: 5, ..egui::Margin::ZERO });
    let part = egui::SidePanel::left(Id::new(id)).frame(frame).resizable(true);
    let part = part.default_width(width * share).width_range(width * 0.1..=width * 0.8);
    part.show_inside(ui, show).inner
}
