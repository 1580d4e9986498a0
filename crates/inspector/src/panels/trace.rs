//! The latest events, as `--trace` would write them.

use std::collections::VecDeque;

use egui::Ui;
use footlight_runtime::{TraceEvent, TraceValue};

use crate::widgets::{BLUE, CODE, Rows, filter, highlight, write};

const MOST_EVENTS: usize = 5000;

#[derive(Default)]
pub struct Trace {
    /// Each event's time and frame, and the rest of it.
    events: VecDeque<(String, String)>,
    filter: String,
    is_held: bool,
}

impl Trace {
    pub fn add(&mut self, event: &TraceEvent) {
        if self.is_held {
            return;
        }
        let details = event.details.iter().map(|(name, value)| match value {
            TraceValue::Number(number) => format!(" {name}={number}"),
            TraceValue::Text(text) => format!(" {name}={text:?}"),
            other => format!(" {name}={other:?}"),
        });
        if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
        }
        let place = format!("{:8.3} {:5}", event.time.seconds_f64(), event.frame);
        self.events.push_back((place, event.event.to_owned() + &details.collect::<String>()));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let controls = ui.horizontal(|ui| {
            if ui.button("Clear").clicked() {
                self.events.clear();
            }
            ui.checkbox(&mut self.is_held, "Hold");
            filter(ui, &mut self.filter)
        });
        let listed: Vec<_> =
            self.events.iter().filter(|(_, text)| (controls.inner)(text)).collect();
        let rows = Rows { follows_the_end: true, ..Rows::new("trace", listed.len()) };
        rows.show(ui, |ui, index, row| {
            let ((place, text), visuals) = (listed[index], ui.visuals());
            let (name, details) = text.split_once(' ').unwrap_or((text, ""));
            highlight(ui, row, false);
            let rest = write(ui.painter(), row.rect, place, CODE, visuals.weak_text_color());
            let rest = write(ui.painter(), rest, name, CODE, BLUE);
            write(ui.painter(), rest, details, CODE, visuals.text_color());
        });
    }
}
