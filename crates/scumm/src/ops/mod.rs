//! What each instruction does, in tables by topic.

mod actors;
mod arithmetic;
mod expression;
mod flow;
mod interface;
mod objects;
mod rooms;

use std::cmp::Ordering;
use std::ops::Index;

use footlight_core::Point;
use scumm_bytecode::{Argument, Instruction, Op, Operand, Place, Value, Variable};
use scumm_scene::{Actor, Surroundings};

pub(crate) use expression::Evaluation;

use crate::error::{Outcome, ScriptError};
use crate::machine::Machine;
use crate::text::Style;
use crate::verbs::Verb;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Command(fn(&mut Machine, &Call) -> Outcome),
    /// A command that cannot fail.
    Effect(fn(&mut Machine, &Call)),
    /// Gives the value for the instruction's result variable.
    Query(fn(&mut Machine, &Call) -> Outcome<i32>),
    /// The same, from that variable's old value and the first number.
    Update(fn(i32, i32) -> Outcome<i32>),
    /// The instruction's jump is taken unless this holds.
    Test(fn(&Machine, &Call) -> bool),
    /// The instruction is tried again in each frame for as long as this holds.
    Wait(fn(&Machine, &Call) -> bool),
    /// Carries out the sub-instructions, with the first number as their subject.
    Parts,
    /// A query about the actor that the first number names.
    OfActor(fn(&Actor) -> i32),
    /// Changes the actor that is the subject.
    ToActor(fn(&mut Actor, Surroundings, &Call)),
    /// Changes the verb that is the subject.
    ToVerb(fn(&mut Verb, &Call)),
    /// Changes how the text of this `print` is shown.
    ToStyle(fn(&mut Style, &Call)),
    /// An expression's operator.
    Operator(fn(i32, i32) -> Outcome<i32>),
    /// An expression's value.
    Term,
    /// Advice about memory, or a leftover that the original also passes over.
    Nothing,
    Unsupported(&'static str),
}

pub(crate) type Table = &'static [(Op, Action)];

const TABLES: [Table; 8] = [
    actors::TABLE,
    arithmetic::TABLE,
    expression::TABLE,
    flow::TABLE,
    interface::TABLE,
    objects::TABLE,
    rooms::TABLE,
    crate::sound::TABLE,
];

/// By the number of the [`Op`].
static ACTIONS: [Action; Op::ALL.len()] = {
    let mut actions = [Action::Nothing; Op::ALL.len()];
    let mut table = 0;
    while table < TABLES.len() {
        let mut rest = TABLES[table];
        while let [(op, action), later @ ..] = rest {
            actions[*op as usize] = *action;
            rest = later;
        }
        table += 1;
    }
    actions
};

fn action(op: Op) -> Action {
    ACTIONS[op as usize]
}

/// An instruction's arguments, with its variables read. Indexing gives its numbers.
pub(crate) struct Call<'a> {
    pub numbers: [i32; 5],
    pub list: Vec<i32>,
    pub text: &'a [u8],
    /// What the instruction that this is a part of is about.
    pub subject: i32,
    parts: &'a [Instruction],
    /// The variable that is written or tested.
    place: Place,
    jump: i16,
}

impl Index<usize> for Call<'_> {
    type Output = i32;

    fn index(&self, index: usize) -> &i32 {
        &self.numbers[index]
    }
}

impl Call<'_> {
    /// The original compares words.
    fn comparison(&self) -> Ordering {
        (self[0] as i16).cmp(&(self[1] as i16))
    }

    fn byte(&self, index: usize) -> u8 {
        self[index] as u8
    }

    /// Two numbers from `index` on, as the words that places are kept in.
    fn point(&self, index: usize) -> Point {
        Point::new((self[index] as i16).into(), (self[index + 1] as i16).into())
    }
}

impl Machine {
    pub fn perform(&mut self, instruction: &Instruction, subject: i32) -> Outcome {
        let call = self.call(instruction, subject)?;
        self.spend(1 + call.list.len() + call.parts.len() + call.text.len());
        match action(instruction.form.op) {
            Action::Command(command) => command(self, &call)?,
            Action::Effect(effect) => effect(self, &call),
            Action::Query(query) => {
                let value = query(self, &call)?;
                self.write(call.place, value)?;
            }
            Action::Update(update) => {
                self.write(call.place, update(self.read(call.place)?, call[0])?)?;
            }
            Action::Test(holds) if !holds(self, &call) => self.jump(call.jump)?,
            Action::Wait(must_wait) if must_wait(self, &call) => self.retry(),
            Action::Parts => self.perform_parts(&call, call[0])?,
            Action::OfActor(query) => {
                let value = self.with_actor(call[0], |actor, _| query(actor)).unwrap_or(0);
                self.write(call.place, value)?;
            }
            Action::ToActor(change) => {
                _ = self.with_actor(subject, |it, around| change(it, around, &call))
            }
            Action::ToVerb(change) => self.state.verbs.change(subject, |verb| change(verb, &call)),
            Action::ToStyle(change) => change(&mut self.state.text.pending, &call),
            Action::Unsupported(feature) => self.diagnostics.unsupported(feature),
            Action::Test(_) | Action::Wait(_) => {}
            Action::Operator(_) | Action::Term | Action::Nothing => {}
        }
        Ok(())
    }

    fn perform_parts(&mut self, call: &Call, subject: i32) -> Outcome {
        call.parts.iter().try_for_each(|part| self.perform(part, subject))
    }

    fn jump(&mut self, distance: i16) -> Outcome {
        let Some(thread) = self.thread_mut() else { return Ok(()) };
        let target = thread.offset.checked_add_signed(distance.into());
        thread.offset = target.ok_or(ScriptError::WildJump)?;
        Ok(())
    }

    fn retry(&mut self) {
        if let Some(thread) = self.thread_mut() {
            thread.offset = thread.last_offset;
        }
        self.suspend(0);
    }

    fn call<'a>(&self, instruction: &'a Instruction, subject: i32) -> Outcome<Call<'a>> {
        let (list, place) = (Vec::new(), Place::Global(0));
        let mut call =
            Call { numbers: [0; 5], list, text: &[], subject, parts: &[], place, jump: 0 };
        if let Some(Argument::Value(Value::Variable(variable))) = instruction.arguments.first() {
            call.place = self.locate(*variable)?;
        }
        let has_result = matches!(instruction.form.operands, [Operand::Result, ..]);
        let mut count = 0;
        for argument in instruction.arguments.iter().skip(has_result.into()) {
            match argument {
                Argument::Value(value) => {
                    call.numbers[count] = self.value(value)?;
                    count += 1;
                }
                Argument::List(values) => {
                    call.list = values.iter().map(|it| self.value(it)).collect::<Outcome<_>>()?;
                }
                Argument::Text(text) => call.text = text,
                Argument::Jump(distance) => call.jump = *distance,
                Argument::Parts(parts) => call.parts = parts,
            }
        }
        Ok(call)
    }

    fn value(&self, value: &Value) -> Outcome<i32> {
        match *value {
            Value::Number(number) => Ok(number),
            Value::Variable(variable) => self.read(self.locate(variable)?),
        }
    }

    fn locate(&self, variable: Variable) -> Outcome<Place> {
        Ok(match variable {
            Variable::Plain(place) => place,
            Variable::Offset(place, distance) => place.offset(distance.into()),
            Variable::Indexed(place, index) => place.offset(self.read(index)?),
        })
    }
}

#[test]
fn every_instruction_has_one_action() {
    let mut listed: Vec<Op> = TABLES.concat().iter().map(|(op, _)| *op).collect();
    listed.sort();
    assert_eq!(listed, Op::ALL);
}
