//! Reads Lingo statements from the standard input, as Director's Message window does.

use std::io::{self, BufRead, IsTerminal};

use footlight_runtime::{Headless, decode_text};

use crate::console;

const CONTINUATION_SIGNS: [char; 2] = ['\\', '¬'];

pub fn converse(mut headless: Headless<'_>) {
    if headless.open().is_break() {
        return;
    }
    while !headless.has_quit()
        && let Some(statement) = read_statement()
    {
        if headless.execute(&statement).is_break() {
            return;
        }
    }
    if headless.play().is_continue() {
        headless.close();
    }
}

/// Reads lines until they make a whole statement. `None` at the end of the input.
fn read_statement() -> Option<String> {
    let mut stdin = io::stdin().lock();
    let mut statement = String::new();
    loop {
        let is_empty = statement.trim().is_empty();
        if !is_empty && is_whole(&statement) {
            return Some(statement);
        }
        if stdin.is_terminal() {
            console::write_error(if is_empty { "> " } else { "… " });
        }
        let mut line = Vec::new();
        match stdin.read_until(b'\n', &mut line) {
            Ok(1..) => statement += &decode_text(&line),
            _ => return (!is_empty).then_some(statement),
        }
    }
}

/// Whether every block is closed. This only chooses when to compile: the compiler judges.
fn is_whole(statement: &str) -> bool {
    !statement.trim_end().ends_with(CONTINUATION_SIGNS)
        && statement.lines().map(blocks_opened).sum::<i32>() <= 0
}

fn blocks_opened(line: &str) -> i32 {
    let outside_strings = line.split('"').step_by(2).collect::<Vec<_>>().join("\"").to_lowercase();
    let code = outside_strings.split("--").next().unwrap_or_default();
    let words: Vec<_> = code.split([' ', '\t', '(']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["end", ..] => -1,
        ["repeat" | "case" | "on", ..] | ["if", .., "then"] => 1,
        ["tell", ..] => i32::from(!words.contains(&"to")),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_goes_on_while_a_block_is_open() {
        for open in ["repeat with i = 1 to 2", "IF(a) THEN -- so", "put 1 + \\\n", "tell the stage"]
        {
            assert!(!is_whole(open), "{open}");
        }
        for whole in ["if a then put \"then\"", "if a then\nelse if b then\nend if", "put \"--\""] {
            assert!(is_whole(whole), "{whole}");
        }
    }
}
