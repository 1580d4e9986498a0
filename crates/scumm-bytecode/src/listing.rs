//! Instructions as text.

use std::fmt::{self, Display, Formatter};

use crate::{Argument, Instruction, Place, Value, Variable, decode};

/// One line for each instruction of a script. It ends at the first that cannot be read.
pub fn listing(code: &[u8]) -> String {
    let (mut text, mut offset) = (String::new(), 0);
    while offset < code.len() {
        text += &format!("{offset:04X}  ");
        match decode(code, offset) {
            Ok((instruction, next)) => {
                text += &instruction.to_string();
                if let Some(Argument::Jump(distance)) = instruction.arguments.last() {
                    text += &format!("  # {:04X}", next.wrapping_add_signed((*distance).into()));
                }
                offset = next;
            }
            Err(error) => {
                text += &format!("# {error}");
                offset = code.len();
            }
        }
        text.push('\n');
    }
    text
}

fn joined(items: &[impl Display], separator: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

impl Display for Instruction {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(self.form.name)?;
        self.arguments.iter().try_for_each(|argument| write!(out, " {argument}"))
    }
}

impl Display for Argument {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(out),
            Self::List(values) => write!(out, "[{}]", joined(values, " ")),
            Self::Text(text) => write!(out, "\"{}\"", text.escape_ascii()),
            Self::Jump(distance) => write!(out, "{distance:+}"),
            Self::Parts(parts) => write!(out, "({})", joined(parts, ", ")),
        }
    }
}

impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Variable(Variable::Plain(place)) => place.fmt(out),
            Self::Variable(Variable::Offset(place, distance)) => write!(out, "{place}[{distance}]"),
            Self::Variable(Variable::Indexed(place, index)) => write!(out, "{place}[{index}]"),
        }
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Global(number) => write!(out, "var{number}"),
            Self::Local(number) => write!(out, "local{number}"),
            Self::Bit(number) => write!(out, "bit{number}"),
        }
    }
}
