//! The player as the Lingo machine sees it.

use std::ops::Range;

use footlight_core::Rgb;
use lingo::{Args, Chunk, Host, HostRef, HostValues, Result, ScriptId, Str, Symbol, Value, World};

use crate::builtins::flash::vertices;
use crate::builtins::{self, fallback, members, text};
use crate::reference::{
    self, CAST_LIB, MEMBER, SOUND_CHANNEL, SPRITE, TIMEOUT, WINDOW, XTRA, XTRA_INSTANCE,
};
use crate::task::Task;
use crate::windows::{self, Visit, foreign, life};
use crate::{Director, Flow, Vm, xtras};

impl HostValues for Director {
    fn print(&self, _: &World, reference: HostRef) -> String {
        let HostRef { kind, id, scope } = foreign::plain(reference);
        match kind {
            SPRITE => format!("(sprite {id})"),
            reference::CHANNEL => format!("(channel {id})"),
            MEMBER => format!("(member {id} of castLib {scope})"),
            reference::IMAGE => format!("<image:{id:x}>"),
            reference::MASK => format!("<mask:{id:x}>"),
            reference::PICTURE => format!("<Picture {id:x}>"),
            CAST_LIB => format!("(castLib {id})"),
            SOUND_CHANNEL => format!("<Prop Ref {id} sound>"),
            TIMEOUT => {
                let timeout = self.timeouts.get(HostRef { kind, id, scope });
                format!("timeOut(\"{}\")", timeout.map_or("", |timeout| &timeout.name))
            }
            WINDOW => self.windows.print(reference),
            XTRA | XTRA_INSTANCE => self.xtras.print(HostRef { kind, id, scope }),
            _ => format!("({})", reference::ilk(kind)),
        }
    }

    fn ilk(&self, reference: HostRef) -> &'static str {
        reference::ilk(reference.kind)
    }

    fn integer(&self, reference: HostRef) -> Option<i32> {
        let reference = foreign::plain(reference);
        match reference.kind {
            MEMBER => {
                Some(reference::member_id(reference).map_or(reference.id, reference::slot_number))
            }
            SPRITE | CAST_LIB | SOUND_CHANNEL | reference::MENU => Some(reference.id),
            _ => None,
        }
    }

    fn text(&self, reference: HostRef) -> Option<Str> {
        let movie = foreign::window_of(reference).map_or(Some(&self.movie), |id| self.movie_in(id));
        Some(movie?.casts.text(reference::member_id(foreign::plain(reference))?)?.string().clone())
    }

    fn equals(&self, reference: HostRef, other: &Value) -> bool {
        let localized = |reference| foreign::localized(self.windows.current(), reference);
        other.as_host().map(localized) == Some(localized(reference))
    }

    fn is_callable(&self, reference: HostRef) -> bool {
        matches!(reference.kind, XTRA | XTRA_INSTANCE)
    }

    fn palette_color(&self, index: u8) -> [u8; 3] {
        let Rgb { red, green, blue } = self.movie.palette().color(index);
        [red, green, blue]
    }
}

impl Host for Director {
    type Task = Task;

    const TOPICS: &'static [lingo::Topic<Self>] = builtins::TOPICS;
    const NUMBERED: &'static [(&'static str, u8)] = &[("sprite", reference::SPRITE)];

    fn resume(vm: &mut Vm, task: Task, result: Value) -> Result<Flow> {
        task.resume(vm, result)
    }

    fn catches(task: &Task) -> bool {
        task.catches()
    }

    fn unwound(vm: &mut Vm, task: Task) {
        if let Task::Visit(Visit::Leave) = task {
            windows::leave(vm);
        }
    }

    fn find_script(vm: &mut Vm, args: Args) -> Result<ScriptId> {
        members::find_script(vm, args)
    }

    fn unknown_function(vm: &mut Vm, name: Symbol, args: Args) -> Result<Flow> {
        fallback::function(vm, name, args)
    }

    fn unknown_property(vm: &mut Vm, owner: Option<HostRef>, name: Symbol) -> Result<Value> {
        match owner.and_then(foreign::split) {
            Some(owner) => foreign::property(vm, owner, name),
            None => fallback::property(vm, owner, name),
        }
    }

    fn ignores_failed_writes(vm: &Vm, owner: HostRef) -> bool {
        members::is_forgiving_gap(vm, owner)
    }

    fn set_unknown_property(
        vm: &mut Vm,
        owner: Option<HostRef>,
        name: Symbol,
        value: &Value,
    ) -> Result<()> {
        match owner.and_then(foreign::split) {
            Some(owner) => foreign::set_property(vm, owner, name, value),
            None => fallback::set_property(vm, owner, name, value),
        }
    }

    fn call_method(
        vm: &mut Vm,
        receiver: HostRef,
        name: Symbol,
        args: Args,
    ) -> Result<Option<Flow>> {
        match receiver.kind {
            XTRA | XTRA_INSTANCE => Ok(xtras::call(vm, receiver, name, args)?.map(Flow::Value)),
            SPRITE | MEMBER => fallback::own_method(vm, receiver, name, args),
            _ => Ok(None),
        }
    }

    fn unknown_method(vm: &mut Vm, receiver: HostRef, name: Symbol, args: Args) -> Result<Flow> {
        match foreign::call(vm, receiver, name, args) {
            Some(flow) => Ok(flow),
            None => fallback::method(vm, receiver, name).map(Flow::Value),
        }
    }

    fn element(vm: &mut Vm, owner: HostRef, name: Symbol, index: &Value) -> Result<Option<Value>> {
        let element = |vm: &mut Vm, owner| builtins::collections::element(vm, owner, name, index);
        let Some((window, owner)) = foreign::split(owner) else { return element(vm, owner) };
        let found = windows::within(vm, window, |vm| element(vm, owner))?;
        Ok(found.map(|value| foreign::from_window(vm, window, value)))
    }

    fn element_place(
        vm: &mut Vm,
        owner: HostRef,
        name: Symbol,
        index: &Value,
    ) -> Result<Option<HostRef>> {
        vertices::reference(vm, owner, &vm.symbols.name(name).clone(), index)
    }

    fn set_element(vm: &mut Vm, place: HostRef, value: &Value) -> Result<()> {
        vertices::assign(vm, place, value)
    }

    fn element_count(vm: &mut Vm, owner: HostRef, name: Symbol) -> Result<Option<usize>> {
        Ok(foreign::at_home(vm, owner, |vm, owner| builtins::collections::count(vm, owner, name)))
    }

    fn chunk_property(
        vm: &mut Vm,
        owner: HostRef,
        characters: Range<usize>,
        name: Symbol,
    ) -> Result<Value> {
        foreign::at_home(vm, owner, |vm, owner| {
            text::style::chunk_property(vm, owner, characters, name)
        })
    }

    fn set_chunk_property(
        vm: &mut Vm,
        owner: HostRef,
        characters: Range<usize>,
        name: Symbol,
        value: &Value,
    ) -> Result<()> {
        foreign::at_home(vm, owner, |vm, owner| {
            text::style::set_chunk_property(vm, owner, characters, name, value)
        })
    }

    fn edit_text(vm: &mut Vm, owner: HostRef, path: &[Chunk], whole: Str) -> Result<()> {
        foreign::at_home(vm, owner, |vm, owner| text::edit(vm, owner, !path.is_empty(), &whole))
    }

    fn hilite(vm: &mut Vm, _: HostRef, characters: Range<usize>) -> Result<()> {
        vm.host.movie.editing.select(characters);
        Ok(())
    }

    fn enter_tell(vm: &mut Vm, target: &Value) -> Result<()> {
        life::told(vm, target).map(|window| windows::enter(vm, window))
    }

    fn leave_tell(vm: &mut Vm) {
        windows::leave(vm);
    }

    fn collected(&mut self, reachable: &[HostRef]) {
        self.windows.hear_of_references(reachable);
        self.xtras.keep_only(reachable);
        self.images.keep_only(reachable);
        self.images.in_members = crate::images::made_for_members(self);
        self.timeouts.keep_only(reachable);
        self.media.keep_only(reachable);
    }
}
