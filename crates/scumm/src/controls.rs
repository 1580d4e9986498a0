//! The mouse and the keyboard, as the interpreter and the game's input script get them.

use std::collections::VecDeque;

use footlight_core::{Button, Input, Key, Point, Rect};
use scumm_scene::{HEIGHT, WIDTH};
use serde::{Deserialize, Serialize};

use crate::error::Outcome;
use crate::keys;
use crate::machine::Machine;
use crate::menu::Menu;
use crate::objects::UNTOUCHABLE;
use crate::variables::System;

const MOST_WAITING: usize = 16;
const SLOWEST_TEXT: i32 = 9;
/// The input script's first argument.
const ON_VERB: i32 = 1;
const ON_SCENE: i32 = 2;
const ON_KEYBOARD: i32 = 4;

/// The keys that the interpreter acts on. A game names each in a variable, or turns it off with
/// zero; the usual key works as well as the named one.
const SHORTCUTS: [(System, i32, Shortcut); 5] = [
    (System::SkipCutsceneKey, keys::ESCAPE, Shortcut::SkipCutscene),
    (System::SkipLineKey, keys::FULL_STOP, Shortcut::SkipLine),
    (System::PauseKey, keys::SPACE, Shortcut::Open(Menu::Paused)),
    (System::MenuKey, keys::F5, Shortcut::Open(Menu::Main)),
    (System::RestartKey, keys::F8, Shortcut::Open(Menu::Restart)),
];

#[derive(Clone, Copy)]
enum Shortcut {
    SkipCutscene,
    SkipLine,
    Open(Menu),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Press {
    Key(i32),
    Click(Button, Point),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Controls {
    pointer: Point,
    modifier: Option<Key>,
    /// A frame takes one.
    waiting: VecDeque<Press>,
    /// The one that this frame took, until the input script has it.
    pub press: Option<Press>,
}

impl Controls {
    /// A click counts where it was made, wherever the pointer has gone since.
    pub fn pointer(&self) -> Point {
        match self.press {
            Some(Press::Click(_, point)) => point,
            _ => self.pointer,
        }
    }
}

impl Machine {
    pub fn receive(&mut self, input: Input) {
        let controls = &mut self.state.controls;
        match input {
            Input::MouseMove(Point { x, y }) => {
                let point = Point::new(x.clamp(0, WIDTH - 1), y.clamp(0, HEIGHT - 1));
                controls.pointer = point;
                if let Some(open) = self.menu {
                    self.point_in_menu(open, point);
                }
            }
            Input::MouseDown(button) => {
                let point = controls.pointer;
                self.pressed(Press::Click(button, point));
            }
            Input::KeyDown { key: key @ (Key::Control | Key::Alt), .. } => {
                controls.modifier = Some(key)
            }
            Input::KeyUp(key) => drop(controls.modifier.take_if(|held| *held == key)),
            Input::KeyDown { key, text } => {
                if let Some(code) = keys::code(key, text, controls.modifier) {
                    self.pressed(Press::Key(code));
                }
            }
            _ => {}
        }
    }

    /// The verbs, and the objects and actors that can be touched, on the screen.
    pub fn live_areas(&self) -> Vec<Rect> {
        let (scene, objects) = (&self.state.scene, &self.state.objects);
        let props = scene.present_props(|object| objects.record(object.into()).state);
        let props = props.map(|prop| (i32::from(prop.number), prop.bounds));
        let actors = scene.actor_areas(&self.game).map(|(actor, area)| (actor as i32, area));
        let touchable =
            props.chain(actors).filter(|(it, _)| !objects.record(*it).fits(UNTOUCHABLE));
        let to_screen = Point::default() - scene.scroll();
        let in_view =
            touchable.filter_map(|(_, area)| area.offset(to_screen).intersection(scene.view()));
        in_view.chain(self.state.verbs.areas()).collect()
    }

    fn pressed(&mut self, press: Press) {
        if let Some(open) = self.menu {
            self.press_in_menu(open, press);
        } else if let Some(Shortcut::Open(menu)) = self.shortcut(press) {
            self.open_menu(menu);
        } else if self.state.controls.waiting.len() < MOST_WAITING {
            self.state.controls.waiting.push_back(press);
        }
    }

    fn shortcut(&self, press: Press) -> Option<Shortcut> {
        let Press::Key(key) = press else { return None };
        SHORTCUTS.iter().find_map(|&(variable, usual, shortcut)| {
            let named = self.state.variables[variable];
            (named != 0 && (key == named || key == usual)).then_some(shortcut)
        })
    }

    /// At the start of a frame, before its scripts.
    pub fn take_press(&mut self) {
        self.state.controls.press = self.state.controls.waiting.pop_front();
        let Some(press) = self.state.controls.press else { return };
        match (self.shortcut(press), press) {
            (Some(Shortcut::SkipCutscene), _) => {
                self.skip_cutscene();
                let named = self.state.variables[System::SkipCutsceneKey];
                self.state.controls.press = Some(Press::Key(named));
            }
            (Some(Shortcut::SkipLine), _) => {
                self.skip_line();
                self.state.controls.press = None;
            }
            (_, Press::Key(key)) if key == b'-'.into() => self.slow_text(1),
            (_, Press::Key(key)) if key == b'+'.into() => self.slow_text(-1),
            _ => {}
        }
    }

    fn slow_text(&mut self, by: i32) {
        let jiffies = &mut self.state.variables[System::JiffiesPerLetter];
        *jiffies = jiffies.saturating_add(by).clamp(0, SLOWEST_TEXT);
    }

    /// After the frame's scripts, which have by then seen what the pointer is over.
    pub fn start_input_script(&mut self) -> Outcome {
        let press = self.state.controls.press.take().filter(|_| self.state.cursor.input_level > 0);
        let arguments = match press {
            None => return Ok(()),
            Some(Press::Key(key)) => match self.state.verbs.with_key(key) {
                Some(verb) => [ON_VERB, verb, 1],
                None if self.rules.digits_are_keypad => [ON_KEYBOARD, keys::on_keypad(key), 1],
                None => [ON_KEYBOARD, key, 1],
            },
            Some(Press::Click(button, point)) => {
                let verb = self.state.verbs.number_at(point);
                let is_on_scene = verb.is_none() && self.state.scene.view().contains(point);
                let area = if is_on_scene { ON_SCENE } else { ON_VERB };
                [area, verb.unwrap_or(0), if button == Button::Left { 1 } else { 2 }]
            }
        };
        self.trace("input", &[("area", arguments[0]), ("code", arguments[1])]);
        self.start_hook(System::InputScript, &arguments)
    }
}
