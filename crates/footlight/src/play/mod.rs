//! The desktop player.
//!
//! Events go to the title or to the menus (`input`). Menus and shortcuts give `Command`s, which
//! alone change anything. The `Screen` shows the title's picture with the menus laid over it.

mod clock;
mod commands;
mod cursor;
mod input;
mod keyboard;
mod opening;
mod overlay;
mod paint;
mod screen;
mod shortcuts;
mod sound;
mod store;
mod title;
mod ui;
mod view;

use std::time::Instant;

use footlight_runtime::{Event, Headless, InputScript, Output, Plan};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::input::Devices;
use self::opening::{Source, Start};
use self::screen::Screen;
use self::sound::Speaker;
use self::store::Store;
use self::title::{Title, Turn};
use self::ui::{Dialog, Interface, Model};
use self::view::Size;
use crate::arguments::{OutputPaths, PlayArguments};
use crate::console;
use crate::data_folder::data_folder;
use crate::failure::Failure;
use crate::outputs::Outputs;

pub fn play(arguments: PlayArguments) -> Result<(), Failure> {
    let mut player = Player::new(arguments)?;
    let mut undecided = None;
    if let Some(path) = player.arguments.path.clone() {
        let source = Source { path, options: player.arguments.title.clone() };
        let start = if player.arguments.restart { Start::Afresh } else { Start::WhereLeft };
        if let Err(failure) = player.try_to_open(&source, start) {
            match Dialog::choice_of_start(&source).filter(|_| player.arguments.is_attended()) {
                Some(dialog) => player.interface.dialog = Some(dialog),
                None => return Err(failure),
            }
            undecided = Some(failure);
        }
    }
    let event_loop = EventLoop::new()
        .map_err(|_| undecided.unwrap_or_else(|| no_window("there is no display to connect to")))?;
    // Only now, so that a run which cannot begin empties no file.
    let saves = player.outputs.keep_saves_in(None);
    player.outputs = Outputs::new(player.arguments.session.outputs.clone())?;
    player.outputs.keep_saves_in(saves);
    player.title.iter_mut().for_each(|title| player.outputs.watch(&mut title.session));
    player.speaker = (!player.arguments.mute).then(Speaker::start);
    event_loop.run_app(&mut player).map_err(no_window)?;
    player.finish()
}

fn no_window(cause: impl std::fmt::Display) -> Failure {
    Failure::Usage(format!("cannot show a window: {cause} (`footlight run` needs none)"))
}

struct Player {
    arguments: PlayArguments,
    /// The input script, until there is a title to give it to.
    script: Option<InputScript>,
    outputs: Outputs,
    store: Store,
    title: Option<Title>,
    screen: Option<Screen>,
    speaker: Option<Speaker>,
    interface: Interface,
    devices: Devices,
    is_inspecting: bool,
    has_opened_a_title: bool,
    is_leaving: bool,
    failure: Option<Failure>,
}

impl Player {
    fn new(arguments: PlayArguments) -> Result<Self, Failure> {
        let (mut store, complaint) = Store::open(data_folder());
        store.preferences.bars &= !arguments.no_bars;
        let mut player = Self {
            script: arguments.session.input_script()?,
            outputs: Outputs::new(OutputPaths::default())?,
            is_inspecting: arguments.inspector || !arguments.breakpoints.is_empty(),
            arguments,
            store,
            title: None,
            screen: None,
            speaker: None,
            interface: Interface::default(),
            devices: Devices::default(),
            has_opened_a_title: false,
            is_leaving: false,
            failure: None,
        };
        complaint.into_iter().for_each(|failure| player.warn(&failure));
        Ok(player)
    }

    fn finish(mut self) -> Result<(), Failure> {
        self.screen = None;
        self.speaker.take().into_iter().for_each(Speaker::finish);
        let Some(mut title) = self.title.take() else { return self.failure.map_or(Ok(()), Err) };
        let mut plan = Plan::default();
        plan.closing = std::mem::take(&mut self.arguments.session.eval);
        plan.keep_going = true;
        Headless::new(&mut title.session, &plan, &mut |event| self.outputs.take(event)).close();
        self.put_away(&mut title);
        let result = self.outputs.finish(&mut title.session);
        self.failure.map_or(result, Err)
    }

    fn fail(&mut self, cause: impl std::fmt::Display) {
        (self.failure, self.is_leaving) = (Some(no_window(cause)), true);
    }

    fn warn(&mut self, failure: &Failure) {
        console::say("warning", &failure.to_string());
        self.interface.notices.post(&ui::sentence(failure));
    }

    /// Plays up to the present.
    fn play(&mut self) {
        self.hold_for_dialog();
        let Some(title) = &mut self.title else { return };
        let turn = title.play();
        let has_halted = title.is_running() && title.session.halt().is_some();
        let mut sound = Vec::new();
        for event in title.session.take_events() {
            self.interface.is_stale |= title.inspector.hear(&event) && title.is_paused();
            let notices = &mut self.interface.notices;
            match &event {
                Event::Error(fault) if title.stops_at_faults && self.interface.dialog.is_none() => {
                    self.interface.dialog = Some(Dialog::Fault(fault.clone()));
                }
                Event::Error(fault) => notices.post(&format!("Script error: {fault}")),
                Event::Output(Output::Link(address)) => {
                    notices.post(&format!("The title links to {address}"));
                    title.note_link(address);
                }
                Event::Output(Output::Alert(text) | Output::Warning(text)) => notices.post(text),
                Event::Audio(frames) => sound.extend_from_slice(frames),
                _ => {}
            }
            self.is_leaving |= self.outputs.take(event).is_break();
        }
        if let Some(speaker) = &mut self.speaker {
            speaker.follow(title, &mut sound, self.store.preferences.gain());
        }
        if has_halted {
            self.release_everything();
            self.title.iter_mut().for_each(|title| title.set_paused(true));
            self.interface.is_stale = true;
        }
        match turn {
            Turn::GoesOn => self.hold_for_dialog(),
            // With no title on the command line, the window is where the user picks the next.
            Turn::Quit if self.arguments.path.is_none() => self.close_title(),
            Turn::Quit | Turn::LimitReached => self.is_leaving = true,
        }
    }

    fn hold_for_dialog(&mut self) {
        let is_held = self.interface.dialog.is_some();
        if self.title.as_ref().is_some_and(|title| title.is_held() != is_held) {
            self.release_everything();
            self.title.iter_mut().for_each(|title| title.hold(is_held));
            self.interface.is_stale = true;
        }
    }

    /// Lays the menus out again if they may have changed, and does what was chosen in them.
    fn update_interface(&mut self) {
        let Some(screen) = &mut self.screen else { return };
        let is_full_screen = screen.is_full_screen();
        let (title, store, is_inspecting) = (self.title.as_mut(), &self.store, self.is_inspecting);
        let mut model = Model { title, store, is_full_screen, is_inspecting };
        if self.interface.take_change(&mut model) || screen.overlay.is_due() {
            screen.lay_out(|context| self.interface.show(context, &mut model));
        }
        for command in self.interface.take_commands() {
            self.perform(command);
        }
    }

    fn refresh(&mut self, event_loop: &ActiveEventLoop) {
        self.update_interface();
        let is_pointer_taken = self.interface_has_pointer();
        let Some(screen) = &mut self.screen else { return };
        if self.title.as_mut().is_some_and(Title::take_picture_change) {
            screen.request_redraw();
        }
        let playing = self.title.as_mut().filter(|title| title.is_running() && !is_pointer_taken);
        let cursor = playing.map(|title| title.session.engine().cursor());
        screen.show_cursor(event_loop, cursor.unwrap_or_else(|| screen.overlay.cursor()));
        screen.show_name(self.title.as_mut().map(|title| title.session.engine().describe().name));
    }

    /// The size at which the title's picture has its true shape.
    fn shape(&mut self) -> Option<Size> {
        let engine = self.title.as_mut()?.session.engine();
        let corrected = engine.display_size().filter(|_| !self.arguments.square_pixels);
        let picture = engine.desktop().picture;
        Some(corrected.unwrap_or([picture.width().max(1), picture.height().max(1)]))
    }

    fn window_size(&mut self) -> Size {
        let size = ui::window_size(self.shape(), self.store.preferences.bars);
        if self.is_inspecting && self.title.is_some() { ui::side_panel::widen(size) } else { size }
    }

    fn draw(&mut self) {
        self.update_interface();
        let (shape, size) = (self.shape(), self.window_size());
        let Some(screen) = &mut self.screen else { return };
        let desktop = self.title.as_mut().map(|title| title.session.engine().desktop());
        let preferences = &self.store.preferences;
        screen.follow_size(size);
        let area = self.interface.stage_area();
        if let Err(error) = screen.draw(desktop.zip(shape), area, preferences.scaling) {
            self.fail(error);
        }
    }

    fn next_wake(&self) -> Option<Instant> {
        let title = self.title.as_ref();
        let feeding = title.and_then(|title| self.speaker.as_ref()?.next_feeding(title));
        let repaint = self.screen.as_ref().and_then(|screen| screen.overlay.due());
        let wakes = [title.and_then(Title::next_wake), feeding, repaint, self.interface.due()];
        wakes.into_iter().flatten().min()
    }
}

impl ApplicationHandler for Player {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let size = self.window_size();
        match Screen::new(event_loop, size, self.arguments.fullscreen) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.fail(error),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            _ if self.is_leaving => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_leaving = true,
            WindowEvent::RedrawRequested => self.draw(),
            WindowEvent::DroppedFile(path) => self.perform(commands::Command::OpenFile(path)),
            event => self.take_input(&event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.is_leaving {
            self.play();
            self.refresh(event_loop);
        }
        if self.is_leaving {
            return event_loop.exit();
        }
        let wake = self.next_wake();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
