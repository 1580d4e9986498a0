//! Turns what the user did into events.

use std::collections::VecDeque;

use footlight_core::{Button, Key, Point};
use lingo::Value;
use serde::{Deserialize, Serialize};

use super::devices::{Happening, Keystroke};
use super::editing::focused_channel;
use super::links::{self, Link};
use super::pointer::active_sprite;
use crate::events::{Dispatch, Event, Target};
use crate::flash::input as flash;
use crate::task::Task;
use crate::video::controller;
use crate::{Flow, Vm, sprites};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reaction {
    acts: VecDeque<Act>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Act {
    Send(Event, Option<Target>),
    SendToSprite(Event, u16),
    SendToMovie(Event),
    /// Types into a field, unless a handler has just kept the key.
    Type(Keystroke),
    FollowLink(Link),
    Draw,
}

impl Reaction {
    /// The reaction to the oldest happening that calls for one.
    pub fn next(vm: &mut Vm) -> Option<Task> {
        let mut reaction = Self::default();
        while reaction.acts.is_empty() {
            match vm.host.devices.next_happening()? {
                Happening::Press { button: Button::Left, at, .. } if controller::press(vm, at) => {}
                Happening::Release { button: Button::Left, at } if controller::release(vm, at) => {}
                Happening::Press { button, at, double } => reaction.press(vm, button, at, double),
                Happening::Release { button, at } => reaction.release(vm, button, at),
                Happening::KeyDown(stroke) => reaction.key(vm, Event::KeyDown, stroke),
                Happening::KeyUp(stroke) => reaction.key(vm, Event::KeyUp, stroke),
                Happening::Focus(true) => reaction.tell(Event::ActivateApplication),
                Happening::Focus(false) => reaction.tell(Event::DeactivateApplication),
                Happening::Hover { new_frame } => reaction.hover(vm, new_frame),
            }
        }
        // No new frame is coming to show what the handlers did.
        let playhead = &vm.host.movie.playhead;
        reaction.draw_if(playhead.paused || playhead.pace.wait.is_some());
        Some(Task::Reaction(reaction))
    }

    fn tell(&mut self, event: Event) {
        self.acts.push_back(Act::SendToMovie(event));
    }

    fn draw_if(&mut self, needed: bool) {
        self.acts.extend(needed.then_some(Act::Draw));
    }

    fn press(&mut self, vm: &mut Vm, button: Button, at: Point, double: bool) {
        let target = active_sprite(vm, at).map(|number| Target::sprite(vm, number));
        let host = &mut vm.host;
        (host.heard.click_loc, host.heard.double_click) = (at, double);
        host.movie.pointer.click_on = target.map_or(0, |target| target.channel);
        host.movie.playhead.pace.hear_input();
        host.inactivity.reset_if(|inactivity| inactivity.reset_by_mouse, vm.world.clock);
        let event = if button == Button::Right {
            Event::RightMouseDown
        } else {
            self.draw_if(target.is_some_and(|target| host.movie.press(target, at)));
            links::press(vm, at);
            self.draw_if(flash::point(vm, at, Some(true)));
            Event::MouseDown
        };
        self.click(vm, event, target, at);
    }

    fn click(&mut self, vm: &Vm, event: Event, target: Option<Target>, at: Point) {
        if target.is_none_or(|target| flash::passes_click(&vm.host.movie, target.channel, at)) {
            self.acts.push_back(Act::Send(event, target));
        }
    }

    fn release(&mut self, vm: &mut Vm, button: Button, at: Point) {
        if button == Button::Right {
            let target = active_sprite(vm, at).map(|number| Target::sprite(vm, number));
            return self.acts.push_back(Act::Send(Event::RightMouseUp, target));
        }
        let pressed = vm.host.movie.pointer.press.map(|press| press.target);
        self.draw_if(vm.host.movie.release(at, vm.host.options.check_box_access));
        let mut target = active_sprite(vm, at).map(|number| Target::sprite(vm, number));
        let movie = &mut vm.host.movie;
        let channel = |target: Option<Target>| target.map(|target| target.channel);
        if let Some(target) = target.as_mut().filter(|_| movie.rules.release_is_a_click) {
            movie.pointer.click_on = target.channel;
            if let Some(pressed) = pressed.filter(|pressed| pressed.channel == target.channel) {
                *target = pressed;
            }
        }
        if let Some(left) = channel(pressed).filter(|_| channel(pressed) != channel(target)) {
            self.acts.push_back(Act::SendToSprite(Event::MouseUpOutside, left));
        }
        self.click(vm, Event::MouseUp, target, at);
        self.draw_if(flash::point(vm, at, Some(false)));
        self.acts.extend(links::release(vm, at).map(Act::FollowLink));
    }

    fn key(&mut self, vm: &mut Vm, event: Event, stroke: Keystroke) {
        vm.host.heard.key = Some(stroke);
        let target = focused_channel(&vm.host.movie).map(|number| Target::sprite(vm, number));
        self.acts.push_back(Act::Send(event, target));
        if event == Event::KeyDown {
            flash::press_key(vm, stroke.key, stroke.character);
            vm.host.movie.playhead.pace.hear_input();
            vm.host.inactivity.reset_if(|inactivity| inactivity.reset_by_key, vm.world.clock);
            self.acts.extend(target.map(|_| Act::Type(stroke)));
        }
    }

    fn hover(&mut self, vm: &mut Vm, new_frame: bool) {
        let (at, is_held) = (vm.host.devices.pointer, vm.host.devices.still_down());
        controller::drag(vm, at);
        self.draw_if(is_held && vm.host.movie.drag_to(at));
        self.draw_if(flash::point(vm, at, None));
        if !vm.host.movie.rules.behaviors {
            return;
        }
        let now = active_sprite(vm, at).filter(|_| !vm.host.devices.is_covered());
        let before = std::mem::replace(&mut vm.host.movie.pointer.hovered, now);
        let mut send = |event, channel: Option<u16>| {
            self.acts.extend(channel.map(|channel| Act::SendToSprite(event, channel)));
        };
        if now != before {
            send(Event::MouseLeave, before);
            send(Event::MouseEnter, now);
        } else if new_frame {
            send(Event::MouseWithin, now);
        }
    }

    /// `got_through` is the answer of the event that was sent last.
    pub fn resume(mut self, vm: &mut Vm, got_through: &Value) -> Flow {
        while let Some(act) = self.acts.pop_front() {
            let task = match act {
                Act::Send(event, target) => Dispatch::input(vm, event, target),
                Act::SendToSprite(event, channel) => Dispatch::to_sprite(vm, event, channel),
                Act::SendToMovie(event) => Dispatch::to_movie(vm, event),
                Act::Type(stroke) => {
                    let is_held = |key| vm.host.devices.is_held(key);
                    let (shift, is_command) = (
                        is_held(Key::Shift),
                        is_held(Key::Command) || is_held(Key::Control) && !is_held(Key::Alt),
                    );
                    if *got_through != Value::FALSE && !is_command {
                        vm.host.movie.type_key(stroke, shift);
                        self.acts.push_front(Act::Draw);
                    }
                    None
                }
                Act::FollowLink(link) => links::announce(vm, link),
                Act::Draw => {
                    sprites::draw(vm);
                    None
                }
            };
            if let Some(task) = task {
                return Flow::TaskThen(task, Task::Reaction(self));
            }
        }
        Flow::DONE
    }
}
