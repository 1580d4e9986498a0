//! The clocks, the date and the time of day.

use footlight_core::Time;
use lingo::{Date, Kind, Result, Value};

use super::{Function, Property, Topic, option};
use crate::Vm;
use crate::clocks::{self, milliseconds_at, ticks_at};
use crate::reference::{MOVIE, PLAYER, SYSTEM};

const THE_SYSTEM: &[Kind] = &[Kind::Host(SYSTEM)];

pub const TOPIC: Topic = Topic {
    name: "Time",
    functions: &[
        Function::new("startTimer", 0..=0, |vm, _| set_timer(vm, 0).map(Value::from)),
        Function::new("ticks", 0..=0, |vm, _| ticks(vm)).facade(SYSTEM),
        Function::new("time", 0..=0, |vm, _| Ok(time_of_day(vm, Length::Short))).facade(SYSTEM),
        Function::new("date", 0..=3, |vm, args| match args.is_empty() {
            true => Ok(date(vm, Length::Short)),
            false => lingo::library::date(&mut vm.context(), args),
        }),
        Function::new("date", 1..=1, |vm, _| Ok(date(vm, Length::Short)))
            .of(THE_SYSTEM)
            .since(1000),
    ],
    properties: &[
        Property::new("milliseconds", |vm, _| Ok(milliseconds_at(clocks::read(vm)).into()))
            .facade(SYSTEM)
            .since(700),
        Property::new("ticks", |vm, _| ticks(vm)).facade(SYSTEM),
        Property::new("timer", |vm, _| {
            Ok(ticks_at(clocks::read(vm)).wrapping_sub(vm.host.clocks.timer_origin).into())
        })
        .set(|vm, _, value| set_timer(vm, vm.integer(value)?)),
        Property::new("lastClick", |vm, _| since(vm, vm.host.devices.last_click)).facade(PLAYER),
        Property::new("lastKey", |vm, _| since(vm, vm.host.devices.last_key)).facade(PLAYER),
        Property::new("lastRoll", |vm, _| since(vm, vm.host.devices.last_roll)).facade(PLAYER),
        Property::new("lastEvent", |vm, _| {
            let devices = &vm.host.devices;
            since(vm, devices.last_click.max(devices.last_key).max(devices.last_roll))
        })
        .facade(PLAYER),
        Property::new("systemDate", |vm, _| {
            let today = today(vm);
            Ok(vm.heap.date(today))
        })
        .since(700),
        Property::new("date", |vm, _| Ok(date(vm, Length::Short))),
        Property::new("short date", |vm, _| Ok(date(vm, Length::Short))),
        Property::new("abbr date", |vm, _| Ok(date(vm, Length::Abbreviated))),
        Property::new("long date", |vm, _| Ok(date(vm, Length::Long))),
        Property::new("time", |vm, _| Ok(time_of_day(vm, Length::Short))),
        Property::new("short time", |vm, _| Ok(time_of_day(vm, Length::Short))),
        Property::new("abbr time", |vm, _| Ok(time_of_day(vm, Length::Abbreviated))),
        Property::new("long time", |vm, _| Ok(time_of_day(vm, Length::Long))),
        option!("idleHandlerPeriod", idle_handler_period).facade(MOVIE).since(500),
        option!("cpuHogTicks", cpu_hog_ticks).since(600),
        option!("netThrottleTicks", net_throttle_ticks).facade(PLAYER).since(700),
    ],
};

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Short,
    Abbreviated,
    Long,
}

const WEEKDAYS: [&str; 7] =
    ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];

fn ticks(vm: &mut Vm) -> Result<Value> {
    Ok(ticks_at(clocks::read(vm)).into())
}

fn set_timer(vm: &mut Vm, ticks: i32) -> Result<()> {
    vm.host.clocks.timer_origin = ticks_at(vm.clock).wrapping_sub(ticks);
    Ok(())
}

fn since(vm: &mut Vm, earlier: Time) -> Result<Value> {
    Ok(clocks::ticks_since(vm, earlier).into())
}

fn today(vm: &mut Vm) -> Date {
    Date::from_seconds(clocks::read_date(vm))
}

/// In the formats of an American computer, which titles that take dates apart expect.
fn date(vm: &mut Vm, length: Length) -> Value {
    let today @ Date { year, month, day, .. } = today(vm);
    let (weekday, month_name) = (WEEKDAYS[today.weekday()], MONTHS[month as usize - 1]);
    Value::from(match length {
        Length::Short => format!("{month}/{day}/{:02}", year.rem_euclid(100)),
        Length::Abbreviated => format!("{weekday:.3}, {month_name:.3} {day}, {year}"),
        Length::Long => format!("{weekday}, {month_name} {day}, {year}"),
    })
}

fn time_of_day(vm: &mut Vm, length: Length) -> Value {
    let seconds = today(vm).seconds;
    let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    let (hour, half) = ((hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" });
    Value::from(match length {
        Length::Long => format!("{hour}:{minute:02}:{second:02} {half}"),
        Length::Short | Length::Abbreviated => format!("{hour}:{minute:02} {half}"),
    })
}
