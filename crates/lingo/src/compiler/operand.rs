//! What operators work on: literals, lists, variables, calls, objects and chunks.

use super::keyword::{Keyword, is_among};
use super::lexer::Token;
use super::parser::{Code, Parsed, Parser};
use super::term::{Object, Term, followed_by, function};
use crate::bytecode::{ChunkKind, Instruction, Operator};

/// Old scripts give these functions their argument without parentheses.
const PREFIX_FUNCTIONS: &[&str] = &["rollOver", "marker", "label", "random", "soundBusy"];

impl<'a> Parser<'a> {
    pub fn operand(&mut self) -> Parsed<Term> {
        let literal = match self.peek(0) {
            Token::Integer(number) => Instruction::Integer(*number),
            Token::Float(number) => Instruction::Float(*number),
            Token::String(text) => Instruction::String(text.clone()),
            Token::Symbol(name) => Instruction::Symbol((*name).into()),
            Token::Mark('(') => return self.parenthesised(),
            Token::Mark('[') => return self.awaiting_of(false, Self::list).map(Term::Value),
            &Token::Word(word, keyword) if self.begins_operand(0) => {
                self.advance(1);
                return self.after_word(word, keyword);
            }
            _ => return Err(self.expected("an expression")),
        };
        self.advance(1);
        Ok(Term::Value(vec![literal]))
    }

    /// Whether the token begins an operand, and cannot also continue the expression before it.
    pub fn begins_operand(&self, ahead: usize) -> bool {
        match self.peek(ahead) {
            Token::Word(word, Some(keyword)) if keyword.is_connective() => {
                self.variables.find(word).is_some()
            }
            Token::Word(..) | Token::Symbol(_) | Token::String(_) | Token::Mark('(') => true,
            token => matches!(token, Token::Integer(_) | Token::Float(_)),
        }
    }

    fn parenthesised(&mut self) -> Parsed<Term> {
        self.expect('(')?;
        let term = self.awaiting_of(false, |parser| parser.binary(0))?;
        self.expect(')')?;
        Ok(match term {
            Term::Object(_) | Term::Chunk(..) => term,
            _ => Term::Value(self.value_of(term)),
        })
    }

    fn list(&mut self) -> Parsed<Code> {
        self.expect('[')?;
        let mut has_keys = self.eat(':');
        let (mut code, mut count) = (Code::new(), 0);
        while !self.is(0, ']') {
            match self.undeclared_word().filter(|_| self.is(1, ':')) {
                Some(key) => code.push(self.word_as_symbol(key)),
                None => code.extend(self.expression()?),
            }
            has_keys |= count == 0 && self.is(0, ':');
            if has_keys {
                self.expect(':')?;
                code.extend(self.expression()?);
            }
            count += 1;
            if !self.eat(',') {
                break;
            }
        }
        self.expect(']')?;
        code.push(if has_keys {
            Instruction::PropertyList(count)
        } else {
            Instruction::List(count)
        });
        Ok(code)
    }

    /// The next token, if it is a word that stands for no variable or constant.
    pub fn undeclared_word(&self) -> Option<&'a str> {
        let Token::Word(word, keyword) = *self.peek(0) else { return None };
        let is_known =
            self.variables.find(word).is_some() || self.constant(word, keyword).is_some();
        (!is_known).then_some(word)
    }

    pub fn word_as_symbol(&mut self, word: &str) -> Instruction {
        self.advance(1);
        Instruction::Symbol(word.into())
    }

    fn after_word(&mut self, word: &'a str, keyword: Option<Keyword>) -> Parsed<Term> {
        use Keyword::*;
        let is_variable = self.variables.find(word).is_some();
        let is_negative = *self.peek(0) == Token::Operator(Operator::Subtract);
        let has_operand = self.begins_operand(0) || is_negative && !is_variable;
        if let Some(kind) = keyword.and_then(Keyword::chunk).filter(|_| has_operand) {
            return self.chunk(kind);
        }
        match keyword {
            Some(The) => return self.the(),
            Some(
                kind @ (Sprite | Member | Cast | Field | CastLib | Script | Window | Xtra | Sound),
            ) if has_operand => {
                return self.object(kind);
            }
            Some(New) if !is_variable && self.is_construction() => return self.construction(),
            None if !is_variable
                && self.begins_operand(0)
                && !self.is(0, '(')
                && is_among(PREFIX_FUNCTIONS, word) =>
            {
                let call = self.call(word, function(1));
                return Ok(Term::Call(followed_by(self.unary_value()?, [call])));
            }
            _ => {}
        }
        if self.is(0, '(') {
            return self.function_call(word).map(Term::Call);
        }
        Ok(match self.constant(word, keyword).filter(|_| !is_variable) {
            Some(constant) => Term::Value(vec![constant]),
            None => Term::Variable(word.into()),
        })
    }

    fn constant(&self, word: &str, keyword: Option<Keyword>) -> Option<Instruction> {
        let text = |text: &str| Instruction::String(text.into());
        let Some(keyword) = keyword else {
            let number = grid_member_number(word).filter(|_| self.dialect.grid_member_numbers);
            return number.map(Instruction::Integer);
        };
        Some(match keyword {
            Keyword::True => Instruction::Integer(1),
            Keyword::False => Instruction::Integer(0),
            Keyword::Empty => text(""),
            Keyword::Quote => text("\""),
            Keyword::Tab => text("\t"),
            Keyword::Return => text("\r"),
            Keyword::Enter => text("\u{3}"),
            Keyword::Backspace => text("\u{8}"),
            Keyword::Space | Keyword::Pi => Instruction::Call(word.into(), function(0)),
            Keyword::Void if self.dialect.void_constant => {
                Instruction::Call(word.into(), function(0))
            }
            _ => return None,
        })
    }

    fn is_construction(&self) -> bool {
        matches!(self.peek(0), Token::Word(..)) && self.begins_operand(0) && self.begins_operand(1)
    }

    /// `new script("name")`, after `new`.
    fn construction(&mut self) -> Parsed<Term> {
        let kind = self.word()?;
        let (code, count) = match self.is(0, '(') {
            true => self.arguments_in_parentheses()?,
            false => (self.unary_value()?, 1),
        };
        Ok(Term::Call(followed_by(code, [Instruction::New(kind.into(), function(count))])))
    }

    /// `char 1 to 3 of text`, after its first word.
    fn chunk(&mut self, kind: ChunkKind) -> Parsed<Term> {
        let mut bounds = self.awaiting_of(true, Self::expression)?;
        if self.eat(Keyword::To) {
            bounds.extend(self.awaiting_of(true, Self::expression)?);
        } else {
            bounds.push(Instruction::Integer(0));
        }
        self.expect(Keyword::Of)?;
        Ok(Term::chunk(kind, bounds, self.unary()?))
    }

    /// `member "a" of castLib 2` or `member("a", 2)`, after its first word.
    fn object(&mut self, kind: Keyword) -> Parsed<Term> {
        let mut parts = match self.is(0, '(') {
            true => self.parts_in_parentheses()?,
            false => vec![self.unary_value()?],
        };
        let is_member = kind.names_member();
        if parts.len() == 1
            && (is_member || kind == Keyword::Script)
            && self.eat_both(Keyword::Of, Keyword::CastLib)
        {
            parts.push(self.unary_value()?);
        }
        let count = parts.len();
        if count == 1 || count == 2 && is_member {
            let library = if count == 2 { parts.pop() } else { None };
            return self.sprite_relation(Object { kind, identifier: parts.concat(), library });
        }
        let call = self.call(&kind.spelling(), function(count as u32));
        Ok(Term::Call(followed_by(parts.concat(), [call])))
    }

    /// `sprite 1 intersects 2`, if that is how the object goes on.
    fn sprite_relation(&mut self, object: Object) -> Parsed<Term> {
        let relation = match (object.kind, self.keyword(0)) {
            (Keyword::Sprite, Some(Keyword::Intersects)) => Instruction::Intersects,
            (Keyword::Sprite, Some(Keyword::Within)) => Instruction::Within,
            _ => return Ok(Term::Object(object)),
        };
        self.advance(1);
        let other = self.unary_value()?;
        Ok(Term::Value(followed_by(object.identifier, followed_by(other, [relation]))))
    }
}

/// The Cast window once had eight banks of eight by eight members, from `A11` to `H88`.
fn grid_member_number(word: &str) -> Option<i32> {
    let &[bank, row, column] = word.as_bytes() else { return None };
    let digits = [(bank.to_ascii_uppercase(), b'A'), (row, b'1'), (column, b'1')];
    let index = digits.into_iter().try_fold(0, |index, (digit, first)| {
        let digit = digit.checked_sub(first).filter(|&digit| digit < 8)?;
        Some(index * 8 + i32::from(digit))
    });
    index.map(|index| index + 1)
}
