//! Which scripts each kind of message goes to, in order.

use director_formats::MemberId;
use lingo::{Handler, HostRef, ScriptId, Symbol, Value};
use serde::{Deserialize, Serialize};

use super::dispatch::{Delivery, Level};
use super::{Dispatch, Event};
use crate::Vm;
use crate::playhead::is_locked;
use crate::sprites::FRAME_CHANNEL;
use crate::task::Task;

/// The sprite that a message is for, with the member whose cast script comes after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub channel: u16,
    pub member: Option<MemberId>,
}

impl Target {
    pub fn sprite(vm: &Vm, channel: u16) -> Self {
        Self { channel, member: vm.host.movie.channels.get(channel).sprite.member }
    }
}

struct Route<'a> {
    vm: &'a Vm,
    event: Option<Event>,
    message: Symbol,
    deliveries: Vec<Delivery>,
    chain: u32,
}

impl<'a> Route<'a> {
    fn of_event(vm: &'a Vm, event: Event) -> Self {
        Self { event: Some(event), ..Self::of_message(vm, vm.host.event_symbols.of(event)) }
    }

    fn of_message(vm: &'a Vm, message: Symbol) -> Self {
        Self { vm, event: None, message, deliveries: Vec::new(), chain: 0 }
    }

    fn add(&mut self, handler: Handler, me: Option<Value>, sprite: u16, level: Level) {
        let is_flat = !self.vm.host.movie.rules.message_hierarchy;
        if is_flat && self.event.is_some_and(|event| !level.got_before_version_4(event)) {
            return;
        }
        let leading = me.into_iter().collect();
        self.deliveries.push(Delivery { handler, leading, sprite, chain: self.chain, level });
    }

    fn new_chain(&mut self) -> &mut Self {
        self.chain += 1;
        self
    }

    fn object(&mut self, object: &Value, sprite: u16, level: Level) {
        let handler = object.as_object().and_then(|object| self.vm.handler(object, self.message));
        if let Some(handler) = handler {
            self.add(handler, Some(object.clone()), sprite, level);
        }
    }

    /// A script that has no instance. Statements outside any handler stand for `loose_event`.
    fn script(&mut self, script: ScriptId, loose_event: Event, sprite: u16, level: Level) {
        let is_loose = self.event == Some(loose_event);
        let loose = || self.vm.loose_statements(script).filter(|_| is_loose);
        if let Some(handler) = self.vm.handler(script, self.message).or_else(loose) {
            let me = self.vm.host.movie.rules.behaviors.then_some(Value::Script(script));
            self.add(handler, me, sprite, level);
        }
    }

    fn primary(&mut self) -> &mut Self {
        let script = self.event.and_then(|event| self.vm.host.primary_scripts.get(&event));
        if let Some(handler) = script.and_then(|script| script.handler) {
            self.add(handler, None, 0, Level::Primary);
        }
        self
    }

    /// The behaviours of a channel, or its score script in the versions before those.
    fn score_scripts(&mut self, number: u16) -> &mut Self {
        let vm = self.vm;
        let channel = vm.host.movie.channels.get(number);
        let (level, loose_event) = match number {
            FRAME_CHANNEL => (Level::Frame, Event::ExitFrame),
            _ if channel.immediate => (Level::Sprite, Event::MouseDown),
            _ => (Level::Sprite, Event::MouseUp),
        };
        for behavior in channel.behaviors(&vm.heap) {
            let before = self.deliveries.len();
            self.object(behavior, number, level);
            let script = behavior.as_object().and_then(|object| vm.heap[object].script);
            if let Some(script) = script.filter(|_| self.deliveries.len() == before) {
                self.script(script, loose_event, number, level);
            }
        }
        if let Some(script) = channel.sprite.script.and_then(|id| vm.host.movie.casts.script(id)) {
            self.script(script, loose_event, number, level);
        }
        self
    }

    fn sprite(&mut self, target: Option<Target>) -> &mut Self {
        if let Some(Target { channel, member }) = target {
            self.score_scripts(channel);
            if let Some(script) = member.and_then(|id| self.vm.host.movie.casts.script(id)) {
                self.script(script, Event::MouseUp, channel, Level::Member);
            }
        }
        self
    }

    fn every_sprite(&mut self) -> &mut Self {
        let vm = self.vm;
        for (channel, state) in vm.host.movie.channels.sprites() {
            self.new_chain().sprite(Some(Target { channel, member: state.sprite.member }));
        }
        self.new_chain()
    }

    fn timeout_targets(&mut self) -> &mut Self {
        let host = &self.vm.host;
        let is_relayed = self.event.is_some_and(Event::is_relayed);
        for &timeout in host.movie.timeouts.iter().filter(|_| is_relayed) {
            let before = self.deliveries.len();
            if let Some(state) = host.timeouts.get(timeout) {
                self.new_chain().object(&state.target, 0, Level::Movie);
            }
            if let Some(delivery) = self.deliveries.get_mut(before) {
                delivery.leading.push(timeout.into());
            }
        }
        self.new_chain()
    }

    fn frame(&mut self) -> &mut Self {
        self.score_scripts(FRAME_CHANNEL)
    }

    fn movie(&mut self) -> &mut Self {
        if let Some(handler) = self.vm.movie_handler(self.message) {
            self.add(handler, None, 0, Level::Movie);
        }
        self
    }

    fn send(&mut self, arguments: Vec<Value>) -> Option<Task> {
        Dispatch::task(self.vm, self.event, arguments, std::mem::take(&mut self.deliveries))
    }
}

impl Dispatch {
    pub fn to_movie(vm: &Vm, event: Event) -> Option<Task> {
        Route::of_event(vm, event).timeout_targets().movie().send(Vec::new())
    }

    /// News from outside the movie, which only its movie scripts get.
    pub fn notify(vm: &Vm, event: Event, arguments: Vec<Value>) -> Option<Task> {
        Route::of_event(vm, event).movie().send(arguments)
    }

    pub fn to_frame_and_movie(vm: &Vm, event: Event) -> Option<Task> {
        Route::of_event(vm, event).primary().frame().movie().send(Vec::new())
    }

    pub fn has_listener(vm: &Vm, event: Event) -> bool {
        Self::to_frame_and_movie(vm, event).is_some()
    }

    /// `prepareFrame`, `enterFrame` or `exitFrame`, which sprites get too once they have behaviours.
    pub fn frame_event(vm: &Vm, event: Event) -> Option<Task> {
        let mut route = Route::of_event(vm, event);
        route.timeout_targets();
        if vm.host.movie.rules.behaviors {
            route.every_sprite();
        }
        route.frame().movie().send(Vec::new())
    }

    /// `beginSprite` or `endSprite`.
    pub fn to_spans(vm: &Vm, event: Event, channels: &[u16]) -> Option<Task> {
        let mut route = Route::of_event(vm, event);
        for &channel in channels {
            match channel {
                FRAME_CHANNEL => route.new_chain().frame(),
                _ => route.new_chain().sprite(Some(Target::sprite(vm, channel))),
            };
        }
        route.send(Vec::new())
    }

    /// A click or a key.
    pub fn input(vm: &Vm, event: Event, target: Option<Target>) -> Option<Task> {
        Route::of_event(vm, event).primary().sprite(target).frame().movie().send(Vec::new())
    }

    /// A sprite gets it only if the sound is its own.
    pub fn cue_passed(vm: &Vm, sprite: Option<u16>, arguments: Vec<Value>) -> Option<Task> {
        let target = sprite.map(|channel| Target::sprite(vm, channel));
        Route::of_event(vm, Event::CuePassed).sprite(target).frame().movie().send(arguments)
    }

    /// What a sprite's member has to say, such as that a link in it was clicked.
    pub fn from_sprite(vm: &Vm, event: Event, channel: u16, arguments: Vec<Value>) -> Option<Task> {
        let mut route = Route::of_event(vm, event);
        route.sprite(Some(Target::sprite(vm, channel))).frame().movie().send(arguments)
    }

    /// What concerns one sprite alone, such as the pointer entering it.
    pub fn to_sprite(vm: &Vm, event: Event, channel: u16) -> Option<Task> {
        Route::of_event(vm, event).sprite(Some(Target::sprite(vm, channel))).send(Vec::new())
    }

    /// To the timeout's target, or failing that to the movie, which gets the target as an argument.
    pub fn timeout(vm: &mut Vm, timeout: HostRef) -> Option<Task> {
        let state = vm.host.timeouts.get(timeout)?;
        let message = state.handler?;
        let own = state.target.as_object().and_then(|target| vm.handler(target, message));
        let Some(handler) = own.or_else(|| vm.movie_handler(message)) else {
            let (name, handler) = (&state.name, vm.symbols.name(message));
            let warning = format!("the timeout \"{name}\" has no handler named {handler}");
            vm.diagnostics.warn(warning);
            return None;
        };
        let mut route = Route::of_event(vm, Event::TimeoutObject);
        route.add(
            handler,
            Some(state.target.clone()).filter(|target| !target.is_void()),
            0,
            Level::Movie,
        );
        route.send(vec![timeout.into()])
    }

    /// A frame that an actor goes to does not step the actors again.
    pub fn step_actors(vm: &Vm) -> Option<Task> {
        if is_locked(vm) {
            return None;
        }
        let mut route = Route::of_event(vm, Event::StepFrame);
        for actor in &vm.heap[vm.host.movie.actors.as_list()?].items {
            route.new_chain().object(actor, 0, Level::Movie);
        }
        route.send(Vec::new())
    }

    pub fn per_frame_hook(vm: &Vm) -> Option<Task> {
        const SUBFRAME: Value = Value::Int(0);
        let mut route = Route::of_event(vm, Event::AtFrame);
        route.object(&vm.host.per_frame_hook, 0, Level::Movie);
        route.send(vec![Value::Int(vm.host.movie.playhead.frame as i32), SUBFRAME])
    }

    pub fn send_sprite(
        vm: &Vm,
        channel: u16,
        message: Symbol,
        arguments: &[Value],
    ) -> Option<Task> {
        let target = (channel != FRAME_CHANNEL).then(|| Target::sprite(vm, channel));
        Route::of_message(vm, message).sprite(target).frame().movie().send(arguments.to_vec())
    }

    /// The movie's scripts get the message only if no sprite has a handler for it.
    pub fn send_all_sprites(vm: &Vm, message: Symbol, arguments: &[Value]) -> Option<Task> {
        let mut route = Route::of_message(vm, message);
        if route.every_sprite().frame().deliveries.is_empty() {
            route.movie();
        }
        route.send(arguments.to_vec())
    }

    /// `sprite(1).message()`, which reaches that sprite's behaviours alone.
    pub fn call_sprite(
        vm: &Vm,
        channel: u16,
        message: Symbol,
        arguments: &[Value],
    ) -> Option<Task> {
        Route::of_message(vm, message).score_scripts(channel).send(arguments.to_vec())
    }
}

/// Whether any of a sprite's scripts has a handler for the mouse.
pub fn responds_to_mouse(vm: &Vm, channel: u16) -> bool {
    Event::OF_THE_MOUSE.iter().any(|&event| Dispatch::to_sprite(vm, event, channel).is_some())
}
