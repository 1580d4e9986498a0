//! The variables, bits and strings that are set. The many that are zero are left out.

use footlight_core::inspection::Variable;

use super::legible;
use crate::machine::Machine;

type Group = fn(&Machine) -> Vec<Variable>;

const GROUPS: [(&str, Group); 3] = [("Variables", globals), ("Bits", bits), ("Strings", strings)];

pub fn at(machine: &Machine, path: &[usize]) -> Vec<Variable> {
    let heading = |(name, group): (&str, Group)| {
        let parts = group(machine).len();
        Variable { name: name.to_owned(), value: format!("{parts} set"), parts }
    };
    match *path {
        [] => GROUPS.map(heading).into(),
        [index] if index < GROUPS.len() => GROUPS[index].1(machine),
        _ => Vec::new(),
    }
}

fn globals(machine: &Machine) -> Vec<Variable> {
    let set = machine.state.variables.globals.iter().enumerate().filter(|(_, value)| **value != 0);
    set.map(|(number, value)| leaf(format!("var {number}"), value.to_string())).collect()
}

fn bits(machine: &Machine) -> Vec<Variable> {
    let set = machine.state.variables.bits.iter().enumerate().filter(|(_, bit)| **bit);
    set.map(|(number, _)| leaf(format!("bit {number}"), "1".to_owned())).collect()
}

fn strings(machine: &Machine) -> Vec<Variable> {
    let strings = machine.state.strings.iter();
    strings.map(|(number, text)| leaf(format!("string {number}"), legible(text))).collect()
}

fn leaf(name: String, value: String) -> Variable {
    Variable { name, value, parts: 0 }
}
