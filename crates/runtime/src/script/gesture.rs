//! Turns a gesture into inputs, spread over the time that a hand would take.

use footlight_core::{Button, Input, Key, Point, Time};

use super::keys::typed_by;
use super::{Chord, Gesture};

/// Long enough for a title that polls once a frame, at 20 frames a second or more.
const HOLD: Time = Time::from_millis(50);
const BETWEEN_PRESSES: Time = Time::from_millis(20);
const DRAG_STEPS: i64 = 10;
const DRAG_STEP: Time = Time::from_millis(20);

#[derive(Default)]
pub(super) struct Hand {
    shift_is_down: bool,
    elapsed: Time,
    inputs: Vec<(Time, Input)>,
}

impl Hand {
    /// The inputs, timed from the gesture's start, and hurried if they would outlast `longest`.
    pub(super) fn perform(&mut self, gesture: &Gesture, longest: Time) -> Vec<(Time, Input)> {
        self.make(gesture);
        let length = std::mem::take(&mut self.elapsed);
        let mut inputs = std::mem::take(&mut self.inputs);
        if length > longest {
            for (time, _) in &mut inputs {
                let scaled = u128::from(time.flicks()) * u128::from(longest.flicks());
                *time = Time::from_flicks((scaled / u128::from(length.flicks())) as u64);
            }
        }
        inputs
    }

    fn make(&mut self, gesture: &Gesture) {
        match *gesture {
            Gesture::Move(point) => self.send(Input::MouseMove(point)),
            Gesture::Down(button, point) => self.send_at(point, Input::MouseDown(button)),
            Gesture::Up(button, point) => self.send_at(point, Input::MouseUp(button)),
            Gesture::Click(button, point) => self.click(button, point),
            Gesture::DoubleClick(point) => {
                self.click(Button::Left, point);
                self.elapsed += BETWEEN_PRESSES;
                self.click(Button::Left, None);
            }
            Gesture::Drag(from, to) => self.drag(from, to),
            Gesture::KeyDown(ref chord) => self.press(chord),
            Gesture::KeyUp(ref chord) => self.release(chord),
            Gesture::Focus(in_front) => self.send(Input::Focus(in_front)),
            Gesture::Keys(ref chords) => self.strike(chords),
        }
    }

    fn click(&mut self, button: Button, point: Option<Point>) {
        self.send_at(point, Input::MouseDown(button));
        self.elapsed += HOLD;
        self.send(Input::MouseUp(button));
    }

    fn drag(&mut self, from: Point, to: Point) {
        self.send_at(Some(from), Input::MouseDown(Button::Left));
        self.elapsed += HOLD;
        for step in 1..=DRAG_STEPS {
            let between = |from: i32, to: i32| {
                (i64::from(from) + (i64::from(to) - i64::from(from)) * step / DRAG_STEPS) as i32
            };
            self.elapsed += DRAG_STEP;
            self.send(Input::MouseMove(Point::new(between(from.x, to.x), between(from.y, to.y))));
        }
        self.elapsed += HOLD;
        self.send(Input::MouseUp(Button::Left));
    }

    fn strike(&mut self, chords: &[Chord]) {
        for (index, chord) in chords.iter().enumerate() {
            if index > 0 {
                self.elapsed += BETWEEN_PRESSES;
            }
            self.press(chord);
            self.elapsed += HOLD;
            self.release(chord);
        }
    }

    fn press(&mut self, chord: &Chord) {
        for &key in chord.held.iter().chain([&chord.key]) {
            self.shift_is_down |= key == Key::Shift;
            self.send(Input::KeyDown { key, text: typed_by(key, self.shift_is_down) });
        }
    }

    fn release(&mut self, chord: &Chord) {
        for &key in chord.held.iter().chain([&chord.key]).rev() {
            self.shift_is_down &= key != Key::Shift;
            self.send(Input::KeyUp(key));
        }
    }

    fn send_at(&mut self, point: Option<Point>, input: Input) {
        if let Some(point) = point {
            self.send(Input::MouseMove(point));
        }
        self.send(input);
    }

    fn send(&mut self, input: Input) {
        self.inputs.push((self.elapsed, input));
    }
}
