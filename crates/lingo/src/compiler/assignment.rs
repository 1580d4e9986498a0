//! The statements that change something: `set`, `=`, `put`, `delete` and `hilite`.

use super::keyword::Keyword;
use super::parser::{Code, Parsed, Parser};
use super::term::{Range, Term, command, followed_by, function};
use crate::bytecode::{ChunkKind, Container, Instruction, Operator, Placement};

impl Parser<'_> {
    /// `set place to value`, after `set`.
    pub fn set(&mut self) -> Parsed<()> {
        let place = self.place()?;
        if !self.eat(Keyword::To) && !self.eat('=') {
            return Err(self.expected("`to` or `=`"));
        }
        self.assign_expression(place)
    }

    /// Reads the value that is given to `place`.
    pub fn assign_expression(&mut self, place: Term) -> Parsed<()> {
        // The value may mention the variable that it is the first to be given to.
        if let Term::Variable(name) = &place {
            self.variables.assigned(name);
        }
        let value = self.expression()?;
        let code = match place {
            Term::PropertyElement(receiver, count) => {
                let set = Instruction::CallMethod("setProp".into(), command(count + 1));
                followed_by(receiver.into_reference(), followed_by(value, [set]))
            }
            place => self.store(value, Placement::Into, place)?,
        };
        self.code.extend(code);
        Ok(())
    }

    /// `put value into place`, or `put values`, after `put`.
    pub fn put(&mut self) -> Parsed<()> {
        let start = self.position;
        let value = self.expression();
        let placement = match self.keyword(0) {
            Some(Keyword::Into) => Placement::Into,
            Some(Keyword::After) => Placement::After,
            Some(Keyword::Before) => Placement::Before,
            _ => {
                self.position = start;
                return self.command_with("put", Self::expression);
            }
        };
        let value = value?;
        self.advance(1);
        let place = self.place()?;
        let code = self.store(value, placement, place)?;
        self.code.extend(code);
        Ok(())
    }

    /// `delete chunk` or `hilite chunk`, after the verb. With anything else, it is a plain command.
    pub fn chunk_command(&mut self, verb: Keyword) -> Parsed<()> {
        let start = self.position;
        let code = match self.place() {
            Ok(place @ Term::PropertyElement(..)) if self.is_statement_end(0) => {
                let call = Instruction::CallMethod(verb.spelling().into(), command(1));
                followed_by(self.receiver(place).into_reference(), [call])
            }
            Ok(Term::Chunk(range, text)) => self.on_chunk(verb, range.into_code(), *text)?,
            Ok(Term::Object(field)) if field.kind == Keyword::Field || verb == Keyword::Hilite => {
                self.on_chunk(verb, Range::default().into_code(), Term::Object(field))?
            }
            _ => {
                self.position = start;
                return self.command(&verb.spelling());
            }
        };
        self.code.extend(code);
        Ok(())
    }

    fn on_chunk(&mut self, verb: Keyword, range: Code, text: Term) -> Parsed<Code> {
        let (operands, container) = self.container(text)?;
        let action = match (verb, container) {
            (Keyword::Delete, container) => Instruction::DeleteChunk(container),
            (_, Container::Field { library }) => Instruction::HiliteChunk { library },
            _ => return Err(self.failure("only the text of a field can be highlighted")),
        };
        Ok(followed_by(range, followed_by(operands, [action])))
    }

    /// Something to be changed. Here `the last word of text` is a chunk, and not a function.
    fn place(&mut self) -> Parsed<Term> {
        let is_last = self.is(0, Keyword::The) && self.is(1, Keyword::Last);
        let Some(kind) = self.keyword(2).and_then(Keyword::chunk).filter(|_| is_last) else {
            return self.unary();
        };
        self.advance(3);
        self.preposition()?;
        let bounds = |first| vec![Instruction::Integer(first), Instruction::Integer(0)];
        Ok(match self.nested(Self::place)? {
            text @ Term::Chunk(..) => Term::chunk(kind, bounds(ChunkKind::LAST), text),
            text => Term::chunk(ChunkKind::Char, bounds(kind.last_marker()), text),
        })
    }

    fn store(&mut self, value: Code, placement: Placement, place: Term) -> Parsed<Code> {
        let is_whole = placement == Placement::Into;
        let action = match place {
            Term::Variable(name) if is_whole => {
                vec![Instruction::Set(self.variables.assigned(&name))]
            }
            Term::Variable(_) | Term::Object(_) => {
                let (operands, container) = self.container(place)?;
                followed_by(operands, [Instruction::Put(placement, container)])
            }
            Term::Chunk(range, text) => {
                let (operands, container) = self.container(*text)?;
                let put = followed_by(operands, [Instruction::PutChunk(placement, container)]);
                followed_by(range.into_code(), put)
            }
            Term::PropertyElement(..) => {
                let set = Instruction::CallMethod(contents_method(placement).into(), command(2));
                let reference = self.receiver(place).into_reference();
                followed_by(reference, [Instruction::Swap, set])
            }
            place => return self.store_property(value, placement, place),
        };
        Ok(followed_by(value, action))
    }

    /// A property has no text to add to in place, so that is read, joined and set again.
    fn store_property(&self, value: Code, placement: Placement, place: Term) -> Parsed<Code> {
        use Instruction::*;
        let (operands, get, set) = match place {
            Term::The(name) => (vec![], super::the::read(name.clone()), super::the::write(name)),
            Term::Entity(operands, entity) => (operands, GetEntity(entity), SetEntity(entity)),
            Term::Property(receiver, name) => {
                (receiver.code, GetProperty(name.clone()), SetProperty(name))
            }
            Term::Element(operands) => {
                let get = CallMethod("getAt".into(), function(2));
                (operands, get, CallMethod("setAt".into(), command(3)))
            }
            _ => return Err(self.failure("this cannot be given a value")),
        };
        let count = get.stack_effect().pops;
        let old = (0..count).map(|_| Peek(count - 1)).chain([get]);
        let join = Binary(Operator::Join);
        let new = match placement {
            Placement::Into => value,
            Placement::After => old.chain(value).chain([join]).collect(),
            Placement::Before => old.chain(value).chain([Swap, join]).collect(),
        };
        Ok(followed_by(operands, followed_by(new, [set])))
    }

    fn container(&mut self, text: Term) -> Parsed<(Code, Container)> {
        match text {
            Term::Variable(name) => {
                Ok((vec![], Container::Variable(self.variables.assigned(&name))))
            }
            Term::Object(member) if member.is_member() => {
                let library = self.dialect.cast_libraries;
                Ok((self.member_operands(member), Container::Field { library }))
            }
            _ => Err(self.failure("only a variable or a field can be changed in this way")),
        }
    }
}

fn contents_method(placement: Placement) -> &'static str {
    match placement {
        Placement::Into => "setContents",
        Placement::After => "setContentsAfter",
        Placement::Before => "setContentsBefore",
    }
}
