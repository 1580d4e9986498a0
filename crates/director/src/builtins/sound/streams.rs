//! Streaming Shockwave Audio, as a member and as a sprite.

use director_formats::MemberId;
use footlight_core::mixer::Source;
use lingo::{Args, Kind, Result, Value};

use super::{channels, volume};
use crate::builtins::members::{member, member_mut};
use crate::builtins::{Function, Property, Topic, fallback, sprites, video};
use crate::reference::{self, MEMBER, MEMBERS, SPRITE};
use crate::sound::stream::{self, State, Stream};
use crate::sound::{self, Action, Order, Origin};
use crate::{Flow, Vm, clocks};

const EITHER: &[Kind] = &[Kind::Host(MEMBER), Kind::Host(SPRITE)];
const ALL: i32 = 100;
/// What `getError` and `getErrorString` give.
const NO_ERROR: (i32, &str) = (0, "OK");
const NETWORK_ERROR: (i32, &str) = (2, "network");

/// Other kinds of member, and behaviours, may have methods and properties of the same names.
macro_rules! method {
    ($name:literal, $count:expr, $owners:expr, |$vm:ident, $id:ident, $args:pat_param| $body:expr) => {
        Function::flow($name, $count, |$vm, args| match (stream_of($vm, &args[0]), args.after(1)) {
            (Some($id), $args) => $body,
            (None, _) => other_method($vm, $name, args),
        })
        .of($owners)
        .since(500)
    };
}

macro_rules! property {
    ($name:literal, $owners:expr, |$vm:ident, $id:ident| $read:expr) => {
        Property::new($name, |$vm, me| match stream_of($vm, me) {
            Some($id) => $read,
            None => {
                let name = $vm.symbol($name);
                fallback::property($vm, me.as_host(), name)
            }
        })
        .of($owners)
        .since(500)
    };
    ($name:literal, $owners:expr, |$vm:ident, $id:ident| $read:expr, |$value:ident| $write:expr) => {
        property!($name, $owners, |$vm, $id| $read).set(|$vm, me, $value| {
            match stream_of($vm, me) {
                Some($id) => $write,
                None => {
                    let name = $vm.symbol($name);
                    fallback::set_property($vm, me.as_host(), name, $value)
                }
            }
        })
    };
}

pub const TOPIC: Topic = Topic {
    name: "Shockwave Audio",
    functions: &[
        method!("play", 1..=1, MEMBERS, |vm, id, _| Ok(play(vm, id))),
        method!("preLoadBuffer", 1..=1, MEMBERS, |_vm, id, _| Ok(order(Action::Preload, id))),
        method!("pause", 1..=1, EITHER, |vm, id, _| {
            if let Some(index) = stream::channel_of_member(vm, id) {
                sound::channel(vm, index).pause();
            }
            Ok(Flow::DONE)
        }),
        method!("stop", 1..=1, MEMBERS, |vm, id, _| {
            stream::stop(vm, id);
            Ok(Flow::DONE)
        }),
        method!("getError", 1..=1, MEMBERS, |vm, id, _| Ok(Flow::Value(error(vm, id).0.into()))),
        method!("getErrorString", 1..=1, MEMBERS, |vm, id, _| {
            Ok(Flow::Value(error(vm, id).1.into()))
        }),
        Function::flow("isPastCuePoint", 2..=2, is_past_cue).of(EITHER).since(500),
    ],
    properties: &[
        property!("URL", MEMBERS, |vm, id| url(vm, id), |value| set_url(vm, id, value)),
        property!("streamName", MEMBERS, |vm, id| url(vm, id), |value| set_url(vm, id, value)),
        property!("state", MEMBERS, |vm, id| Ok((state(vm, id) as i32).into())),
        property!("percentStreamed", MEMBERS, |vm, id| {
            Ok(if matches!(state(vm, id), State::Stopped | State::Failed) { 0 } else { ALL }.into())
        }),
        property!("percentPlayed", MEMBERS, |vm, id| percent_played(vm, id)),
        property!("currentTime", EITHER, |vm, id| of_channel(vm, id, channels::current_time)),
        property!("mostRecentCuePoint", EITHER, |vm, id| of_channel(
            vm,
            id,
            channels::most_recent_cue
        )),
        property!(
            "volume",
            EITHER,
            |vm, id| read(vm, id, |stream| stream.volume.into()),
            |value| { volume(vm, value).map(|volume| stream::set_volume(vm, id, volume)) }
        ),
        property!(
            "soundChannel",
            MEMBERS,
            |vm, id| read(vm, id, |stream| stream.sound_channel),
            |value| { write(vm, id, value, |stream| &mut stream.sound_channel) }
        ),
        property!(
            "preLoadTime",
            MEMBERS,
            |vm, id| read(vm, id, |stream| stream.preload_seconds),
            |value| { write(vm, id, value, |stream| &mut stream.preload_seconds) }
        ),
    ],
};

/// The streaming member that a value is, or that it shows.
fn stream_of(vm: &Vm, owner: &Value) -> Option<MemberId> {
    let id = match owner.as_host()? {
        reference if reference.kind == SPRITE => sprites::sprite(vm, owner).member,
        reference => reference::member_id(reference),
    };
    id.filter(|&id| stream::get(vm, id).is_some())
}

fn other_method(vm: &mut Vm, name: &str, args: Args) -> Result<Flow> {
    let (name, Some(receiver)) = (vm.symbol(name), args[0].as_host()) else {
        return Ok(Flow::DONE);
    };
    match fallback::own_method(vm, receiver, name, args)? {
        Some(flow) => Ok(flow),
        None => fallback::method(vm, receiver, name).map(Flow::Value),
    }
}

fn is_past_cue(vm: &mut Vm, args: Args) -> Result<Flow> {
    let answer = match stream_of(vm, &args[0]) {
        Some(id) => Some(of_channel(vm, id, |vm, it| channels::is_past_cue(vm, it, &args[1]))),
        None => video::is_past_cue(vm, args),
    };
    answer.map_or_else(|| other_method(vm, "isPastCuePoint", args), |it| it.map(Flow::Value))
}

fn order(action: Action, id: MemberId) -> Flow {
    Order::flow(action, [Origin::Member(id).into()])
}

fn play(vm: &mut Vm, id: MemberId) -> Flow {
    match (stream::state(vm, id), stream::channel_of_member(vm, id)) {
        (State::Playing | State::Paused, Some(index)) => {
            sound::play(vm, index);
            Flow::DONE
        }
        _ => order(Action::Stream, id),
    }
}

fn state(vm: &mut Vm, id: MemberId) -> State {
    clocks::poll_device(vm);
    stream::state(vm, id)
}

fn error(vm: &mut Vm, id: MemberId) -> (i32, &'static str) {
    if state(vm, id) == State::Failed { NETWORK_ERROR } else { NO_ERROR }
}

/// Asks about the channel that a stream is in, by its number. With none the answer is 0.
fn of_channel(
    vm: &mut Vm,
    id: MemberId,
    question: impl FnOnce(&mut Vm, &Value) -> Result<Value>,
) -> Result<Value> {
    let index = stream::channel_of_member(vm, id);
    index.map_or(Ok(Value::Int(0)), |index| question(vm, &(index + 1).into()))
}

fn percent_played(vm: &mut Vm, id: MemberId) -> Result<Value> {
    if state(vm, id) == State::Done {
        return Ok(ALL.into());
    }
    of_channel(vm, id, |vm, number| {
        channels::ask(vm, number, |channel| {
            let Some(playing) = channel.playing() else { return ALL.into() };
            let (done, whole) = (playing.frame(), playing.piece().source.frames().max(1));
            ((i64::from(done) * i64::from(ALL) / i64::from(whole)) as i32).into()
        })
    })
}

fn url(vm: &Vm, id: MemberId) -> Result<Value> {
    let link = member(vm, &reference::member(id)).and_then(|member| member.link.as_deref());
    Ok(link.unwrap_or_default().into())
}

fn set_url(vm: &mut Vm, id: MemberId, value: &Value) -> Result<()> {
    let url = vm.text(value)?.to_string();
    stream::stop(vm, id);
    member_mut(vm, &reference::member(id))?.link = (!url.is_empty()).then_some(url);
    Ok(())
}

fn read(vm: &Vm, id: MemberId, field: fn(&Stream) -> i32) -> Result<Value> {
    Ok(stream::get(vm, id).map(field).into())
}

fn write(
    vm: &mut Vm,
    id: MemberId,
    value: &Value,
    field: fn(&mut Stream) -> &mut i32,
) -> Result<()> {
    let number = vm.integer(value)?;
    stream::change(vm, id, |stream| *field(stream) = number);
    Ok(())
}
