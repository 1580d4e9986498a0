//! What a title is, and what it has asked for or run into so far.

use egui::{RichText, Ui};

use crate::play::title::Title;
use crate::play::ui::theme::ACCENT;
use crate::play::ui::tidy;

const MOST_LINES: usize = 100;

pub struct Findings {
    sections: Vec<(&'static str, Vec<String>)>,
}

impl Findings {
    pub fn of(title: &mut Title) -> Self {
        let report = title.session.report();
        let engine = if report.engine == "scumm" { "SCUMM" } else { "Director" };
        let own = title.time_machine.title();
        let facts = vec![
            format!("{}, for {engine} {}", own.name(), report.version),
            title.source.path.display().to_string(),
            format!("Identity {}", own.identity),
        ];
        let mut lacks: Vec<_> =
            report.unsupported.iter().map(|it| counted(&it.feature, it.count)).collect();
        if lacks.is_empty() {
            lacks.push("Nothing so far".to_owned());
        }
        let errors = report.errors.iter();
        let errors =
            errors.map(|it| counted(&format!("{} ({})", it.message, it.location), it.count));
        let mut sections = vec![
            ("Title", facts),
            ("What it uses and Footlight lacks", lacks),
            ("Script errors", errors.collect()),
            ("Warnings", report.warnings),
            ("Links, which Footlight never follows", title.links.clone()),
        ];
        sections.retain(|(_, lines)| !lines.is_empty());
        Self { sections }
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (heading, lines) in &self.sections {
            ui.label(RichText::new(*heading).color(ACCENT));
            for line in lines.iter().take(MOST_LINES) {
                ui.label(tidy(line));
            }
            if let more @ 1.. = lines.len().saturating_sub(MOST_LINES) {
                ui.weak(format!("and {more} more"));
            }
            ui.add_space(8.0);
        }
    }
}

fn counted(text: &str, count: u64) -> String {
    if count == 1 { text.to_owned() } else { format!("{text}, {count} times") }
}
