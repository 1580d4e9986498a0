//! Standard output, which is the title's, and standard error, which is Footlight's.

use std::io::{self, IsTerminal, Write};

use footlight_runtime::Fault;

/// A runaway recursion has a call stack that nobody wants to read.
const MOST_CALLS_SHOWN: usize = 20;

/// Prints the title's text. A terminal gets nothing that it would obey, another program all of it.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let text = if stdout.is_terminal() { &harmless(text, &['\n', '\t']) } else { text };
    writeln!(stdout, "{text}")
}

/// Writes exactly one line to standard error.
pub fn say(label: &str, message: &str) {
    write_error(&format!("{label}: {}\n", harmless(message, &[])));
}

pub fn say_fault(fault: &Fault) {
    say("error", &fault.to_string());
    for call in fault.call_stack.iter().take(MOST_CALLS_SHOWN) {
        write_error(&format!("    in {}\n", harmless(call, &[])));
    }
    if let hidden @ 1.. = fault.call_stack.len().saturating_sub(MOST_CALLS_SHOWN) {
        write_error(&format!("    and {hidden} more calls\n"));
    }
}

pub fn write_error(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Spells out every control character but those that are `kept`.
pub fn harmless(text: &str, kept: &[char]) -> String {
    let mut result = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !kept.contains(&character) {
            result.extend(character.escape_default());
        } else {
            result.push(character);
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(harmless("é\x1B[2J\u{9B}\r\n", &['\n']), "é\\u{1b}[2J\\u{9b}\\r\n");
    }
}
