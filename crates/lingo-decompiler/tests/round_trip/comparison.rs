//! Decompiles a script, compiles the result, and compares the two.

use std::collections::BTreeSet;

use footlight_lingo_decompiler::decompile;
use lingo::bytecode::{Handler, Instruction, Listing, Script};
use lingo::compiler::{compile_event_script, compile_script};

pub fn round_trip(script: &Script, version: u16) -> Result<(), String> {
    let source = decompile(script, version);
    let line = |number: usize| source.text.lines().nth(number - 1).unwrap_or_default();
    if let Some(handler) = source.handlers.iter().find(|handler| handler.fault.is_some()) {
        return Err(handler.lines.clone().map(line).collect::<Vec<_>>().join("\n"));
    }
    let compile = if script.has_loose_statements { compile_event_script } else { compile_script };
    let compiled = compile(&source.text, version)
        .map_err(|error| format!("{error}\n  {}", line(error.line)))?;
    let (before, after) = (description(script), description(&compiled));
    match (0..before.len().max(after.len())).find(|&index| before.get(index) != after.get(index)) {
        Some(index) => {
            Err(format!("\n  was {:?}\n  now {:?}", before.get(index), after.get(index)))
        }
        None => Ok(()),
    }
}

/// All that a script holds, without the letter case of names: a cast keeps one spelling of each.
fn description(script: &Script) -> Vec<String> {
    // A factory's table of properties has unused places, which hold any name. What a deleted member
    // left behind has lost its names, and may have one twice.
    let mut seen = BTreeSet::new();
    let properties = script.properties.iter().filter(|_| script.factory_name.is_none());
    let properties: Vec<_> = properties.filter(|name| seen.insert(name.to_lowercase())).collect();
    let declared = format!("{:?} {properties:?} {:?}", script.factory_name, script.globals);
    let mut lines = vec![declared.to_lowercase()];
    for handler in &script.handlers {
        let handler =
            &Handler { code: without_pops_before_jumps(&handler.code), ..handler.clone() };
        lines.extend(Listing { script, handler }.to_string().lines().map(str::to_lowercase));
        lines.push(format!("{:?} {:?}", handler.locals, handler.globals).to_lowercase());
        lines.extend(handler.code.iter().map(|instruction| match instruction {
            Instruction::String(text) => text.to_string(),
            other => format!("{other:?}").to_lowercase(),
        }));
    }
    lines.extend(script.factories.iter().flat_map(description));
    lines
}

/// On leaving a loop from within a `case`, Footlight's code drops the value and Director's does not.
fn without_pops_before_jumps(code: &[Instruction]) -> Vec<Instruction> {
    use Instruction::{Jump, JumpIfFalse, Pop};
    let leaves_loop = |target: usize| {
        let closes = |at: usize| matches!(code[at], Jump(top) if (top as usize) < at);
        closes(target) || closes(target - 1)
    };
    let is_dropped = |at: usize| match code[at..] {
        [Pop(1), Jump(target), ..] => target as usize > at + 2 && leaves_loop(target as usize),
        _ => false,
    };
    let moved = |target: u32| (0..target as usize).filter(|&at| !is_dropped(at)).count() as u32;
    let kept = (0..code.len()).filter(|&at| !is_dropped(at));
    kept.map(|at| match &code[at] {
        Jump(target) => Jump(moved(*target)),
        JumpIfFalse(target) => JumpIfFalse(moved(*target)),
        other => other.clone(),
    })
    .collect()
}
