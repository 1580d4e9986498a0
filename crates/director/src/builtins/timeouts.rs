//! Timeout objects, and the timeout for a user who does nothing.

use footlight_core::Time;
use lingo::{Args, Error, HostRef, Kind, Result, Value};

use super::{Function, Property, Topic, events, values};
use crate::reference::{MOVIE, TIMEOUT};
use crate::timeouts::Timeout;
use crate::{Vm, clocks};

const TIMEOUTS: &[Kind] = &[Kind::Host(TIMEOUT)];
const MOST_TIMEOUTS: usize = 10_000;

macro_rules! reset_by {
    ($name:literal, $field:ident) => {
        Property::new($name, |vm, _| Ok(vm.host.inactivity.$field.into())).set(|vm, _, value| {
            vm.host.inactivity.$field = vm.truth(value)?;
            Ok(())
        })
    };
}

pub const TOPIC: Topic = Topic {
    name: "Timeouts",
    functions: &[
        Function::new("timeout", 0..=1, find).since(800),
        Function::new("new", 3..=5, start).of(TIMEOUTS).since(800),
        Function::new("forget", 1..=1, |vm, args| {
            let reference = resolve(vm, &args[0]);
            vm.host.movie.timeouts.retain(|&running| Some(running) != reference);
            Ok(Value::Void)
        })
        .of(TIMEOUTS)
        .since(800),
    ],
    properties: &[
        Property::new("timeoutList", |vm, _| values::list(vm, vm.host.movie.timeouts.clone()))
            .set(|vm, _, list| {
                let kept = values::items(vm, list)?;
                vm.host.movie.timeouts.retain(|&running| kept.contains(&running.into()));
                Ok(())
            })
            .facade(MOVIE)
            .since(800),
        Property::new("name", |vm, me| Ok(timeout(vm, me)?.name.clone().into()))
            .of(TIMEOUTS)
            .since(800),
        Property::new("period", |vm, me| Ok(timeout(vm, me)?.period.into()))
            .set(|vm, me, value| {
                let (period, now) = (vm.integer(value)?, vm.clock);
                timeout(vm, me)?.set_period(period, now);
                Ok(())
            })
            .of(TIMEOUTS)
            .since(800),
        Property::new("time", |vm, me| {
            let due = timeout(vm, me)?.due;
            Ok(if due == Time::NEVER { 0 } else { clocks::milliseconds_at(due) }.into())
        })
        .set(|vm, me, value| {
            let ahead = vm.integer(value)?.wrapping_sub(clocks::milliseconds_at(vm.clock));
            timeout(vm, me)?.due = vm.clock + Time::from_millis(ahead.max(1) as u64);
            Ok(())
        })
        .of(TIMEOUTS)
        .since(800),
        Property::new("target", |vm, me| Ok(timeout(vm, me)?.target.clone()))
            .set(|vm, me, value| {
                timeout(vm, me)?.target = value.clone();
                Ok(())
            })
            .of(TIMEOUTS)
            .since(800),
        Property::new("timeoutHandler", |vm, me| Ok(timeout(vm, me)?.handler.into()))
            .set(|vm, me, value| {
                timeout(vm, me)?.handler = events::message(vm, value).ok();
                Ok(())
            })
            .of(TIMEOUTS)
            .since(800),
        Property::new("persistent", |vm, me| Ok(timeout(vm, me)?.persistent.into()))
            .set(|vm, me, value| {
                timeout(vm, me)?.persistent = vm.truth(value)?;
                Ok(())
            })
            .of(TIMEOUTS)
            .since(800),
        Property::new("timeoutLength", |vm, _| Ok(vm.host.inactivity.length.into())).set(
            |vm, _, value| {
                vm.host.inactivity.length = vm.integer(value)?;
                Ok(())
            },
        ),
        Property::new("timeoutLapsed", |vm, _| {
            let now = clocks::read(vm);
            Ok(vm.host.inactivity.lapsed(now).into())
        })
        .set(|vm, _, value| {
            let ticks = vm.integer(value)?;
            vm.host.inactivity.set_lapsed(ticks, vm.world.clock);
            Ok(())
        }),
        reset_by!("timeoutKeyDown", reset_by_key),
        reset_by!("timeoutMouse", reset_by_mouse),
        reset_by!("timeoutPlay", reset_by_play),
    ],
};

fn running_named(vm: &Vm, name: &str) -> Option<HostRef> {
    let is_named = |reference: &HostRef| {
        vm.host
            .timeouts
            .get(*reference)
            .is_some_and(|timeout| timeout.name.eq_ignore_ascii_case(name))
    };
    vm.host.movie.timeouts.iter().copied().find(is_named)
}

/// An object that does not run stands for the one of its name that does, if there is one.
fn resolve(vm: &Vm, me: &Value) -> Option<HostRef> {
    let reference = me.as_host()?;
    Some(running_named(vm, &vm.host.timeouts.get(reference)?.name).unwrap_or(reference))
}

fn timeout<'a>(vm: &'a mut Vm, me: &Value) -> Result<&'a mut Timeout> {
    let found = resolve(vm, me).and_then(|reference| vm.host.timeouts.get_mut(reference));
    found.ok_or_else(|| Error::expected("Timeout object"))
}

/// By name or by place in `the timeoutList`. An unknown name gives an object to call `new` on.
fn find(vm: &mut Vm, args: Args) -> Result<Value> {
    if let Value::Int(place @ 1..) = args[0]
        && let Some(&running) = vm.host.movie.timeouts.get(place as usize - 1)
    {
        return Ok(running.into());
    }
    let name = vm.text(&args[0])?;
    Ok(named(vm, name).into())
}

fn named(vm: &mut Vm, name: lingo::Str) -> HostRef {
    running_named(vm, &name).unwrap_or_else(|| {
        vm.heap.grow(size_of::<Timeout>());
        vm.host.timeouts.add(Timeout::new(name))
    })
}

/// `timeout(name).new(period, handler, target)`, or MX 2004's `timeout().new(name, ...)`.
fn start(vm: &mut Vm, args: Args) -> Result<Value> {
    let own_name = timeout(vm, &args[0])?.name.clone();
    let (name, args) = match args[1].as_str().is_some() {
        true => (vm.text(&args[1])?, args.after(2)),
        false => (own_name, args.after(1)),
    };
    let (period, handler, now) =
        (vm.integer(&args[0])?, events::message(vm, &args[1]).ok(), vm.clock);
    let reference = named(vm, name);
    let running = &mut vm.host.movie.timeouts;
    if !running.contains(&reference) {
        if running.len() == MOST_TIMEOUTS {
            return Err(Error::new(format_args!("More than {MOST_TIMEOUTS} timeout objects")));
        }
        running.push(reference);
    }
    let timeout = timeout(vm, &reference.into())?;
    (timeout.handler, timeout.target) = (handler, args[2].clone());
    timeout.set_period(period, now);
    Ok(reference.into())
}
