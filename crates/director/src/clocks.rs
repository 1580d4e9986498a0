//! The clocks that scripts read, and what reading them costs.

use footlight_core::Time;
use serde::{Deserialize, Serialize};

use crate::Vm;

/// How long the computer has been on when a title starts. Titles take 0 to mean "not set".
const UPTIME: Time = Time::from_seconds(60);

/// A script that polls more often than this in one frame is waiting, not working.
const PATIENT_POLLS: u32 = 1000;
const POLL_COST: Time = Time::from_micros(5);
/// Dearer polls end a wait in fewer turns of its loop, which spares the host's processor.
const WAITING_CLOCK_COST: Time = Time::from_micros(50);
/// A waiting loop may look at every key on each turn, so these must stay cheap.
const WAITING_DEVICE_COST: Time = Time::from_micros(10);

#[derive(Clone, Serialize, Deserialize)]
pub struct Clocks {
    /// The local date and time at the start, in seconds since 1970.
    start_date: i64,
    /// The value of `the ticks` at which `the timer` was 0.
    pub timer_origin: i32,
    polls_in_frame: u32,
}

impl Clocks {
    pub fn new(start_date: i64) -> Self {
        Self { start_date, timer_origin: ticks_at(Time::ZERO), polls_in_frame: 0 }
    }

    pub fn begin_frame(&mut self) {
        self.polls_in_frame = 0;
    }
}

/// Wraps, as Director's 32-bit counter does.
pub fn milliseconds_at(time: Time) -> i32 {
    (time + UPTIME).millis() as i32
}

/// The milliseconds in sixtieths of a second, rounded to the nearest.
pub fn ticks_at(time: Time) -> i32 {
    (((time + UPTIME).millis() * 6 + 50) / 100) as i32
}

fn poll(vm: &mut Vm, cost_while_waiting: Time) -> Time {
    let polls = &mut vm.host.clocks.polls_in_frame;
    *polls = polls.saturating_add(1);
    let cost = if *polls > PATIENT_POLLS { cost_while_waiting } else { POLL_COST };
    let now = vm.clock;
    vm.charge(cost);
    now
}

/// The time, as a script reads it.
pub fn read(vm: &mut Vm) -> Time {
    vm.host.governor.hear_clock_read();
    poll(vm, WAITING_CLOCK_COST)
}

/// Charges a script for looking at the mouse, the keyboard or anything else that it may wait on.
pub fn poll_device(vm: &mut Vm) {
    poll(vm, WAITING_DEVICE_COST);
}

pub fn ticks_since(vm: &mut Vm, earlier: Time) -> i32 {
    ticks_at(read(vm)).wrapping_sub(ticks_at(earlier))
}

/// The local date and time, in seconds since 1970.
pub fn read_date(vm: &mut Vm) -> i64 {
    vm.host.clocks.start_date.saturating_add(read(vm).seconds() as i64)
}
