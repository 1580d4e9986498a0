//! The items of a play list as Lingo writes them: `[#member: member("a"), #loopCount: 2]`.

use lingo::{Result, Value};

use super::member_to_play;
use crate::builtins::values;
use crate::sound::{Entry, Origin};
use crate::{Vm, reference};

const MEMBER: &str = "member";

type Setting = fn(&mut Entry) -> &mut Option<f64>;

const SETTINGS: [(&str, Setting); 7] = [
    ("startTime", |entry| &mut entry.start_time),
    ("endTime", |entry| &mut entry.end_time),
    ("loopCount", |entry| &mut entry.loop_count),
    ("loopStartTime", |entry| &mut entry.loop_start_time),
    ("loopEndTime", |entry| &mut entry.loop_end_time),
    ("preLoadTime", |entry| &mut entry.preload_time),
    ("rateShift", |entry| &mut entry.rate_shift),
];

/// From a member or a property list. `None` if it names no member.
pub fn entry(vm: &mut Vm, item: &Value) -> Result<Option<Entry>> {
    let Value::PropList(list) = item else {
        return Ok(member_to_play(vm, item)?.map(|id| Origin::Member(id).into()));
    };
    let field = |vm: &Vm, name: &str| {
        let is_named = |key: &Value| vm.text(key).is_ok_and(|key| key.eq_ignore_ascii_case(name));
        let found = vm.heap[*list].entries.iter().find(|(key, _)| is_named(key));
        found.map(|(_, value)| value.clone()).filter(|value| *value != Value::Void)
    };
    let Some(id) = member_to_play(vm, &field(vm, MEMBER).into())? else { return Ok(None) };
    let mut entry = Entry::from(Origin::Member(id));
    for (name, setting) in SETTINGS {
        let number = field(vm, name).map(|value| vm.float(&value)).transpose()?;
        *setting(&mut entry) = number.filter(|number| number.is_finite());
    }
    Ok(Some(entry))
}

/// Titles also clear a play list with `[:]`, and give a lone item in place of a list.
pub fn entries(vm: &mut Vm, list: &Value) -> Result<Vec<Entry>> {
    let items = values::items(vm, list).unwrap_or_else(|_| vec![list.clone()]);
    items.iter().filter_map(|item| entry(vm, item).transpose()).collect()
}

/// It has the settings that were given.
pub fn from_entry(vm: &mut Vm, mut entry: Entry) -> Result<Value> {
    let member =
        if let Origin::Member(id) = entry.origin { reference::member(id) } else { Value::Void };
    let given =
        SETTINGS.iter().filter_map(|(name, setting)| Some((*name, (*setting(&mut entry))?)));
    let settings = given.map(|(name, number)| match number as i32 {
        whole if f64::from(whole) == number => (name, whole.into()),
        _ => (name, number.into()),
    });
    values::record(vm, [(MEMBER, member)].into_iter().chain(settings))
}
