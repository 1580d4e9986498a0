//! Joining, searching and cutting strings.

use std::mem;

use super::execute::Activation;
use super::own_property_mut;
use crate::bytecode::{ChunkKind, Operator};
use crate::code::{Register, Slot};
use crate::semantics::{chunks, compare, convert};
use crate::{Chunk, Context, Result, Str, Value, View, World};

/// What a chunk expression takes a value to be.
pub(in crate::vm) fn chunk_source_text(view: View, value: &Value) -> Result<Str> {
    match value {
        Value::Str(text) => Ok(text.clone()),
        Value::Host(host) if let Some(text) = view.host.text(*host) => Ok(text),
        other => convert::text(view, other),
    }
}

pub(in crate::vm) fn chunk_text(world: &mut World, text: &Str, path: &[Chunk]) -> Str {
    let range = chunks::range(world, text, path);
    world.heap.grow(range.len());
    text[range].into()
}

/// Appends `right` to `left`, in place if nothing else holds it.
#[inline(never)]
fn join(cx: &mut Context, left: Value, right: &Value, with_space: bool) -> Result<Value> {
    let mut text = match left {
        Value::Str(text) => text,
        other => convert::text(cx.view(), &other)?,
    };
    let before = text.len();
    if with_space {
        text.push(" ")?;
    }
    match right {
        Value::Str(tail) => text.push(tail)?,
        Value::Int(number) => {
            text.push(&compact_str::ToCompactString::to_compact_string(number))?
        }
        other => text.push(&convert::text(cx.view(), other)?)?,
    }
    cx.heap.grow(text.len() - before);
    Ok(Value::Str(text))
}

impl Activation<'_, '_> {
    #[inline(never)]
    pub(super) fn join(
        &mut self,
        to: Register,
        left: Register,
        right: Register,
        with_space: bool,
        take: bool,
    ) -> Result<()> {
        let head = if take && left != right {
            mem::take(&mut self.registers[left])
        } else {
            let head = self.registers[left].clone();
            self.cx.heap.grow(head.as_str().map_or(0, |text| text.len()));
            head
        };
        self.registers[to] = join(self.cx, head, &self.registers[right], with_space)?;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn release(&mut self, slot: Slot) {
        let variable = match slot {
            Slot::Global(name) => self.cx.globals.get_mut(name),
            Slot::Property(name) => own_property_mut(self.cx, self.receiver, name, 0),
            Slot::Local(local) => &mut self.registers[local],
        };
        if let Value::Str(_) = variable {
            *variable = Value::Void;
        }
    }

    #[inline(never)]
    pub(super) fn search(
        &mut self,
        operator: Operator,
        to: Register,
        left: Register,
        right: Register,
    ) -> Result<()> {
        let (left, right) = (&self.registers[left], &self.registers[right]);
        self.registers[to] = compare::test(self.cx.view(), operator, left, right)?.into();
        Ok(())
    }

    #[inline(never)]
    pub(super) fn chunk(
        &mut self,
        to: Register,
        text: Register,
        kind: ChunkKind,
        first: Register,
        last: Register,
    ) -> Result<()> {
        let position =
            |register| convert::chunk_position(self.cx.view(), &self.registers[register]);
        let chunk = Chunk { kind, first: position(first)?, last: position(last)? };
        self.registers[to] = chunk_of(self.cx, &self.registers[text], chunk)?;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn count_chunks(
        &mut self,
        to: Register,
        text: Register,
        kind: ChunkKind,
    ) -> Result<()> {
        let text = chunk_source_text(self.cx.view(), &self.registers[text])?;
        self.registers[to] = chunks::count(self.cx, &text, kind).into();
        Ok(())
    }
}

#[inline(never)]
pub(super) fn chunk_of(cx: &mut Context, source: &Value, chunk: Chunk) -> Result<Value> {
    let text = chunk_source_text(cx.view(), source)?;
    Ok(Value::Str(chunk_text(cx, &text, &[chunk])))
}
