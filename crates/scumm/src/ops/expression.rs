//! Expressions. A term can start a script, so one can be left halfway and taken up again.

use scumm_bytecode::{Argument, Instruction, Op, Place, decode};
use serde::{Deserialize, Serialize};

use super::Action::{Command, Operator, Term};
use super::arithmetic::divide;
use super::{Action, Call, Table, action};
use crate::error::{Outcome, ScriptError};
use crate::machine::Machine;
use crate::scripts::ThreadId;
use crate::steps::Step;
use crate::variables::System;

pub(super) const TABLE: Table = &[
    (Op::Expression, Command(begin)),
    (Op::Push, Term),
    (Op::PushResult, Term),
    (Op::Sum, Operator(|left, right| Ok(left.wrapping_add(right)))),
    (Op::Difference, Operator(|left, right| Ok(left.wrapping_sub(right)))),
    (Op::Product, Operator(|left, right| Ok(left.wrapping_mul(right)))),
    (Op::Quotient, Operator(divide)),
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Evaluation {
    target: u16,
    terms_done: usize,
    values: Vec<i32>,
}

impl Evaluation {
    fn pop(&mut self) -> Outcome<i32> {
        self.values.pop().ok_or(ScriptError::IncompleteExpression)
    }
}

fn begin(machine: &mut Machine, call: &Call) -> Outcome {
    let evaluation = Evaluation { target: call.place.word(), terms_done: 0, values: Vec::new() };
    machine.evaluate(evaluation, call.parts)
}

impl Machine {
    fn evaluate(&mut self, mut evaluation: Evaluation, terms: &[Instruction]) -> Outcome {
        for term in terms.iter().skip(evaluation.terms_done) {
            evaluation.terms_done += 1;
            let call = self.call(term, 0)?;
            let value = match (action(term.form.op), call.parts) {
                (Action::Operator(operator), _) => {
                    let right = evaluation.pop()?;
                    operator(evaluation.pop()?, right)?
                }
                (_, [nested]) => {
                    let height = self.state.steps.len();
                    self.perform(nested, 0)?;
                    if let Some(id) = self.current.filter(|_| self.state.steps.len() > height) {
                        self.state.steps.insert(height, Step::Evaluate(id, evaluation));
                        return Ok(());
                    }
                    self.state.variables[System::Result]
                }
                _ => call[0],
            };
            evaluation.values.push(value);
        }
        self.write(Place::from_word(evaluation.target), evaluation.pop()?)
    }

    /// Goes on after a term's script has yielded or ended.
    pub fn resume_expression(&mut self, id: ThreadId, mut evaluation: Evaluation) -> Outcome {
        self.current = Some(id);
        let Some(thread) = self.state.threads.get(id) else { return Ok(()) };
        let (instruction, _) = decode(self.code(thread.source)?.bytes(), thread.last_offset)?;
        let Some(Argument::Parts(terms)) = instruction.arguments.last() else { return Ok(()) };
        evaluation.values.push(self.state.variables[System::Result]);
        self.evaluate(evaluation, terms)
    }
}
