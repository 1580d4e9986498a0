//! The panels of the inspector and the debugger, in egui. `docs/inspector.md` describes them.
//!
//! They see a title only through its [`Inspection`], and so never ask which engine it is. Each draws
//! only the rows that are in view.

mod breakpoints;
mod panels;
mod syntax;
mod toolbar;
mod tree;
mod widgets;

use std::time::Duration;

use footlight_runtime::inspection::{AssetId, Inspection, Scope, ScriptId, Subjects};
use footlight_runtime::{Event, Output, Session, Step};

pub use breakpoints::break_at;
use panels::{Assets, Message, ScoreGrid, Scripts, Tables, Trace};
use tree::Tree;

/// How often the panels are brought up to date while the title plays.
const REFRESH: Duration = Duration::from_millis(200);

/// It is for one title: make another when that is replaced.
#[derive(Default)]
pub struct Inspector {
    tab: Option<Tab>,
    edition: Option<u64>,
    score: ScoreGrid,
    assets: Assets,
    scripts: Scripts,
    globals: Tree,
    tables: Tables,
    trace: Trace,
    message: Message,
}

/// What the player is to do about its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Pause,
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Score,
    Assets,
    Scripts,
    Globals,
    Table(&'static str),
    Trace,
    Message,
}

/// One panel's way into another.
#[derive(Clone, Copy)]
enum Link {
    Asset(AssetId),
    Script(ScriptId),
}

impl Inspector {
    /// To be told of all that the session gives, even while the inspector is not shown.
    /// Says whether it now has more to show.
    pub fn hear(&mut self, event: &Event) -> bool {
        match event {
            Event::Output(Output::Trace(event)) => self.trace.add(event),
            Event::Output(Output::Print(text)) => self.message.print(text),
            Event::Error(fault) => self.message.complain(fault),
            _ => return false,
        }
        true
    }

    /// Sets or clears a breakpoint on the line that is chosen in the listing.
    pub fn toggle_breakpoint(&mut self, session: &mut Session) {
        self.scripts.chosen_stop().into_iter().for_each(|line| session.toggle_breakpoint(line));
    }

    /// Shows the next panel, or the one before.
    pub fn turn_page(&mut self, is_forward: bool, session: &mut Session) {
        let Some(title) = session.engine().inspection() else { return };
        let tabs = tabs(title.subjects());
        let shown = tabs.iter().position(|(tab, _)| Some(*tab) == self.tab).unwrap_or(0);
        let distance = if is_forward { 1 } else { tabs.len() - 1 };
        self.tab = Some(tabs[(shown + distance) % tabs.len()].0);
    }

    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        session: &mut Session,
        is_paused: bool,
    ) -> Option<Request> {
        let Some(title) = session.engine().inspection() else {
            ui.weak("This title has nothing to inspect.");
            return None;
        };
        let subjects = title.subjects();
        let request = match toolbar::show(ui, session, is_paused, subjects.has_lines) {
            Some(toolbar::Press::Pause) => Some(Request::Pause),
            Some(toolbar::Press::Step(how)) => Some(step(how, session)),
            None => None,
        };
        let halt = session.halt();
        let title = session.engine().inspection()?;
        self.keep_up(title);
        if self.scripts.follow(halt, title) && self.tab != Some(Tab::Message) {
            self.tab = Some(Tab::Scripts);
        }
        let mut link = None;
        match self.tab_bar(ui, subjects) {
            Tab::Score => link = self.score.show(ui, title),
            Tab::Assets => link = self.assets.show(ui, title),
            Tab::Scripts => self.scripts.show(ui, session),
            Tab::Globals => self.globals.show(ui, title, Scope::Globals),
            Tab::Table(name) => self.tables.show(ui, session, name),
            Tab::Trace => self.trace.show(ui),
            Tab::Message => self.message.show(ui, session, self.scripts.call(), subjects.example),
        }
        if let Some(link) = link {
            self.open(link);
        }
        if link.is_some() || request.is_some() {
            ui.ctx().request_repaint();
        } else if !is_paused {
            ui.ctx().request_repaint_after(REFRESH);
        }
        request
    }

    fn keep_up(&mut self, title: &mut dyn Inspection) {
        // Rewinding and loading bring in engines that have not been told.
        title.overhear(true);
        let edition = Some(title.edition());
        if std::mem::replace(&mut self.edition, edition) != edition {
            self.score.forget();
            self.assets.forget();
            self.scripts.forget();
        }
    }

    fn open(&mut self, link: Link) {
        self.tab = Some(match link {
            Link::Asset(asset) => {
                self.assets.reveal(asset);
                Tab::Assets
            }
            Link::Script(script) => {
                self.scripts.reveal(script);
                Tab::Scripts
            }
        });
    }

    fn tab_bar(&mut self, ui: &mut egui::Ui, subjects: Subjects) -> Tab {
        let tabs = tabs(subjects);
        let shown = self.tab.get_or_insert(tabs[0].0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for (tab, name) in tabs {
                ui.selectable_value(shown, tab, name);
            }
        });
        ui.separator();
        *shown
    }
}

/// Takes a step of the debugger, as its button does.
pub fn step(step: Step, session: &mut Session) -> Request {
    session.resume(step);
    if step == Step::Back || session.halt().is_some() { Request::Pause } else { Request::Resume }
}

/// Lets the title play as it would with no inspector.
pub fn leave(session: &mut Session) {
    session.stop_debugging();
    if let Some(title) = session.engine().inspection() {
        title.overhear(false);
    }
}

fn tabs(subjects: Subjects) -> Vec<(Tab, &'static str)> {
    let score = subjects.has_score.then_some((Tab::Score, "Score"));
    let tables = subjects.tables.iter().map(|&name| (Tab::Table(name), name));
    let others = [
        (Tab::Assets, subjects.assets),
        (Tab::Scripts, "Scripts"),
        (Tab::Globals, "Globals"),
        (Tab::Trace, "Trace"),
        (Tab::Message, "Message"),
    ];
    score.into_iter().chain(tables).chain(others).collect()
}
