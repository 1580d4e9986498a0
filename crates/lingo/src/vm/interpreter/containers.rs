//! The fast paths for lists and properties. Each gives `None` where it does not apply.

use super::execute::Activation;

use super::text::chunk_of;
use crate::code::Register;
use crate::value::KeyIndex;
use crate::vm::builtins::Builtin;
use crate::vm::registers::copy;
use crate::{Chunk, Heap, Id, Object, PropList, Result, Symbol, Value, World};

/// A property variable. `index` is where it most likely is.
#[inline(always)]
pub(in crate::vm) fn own_property(
    world: &World,
    object: Id<Object>,
    name: Symbol,
    index: u16,
) -> &Value {
    match world.heap[object].properties.get(usize::from(index)) {
        Some((own, value)) if *own == name => value,
        _ => inherited_property(world, object, name),
    }
}

#[inline(never)]
fn inherited_property(world: &World, object: Id<Object>, name: Symbol) -> &Value {
    world.object_property(object, name).unwrap_or(&Value::Void)
}

#[inline(always)]
pub(in crate::vm) fn own_property_mut(
    world: &mut World,
    object: Id<Object>,
    name: Symbol,
    index: u16,
) -> &mut Value {
    let (owner, index) = match world.heap[object].properties.get(usize::from(index)) {
        Some((own, _)) if *own == name => (object, index.into()),
        _ => find_or_add_property(world, object, name),
    };
    &mut world.heap[owner].properties[index].1
}

#[inline(never)]
fn find_or_add_property(
    world: &mut World,
    object: Id<Object>,
    name: Symbol,
) -> (Id<Object>, usize) {
    world.locate_property(object, name).unwrap_or_else(|| {
        let properties = &mut world.heap[object].properties;
        properties.push((name, Value::Void));
        (object, properties.len() - 1)
    })
}

/// From Lingo's index, which counts from 1. Nothing is as long as what a bad one becomes.
#[inline(always)]
fn offset(index: i32) -> usize {
    (index as u32).wrapping_sub(1) as usize
}

#[inline(always)]
fn is_key(candidate: &Value, key: Symbol) -> bool {
    matches!(candidate, Value::Symbol(symbol) if *symbol == key)
}

/// A key that is further on is left to the list's index.
#[inline(always)]
fn keyed(list: &PropList, key: Symbol) -> Option<&Value> {
    let first = &list.entries[..list.entries.len().min(KeyIndex::SHORT)];
    first.iter().find(|entry| is_key(&entry.0, key)).map(|entry| &entry.1)
}

#[inline(always)]
fn keyed_mut(list: &mut PropList, key: Symbol) -> Option<&mut Value> {
    let count = list.entries.len().min(KeyIndex::SHORT);
    list.entries[..count].iter_mut().find(|entry| is_key(&entry.0, key)).map(|entry| &mut entry.1)
}

#[inline(always)]
fn item<'a>(heap: &'a Heap, list: &Value, index: &Value) -> Option<&'a Value> {
    if let (&Value::List(list), &Value::Int(index)) = (list, index) {
        return heap[list].items.get(offset(index));
    }
    match (list, index) {
        (&(Value::Point(list) | Value::Rect(list)), &Value::Int(index)) => {
            heap[list].items.get(offset(index))
        }
        (&Value::PropList(list), &Value::Int(index)) => {
            heap[list].entries.get(offset(index)).map(|entry| &entry.1)
        }
        (&Value::PropList(list), &Value::Symbol(key)) => keyed(&heap[list], key),
        _ => None,
    }
}

/// `owner.name`, where that is something stored.
#[inline(always)]
fn stored<'a>(world: &'a World, owner: &Value, name: Symbol) -> Option<&'a Value> {
    match *owner {
        Value::Instance(object) => world.object_property(object, name),
        Value::PropList(list) if !matches!(name, Symbol::COUNT | Symbol::ILK) => {
            keyed(&world.heap[list], name)
        }
        _ => None,
    }
}

impl Activation<'_, '_> {
    #[inline(never)]
    pub(super) fn list(&mut self, first: Register, count: u16) {
        let items = self.registers.take_all(first, count.into()).collect();
        self.registers[first] = self.cx.heap.list(items);
    }

    #[inline(never)]
    pub(super) fn prop_list(&mut self, first: Register, pairs: u16) {
        let mut entries = Vec::with_capacity(pairs.into());
        let mut values = self.registers.take_all(first, usize::from(pairs) * 2);
        entries.extend(std::iter::from_fn(|| values.next().zip(values.next())));
        drop(values);
        self.registers[first] = self.cx.heap.prop_list(entries);
    }

    #[inline(always)]
    pub(super) fn get_at(&mut self, to: Register, list: Register, index: Register) -> Option<()> {
        let item = item(&self.cx.heap, &self.registers[list], &self.registers[index])?;
        copy(&mut self.registers[to], item);
        Some(())
    }

    #[inline(always)]
    pub(super) fn set_at(&mut self, list: Register, index: Register, from: Register) -> Option<()> {
        let item = match (&self.registers[list], &self.registers[index]) {
            (&Value::List(list), &Value::Int(index)) => {
                let list = Some(&mut self.cx.heap[list]).filter(|list| !list.sorted)?;
                list.items.get_mut(offset(index))?
            }
            (&Value::PropList(list), &Value::Symbol(key)) => {
                keyed_mut(&mut self.cx.heap[list], key)?
            }
            _ => return None,
        };
        copy(item, &self.registers[from]);
        Some(())
    }

    #[inline(always)]
    pub(super) fn get_key(&mut self, to: Register, list: Register, key: Symbol) -> Option<()> {
        let Value::PropList(list) = self.registers[list] else { return None };
        copy(&mut self.registers[to], keyed(&self.cx.heap[list], key)?);
        Some(())
    }

    #[inline(always)]
    pub(super) fn set_key(&mut self, list: Register, key: Symbol, from: Register) -> Option<()> {
        let Value::PropList(list) = self.registers[list] else { return None };
        copy(keyed_mut(&mut self.cx.heap[list], key)?, &self.registers[from]);
        Some(())
    }

    #[inline(always)]
    pub(super) fn append(&mut self, list: Register, from: Register) -> Option<()> {
        let Value::List(list) = self.registers[list] else { return None };
        let list = &mut self.cx.heap[list];
        if list.sorted || list.items.len() >= Heap::MAX_ITEMS {
            return None;
        }
        copy(list.items.push_mut(Value::Void), &self.registers[from]);
        self.cx.heap.grow(Heap::ITEM_BYTES);
        Some(())
    }

    #[inline(always)]
    pub(super) fn count_items(&mut self, to: Register, list: Register) -> Option<()> {
        let count = match self.registers[list] {
            Value::List(list) => self.cx.heap[list].items.len(),
            Value::PropList(list) => self.cx.heap[list].entries.len(),
            _ => return None,
        };
        self.registers.set_int(to, count as i32);
        Some(())
    }

    #[inline(never)]
    pub(super) fn get_element(
        &mut self,
        to: Register,
        owner: Register,
        name: Symbol,
        index: Register,
    ) -> Option<()> {
        let (owner, index) = (&self.registers[owner], &self.registers[index]);
        if let (Value::Str(_), &Value::Int(first)) = (owner, index) {
            let chunk = Chunk { kind: name.chunk_kind()?, first, last: 0 };
            self.registers[to] = chunk_of(self.cx, owner, chunk).ok()?;
            return Some(());
        }
        let item = item(&self.cx.heap, stored(self.cx, owner, name)?, index)?;
        copy(&mut self.registers[to], item);
        Some(())
    }

    /// Says whether it applied.
    #[inline(always)]
    pub(super) fn get_property(
        &mut self,
        to: Register,
        owner: Register,
        name: Symbol,
    ) -> Result<bool> {
        let owner = &self.registers[owner];
        if let Some(value) = stored(self.cx, owner, name) {
            copy(&mut self.registers[to], value);
            return Ok(true);
        }
        match self.builtins.property(name).of(owner) {
            Some(Builtin::Pure(property)) if owner.as_object().is_none() => {
                let value = (property.body.get)(self.cx, owner)?;
                copy(&mut self.registers[to], &value);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    #[inline(always)]
    pub(super) fn set_property(
        &mut self,
        owner: Register,
        name: Symbol,
        from: Register,
    ) -> Option<()> {
        let property = match self.registers[owner] {
            Value::Instance(object) => self.cx.object_property_mut(object, name)?,
            Value::PropList(list) => keyed_mut(&mut self.cx.heap[list], name)?,
            _ => return None,
        };
        copy(property, &self.registers[from]);
        Some(())
    }
}
