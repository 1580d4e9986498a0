//! The Message window: what the title prints, and statements to run in it.

use std::collections::VecDeque;

use egui::{Color32, Frame, Key, Modifiers, TextEdit, TopBottomPanel, Ui};
use footlight_runtime::{Fault, Session, Time};

use crate::widgets::{BLUE, CODE, RED, Rows, write};

const MOST_LINES: usize = 5000;
/// A statement is given this long at once, so that it answers even while the title is paused.
const FIRST_TURN: Time = Time::from_millis(50);

#[derive(Default)]
pub struct Message {
    lines: VecDeque<(String, Option<Color32>)>,
    draft: String,
    /// The statements that have been entered, and how many of them the arrow keys have gone back.
    entered: Vec<String>,
    recalled: usize,
}

impl Message {
    pub fn print(&mut self, text: &str) {
        self.add(text, None);
    }

    pub fn complain(&mut self, fault: &Fault) {
        self.add(&fault.to_string(), Some(RED));
    }

    fn add(&mut self, text: &str, color: Option<Color32>) {
        /// Longer lines are folded.
        const WIDTH: usize = 64;
        for line in text.lines().rev().take(MOST_LINES).collect::<Vec<_>>().into_iter().rev() {
            let letters: Vec<_> = line.chars().take(WIDTH * MOST_LINES).collect();
            self.lines.extend(letters.chunks(WIDTH).map(|part| (part.iter().collect(), color)));
            self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
        }
    }

    /// `call` is the one that a halted title is asked in.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, call: usize, example: &str) {
        let prompt = TopBottomPanel::bottom("prompt").frame(Frame::NONE.inner_margin(4));
        let statement = prompt.show_inside(ui, |ui| {
            if session.halt().is_some() {
                ui.weak("While halted, a statement sees the chosen call, and changes nothing.");
            }
            self.show_prompt(ui, example)
        });
        if let Some(statement) = statement.inner {
            self.run(&statement, session, call);
            ui.ctx().request_repaint();
        }
        let rows = Rows { follows_the_end: true, ..Rows::new("message", self.lines.len()) };
        rows.show(ui, |ui, index, row| {
            let (text, color) = &self.lines[index];
            write(ui.painter(), row.rect, text, CODE, color.unwrap_or(ui.visuals().text_color()));
        });
    }

    fn show_prompt(&mut self, ui: &mut Ui, example: &str) -> Option<String> {
        let id = egui::Id::new("statement");
        if ui.memory(|memory| memory.has_focus(id)) {
            let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            self.recall(
                isize::from(is_pressed(Key::ArrowUp)) - isize::from(is_pressed(Key::ArrowDown)),
            );
        }
        let field = TextEdit::singleline(&mut self.draft).id(id).font(CODE).hint_text(example);
        let is_newly_shown = ui.ctx().read_response(id).is_none();
        let field = ui.add(field.desired_width(f32::INFINITY));
        if is_newly_shown {
            field.request_focus();
        }
        if !(field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
            return None;
        }
        field.request_focus();
        Some(std::mem::take(&mut self.draft)).filter(|statement| !statement.trim().is_empty())
    }

    fn recall(&mut self, distance: isize) {
        let recalled = self.recalled.saturating_add_signed(distance).min(self.entered.len());
        if std::mem::replace(&mut self.recalled, recalled) != recalled {
            self.draft =
                self.entered.get(self.entered.len() - recalled).cloned().unwrap_or_default();
        }
    }

    fn run(&mut self, statement: &str, session: &mut Session, call: usize) {
        self.add(statement, Some(BLUE));
        self.entered.push(statement.to_owned());
        self.recalled = 0;
        if session.halt().is_some() {
            match session.engine().inspection().map(|title| title.try_out(call, statement)) {
                Some(Ok(lines)) => lines.iter().for_each(|line| self.print(line)),
                Some(Err(fault)) => self.complain(&fault),
                None => {}
            }
            return;
        }
        match session.execute(statement) {
            Ok(()) => drop(session.advance((session.now() + FIRST_TURN).into())),
            Err(fault) => self.complain(&fault),
        }
    }
}
