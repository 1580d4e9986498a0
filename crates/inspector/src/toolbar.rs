//! The debugger's buttons, and where the title is.

use egui::{Align, Button, Layout, RichText, Ui};
use footlight_runtime::{Session, Step};

use crate::widgets::AMBER;

const STEPS: [(Step, &str, &str); 4] = [
    (Step::Back, "Back", "Go back to the line that ran last"),
    (Step::Into, "Into", "Run to the next line, wherever it is"),
    (Step::Over, "Over", "Run this line and the handlers that it calls"),
    (Step::Out, "Out", "Run to the end of this handler"),
];

pub enum Press {
    Pause,
    Step(Step),
}

pub fn show(ui: &mut Ui, session: &mut Session, is_paused: bool, has_lines: bool) -> Option<Press> {
    let (is_halted, mut press) = (session.halt().is_some(), None);
    ui.horizontal(|ui| {
        let (name, action) = match is_halted || is_paused {
            true => ("Continue", Press::Step(Step::Continue)),
            false => ("Pause", Press::Pause),
        };
        if ui.add(Button::new(name).min_size([72.0, 0.0].into())).clicked() {
            press = Some(action);
        }
        for (step, name, hint) in STEPS.into_iter().filter(|_| has_lines) {
            let applies = is_halted || step == Step::Into || step == Step::Back && is_paused;
            if ui.add_enabled(applies, Button::new(name)).on_hover_text(hint).clicked() {
                press = Some(Press::Step(step));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let seconds = session.now().seconds_f64();
            match is_halted {
                true => ui.label(RichText::new(format!("Halted at {seconds:.6} s")).color(AMBER)),
                false => ui.weak(format!("{seconds:.2} s")),
            }
        });
    });
    press
}
