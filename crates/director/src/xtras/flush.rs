//! FlushXObj, which throws away the clicks and keys that came while a title was busy.

use lingo::{Result, Value};

use super::Extension;
use crate::Vm;

/// The Macintosh's masks of events.
const MOUSE: i32 = 0b0000_0110;
const KEYS: i32 = 0b0011_1000;

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["FlushEvents", "Johnny", "Toilet"],
    methods: &[
        ("mFlush", |vm, me, _| {
            let mask = vm.host.xtras.event_masks.get(&me.id).copied();
            flush(vm, mask.unwrap_or(MOUSE | KEYS))
        }),
        ("mFlushEvents mask, stopMask", |vm, _, args| flush(vm, vm.integer(&args[0])?)),
        ("mClearMask", |vm, me, _| {
            vm.host.xtras.event_masks.insert(me.id, 0);
            Ok(Value::Void)
        }),
        ("mAddToMask mask, stopMask", |vm, me, args| {
            let mask = vm.integer(&args[0])?;
            *vm.host.xtras.event_masks.entry(me.id).or_insert(MOUSE | KEYS) |= mask;
            Ok(Value::Void)
        }),
    ],
    ..Extension::xobject("FlushXObj")
};

fn flush(vm: &mut Vm, mask: i32) -> Result<Value> {
    vm.host.devices.flush_some(mask & MOUSE != 0, mask & KEYS != 0);
    Ok(Value::Void)
}
