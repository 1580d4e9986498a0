//! The scripts, and while the title is halted its call stack and the variables of each call.

use egui::Ui;
use footlight_runtime::Session;
use footlight_runtime::inspection::{Call, Halt, Inspection, Line, Scope, Script, ScriptId};

use super::listing::OpenListing;
use crate::tree::Tree;
use crate::widgets::{PLAIN, RED, Rows, SMALL, filter, highlight, left_part, lower_part, write};

#[derive(Default)]
pub struct Scripts {
    all: Option<Vec<Script>>,
    filter: String,
    open: Option<OpenListing>,
    must_reveal: bool,
    halt: Option<Halt>,
    calls: Vec<Call>,
    /// An index into the calls.
    call: usize,
    variables: Tree,
}

impl Scripts {
    pub fn forget(&mut self) {
        self.all = None;
    }

    pub fn reveal(&mut self, script: ScriptId) {
        if self.open.as_ref().is_none_or(|open| open.script != script) {
            (self.open, self.must_reveal) = (Some(OpenListing::new(script)), true);
        }
    }

    /// The call whose variables are on show.
    pub fn call(&self) -> usize {
        self.call
    }

    pub fn chosen_stop(&self) -> Option<Line> {
        self.open.as_ref()?.chosen_stop()
    }

    /// Says whether the title has newly halted.
    pub fn follow(&mut self, halt: Option<Halt>, title: &dyn Inspection) -> bool {
        if std::mem::replace(&mut self.halt, halt) == halt {
            return false;
        }
        self.calls = if halt.is_some() { title.calls() } else { Vec::new() };
        self.choose_call(0);
        halt.is_some()
    }

    fn choose_call(&mut self, index: usize) {
        self.call = index;
        if let Some(line) = self.calls.get(index).and_then(|call| call.line) {
            self.reveal(line.script);
            self.open.iter_mut().for_each(|open| open.go_to(line.number));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let breakpoints = session.breakpoints().clone();
        let Some(title) = session.engine().inspection() else { return };
        if self.halt.is_some() {
            lower_part(ui, "halt", |ui| {
                left_part(ui, "calls", 0.4, |ui| self.show_calls(ui));
                self.variables.show(ui, title, Scope::Call(self.call));
            });
        }
        let has_breakpoint = |script| breakpoints.iter().any(|line| line.script == script);
        left_part(ui, "scripts", 0.24, |ui| self.show_list(ui, title, has_breakpoint));
        let current = self.calls.get(self.call).and_then(|call| call.line);
        let toggled = self.open.as_mut().and_then(|it| it.show(ui, title, &breakpoints, current));
        if let Some(line) = toggled {
            session.toggle_breakpoint(line);
            ui.ctx().request_repaint();
        }
    }

    fn show_list(
        &mut self,
        ui: &mut Ui,
        title: &dyn Inspection,
        has_breakpoint: impl Fn(ScriptId) -> bool,
    ) {
        let fits = filter(ui, &mut self.filter);
        let all = self.all.get_or_insert_with(|| title.scripts());
        let listed: Vec<_> = all.iter().filter(|it| fits(&it.name) || fits(&it.place)).collect();
        let mut chosen = self.open.as_ref().map(|open| open.script).or(all.first().map(|it| it.id));
        let reveal = std::mem::take(&mut self.must_reveal)
            .then(|| listed.iter().position(|script| Some(script.id) == chosen));
        let rows = Rows { reveal: reveal.flatten(), ..Rows::new("scripts", listed.len()) };
        rows.show(ui, |ui, index, row| {
            let script = listed[index];
            highlight(ui, row, Some(script.id) == chosen);
            let color = if has_breakpoint(script.id) { RED } else { ui.visuals().text_color() };
            write(ui.painter(), row.rect, &script.name, PLAIN, color);
            if !script.place.is_empty() {
                row.clone().on_hover_text(&script.place);
            }
            if row.clicked() {
                chosen = Some(script.id);
            }
        });
        chosen.into_iter().for_each(|script| self.reveal(script));
    }

    fn show_calls(&mut self, ui: &mut Ui) {
        let mut clicked = None;
        Rows::new("calls", self.calls.len()).show(ui, |ui, index, row| {
            let (Call { handler, script, line }, visuals) = (&self.calls[index], ui.visuals());
            highlight(ui, row, index == self.call);
            let rest = write(ui.painter(), row.rect, handler, PLAIN, visuals.strong_text_color());
            let place =
                line.map_or_else(|| script.clone(), |it| format!("{script}, {}", it.number));
            write(ui.painter(), rest, &place, SMALL, visuals.text_color());
            clicked = clicked.or(row.clicked().then_some(index));
        });
        clicked.into_iter().for_each(|index| self.choose_call(index));
    }
}
