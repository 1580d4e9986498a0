//! Linear lists, and what all kinds of list have in common. Points and rects are lists too.

use super::{Function, Property, sorting};
use crate::semantics::convert;
use crate::semantics::walk::{Items, Walk};
use crate::{Args, Context, Error, Heap, Id, Kind, List, MANY, PureTopic, Result, Value, View};

const LIST: &[Kind] = &[Kind::List];
const LINEAR: &[Kind] = &[Kind::List, Kind::Point, Kind::Rect];
const ANY_LIST: &[Kind] = &[Kind::List, Kind::PropList, Kind::Point, Kind::Rect];
const COPYABLE: &[Kind] = &[
    Kind::List,
    Kind::PropList,
    Kind::Point,
    Kind::Rect,
    Kind::Color,
    Kind::Date,
    Kind::Vector,
    Kind::Transform,
];

pub const TOPIC: PureTopic = PureTopic {
    name: "Lists",
    functions: &[
        Function::new("list", 0..=MANY, |cx, args| Ok(cx.heap.list(args.to_vec()))),
        Function::new("count", 1..=1, |cx, args| count(cx, &args[0])).of(ANY_LIST),
        Function::new("getLast", 1..=1, get_last).of(ANY_LIST),
        Function::new("duplicate", 1..=1, |cx, args| duplicate(cx, &args[0])).of(COPYABLE),
        Function::new("getAt", 2..=2, get_at).of(LINEAR),
        Function::new("getProp", 2..=2, get_at).of(LINEAR),
        Function::new("getaProp", 2..=2, get_if_present).of(LINEAR),
        Function::new("setAt", 3..=3, set_at).of(LINEAR),
        Function::new("setProp", 3..=3, set_at).of(LINEAR),
        Function::new("setaProp", 3..=3, set_at).of(LINEAR),
        Function::new("getPos", 2..=2, get_position).of(LINEAR),
        Function::new("getOne", 2..=2, get_position).of(LINEAR),
        Function::new("findPos", 2..=2, get_position).of(LIST),
        Function::new("findPosNear", 2..=2, find_near).of(LIST),
        Function::new("add", 2..=2, add).of(LIST),
        Function::new("append", 2..=2, append).of(LIST),
        Function::new("addAt", 2..=3, add_at).of(LIST),
        Function::new("deleteAt", 2..=2, delete_at).of(LIST),
        Function::new("deleteProp", 2..=2, delete_if_present).of(LIST),
        Function::new("deleteOne", 2..=2, delete_one).of(LIST),
        Function::new("deleteAll", 1..=1, delete_all).of(LIST).since(600),
        Function::new("sort", 1..=1, sort).of(LIST),
    ],
    properties: &[Property::new("count", count).of(ANY_LIST)],
};

fn receiver(args: Args) -> Result<Id<List>> {
    args[0].as_list().ok_or_else(|| Error::expected("List"))
}

fn items<'a>(heap: &'a Heap, list: &Value) -> Result<Items<'a>> {
    Items::of(heap, list).ok_or_else(|| Error::expected("List"))
}

/// The index, from 0, of a position that lies between 1 and `count`.
pub fn index_within(view: View, position: &Value, count: usize) -> Result<usize> {
    let index = usize::try_from(convert::integer(view, position)?)
        .ok()
        .and_then(|position| position.checked_sub(1));
    index.filter(|index| *index < count).ok_or_else(Error::index_out_of_range)
}

/// The position, from 1, of what a search found, or 0.
pub fn position_or_zero(index: Option<usize>) -> Value {
    index.map_or(0, |index| index + 1).into()
}

/// Accounts for a list that grows from one count of items to another.
pub fn make_room(heap: &mut Heap, count: usize, new_count: usize) -> Result<()> {
    if new_count > Heap::MAX_ITEMS {
        return Err(Error::new("Out of memory: a list has too many items"));
    }
    heap.grow(new_count.saturating_sub(count) * Heap::ITEM_BYTES);
    Ok(())
}

fn count(cx: &mut Context, list: &Value) -> Result<Value> {
    Ok(items(&cx.heap, list)?.count().into())
}

fn get_last(cx: &mut Context, args: Args) -> Result<Value> {
    let items = items(&cx.heap, &args[0])?;
    Ok(items.count().checked_sub(1).and_then(|last| items.get(last)).cloned().into())
}

fn get_at(cx: &mut Context, args: Args) -> Result<Value> {
    let items = &cx.heap[receiver(args)?].items;
    Ok(items[index_within(cx.view(), &args[1], items.len())?].clone())
}

fn get_if_present(cx: &mut Context, args: Args) -> Result<Value> {
    Ok(get_at(cx, args).unwrap_or_default())
}

/// Fills a list with zeros up to this count.
fn pad(heap: &mut Heap, list: Id<List>, count: usize) -> Result<()> {
    let present = heap[list].items.len();
    if count > present {
        make_room(heap, present, count)?;
        heap[list].items.resize(count, Value::Int(0));
    }
    Ok(())
}

fn set_at(cx: &mut Context, args: Args) -> Result<Value> {
    let list = receiver(args)?;
    let can_grow = matches!(args[0], Value::List(_));
    let limit = if can_grow { usize::MAX } else { cx.heap[list].items.len() };
    let index = index_within(cx.view(), &args[1], limit)?;
    pad(&mut cx.heap, list, index + 1)?;
    cx.heap[list].items[index] = args[2].clone();
    cx.heap[list].sorted = false;
    Ok(Value::Void)
}

fn find(cx: &Context, args: Args) -> Result<Option<usize>> {
    let list = &cx.heap[receiver(args)?];
    sorting::find(cx.view(), &list.items, list.sorted, &args[1])
}

fn get_position(cx: &mut Context, args: Args) -> Result<Value> {
    find(cx, args).map(position_or_zero)
}

fn find_near(cx: &mut Context, args: Args) -> Result<Value> {
    let list = &cx.heap[receiver(args)?];
    Ok((sorting::nearest(cx.view(), &list.items, list.sorted, &args[1])? + 1).into())
}

fn insert(heap: &mut Heap, list: Id<List>, index: usize, item: &Value) -> Result<Value> {
    let count = heap[list].items.len();
    make_room(heap, count, count + 1)?;
    heap[list].items.insert(index, item.clone());
    Ok(Value::Void)
}

fn add(cx: &mut Context, args: Args) -> Result<Value> {
    let list = receiver(args)?;
    let List { items, sorted } = &cx.heap[list];
    let index = if *sorted { sorting::place_for(cx.view(), items, &args[1])? } else { items.len() };
    insert(&mut cx.heap, list, index, &args[1])
}

fn append(cx: &mut Context, args: Args) -> Result<Value> {
    let list = receiver(args)?;
    cx.heap[list].sorted = false;
    let end = cx.heap[list].items.len();
    insert(&mut cx.heap, list, end, &args[1])
}

/// Without a position, it appends.
fn add_at(cx: &mut Context, args: Args) -> Result<Value> {
    if args.len() == 2 {
        return append(cx, args);
    }
    let list = receiver(args)?;
    let index = convert::integer(cx.view(), &args[1])?.max(1) as usize - 1;
    pad(&mut cx.heap, list, index)?;
    cx.heap[list].sorted = false;
    insert(&mut cx.heap, list, index, &args[2])
}

fn delete_at(cx: &mut Context, args: Args) -> Result<Value> {
    let list = receiver(args)?;
    let index = index_within(cx.view(), &args[1], cx.heap[list].items.len())?;
    cx.heap[list].items.remove(index);
    Ok(Value::Void)
}

fn delete_if_present(cx: &mut Context, args: Args) -> Result<Value> {
    Ok(delete_at(cx, args).is_ok().into())
}

fn delete_one(cx: &mut Context, args: Args) -> Result<Value> {
    let list = receiver(args)?;
    Ok(find(cx, args)?.map(|index| cx.heap[list].items.remove(index)).is_some().into())
}

fn delete_all(cx: &mut Context, args: Args) -> Result<Value> {
    cx.heap[receiver(args)?].items.clear();
    Ok(Value::Void)
}

fn sort(cx: &mut Context, args: Args) -> Result<Value> {
    let list = receiver(args)?;
    let items = sorting::sorted(cx.view(), &cx.heap[list].items)?;
    cx.heap[list] = List { items, sorted: true };
    Ok(Value::Void)
}

/// A copy that shares no list, point, rect, colour, date, vector or transform with the original.
pub fn duplicate(cx: &mut Context, value: &Value) -> Result<Value> {
    copy(&mut cx.heap, value, &mut Walk::default())
}

fn copy(heap: &mut Heap, value: &Value, walk: &mut Walk) -> Result<Value> {
    Ok(match value {
        Value::List(list) => Value::List(copy_list(heap, *list, walk)?),
        Value::Point(list) => Value::Point(copy_list(heap, *list, walk)?),
        Value::Rect(list) => Value::Rect(copy_list(heap, *list, walk)?),
        Value::PropList(list) => walk.descend(2 * heap[*list].entries.len(), |walk| {
            let mut list = heap[*list].clone();
            for (key, value) in &mut list.entries {
                (*key, *value) = (copy(heap, key, walk)?, copy(heap, value, walk)?);
            }
            heap.grow(list.entries.len() * 2 * Heap::ITEM_BYTES);
            Ok(Value::PropList(heap.add(list)))
        })?,
        Value::Color(color) => heap.color(heap[*color]),
        Value::Date(date) => heap.date(heap[*date]),
        Value::Vector(vector) => heap.vector(heap[*vector]),
        Value::Transform(transform) => heap.transform(heap[*transform]),
        _ => value.clone(),
    })
}

fn copy_list(heap: &mut Heap, list: Id<List>, walk: &mut Walk) -> Result<Id<List>> {
    walk.descend(heap[list].items.len(), |walk| {
        let mut list = heap[list].clone();
        for item in &mut list.items {
            *item = copy(heap, item, walk)?;
        }
        heap.grow(list.items.len() * Heap::ITEM_BYTES);
        Ok(heap.add(list))
    })
}
