//! The selected part of a text member.

use std::ops::Range;

use lingo::bytecode::ChunkKind;
use lingo::{Chunk, ChunkRef, ChunkSource, Result, Value};

use crate::Vm;
use crate::builtins::{Property, Topic, members, values};
use crate::input::focused_channel;
use crate::reference::MEMBERS;

pub const TOPIC: Topic = Topic {
    name: "Text selection",
    functions: &[],
    properties: &[
        Property::new("selection", |vm, me| {
            let selection = selection(vm, me)?;
            super::links::from_range(vm, selection)
        })
        .set(select)
        .of(MEMBERS)
        .since(700),
        Property::new("selectedText", selected_text).of(MEMBERS).since(700),
    ],
};

/// The movie has one selection, which is another member's while that one has the keyboard.
fn is_for(vm: &Vm, me: &Value) -> bool {
    let movie = &vm.host.movie;
    let focused = focused_channel(movie).map(|number| movie.channels.get(number).sprite.member);
    focused.is_none_or(|member| member == members::id(me))
}

fn selection(vm: &Vm, me: &Value) -> Result<Range<usize>> {
    members::existing(vm, me)?;
    Ok(if is_for(vm, me) { vm.host.movie.editing.selection() } else { 0..0 })
}

/// From the first character to the last, or with the same number twice a caret after that one.
fn select(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let ends = values::items(vm, value)?;
    let end = |index| vm.integer(&lingo::Args(&ends)[index]).map(|end| end.max(0) as usize);
    let (first, last) = (end(0)?, end(1)?);
    let (id, movie) = (members::existing(vm, me)?, &mut vm.host.movie);
    let showing = movie.channels.sprites().find(|(_, channel)| channel.sprite.member == Some(id));
    if let Some((number, _)) = showing {
        movie.editing.focus = Some(number);
    }
    movie.editing.select(if first < last { first.saturating_sub(1)..last } else { last..last });
    Ok(())
}

fn selected_text(vm: &mut Vm, me: &Value) -> Result<Value> {
    let Range { start, end } = selection(vm, me)?;
    let source = me.as_host().filter(|_| start < end).map(ChunkSource::Host);
    let Some(source) = source else { return Ok(Value::Chunk(vm.heap.add(ChunkRef::default()))) };
    let path = vec![Chunk { kind: ChunkKind::Char, first: start as i32 + 1, last: end as i32 }];
    Ok(Value::Chunk(vm.heap.add(ChunkRef { source, path })))
}
