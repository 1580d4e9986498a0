//! Runs handlers, and the calls between them, for as long as the host is not needed.

mod containers;
mod execute;
mod numbers;

mod text;

use footlight_core::Time;

pub(super) use containers::{own_property, own_property_mut};
use execute::{Activation, Leave};

pub(super) use text::{chunk_source_text, chunk_text};

use super::builtins::{Builtin, Builtins};
use super::registers::Registers;
use super::resolve::{Callee, Search, is_element_call};
use super::stack::Stack;
use crate::code::{CallOp, Style};
use crate::{Context, Id, Object, Result, Value, World};

/// Why the interpreter stopped.
pub(super) enum Exit {
    /// At the start of a handler or a loop, because time is up or the heap is to be collected.
    Paused,
    /// The last handler above the floor has returned.
    Returned(Value),
    /// The last op of the innermost frame is the driver's to carry out.
    Unfinished,
    /// The same, where that op calls the function with this index in the tables.
    Builtin(usize),
}

/// Runs the innermost frame. `floor` is the number of frames below the innermost task.
pub(super) fn interpret(
    cx: &mut Context,
    stack: &mut Stack,
    builtins: &Builtins,
    floor: usize,
    until: Time,
) -> Result<Exit> {
    while let Some(frame) = stack.frames.last_mut() {
        let (base, caller) = (frame.base, frame.object);
        let mut activation = Activation {
            cx,
            builtins,
            registers: Registers(&mut stack.registers[base..]),
            receiver: frame.receiver,
            until,
        };
        match activation.execute(&frame.routine, &mut frame.pc)? {
            Leave::Pause => {
                frame.awaited = None;
                break;
            }
            Leave::Unfinished => return Ok(Exit::Unfinished),
            Leave::Return(result) => {
                let result = result.map(|register| base + usize::from(register));
                stack.leave();
                if stack.frames.len() == floor {
                    return Ok(Exit::Returned(
                        result.map(|from| stack.registers[from].clone()).into(),
                    ));
                }
                stack.deliver_register(cx, result);
            }
            Leave::Call(call, awaited) => {
                frame.awaited = Some(awaited);
                let (first, count) = (base + usize::from(call.first), usize::from(call.count));
                let arguments = &stack.registers[first..first + count];
                match callee(cx, builtins, call, arguments, caller) {
                    Callee::Handler(handler) => {
                        stack.enter(cx, handler, first, count)?;
                        if must_pause(cx, until) {
                            break;
                        }
                    }
                    Callee::Builtin(Builtin::Pure(function)) => {
                        let value = function.call(cx, arguments)?;
                        stack.deliver(cx, &value);
                    }
                    Callee::Builtin(Builtin::Hosted(index)) => return Ok(Exit::Builtin(index)),
                    _ => return Ok(Exit::Unfinished),
                }
            }
        }
    }
    Ok(Exit::Paused)
}

#[inline(always)]
fn must_pause(world: &World, until: Time) -> bool {
    world.clock >= until || world.heap.wants_collection()
}

/// What is called, or [`Callee::Unknown`] if it takes the full dispatch to tell.
#[inline(always)]
fn callee(
    cx: &Context,
    builtins: &Builtins,
    CallOp { name, style, .. }: CallOp,
    arguments: &[Value],
    caller: Id<Object>,
) -> Callee {
    let first = arguments.first().unwrap_or(&Value::Void);
    let search = Search { view: cx.view(), builtins, name, first, ask_host: true };
    match style {
        Style::Function | Style::Local(_) => search.function(style, Some(caller)),
        Style::Method if matches!(first, Value::Chunk(_)) => Callee::Unknown,
        Style::Method if !is_element_call(name, arguments) => search.method(),
        _ => Callee::Unknown,
    }
}
