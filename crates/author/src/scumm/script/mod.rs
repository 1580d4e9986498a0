//! The assembler. It reads a script once, from the top, and patches the jumps at the end.

mod expressions;
mod operands;
mod scanner;
mod statements;
mod text;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use scumm_bytecode::{Argument, Group, INSTRUCTIONS, Instruction, Operand, Value, encode};

use self::scanner::Scanner;
use super::Game;
use super::names::{Names, SCRATCH_VARIABLES};
use crate::error::Result;
use crate::source::Text;

/// The error is the cause; the scanner knows the line.
type Parsed<T> = std::result::Result<T, String>;

const DEEPEST: usize = 64;

/// Assembles a script that is given in place, or as the path of a `.scumm` file.
pub(super) fn assemble(game: &Game, source: &Text) -> Result<Vec<u8>> {
    let passage = game.document.passage(source, ".scumm")?;
    let mut assembler = Assembler::new(&game.names, &passage.text);
    assembler.script().map_err(|cause| passage.error(assembler.scanner.line(), cause))?;
    assembler.link().map_err(|(line, cause)| passage.error(line, cause))
}

/// A text that stands outside any script, with its final zero.
pub(super) fn message(game: &Game, source: &Text) -> Result<Vec<u8>> {
    let quoted = format!("{}\"", source.get_ref().replace('"', "\\\""));
    let mut assembler = Assembler::new(&game.names, &quoted);
    let text = assembler.rest_of_text().map_err(|it| game.document.error(&source.span(), it))?;
    game.document.require(assembler.code.is_empty(), &source.span(), "a name cannot calculate")?;
    Ok([text, vec![0]].concat())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Label<'a> {
    Written(&'a str),
    Made(usize),
}

struct Jump<'a> {
    /// The end of its instruction.
    from: usize,
    to: Label<'a>,
    line: usize,
}

struct Assembler<'a> {
    names: &'a Names,
    scanner: Scanner<'a>,
    code: Vec<u8>,
    locals: Vec<&'a str>,
    labels: BTreeMap<Label<'a>, usize>,
    made_labels: usize,
    jumps: Vec<Jump<'a>>,
    /// The label that the instruction being read jumps to.
    target: Option<Label<'a>>,
    /// The scratch variables that the statement being read has not used.
    scratch: RangeInclusive<u16>,
    depth: usize,
}

impl<'a> Assembler<'a> {
    fn new(names: &'a Names, text: &'a str) -> Self {
        Self {
            names,
            scanner: Scanner::new(text),
            code: Vec::new(),
            locals: Vec::new(),
            labels: BTreeMap::new(),
            made_labels: 0,
            jumps: Vec::new(),
            target: None,
            scratch: SCRATCH_VARIABLES,
            depth: 0,
        }
    }

    fn script(&mut self) -> Parsed<()> {
        self.statements()?;
        if self.scanner.take("}") {
            return Err("this `}` closes nothing".to_owned());
        }
        self.emit(&instruction("end", [])?)
    }

    fn emit(&mut self, instruction: &Instruction) -> Parsed<()> {
        let name = instruction.form.name;
        encode(instruction, &mut self.code)
            .map_err(|_| format!("an operand of `{name}` is out of range or of the wrong kind"))?;
        if let Some(to) = self.target.take() {
            self.jumps.push(Jump { from: self.code.len(), to, line: self.scanner.line() });
        }
        Ok(())
    }

    /// Emits an instruction whose last operand, which is not among the arguments, is a jump.
    fn emit_branch(&mut self, mut branch: Instruction, to: Label<'a>) -> Parsed<()> {
        branch.arguments.push(Argument::Jump(0));
        self.target = Some(to);
        self.emit(&branch)
    }

    fn emit_jump(&mut self, to: Label<'a>) -> Parsed<()> {
        self.emit_branch(instruction("jump", [])?, to)
    }

    fn new_label(&mut self) -> Label<'a> {
        self.made_labels += 1;
        Label::Made(self.made_labels)
    }

    fn place(&mut self, label: Label<'a>) -> Parsed<()> {
        let earlier = self.labels.insert(label, self.code.len());
        earlier.map_or(Ok(()), |_| Err("this label is already in the script".to_owned()))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return Err("this is nested too deeply".to_owned());
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn link(mut self) -> std::result::Result<Vec<u8>, (usize, &'static str)> {
        for Jump { from, to, line } in self.jumps {
            let &to = self.labels.get(&to).ok_or((line, "the script has no such label"))?;
            let distance = i16::try_from(to as isize - from as isize);
            let distance = distance.map_err(|_| (line, "this jumps over more than 32 KiB"))?;
            self.code[from - 2..from].copy_from_slice(&distance.to_le_bytes());
        }
        Ok(self.code)
    }
}

fn instruction<const N: usize>(name: &str, values: [Value; N]) -> Parsed<Instruction> {
    member(&INSTRUCTIONS, name, values.map(Argument::Value).to_vec())
}

fn member(group: &Group, name: &str, arguments: Vec<Argument>) -> Parsed<Instruction> {
    let names = || group.forms.iter().map(|form| form.name).collect::<Vec<_>>().join(", ");
    match group.by_name(name) {
        Some(form) => Ok(Instruction { form, arguments }),
        None if std::ptr::eq(group, &INSTRUCTIONS) => {
            Err(format!("there is no instruction {name:?}"))
        }
        None => Err(format!("{name:?} is not one of {}", names())),
    }
}

/// A sub-instruction of the instruction `owner`.
fn part(owner: &str, name: &str, arguments: Vec<Argument>) -> Parsed<Instruction> {
    match instruction(owner, [])?.form.operands.last() {
        Some(Operand::Choice(group) | Operand::Sequence(group)) => member(group, name, arguments),
        _ => Err(format!("`{owner}` has no parts")),
    }
}

fn with_parts<const N: usize>(
    name: &str,
    values: [Value; N],
    parts: Vec<Instruction>,
) -> Parsed<Instruction> {
    let mut whole = instruction(name, values)?;
    whole.arguments.push(Argument::Parts(parts));
    Ok(whole)
}
