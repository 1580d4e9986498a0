//! References to parts of a text, which may be in a variable or in a member.

use std::ops::Range;

use super::Vm;
use super::interpreter::{chunk_source_text, chunk_text};
use crate::bytecode::{ChunkKind, Placement};
use crate::code::Register;
use crate::semantics::{chunks, convert};
use crate::{
    Args, Chunk, ChunkRef, ChunkSource, Error, Host, HostRef, Id, Result, Str, Symbol, Value, World,
};

impl<H: Host> Vm<H> {
    /// The characters of `text`, counted from 0, that a path of chunks covers.
    pub fn character_range(&self, text: &Str, path: &[Chunk]) -> Range<usize> {
        let bytes = chunks::range(self, text, path);
        let start = text[..bytes.start].chars().count();
        start..start + text[bytes].chars().count()
    }

    /// Whether `owner.char[1]` is a chunk, and not an element of a property named `char`.
    pub(super) fn has_chunks(&self, owner: &Value) -> bool {
        match owner {
            Value::Host(host) => self.host.text(*host).is_some(),
            Value::PropList(_) | Value::Script(_) | Value::Instance(_) => false,
            _ => true,
        }
    }

    fn reference_to(&self, value: &Value) -> Result<ChunkRef> {
        let source = match value {
            Value::Chunk(reference) => return Ok(self.heap[*reference].clone()),
            Value::Host(host) => ChunkSource::Host(*host),
            other => ChunkSource::Text(self.text(other)?),
        };
        Ok(ChunkRef { source, path: Vec::new() })
    }

    pub(super) fn refer_to_property(&mut self, owner: Value, name: Symbol) -> Result<Value> {
        Ok(match self.property(&owner, name)? {
            Value::Str(_) => Value::Chunk(
                self.heap
                    .add(ChunkRef { source: ChunkSource::Property(owner, name), path: Vec::new() }),
            ),
            other => other,
        })
    }

    fn whole_text(&mut self, source: &ChunkSource) -> Result<Str> {
        let value = match source {
            ChunkSource::Text(text) => return Ok(text.clone()),
            ChunkSource::Host(host) if self.host.text(*host).is_some() => Value::Host(*host),
            ChunkSource::Host(host) => self.property(&Value::Host(*host), Symbol::TEXT)?,
            ChunkSource::Property(owner, name) => self.property(owner, *name)?,
            ChunkSource::Variable(slot) => self.variable(*slot).cloned().unwrap_or_default(),
        };
        chunk_source_text(self.view(), &value)
    }

    /// The text that a chunk reference, or any other value, stands for.
    pub(super) fn text_of(&mut self, value: &Value) -> Result<Str> {
        let reference = self.reference_to(value)?;
        self.referenced_text(&reference)
    }

    fn referenced_text(&mut self, ChunkRef { source, path }: &ChunkRef) -> Result<Str> {
        let whole = self.whole_text(source)?;
        Ok(if path.is_empty() { whole } else { chunk_text(self, &whole, path) })
    }

    /// Applies a range, which is in the registers from `range` on.
    pub(super) fn narrow(&mut self, range: Register, source: &Value) -> Result<Value> {
        let mut reference = self.reference_to(source)?;
        let range = self.register_index(range);
        for kind in ChunkKind::ALL.into_iter().rev() {
            let bounds = &self.stack.registers[range + 2 * kind as usize..][..2];
            self.add_chunk(&mut reference, kind, Args(bounds))?;
        }
        Ok(Value::Chunk(self.heap.add(reference)))
    }

    fn add_chunk(&self, reference: &mut ChunkRef, kind: ChunkKind, bounds: Args) -> Result<()> {
        let position = |index| convert::chunk_position(self.view(), &bounds[index]);
        let (first, last) = (position(0)?, position(1)?);
        let marked = ChunkKind::ALL.into_iter().find(|marked| marked.last_marker() == first);
        match marked.filter(|_| kind == ChunkKind::Char) {
            Some(kind) => reference.path.push(Chunk { kind, first: ChunkKind::LAST, last: 0 }),
            None if first != 0 => reference.path.push(Chunk { kind, first, last }),
            None => {}
        }
        Ok(())
    }

    /// `owner.word[...]`, read, referred to or set, and `owner.word.count`.
    pub(super) fn call_chunk_element(
        &mut self,
        method: Symbol,
        owner: &Value,
        kind: ChunkKind,
        arguments: &[Value],
    ) -> Result<Value> {
        let mut reference = self.reference_to(owner)?;
        if method == Symbol::COUNT {
            let text = self.referenced_text(&reference)?;
            return Ok(chunks::count(self, &text, kind).into());
        }
        let (bounds, new) =
            arguments.split_at(arguments.len() - usize::from(method == Symbol::SET_PROP));
        self.add_chunk(&mut reference, kind, Args(bounds))?;
        match (new, &reference.source) {
            ([new], _) => self.put_at(Placement::Into, reference, new).map(Value::from),
            (_, ChunkSource::Host(_) | ChunkSource::Variable(_) | ChunkSource::Property(..))
                if method == Symbol::GET_PROP_REF =>
            {
                Ok(Value::Chunk(self.heap.add(reference)))
            }
            _ => self.referenced_text(&reference).map(Value::Str),
        }
    }

    /// Runs a method that changes text. For any other, it replaces a reference among the
    /// `arguments` with what that method should be given, and answers `None`.
    pub(super) fn call_chunk_method(
        &mut self,
        name: Symbol,
        arguments: &mut [Value],
    ) -> Result<Option<Value>> {
        let (target, new) = (&arguments[0], &Args(arguments)[1]);
        let outcome = match (name, target) {
            (Symbol::SET_CONTENTS, _) => self.put(Placement::Into, target, new),
            (Symbol::SET_CONTENTS_AFTER, _) => self.put(Placement::After, target, new),
            (Symbol::SET_CONTENTS_BEFORE, _) => self.put(Placement::Before, target, new),
            (Symbol::DELETE, Value::Chunk(_)) => self.delete(target),
            (Symbol::HILITE, Value::Chunk(_)) => self.hilite(target),
            (_, &Value::Chunk(reference)) => {
                arguments[0] = self.receiver_for(reference, name, arguments)?;
                return Ok(None);
            }
            _ => return Ok(None),
        };
        outcome.map(|()| Some(Value::Void))
    }

    /// A variable that was referred to for its chunks may hold a member or a list instead.
    fn receiver_for(
        &mut self,
        reference: Id<ChunkRef>,
        name: Symbol,
        arguments: &[Value],
    ) -> Result<Value> {
        let names_chunk = Args(arguments)[1].as_symbol().and_then(Symbol::chunk_kind).is_some();
        let narrows = names_chunk && super::resolve::is_element_call(name, arguments);
        if let ChunkRef { source: ChunkSource::Variable(slot), path } = &self.heap[reference]
            && let Some(value) = self.variable(*slot).filter(|_| path.is_empty())
            && !(narrows
                && matches!(value, Value::Str(_) | Value::Void | Value::Int(_) | Value::Float(_)))
        {
            return Ok(value.clone());
        }
        let reference = Value::Chunk(reference);
        let has_entry = self.tables.index.function(name).of(&reference).is_some();
        if narrows || has_entry { Ok(reference) } else { self.text_of(&reference).map(Value::Str) }
    }

    pub(super) fn chunk_property(
        &mut self,
        reference: Id<ChunkRef>,
        name: Symbol,
    ) -> Result<Value> {
        if name == Symbol::REF {
            return Ok(Value::Chunk(reference));
        }
        let reference = self.heap[reference].clone();
        let text = Value::Str(self.referenced_text(&reference)?);
        if name == Symbol::TEXT {
            return Ok(text);
        }
        let ChunkSource::Host(owner) = reference.source else { return self.property(&text, name) };
        // `color` is a function too, but here it is the member's to answer.
        let is_of_text = name != Symbol::COLOR
            && self.tables.index.property(name).of(&Value::Host(owner)).is_none();
        if is_of_text
            && let Some(result) = self
                .table_property(&text, name)
                .or_else(|| self.function_as_property(&text, name, false))
        {
            return result;
        }
        let (_, characters) = self.in_member(&reference)?;
        H::chunk_property(self, owner, characters, name)
    }

    pub(super) fn set_chunk_property(
        &mut self,
        reference: Id<ChunkRef>,
        name: Symbol,
        value: &Value,
    ) -> Result<()> {
        let reference = self.heap[reference].clone();
        if name == Symbol::TEXT {
            return self.put_at(Placement::Into, reference, value);
        }
        let (owner, characters) = self.in_member(&reference)?;
        H::set_chunk_property(self, owner, characters, name, value)
    }

    fn in_member(&mut self, reference: &ChunkRef) -> Result<(HostRef, Range<usize>)> {
        let ChunkSource::Host(owner) = reference.source else {
            return Err(Error::expected("Field"));
        };
        let whole = self.whole_text(&reference.source)?;
        Ok((owner, self.character_range(&whole, &reference.path)))
    }

    pub(super) fn hilite(&mut self, target: &Value) -> Result<()> {
        let (owner, characters) = self.in_member(&self.reference_to(target)?)?;
        H::hilite(self, owner, characters)
    }

    pub(super) fn put(&mut self, placement: Placement, target: &Value, new: &Value) -> Result<()> {
        self.put_at(placement, self.reference_to(target)?, new)
    }

    fn put_at(&mut self, placement: Placement, target: ChunkRef, new: &Value) -> Result<()> {
        if placement == Placement::Into && target.path.is_empty() {
            match target.source {
                ChunkSource::Variable(slot) => return self.set_variable(slot, new.clone()),
                ChunkSource::Host(host) => {
                    return self.set_property(&host.into(), Symbol::TEXT, &self.text(new)?.into());
                }
                ChunkSource::Text(_) | ChunkSource::Property(..) => {}
            }
        }
        let new = self.text(new)?;
        self.edit(target, |world, whole, path| chunks::put(world, whole, path, placement, &new))
    }

    pub(super) fn delete(&mut self, target: &Value) -> Result<()> {
        self.edit(self.reference_to(target)?, chunks::delete)
    }

    fn edit(
        &mut self,
        ChunkRef { source, path }: ChunkRef,
        change: impl FnOnce(&World, &Str, &[Chunk]) -> Result<Str>,
    ) -> Result<()> {
        let whole = self.whole_text(&source)?;
        let whole = change(self, &whole, &path)?;
        self.heap.grow(whole.len());
        match source {
            ChunkSource::Host(owner) => H::edit_text(self, owner, &path, whole),
            ChunkSource::Variable(slot) => self.set_variable(slot, whole.into()),
            ChunkSource::Property(owner, name) => self.set_property(&owner, name, &whole.into()),
            ChunkSource::Text(_) => Err(Error::expected("Variable or field")),
        }
    }

    fn set_variable(&mut self, slot: crate::code::Slot, value: Value) -> Result<()> {
        *self.variable_mut(slot).ok_or_else(|| Error::expected("Variable"))? = value;
        Ok(())
    }
}
