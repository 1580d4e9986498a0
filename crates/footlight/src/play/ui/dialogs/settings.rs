//! A form for the user's own settings file of a title.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Grid, RichText, TextEdit, Ui};
use footlight_runtime::{Platform, Settings, TitleSettings};

use super::{Answer, ROW_HEIGHT, accented_button, body, footer};
use crate::play::commands::TitleCommand;
use crate::play::ui::theme::HINT;

const FIELD_WIDTH: f32 = 290.0;
const HIGHEST_TEMPO: u32 = 999;

pub struct SettingsForm {
    settings: TitleSettings,
    /// A statement a line.
    lingo: String,
}

impl SettingsForm {
    pub fn new(settings: TitleSettings) -> Self {
        Self { lingo: settings.lingo.join("\n"), settings }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer {
        body(ui, |ui| {
            Grid::new("settings")
                .num_columns(2)
                .min_row_height(ROW_HEIGHT)
                .spacing([12.0, 3.0])
                .show(ui, |ui| self.show_rows(ui))
        });
        footer(ui, |ui| {
            let saves = accented_button(ui, "Save and restart");
            let saved =
                saves.then(|| vec![TitleCommand::SaveSettings(Box::new(self.result())).into()]);
            saved.or(ui.button("Cancel").clicked().then(Vec::new))
        })
    }

    fn show_rows(&mut self, ui: &mut Ui) {
        let Self { settings, lingo } = self;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let (usual_tempo, yes_or_no) =
            (Settings::default().max_fps, [("Yes", true), ("No", false)]);
        let platforms = [("Mac", Platform::Mac), ("Windows", Platform::Windows)];
        row(ui, "Tempo factor", |ui| number(ui, &mut settings.speed, 1.0, TitleSettings::SPEEDS));
        row(ui, "Highest tempo", |ui| {
            number(ui, &mut settings.max_fps, usual_tempo, 0..=HIGHEST_TEMPO)
        });
        row(ui, "Computer", |ui| choice(ui, &mut settings.platform, platforms));
        row(ui, "Second draw", |ui| choice(ui, &mut settings.second_draw, yes_or_no));
        row(ui, "Ignore links", |ui| choice(ui, &mut settings.ignore_links, yes_or_no));
        row(ui, "Ignore net movies", |ui| choice(ui, &mut settings.ignore_net_movies, yes_or_no));
        row(ui, "Run mode", |ui| text(ui, &mut settings.run_mode, "Projector or Plugin"));
        row(ui, "Address", |ui| text(ui, &mut settings.url, "Where it believes it came from"));
        row(ui, "First frame", |ui| text(ui, &mut settings.start_frame, "A number or a marker"));
        row(ui, "Page parameters", |ui| pairs(ui, &mut settings.parameters, ["Name", "Value"]));
        row(ui, "Fonts", |ui| pairs(ui, &mut settings.fonts, ["Font", "Drawn with"]));
        row(ui, "Answers", |ui| pairs(ui, &mut settings.answers, ["Property", "Value"]));
        row(ui, "Lingo to run first", |ui| {
            ui.add(
                TextEdit::multiline(lingo)
                    .font(egui::TextStyle::Monospace)
                    .desired_rows(2)
                    .desired_width(FIELD_WIDTH),
            );
        });
    }

    fn result(&self) -> TitleSettings {
        let mut settings = self.settings.clone();
        // An entry of the file may be of several lines, and stays whole unless it is edited.
        if self.lingo != settings.lingo.join("\n") {
            let statements = self.lingo.lines().filter(|line| !line.trim().is_empty());
            settings.lingo = statements.map(str::to_owned).collect();
        }
        for pairs in [&mut settings.parameters, &mut settings.fonts, &mut settings.answers] {
            pairs.retain(|(name, _)| !name.is_empty());
        }
        settings
    }
}

fn row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.weak(label);
    ui.horizontal(controls);
    ui.end_row();
}

fn dim(hint: &str) -> RichText {
    RichText::new(hint).italics().color(HINT)
}

fn number<T: Numeric>(ui: &mut Ui, value: &mut Option<T>, usual: T, range: RangeInclusive<T>) {
    if ui.selectable_label(value.is_none(), "Default").clicked() {
        *value = None;
    }
    let mut shown = value.unwrap_or(usual);
    let step = if T::INTEGRAL { 1.0 } else { 0.01 };
    let control =
        DragValue::new(&mut shown).range(range).clamp_existing_to_range(false).speed(step);
    if ui.add(control).changed() {
        *value = Some(shown);
    }
}

fn choice<T: PartialEq>(ui: &mut Ui, value: &mut Option<T>, options: [(&str, T); 2]) {
    ui.selectable_value(value, None, "Default");
    for (label, option) in options {
        ui.selectable_value(value, Some(option), label);
    }
}

fn text(ui: &mut Ui, value: &mut Option<String>, hint: &str) {
    let mut shown = value.clone().unwrap_or_default();
    if ui
        .add(TextEdit::singleline(&mut shown).hint_text(dim(hint)).desired_width(FIELD_WIDTH))
        .changed()
    {
        *value = Some(shown).filter(|text| !text.is_empty());
    }
}

/// There is always an empty row at the end, to add a pair in.
fn pairs(ui: &mut Ui, pairs: &mut Vec<(String, String)>, hints: [&str; 2]) {
    if pairs.last().is_none_or(|(name, _)| !name.is_empty()) {
        pairs.push(Default::default());
    }
    ui.vertical(|ui| {
        for (name, value) in pairs {
            ui.horizontal(|ui| {
                for (text, hint) in [name, value].into_iter().zip(hints) {
                    ui.add(
                        TextEdit::singleline(text)
                            .hint_text(dim(hint))
                            .desired_width(FIELD_WIDTH / 2.0 - 8.0),
                    );
                }
            });
        }
    });
}
