//! Delivers one message along its route, and obeys `pass` and `stopEvent`.

use footlight_core::TraceValue;
use lingo::{Call, Handler, Value};
use serde::{Deserialize, Serialize};

use super::Event;
use crate::task::Task;
use crate::{Flow, Vm};

/// The places that a message visits in turn, until one takes it without passing it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Level {
    /// It passes the message on unless it says otherwise.
    Primary,
    Sprite,
    Member,
    Frame,
    Movie,
}

impl Level {
    pub fn got_before_version_4(self, event: Event) -> bool {
        use Event::*;
        match self {
            Self::Primary => true,
            Self::Sprite | Self::Member => matches!(event, MouseDown | MouseUp),
            Self::Frame => event == ExitFrame,
            Self::Movie => matches!(event, StartMovie | StepMovie | StopMovie | Idle | AtFrame),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Delivery {
    pub handler: Handler,
    /// What goes before the message's own arguments: `me`, if the script takes one.
    pub leading: Vec<Value>,
    /// `the currentSpriteNum`.
    pub sprite: u16,
    /// Nothing that happens in one chain keeps the message from another.
    pub chain: u32,
    pub level: Level,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dispatch {
    /// `None` for a message that a script sent.
    event: Option<Event>,
    arguments: Vec<Value>,
    /// The next one is last.
    remaining: Vec<Delivery>,
    current: Option<Delivery>,
    passed: bool,
    stopped: bool,
    visit: u64,
}

impl Dispatch {
    pub(super) fn task(
        vm: &Vm,
        event: Option<Event>,
        arguments: Vec<Value>,
        mut route: Vec<Delivery>,
    ) -> Option<Task> {
        route.reverse();
        let runs_scripts = vm.host.as_linked_movie().is_none_or(|it| it.scripts_enabled);
        (runs_scripts && !route.is_empty()).then_some(Task::Dispatch(Self {
            event,
            arguments,
            remaining: route,
            current: None,
            passed: false,
            stopped: false,
            visit: vm.host.movie.playhead.visit,
        }))
    }

    pub fn event(&self) -> Option<Event> {
        self.event
    }

    pub fn is_event(&self) -> bool {
        self.event.is_some()
    }

    /// The sprite whose script is handling the innermost message, or 0.
    pub fn current_sprite(vm: &Vm) -> u16 {
        let innermost = vm.tasks().find_map(Task::as_dispatch);
        innermost.and_then(|dispatch| dispatch.current.as_ref()).map_or(0, |current| current.sprite)
    }

    pub fn pass(vm: &mut Vm) {
        if let Some(dispatch) = Self::innermost(vm) {
            dispatch.passed = true;
            dispatch.stopped = false;
        }
    }

    pub fn stop(vm: &mut Vm) {
        if let Some(dispatch) = Self::innermost(vm) {
            dispatch.stopped = true;
        }
    }

    fn innermost(vm: &mut Vm) -> Option<&mut Self> {
        vm.tasks_mut().find_map(|task| match task {
            Task::Dispatch(dispatch) => Some(dispatch),
            _ => None,
        })
    }

    /// An event ends in whether it got past every handler; a sent message, in the last answer.
    pub fn resume(mut self, vm: &mut Vm, answer: Value) -> Flow {
        let moved_on = self.visit != vm.host.movie.playhead.visit;
        if moved_on && self.event.is_some_and(Event::belongs_to_frame) {
            self.remaining.clear();
        }
        self.skip_shadowed();
        let Some(delivery) = self.remaining.pop() else {
            let got_through = self.passed && !self.stopped;
            return Flow::Value(if self.is_event() { got_through.into() } else { answer });
        };
        let place = |delivery: &Delivery| (delivery.chain, delivery.level);
        if self.current.as_ref().map(place) != Some(place(&delivery)) {
            self.passed = delivery.level == Level::Primary;
            self.stopped = false;
        }
        if let Some(event) = self.event {
            let (now, frame) = (vm.clock, vm.host.movie.playhead.frame);
            vm.diagnostics.trace(now, event.name(), frame, || match delivery.sprite {
                0 => Vec::new(),
                sprite => vec![("sprite", TraceValue::Number(sprite.into()))],
            });
        }
        let call = Call::new(delivery.handler, [&delivery.leading[..], &self.arguments].concat());
        self.current = Some(delivery);
        Flow::CallThen(call, Task::Dispatch(self))
    }

    /// Drops the deliveries that the handler which has just run keeps the message from.
    fn skip_shadowed(&mut self) {
        let Some(last) = &self.current else { return };
        let (passed, stopped) = (self.passed, self.stopped);
        let is_shadowed = |next: &mut Delivery| {
            next.chain == last.chain && (stopped || !passed && next.level != last.level)
        };
        while self.remaining.pop_if(is_shadowed).is_some() {}
    }
}
