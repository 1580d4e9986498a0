//! The text of one script, with its breakpoints in the margin.

use std::collections::BTreeSet;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, Rect, Ui, vec2};
use footlight_runtime::inspection::{Inspection, Line, Listing, ScriptId};

use crate::syntax;
use crate::widgets::{AMBER, CODE, LONGEST_TEXT, Rows, highlight};

const DOT: Color32 = Color32::from_rgb(0xE8, 0x40, 0x40);
const MARGIN: f32 = 52.0;
const LINE_HEIGHT: f32 = 16.0;

pub struct OpenListing {
    pub script: ScriptId,
    listing: Option<Listing>,
    chosen: Option<u32>,
    must_reveal: bool,
}

impl OpenListing {
    pub fn new(script: ScriptId) -> Self {
        Self { script, listing: None, chosen: None, must_reveal: false }
    }

    pub fn go_to(&mut self, number: u32) {
        (self.chosen, self.must_reveal) = (Some(number), true);
    }

    /// The chosen line, or the next that can have a breakpoint.
    pub fn chosen_stop(&self) -> Option<Line> {
        let chosen = self.chosen?;
        let number = *self.listing.as_ref()?.stops.iter().find(|&&stop| stop >= chosen)?;
        Some(Line { script: self.script, number })
    }

    /// Gives the line whose breakpoint is to be set or cleared.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        title: &dyn Inspection,
        breakpoints: &BTreeSet<Line>,
        current: Option<Line>,
    ) -> Option<Line> {
        let script = self.script;
        let listing = self.listing.get_or_insert_with(|| title.listing(script).unwrap_or_default());
        let longest = listing.lines.iter().map(String::len).max().unwrap_or(0).min(LONGEST_TEXT);
        let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&CODE, ' '));
        let reveal = self.chosen.filter(|_| std::mem::take(&mut self.must_reveal));
        let rows = Rows {
            height: LINE_HEIGHT,
            width: MARGIN + letter * (longest + 1) as f32,
            reveal: reveal.map(|number| number as usize - 1),
            ..Rows::new(("listing", script), listing.lines.len())
        };
        let mut is_toggled = false;
        rows.show(ui, |ui, index, row| {
            let line = Line { script, number: index as u32 + 1 };
            let (margin, text) = row.rect.split_left_right_at_x(row.rect.left() + MARGIN);
            if Some(line) == current {
                ui.painter().rect_filled(row.rect, 0.0, AMBER.gamma_multiply(0.25));
            } else {
                highlight(ui, row, Some(line.number) == self.chosen);
            }
            let is_stop = listing.stops.binary_search(&line.number).is_ok();
            let is_in_margin = row.hover_pos().is_some_and(|place| margin.contains(place));
            let strength = match breakpoints.contains(&line) {
                true => 1.0,
                false if is_stop && is_in_margin => 0.4,
                false => 0.0,
            };
            paint_margin(ui, margin, line.number, is_stop, strength);
            paint_text(ui, text, &listing.lines[index]);
            if row.clicked() {
                (self.chosen, is_toggled) = (Some(line.number), is_in_margin);
            }
        });
        self.chosen_stop().filter(|_| is_toggled)
    }
}

/// `strength` is that of the breakpoint's dot.
fn paint_margin(ui: &Ui, area: Rect, number: u32, is_stop: bool, strength: f32) {
    let color = ui.visuals().weak_text_color().gamma_multiply(if is_stop { 1.0 } else { 0.5 });
    let end = area.right_center() - vec2(8.0, 0.0);
    ui.painter().text(end, Align2::RIGHT_CENTER, number, CODE, color);
    let dot = area.left_center() + vec2(10.0, 0.0);
    ui.painter().circle_filled(dot, 4.5, DOT.gamma_multiply(strength));
}

fn paint_text(ui: &Ui, area: Rect, text: &str) {
    let (plain, mut job) = (ui.visuals().text_color(), LayoutJob::default());
    for (piece, color) in syntax::pieces(&text[..text.floor_char_boundary(LONGEST_TEXT)]) {
        job.append(piece, 0.0, TextFormat::simple(CODE, color.unwrap_or(plain)));
    }
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(area.left_center() - vec2(0.0, galley.size().y / 2.0), galley, plain);
}
