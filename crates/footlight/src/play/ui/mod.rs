//! The menus, the bars and the dialogs. They look at the player, and ask for changes by `Command`s.

mod card;
mod dialogs;
mod home;
mod icons;
mod menus;
mod notices;
pub mod side_panel;
mod theme;
mod transport;

use std::time::Instant;

use egui::{Context, Order, Popup, Pos2, Rect};
use footlight_runtime::Time;

pub use self::dialogs::Dialog;
use self::home::Home;
use self::notices::Notices;
pub use self::theme::install as install_theme;
use self::transport::Transport;
use super::commands::Command;
use super::store::Store;
use super::title::Title;
use super::view::Size;

const EMPTY_SIZE: Size = [640, 480];
const LARGEST_SIDE: u32 = 4096;
/// A smaller stage is magnified to leave room for the dialogs, as far as its height allows.
const COMFORTABLE_WIDTH: u32 = 480;
const TALLEST_MAGNIFIED: u32 = 720;
const NARROWEST_BARS: u32 = 400;
/// In full screen, a pointer this near the top brings the bars.
const TOP_EDGE: f32 = 1.0;

/// What there is to show.
pub struct Model<'a> {
    pub title: Option<&'a mut Title>,
    pub store: &'a Store,
    pub is_full_screen: bool,
    pub is_inspecting: bool,
}

pub struct Interface {
    /// The title waits while there is one.
    pub dialog: Option<Dialog>,
    pub notices: Notices,
    /// Something has changed that the interface cannot see for itself.
    pub is_stale: bool,
    commands: Vec<Command>,
    home: Home,
    transport: Transport,
    /// What the bars last showed.
    seen: Option<Status>,
    stage_area: Rect,
    /// The part of that which no bar lies over.
    free_area: Rect,
    /// Whether the pointer has called up bars that are otherwise hidden.
    is_peeking: bool,
}

/// All about a title that changes the bars without the user's doing.
#[derive(PartialEq)]
struct Status {
    seconds: u64,
    is_paused: bool,
    lacks: usize,
}

impl Default for Interface {
    fn default() -> Self {
        let (dialog, notices, commands, home, transport, seen, is_peeking) = Default::default();
        let (stage_area, free_area, is_stale) = (Rect::EVERYTHING, Rect::EVERYTHING, true);
        Self {
            dialog,
            notices,
            is_stale,
            commands,
            home,
            transport,
            seen,
            stage_area,
            free_area,
            is_peeking,
        }
    }
}

impl Interface {
    pub fn show(&mut self, context: &Context, model: &mut Model) {
        let are_bars_fixed = model.store.preferences.bars && !model.is_full_screen;
        if are_bars_fixed || model.title.is_none() {
            self.show_bars(context, model);
        }
        if let Some(title) = model.title.as_mut().filter(|_| model.is_inspecting) {
            side_panel::show(context, title);
        }
        self.stage_area = context.available_rect();
        if model.title.is_none() {
            self.home.show(context, model.store, &mut self.commands);
        } else if !are_bars_fixed && self.are_bars_called_for(context, model) {
            self.show_bars(context, model);
        }
        self.free_area =
            if model.title.is_some() { context.available_rect() } else { Rect::NOTHING };
        self.notices.show(context, self.stage_area.intersect(context.available_rect()));
        if model.is_full_screen {
            self.free_area.min.y = self.free_area.min.y.max(TOP_EDGE);
        }
        if self.dialog.as_mut().is_some_and(|dialog| !dialog.show(context, &mut self.commands)) {
            (self.dialog, self.is_stale) = (None, true);
        }
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Says whether it must be shown again.
    pub fn take_change(&mut self, model: &mut Model) -> bool {
        let status = model.title.as_mut().map(|title| Status {
            seconds: title.session.now().seconds(),
            is_paused: title.is_paused(),
            lacks: title.session.engine().unsupported().len(),
        });
        let is_rewinding = model.title.as_ref().is_some_and(|title| title.is_rewinding());
        let has_changed = self.notices.take_change(Instant::now()) || is_rewinding;
        let has_changed = has_changed || status != self.seen;
        self.seen = status;
        std::mem::take(&mut self.is_stale) || has_changed
    }

    /// When it will next have changed, unless something else changes it first.
    pub fn due(&self) -> Option<Instant> {
        self.is_stale.then(Instant::now).or(self.notices.next_change())
    }

    pub fn stage_area(&self) -> Rect {
        self.stage_area
    }

    /// Whether a pointer at this place is the interface's, and not the title's.
    pub fn covers(&self, context: &Context, point: Pos2) -> bool {
        self.dialog.is_some()
            || !self.free_area.contains(point)
            || Popup::is_any_open(context)
            || context.is_using_pointer()
            || context.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background)
    }

    pub fn forget_title(&mut self) {
        self.notices.clear();
        (self.dialog, self.home, self.is_stale) = (None, Home::default(), true);
    }

    fn show_bars(&mut self, context: &Context, model: &mut Model) {
        menus::show(context, model, &mut self.commands);
        if let Some(title) = &mut model.title {
            self.transport.show(context, title, &model.store.preferences, &mut self.commands);
        }
    }

    /// Hidden bars come back over the stage, without moving it.
    fn are_bars_called_for(&mut self, context: &Context, model: &Model) -> bool {
        let pointer = context.pointer_hover_pos();
        let is_on_bars = pointer.is_some_and(|pointer| !self.free_area.contains(pointer));
        self.is_peeking = (is_on_bars && (model.is_full_screen || self.is_peeking))
            || Popup::is_any_open(context)
            || context.is_using_pointer() && self.is_peeking;
        let title = model.title.as_ref();
        self.is_peeking || title.is_some_and(|title| title.is_paused() || title.is_rewinding())
    }
}

/// The size that suits a title of this shape, or no title.
pub fn window_size(shape: Option<Size>, has_bars: bool) -> Size {
    let Some([width, height]) = shape.map(|it| it.map(|length| length.clamp(1, LARGEST_SIDE)))
    else {
        return EMPTY_SIZE;
    };
    if !has_bars {
        return [width, height];
    }
    let zoom = COMFORTABLE_WIDTH.div_ceil(width).min(TALLEST_MAGNIFIED / height).max(1);
    [(width * zoom).max(NARROWEST_BARS), height * zoom + (menus::HEIGHT + transport::HEIGHT) as u32]
}

/// A title's time, as `1:05` or `2:01:05`.
pub fn clock_face(time: Time) -> String {
    let (minutes, seconds) = (time.seconds() / 60, time.seconds() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

/// A message of the command line's, for the window. One that begins with a path keeps its case.
pub fn sentence(message: &impl ToString) -> String {
    let message = message.to_string();
    message.strip_prefix("cannot ").map_or_else(|| message.clone(), |rest| format!("Cannot {rest}"))
}

/// Text from a title or a file, at a length that can be laid out.
fn tidy(text: &str) -> String {
    const MOST_CHARACTERS: usize = 500;
    let plain = |character: char| match character {
        '\r' | '\n' => '\n',
        _ if character.is_control() => ' ',
        _ => character,
    };
    text.chars().take(MOST_CHARACTERS).map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_stage_is_magnified_by_a_whole_number() {
        assert_eq!(window_size(Some([320, 240]), true), [640, 540]);
        assert_eq!(window_size(Some([100, 600]), true), [400, 660]);
        assert_eq!(window_size(Some([320, 240]), false), [320, 240]);
    }

    #[test]
    fn hours_are_shown_only_when_there_are_any() {
        assert_eq!([65, 7265].map(|it| clock_face(Time::from_seconds(it))), ["1:05", "2:01:05"]);
    }
}
