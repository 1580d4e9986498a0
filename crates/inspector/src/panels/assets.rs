//! The cast, or a game's resources: a list with thumbnails, over a preview of the chosen one.

use std::collections::BTreeMap;

use egui::{Align2, Rect, TextureHandle, Ui, vec2};
use footlight_runtime::inspection::{Asset, AssetId, Inspection};

use super::preview::Chosen;
use crate::Link;
use crate::widgets::{
    PLAIN, Rows, SMALL, filter, highlight, lower_part, paint_within, texture, write,
};

const THUMBNAIL: u32 = 32;
const ROW: f32 = THUMBNAIL as f32 + 4.0;

#[derive(Default)]
pub struct Assets {
    all: Option<Vec<Asset>>,
    /// Only those of the rows that are in view.
    glimpses: BTreeMap<AssetId, Glimpse>,
    filter: String,
    chosen: Option<Chosen>,
    must_reveal: bool,
}

struct Glimpse {
    kind: String,
    thumbnail: Option<TextureHandle>,
}

impl Assets {
    pub fn forget(&mut self) {
        self.all = None;
        self.glimpses.clear();
        self.chosen = self.chosen.take().map(|chosen| Chosen::new(chosen.id));
    }

    pub fn reveal(&mut self, asset: AssetId) {
        (self.chosen, self.must_reveal) = (Some(Chosen::new(asset)), true);
        self.filter.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, title: &dyn Inspection) -> Option<Link> {
        let all = self.all.get_or_insert_with(|| title.assets());
        if self.chosen.is_none() {
            self.chosen = all.first().map(|asset| Chosen::new(asset.id));
        }
        let link = lower_part(ui, "preview", |ui| self.chosen.as_mut()?.show(ui, title));
        let fits = filter(ui, &mut self.filter);
        let number = self.filter.trim().parse().ok();
        let listed: Vec<_> = all
            .iter()
            .filter(|asset| fits(&asset.name) || Some(asset.id.number) == number)
            .collect();
        let chosen = self.chosen.as_ref().map(|chosen| chosen.id);
        let reveal = std::mem::take(&mut self.must_reveal)
            .then(|| listed.iter().position(|asset| Some(asset.id) == chosen));
        let mut known = std::mem::take(&mut self.glimpses);
        let rows =
            Rows { height: ROW, reveal: reveal.flatten(), ..Rows::new("assets", listed.len()) };
        rows.show(ui, |ui, index, row| {
            let asset = listed[index];
            let glimpse = known.remove(&asset.id).unwrap_or_else(|| {
                let preview = title.preview(asset.id);
                let thumbnail = preview.picture.and_then(|it| texture(ui, &it, THUMBNAIL));
                Glimpse { kind: preview.kind, thumbnail }
            });
            highlight(ui, row, Some(asset.id) == chosen);
            paint(ui, row.rect, asset, &glimpse);
            self.glimpses.insert(asset.id, glimpse);
            if row.clicked() {
                self.chosen = Some(Chosen::new(asset.id));
                ui.ctx().request_repaint();
            }
        });
        link
    }
}

fn paint(ui: &Ui, area: Rect, asset: &Asset, glimpse: &Glimpse) {
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let frame = Rect::from_min_size(area.min, vec2(ROW, ROW)).shrink(2.0);
    painter.rect_filled(frame, 0.0, visuals.extreme_bg_color);
    if let Some(thumbnail) = &glimpse.thumbnail {
        paint_within(painter, frame, thumbnail);
    } else {
        let initials: String = glimpse.kind.chars().take(3).collect();
        let (place, color) = (frame.center(), visuals.weak_text_color());
        painter.text(place, Align2::CENTER_CENTER, initials.to_uppercase(), SMALL, color);
    }
    let words = area.with_min_x(frame.right() + 2.0).shrink2(vec2(0.0, 2.0));
    let (upper, lower) = words.split_top_bottom_at_fraction(0.55);
    let rest = write(painter, upper, &asset.id.number.to_string(), PLAIN, visuals.text_color());
    write(painter, rest, &asset.name, PLAIN, visuals.strong_text_color());
    let rest = write(painter, lower, &glimpse.kind, SMALL, visuals.text_color());
    write(painter, rest, &asset.group, SMALL, visuals.weak_text_color());
}
