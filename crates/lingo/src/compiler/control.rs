//! `if`, `case`, `repeat` and `tell`, and the ways out of them.

use super::keyword::Keyword;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::term::{command, function};
use crate::bytecode::Instruction::{self, Binary, Get, Integer, Jump, JumpIfFalse, Peek, Pop, Set};
use crate::bytecode::{Operator, Variable};

/// A statement whose body is being compiled.
#[derive(Debug)]
pub enum Enclosing {
    If,
    /// Its value is on the stack.
    Case,
    Tell,
    Repeat(LoopJumps),
}

/// The jumps of `exit repeat` and `next repeat`, whose targets are not known yet.
#[derive(Debug, Default)]
pub struct LoopJumps {
    exits: Vec<usize>,
    nexts: Vec<usize>,
}

/// `repeat with x in list` keeps the list, its count and the index on the stack.
const LIST_LOOP_OPERANDS: u32 = 3;

impl Parser<'_> {
    /// Emits a jump forwards, for [`Self::land`] to complete.
    fn jump(&mut self, kind: fn(u32) -> Instruction) -> usize {
        self.code.push(kind(0));
        self.code.len() - 1
    }

    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here();
        for jump in jumps {
            if let Jump(target) | JumpIfFalse(target) = &mut self.code[jump] {
                *target = here;
            }
        }
    }

    /// Takes back the code of a statement, with any jumps out of a loop that it made.
    pub fn truncate_code(&mut self, length: usize) {
        self.code.truncate(length);
        for statement in &mut self.enclosing {
            if let Enclosing::Repeat(LoopJumps { exits, nexts }) = statement {
                exits.retain(|&jump| jump < length);
                nexts.retain(|&jump| jump < length);
            }
        }
    }

    fn here(&self) -> u32 {
        self.code.len() as u32
    }

    fn emit_expression(&mut self) -> Parsed<()> {
        self.expression().map(|code| self.code.extend(code))
    }

    fn inside(
        &mut self,
        statement: Enclosing,
        body: impl FnOnce(&mut Self) -> Parsed<()>,
    ) -> Parsed<Option<Enclosing>> {
        self.enclosing.push(statement);
        let result = body(self);
        let statement = self.enclosing.pop();
        result.map(|()| statement)
    }

    fn end(&mut self, keyword: Keyword) -> Parsed<()> {
        if !self.eat_both(Keyword::End, keyword) {
            return self.forgive(self.expected(&format!("`end {}`", keyword.spelling())));
        }
        while !self.is_statement_end(0) {
            self.advance(1);
        }
        Ok(())
    }

    /// An `if` with all its `else if`s. It needs `end if` when its last branch is a block.
    pub fn conditional(&mut self) -> Parsed<()> {
        let mut exits = Vec::new();
        let ends_in_block = loop {
            self.emit_expression()?;
            self.eat_on_any_line(Keyword::Then)
                .then_some(())
                .ok_or_else(|| self.expected("`then`"))?;
            let skip = self.jump(JumpIfFalse);
            let is_block = self.branch()?;
            if !self.eat_on_any_line(Keyword::Else) {
                exits.push(skip);
                break is_block;
            }
            exits.push(self.jump(Jump));
            self.land([skip]);
            if !self.eat(Keyword::If) {
                break self.branch()?;
            }
        };
        self.land(exits);
        if ends_in_block || self.has_spare_end_if() {
            self.skip_line_ends();
            self.end(Keyword::If)?;
        }
        Ok(())
    }

    /// Whether an `end if` follows a one-line branch, and is not that of an outer `if`.
    fn has_spare_end_if(&self) -> bool {
        let ahead = self.line_ends_ahead();
        self.is(ahead, Keyword::End)
            && self.is(ahead + 1, Keyword::If)
            && (ahead == 0
                || self.end_if_is_innermost
                || !matches!(self.enclosing.last(), Some(Enclosing::If)))
    }

    fn eat_on_any_line(&mut self, keyword: Keyword) -> bool {
        let ahead = self.line_ends_ahead();
        let found = self.is(ahead, keyword);
        self.advance(if found { ahead + 1 } else { 0 });
        found
    }

    /// Returns whether the branch is a block, and not a statement on the same line.
    fn branch(&mut self) -> Parsed<bool> {
        let is_block = self.is_line_end(0);
        if is_block {
            self.inside(Enclosing::If, |parser| parser.block(|_| false))?;
        } else if !self.is(0, Keyword::Else) {
            self.statement()?;
        }
        Ok(is_block)
    }

    pub fn case(&mut self) -> Parsed<()> {
        self.emit_expression()?;
        self.expect(Keyword::Of)?;
        self.skip_line_ends();
        self.inside(Enclosing::Case, Self::clauses)?;
        self.code.push(Pop(1));
        self.end(Keyword::Case)
    }

    fn clauses(&mut self) -> Parsed<()> {
        let mut exits = Vec::new();
        while self.is_label() {
            if self.eat(Keyword::Otherwise) {
                self.eat(':');
                self.block(|_| false)?;
                break;
            }
            let skip = self.label()?;
            self.block(Self::is_label)?;
            if self.is_label() {
                exits.push(self.jump(Jump));
            }
            self.land([skip]);
        }
        self.land(exits);
        Ok(())
    }

    /// Whether the line has a colon outside any brackets, or is the `otherwise`.
    fn is_label(&self) -> bool {
        let mut depth = 0;
        for ahead in (0..).take_while(|&ahead| !self.is_line_end(ahead)) {
            match self.peek(ahead) {
                Token::Mark('[' | '(') => depth += 1,
                Token::Mark(']' | ')') => depth -= 1,
                Token::Mark(':') if depth == 0 => return true,
                _ => {}
            }
        }
        self.is(0, Keyword::Otherwise)
    }

    /// Returns the jump that is taken if no value of the label matches.
    fn label(&mut self) -> Parsed<usize> {
        let mut matches = Vec::new();
        loop {
            self.code.push(Peek(0));
            self.emit_expression()?;
            if !self.eat(',') {
                break;
            }
            self.code.push(Binary(Operator::NotEqual));
            matches.push(self.jump(JumpIfFalse));
        }
        self.expect(':')?;
        self.code.push(Binary(Operator::Equal));
        let skip = self.jump(JumpIfFalse);
        self.land(matches);
        Ok(skip)
    }

    pub fn repeat(&mut self) -> Parsed<()> {
        if self.eat(Keyword::While) {
            let top = self.here();
            self.emit_expression()?;
            return self.loop_body(top, [], []);
        }
        if !self.eat(Keyword::With) {
            return Err(self.expected("`while` or `with`"));
        }
        let name = self.word()?;
        let variable = self.variables.assigned(name);
        if self.eat(Keyword::In) { self.list_loop(variable) } else { self.counted_loop(variable) }
    }

    fn counted_loop(&mut self, counter: Variable) -> Parsed<()> {
        self.expect('=')?;
        self.emit_expression()?;
        self.code.push(Set(counter.clone()));
        let (step, test) = match self.eat(Keyword::Down) {
            true => (-1, Operator::GreaterOrEqual),
            false => (1, Operator::LessOrEqual),
        };
        self.expect(Keyword::To)?;
        let top = self.here();
        self.code.push(Get(counter.clone()));
        self.emit_expression()?;
        self.code.push(Binary(test));
        let step = [Integer(step), Get(counter.clone()), Binary(Operator::Add), Set(counter)];
        self.loop_body(top, [], step)
    }

    fn list_loop(&mut self, element: Variable) -> Parsed<()> {
        let call = |name: &str, count| Instruction::Call(name.into(), function(count));
        self.emit_expression()?;
        self.code.extend([Peek(0), call("count", 1), Integer(1)]);
        let top = self.here();
        self.code.extend([Peek(0), Peek(2), Binary(Operator::LessOrEqual)]);
        let fetch = [Peek(2), Peek(1), call("getAt", 2), Set(element)];
        self.loop_body(top, fetch, [Integer(1), Binary(Operator::Add)])?;
        self.code.push(Pop(LIST_LOOP_OPERANDS));
        Ok(())
    }

    /// Everything after the condition, which begins at `top`.
    fn loop_body(
        &mut self,
        top: u32,
        fetch: impl IntoIterator<Item = Instruction>,
        step: impl IntoIterator<Item = Instruction>,
    ) -> Parsed<()> {
        let finished = self.jump(JumpIfFalse);
        self.code.extend(fetch);
        self.skip_rest_of_line();
        let statement = Enclosing::Repeat(LoopJumps::default());
        let jumps = match self.inside(statement, |parser| parser.block(|_| false))? {
            Some(Enclosing::Repeat(jumps)) => jumps,
            _ => LoopJumps::default(),
        };
        self.land(jumps.nexts);
        self.code.extend(step.into_iter().chain([Jump(top)]));
        self.land(jumps.exits.into_iter().chain([finished]));
        self.end(Keyword::Repeat)
    }

    pub fn tell(&mut self) -> Parsed<()> {
        self.emit_expression()?;
        self.code.push(Instruction::BeginTell);
        self.inside(Enclosing::Tell, |parser| {
            if parser.eat(Keyword::To) && !parser.is_line_end(0) {
                return parser.statement();
            }
            parser.block(|_| false)?;
            parser.end(Keyword::Tell)
        })?;
        self.code.push(Instruction::EndTell);
        Ok(())
    }

    pub fn exit(&mut self) -> Parsed<()> {
        if self.is(0, Keyword::Repeat) {
            return self.leave_loop_body(|jumps| &mut jumps.exits);
        }
        self.code.push(Instruction::Exit);
        Ok(())
    }

    pub fn next_repeat(&mut self) -> Parsed<()> {
        self.leave_loop_body(|jumps| &mut jumps.nexts)
    }

    fn leave_loop_body(&mut self, list: fn(&mut LoopJumps) -> &mut Vec<usize>) -> Parsed<()> {
        for statement in self.enclosing.iter_mut().rev() {
            match statement {
                Enclosing::If => {}
                Enclosing::Case => self.code.push(Pop(1)),
                Enclosing::Tell => self.code.push(Instruction::EndTell),
                Enclosing::Repeat(jumps) => {
                    list(jumps).push(self.code.len());
                    self.code.push(Jump(0));
                    self.advance(1);
                    return Ok(());
                }
            }
        }
        Err(self.failure("this is not inside a `repeat`"))
    }

    pub fn return_value(&mut self) -> Parsed<()> {
        let cases = self.enclosing.iter().filter(|open| matches!(open, Enclosing::Case)).count();
        if cases > 0 {
            self.code.push(Pop(cases as u32));
        }
        self.command("return")?;
        // It is this handler that returns, even inside `tell`.
        if let Some(last) = self.code.last_mut()
            && let Instruction::CallTold(name, arguments) = last
        {
            *last = Instruction::Call(name.clone(), command(arguments.count));
        }
        Ok(())
    }
}
