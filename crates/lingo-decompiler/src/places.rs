//! What can be both read and changed: properties, elements, fields and chunks.

use lingo::bytecode::{ChunkKind, Container, Entity, Subject};

use crate::Result;
use crate::operands::Operands;
use crate::phrase::{Binding, Form, Phrase, word};
use crate::reader::Reader;

impl Reader<'_> {
    /// The text to stand before a dot or a bracket. `joins_property` is set if what follows would
    /// make one thing with an `a.b` before it, as `[1]` and `.count` do.
    pub fn receiver(&self, phrase: Phrase, joins_property: bool) -> String {
        phrase.enclosed_if(|phrase| match phrase.form {
            Form::Integer(_) | Form::Float | Form::PropertyElement => true,
            Form::Property => joins_property || self.dialect.chained_properties,
            _ => phrase.binding < Binding::Whole,
        })
    }

    pub fn property(&self, owner: Phrase, name: &str) -> Phrase {
        if !self.has_dot_syntax() {
            return Phrase::prefixed(format!("the {} of {}", word(name), owner.operand()));
        }
        let owner = self.receiver(owner, name.eq_ignore_ascii_case("count"));
        Phrase::whole(format!("{owner}.{}", word(name))).with_form(Form::Property)
    }

    pub fn element(&self, list: Phrase, index: &Phrase) -> Phrase {
        Phrase::whole(format!("{}[{}]", self.receiver(list, true), index.text))
    }

    /// `owner.name[first]` or `owner.name[first..last]`.
    pub fn property_element(&self, owner: Phrase, name: &str, bounds: &[Phrase]) -> Phrase {
        let bounds: Vec<_> = bounds.iter().map(|bound| bound.text.as_str()).collect();
        Phrase::whole(format!("{}[{}]", self.property(owner, name).text, bounds.join("..")))
    }

    pub fn container(&self, container: &Container, stack: &mut Operands) -> Result<Phrase> {
        match container {
            Container::Variable(variable) => self.variable(variable).map(Phrase::whole),
            Container::Field { library } => self.field(*library, stack),
        }
    }

    pub fn field(&self, has_library: bool, stack: &mut Operands) -> Result<Phrase> {
        member("field", has_library, stack)
    }

    /// The part of `text` that the range on the stack selects, which may be all of it.
    pub fn narrowed(&self, mut text: Phrase, stack: &mut Operands) -> Result<Phrase> {
        for kind in ChunkKind::ALL.into_iter().rev() {
            let (last, first) = (stack.pop()?, stack.pop()?);
            let marked = ChunkKind::ALL.into_iter().find(|other| {
                kind == ChunkKind::Char && first.form == Form::Integer(other.last_marker())
            });
            let marked = marked.or((first.form == Form::Integer(ChunkKind::LAST)).then_some(kind));
            let selection = match marked {
                _ if !last.is_zero() => {
                    format!("{} {} to {}", kind.name(), first.before_of(), last.before_of())
                }
                Some(kind) => format!("the last {}", kind.name()),
                None if first.is_zero() => continue,
                None => format!("{} {}", kind.name(), first.before_of()),
            };
            text = Phrase::prefixed(format!("{selection} of {}", text.operand()));
        }
        Ok(text)
    }

    /// The same, but always written as a chunk.
    pub fn chunk(&self, text: Phrase, stack: &mut Operands) -> Result<Phrase> {
        let length = text.text.len();
        let chunk = self.narrowed(text, stack)?;
        Ok(if chunk.text.len() == length {
            Phrase::prefixed(format!("char 0 of {}", chunk.operand()))
        } else {
            chunk
        })
    }

    pub fn entity(&self, entity: &Entity, stack: &mut Operands) -> Result<Phrase> {
        let member_word = match (entity.is_of_field(), self.dialect.cast_libraries) {
            (true, _) => "field",
            (false, true) => "member",
            (false, false) => "cast",
        };
        let owner = match entity.subject {
            Subject::Movie => String::new(),
            Subject::LastChunk(_) | Subject::ChunkCount(_) => {
                format!(" in {}", stack.pop()?.operand())
            }
            Subject::Menu => format!(" of menu {}", stack.pop()?.identifier()),
            Subject::MenuItem => {
                let (menu, item) = (stack.pop()?, stack.pop()?);
                format!(" of menuItem {} of menu {}", item.before_of(), menu.identifier())
            }
            Subject::Sound => format!(" of sound {}", stack.pop()?.identifier()),
            Subject::Sprite => format!(" of sprite {}", stack.pop()?.identifier()),
            Subject::CastLibrary => library(entity.library, stack)?.unwrap_or_default(),
            Subject::Member | Subject::Field => {
                format!(" of {}", member(member_word, entity.library, stack)?.text)
            }
            Subject::MemberChunk => {
                let member = member(member_word, entity.library, stack)?;
                format!(" of {}", self.chunk(member, stack)?.text)
            }
        };
        Ok(Phrase::prefixed(format!("the {}{owner}", entity.name)))
    }
}

/// ` of castLib 2`, unless any library will do.
fn library(is_on_stack: bool, stack: &mut Operands) -> Result<Option<String>> {
    let library = is_on_stack.then(|| stack.pop()).transpose()?;
    Ok(library.filter(|it| !it.is_zero()).map(|it| format!(" of castLib {}", it.identifier())))
}

fn member(kind: &str, has_library: bool, stack: &mut Operands) -> Result<Phrase> {
    Ok(Phrase::prefixed(match library(has_library, stack)? {
        Some(library) => format!("{kind} {}{library}", stack.pop()?.before_of()),
        None => format!("{kind} {}", stack.pop()?.identifier()),
    }))
}
