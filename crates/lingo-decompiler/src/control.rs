//! Blocks, and the statements that hold them: `if`, `case`, `repeat` and `tell`.
//!
//! Each is recognised by the one pattern that the compiler makes of it. A block is read within the
//! range that its jumps give, so a jump that fits no pattern is found out.

use std::ops::Range;

use lingo::bytecode::Instruction::{
    self, BeginTell, Binary, Call, EndTell, Get, Integer, Jump, JumpIfFalse, Peek, Pop, Set,
};
use lingo::bytecode::Operator::{Add, Equal, GreaterOrEqual, LessOrEqual, NotEqual};
use lingo::bytecode::Variable;

use crate::operands::Operands;
use crate::reader::Reader;
use crate::{Fault, Result};

/// Keeps the Rust stack small whatever the code.
const DEEPEST_NESTING: usize = 100;

/// A statement whose body is being read. Each indents by one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosing {
    Branch,
    /// Its value is on the stack.
    Case,
    Tell,
    /// With the targets of `next repeat` and `exit repeat`.
    Repeat {
        next: usize,
        exit: usize,
    },
}

/// One branch of an `if`.
struct Branch {
    body: Range<usize>,
    /// The code after `else`.
    alternative: Option<Range<usize>>,
}

impl Branch {
    fn end(&self) -> usize {
        self.alternative.as_ref().unwrap_or(&self.body).end
    }
}

impl Reader<'_> {
    pub fn block(&mut self, range: Range<usize>) -> Result<()> {
        let mut position = range.start;
        while position < range.end {
            position = self.statement(position..range.end)?;
        }
        if position == range.end { Ok(()) } else { Err(Fault::StrayJump) }
    }

    /// A block that no jump spans, which ends at `closer`. Returns where that is.
    fn open_block(&mut self, mut range: Range<usize>, closer: &Instruction) -> Result<usize> {
        while !range.is_empty() {
            if self.closes(range.clone(), closer) {
                return Ok(range.start);
            }
            range.start = self.statement(range.clone())?;
        }
        Err(Fault::Unbalanced)
    }

    /// A way out of a block begins as its end does, but has the end still to come.
    fn closes(&mut self, range: Range<usize>, closer: &Instruction) -> bool {
        let code = self.code;
        code.get(range.start) == Some(closer)
            && self.departure(range).and_then(|(_, after)| code.get(after)) != Some(closer)
    }

    fn inside<T>(
        &mut self,
        statement: Enclosing,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.enclosing.len() == DEEPEST_NESTING {
            return Err(Fault::TooDeep);
        }
        self.enclosing.push(statement);
        let result = body(self);
        self.enclosing.pop();
        result
    }

    /// Reads the statement that `range` begins with, and returns where the next begins.
    fn statement(&mut self, range: Range<usize>) -> Result<usize> {
        let Range { start, end } = range;
        if let Some((text, after)) = self.departure(start..end) {
            self.write(start, text);
            return Ok(after);
        }
        let mut stack = self.operands(start..end)?;
        let stop = stack.stop;
        let action = self.code[..end].get(stop).ok_or(Fault::Unbalanced)?;
        let taken = match action {
            Peek(_) | Pop(_) => 1,
            action => action.stack_effect().pops as usize,
        };
        if stack.count() > taken {
            // What is left over is the value of a `case` that has only `otherwise`.
            return self.case(start, stack.first_end..end);
        }
        if let Set(counter) = action
            && let Some(after) = self.counted_loop(counter, start, stop..end)?
        {
            return Ok(after);
        }
        match action {
            JumpIfFalse(_) if self.jumps.loop_end(start).is_some() => {
                self.write(start, format!("repeat while {}", stack.pop()?.text));
                self.loop_body(start, stop..end, 0, 0)
            }
            JumpIfFalse(_) => self.conditional(start, stack, end),
            Peek(0) if matches!(self.code_from(stop + 1), [Call(_, call), ..] if call.count == 1) => {
                self.list_loop(start, stack, end)
            }
            Peek(0) | Pop(1) => self.case(start, stop..end),
            BeginTell => self.tell(start, stack, end),
            Jump(_) => Err(Fault::StrayJump),
            _ => {
                let text = self.simple_statement(&mut stack)?;
                self.write(start, text);
                Ok(stop + 1)
            }
        }
    }

    /// `exit repeat`, `next repeat`, or a `return` from a `case`, with the position after it. Each
    /// first undoes the statements that it leaves.
    fn departure(&mut self, range: Range<usize>) -> Option<(String, usize)> {
        self.loop_departure(range.clone()).or_else(|| self.return_from_case(range))
    }

    fn loop_departure(&self, range: Range<usize>) -> Option<(String, usize)> {
        let mut code = self.code.get(range.clone())?;
        for statement in self.enclosing.iter().rev() {
            code = match (*statement, code) {
                (Enclosing::Case, [Pop(1), rest @ ..]) => rest,
                // Director itself leaves the value of a `case` behind.
                (Enclosing::Branch | Enclosing::Case, _) => code,
                (Enclosing::Tell, [EndTell, rest @ ..]) => rest,
                (Enclosing::Repeat { next, exit }, [Jump(target), rest @ ..]) => {
                    let ways = [(next, "next repeat"), (exit, "exit repeat")];
                    let (_, text) = ways.into_iter().find(|way| way.0 == *target as usize)?;
                    return Some((text.into(), range.end - rest.len()));
                }
                _ => return None,
            };
        }
        None
    }

    fn return_from_case(&mut self, range: Range<usize>) -> Option<(String, usize)> {
        let [Pop(popped), ..] = self.code.get(range.clone())? else { return None };
        let cases = self.enclosing.iter().filter(|open| **open == Enclosing::Case).count();
        let mut stack = self.operands(range.start + 1..range.end).ok()?;
        let Call(name, arguments) = self.code[..range.end].get(stack.stop)? else { return None };
        let fits = *popped as usize == cases && arguments.count as usize == stack.count();
        (fits && name.eq_ignore_ascii_case("return")).then_some(())?;
        Some((self.simple_statement(&mut stack).ok()?, stack.stop + 1))
    }

    /// The branch that the test at `test` decides, if it lies before `end`.
    fn branch(&self, test: usize, end: usize) -> Option<Branch> {
        let &JumpIfFalse(skip) = self.code[..end].get(test)? else { return None };
        let skip = Some(skip as usize).filter(|&skip| skip > test && skip <= end)?;
        // At the end of a loop, a lone `next repeat` is the same code as an empty branch.
        let is_departure = self.loop_departure(test + 1..skip).is_some_and(|way| way.1 == skip);
        let after = self.jumps.over_alternative(test, skip);
        Some(match after.filter(|&after| after <= end && !is_departure) {
            Some(after) => Branch { body: test + 1..skip - 1, alternative: Some(skip..after) },
            None => Branch { body: test + 1..skip, alternative: None },
        })
    }

    fn conditional(&mut self, start: usize, mut stack: Operands, end: usize) -> Result<usize> {
        let mut branch = self.branch(stack.stop, end).ok_or(Fault::StrayJump)?;
        let after = branch.end();
        self.write(start, format!("if {} then", stack.pop()?.text));
        loop {
            self.inside(Enclosing::Branch, |reader| reader.block(branch.body))?;
            let Some(alternative) = branch.alternative else { break };
            let mut stack = self.operands(alternative.clone())?;
            let is_if = stack.count() == 1 && self.jumps.loop_end(alternative.start).is_none();
            match self.branch(stack.stop, after).filter(|next| is_if && next.end() == after) {
                Some(next) => {
                    self.write(alternative.start, format!("else if {} then", stack.pop()?.text));
                    branch = next;
                }
                None => {
                    self.write(None, "else");
                    branch = Branch { body: alternative, alternative: None };
                }
            }
        }
        self.write(None, "end if");
        Ok(after)
    }

    /// The value's code is from `start` to the `clauses`.
    fn case(&mut self, start: usize, clauses: Range<usize>) -> Result<usize> {
        let value = self.expression(start..clauses.start)?;
        self.write(start, format!("case {} of", value.text));
        let pop = self.inside(Enclosing::Case, |reader| reader.clauses(clauses.clone()))?;
        if self.code[..clauses.end].get(pop) != Some(&Pop(1)) {
            return Err(Fault::Unbalanced);
        }
        self.write(pop, "end case");
        Ok(pop + 1)
    }

    /// Returns where they end.
    fn clauses(&mut self, mut range: Range<usize>) -> Result<usize> {
        let mut common_end = None;
        while let Some([Peek(0), ..]) = self.code.get(range.clone()) {
            let test = self.label(range.clone())?;
            // The `Pop` that ends the `case` must come within the range.
            let branch = self.branch(test, range.end - 1).ok_or(Fault::StrayJump)?;
            if *common_end.get_or_insert(branch.end()) != branch.end() {
                return Err(Fault::StrayJump);
            }
            self.inside(Enclosing::Branch, |reader| reader.block(branch.body.clone()))?;
            let Some(rest) = branch.alternative else { return Ok(branch.body.end) };
            range = rest.start..rest.end + 1;
        }
        if common_end.is_some() || !self.closes(range.clone(), &Pop(1)) {
            self.write(None, "otherwise:");
        }
        self.inside(Enclosing::Branch, |reader| match common_end {
            Some(end) => reader.block(range.start..end).map(|()| end),
            None => reader.open_block(range, &Pop(1)),
        })
    }

    /// Returns the position of the jump that is taken if no value of the label matches.
    fn label(&mut self, range: Range<usize>) -> Result<usize> {
        let (mut position, mut values, mut matches) = (range.start, Vec::new(), Vec::new());
        loop {
            let test = self.next_test(position..range.end).ok_or(Fault::Unbalanced)?;
            let [Peek(0), .., Binary(comparison), JumpIfFalse(target)] = self.code[position..=test]
            else {
                return Err(Fault::Unbalanced);
            };
            values.push(self.expression(position + 1..test - 1)?.text);
            position = test + 1;
            match comparison {
                NotEqual => matches.push(target as usize),
                Equal if matches.iter().all(|&body| body == position) => break,
                _ => return Err(Fault::StrayJump),
            }
        }
        self.write(range.start, format!("{}:", values.join(", ")));
        Ok(position - 1)
    }

    /// The conditional jump that ends the expression at the start of `range`.
    fn next_test(&self, range: Range<usize>) -> Option<usize> {
        let mut code = self.code.get(range.clone())?.iter();
        let test = range.start + code.position(|it| it.stack_effect().pushes == 0)?;
        matches!(self.code[test], JumpIfFalse(_)).then_some(test)
    }

    /// `repeat with`, if the assignment at the start of `range` begins one.
    fn counted_loop(
        &mut self,
        counter: &Variable,
        start: usize,
        range: Range<usize>,
    ) -> Result<Option<usize>> {
        const STEP_LENGTH: usize = 4;
        let top = range.start + 1;
        let Some(back) = self.jumps.loop_end(top).filter(|&back| back < range.end) else {
            return Ok(None);
        };
        let Some(test) = self.next_test(top..back) else { return Ok(None) };
        let (
            [Get(tested), .., Binary(comparison)],
            [.., Integer(step), Get(read), Binary(Add), Set(set)],
        ) = (&self.code[top..test], &self.code[test + 1..back])
        else {
            return Ok(None);
        };
        let direction = match (comparison, step) {
            (LessOrEqual, 1) => "to",
            (GreaterOrEqual, -1) => "down to",
            _ => return Ok(None),
        };
        let always_steps = !self.jumps.is_skipped_to(back);
        let fits = always_steps && [tested, read, set] == [counter; 3];
        let Some(last) = self.expression(top + 1..test - 1).ok().filter(|_| fits) else {
            return Ok(None);
        };
        let (name, first) = (self.variable(counter)?, self.expression(start..range.start)?);
        self.write(start, format!("repeat with {name} = {} {direction} {}", first.text, last.text));
        self.loop_body(top, test..range.end, 0, STEP_LENGTH).map(Some)
    }

    /// `repeat with x in list`, which keeps the list, its count and the index on the stack.
    fn list_loop(&mut self, start: usize, mut stack: Operands, end: usize) -> Result<usize> {
        const FETCH_LENGTH: usize = 4;
        const STEP: [Instruction; 2] = [Integer(1), Binary(Add)];
        #[rustfmt::skip]
        let [
            Peek(0), Call(count, _), Integer(1),
            Peek(0), Peek(2), Binary(LessOrEqual), JumpIfFalse(_),
            Peek(2), Peek(1), Call(fetch, _), Set(element), ..
        ] = self.code_from(stack.stop) else {
            return Err(Fault::Unbalanced);
        };
        let (top, test) = (stack.stop + 3, stack.stop + 6);
        let (name, list) = (self.variable(element)?, stack.pop()?);
        self.write(start, format!("repeat with {name} in {}", list.text));
        let pop = self.loop_body(top, test..end, FETCH_LENGTH, STEP.len())?;
        let fits = count.eq_ignore_ascii_case("count")
            && fetch.eq_ignore_ascii_case("getAt")
            && self.code[..pop - 1].ends_with(&STEP)
            && self.code[..end].get(pop) == Some(&Pop(3));
        if fits { Ok(pop + 1) } else { Err(Fault::Unbalanced) }
    }

    /// The rest of the loop whose test starts at `top` and jumps at the start of `range`. Its body
    /// has `fetch` instructions before it and `step` after it that are the loop's own.
    fn loop_body(
        &mut self,
        top: usize,
        range: Range<usize>,
        fetch: usize,
        step: usize,
    ) -> Result<usize> {
        let back = self.jumps.loop_end(top).filter(|&back| back < range.end);
        let exit = back.ok_or(Fault::StrayJump)? + 1;
        if self.code[range.start] != JumpIfFalse(exit as u32) {
            return Err(Fault::StrayJump);
        }
        let next = exit - 1 - step;
        let body = range.start + 1 + fetch..next;
        self.inside(Enclosing::Repeat { next, exit }, |reader| reader.block(body))?;
        self.write(next, "end repeat");
        Ok(exit)
    }

    fn tell(&mut self, start: usize, mut stack: Operands, end: usize) -> Result<usize> {
        self.write(start, format!("tell {}", stack.pop()?.text));
        let body = stack.stop + 1..end;
        let closer = self.inside(Enclosing::Tell, |reader| reader.open_block(body, &EndTell))?;
        self.write(closer, "end tell");
        Ok(closer + 1)
    }
}
