//! An expression whose last step is still open: it may yet be read, assigned or called.

use super::keyword::{Keyword, is_among};
use super::parser::{Code, Parser};
use crate::bytecode::{Arguments, ChunkKind, Container, Entity, Instruction, Name, Variable};

#[derive(Debug)]
pub enum Term {
    /// Code that leaves a value, and can do nothing else.
    Value(Code),
    /// A bare word, which need not be declared.
    Variable(Name),
    /// Code whose last instruction is a call.
    Call(Code),
    /// `the name`
    The(Name),
    Entity(Code, Entity),
    Object(Object),
    Chunk(Box<Range>, Box<Term>),
    /// `receiver.name`, or `the name of receiver`.
    Property(Receiver, Name),
    /// `receiver[index]`
    Element(Code),
    /// `receiver.name[index]`, with the code for its arguments and their count.
    PropertyElement(Receiver, u32),
}

/// `sprite 1`, `member "a" of castLib 2`, `field("a")` and the like.
#[derive(Debug)]
pub struct Object {
    pub kind: Keyword,
    pub identifier: Code,
    pub library: Option<Code>,
}

/// The code for what stands before a dot.
#[derive(Debug)]
pub struct Receiver {
    pub code: Code,
    /// The instruction that reads a variable or field, if only chunks of that have been taken.
    pub text_source: Option<usize>,
}

/// The code for the first and last chunk of each kind.
#[derive(Debug, Default)]
pub struct Range(pub [Option<Code>; 4]);

impl Object {
    pub fn is_member(&self) -> bool {
        self.kind.names_member()
    }
}

impl Range {
    pub fn into_code(self) -> Code {
        let unused = || vec![Instruction::Integer(0); 2];
        self.0.into_iter().flat_map(|bounds| bounds.unwrap_or_else(unused)).collect()
    }
}

impl Receiver {
    pub fn plain(code: Code) -> Self {
        Self { code, text_source: None }
    }

    /// The same code, but such that a change to a chunk reaches the variable or field.
    pub fn into_reference(mut self) -> Code {
        if let Some(index) = self.text_source {
            let source = &mut self.code[index];
            *source = Instruction::Reference(match source.clone() {
                Instruction::Get(variable) => Container::Variable(variable),
                Instruction::GetField { library } => Container::Field { library },
                _ => return self.code,
            });
        }
        self.code
    }
}

impl Term {
    /// One more chunk of `text`. Kinds that narrow in turn share one instruction.
    pub fn chunk(kind: ChunkKind, bounds: Code, text: Term) -> Self {
        let is_larger = |range: &Range| range.0[..=kind as usize].iter().all(Option::is_none);
        let (mut range, text) = match text {
            Term::Chunk(range, text) if is_larger(&range) => (range, text),
            text => (Box::default(), Box::new(text)),
        };
        range.0[kind as usize] = Some(bounds);
        Term::Chunk(range, text)
    }
}

pub fn function(count: u32) -> Arguments {
    Arguments { count, wants_result: true }
}

pub fn command(count: u32) -> Arguments {
    Arguments { count, wants_result: false }
}

pub fn followed_by(mut code: Code, more: impl IntoIterator<Item = Instruction>) -> Code {
    code.extend(more);
    code
}

pub fn method_result(code: Code, method: &str, count: u32) -> Code {
    followed_by(code, [Instruction::CallMethod(method.into(), function(count))])
}

const TOP_LEVEL_OBJECTS: [&str; 7] =
    ["_movie", "_player", "_mouse", "_key", "_sound", "_system", "_global"];

impl Parser<'_> {
    /// The code that leaves the term's value on the stack.
    pub fn value_of(&self, term: Term) -> Code {
        match term {
            Term::Value(code) | Term::Call(code) => code,
            Term::Variable(name) => vec![self.read_variable(name)],
            Term::The(name) => vec![super::the::read(name)],
            Term::Entity(code, entity) => followed_by(code, [Instruction::GetEntity(entity)]),
            Term::Object(object) if object.kind == Keyword::Field => {
                let library = self.dialect.cast_libraries;
                followed_by(self.member_operands(object), [Instruction::GetField { library }])
            }
            Term::Object(Object { kind, identifier, library }) => {
                let arguments = function(1 + u32::from(library.is_some()));
                let call = self.call(&kind.spelling(), arguments);
                followed_by(identifier, library.into_iter().flatten().chain([call]))
            }
            Term::Chunk(range, text) => {
                let text = followed_by(self.value_of(*text), [Instruction::GetChunk]);
                followed_by(range.into_code(), text)
            }
            Term::Property(receiver, name) => {
                followed_by(receiver.code, [Instruction::GetProperty(name)])
            }
            Term::Element(code) => method_result(code, "getAt", 2),
            Term::PropertyElement(receiver, count) => {
                method_result(receiver.code, "getProp", count)
            }
        }
    }

    /// The member and, where the version has one, its cast library.
    pub fn member_operands(&self, object: Object) -> Code {
        if !self.dialect.cast_libraries {
            return object.identifier;
        }
        let library = object.library.unwrap_or_else(|| vec![Instruction::Integer(0)]);
        followed_by(object.identifier, library)
    }

    fn read_variable(&self, name: Name) -> Instruction {
        match self.variables.find(&name) {
            Some(variable) => Instruction::Get(variable),
            None if self.is_top_level_object(&name) => Instruction::GetTopLevel(name),
            None if self.variables.undeclared_are_global => {
                Instruction::Get(Variable::Global(name))
            }
            None => Instruction::GetUndeclared(name),
        }
    }

    fn is_top_level_object(&self, name: &str) -> bool {
        self.dialect.top_level_objects && is_among(&TOP_LEVEL_OBJECTS, name)
    }
}
