//! The menu bar.

use egui::containers::menu::{MenuBar, MenuConfig, menu_style};
use egui::{Align, Button, Context, Layout, RichText, Slider, Style, TopBottomPanel, Ui, vec2};

use super::icons::{self, Icon};
use super::theme::{self, ACCENT, ALARM, FAINT};
use super::{Model, tidy};
use crate::play::commands::{Command, SPEEDS, TitleCommand};
use crate::play::shortcuts::{self, Shortcut};
use crate::play::store::Preferences;
use crate::play::title::Title;
use crate::play::view::Scaling;

pub const HEIGHT: f32 = 26.0;
const MOST_RECENT_SHOWN: usize = 6;

pub fn show(context: &Context, model: &mut Model, commands: &mut Vec<Command>) {
    let lacks = model.title.as_mut().map_or(0, |title| title.session.engine().unsupported().len());
    let (title, preferences) = (model.title.as_deref(), &model.store.preferences);
    let Model { is_full_screen, is_inspecting, .. } = *model;
    let mut menus = Menus { title, preferences, is_full_screen, is_inspecting, commands };
    let panel = TopBottomPanel::top("menus").exact_height(HEIGHT).frame(theme::bar());
    panel.show_separator_line(false).show(context, |ui| {
        ui.add_space(2.0);
        MenuBar::new().style(style).config(MenuConfig::new().style(style)).ui(ui, |ui| {
            ui.menu_button("File", |ui| menus.file(ui));
            ui.menu_button("Play", |ui| menus.play(ui));
            ui.menu_button("States", |ui| menus.states(ui));
            ui.menu_button("View", |ui| menus.view(ui));
            ui.menu_button("Help", |ui| menus.help(ui));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| menus.signs(ui, lacks));
        });
    });
}

fn style(style: &mut Style) {
    menu_style(style);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.item_spacing = vec2(2.0, 1.0);
    style.wrap_mode = Some(egui::TextWrapMode::Extend);
}

struct Menus<'a> {
    title: Option<&'a Title>,
    preferences: &'a Preferences,
    is_full_screen: bool,
    is_inspecting: bool,
    commands: &'a mut Vec<Command>,
}

impl Menus<'_> {
    fn file(&mut self, ui: &mut Ui) {
        self.item(ui, shortcuts::OPEN);
        let preferences = self.preferences;
        if !preferences.recent.is_empty() {
            ui.separator();
            for recent in preferences.recent.iter().take(MOST_RECENT_SHOWN) {
                self.choice(ui, &tidy(&recent.name), false, Command::OpenRecent(recent.clone()));
            }
            self.choice(ui, "Clear this list", false, Command::ForgetRecent);
        }
        ui.separator();
        self.item(ui, shortcuts::SCREENSHOT);
        self.switch(ui, shortcuts::RECORD, self.is_recording());
        self.item(ui, shortcuts::SETTINGS);
        ui.separator();
        self.item(ui, shortcuts::CLOSE);
        self.item(ui, shortcuts::QUIT);
    }

    fn play(&mut self, ui: &mut Ui) {
        self.switch(ui, shortcuts::PAUSE, self.title.is_some_and(Title::is_paused));
        self.item(ui, shortcuts::STEP_BACK);
        self.item(ui, shortcuts::STEP_FORWARD);
        self.item(ui, shortcuts::RESTART);
        ui.separator();
        for speed in SPEEDS {
            let is_chosen = self.title.is_some_and(|title| title.speed() == speed);
            let label = format!("{}% speed", speed * 100.0);
            self.choice(ui, &label, is_chosen, TitleCommand::Speed(speed).into());
        }
        ui.separator();
        self.switch(ui, shortcuts::MUTE, self.preferences.muted);
        let mut volume = self.preferences.volume;
        ui.horizontal(|ui| {
            ui.add_space(26.0);
            ui.label("Volume  ");
            ui.spacing_mut().slider_width = 130.0;
            ui.add(Slider::new(&mut volume, 0..=100).step_by(5.0).show_value(false)).changed()
        })
        .inner
        .then(|| self.commands.push(Command::Volume(volume)));
    }

    fn states(&mut self, ui: &mut Ui) {
        let slot = self.title.map_or(1, |title| title.slot);
        for (shortcut, words) in [(shortcuts::SAVE, "Save in"), (shortcuts::LOAD, "Load")] {
            self.entry(
                ui,
                &format!("{words} slot {slot}"),
                &shortcut.keys(),
                false,
                shortcut.command,
            );
        }
        let can_undo = self.title.is_some_and(|title| title.before_loading.is_some());
        ui.add_enabled_ui(can_undo, |ui| self.item(ui, shortcuts::UNDO_LOAD));
        self.item(ui, shortcuts::SHOW_SLOTS);
        ui.separator();
        self.choice(ui, "Resume where I left off", self.preferences.resume, Command::ToggleResume);
    }

    fn view(&mut self, ui: &mut Ui) {
        self.switch(ui, shortcuts::FULL_SCREEN, self.is_full_screen);
        self.switch(ui, shortcuts::BARS, self.preferences.bars);
        self.switch(ui, shortcuts::INSPECTOR, self.is_inspecting);
        ui.separator();
        for (label, scaling) in [
            ("Sharp scaling", Scaling::Sharp),
            ("Integer scaling", Scaling::Integer),
            ("Smooth scaling", Scaling::Smooth),
        ] {
            self.choice(ui, label, self.preferences.scaling == scaling, Command::Scale(scaling));
        }
    }

    fn help(&mut self, ui: &mut Ui) {
        self.item(ui, shortcuts::FINDINGS);
        self.item(ui, shortcuts::HELP);
    }

    /// What should not go unnoticed, at the bar's far end.
    fn signs(&mut self, ui: &mut Ui, lacks: usize) {
        let speed = self.title.map_or(1.0, Title::speed);
        let is_replaying = self.title.is_some_and(|title| title.session.is_replaying());
        for (is_shown, text, colour, command) in [
            (self.is_recording(), "Recording".to_owned(), ALARM, TitleCommand::ToggleRecording),
            (is_replaying, "Replay".to_owned(), ACCENT, TitleCommand::TogglePause),
            (speed != 1.0, format!("{}%", speed * 100.0), ACCENT, TitleCommand::Speed(1.0)),
            (lacks > 0, format!("{lacks} unsupported"), FAINT, TitleCommand::ShowFindings),
        ] {
            if is_shown && ui.add(Button::new(RichText::new(text).color(colour))).clicked() {
                self.commands.push(command.into());
            }
        }
    }

    fn is_recording(&self) -> bool {
        self.title.is_some_and(|title| title.time_machine.is_recording())
    }

    fn item(&mut self, ui: &mut Ui, shortcut: Shortcut) {
        self.switch(ui, shortcut, false);
    }

    fn switch(&mut self, ui: &mut Ui, shortcut: Shortcut, is_on: bool) {
        self.entry(ui, shortcut.label, &shortcut.keys(), is_on, shortcut.command);
    }

    fn choice(&mut self, ui: &mut Ui, label: &str, is_on: bool, command: Command) {
        self.entry(ui, label, "", is_on, command);
    }

    fn entry(&mut self, ui: &mut Ui, label: &str, keys: &str, is_on: bool, command: Command) {
        let is_enabled = self.title.is_some() || !matches!(command, Command::Title(_));
        let (tick, keys) = (is_on.then_some((Icon::Tick, ACCENT)), format!("     {keys}"));
        let row = |ui: &mut Ui| icons::row(ui, tick, label, |button| button.shortcut_text(keys));
        if ui.add_enabled_ui(is_enabled, row).inner.clicked() {
            self.commands.push(command);
        }
    }
}
