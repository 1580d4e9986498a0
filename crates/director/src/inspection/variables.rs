//! Values as a tree, of which only the part that is looked at is ever made.

use footlight_core::inspection::{Scope, Variable};
use lingo::{Id, Object, Value};

use crate::Vm;

/// A value is cut short after about so many bytes.
const LONGEST_SUMMARY: usize = 160;

type Parts<'a> = Box<dyn ExactSizeIterator<Item = (String, Value)> + 'a>;

pub fn of(vm: &Vm, scope: Scope, path: &[usize], most: usize) -> Vec<Variable> {
    let roots: Parts = Box::new(roots(vm, scope).into_iter());
    let found = path.iter().try_fold(roots, |mut all, &index| Some(parts(vm, &all.nth(index)?.1)));
    let variable = |(name, value): (String, Value)| Variable {
        name,
        value: summary(vm, &value),
        parts: parts(vm, &value).len(),
    };
    found.into_iter().flatten().take(most).map(variable).collect()
}

fn roots(vm: &Vm, scope: Scope) -> Vec<(String, Value)> {
    let Scope::Call(index) = scope else {
        let named = |(name, value): (_, &Value)| (vm.symbols.name(name).to_string(), value.clone());
        return vm.sorted_globals().into_iter().map(named).collect();
    };
    let Some(running) = vm.running_handlers().nth(index) else { return Vec::new() };
    let own = running.variables.into_iter().map(|(name, value)| (name.to_string(), value));
    own.chain(properties(vm, running.receiver)).collect()
}

fn properties(vm: &Vm, object: Id<Object>) -> Parts<'_> {
    let properties = vm.heap[object].properties.iter();
    Box::new(properties.map(|(name, value)| (vm.symbols.name(*name).to_string(), value.clone())))
}

fn parts<'a>(vm: &'a Vm, value: &Value) -> Parts<'a> {
    match *value {
        Value::List(list) => {
            let items = vm.heap[list].items.iter().enumerate();
            Box::new(items.map(|(index, item)| ((index + 1).to_string(), item.clone())))
        }
        Value::PropList(list) => {
            let entries = vm.heap[list].entries.iter();
            Box::new(entries.map(|(key, value)| (summary(vm, key), value.clone())))
        }
        Value::Script(object) | Value::Instance(object) => properties(vm, object),
        _ => Box::new(std::iter::empty()),
    }
}

/// The beginning of what `put` would show, however large the value, and even if it holds itself.
pub fn summary(vm: &Vm, value: &Value) -> String {
    let mut text = String::new();
    if write(vm, value, &mut text).is_none() {
        text.truncate(text.floor_char_boundary(LONGEST_SUMMARY));
        text.push_str("...");
    }
    text.replace(['\r', '\n'], "¶")
}

/// `None` once the text is too long.
fn write(vm: &Vm, value: &Value, text: &mut String) -> Option<()> {
    fn push(text: &mut String, more: &str) -> Option<()> {
        text.push_str(&more[..more.ceil_char_boundary(LONGEST_SUMMARY)]);
        (text.len() <= LONGEST_SUMMARY).then_some(())
    }
    let separator = |index| if index == 0 { "" } else { ", " };
    match value {
        Value::List(list) => {
            push(text, "[")?;
            for (index, item) in vm.heap[*list].items.iter().enumerate() {
                push(text, separator(index))?;
                write(vm, item, text)?;
            }
            push(text, "]")
        }
        Value::PropList(list) if !vm.heap[*list].entries.is_empty() => {
            push(text, "[")?;
            for (index, (key, value)) in vm.heap[*list].entries.iter().enumerate() {
                push(text, separator(index))?;
                write(vm, key, text)?;
                push(text, ": ")?;
                write(vm, value, text)?;
            }
            push(text, "]")
        }
        Value::Str(string) => ["\"", &**string, "\""].into_iter().try_for_each(|it| push(text, it)),
        other => push(text, &vm.literal(other).unwrap_or_else(|error| format!("<{error}>"))),
    }
}
