//! Property lists.

use super::lists::{index_within, make_room, position_or_zero};
use super::{Function, sorting};
use crate::semantics::{compare, convert, print};
use crate::value::Hint;
use crate::{Args, Context, Error, Heap, Id, Kind, MANY, PropList, PureTopic, Result, Value, View};

const PROP_LIST: &[Kind] = &[Kind::PropList];

pub const TOPIC: PureTopic = PureTopic {
    name: "Property lists",
    functions: &[
        Function::new("propList", 0..=MANY, prop_list).since(1000),
        Function::new("getAt", 2..=2, get_at).of(PROP_LIST),
        Function::new("setAt", 3..=3, set_at).of(PROP_LIST),
        Function::new("getProp", 2..=2, get).of(PROP_LIST),
        Function::new("getaProp", 2..=2, get_if_present).of(PROP_LIST),
        Function::new("setProp", 3..=3, set).of(PROP_LIST),
        Function::new("setaProp", 3..=3, set_or_add).of(PROP_LIST),
        Function::new("addProp", 3..=3, add).of(PROP_LIST),
        Function::new("getPropAt", 2..=2, get_key_at).of(PROP_LIST),
        Function::new("getPos", 2..=2, get_position).of(PROP_LIST),
        Function::new("getOne", 2..=2, get_key_of).of(PROP_LIST),
        Function::new("findPos", 2..=2, find_position).of(PROP_LIST),
        Function::new("findPosNear", 2..=2, find_near).of(PROP_LIST),
        Function::new("deleteAt", 2..=2, delete_at).of(PROP_LIST),
        Function::new("deleteProp", 2..=2, delete_key).of(PROP_LIST),
        Function::new("deleteOne", 2..=2, delete_value).of(PROP_LIST),
        Function::new("deleteAll", 1..=1, delete_all).of(PROP_LIST).since(600),
        Function::new("sort", 1..=1, sort).of(PROP_LIST),
    ],
    properties: &[],
};

/// The index of the first entry with this key. A string and a symbol match if spelled alike.
pub fn find_key(view: View, list: Id<PropList>, key: &Value) -> Result<Option<usize>> {
    let PropList { entries, sorted, index } = &view.heap[list];
    // A sorted list is searched by halves for all but symbols, and ignores letter case then.
    if !sorted || key.as_symbol().is_some() {
        match index.hint(entries, &view.symbols, key) {
            Hint::Try(place) if entries[place].0 == *key => return Ok(Some(place)),
            Hint::Absent | Hint::Try(_) if *sorted => {}
            Hint::Try(place) if compare::matches(view, &entries[place].0, key)? => {
                return Ok(Some(place));
            }
            Hint::Absent => return Ok(None),
            Hint::Try(_) | Hint::None => {}
        }
    }
    if let Some(symbol) = key.as_symbol()
        && let Some(index) = entries.iter().position(|(own, _)| own.as_symbol() == Some(symbol))
    {
        return Ok(Some(index));
    }
    sorting::find(view, entries, *sorted, key)
}

/// What `setaProp` does: sets the value of a key, which is added if need be.
pub fn set_key(cx: &mut Context, list: Id<PropList>, key: &Value, value: &Value) -> Result<()> {
    match find_key(cx.view(), list, key)? {
        Some(index) => cx.heap[list].entries[index].1 = value.clone(),
        None => add_entry(cx, list, key, value)?,
    }
    Ok(())
}

fn add_entry(cx: &mut Context, list: Id<PropList>, key: &Value, value: &Value) -> Result<()> {
    let PropList { entries, sorted, .. } = &cx.heap[list];
    let count = entries.len();
    let index = if *sorted { sorting::place_for(cx.view(), entries, key)? } else { count };
    make_room(&mut cx.heap, count, count + 1)?;
    cx.heap.grow(Heap::ITEM_BYTES);
    if index < count {
        cx.heap[list].index.forget();
    }
    cx.heap[list].entries.insert(index, (key.clone(), value.clone()));
    Ok(())
}

fn receiver(args: Args) -> Result<Id<PropList>> {
    match args[0] {
        Value::PropList(list) => Ok(list),
        _ => Err(Error::expected("Property list")),
    }
}

fn index_of_position(cx: &Context, args: Args) -> Result<usize> {
    index_within(cx.view(), &args[1], cx.heap[receiver(args)?].entries.len())
}

fn index_of_key(cx: &Context, args: Args) -> Result<Option<usize>> {
    find_key(cx.view(), receiver(args)?, &args[1])
}

fn index_of_required_key(cx: &Context, args: Args) -> Result<usize> {
    match (index_of_key(cx, args)?, &args[1]) {
        (Some(index), _) => Ok(index),
        (None, key @ Value::Symbol(_)) => {
            Err(Error::property_not_found(&convert::text(cx.view(), key)?))
        }
        (None, key) => {
            Err(Error::new(format_args!("Property not found: {}", print::literal(cx.view(), key)?)))
        }
    }
}

fn index_of_value(cx: &Context, args: Args) -> Result<Option<usize>> {
    let values = cx.heap[receiver(args)?].entries.iter().map(|(_, value)| value);
    sorting::position(cx.view(), values, &args[1])
}

fn prop_list(cx: &mut Context, args: Args) -> Result<Value> {
    let entries = args.chunks(2).map(|pair| (pair[0].clone(), Args(pair)[1].clone()));
    Ok(cx.heap.prop_list(entries.collect()))
}

/// `list[x]`, where an integer is a position and anything else a key.
fn get_at(cx: &mut Context, args: Args) -> Result<Value> {
    if !matches!(args[1], Value::Int(_)) {
        return get_if_present(cx, args);
    }
    Ok(cx.heap[receiver(args)?].entries[index_of_position(cx, args)?].1.clone())
}

fn set_at(cx: &mut Context, args: Args) -> Result<Value> {
    if !matches!(args[1], Value::Int(_)) {
        return set_or_add(cx, args);
    }
    let index = index_of_position(cx, args)?;
    replace(cx, args, index)
}

fn get(cx: &mut Context, args: Args) -> Result<Value> {
    Ok(cx.heap[receiver(args)?].entries[index_of_required_key(cx, args)?].1.clone())
}

fn get_if_present(cx: &mut Context, args: Args) -> Result<Value> {
    let entries = &cx.heap[receiver(args)?].entries;
    Ok(index_of_key(cx, args)?.map(|index| entries[index].1.clone()).into())
}

fn set(cx: &mut Context, args: Args) -> Result<Value> {
    let index = index_of_required_key(cx, args)?;
    replace(cx, args, index)
}

fn replace(cx: &mut Context, args: Args, index: usize) -> Result<Value> {
    cx.heap[receiver(args)?].entries[index].1 = args[2].clone();
    Ok(Value::Void)
}

fn set_or_add(cx: &mut Context, args: Args) -> Result<Value> {
    set_key(cx, receiver(args)?, &args[1], &args[2]).map(Value::from)
}

fn add(cx: &mut Context, args: Args) -> Result<Value> {
    add_entry(cx, receiver(args)?, &args[1], &args[2]).map(Value::from)
}

fn get_key_at(cx: &mut Context, args: Args) -> Result<Value> {
    Ok(cx.heap[receiver(args)?].entries[index_of_position(cx, args)?].0.clone())
}

fn get_position(cx: &mut Context, args: Args) -> Result<Value> {
    index_of_value(cx, args).map(position_or_zero)
}

fn get_key_of(cx: &mut Context, args: Args) -> Result<Value> {
    let entries = &cx.heap[receiver(args)?].entries;
    Ok(index_of_value(cx, args)?.map_or(Value::Int(0), |index| entries[index].0.clone()))
}

fn find_position(cx: &mut Context, args: Args) -> Result<Value> {
    Ok(index_of_key(cx, args)?.map(|index| index + 1).into())
}

fn find_near(cx: &mut Context, args: Args) -> Result<Value> {
    let list = &cx.heap[receiver(args)?];
    Ok((sorting::nearest(cx.view(), &list.entries, list.sorted, &args[1])? + 1).into())
}

/// Answers whether there was an entry to remove.
fn remove(cx: &mut Context, args: Args, index: Option<usize>) -> Result<Value> {
    let list = &mut cx.heap[receiver(args)?];
    list.index.forget();
    Ok(index.map(|index| list.entries.remove(index)).is_some().into())
}

fn delete_at(cx: &mut Context, args: Args) -> Result<Value> {
    remove(cx, args, Some(index_of_position(cx, args)?)).map(|_| Value::Void)
}

fn delete_key(cx: &mut Context, args: Args) -> Result<Value> {
    remove(cx, args, index_of_key(cx, args)?)
}

fn delete_value(cx: &mut Context, args: Args) -> Result<Value> {
    remove(cx, args, index_of_value(cx, args)?)
}

fn delete_all(cx: &mut Context, args: Args) -> Result<Value> {
    let list = &mut cx.heap[receiver(args)?];
    list.index.forget();
    list.entries.clear();
    Ok(Value::Void)
}

fn sort(cx: &mut Context, args: Args) -> Result<Value> {
    let list = receiver(args)?;
    let entries = sorting::sorted(cx.view(), &cx.heap[list].entries)?;
    cx.heap[list] = PropList { entries, sorted: true, ..PropList::default() };
    Ok(Value::Void)
}
