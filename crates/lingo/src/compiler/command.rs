//! Calls as statements, and the commands that have a syntax of their own.

use super::keyword::Keyword;
use super::lexer::Token;
use super::parser::{Code, Parsed, Parser};
use super::postfix::ArgumentRule;
use super::term::command;
use crate::bytecode::{Entity, Instruction, bank};

impl<'a> Parser<'a> {
    /// Any command, after its name.
    pub fn command(&mut self, name: &str) -> Parsed<()> {
        let code = self.maybe_in_parentheses(|parser| parser.call_with_arguments(name))?;
        self.emit_as_statement(code);
        Ok(())
    }

    /// A builtin command, after its name, whose arguments are read by `rule`.
    pub fn command_with(&mut self, name: &str, rule: ArgumentRule<'a>) -> Parsed<()> {
        let parts = self.maybe_in_parentheses(|parser| parser.parts(rule))?;
        self.emit_command(name, parts);
        Ok(())
    }

    /// An opening parenthesis may enclose all the arguments, or only begin the first.
    fn maybe_in_parentheses<T>(&mut self, rule: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let start = self.position;
        if self.eat('(') {
            let enclosed = rule(self).and_then(|result| self.expect(')').map(|()| result));
            if enclosed.is_err() || self.is_statement_end(0) {
                return enclosed;
            }
            self.position = start;
        }
        rule(self)
    }

    /// Emits code that ends in a call, whose result is then not wanted.
    pub fn emit_as_statement(&mut self, mut code: Code) {
        if let Some(arguments) = code.last_mut().and_then(Instruction::arguments_mut) {
            arguments.wants_result = false;
        }
        self.code.extend(code);
    }

    fn emit_command(&mut self, name: &str, parts: Vec<Code>) {
        let call = self.call(name, command(parts.len() as u32));
        self.code.extend(parts.into_iter().flatten().chain([call]));
    }

    /// `go` or `play`, after that word.
    pub fn navigation(&mut self, name: &str) -> Parsed<()> {
        self.eat(Keyword::To);
        let parts = self.maybe_in_parentheses(Self::destination)?;
        self.emit_command(name, parts);
        Ok(())
    }

    fn destination(&mut self) -> Parsed<Vec<Code>> {
        use Keyword::*;
        let is_bare = self.is_statement_end(1) || self.is(1, ')');
        let mut parts = Vec::new();
        match (self.keyword(0), self.undeclared_word()) {
            (Some(Done), Some(_)) if is_bare => self.advance(1),
            (Some(Loop | Next | Previous), Some(word)) if is_bare => {
                parts.push(vec![self.word_as_symbol(word)]);
            }
            (Some(Movie), _) if self.begins_operand(1) => {
                self.advance(1);
                parts.extend([vec![Instruction::Integer(1)], self.expression()?]);
            }
            (first, _) => {
                self.advance((first == Some(Frame) && self.begins_operand(1)).into());
                parts = self.awaiting_of(true, |parser| parser.parts(Self::expression))?;
                if self.eat_both(Of, Movie) || self.eat(Movie) {
                    parts.push(self.expression()?);
                }
            }
        }
        Ok(parts)
    }

    /// `sound playFile 1, "name"`, after `sound`.
    pub fn sound(&mut self) -> Parsed<()> {
        let mut parts = vec![vec![Instruction::Symbol(self.word()?.into())]];
        self.eat(',');
        parts.extend(self.maybe_in_parentheses(|parser| parser.parts(Self::expression))?);
        self.emit_command("sound", parts);
        Ok(())
    }

    /// `open document with application`, after `open`.
    pub fn open(&mut self) -> Parsed<()> {
        let mut parts = self.maybe_in_parentheses(|parser| parser.parts(Self::expression))?;
        if self.eat(Keyword::With) {
            parts.push(self.expression()?);
        }
        self.emit_command("open", parts);
        Ok(())
    }

    /// An argument of `playAccel`, whose options are bare words.
    pub fn option_or_expression(&mut self) -> Parsed<Code> {
        match self.undeclared_word().filter(|_| self.is(1, ',') || self.is_statement_end(1)) {
            Some(option) => Ok(vec![self.word_as_symbol(option)]),
            None => self.expression(),
        }
    }

    /// `when keyDown then ...`, after `when`. The rest of the line is compiled when it is run.
    pub fn when(&mut self) -> Parsed<()> {
        let entity = match self.peek(0) {
            Token::Word(event, _) => Entity::named(bank::GENERAL, &format!("{event}Script"), false),
            _ => None,
        };
        let entity = entity.ok_or_else(|| self.expected("a mouse, key or timeout event"))?;
        self.advance(1);
        let start = self.tokens.get(self.position).map_or(0, |then| then.end);
        self.expect(Keyword::Then)?;
        self.skip_rest_of_line();
        let text = &self.source[start..self.tokens[self.position].start];
        self.code.extend([Instruction::String(text.into()), Instruction::SetEntity(entity)]);
        Ok(())
    }
}
