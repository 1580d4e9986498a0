//! Arithmetic, written in the usual way and stored as a stack machine's steps.

use scumm_bytecode::{Argument, Instruction, Op, Operand, Place, Value, Variable};

use super::{Assembler, Parsed, instruction, part, with_parts};
use crate::scumm::names::variable;

/// From the loosest to the tightest.
const OPERATORS: [[(&str, &str); 2]; 2] =
    [[("+", "add"), ("-", "subtract")], [("*", "multiply"), ("/", "divide")]];
/// An expression takes the result of an instruction inside it from here.
const RESULT: Place = Place::Global(0);

/// Steps of the `expression` instruction.
pub(super) type Steps = Vec<Instruction>;

impl Assembler<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Steps> {
        self.nested(|this| this.operations(&OPERATORS))
    }

    fn operations(&mut self, levels: &[[(&str, &str); 2]]) -> Parsed<Steps> {
        let Some((operators, tighter)) = levels.split_first() else { return self.factor() };
        let mut steps = self.operations(tighter)?;
        while let Some(name) = self.scanner.take_any(operators) {
            steps.extend(self.operations(tighter)?);
            steps.push(part("expression", name, Vec::new())?);
        }
        Ok(steps)
    }

    fn factor(&mut self) -> Parsed<Steps> {
        if self.scanner.take("(") {
            let steps = self.expression()?;
            return self.scanner.expect(")").map(|()| steps);
        }
        let step = match self.call()? {
            Some(call) => part("expression", "result", vec![Argument::Parts(vec![call])]),
            None => part("expression", "push", vec![Argument::Value(self.value()?)]),
        };
        Ok(vec![step?])
    }

    /// An instruction that has a result, written as `name(other operands)`.
    fn call(&mut self) -> Parsed<Option<Instruction>> {
        let mut ahead = self.scanner;
        let Some(name) = ahead.word().filter(|_| ahead.take_adjacent("(")) else { return Ok(None) };
        self.scanner = ahead;
        let form = instruction(name, [])?.form;
        let [Operand::Result, others @ ..] = form.operands else {
            return Err(format!("`{name}` has no result"));
        };
        let mut call = self.operands(form, others)?;
        call.arguments.insert(0, Argument::Value(variable(RESULT)));
        self.scanner.expect(")").map(|()| Some(call))
    }

    pub(super) fn assign(&mut self, target: Value, steps: Steps) -> Parsed<()> {
        let assignment = match only_argument(&steps) {
            Some(&Argument::Value(value)) => instruction("set", [target, value])?,
            Some(Argument::Parts(call)) => {
                let mut call = call[0].clone();
                call.arguments[0] = Argument::Value(target);
                call
            }
            _ => with_parts("expression", [target], steps)?,
        };
        self.emit(&assignment)
    }

    /// Reads an expression. Unless it is a plain value, a scratch variable is set to it.
    pub(super) fn calculated_value(&mut self) -> Parsed<Value> {
        let steps = self.expression()?;
        match only_argument(&steps) {
            Some(&Argument::Value(value)) => Ok(value),
            _ => self.in_scratch(steps).map(variable),
        }
    }

    /// As [`Self::calculated_value`], for where a number or an index will not do.
    pub(super) fn calculated_variable(&mut self) -> Parsed<Place> {
        let steps = self.expression()?;
        match only_argument(&steps) {
            Some(&Argument::Value(Value::Variable(Variable::Plain(place)))) => Ok(place),
            _ => self.in_scratch(steps),
        }
    }

    fn in_scratch(&mut self, steps: Steps) -> Parsed<Place> {
        let number = self.scratch.next().ok_or("the statement calculates too many values")?;
        let scratch = Place::Global(number);
        self.assign(variable(scratch), steps).map(|()| scratch)
    }
}

fn only_argument(steps: &[Instruction]) -> Option<&Argument> {
    match steps {
        [step] if matches!(step.form.op, Op::Push | Op::PushResult) => step.arguments.first(),
        _ => None,
    }
}
