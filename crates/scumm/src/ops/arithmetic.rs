//! Variables, comparisons and strings.

use scumm_bytecode::{Op, text_length};

use super::Action::{Command, Parts, Query, Test, Update};
use super::{Call, Table};
use crate::error::{Outcome, ScriptError};
use crate::machine::Machine;
use crate::variables::System;

const MOST_STRINGS: i32 = 256;
const LONGEST_STRING: usize = 4096;

pub(super) const TABLE: Table = &[
    (Op::Set, Query(|_, call| Ok(call[0]))),
    (Op::SetRange, Command(set_range)),
    (Op::Add, Update(|old, value| Ok(old.wrapping_add(value)))),
    (Op::Subtract, Update(|old, value| Ok(old.wrapping_sub(value)))),
    (Op::Multiply, Update(|old, value| Ok(old.wrapping_mul(value)))),
    (Op::Divide, Update(divide)),
    (Op::And, Update(|old, value| Ok(old & value))),
    (Op::Or, Update(|old, value| Ok(old | value))),
    (Op::Increment, Update(|old, _| Ok(old.wrapping_add(1)))),
    (Op::Decrement, Update(|old, _| Ok(old.wrapping_sub(1)))),
    (Op::Random, Query(|machine, call| Ok(machine.state.random.up_to(call[0])))),
    (Op::IfEqual, Test(is_equal)),
    (Op::IfNotEqual, Test(|_, call| call.comparison().is_ne())),
    (Op::IfGreater, Test(|_, call| call.comparison().is_gt())),
    (Op::IfGreaterOrEqual, Test(|_, call| call.comparison().is_ge())),
    (Op::IfLess, Test(|_, call| call.comparison().is_lt())),
    (Op::IfLessOrEqual, Test(|_, call| call.comparison().is_le())),
    (Op::IfZero, Test(|_, call| call[0] == 0)),
    (Op::IfNotZero, Test(|_, call| call[0] != 0)),
    (Op::String, Parts),
    (Op::StringSet, Command(|machine, call| machine.set_string(call[0], call.text))),
    (Op::StringCopy, Command(copy_string)),
    (Op::StringNew, Command(new_string)),
    (Op::StringWrite, Command(write_letter)),
    (Op::StringRead, Query(read_letter)),
    (Op::StringWidth, Query(string_width)),
];

pub(super) fn divide(dividend: i32, divisor: i32) -> Outcome<i32> {
    match divisor {
        0 => Err(ScriptError::DivisionByZero),
        _ => Ok(dividend.wrapping_div(divisor)),
    }
}

fn set_range(machine: &mut Machine, call: &Call) -> Outcome {
    (0..).zip(&call.list).try_for_each(|(at, value)| machine.write(call.place.offset(at), *value))
}

fn is_equal(machine: &Machine, call: &Call) -> bool {
    let is_sound_card = call.place.word() == System::SoundCard as u16;
    call.comparison().is_eq() || (is_sound_card && machine.rules.second_sound_card == Some(call[1]))
}

impl Machine {
    pub fn set_string(&mut self, number: i32, text: &[u8]) -> Outcome {
        if !(0..MOST_STRINGS).contains(&number) {
            return Err(ScriptError::Missing("string", number));
        }
        self.state.strings.insert(number, text[..text.len().min(LONGEST_STRING)].to_vec());
        Ok(())
    }

    /// Up to its first zero.
    pub fn string(&self, number: i32) -> Outcome<Vec<u8>> {
        let bytes =
            self.state.strings.get(&number).ok_or(ScriptError::Missing("string", number))?;
        Ok(bytes[..text_length(bytes)].to_vec())
    }
}

fn copy_string(machine: &mut Machine, call: &Call) -> Outcome {
    let copy = machine.string(call[1]);
    machine.state.strings.remove(&call[0]);
    copy.map_or(Ok(()), |text| machine.set_string(call[0], &text))
}

fn new_string(machine: &mut Machine, call: &Call) -> Outcome {
    machine.state.strings.remove(&call[0]);
    match usize::try_from(call[1]) {
        Ok(length @ 1..) => machine.set_string(call[0], &vec![0; length.min(LONGEST_STRING)]),
        _ => Ok(()),
    }
}

/// Games use strings as arrays, and some stray past the end.
fn write_letter(machine: &mut Machine, call: &Call) -> Outcome {
    let [number, index, letter, ..] = call.numbers;
    let bytes = machine.state.strings.get_mut(&number);
    let bytes = bytes.ok_or(ScriptError::Missing("string", number))?;
    if let Ok(index @ ..LONGEST_STRING) = usize::try_from(index) {
        bytes.resize(bytes.len().max(index + 1), 0);
        bytes[index] = letter as u8;
    }
    Ok(())
}

fn read_letter(machine: &mut Machine, call: &Call) -> Outcome<i32> {
    let bytes =
        machine.state.strings.get(&call[0]).ok_or(ScriptError::Missing("string", call[0]))?;
    Ok(bytes.get(call[1] as usize).map_or(0, |letter| (*letter).into()))
}

fn string_width(machine: &mut Machine, call: &Call) -> Outcome<i32> {
    let pieces = machine.expand(&machine.string(call[0])?);
    machine.line_width(&pieces, machine.state.text.current_charset)
}
