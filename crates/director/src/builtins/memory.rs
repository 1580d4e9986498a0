//! Loading and memory. Every file of a movie is at hand before it starts, and members are decoded
//! the moment they are needed, so whatever a title asks to have loaded already is.

use lingo::{Args, Result, Value};

use super::members::{self, member, member_mut};
use super::{Function, Property, Topic, option};
use crate::Vm;
use crate::reference::{self, MEMBERS, MOVIE};

/// What titles are told is free: plenty, yet little enough that their sums do not overflow.
const MEMORY: i32 = 256 << 20;

pub const TOPIC: Topic = Topic {
    name: "Loading and memory",
    functions: &[
        Function::new("preLoad", 0..=2, preload_frames).facade(MOVIE),
        Function::new("preLoad", 1..=2, preload_members).of(MEMBERS).since(500),
        Function::new("unLoad", 1..=2, done).of(MEMBERS).since(500),
        Function::new("preLoadCast", 0..=2, preload_members),
        Function::new("preLoadMember", 0..=2, preload_members).facade(MOVIE).since(500),
        Function::new("preLoadMovie", 1..=1, done).facade(MOVIE).since(500),
        Function::new("unLoad", 0..=2, done).facade(MOVIE),
        Function::new("unLoadCast", 0..=2, done),
        Function::new("unLoadMember", 0..=2, done).facade(MOVIE).since(500),
        Function::new("unLoadMovie", 1..=1, done).facade(MOVIE).since(500),
        Function::new("cancelIdleLoad", 1..=1, done).facade(MOVIE).since(500),
        Function::new("finishIdleLoad", 1..=1, done).facade(MOVIE).since(500),
        Function::new("idleLoadDone", 1..=1, |_, _| Ok(Value::TRUE)).facade(MOVIE).since(500),
        Function::new("frameReady", 0..=2, |vm, args| {
            super::flash::call(vm, "frameReady", args).unwrap_or(Ok(Value::TRUE))
        })
        .facade(MOVIE)
        .since(600),
        Function::new("ramNeeded", 2..=2, ram_needed).facade(MOVIE),
        Function::new("freeBytes", 0..=0, |_, _| Ok(MEMORY.into())),
        Function::new("freeBlock", 0..=0, |_, _| Ok(MEMORY.into())),
    ],
    properties: &[
        Property::new("freeBytes", |_, _| Ok(MEMORY.into())),
        Property::new("freeBlock", |_, _| Ok(MEMORY.into())),
        Property::new("memorySize", |_, _| Ok(MEMORY.into())),
        Property::new("loaded", |vm, me| Ok(member(vm, me).is_some().into())).of(MEMBERS),
        Property::new("mediaReady", |vm, me| Ok(member(vm, me).is_some().into()))
            .of(MEMBERS)
            .since(600),
        Property::new("size", |vm, me| Ok(member(vm, me).map_or(0, |member| member.size()).into()))
            .of(MEMBERS),
        Property::new("purgePriority", |vm, me| {
            Ok(member(vm, me).map_or(0, |member| member.purge_priority).into())
        })
        .set(|vm, me, value| {
            member_mut(vm, me)?.purge_priority = vm.integer(value)?.clamp(0, 3) as u8;
            Ok(())
        })
        .of(MEMBERS),
        option!("idleLoadMode", idle_load_mode).facade(MOVIE).since(500),
        option!("idleLoadPeriod", idle_load_period).facade(MOVIE).since(500),
        option!("idleLoadTag", idle_load_tag).facade(MOVIE).since(500),
        option!("idleReadChunkSize", idle_read_chunk_size).facade(MOVIE).since(500),
        option!("preLoadEventAbort", pre_load_event_abort).facade(MOVIE),
        option!("preLoadRAM", pre_load_ram),
        option!("traceLoad", trace_load).facade(MOVIE),
    ],
};

fn done(_: &mut Vm, _: Args) -> Result<Value> {
    Ok(Value::Void)
}

fn frame(vm: &Vm, value: &Value) -> Result<u32> {
    let file = &vm.host.movie.file;
    let frame = match value {
        Value::Str(label) => file.frame_of_label(label).unwrap_or(0),
        _ => vm.integer(value)?.max(0) as u32,
    };
    Ok(frame.min(file.last_frame()))
}

/// `the result` is the last frame that was loaded.
fn preload_frames(vm: &mut Vm, args: Args) -> Result<Value> {
    if args[0].as_host().is_some() {
        return preload_members(vm, args);
    }
    let last = args.last().map_or(Ok(vm.host.movie.file.last_frame()), |last| frame(vm, last))?;
    vm.result = Value::Int(last as i32);
    Ok(vm.result.clone())
}

fn preload_members(vm: &mut Vm, args: Args) -> Result<Value> {
    vm.result = Value::Int(match args.last() {
        Some(last) => members::named(vm, last, None)?.map_or(0, reference::slot_number),
        None => vm.host.movie.casts.last_number(1) as i32,
    });
    Ok(vm.result.clone())
}

/// The size of the members that a range of frames shows.
fn ram_needed(vm: &mut Vm, args: Args) -> Result<Value> {
    let movie = &vm.host.movie;
    let cells = (frame(vm, &args[0])?..=frame(vm, &args[1])?)
        .flat_map(|frame| movie.file.score.sprites(frame));
    let shown: std::collections::BTreeSet<_> = cells.filter_map(|(_, cell)| cell.member).collect();
    let sizes =
        shown.into_iter().filter_map(|id| movie.casts.member(id)).map(|member| member.size());
    Ok(sizes.fold(0, usize::saturating_add).into())
}
