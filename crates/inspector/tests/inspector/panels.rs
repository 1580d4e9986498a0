//! The panels, drawn with no window, and known by the words that they draw.

use egui::{CentralPanel, Context, Event, PointerButton, Pos2, RawInput, Rect, Shape, vec2};
use footlight_inspector::Inspector;
use footlight_runtime::{Session, Time};
use test_support::Trial;

use crate::{encore, late_moon, of_lingo, play, trials};

pub fn tests() -> Vec<Trial> {
    trials![each_panel_shows_its_subject, a_long_list_opens_and_only_its_rows_in_view_are_drawn,]
}

struct Bench {
    context: Context,
    inspector: Inspector,
    session: Session,
}

impl Bench {
    fn new(session: Session) -> Self {
        let mut bench =
            Self { context: Context::default(), inspector: Inspector::default(), session };
        bench.draw(Vec::new());
        play(&mut bench.session, Time::from_seconds(2));
        bench.session.take_events().iter().for_each(|event| _ = bench.inspector.hear(event));
        bench
    }

    /// Each text that is drawn, with its place.
    fn draw(&mut self, events: Vec<Event>) -> Vec<(String, Pos2)> {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(600.0, 700.0)));
        let output =
            self.context.run(RawInput { screen_rect, events, ..RawInput::default() }, |it| {
                CentralPanel::default()
                    .show(it, |ui| self.inspector.show(ui, &mut self.session, true));
            });
        let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), text.pos)),
            _ => None,
        });
        texts.collect()
    }

    fn find(&mut self, words: &str) -> Option<Pos2> {
        self.draw(Vec::new()).into_iter().find(|(text, _)| text.contains(words)).map(|it| it.1)
    }

    fn click(&mut self, words: &str) {
        let (pos, button) = (self.find(words).unwrap() + vec2(2.0, 2.0), PointerButton::Primary);
        self.draw(vec![Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            self.draw(vec![Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: <_>::default(),
            }]);
        }
    }

    fn turn_page(&mut self) {
        self.inspector.turn_page(true, &mut self.session);
        self.draw(Vec::new());
    }
}

fn each_panel_shows_its_subject() {
    let of_movie =
        ["Frame 291 of 341", "hand stand", "No timeouts", "tune", "Audience", "on catchRose me"];
    let of_game = ["script 2", "170, 130", "Corners", "Rooms", "0000", "Variables"];
    for (session, subjects) in [(encore().1, &of_movie), (late_moon().1, &of_game)] {
        let mut bench = Bench::new(session);
        for subject in subjects {
            assert!(bench.find(subject).is_some(), "no {subject}: {:?}", bench.draw(Vec::new()));
            bench.turn_page();
        }
    }
}

fn a_long_list_opens_and_only_its_rows_in_view_are_drawn() {
    let mut bench = Bench::new(of_lingo(
        "global gSquares
        on startMovie
          gSquares = []
          repeat with i = 1 to 10000
            gSquares.append(\"square\" && i * i)
          end repeat
        end",
    ));
    bench.click("Globals");
    assert_eq!(bench.find("square 400"), None);
    bench.click("gSquares");
    assert!(bench.find("square 400").is_some());
    assert!(bench.draw(Vec::new()).len() < 100);
}
