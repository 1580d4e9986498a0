//! The order and equality of characters, against tables that real Director printed.

use std::path::Path;

use footlight_core::Encoding::{self, MacRoman, ShiftJis, Windows1252};
use footlight_lingo::bytecode::Operator;
use footlight_lingo::semantics::compare;
use footlight_lingo::{Rules, Value, Vm};
use test_support::Failed;

use crate::host::TestHost;

const CHARACTERS: usize = 256;

/// For each character, the codes of those for which `character operator other` holds.
fn relation(version: u16, encoding: Encoding, operator: Operator) -> Vec<Vec<usize>> {
    let mut vm = Vm::new(TestHost::default(), Rules::new(version, encoding));
    let name = vm.symbol("numToChar");
    let characters: Vec<_> =
        (0..CHARACTERS).map(|code| vm.call_builtin(name, &[code.into()]).unwrap()).collect();
    let related = |own: &Value| {
        let holds = |code: &usize| compare::test(vm.view(), operator, own, &characters[*code]);
        (0..CHARACTERS).filter(|code| holds(code).unwrap()).collect()
    };
    characters.iter().map(related).collect()
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|character: char| !character.is_ascii_digit()).flat_map(str::parse).collect()
}

/// The pairs of numbers that a log of the Message window has between quotes.
fn logged_pairs(log: &str) -> impl Iterator<Item = [usize; 2]> {
    log.split('"').skip(1).step_by(2).flat_map(|quoted| <[usize; 2]>::try_from(numbers(quoted)))
}

fn read(corpus: &Path, folder: &str, file: &str) -> Result<String, Failed> {
    Ok(MacRoman.decode(&std::fs::read(corpus.join("conformance").join(folder).join(file))?))
}

pub fn characters_sort_as_in_director(corpus: &Path) -> Result<(), Failed> {
    for (file, version, encoding) in [
        ("D4.0.text", 400, MacRoman),
        ("D4.0w.text", 400, Windows1252),
        ("D5.0-win.text", 500, Windows1252),
        ("D6.0-win.text", 600, Windows1252),
        ("D7.0-win.text", 700, Windows1252),
    ] {
        let real: Vec<_> = logged_pairs(&read(corpus, "sortingorder", file)?).collect();
        let lesser = relation(version, encoding, Operator::Greater);
        let ours: Vec<_> = (0..CHARACTERS).map(|code| [code, lesser[code].len()]).collect();
        assert_eq!(ours, real, "{file}");
    }
    Ok(())
}

pub fn characters_are_equal_as_in_director(corpus: &Path) -> Result<(), Failed> {
    for (name, version, encoding) in [
        ("D3-mac", 400, MacRoman),
        ("D4-mac-ja", 400, ShiftJis),
        ("D4-win", 400, Windows1252),
        ("D5-win", 500, Windows1252),
        ("D7-win", 700, Windows1252),
    ] {
        let text = read(corpus, "stringequality", &format!("{name}-equalitytable.txt"))?;
        // Windows tables give every character's first equal. Mac ones list only the exceptions.
        let mut real =
            if encoding == Windows1252 { numbers(&text) } else { (0..CHARACTERS).collect() };
        for [code, first_equal] in logged_pairs(&text) {
            real[code] = first_equal;
        }
        let equals = relation(version, encoding, Operator::Equal);
        assert_eq!(equals.iter().map(|codes| codes[0]).collect::<Vec<_>>(), real, "{name}");
    }
    Ok(())
}
