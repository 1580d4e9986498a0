//! An expression as text, with what decides whether it needs parentheses.

use lingo::bytecode::{Name, Operator};

use crate::{Fault, Result};

/// How tightly a phrase holds together, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// `sprite 1 within 2`
    Relation,
    /// With the operator's precedence.
    Binary(u8),
    /// `not x`, `the locH of sprite 1`
    Prefix,
    /// Nothing that follows can split it.
    Whole,
}

/// What the instruction that takes a phrase may need to know of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Integer(i32),
    Float,
    Symbol(Name),
    Operation(Operator),
    /// `a.b` as a value, and not as a step to something within it.
    Property,
    /// `a.b[i]`, likewise.
    PropertyElement,
    Other,
}

#[derive(Clone, Debug)]
pub struct Phrase {
    pub text: String,
    pub binding: Binding,
    pub form: Form,
}

const STRING_CONSTANTS: [(&str, &str); 7] = [
    ("", "EMPTY"),
    ("\"", "QUOTE"),
    ("\r", "RETURN"),
    ("\t", "TAB"),
    ("\u{3}", "ENTER"),
    ("\u{8}", "BACKSPACE"),
    ("\n", "numToChar(10)"),
];

impl Phrase {
    pub fn whole(text: String) -> Self {
        Self { text, binding: Binding::Whole, form: Form::Other }
    }

    pub fn prefixed(text: String) -> Self {
        Self { text, binding: Binding::Prefix, form: Form::Other }
    }

    pub fn with_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    fn number(text: String) -> Self {
        if text.starts_with('-') { Self::prefixed(text) } else { Self::whole(text) }
    }

    pub fn integer(value: i32) -> Self {
        Self::number(value.to_string()).with_form(Form::Integer(value))
    }

    pub fn float(value: f64) -> Result<Self> {
        let phrase = Self::number(format!("{value:?}")).with_form(Form::Float);
        value.is_finite().then_some(phrase).ok_or(Fault::Unspeakable)
    }

    /// Lingo has no escapes, so what cannot stand between quotes is joined on.
    pub fn string(text: &str) -> Self {
        const UNQUOTABLE: [char; 3] = ['"', '\r', '\n'];
        let literal = |text: &str| match STRING_CONSTANTS.iter().find(|(value, _)| *value == text) {
            Some((_, constant)) => (*constant).to_owned(),
            None => format!("\"{text}\""),
        };
        if text.len() <= 1 || !text.contains(UNQUOTABLE) {
            return Self::whole(literal(text));
        }
        let pieces = text.split_inclusive(UNQUOTABLE).flat_map(|piece| {
            <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(UNQUOTABLE).len()))
        });
        let pieces: Vec<_> = pieces.filter(|piece| !piece.is_empty()).map(literal).collect();
        let binding = Binding::Binary(Operator::Join.precedence());
        Self { text: pieces.join(" & "), binding, form: Form::Other }
    }

    pub fn symbol(name: &Name) -> Self {
        if is_word(name) {
            Self::whole(format!("#{name}")).with_form(Form::Symbol(name.clone()))
        } else {
            Self::whole(format!("symbol({})", Self::string(name).text))
        }
    }

    pub fn binary(left: Self, operator: Operator, right: Self) -> Self {
        use Operator::{And, Or};
        let binding = Binding::Binary(operator.precedence());
        // `and` binds no tighter than `or`, which few readers expect.
        let is_mixed = matches!(
            (&left.form, operator),
            (Form::Operation(And), Or) | (Form::Operation(Or), And)
        );
        let mut text = left.enclosed_if(|left| left.binding < binding || is_mixed);
        let right = right.enclosed_if(|right| right.binding <= binding);
        text.extend([" ", operator.spelling(), " ", &right]);
        Self { text, binding, form: Form::Operation(operator) }
    }

    pub fn is_zero(&self) -> bool {
        self.form == Form::Integer(0)
    }

    pub fn enclosed_if(self, needs: impl FnOnce(&Self) -> bool) -> String {
        if needs(&self) { format!("({})", self.text) } else { self.text }
    }

    /// The text to follow `not`, `of` or `in`.
    pub fn operand(self) -> String {
        self.enclosed_if(|phrase| phrase.binding < Binding::Prefix)
    }

    /// The text to follow a word such as `sprite`, which must not be taken for a call or a variable.
    pub fn identifier(self) -> String {
        self.enclosed_if(|phrase| phrase.binding < Binding::Prefix || phrase.opens_oddly())
    }

    /// The same, where an `of` follows that the phrase must not take for its own.
    pub fn before_of(self) -> String {
        self.enclosed_if(|phrase| phrase.binding < Binding::Whole || phrase.opens_oddly())
    }

    /// Whether it would seem to continue a word before it.
    pub fn opens_oddly(&self) -> bool {
        self.text.starts_with(['(', '[', '-'])
    }
}

pub fn listed(phrases: impl IntoIterator<Item = Phrase>) -> String {
    phrases.into_iter().map(|phrase| phrase.text).collect::<Vec<_>>().join(", ")
}

fn is_word(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_.".contains(letter))
}

/// A name from a file, such that it is one word and cannot end its line.
pub fn word(name: &str) -> String {
    if name.is_empty() {
        return "unnamed".into();
    }
    name.replace(|letter: char| letter.is_control() || letter.is_whitespace(), "_")
}
