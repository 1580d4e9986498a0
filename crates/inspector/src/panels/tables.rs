//! Any of an engine's tables, over a map of the stage if its rows have places there.

use egui::{Color32, Rect, Sense, Shape, Stroke, TextureHandle, Ui, vec2};
use footlight_runtime::inspection::{Row, Table};
use footlight_runtime::{Point, Session};

use crate::widgets::{
    AMBER, BLUE, PADDING, PLAIN, ROW, Rows, highlight, lower_part, paint_within, texture, write,
};

const WIDEST_COLUMN: f32 = 260.0;
const LONGEST_MAP_SIDE: u32 = 640;

#[derive(Default)]
pub struct Tables {
    /// The name of the table on show.
    name: &'static str,
    /// They only grow, so that they do not flicker with the cells.
    widths: Vec<f32>,
    /// The first cell of the chosen row.
    chosen: Option<String>,
    /// The stage, with its revision.
    map: Option<(u64, TextureHandle)>,
}

impl Tables {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, name: &'static str) {
        let Some(table) = session.engine().inspection().map(|it| it.table(name)) else { return };
        if self.name != name {
            *self = Self { name, widths: vec![0.0; table.columns.len()], ..Self::default() };
        }
        if table.rows.is_empty() {
            ui.weak(format!("No {}", name.to_lowercase()));
            return;
        }
        if table.rows.iter().any(|row| !row.outline.is_empty()) {
            lower_part(ui, "map", |ui| self.show_map(ui, session, &table));
        }
        self.show_rows(ui, &table);
    }

    fn show_rows(&mut self, ui: &mut Ui, table: &Table) {
        let before = self.widths.clone();
        let heading = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
        let mut left = heading.left();
        let rows = Rows { width: before.iter().sum(), ..Rows::new(self.name, table.rows.len()) };
        rows.show(ui, |ui, index, response| {
            let row = &table.rows[index];
            highlight(ui, response, self.is_chosen(row));
            self.paint_cells(ui, response.rect, &row.cells, ui.visuals().text_color());
            left = response.rect.left();
            if response.clicked() {
                self.chosen = row.cells.first().cloned();
                ui.ctx().request_repaint();
            }
        });
        let mut within = ui.new_child(egui::UiBuilder::new().max_rect(heading));
        within.shrink_clip_rect(heading);
        self.paint_cells(&within, heading.with_min_x(left), table.columns, BLUE);
        if self.widths != before {
            ui.ctx().request_discard("a column has grown");
        }
    }

    fn is_chosen(&self, row: &Row) -> bool {
        row.cells.first() == self.chosen.as_ref()
    }

    fn paint_cells(&mut self, ui: &Ui, mut area: Rect, cells: &[impl AsRef<str>], color: Color32) {
        for (cell, width) in cells.iter().zip(&mut self.widths) {
            let room = area.with_max_x(area.left() + WIDEST_COLUMN);
            let rest = write(ui.painter(), room, cell.as_ref(), PLAIN, color);
            *width = width.max((rest.left() - room.left() + PADDING).ceil()).min(WIDEST_COLUMN);
            area = area.with_min_x(area.left() + *width);
        }
    }

    fn show_map(&mut self, ui: &mut Ui, session: &mut Session, table: &Table) {
        let revision = session.picture_revision();
        let stage = session.engine().picture();
        if self.map.as_ref().is_none_or(|(shown, _)| *shown != revision) {
            self.map = texture(ui, stage, LONGEST_MAP_SIDE).map(|map| (revision, map));
        }
        let Some((_, map)) = &self.map else { return };
        let area = ui.allocate_exact_size(ui.available_size(), Sense::hover()).0;
        let painter = ui.painter().with_clip_rect(area);
        let place = paint_within(&painter, area, map);
        let scale = place.width() / stage.width() as f32;
        let on_map = |point: &Point| place.min + vec2(point.x as f32, point.y as f32) * scale;
        let faint = table.rows.iter().map(|row| (row, Stroke::new(1.0, BLUE.gamma_multiply(0.8))));
        let chosen = table.rows.iter().filter(|row| self.is_chosen(row));
        for (row, stroke) in faint.chain(chosen.map(|row| (row, Stroke::new(2.0, AMBER)))) {
            let corners: Vec<_> = row.outline.iter().map(on_map).collect();
            if let [point] = corners[..] {
                painter.add(Shape::circle_filled(point, 2.0 + 2.0 * stroke.width, stroke.color));
                continue;
            }
            // A box is often squashed to a line, whose mitred corners would be spikes.
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                painter.line_segment([from, to], stroke);
            }
        }
    }
}
