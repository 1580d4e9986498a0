//! The Memory XObject, which tidied the Macintosh's heap. Here memory never runs short.

use lingo::{Args, HostRef, Result, Value};

use super::{Extension, needless};
use crate::Vm;

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["MemoryXObj"],
    methods: &[
        ("mClear", needless),
        ("mCompact", needless),
        ("mPurge", needless),
        ("mAvailBytes", free_bytes),
        ("mAvailBlock", free_bytes),
        // Virtual memory is off.
        ("mGetVM", |_, _, _| Ok(Value::FALSE)),
    ],
    lacking: "mGetAddressing mGetCache mGetLogicalRAM mGetLogicalPage mGetLowMemory mGetMMU
        mGetPhysicalRAM mSetCache mStackSpace",
    ..Extension::xobject("Memory")
};

fn free_bytes(vm: &mut Vm, _: HostRef, _: Args) -> Result<Value> {
    let name = vm.symbol("freeBytes");
    vm.the(name)
}
