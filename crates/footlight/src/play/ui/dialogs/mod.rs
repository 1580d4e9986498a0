//! The dialogs, of which one is open at a time.

mod browser;
mod findings;
mod settings;
mod slots;

use std::path::Path;

use egui::{
    Align, Button, Color32, Context, Frame, Grid, Id, Key, Layout, Modal, RichText, ScrollArea, Ui,
};
use footlight_runtime::{Fault, TitleSettings};

use self::browser::Browser;
use self::findings::Findings;
use self::settings::SettingsForm;
use self::slots::Slots;
use super::icons::{self, Icon};
use super::theme::{ACCENT, BACKDROP, FAINT};
use super::tidy;
use crate::play::commands::{Command, TitleCommand};
use crate::play::opening::Source;
use crate::play::shortcuts;
use crate::play::store::Store;
use crate::play::title::Title;

const WIDEST: f32 = 480.0;
const PADDING: i8 = 14;
/// What the heading, the buttons and the margins take of the window's height.
const SURROUND_HEIGHT: f32 = 124.0;
const ROW_HEIGHT: f32 = 24.0;
const MOST_CALLS_SHOWN: usize = 20;

pub enum Dialog {
    Browser(Browser),
    /// Several files of a source could be its start.
    Starts(Box<Source>, Vec<String>),
    Slots(Slots),
    Settings(Box<SettingsForm>),
    Findings(Findings),
    Shortcuts,
    /// A script has failed.
    Fault(Fault),
    /// The player could not do as it was asked.
    Failure(String),
}

/// How a dialog ends: with these commands, or with none.
type Answer = Option<Vec<Command>>;

impl Dialog {
    pub fn browser(near: Option<&Path>) -> Self {
        Self::Browser(Browser::near(near))
    }

    /// `None` unless all that keeps the source from opening is that it has several starts.
    pub fn choice_of_start(source: &Source) -> Option<Self> {
        let choice = source.options.title_settings().choice();
        let candidates = footlight_runtime::Title::at(&source.path, &choice).err()?.candidates;
        (!candidates.is_empty()).then(|| Self::Starts(Box::new(source.clone()), candidates))
    }

    pub fn slots(store: &Store, title: &Title) -> Self {
        Self::Slots(Slots::of(store, title))
    }

    pub fn settings(settings: TitleSettings) -> Self {
        Self::Settings(Box::new(SettingsForm::new(settings)))
    }

    pub fn findings(title: &mut Title) -> Self {
        Self::Findings(Findings::of(title))
    }

    /// Says whether it stays open.
    pub(super) fn show(&mut self, context: &Context, commands: &mut Vec<Command>) -> bool {
        let id = Id::new(self.heading());
        let frame = Frame::window(&context.style()).inner_margin(PADDING).corner_radius(8);
        let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false)).frame(frame);
        let shown = modal.backdrop_color(Color32::from_black_alpha(150)).show(context, |ui| {
            let room = context.content_rect().width() - 3.0 * f32::from(PADDING);
            ui.set_width(room.clamp(1.0, WIDEST));
            ui.heading(self.heading());
            ui.add_space(2.0);
            self.show_contents(ui)
        });
        // A click beside it does not close it, as one may have been meant for the title.
        let is_cancelled = !shown.any_popup_open && context.input(|it| it.key_pressed(Key::Escape));
        let answer = shown.inner.or(is_cancelled.then(Vec::new));
        answer.map(|answer| commands.extend(answer)).is_none()
    }

    fn heading(&self) -> &'static str {
        match self {
            Self::Browser(_) => "Open a title",
            Self::Starts(..) => "Which file is the start?",
            Self::Slots(_) => "Save states",
            Self::Settings(_) => "Settings for this title",
            Self::Findings(_) => "About this title",
            Self::Shortcuts => "Shortcuts",
            Self::Fault(_) => "One of the title's scripts has failed",
            Self::Failure(_) => "That could not be done",
        }
    }

    fn show_contents(&mut self, ui: &mut Ui) -> Answer {
        match self {
            Self::Browser(browser) => browser.show(ui),
            Self::Starts(source, candidates) => show_starts(ui, source, candidates),
            Self::Slots(slots) => slots.show(ui),
            Self::Settings(form) => form.show(ui),
            Self::Fault(fault) => show_fault(ui, fault),
            Self::Findings(findings) => inform(ui, |ui| findings.show(ui)),
            Self::Shortcuts => inform(ui, show_shortcuts),
            Self::Failure(message) => inform(ui, |ui| drop(ui.label(tidy(message)))),
        }
    }
}

fn show_starts(ui: &mut Ui, source: &Source, candidates: &[String]) -> Answer {
    let row = |index: usize| (Icon::File, candidates[index].as_str(), false);
    let chosen = list(ui, 0.0, candidates.len(), row).map(|(index, _)| {
        let mut source = source.clone();
        source.options.start = Some(candidates[index].clone());
        vec![Command::OpenAt(Box::new(source))]
    });
    let cancelled = footer(ui, |ui| ui.button("Cancel").clicked());
    chosen.or(cancelled.then(Vec::new))
}

fn show_fault(ui: &mut Ui, fault: &Fault) -> Answer {
    body(ui, |ui| {
        ui.label(tidy(&fault.message));
        ui.weak(tidy(&fault.location));
        for call in fault.call_stack.iter().take(MOST_CALLS_SHOWN) {
            ui.label(RichText::new(format!("in {}", tidy(call))).monospace().weak());
        }
        ui.label("The title can go on without the rest of that script.");
    });
    footer(ui, |ui| {
        let choices = [
            (main_button(ui, "Go on"), None),
            (ui.button("Always go on").clicked(), Some(TitleCommand::IgnoreFaults)),
            (ui.button("Pause").clicked(), Some(TitleCommand::TogglePause)),
        ];
        let (_, command) = choices.into_iter().find(|(is_chosen, _)| *is_chosen)?;
        Some(command.into_iter().map(Command::from).collect())
    })
}

fn show_shortcuts(ui: &mut Ui) {
    Grid::new("shortcuts").spacing([40.0, 2.0]).show(ui, |ui| {
        for (label, keys) in shortcuts::listed() {
            ui.label(label);
            ui.weak(keys);
            ui.end_row();
        }
    });
}

/// A dialog that is only read.
fn inform(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Answer {
    body(ui, contents);
    footer(ui, |ui| main_button(ui, "Close")).then(Vec::new)
}

fn room_for_body(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() - SURROUND_HEIGHT).max(ROW_HEIGHT)
}

/// It scrolls if the window is too small for it.
fn body<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let room = room_for_body(ui);
    let area = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
    area.auto_shrink([false, true]).show(ui, contents).inner
}

/// Shows `count` rows, each an icon, a name and whether it is selected. Gives the one that was
/// clicked, and whether twice. `taken` is the height of the dialog's other contents.
fn list<'a>(
    ui: &mut Ui,
    taken: f32,
    count: usize,
    row: impl Fn(usize) -> (Icon, &'a str, bool),
) -> Option<(usize, bool)> {
    const TALLEST: f32 = 12.0 * ROW_HEIGHT;
    let height = (room_for_body(ui) - taken).clamp(ROW_HEIGHT, TALLEST);
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let mut clicked = None;
    Frame::new().fill(BACKDROP).corner_radius(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        area.auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, shown| {
            for index in shown {
                let (icon, name, is_selected) = row(index);
                let colour = if matches!(icon, Icon::Folder) { ACCENT } else { FAINT };
                let size = egui::vec2(ui.available_width(), ROW_HEIGHT);
                let name = tidy(name).replace('\n', " ");
                let response = icons::row(ui, Some((icon, colour)), &name, |button| {
                    button.right_text("").truncate().min_size(size).selected(is_selected)
                });
                if response.clicked() {
                    clicked = Some((index, response.double_clicked()));
                }
            }
        });
    });
    clicked
}

/// The buttons run from the right.
fn footer<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(4.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner
}

/// Return presses it too, unless another control has the keyboard.
fn main_button(ui: &mut Ui, label: &str) -> bool {
    let is_free = ui.memory(|memory| memory.focused().is_none());
    accented_button(ui, label) || (is_free && ui.input(|input| input.key_pressed(Key::Enter)))
}

fn accented_button(ui: &mut Ui, label: &str) -> bool {
    ui.add(Button::new(RichText::new(label).color(BACKDROP)).fill(ACCENT)).clicked()
}
