//! All that the user can have the player do.

use std::path::{Path, PathBuf};

use footlight_runtime::{Session, Step, Stop, Time, TitleSettings};
use inspector::Request;

use super::Player;
use super::opening::{Source, Start};
use super::sound::Speaker;
use super::store::{Preferences, Recent, Slot};
use super::title::Title;
use super::ui::{Dialog, sentence};
use super::view::Scaling;
use crate::console;
use crate::failure::Failure;
use crate::outputs::write_picture;

pub const SPEEDS: [f64; 6] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0];

#[derive(Clone)]
pub enum Command {
    Browse,
    OpenFile(PathBuf),
    OpenRecent(Recent),
    OpenAt(Box<Source>),
    ForgetRecent,
    Quit,
    ToggleFullScreen,
    ToggleBars,
    ToggleInspector,
    /// Shows the inspector's next panel, or with `false` the one before.
    TurnPanel(bool),
    ToggleMute,
    ToggleResume,
    Scale(Scaling),
    Volume(u8),
    ShowShortcuts,
    Title(TitleCommand),
}

/// Without a title these do nothing.
#[derive(Clone, PartialEq)]
pub enum TitleCommand {
    Restart,
    Close,
    TogglePause,
    StepBack,
    StepForward,
    Seek(Time),
    /// With `true` from when a key or a button goes down, and with `false` when it comes up.
    Rewind(bool),
    FastForward(bool),
    Speed(f64),
    Slower,
    Faster,
    ChooseSlot(u8),
    SaveState,
    LoadState,
    UndoLoad,
    Screenshot,
    ToggleRecording,
    IgnoreFaults,
    SaveSettings(Box<TitleSettings>),
    ShowSlots,
    ShowSettings,
    ShowFindings,
    Debug(Step),
    ToggleBreakpoint,
}

impl From<TitleCommand> for Command {
    fn from(command: TitleCommand) -> Self {
        Self::Title(command)
    }
}

impl Player {
    pub(super) fn perform(&mut self, command: Command) {
        // What the user did before the command must reach the title before it.
        self.play();
        if let Err(failure) = self.try_to_perform(command) {
            console::say("error", &failure.to_string());
            self.interface.dialog = Some(Dialog::Failure(sentence(&failure)));
        }
        self.hold_for_dialog();
        self.interface.is_stale = true;
        self.screen.iter().for_each(super::Screen::request_redraw);
    }

    pub(super) fn load_state(&mut self, path: &Path) -> Result<(), Failure> {
        let Some(title) = &mut self.title else { return Ok(()) };
        let before = title.session.save_state(title.time_machine.title()).ok();
        title.time_machine.load(&mut title.session, path)?;
        title.before_loading = before;
        title.moved();
        self.speaker.iter_mut().for_each(Speaker::interrupt);
        Ok(())
    }

    fn try_to_perform(&mut self, command: Command) -> Result<(), Failure> {
        let Preferences { bars, muted, resume, .. } = self.store.preferences;
        match command {
            Command::Browse => {
                let latest = self.store.preferences.recent.first().map(|recent| &recent.path);
                let near = self.title.as_ref().map(|title| &title.source.path).or(latest);
                self.interface.dialog = Some(Dialog::browser(near.map(PathBuf::as_path)));
            }
            Command::OpenFile(path) => {
                self.interface.dialog = None;
                self.open_file(path)?;
            }
            Command::OpenRecent(Recent { path, start, discs, .. }) => {
                let mut source = self.source(path);
                (source.options.start, source.options.discs) = (start, discs);
                self.open(&source, Start::WhereLeft)?;
            }
            Command::OpenAt(source) => self.open(&source, Start::WhereLeft)?,
            Command::ForgetRecent => self.store.change(|it| it.recent.clear())?,
            Command::Quit => self.is_leaving = true,
            Command::ToggleFullScreen => {
                self.screen.iter().for_each(super::Screen::toggle_full_screen)
            }
            Command::ToggleBars => {
                if bars {
                    self.interface.notices.flash("Ctrl+Shift+B brings the bars back".to_owned());
                }
                self.store.change(|it| it.bars = !bars)?;
            }
            Command::ToggleInspector => {
                self.is_inspecting = !self.is_inspecting;
                if let Some(title) = self.title.as_mut().filter(|_| !self.is_inspecting) {
                    inspector::leave(&mut title.session);
                }
            }
            Command::TurnPanel(is_forward) => {
                if let Some(title) = &mut self.title {
                    title.inspector.turn_page(is_forward, &mut title.session);
                }
            }
            Command::ToggleMute => self.store.change(|it| it.muted = !muted)?,
            Command::ToggleResume => self.store.change(|it| it.resume = !resume)?,
            Command::Scale(scaling) => self.store.change(|it| it.scaling = scaling)?,
            Command::Volume(volume) => {
                self.store.change(|it| (it.volume, it.muted) = (volume, false))?;
            }
            Command::ShowShortcuts => self.interface.dialog = Some(Dialog::Shortcuts),
            Command::Title(command) => self.perform_on_title(command)?,
        }
        Ok(())
    }

    fn perform_on_title(&mut self, command: TitleCommand) -> Result<(), Failure> {
        use TitleCommand::*;
        if matches!(command, TogglePause | StepBack | StepForward | Seek(_) | Rewind(true)) {
            self.release_everything();
        }
        let Some(title) = &mut self.title else { return Ok(()) };
        let (identity, number) = (title.identity().to_owned(), title.slot);
        let (store, interface) = (&self.store, &mut self.interface);
        let mut flash = |text| interface.notices.flash(text);
        match command {
            Restart => {
                let source = title.source.clone();
                self.open(&source, Start::Afresh)?;
            }
            Close => self.close_title(),
            TogglePause => title.set_paused(!title.is_paused()),
            StepBack => travel(title, Session::step_back),
            StepForward => travel(title, Session::step_forward),
            Seek(time) => travel(title, |session| session.seek(time)),
            Rewind(is_down) => title.rewind(is_down),
            FastForward(is_down) => title.hurry(is_down),
            Speed(speed) => title.set_speed(speed),
            Slower | Faster => {
                let at = SPEEDS.partition_point(|&speed| speed < title.speed());
                let at = if command == Slower { at.saturating_sub(1) } else { at + 1 };
                title.set_speed(SPEEDS[at.min(SPEEDS.len() - 1)]);
                flash(format!("Speed {}%", title.speed() * 100.0));
            }
            ChooseSlot(number) => {
                title.slot = number;
                flash(format!("Slot {number}"));
            }
            SaveState => {
                let path = store.state_path(&identity, Slot::Numbered(number))?;
                title.time_machine.save(&title.session, &path)?;
                flash(format!("Saved in slot {number}"));
            }
            LoadState => match store.state_path(&identity, Slot::Numbered(number))? {
                path if path.exists() => {
                    self.load_state(&path)?;
                    self.interface.notices.flash(format!("Loaded slot {number}"));
                }
                _ => flash(format!("Slot {number} is empty")),
            },
            UndoLoad => {
                let Some(state) = title.before_loading.take() else { return Ok(()) };
                let loaded = title.session.load_state(title.time_machine.title(), &state);
                loaded.map_err(|cause| Failure::Usage(format!("cannot undo the load: {cause}")))?;
                title.moved();
            }
            Screenshot => {
                let path =
                    store.new_file("screenshots", title.time_machine.title().name(), "png")?;
                write_picture(&path, title.session.engine().desktop().picture)?;
                flash(format!("Saved {}", path.display()));
            }
            ToggleRecording if title.time_machine.is_recording() => {
                let path = title.time_machine.stop_recording(&mut title.session)?;
                path.into_iter().for_each(|path| flash(format!("Saved {}", path.display())));
            }
            ToggleRecording => {
                let name = title.time_machine.title().name();
                let path = store.new_file("recordings", name, "recording")?;
                title.time_machine.start_recording(&mut title.session, path)?;
                flash("Recording".to_owned());
            }
            IgnoreFaults => title.stops_at_faults = false,
            SaveSettings(settings) => {
                let (source, previous) = (title.source.clone(), store.settings(&identity)?);
                store.save_settings(&identity, &settings)?;
                if let Err(failure) = self.try_to_open(&source, Start::Afresh) {
                    // The form cannot be reached in a title that does not open.
                    self.store.save_settings(&identity, &previous)?;
                    return Err(failure);
                }
            }
            ShowSlots => interface.dialog = Some(Dialog::slots(store, title)),
            ShowSettings => interface.dialog = Some(Dialog::settings(store.settings(&identity)?)),
            ShowFindings => interface.dialog = Some(Dialog::findings(title)),
            Debug(step) => {
                self.is_inspecting = true;
                let request = inspector::step(step, &mut title.session);
                title.set_paused(request == Request::Pause);
            }
            ToggleBreakpoint if self.is_inspecting => {
                title.inspector.toggle_breakpoint(&mut title.session);
            }
            ToggleBreakpoint => {}
        }
        Ok(())
    }
}

/// The title waits where it lands, so that what came later is not lost by accident.
fn travel(title: &mut Title, go: impl FnOnce(&mut Session) -> Stop) {
    title.set_paused(true);
    go(&mut title.session);
    title.moved();
}
