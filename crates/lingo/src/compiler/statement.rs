//! Telling the kinds of statement apart.

use super::keyword::Keyword;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::term::{Term, command, followed_by};
use crate::bytecode::Instruction;

impl<'a> Parser<'a> {
    /// Statements up to a line that `ends` picks out, or one that ends any block.
    pub fn block(&mut self, ends: fn(&Self) -> bool) -> Parsed<()> {
        loop {
            self.skip_line_ends();
            if self.is_block_end() || ends(self) {
                return Ok(());
            }
            self.statement_or_gap()?;
        }
    }

    fn is_block_end(&self) -> bool {
        *self.peek(0) == Token::End
            || self.is_definition()
            || self.is(0, Keyword::Else)
            || self.is(0, Keyword::End) && !self.is(1, '=')
    }

    pub fn statement(&mut self) -> Parsed<()> {
        // Any words at all can pass for the start of a call, so a call must be whole.
        let is_certain = self.keyword(0).and_then(|keyword| self.rule_for(keyword)).is_some();
        self.nested(Self::any_statement)?;
        if self.is_statement_end(0) {
            return Ok(());
        }
        let failure = self.expected("the end of the line");
        if !is_certain {
            return Err(failure);
        }
        self.forgive(failure).map(|()| self.skip_rest_of_line())
    }

    fn any_statement(&mut self) -> Parsed<()> {
        let is_variable = self.is(1, '=') || self.is(1, '.');
        match self.keyword(0).filter(|_| !is_variable).and_then(|keyword| self.rule_for(keyword)) {
            Some(rule) => {
                self.advance(1);
                rule(self)
            }
            None => self.assignment_or_call(),
        }
    }

    /// What reads the rest of a statement that begins with `keyword`.
    fn rule_for(&self, keyword: Keyword) -> Option<fn(&mut Self) -> Parsed<()>> {
        let word_follows = matches!(self.peek(1), Token::Word(..));
        Some(match keyword {
            Keyword::If => Self::conditional,
            Keyword::Case => Self::case,
            Keyword::Repeat => Self::repeat,
            Keyword::Tell => Self::tell,
            Keyword::Exit => Self::exit,
            Keyword::Next if self.is(1, Keyword::Repeat) => Self::next_repeat,
            Keyword::Return => Self::return_value,
            Keyword::Set => Self::set,
            Keyword::Put => Self::put,
            Keyword::Delete => |parser| parser.chunk_command(Keyword::Delete),
            Keyword::Hilite => |parser| parser.chunk_command(Keyword::Hilite),
            Keyword::Go => |parser| parser.navigation("go"),
            Keyword::Play => |parser| parser.navigation("play"),
            Keyword::PlayAccel => {
                |parser| parser.command_with("playAccel", Self::option_or_expression)
            }
            Keyword::Open => Self::open,
            Keyword::Sound if word_follows => Self::sound,
            Keyword::When if word_follows => Self::when,
            Keyword::Global => Self::handler_globals,
            Keyword::Property | Keyword::Instance if word_follows => Self::properties,
            _ => return None,
        })
    }

    /// `place = value`, `object.method(arguments)` or `handler arguments`.
    fn assignment_or_call(&mut self) -> Parsed<()> {
        let start = self.position;
        let first = self.peek(0).clone();
        if let Token::Word(name, _) = first
            && self.is(1, '=')
        {
            self.advance(2);
            return self.assign_expression(Term::Variable(name.into()));
        }
        let failure = match self.unary() {
            Ok(place) if !matches!(place, Term::Call(_)) && self.eat('=') => {
                return self.assign_expression(place);
            }
            Ok(term) => match self.emit_call(term) {
                true => return Ok(()),
                false => self.expected("`=`"),
            },
            Err(failure) => failure,
        };
        self.position = start;
        let Token::Word(name, _) = first else { return Err(self.expected("a statement")) };
        self.advance(1);
        self.command(name).map_err(|as_command| as_command.or_later(failure))
    }

    /// Emits the term if it is a call and the whole statement.
    fn emit_call(&mut self, term: Term) -> bool {
        match term {
            _ if !self.is_statement_end(0) => return false,
            Term::Call(code) => self.emit_as_statement(code),
            Term::Property(receiver, method) => {
                let call = Instruction::CallMethod(method, command(1));
                self.code.extend(followed_by(receiver.code, [call]));
            }
            _ => return false,
        }
        true
    }

    fn handler_globals(&mut self) -> Parsed<()> {
        for name in self.names()? {
            self.variables.handler.globals.declare(name);
        }
        Ok(())
    }

    pub fn properties(&mut self) -> Parsed<()> {
        for name in self.names()? {
            self.variables.properties.declare(name);
        }
        Ok(())
    }

    /// The names in a declaration. Director does not insist on the commas.
    pub fn names(&mut self) -> Parsed<Vec<&'a str>> {
        let mut names = Vec::new();
        while !self.is_line_end(0) && !self.is(0, ')') {
            if !self.eat(',') {
                names.push(self.word()?);
            }
        }
        Ok(names)
    }
}
