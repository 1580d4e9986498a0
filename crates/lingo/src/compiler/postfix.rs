//! Calls, and the dots and brackets that follow an operand.

use super::control::Enclosing;
use super::keyword::{Keyword, is_among};
use super::lexer::Token;
use super::parser::{Code, Parsed, Parser};
use super::term::{Receiver, Term, followed_by, function, method_result};
use crate::bytecode::{Arguments, Instruction, Name, Variable};

/// Reads one argument.
pub type ArgumentRule<'a> = fn(&mut Parser<'a>) -> Parsed<Code>;

/// The methods that change a chunk where it is kept.
const CHANGING_METHODS: [&str; 5] =
    ["delete", "hilite", "setContents", "setContentsAfter", "setContentsBefore"];

impl<'a> Parser<'a> {
    pub fn postfix(&mut self, mut term: Term) -> Parsed<Term> {
        loop {
            term = match (self.peek(0), self.peek(1)) {
                (Token::Mark('.'), &Token::Word(name, _)) => {
                    self.advance(2);
                    self.after_dot(term, name)?
                }
                (Token::Mark('['), _) => self.brackets(term)?,
                _ => return Ok(term),
            };
        }
    }

    fn after_dot(&mut self, term: Term, name: &str) -> Parsed<Term> {
        if self.is(0, '(') {
            return self.method_call(term, name).map(Term::Call);
        }
        Ok(match term {
            Term::Property(receiver, counted) if Keyword::of(name) == Some(Keyword::Count) => {
                let arguments = followed_by(receiver.code, [Instruction::Symbol(counted)]);
                Term::Value(method_result(arguments, name, 2))
            }
            term => Term::Property(self.receiver(term), name.into()),
        })
    }

    fn method_call(&mut self, term: Term, name: &str) -> Parsed<Code> {
        let changes_chunk =
            matches!(term, Term::PropertyElement(..)) && is_among(&CHANGING_METHODS, name);
        let receiver = self.receiver(term);
        let receiver = if changes_chunk { receiver.into_reference() } else { receiver.code };
        let (arguments, count) = self.arguments_in_parentheses()?;
        Ok(method_result(followed_by(receiver, arguments), name, count + 1))
    }

    fn brackets(&mut self, term: Term) -> Parsed<Term> {
        self.expect('[')?;
        let mut index = self.awaiting_of(false, Self::expression)?;
        let term = match term {
            Term::Property(Receiver { code, text_source }, name) => {
                let is_range = *self.peek(0) == Token::Range;
                if is_range {
                    self.advance(1);
                    index.extend(self.awaiting_of(false, Self::expression)?);
                }
                let text_source = text_source.filter(|_| is_chunk_name(&name));
                let code = followed_by(followed_by(code, [Instruction::Symbol(name)]), index);
                Term::PropertyElement(Receiver { code, text_source }, 3 + u32::from(is_range))
            }
            term => Term::Element(followed_by(self.receiver(term).code, index)),
        };
        self.expect(']')?;
        Ok(term)
    }

    /// The term as a step on the way to something within it.
    pub fn receiver(&self, term: Term) -> Receiver {
        match term {
            Term::PropertyElement(Receiver { code, text_source }, count) => {
                Receiver { code: method_result(code, "getPropRef", count), text_source }
            }
            Term::Property(receiver, name) if self.dialect.chained_properties => {
                Receiver::plain(followed_by(receiver.code, [Instruction::GetChainedProperty(name)]))
            }
            term => {
                let code = self.value_of(term);
                Receiver { text_source: code.len().checked_sub(1), code }
            }
        }
    }

    /// A call by name. Whether the script itself has the handler is settled at its end.
    pub fn call(&self, name: &str, arguments: Arguments) -> Instruction {
        if self.enclosing.iter().any(|statement| matches!(statement, Enclosing::Tell)) {
            Instruction::CallTold(name.into(), arguments)
        } else {
            Instruction::Call(name.into(), arguments)
        }
    }

    /// `name(arguments)`, after the name.
    pub fn function_call(&mut self, name: &str) -> Parsed<Code> {
        self.expect('(')?;
        let code = self.awaiting_of(false, |parser| parser.call_with_arguments(name))?;
        self.expect(')')?;
        Ok(code)
    }

    /// Reads the arguments of a call, with or without parentheses around them.
    pub fn call_with_arguments(&mut self, name: &str) -> Parsed<Code> {
        let mut parts = Vec::new();
        let object = self.method_word(name).map(|(object, method)| {
            parts.push(vec![self.word_as_symbol(method)]);
            self.eat(',');
            object
        });
        parts.extend(self.parts(Self::expression)?);
        while self.dialect.optional_commas && self.begins_operand(0) && !self.is_statement_end(0) {
            parts.extend(self.parts(Self::expression)?);
        }
        let arguments = function(parts.len() as u32);
        let call = match object {
            Some(object) => Instruction::CallVariable(object, arguments),
            None => self.call(name, arguments),
        };
        Ok(followed_by(parts.into_iter().flatten().collect(), [call]))
    }

    /// The object and the method, if this is a message such as `file(mReadLine)`.
    fn method_word(&self, name: &str) -> Option<(Variable, &'a str)> {
        let method = self.undeclared_word().filter(|_| self.dialect.method_words)?;
        let stands_alone = self.is(1, ',') || self.is(1, ')') || self.is_statement_end(1);
        let lacks_comma = self.keyword(0).is_none() && self.begins_operand(1) && !self.is(1, '(');
        let object = self.variables.find(name).unwrap_or_else(|| Variable::Global(name.into()));
        (stands_alone || lacks_comma).then_some((object, method))
    }

    pub fn arguments_in_parentheses(&mut self) -> Parsed<(Code, u32)> {
        let parts = self.parts_in_parentheses()?;
        let count = parts.len() as u32;
        Ok((parts.into_iter().flatten().collect(), count))
    }

    pub fn parts_in_parentheses(&mut self) -> Parsed<Vec<Code>> {
        self.expect('(')?;
        let parts = self.awaiting_of(false, |parser| parser.parts(Self::expression))?;
        self.expect(')')?;
        Ok(parts)
    }

    /// Arguments between commas, of which there may be none. A last comma does no harm.
    pub fn parts(&mut self, rule: ArgumentRule<'a>) -> Parsed<Vec<Code>> {
        let mut parts = Vec::new();
        while !self.is(0, ')') && !self.is_statement_end(0) {
            parts.push(rule(self)?);
            if !self.eat(',') {
                break;
            }
        }
        Ok(parts)
    }
}

fn is_chunk_name(name: &Name) -> bool {
    Keyword::of(name).and_then(Keyword::chunk).is_some()
}
