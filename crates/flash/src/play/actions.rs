//! Runs the actions of Flash 4, and as much of Flash 5's syntax as says the same things.
//!
//! A script ends at the first action that is beyond that, which is reported by name.

use swf::avm1::read::Reader;
use swf::avm1::types::{self, Action};

use super::buttons::Drag;
use super::operators::Stack;
use super::targets::BYTES_TO_ACTION;
use super::{Effect, NodeId, Property, Session, Value};
use crate::Spot;
use crate::movie::Placement;

const DEEPEST_CALL: u32 = 32;
const REGISTERS: usize = 4;
const MOST_OPERANDS: usize = 1 << 16;
/// Any action may look for a clip by its name, so each costs more in a crowded movie.
const NODES_TO_SURCHARGE: usize = 1024;

/// A script that is running.
struct Activation {
    home: NodeId,
    /// What `tellTarget` has chosen, unless there is no such clip.
    target: Option<NodeId>,
    stack: Stack,
    constants: Vec<Value>,
    registers: [Value; REGISTERS],
}

/// The name of what a script needs.
type Lacking = String;

impl Session<'_> {
    pub(super) fn run(&mut self, home: NodeId, script: &[u8]) {
        let (stack, constants, registers) = Default::default();
        let mut activation = Activation { home, target: Some(home), stack, constants, registers };
        let mut position = 0;
        while position < script.len() && self.state.nodes.contains_key(&home) && self.burn(1) {
            let mut reader = Reader::new(&script[position..], self.movie.version);
            let Ok(action) = reader.read_action() else {
                return self.cause(Effect::Warning("one of its scripts is damaged"));
            };
            let next = script.len() - reader.get_ref().len();
            let jump = match action {
                Action::End => return,
                Action::Jump(jump) => jump.offset,
                Action::If(branch) => {
                    if activation.stack.pop().truth() {
                        branch.offset
                    } else {
                        0
                    }
                }
                other => match self.act(&other, &mut activation) {
                    Ok(()) => 0,
                    Err(name) => {
                        return self.cause(Effect::Unsupported(format!("ActionScript {name}")));
                    }
                },
            };
            let made = activation.stack.0.last().map_or(0, Value::weight);
            self.burn((made + next - position) / BYTES_TO_ACTION);
            self.burn(self.state.nodes.len() / NODES_TO_SURCHARGE);
            if activation.stack.0.len() > MOST_OPERANDS {
                return self.cause(Effect::Warning("one of its scripts pushes too many values"));
            }
            position = next.wrapping_add_signed(jump.into());
        }
    }

    /// Runs the actions of a frame, without going there.
    pub fn call_frame(&mut self, clip: NodeId, frame: u16) {
        let frame = self.timeline(clip).and_then(|timeline| timeline.frame(frame));
        if self.calls == DEEPEST_CALL {
            return self.fuel.set(0);
        }
        self.calls += 1;
        frame.iter().flat_map(|frame| &frame.scripts).for_each(|script| self.run(clip, script));
        self.calls -= 1;
    }

    fn act(&mut self, action: &Action, own: &mut Activation) -> Result<(), Lacking> {
        let (here, stack) = (own.target.unwrap_or(own.home), &mut own.stack);
        if let Some(value) = stack.operate(action, self.movie.version) {
            stack.0.push(value);
            return Ok(());
        }
        match action {
            Action::Push(push) => {
                for value in &push.values {
                    let value = self.pushed(value, own);
                    own.stack.0.push(value);
                }
            }
            Action::Pop | Action::WaitForFrame2(_) => drop(stack.pop()),
            // The whole movie has always arrived.
            Action::WaitForFrame(_) => {}
            Action::ConstantPool(pool) => {
                own.constants = pool.strings.iter().map(|it| self.string(it)).collect()
            }
            Action::StoreRegister(store) => {
                own.registers[usize::from(store.register) % REGISTERS] =
                    stack.0.last().cloned().unwrap_or_default();
            }
            Action::SetTarget(it) => own.target = self.target(own.home, &self.string(it.target)),
            Action::SetTarget2 => own.target = self.target(own.home, &stack.pop()),
            Action::GetVariable => {
                let name = stack.text();
                stack.0.push(self.variable(here, &name));
            }
            Action::SetVariable | Action::DefineLocal => {
                let [name, value] = stack.take();
                self.set_variable(here, &name.to_string(), value);
            }
            Action::GetMember => {
                let [Value::Clip(clip), name] = stack.take::<2>() else {
                    return Err("objects".into());
                };
                stack.0.push(self.variable(clip, &name.to_string()));
            }
            Action::SetMember => {
                let [Value::Clip(clip), name, value] = stack.take::<3>() else {
                    return Err("objects".into());
                };
                self.set_variable(clip, &name.to_string(), value);
            }
            Action::GetProperty => {
                let [clip, number] = stack.take();
                let found = self.target(here, &clip).zip(Property::numbered(&number));
                stack.0.push(
                    found.map(|(clip, property)| self.property(clip, property)).unwrap_or_default(),
                );
            }
            Action::SetProperty => {
                let [clip, number, value] = stack.take();
                if let Some((clip, property)) =
                    self.target(here, &clip).zip(Property::numbered(&number))
                {
                    self.set_property(clip, property, &value);
                }
            }
            Action::GetTime => stack.0.push((self.conditions.milliseconds as f64).into()),
            Action::RandomNumber => {
                let limit = stack.pop().number() as u32;
                stack.0.push(self.random(limit).into());
            }
            Action::Trace => self.cause(Effect::Trace(stack.text())),
            Action::StopSounds => self.cause(Effect::StopSounds),
            Action::GetUrl(it) => {
                self.get_url(self.movie.text(it.url), self.movie.text(it.target))?
            }
            Action::GetUrl2(how) => match stack.take::<2>() {
                [address, clip] if how.is_load_vars() => {
                    let load = |clip| Effect::LoadVariables { address: address.to_string(), clip };
                    self.target(here, &clip).into_iter().for_each(|clip| self.cause(load(clip)));
                }
                _ if how.is_target_sprite() => return Err("loadMovie".into()),
                [address, target] => self.get_url(address.to_string(), target.to_string())?,
            },
            other => return self.move_clip(other, here, own),
        }
        Ok(())
    }

    fn move_clip(
        &mut self,
        action: &Action,
        here: NodeId,
        own: &mut Activation,
    ) -> Result<(), Lacking> {
        let (stack, frame) = (&mut own.stack, self.state.frame(here));
        let told = |frame: Option<u16>| own.target.zip(frame);
        match action {
            Action::Play | Action::Stop => {
                own.target.into_iter().for_each(|clip| self.play(clip, *action == Action::Play));
            }
            Action::NextFrame => self.jump(told(Some(frame + 1)), false),
            Action::PreviousFrame => self.jump(told(frame.checked_sub(1)), false),
            Action::GotoFrame(it) => self.jump(told(it.frame.checked_add(1)), false),
            Action::GotoLabel(it) => {
                let frame =
                    self.timeline(here).and_then(|own| own.find_label(&self.movie.text(it.label)));
                self.jump(told(frame), false);
            }
            Action::GotoFrame2(it) => {
                let place = self.frame_of(here, &stack.pop()).filter(|_| own.target.is_some());
                self.jump(
                    place.map(|(clip, frame)| (clip, frame.saturating_add(it.scene_offset))),
                    it.set_playing,
                );
            }
            Action::Call => {
                if let Some((clip, frame)) = self.frame_of(here, &stack.pop()) {
                    self.call_frame(clip, frame);
                }
            }
            Action::CloneSprite => {
                let [source, name, depth] = stack.take();
                self.duplicate(self.target(here, &source), name.as_name(), depth.number() as u16);
            }
            Action::RemoveSprite => {
                let is_copy =
                    |node: &super::Node| node.placement.since == 0 && node.parent.is_some();
                let clip = self
                    .target(here, &stack.pop())
                    .filter(|it| self.state.nodes.get(it).is_some_and(is_copy));
                clip.into_iter().for_each(|clip| self.remove(clip));
            }
            Action::StartDrag => self.start_drag(here, stack),
            Action::EndDrag => self.state.mouse.drag = None,
            Action::CallMethod => self.call_method(stack)?,
            Action::CallFunction | Action::NewObject => return Err(called(&stack.text())),
            Action::DefineFunction(_) | Action::DefineFunction2(_) => return Err("function".into()),
            other => {
                return Err(format!("{other:?}")
                    .chars()
                    .take_while(char::is_ascii_alphanumeric)
                    .collect());
            }
        }
        Ok(())
    }

    fn call_method(&mut self, stack: &mut Stack) -> Result<(), Lacking> {
        let [count, owner, name] = stack.take();
        let first = stack.0.last().cloned().unwrap_or_default();
        stack.0.truncate(stack.0.len().saturating_sub(count.number() as usize));
        let (Value::Clip(clip), name) = (owner, name.to_string()) else {
            return Err(called(&name.to_string()));
        };
        match name.to_ascii_lowercase().as_str() {
            "play" => self.play(clip, true),
            "stop" => self.play(clip, false),
            "gotoandplay" => self.jump(self.frame_of(clip, &first), true),
            "gotoandstop" => self.jump(self.frame_of(clip, &first), false),
            "nextframe" => self.jump(Some((clip, self.state.frame(clip) + 1)), false),
            "prevframe" => self.jump(Some((clip, self.state.frame(clip).saturating_sub(1))), false),
            _ => return Err(called(&name)),
        }
        stack.0.push(Value::Undefined);
        Ok(())
    }

    fn string(&self, text: &swf::SwfStr) -> Value {
        self.movie.text(text).as_str().into()
    }

    fn pushed(&self, value: &types::Value, own: &Activation) -> Value {
        let stored =
            |values: &[Value], index: usize| values.get(index).cloned().unwrap_or_default();
        match *value {
            types::Value::Undefined | types::Value::Null => Value::Undefined,
            types::Value::Bool(truth) => Value::Truth(truth),
            types::Value::Int(number) => f64::from(number).into(),
            types::Value::Float(number) => f64::from(number).into(),
            types::Value::Double(number) => number.into(),
            types::Value::Str(text) => self.string(text),
            types::Value::Register(index) => stored(&own.registers, index.into()),
            types::Value::ConstantPool(index) => stored(&own.constants, index.into()),
        }
    }

    fn jump(&mut self, place: Option<(NodeId, u16)>, plays: bool) {
        if let Some((clip, frame)) = place {
            self.go_to(clip, frame);
            self.play(clip, plays);
        }
    }

    fn get_url(&mut self, address: String, target: String) -> Result<(), Lacking> {
        if target.starts_with("_level") {
            return Err("loadMovie".into());
        }
        self.cause(Effect::Url { address, target });
        Ok(())
    }

    fn duplicate(&mut self, source: Option<NodeId>, name: String, depth: u16) {
        if let Some(node) = source.and_then(|id| self.state.nodes.get(&id))
            && let Some(parent) = node.parent
        {
            self.add(parent, depth, Placement { name, since: 0, ..node.placement.clone() });
        }
    }

    fn start_drag(&mut self, here: NodeId, stack: &mut Stack) {
        let [is_fenced, is_centered, clip] = stack.take();
        let fence = is_fenced.truth().then(|| stack.take::<4>().map(|side| side.number()));
        let Some(clip) = self.target(here, &clip) else { return };
        let mouse =
            self.state.within_parent(clip, self.state.mouse.at).filter(|_| !is_centered.truth());
        let place = self.node(clip).map(|node| node.placement.matrix.shift);
        let offset = place.zip(mouse).map_or(Spot::default(), |(place, mouse)| place - mouse);
        self.state.mouse.drag = Some(Drag { clip, offset, fence });
        self.follow_mouse();
    }

    /// A linear congruential generator, of which only the better half is used.
    fn random(&mut self, limit: u32) -> f64 {
        self.state.random =
            self.state.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.state.random >> 32) * u64::from(limit)) >> 32) as f64
    }
}

/// The name comes from the title, so only so much of it is kept as a real one could have.
fn called(name: &str) -> Lacking {
    let is_plain = |it: &char| it.is_ascii_alphanumeric() || *it == '_';
    format!("{}()", name.chars().filter(is_plain).take(40).collect::<String>())
}
