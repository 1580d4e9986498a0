//! What every script and instance can do, unless it has a handler of the same name.

use footlight_core::Output;

use crate::semantics::convert;
use crate::{
    Args, Context, Error, Heap, Id, Kind, Object, PureFunction, PureProperty, PureTopic, Result,
    Symbol, Value, World,
};

const OBJECT: &[Kind] = &[Kind::Script, Kind::Instance];
const INSTANCE: &[Kind] = &[Kind::Instance];

pub(in crate::vm) const OBJECTS: PureTopic = PureTopic {
    name: "Scripts and instances",
    functions: &[
        PureFunction::new("addProp", 3..=3, set_or_add).of(OBJECT),
        PureFunction::new("count", 1..=1, |cx, args| count(cx, &args[0])).of(OBJECT),
        PureFunction::new("deleteProp", 2..=2, delete_property).of(OBJECT),
        PureFunction::new("findPos", 2..=2, |cx, args| {
            Ok(position(cx, args)?.map(|index| index + 1).into())
        })
        .of(OBJECT),
        PureFunction::new("getaProp", 2..=2, |cx, args| Ok(get(cx, args)?.into())).of(OBJECT),
        PureFunction::new("getAt", 2..=2, get_at).of(OBJECT),
        PureFunction::new("getProp", 2..=2, get_or_fail).of(OBJECT),
        PureFunction::new("getPropAt", 2..=2, |cx, args| Ok(numbered(cx, args)?.0.into()))
            .of(OBJECT),
        PureFunction::new("handler", 2..=2, responds).of(OBJECT).since(800),
        PureFunction::new("handlers", 1..=1, handlers).of(OBJECT).since(800),
        PureFunction::new("mDescribe", 1..=1, |cx, args| {
            let lines = message_list(cx, args)?;
            for line in lines.lines() {
                cx.diagnostics.emit(Output::Print(format!("-- {line}")));
            }
            Ok(Value::Void)
        })
        .of(OBJECT),
        PureFunction::new("mMessageList", 1..=1, |cx, args| {
            Ok(message_list(cx, args)?.replace('\n', "\r").into())
        })
        .of(OBJECT),
        PureFunction::new("mDispose", 1..=1, |_, _| Ok(Value::Void)).of(OBJECT),
        PureFunction::new("mGet", 2..=2, array_get).of(INSTANCE),
        PureFunction::new("mInstanceRespondsTo", 2..=2, responds).of(OBJECT),
        PureFunction::new("mName", 1..=1, |cx, args| Ok(cx.heap[object(&args[0])?].name().into()))
            .of(OBJECT),
        PureFunction::new("mPut", 3..=3, array_put).of(INSTANCE),
        PureFunction::new("mRespondsTo", 2..=2, responds).of(OBJECT),
        PureFunction::new("rawNew", 1..=1, |cx, args| {
            Ok(Value::Instance(cx.instantiate(object(&args[0])?)))
        })
        .of(&[Kind::Script])
        .since(800),
        PureFunction::new("setaProp", 3..=3, set_or_add).of(OBJECT),
        PureFunction::new("setAt", 3..=3, set_at).of(OBJECT),
        PureFunction::new("setProp", 3..=3, set_or_add).of(OBJECT),
    ],
    properties: &[
        PureProperty::new("count", count).of(OBJECT),
        PureProperty::new("script", |cx, owner| {
            Ok(cx.heap[object(owner)?].script.map(Value::Script).into())
        })
        .of(INSTANCE)
        .since(800),
    ],
};

/// The name of a handler or a property, given as a symbol or a string.
pub(in crate::vm) fn name_of(world: &mut World, name: &Value) -> Result<Symbol> {
    match name {
        Value::Symbol(symbol) => Ok(*symbol),
        Value::Str(text) => Ok(world.symbol(text)),
        _ => Err(Error::expected("Symbol")),
    }
}

fn object(value: &Value) -> Result<Id<Object>> {
    value.as_object().ok_or_else(|| Error::expected("Object"))
}

fn count(cx: &mut Context, owner: &Value) -> Result<Value> {
    Ok(cx.heap[object(owner)?].properties.len().into())
}

fn get(cx: &mut Context, args: Args) -> Result<Option<Value>> {
    let name = name_of(cx, &args[1])?;
    Ok(cx.object_property(object(&args[0])?, name).cloned())
}

fn get_or_fail(cx: &mut Context, args: Args) -> Result<Value> {
    let name = name_of(cx, &args[1])?;
    get(cx, args)?.ok_or_else(|| Error::property_not_found(cx.symbols.name(name)))
}

fn get_at(cx: &mut Context, args: Args) -> Result<Value> {
    match args[1] {
        Value::Int(_) => Ok(numbered(cx, args)?.1.clone()),
        _ => Ok(get(cx, args)?.into()),
    }
}

fn set_at(cx: &mut Context, args: Args) -> Result<Value> {
    let Value::Int(_) = args[1] else { return set_or_add(cx, args) };
    numbered(cx, args)?.1 = args[2].clone();
    Ok(Value::Void)
}

fn set_or_add(cx: &mut Context, args: Args) -> Result<Value> {
    let (object, name) = (object(&args[0])?, name_of(cx, &args[1])?);
    match cx.object_property_mut(object, name) {
        Some(property) => *property = args[2].clone(),
        None => {
            cx.heap.grow(2 * Heap::ITEM_BYTES);
            cx.heap[object].set_property(name, args[2].clone());
        }
    }
    Ok(Value::Void)
}

/// The offset that the second argument, which counts from 1, stands for.
fn offset(cx: &Context, args: Args) -> Result<usize> {
    let number = usize::try_from(convert::integer(cx.view(), &args[1])?).ok();
    number.and_then(|number| number.checked_sub(1)).ok_or_else(Error::index_out_of_range)
}

fn numbered<'a>(cx: &'a mut Context, args: Args) -> Result<&'a mut (Symbol, Value)> {
    let offset = offset(cx, args)?;
    cx.heap[object(&args[0])?].properties.get_mut(offset).ok_or_else(Error::index_out_of_range)
}

fn position(cx: &mut Context, args: Args) -> Result<Option<usize>> {
    let name = name_of(cx, &args[1])?;
    Ok(cx.heap[object(&args[0])?].properties.iter().position(|(own, _)| *own == name))
}

fn delete_property(cx: &mut Context, args: Args) -> Result<Value> {
    let Some(index) = position(cx, args)? else { return Ok(Value::FALSE) };
    cx.heap[object(&args[0])?].properties.remove(index);
    Ok(Value::TRUE)
}

fn responds(cx: &mut Context, args: Args) -> Result<Value> {
    let name = name_of(cx, &args[1])?;
    Ok(cx.handler(object(&args[0])?, name).is_some().into())
}

fn handlers(cx: &mut Context, args: Args) -> Result<Value> {
    let object = &cx.heap[object(&args[0])?];
    let unnamed = usize::from(object.code.script.has_loose_statements);
    let names = object.handler_names().iter().skip(unnamed).map(|&name| name.into()).collect();
    Ok(cx.heap.list(names))
}

/// The names of a factory's methods, a line each.
fn message_list(cx: &Context, args: Args) -> Result<String> {
    let names = cx.heap[object(&args[0])?].handler_names().iter();
    Ok(names.flat_map(|&name| [cx.symbols.name(name).as_str(), "\n"]).collect())
}

/// A factory's array counts from 0, and holds 0 wherever nothing was put.
fn array_index(cx: &Context, args: Args) -> Result<usize> {
    let index = usize::try_from(convert::integer(cx.view(), &args[1])?).ok();
    index.filter(|&index| index < Heap::MAX_ITEMS).ok_or_else(Error::index_out_of_range)
}

fn array_get(cx: &mut Context, args: Args) -> Result<Value> {
    let array = &cx.heap[object(&args[0])?].array;
    Ok(array.get(array_index(cx, args)?).cloned().unwrap_or(Value::Int(0)))
}

fn array_put(cx: &mut Context, args: Args) -> Result<Value> {
    let index = array_index(cx, args)?;
    let array = &mut cx.heap[object(&args[0])?].array;
    let added = (index + 1).saturating_sub(array.len());
    array.resize(array.len() + added, Value::Int(0));
    array[index] = args[2].clone();
    cx.heap.grow(added * Heap::ITEM_BYTES);
    Ok(Value::Void)
}
