//! The bar under the stage: the buttons that move time, and the timeline.

use std::ops::RangeInclusive;

use egui::{Align, Context, Layout, Rect, RichText, Sense, TopBottomPanel, Ui, pos2, vec2};
use footlight_runtime::Time;

use super::clock_face;
use super::icons::{self, Icon};
use super::theme::{self, ACCENT, CONTROL, FAINT, TEXT};
use crate::play::commands::{Command, TitleCommand};
use crate::play::shortcuts::{self, Shortcut};
use crate::play::store::Preferences;
use crate::play::title::Title;

pub const HEIGHT: f32 = 34.0;
const KNOB_RADIUS: f32 = 6.0;
const TRACK_HEIGHT: f32 = 4.0;

/// Which buttons the mouse is holding.
#[derive(Default)]
pub struct Transport {
    rewinds: bool,
    hurries: bool,
}

impl Transport {
    pub fn show(
        &mut self,
        context: &Context,
        title: &Title,
        preferences: &Preferences,
        commands: &mut Vec<Command>,
    ) {
        let panel = TopBottomPanel::bottom("transport").exact_height(HEIGHT).frame(theme::bar());
        panel.show_separator_line(false).show(context, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.horizontal_centered(|ui| {
                self.buttons(ui, title, commands);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let icon = if preferences.gain() > 0.0 { Icon::Loud } else { Icon::Silent };
                    press(ui, icon, false, shortcuts::MUTE, commands);
                    ui.add_space(4.0);
                    ui.label(RichText::new(clock_face(title.session.now())).color(FAINT));
                    let now = title.session.now();
                    let sought = timeline(ui, title.session.history().unwrap_or(now..=now), now);
                    commands.extend(sought.map(|time| TitleCommand::Seek(time).into()));
                });
            });
        });
    }

    fn buttons(&mut self, ui: &mut Ui, title: &Title, commands: &mut Vec<Command>) {
        let rewind =
            hold(ui, Icon::Rewind, title.is_rewinding(), &shortcuts::REWIND, &mut self.rewinds);
        press(ui, Icon::StepBack, false, shortcuts::STEP_BACK, commands);
        let icon = if title.is_paused() { Icon::Play } else { Icon::Pause };
        press(ui, icon, title.is_paused(), shortcuts::PAUSE, commands);
        press(ui, Icon::StepForward, false, shortcuts::STEP_FORWARD, commands);
        let is_fast = title.speed() > 1.0;
        let hurry =
            hold(ui, Icon::FastForward, is_fast, &shortcuts::FAST_FORWARD, &mut self.hurries);
        let changes = [rewind.map(TitleCommand::Rewind), hurry.map(TitleCommand::FastForward)];
        commands.extend(changes.into_iter().flatten().map(Command::from));
    }
}

fn hint(shortcut: &Shortcut) -> String {
    format!("{} ({})", shortcut.label, shortcut.keys())
}

fn press(ui: &mut Ui, icon: Icon, is_lit: bool, shortcut: Shortcut, commands: &mut Vec<Command>) {
    let response = icons::button(ui, icon, is_lit, &hint(&shortcut));
    if response.clicked() || (response.drag_stopped() && response.contains_pointer()) {
        commands.push(shortcut.command);
    }
}

/// Whether the button is down, if that has changed.
fn hold(
    ui: &mut Ui,
    icon: Icon,
    is_lit: bool,
    shortcut: &Shortcut,
    was_down: &mut bool,
) -> Option<bool> {
    let is_down = icons::button(ui, icon, is_lit, &hint(shortcut)).is_pointer_button_down_on();
    (std::mem::replace(was_down, is_down) != is_down).then_some(is_down)
}

/// Gives the time that the user has just pointed at.
fn timeline(ui: &mut Ui, history: RangeInclusive<Time>, now: Time) -> Option<Time> {
    let (rect, response) =
        ui.allocate_exact_size(ui.available_size().max(vec2(0.0, 0.0)), Sense::DRAG);
    let track =
        Rect::from_center_size(rect.center(), vec2(rect.width() - 4.0 * KNOB_RADIUS, TRACK_HEIGHT));
    if !track.is_positive() {
        return None;
    }
    let (start, end) = history.into_inner();
    let length = (end - start).seconds_f64();
    let share = if now < end { (now - start).seconds_f64() / length } else { 1.0 };
    let knob = pos2(track.left() + track.width() * share as f32, track.center().y);
    let painter = ui.painter();
    painter.rect_filled(track, TRACK_HEIGHT / 2.0, CONTROL);
    painter.rect_filled(track.with_max_x(knob.x), TRACK_HEIGHT / 2.0, ACCENT);
    painter.circle_filled(knob, KNOB_RADIUS, if response.hovered() { TEXT } else { ACCENT });
    let has_moved = response.drag_started() || response.drag_delta().x != 0.0;
    let pointer = response.interact_pointer_pos().filter(|_| has_moved)?;
    match f64::from((pointer.x - track.left()) / track.width()) {
        1.0.. => Some(end),
        share => Some(start + Time::from_seconds_f64(length * share)),
    }
}
