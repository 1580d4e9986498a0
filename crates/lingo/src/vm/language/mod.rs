//! The builtins that need the stack: those that run Lingo, or look at the handler that calls them.

mod objects;

use footlight_core::Output;
pub(super) use objects::{OBJECTS, name_of};

use super::Vm;
use super::driver::Native;
use crate::{Args, Call, Error, Flow, Function, Host, Kind, MANY, Property, Result, Symbol, Value};

type Outcome<H> = Result<Flow<<H as Host>::Task>>;

const SCRIPT: &[Kind] = &[Kind::Script];

pub(super) fn functions<H: Host>() -> Vec<Function<H>> {
    let (new, flow) = (Function::<H>::new, Function::<H>::flow);
    vec![
        flow("abort", 0..=0, |_, _| Ok(Flow::Abort)),
        flow("birth", 1..=MANY, |vm, args| construct(vm, Symbol::BIRTH, args)).of(SCRIPT),
        flow("call", 2..=MANY, call).since(600),
        flow("callAncestor", 2..=MANY, call_ancestor).since(600),
        new("clearGlobals", 0..=0, |vm, _| {
            vm.globals.clear();
            Ok(Value::Void)
        }),
        flow("do", 1..=1, |vm, args| vm.execute(&vm.text(&args[0])?)),
        new("factory", 1..=1, factory),
        flow("mNew", 1..=MANY, |vm, args| construct(vm, Symbol::M_NEW, args)).of(SCRIPT),
        flow("new", 1..=MANY, |vm, args| construct(vm, Symbol::NEW, args)).of(SCRIPT).since(500),
        new("nothing", 0..=0, |_, _| Ok(Value::Void)),
        new("param", 1..=1, param),
        new("put", 0..=MANY, put),
        new("script", 1..=2, |vm, args| match args[0] {
            Value::Script(script) => Ok(Value::Script(script)),
            _ => H::find_script(vm, args).map(Value::Script),
        }),
        new("showGlobals", 0..=0, show_globals),
        new("showLocals", 0..=0, show_locals),
        flow("value", 1..=1, value),
    ]
}

pub(super) fn properties<H: Host>() -> Vec<Property<H>> {
    let new = Property::<H>::new;
    vec![
        new("globals", |vm, _| {
            let globals = vm.sorted_globals().into_iter();
            let entries = globals.map(|(name, value)| (name.into(), value.clone())).collect();
            Ok(vm.heap.prop_list(entries))
        })
        .since(700),
        new("paramCount", |vm, _| {
            Ok(vm.stack.frames.last().map_or(0, |frame| frame.arguments as usize).into())
        }),
        new("result", |vm, _| Ok(vm.result.clone())),
    ]
}

/// Makes an instance, and runs its `constructor` if it has one.
fn construct<H: Host>(vm: &mut Vm<H>, constructor: Symbol, args: Args) -> Outcome<H> {
    let script = args[0].as_object().ok_or_else(|| Error::expected("Script"))?;
    let object = vm.instantiate(script);
    let instance = Value::Instance(object);
    let Some(handler) = vm.handler(object, constructor) else { return Ok(instance.into()) };
    let call =
        Flow::Call(Call::new(handler, [std::slice::from_ref(&instance), args.after(1).0].concat()));
    // A parent script answers with what its constructor returns; a factory, with the instance.
    Ok(if constructor == Symbol::M_NEW { vm.then(Native::Answer(instance), call) } else { call })
}

/// The receivers in a list, in reverse order.
fn listed_receivers<H: Host>(vm: &Vm<H>, list: &Value) -> Option<Vec<Value>> {
    match *list {
        Value::List(list) => Some(vm.heap[list].items.iter().rev().cloned().collect()),
        Value::PropList(list) => {
            Some(vm.heap[list].entries.iter().rev().map(|(_, value)| value.clone()).collect())
        }
        _ => None,
    }
}

/// One receiver must have the handler. Those in a list that lack it are passed over.
fn call<H: Host>(vm: &mut Vm<H>, args: Args) -> Outcome<H> {
    let name = name_of(vm, &args[0])?;
    let rest = args.after(2).to_vec();
    match (listed_receivers(vm, &args[1]), &args[1]) {
        (Some(receivers), _) => vm.broadcast(name, receivers, rest, Value::Void),
        (None, Value::Host(host)) if !vm.host.is_callable(*host) => {
            vm.broadcast(name, vec![args[1].clone()], rest, Value::Void)
        }
        (None, Value::Host(_) | Value::Script(_) | Value::Instance(_)) => {
            Ok(Flow::Call(Call::method(name, args.after(1).0)))
        }
        (None, _) => Err(Error::expected("Object")),
    }
}

/// The ancestor's handler is given the child as `me`, as it is when the child merely inherits it.
fn call_ancestor<H: Host>(vm: &mut Vm<H>, args: Args) -> Outcome<H> {
    let name = name_of(vm, &args[0])?;
    let call_for = |vm: &Vm<H>, child: &Value| {
        let ancestor = vm.lineage(child.as_object()?).nth(1)?;
        let arguments = [std::slice::from_ref(child), args.after(2).0].concat();
        Some(Call::new(vm.handler(ancestor, name)?, arguments))
    };
    let Some(children) = listed_receivers(vm, &args[1]) else {
        let call = call_for(vm, &args[1]).map(Flow::Call);
        return call.ok_or_else(|| Error::handler_not_defined(vm.symbols.name(name)));
    };
    for child in &children {
        if let Some(call) = call_for(vm, child) {
            vm.push_native(Native::Call(call));
        }
    }
    Ok(Flow::DONE)
}

fn factory<H: Host>(vm: &mut Vm<H>, args: Args) -> Result<Value> {
    let name = name_of(vm, &args[0])?;
    Ok(match (vm.factory(name), vm.globals.get(name)) {
        (Some(factory), _) => Value::Script(factory),
        (None, &Value::Host(host)) if vm.host.is_callable(host) => host.into(),
        (None, _) => Value::Void,
    })
}

fn param<H: Host>(vm: &mut Vm<H>, args: Args) -> Result<Value> {
    let index =
        usize::try_from(vm.integer(&args[0])?).ok().and_then(|number| number.checked_sub(1));
    let found = vm.stack.frames.last().zip(index).and_then(|(frame, index)| {
        let parameters = &vm.stack.variables(frame)[..frame.routine.parameters];
        parameters.iter().chain(vm.stack.extras(frame)).nth(index)
    });
    Ok(found.cloned().unwrap_or_default())
}

fn value<H: Host>(vm: &mut Vm<H>, args: Args) -> Outcome<H> {
    match &args[0] {
        Value::Str(_) | Value::Chunk(_) => {
            let source = vm.text_of(&args[0])?;
            Ok(vm.evaluate(&source))
        }
        other => Ok(other.clone().into()),
    }
}

fn print<H: Host>(vm: &mut Vm<H>, text: &str) {
    vm.diagnostics.emit(Output::Print(text.replace("\r\n", "\n").replace('\r', "\n")));
}

fn put<H: Host>(vm: &mut Vm<H>, args: Args) -> Result<Value> {
    let literals = args.iter().map(|value| vm.literal(value)).collect::<Result<Vec<_>>>()?;
    print(vm, &format!("-- {}", literals.join(" ")));
    Ok(Value::Void)
}

fn show_variables<'a, H: Host>(
    vm: &Vm<H>,
    heading: &str,
    variables: impl Iterator<Item = (&'a str, &'a Value)>,
) -> Result<String> {
    let mut text = format!("-- {heading} Variables --");
    for (name, value) in variables {
        text += &format!("\n{name} = {}", vm.literal(value)?);
    }
    Ok(text)
}

fn show_globals<H: Host>(vm: &mut Vm<H>, _: Args) -> Result<Value> {
    let globals = vm.sorted_globals().into_iter();
    let named = globals.map(|(name, value)| (vm.symbols.name(name).as_str(), value));
    let text = show_variables(vm, "Global", named)?;
    print(vm, &text);
    Ok(Value::Void)
}

fn show_locals<H: Host>(vm: &mut Vm<H>, _: Args) -> Result<Value> {
    let Some(frame) = vm.stack.frames.last() else { return Ok(Value::Void) };
    let names = vm.variable_names(frame);
    let named = names.iter().map(|name| &**name).zip(vm.stack.variables(frame));
    let text = show_variables(vm, "Local", named)?;
    print(vm, &text);
    Ok(Value::Void)
}
