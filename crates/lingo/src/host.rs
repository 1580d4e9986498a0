//! What the language needs of the player around it.
//!
//! # Names that the host's tables are expected to have
//!
//! Old bytecode has instructions of its own for some of the player's things. They become uses of
//! these entries. The functions must answer with a value, and no movie handler overrides them.
//! A `library` is passed only if the script names one.
//!
//! | Lingo | becomes |
//! |---|---|
//! | `the locH of sprite n` | property `locH` of `sprite(n)`; likewise `sound(n)`, `menu(n)` |
//! | `the name of menuItem i of menu m` | property `name` of `menuItem(i, m)` |
//! | `the name of member m`, `of cast m`, `of field m` | property `name` of `member(m, library)` |
//! | `field m`, `put x into field m` | property `text` of `member(m, library)`, read or set |
//! | `the number of castMembers of castLib n` | property `number of castMembers` of `castLib(n)` |
//! | `the long date`, `the number of castMembers` | the top-level property of that name, with its spaces |
//! | `sprite a intersects b`, `within` | `intersects(a, b)`, `within(a, b)` |
//! | `_movie` | the top-level property `_movie` |
//! | `new xtra("a")`, `new timeout(...)` | see [`Host::new_object`] |
//!
//! [`crate::bytecode::Entity`] lists the names of the numbered properties.

use std::ops::Range;

use serde::Serialize;

use crate::{
    Args, Chunk, Error, Flow, HostRef, Result, ScriptId, Str, Symbol, Topic, Value, Vm, World,
};

/// How the host's things behave as values.
pub trait HostValues {
    /// As `put` shows it.
    fn print(&self, world: &World, reference: HostRef) -> String;

    /// The name of the symbol that `ilk` answers with.
    fn ilk(&self, reference: HostRef) -> &'static str;

    /// The number that it stands for where one is needed, as a member stands for its own.
    fn integer(&self, _reference: HostRef) -> Option<i32> {
        None
    }

    /// The text that chunk expressions take it to be, as a field is its contents.
    fn text(&self, _reference: HostRef) -> Option<Str> {
        None
    }

    /// Lingo's `=`.
    fn equals(&self, reference: HostRef, other: &Value) -> bool {
        other.as_host() == Some(reference)
    }

    /// Whether this is an object with methods of its own, as an XObject or an Xtra instance is.
    ///
    /// Such a one can be called as `receiver(mName, ...)`, and [`Host::call_method`] is asked about
    /// it before the movie's handlers are.
    fn is_callable(&self, _reference: HostRef) -> bool {
        false
    }

    /// The red, green and blue of an index in the current palette.
    fn palette_color(&self, index: u8) -> [u8; 3];
}

/// The player. Its serialised form is all that the collector and the hash see of it, so every
/// value, handle and symbol that it keeps must be in there, and no cache may be.
pub trait Host: HostValues + Serialize + Sized + 'static {
    /// A native frame on the stack.
    type Task: Clone + Serialize;

    /// An entry here replaces one of the language's own with the same name and owner.
    const TOPICS: &'static [Topic<Self>];

    /// The functions that, given an integer, do nothing but make a reference of this kind with that
    /// `id`. The interpreter makes those itself.
    const NUMBERED: &'static [(&'static str, u8)] = &[];

    /// Carries on with a task, which has been taken off the stack.
    fn resume(vm: &mut Vm<Self>, task: Self::Task, result: Value) -> Result<Flow<Self::Task>>;

    /// Whether errors and `abort` stop unwinding at this task, which is then resumed with void.
    fn catches(task: &Self::Task) -> bool;

    /// A task has been taken off the stack by an error, `abort` or `pass`, and will not be resumed.
    fn unwound(_vm: &mut Vm<Self>, _task: Self::Task) {}

    /// The script for `script(name, library)`, `script(number)` or `script(member)`.
    fn find_script(vm: &mut Vm<Self>, args: Args) -> Result<ScriptId>;

    /// A function that is neither a handler nor in a table.
    fn unknown_function(vm: &mut Vm<Self>, name: Symbol, _args: Args) -> Result<Flow<Self::Task>> {
        Err(Error::handler_not_defined(vm.symbols.name(name)))
    }

    /// Reads a property that is in no table. `owner` is `None` for `the name`.
    fn unknown_property(vm: &mut Vm<Self>, _owner: Option<HostRef>, name: Symbol) -> Result<Value> {
        Err(Error::property_not_found(vm.symbols.name(name)))
    }

    /// Whether a property that cannot be set on this owner is passed over without an error.
    fn ignores_failed_writes(_vm: &Vm<Self>, _owner: HostRef) -> bool {
        false
    }

    fn set_unknown_property(
        vm: &mut Vm<Self>,
        _owner: Option<HostRef>,
        name: Symbol,
        _value: &Value,
    ) -> Result<()> {
        Err(Error::property_not_found(vm.symbols.name(name)))
    }

    /// Offers the host a method that is in no table; `None` declines. `args[0]` is the receiver.
    ///
    /// It is asked for `receiver.name(...)`, for `receiver(name, ...)`, and for
    /// `name(receiver, ...)` before the top-level builtins are tried.
    fn call_method(
        _vm: &mut Vm<Self>,
        _receiver: HostRef,
        _name: Symbol,
        _args: Args,
    ) -> Result<Option<Flow<Self::Task>>> {
        Ok(None)
    }

    /// `receiver.name(...)`, which nothing has taken. `args[0]` is the receiver.
    fn unknown_method(
        vm: &mut Vm<Self>,
        _receiver: HostRef,
        name: Symbol,
        _args: Args,
    ) -> Result<Flow<Self::Task>> {
        Err(Error::handler_not_found_in_object(vm.symbols.name(name)))
    }

    /// `owner.name[index]`, where `name` is no real list: `castLib(1).member[3]`.
    ///
    /// With `None`, the property `name` is read and indexed.
    fn element(
        _vm: &mut Vm<Self>,
        _owner: HostRef,
        _name: Symbol,
        _index: &Value,
    ) -> Result<Option<Value>> {
        Ok(None)
    }

    /// `owner.name[index]` as a place that can be assigned to, or that has properties which can.
    fn element_place(
        _vm: &mut Vm<Self>,
        _owner: HostRef,
        _name: Symbol,
        _index: &Value,
    ) -> Result<Option<HostRef>> {
        Ok(None)
    }

    /// Assigns to what [`Self::element_place`] gave.
    fn set_element(_vm: &mut Vm<Self>, _place: HostRef, _value: &Value) -> Result<()> {
        Ok(())
    }

    /// `owner.name.count`, for the same collections as [`Self::element`].
    fn element_count(_vm: &mut Vm<Self>, _owner: HostRef, _name: Symbol) -> Result<Option<usize>> {
        Ok(None)
    }

    /// `new kind(...)`, for any kind but `script`. By default `new(kind(first), rest...)`.
    fn new_object(vm: &mut Vm<Self>, kind: Symbol, args: Args) -> Result<Flow<Self::Task>> {
        let mut arguments = vec![vm.call_builtin(kind, &[args[0].clone()])?];
        arguments.extend_from_slice(&args.after(1));
        Ok(Flow::Call(crate::Call::method(Symbol::NEW, arguments)))
    }

    /// Reads a property of part of a member's text: `member("a").word[2].fontStyle`.
    ///
    /// `characters` count from 0; [`Vm::character_range`] found them from a path of [`Chunk`]s.
    fn chunk_property(
        vm: &mut Vm<Self>,
        _owner: HostRef,
        _characters: Range<usize>,
        name: Symbol,
    ) -> Result<Value> {
        Err(Error::property_not_found(vm.symbols.name(name)))
    }

    fn set_chunk_property(
        vm: &mut Vm<Self>,
        _owner: HostRef,
        _characters: Range<usize>,
        name: Symbol,
        _value: &Value,
    ) -> Result<()> {
        Err(Error::property_not_found(vm.symbols.name(name)))
    }

    /// Changes part of a member's text. By default this sets its `text` to `whole`.
    fn edit_text(vm: &mut Vm<Self>, owner: HostRef, _path: &[Chunk], whole: Str) -> Result<()> {
        vm.set_property(&owner.into(), Symbol::TEXT, &whole.into())
    }

    /// `hilite word 2 of field "a"`.
    fn hilite(vm: &mut Vm<Self>, owner: HostRef, characters: Range<usize>) -> Result<()>;

    /// Every `tell` that was entered is left, even by `return` or an error.
    fn enter_tell(vm: &mut Vm<Self>, target: &Value) -> Result<()>;

    fn leave_tell(vm: &mut Vm<Self>);

    /// Called after each collection with every reference that a value in the state still holds,
    /// sorted. A bare [`HostRef`] in the host's own state counts as well.
    fn collected(&mut self, _reachable: &[HostRef]) {}
}
