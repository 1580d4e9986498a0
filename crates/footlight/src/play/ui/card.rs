//! A save state's thumbnail, with two lines of words under it.

use std::path::Path;

use chrono::{DateTime, Local};
use egui::{
    Align2, Color32, ColorImage, Label, Rect, Response, RichText, Sense, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};
use footlight_runtime::{Picture, SaveState};

use super::theme::{self, ACCENT, CONTROL, FAINT};
use super::{clock_face, tidy};
use crate::time_machine::read;

pub const GAP: f32 = 12.0;

pub struct Card {
    heading: String,
    /// What stands in for a missing thumbnail.
    sign: String,
    detail: String,
    thumbnail: Picture,
    texture: Option<TextureHandle>,
}

impl Card {
    /// `missing` is what it says if there is no state at `path`.
    pub fn of_state(heading: &str, path: Option<&Path>, missing: &str) -> Self {
        let path = path.filter(|path| path.exists());
        let (detail, thumbnail) = match path.map(|path| (path, read(path, SaveState::from_bytes))) {
            None => (missing.to_owned(), Picture::default()),
            Some((_, Err(_))) => ("Cannot be read".to_owned(), Picture::default()),
            Some((path, Ok(state))) => {
                let saved =
                    path.metadata().and_then(|it| it.modified()).map(DateTime::<Local>::from);
                let saved = saved.map(|date| date.format(" · %-d %b %H:%M").to_string());
                (clock_face(state.time()) + &saved.unwrap_or_default(), state.thumbnail().clone())
            }
        };
        let sign = heading.chars().take(1).flat_map(char::to_uppercase).collect();
        Self { heading: tidy(heading), sign, detail, thumbnail, texture: None }
    }

    pub fn with_sign(self, sign: impl ToString) -> Self {
        Self { sign: sign.to_string(), ..self }
    }

    /// The response is the thumbnail's.
    pub fn show(&mut self, ui: &mut Ui, size: Vec2, is_chosen: bool) -> Response {
        let card = ui.vertical(|ui| {
            ui.set_width(size.x);
            ui.spacing_mut().item_spacing.y = 2.0;
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            self.paint_thumbnail(ui, rect);
            let stroke = match is_chosen || response.hovered() || response.has_focus() {
                true => Stroke::new(2.0, if is_chosen { ACCENT } else { FAINT }),
                false => Stroke::new(1.0, CONTROL),
            };
            ui.painter().rect_stroke(rect, 0.0, stroke, StrokeKind::Inside);
            ui.add(Label::new(&self.heading).truncate());
            ui.add(Label::new(RichText::new(&self.detail).small().weak()).truncate());
            response
        });
        card.inner
    }

    fn paint_thumbnail(&mut self, ui: &Ui, rect: Rect) {
        let (painter, picture) = (ui.painter(), &self.thumbnail);
        if picture.pixels().is_empty() {
            painter.rect_filled(rect, 0.0, theme::BACKDROP);
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                &self.sign,
                theme::bold(30.0),
                CONTROL,
            );
            return;
        }
        let texture = self.texture.get_or_insert_with(|| {
            let colour = |pixel: &u32| {
                let [_, red, green, blue] = pixel.to_be_bytes();
                Color32::from_rgb(red, green, blue)
            };
            let size = [picture.width() as usize, picture.height() as usize];
            let image = ColorImage::new(size, picture.pixels().iter().map(colour).collect());
            ui.ctx().load_texture("thumbnail", image, TextureOptions::LINEAR)
        });
        let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
        let all = Rect::from_min_size(pos2(0.0, 0.0), vec2(1.0, 1.0));
        painter.rect_filled(rect, 0.0, Color32::BLACK);
        painter.image(
            texture.id(),
            Rect::from_center_size(rect.center(), size),
            all,
            Color32::WHITE,
        );
    }
}

/// The size of each of so many thumbnails in a row.
pub fn size_within(width: f32, columns: usize) -> Vec2 {
    let each = ((width + GAP) / columns as f32 - GAP).floor().max(1.0);
    vec2(each, (each * 0.75).round())
}
