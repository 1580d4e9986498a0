//! All that the module imports and exports. Each player has an instance of its own.

#![allow(unsafe_code, reason = "there is no other way into or out of a module")]

use std::cell::RefCell;
use std::rc::Rc;

use crate::{Core, Host, Parcel};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Writes the parcel that the script has ready, which is `length` bytes long.
    fn collect(into: *mut u8, length: usize);
    /// Makes the answer ready, and gives its length.
    fn ask(question: *const u8, length: usize) -> usize;
    fn reply(parcel: *const u8, length: usize);
    fn crash(message: *const u8, length: usize);
}

struct Script;

impl Host for Script {
    fn ask(&self, question: &[u8]) -> Parcel {
        // SAFETY: the script only reads the slice, and only during the call.
        collected(unsafe { ask(question.as_ptr(), question.len()) })
    }
}

fn collected(length: usize) -> Parcel {
    let mut bytes = vec![0; length];
    // SAFETY: the script writes no more than `length` bytes.
    unsafe { collect(bytes.as_mut_ptr(), length) };
    bytes.into()
}

fn start() -> Core {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        // SAFETY: as for `ask`.
        unsafe { crash(message.as_ptr(), message.len()) };
    }));
    Core::new(Rc::new(Script))
}

/// Answers the request that the script has ready.
#[unsafe(no_mangle)]
extern "C" fn serve(length: usize) {
    thread_local!(static CORE: RefCell<Core> = RefCell::new(start()));
    let parcel = CORE.with_borrow_mut(|core| core.serve(&collected(length)));
    // SAFETY: as for `ask`.
    unsafe { reply(parcel.as_ptr(), parcel.len()) };
}
