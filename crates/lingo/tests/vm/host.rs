//! A small player: two fields, sprites with a `locH`, an XObject, and a task of each sort.

use std::collections::BTreeMap;
use std::ops::Range;

use footlight_core::Output;
use footlight_lingo::{
    Args, Call, Error, Flow, Host, HostRef, HostValues, Kind, Parked, Result, ScriptId, Str,
    Symbol, Topic, Value, Vm, World,
};
use serde::{Deserialize, Serialize};

type Function = footlight_lingo::Function<TestHost>;
type Property = footlight_lingo::Property<TestHost>;

const FIELD: u8 = 0;
const SPRITE: u8 = 1;
const MOUSE: u8 = 2;
const ADDER: u8 = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TestHost {
    pub scripts: BTreeMap<String, ScriptId>,
    fields: [Str; 2],
    sprites: [i32; 2],
    mouse: i32,
    parked: Option<Parked<Task>>,
    /// The XObjects that the last collection found.
    #[serde(skip)]
    pub adders: Vec<i32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Answers with what it is resumed with. Errors stop here, and so does `detach`.
    Guard,
    Call(Call),
}

fn note(vm: &mut Vm<TestHost>, text: String) {
    vm.diagnostics.emit(Output::Print(text));
}

/// A reference to the first or the second of a kind.
fn numbered(vm: &Vm<TestHost>, kind: u8, number: &Value) -> Result<Value> {
    match vm.integer(number)? {
        number @ 1..=2 => Ok(HostRef::new(kind, number - 1, 0).into()),
        _ => Err(Error::index_out_of_range()),
    }
}

fn index(owner: &Value) -> usize {
    owner.as_host().map_or(0, |host| host.id as usize)
}

const FUNCTIONS: &[Function] = &[
    Function::new("member", 1..=2, |vm, args| numbered(vm, FIELD, &args[0])),
    Function::new("sprite", 1..=1, |vm, args| numbered(vm, SPRITE, &args[0])),
    Function::new("nudge", 1..=1, |vm, args| {
        vm.host.mouse += vm.integer(&args[0])?;
        Ok(Value::Void)
    })
    .facade(MOUSE),
    Function::flow("pass", 0..=0, |_, _| Ok(Flow::ExitHandler)),
    Function::flow("wait", 0..=0, |_, _| Ok(Flow::Suspend(Task::Guard))),
    Function::flow("guarded", 1..=1, |_, args| {
        let name = args[0].as_symbol().ok_or_else(|| Error::expected("Symbol"))?;
        Ok(Flow::TaskThen(Task::Call(Call::function(name, [])), Task::Guard))
    }),
    Function::flow("detach", 0..=0, |vm, _| {
        vm.host.parked = vm.park(TestHost::catches);
        Ok(Flow::value("detached"))
    }),
    Function::flow("attach", 1..=1, |vm, args| {
        let parked = vm.host.parked.take().ok_or_else(|| Error::new("Nothing is detached"))?;
        vm.unpark(parked)?;
        Ok(args[0].clone().into())
    }),
];

const PROPERTIES: &[Property] = &[
    Property::new("_mouse", |_, _| Ok(HostRef::new(MOUSE, 0, 0).into())),
    Property::new("mouseH", |vm, _| Ok(vm.host.mouse.into())).facade(MOUSE),
    Property::new("locH", |vm, sprite| Ok(vm.host.sprites[index(sprite)].into()))
        .set(|vm, sprite, value| vm.integer(value).map(|x| vm.host.sprites[index(sprite)] = x))
        .of(&[Kind::Host(SPRITE)]),
    Property::new("text", |vm, field| Ok(vm.host.fields[index(field)].clone().into()))
        .set(|vm, field, value| vm.text(value).map(|text| vm.host.fields[index(field)] = text))
        .of(&[Kind::Host(FIELD)]),
];

impl HostValues for TestHost {
    fn print(&self, _: &World, reference: HostRef) -> String {
        format!("({} {})", self.ilk(reference), reference.id + 1)
    }

    fn ilk(&self, reference: HostRef) -> &'static str {
        ["member", "sprite", "mouse", "object"][usize::from(reference.kind)]
    }

    fn text(&self, reference: HostRef) -> Option<Str> {
        (reference.kind == FIELD).then(|| self.fields[reference.id as usize].clone())
    }

    fn is_callable(&self, reference: HostRef) -> bool {
        reference.kind == ADDER
    }

    fn palette_color(&self, index: u8) -> [u8; 3] {
        [!index; 3]
    }
}

impl Host for TestHost {
    type Task = Task;

    const TOPICS: &'static [Topic<Self>] =
        &[Topic { name: "Tests", functions: FUNCTIONS, properties: PROPERTIES }];

    fn resume(_: &mut Vm<Self>, task: Task, result: Value) -> Result<Flow<Task>> {
        Ok(match task {
            Task::Guard => Flow::Value(result),
            Task::Call(call) => Flow::Call(call),
        })
    }

    fn catches(task: &Task) -> bool {
        matches!(task, Task::Guard)
    }

    fn find_script(vm: &mut Vm<Self>, args: Args) -> Result<ScriptId> {
        let name = vm.text(&args[0])?;
        vm.host.scripts.get(name.as_str()).copied().ok_or_else(|| Error::new("Script not found"))
    }

    /// `Adder(mNew, n)` makes an XObject.
    fn unknown_function(vm: &mut Vm<Self>, name: Symbol, args: Args) -> Result<Flow<Task>> {
        if !vm.symbols.is(name, "Adder") || args[0] != Value::Symbol(Symbol::M_NEW) {
            return Err(Error::handler_not_defined(vm.symbols.name(name)));
        }
        Ok(Flow::value(HostRef::new(ADDER, vm.integer(&args[1])?, 0)))
    }

    fn call_method(
        vm: &mut Vm<Self>,
        receiver: HostRef,
        name: Symbol,
        args: Args,
    ) -> Result<Option<Flow<Task>>> {
        if receiver.kind != ADDER || !vm.symbols.is(name, "mAdd") {
            return Ok(None);
        }
        Ok(Some(Flow::value(receiver.id + vm.integer(&args[1])?)))
    }

    fn chunk_property(
        vm: &mut Vm<Self>,
        _: HostRef,
        characters: Range<usize>,
        name: Symbol,
    ) -> Result<Value> {
        Ok(format!("{} {characters:?}", vm.symbols.name(name)).into())
    }

    fn set_chunk_property(
        vm: &mut Vm<Self>,
        _: HostRef,
        characters: Range<usize>,
        name: Symbol,
        value: &Value,
    ) -> Result<()> {
        let text = format!("{} {characters:?} = {}", vm.symbols.name(name), vm.literal(value)?);
        note(vm, text);
        Ok(())
    }

    fn hilite(vm: &mut Vm<Self>, _: HostRef, characters: Range<usize>) -> Result<()> {
        note(vm, format!("hilite {characters:?}"));
        Ok(())
    }

    fn enter_tell(vm: &mut Vm<Self>, target: &Value) -> Result<()> {
        vm.literal(target).map(|target| note(vm, format!("tell {target}")))
    }

    fn leave_tell(vm: &mut Vm<Self>) {
        note(vm, "end tell".into());
    }

    fn collected(&mut self, reachable: &[HostRef]) {
        let adders = reachable.iter().filter(|reference| reference.kind == ADDER);
        self.adders = adders.map(|adder| adder.id).collect();
    }
}
