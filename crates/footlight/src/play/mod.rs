//! The desktop player.

mod cursor;
mod keyboard;
mod lettering;
mod notices;
mod pace;
mod screen;
mod sound;
mod title;
mod view;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Instant;

use footlight_runtime::{
    Button, Cursor, Event, Headless, Input, InputScript, Output, Plan, SaveArea, Settings,
    SystemCursor,
};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::keyboard::Keyboard;
use self::notices::Notices;
use self::screen::Screen;
use self::sound::Speaker;
use self::title::Title;
use crate::arguments::{PlayArguments, TimeMachineOptions, local_seconds};
use crate::console;
use crate::data_folder::data_folder;
use crate::failure::Failure;
use crate::launch::Launch;
use crate::outputs::{Outputs, open_saves, summarise};
use crate::time_machine::TimeMachine;

pub fn play(arguments: PlayArguments) -> Result<(), Failure> {
    let mut script = arguments.session.input_script()?;
    let open_first =
        |path: &Path| open_title(path, &arguments, &arguments.time_machine, script.take());
    let (mut title, saves) = arguments.path.as_deref().map(open_first).transpose()?.unzip();
    let event_loop =
        EventLoop::new().map_err(|_| no_window("there is no display to connect to"))?;
    let mut outputs = Outputs::new(arguments.session.outputs.clone())?;
    title.iter_mut().for_each(|title| outputs.watch(&mut title.session));
    let mut player = Player {
        outputs,
        speaker: (!arguments.mute).then(Speaker::start),
        arguments,
        script,
        title,
        screen: None,
        keyboard: Keyboard::default(),
        notices: Notices::default(),
        pointer: None,
        failure: None,
    };
    player.outputs.keep_saves_in(saves.flatten());
    event_loop.run_app(&mut player).map_err(no_window)?;
    player.finish()
}

fn open_title(
    path: &Path,
    arguments: &PlayArguments,
    time_machine: &TimeMachineOptions,
    script: Option<InputScript>,
) -> Result<(Title, Option<SaveArea>), Failure> {
    let mut defaults = Settings::default();
    defaults.seed = RandomState::new().hash_one(()) as u32;
    defaults.start_date = local_seconds(chrono::Local::now().naive_local());
    defaults.audio = !arguments.mute;
    let mut launch = Launch::find(path, &arguments.title, defaults)?;
    launch.settings = arguments.session.settings(launch.settings);
    let usual = || Some(SaveArea::folder_for(&launch.title, &data_folder()?));
    let folder = arguments.session.save_dir.clone().or_else(usual);
    let saves = open_saves(time_machine.save_dir(folder.as_deref()), &mut launch.settings)?;
    let (mut session, time_machine) =
        TimeMachine::start(&mut launch, time_machine, &arguments.session, script, true)?;
    session.release_hands();
    Ok((Title::new(session, time_machine, &arguments.limits), saves))
}

fn no_window(cause: impl std::fmt::Display) -> Failure {
    Failure::Usage(format!("cannot show a window: {cause} (`footlight run` needs none)"))
}

struct Player {
    arguments: PlayArguments,
    /// The input script, until there is a title to give it to.
    script: Option<InputScript>,
    outputs: Outputs,
    title: Option<Title>,
    screen: Option<Screen>,
    speaker: Option<Speaker>,
    keyboard: Keyboard,
    notices: Notices,
    pointer: Option<PhysicalPosition<f64>>,
    failure: Option<Failure>,
}

impl Player {
    fn finish(mut self) -> Result<(), Failure> {
        self.screen = None;
        self.speaker.into_iter().for_each(Speaker::finish);
        let Some(mut title) = self.title else { return self.failure.map_or(Ok(()), Err) };
        let mut plan = Plan::default();
        plan.closing = self.arguments.session.eval;
        plan.keep_going = true;
        Headless::new(&mut title.session, &plan, &mut |event| self.outputs.take(event)).close();
        let written = title.time_machine.finish(&mut title.session);
        let result = written.and(self.outputs.finish(&mut title.session));
        self.failure.map_or(result, Err)
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, cause: impl std::fmt::Display) {
        self.failure = Some(no_window(cause));
        event_loop.exit();
    }

    /// A file that cannot be opened leaves the present title playing.
    fn open_dropped(&mut self, path: &Path) {
        // The options for states and recordings are the first title's.
        let first = self.title.is_none().then(|| self.arguments.time_machine.clone());
        match open_title(path, &self.arguments, &first.unwrap_or_default(), self.script.clone()) {
            Ok((mut title, saves)) => {
                self.outputs.watch(&mut title.session);
                self.script = None;
                self.notices.clear();
                self.speaker.iter().for_each(Speaker::interrupt);
                if let Some(mut previous) = self.title.replace(title) {
                    let written = previous.time_machine.finish(&mut previous.session);
                    self.failure = self.failure.take().or(written.err());
                    self.outputs.close_files(&mut previous.session);
                    summarise(&previous.session.report());
                }
                self.outputs.keep_saves_in(saves);
            }
            Err(error) => {
                console::say("error", &error.to_string());
                self.notices.post(format!("Cannot open {error}"));
            }
        }
    }

    /// Plays up to the present. Says whether there is more to play.
    fn play(&mut self) -> bool {
        let Some(title) = &mut self.title else { return true };
        let mut goes_on = title.play();
        let mut sound = Vec::new();
        for event in title.session.take_events() {
            match &event {
                Event::Error(fault) => self.notices.post(format!("Script error: {fault}")),
                Event::Output(Output::Link(address)) => {
                    self.notices.post(format!("The title links to {address}"));
                }
                Event::Output(Output::Alert(text) | Output::Warning(text)) => {
                    self.notices.post(text.clone());
                }
                Event::Audio(frames) => sound.extend_from_slice(frames),
                _ => {}
            }
            goes_on &= self.outputs.take(event).is_continue();
        }
        if let (Some(speaker), Some(end)) = (&self.speaker, title.moment_reached()) {
            speaker.play(&sound, end);
        }
        goes_on
    }

    fn refresh(&mut self, event_loop: &ActiveEventLoop) {
        let Some(screen) = &mut self.screen else { return };
        let mut changed = self.notices.take_change(Instant::now());
        if let Some(title) = &mut self.title {
            changed |= title.take_picture_change();
            let engine = title.session.engine();
            let over_notice = self.pointer.is_some_and(|pointer| self.notices.covers(pointer));
            let finger = Cursor::System(SystemCursor::Finger);
            screen.show_cursor(event_loop, if over_notice { finger } else { engine.cursor() });
            screen.show_name(engine.describe().name);
        }
        if changed {
            screen.request_redraw();
        }
    }

    fn display_size(&mut self) -> Option<[u32; 2]> {
        let size = self.title.as_mut()?.session.engine().display_size();
        size.filter(|_| !self.arguments.square_pixels)
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) {
        let shape = self.display_size();
        let desktop = self.title.as_mut().map(|title| title.session.engine().desktop());
        let result =
            self.screen.as_mut().map(|screen| screen.draw(desktop, shape, &mut self.notices));
        if let Some(Err(error)) = result {
            self.fail(event_loop, error);
        }
    }

    fn send(&mut self, inputs: impl IntoIterator<Item = Input>) {
        if let Some(title) = &mut self.title {
            inputs.into_iter().for_each(|input| title.send(input));
        }
    }

    fn send_pointer(&mut self) {
        if let (Some(title), Some(screen), Some(pointer)) =
            (&mut self.title, &self.screen, self.pointer)
        {
            title.point_at(screen.stage_point(pointer));
        }
    }

    fn use_button(&mut self, button: MouseButton, state: ElementState) {
        let button = match button {
            MouseButton::Left => Button::Left,
            MouseButton::Right => Button::Right,
            _ => return,
        };
        if state.is_pressed() && self.pointer.is_some_and(|pointer| self.notices.covers(pointer)) {
            return self.notices.dismiss();
        }
        self.send_pointer();
        if let Some(title) = &mut self.title {
            title.set_button(button, state.is_pressed());
        }
    }

    fn use_key(&mut self, event: &KeyEvent) {
        if !event.state.is_pressed() {
            let input = self.keyboard.release(event.physical_key);
            self.send(input);
        } else if !self.keyboard.is_full_screen_shortcut(event.physical_key) {
            let inputs = self.keyboard.press(event.physical_key, event.text.as_deref());
            self.send(inputs);
        } else if let Some(screen) = self.screen.as_ref().filter(|_| !event.repeat) {
            screen.toggle_full_screen();
        }
    }

    /// Whatever is let go in another window would otherwise stay down for good.
    fn release_everything(&mut self) {
        let inputs = self.keyboard.release_all();
        self.send(inputs);
        if let Some(title) = &mut self.title {
            title.set_button(Button::Left, false);
            title.set_button(Button::Right, false);
        }
    }
}

impl ApplicationHandler for Player {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let shape = self.display_size();
        let picture = self.title.as_mut().map(|title| title.session.engine().desktop().picture);
        match Screen::new(event_loop, picture, shape, self.arguments.fullscreen) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => self.draw(event_loop),
            WindowEvent::Resized(_) => self.screen.iter().for_each(Screen::request_redraw),
            WindowEvent::DroppedFile(path) => self.open_dropped(&path),
            WindowEvent::Focused(in_front) => {
                if !in_front {
                    self.release_everything();
                }
                self.send([Input::Focus(in_front)]);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(position);
                self.send_pointer();
            }
            WindowEvent::MouseInput { button, state, .. } => self.use_button(button, state),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.use_key(&event),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() || !self.play() {
            return event_loop.exit();
        }
        self.refresh(event_loop);
        let title = self.title.as_ref();
        let feeding = title.and_then(|title| self.speaker.as_ref()?.next_feeding(title));
        let wakes = [title.and_then(Title::next_wake), feeding, self.notices.next_change()];
        let wake = wakes.into_iter().flatten().min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
