//! Source text to tokens.

use std::rc::Rc;

use super::dialect::Dialect;
use super::keyword::Keyword;
use crate::bytecode::Operator;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str, Option<Keyword>),
    Symbol(&'a str),
    Integer(i32),
    Float(f64),
    String(Rc<str>),
    Operator(Operator),
    /// One of `( ) [ ] , : .`
    Mark(char),
    /// `..`
    Range,
    LineEnd,
    /// Text that is no token. It is an error only if the parser reaches it.
    Invalid(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub struct Spanned<'a> {
    pub token: Token<'a>,
    pub start: usize,
    pub end: usize,
}

/// Longer spellings come before those that they begin with.
const OPERATORS: &[(&str, Operator)] = &[
    ("&&", Operator::JoinWithSpace),
    ("&", Operator::Join),
    ("<=", Operator::LessOrEqual),
    ("<>", Operator::NotEqual),
    ("<", Operator::Less),
    (">=", Operator::GreaterOrEqual),
    (">", Operator::Greater),
    ("=", Operator::Equal),
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("≤", Operator::LessOrEqual),
    ("≥", Operator::GreaterOrEqual),
    ("≠", Operator::NotEqual),
];

/// `Â` is the Macintosh's `¬` in a movie that was moved to Windows.
const CONTINUATIONS: [char; 3] = ['\\', '¬', 'Â'];
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// The last token is always [`Token::End`].
pub fn tokenize(source: &str, dialect: Dialect) -> Vec<Spanned<'_>> {
    let mut lexer = Lexer { rest: source, dialect };
    let mut tokens = Vec::new();
    loop {
        lexer.skip_blanks();
        let start = source.len() - lexer.rest.len();
        let token = lexer.token();
        let finished = token == Token::End;
        tokens.push(Spanned { token, start, end: source.len() - lexer.rest.len() });
        if finished {
            return tokens;
        }
    }
}

/// The line and column of a byte offset.
pub fn locate(source: &str, offset: usize) -> (usize, usize) {
    let before = source[..offset].trim_start_matches('\u{FEFF}');
    let line = before.matches(LINE_ENDS).count() - before.matches("\r\n").count();
    let column = before.chars().rev().take_while(|letter| !LINE_ENDS.contains(letter)).count();
    (line + 1, column + 1)
}

struct Lexer<'a> {
    rest: &'a str,
    dialect: Dialect,
}

impl<'a> Lexer<'a> {
    fn token(&mut self) -> Token<'a> {
        let Some(first) = self.rest.chars().next() else { return Token::End };
        if let Some(rest) = after_line_end(self.rest) {
            self.rest = rest;
            return Token::LineEnd;
        }
        if self.eat("..") {
            return Token::Range;
        }
        if starts_with_digit(self.rest.strip_prefix('.').unwrap_or(self.rest)) {
            return self.number();
        }
        if let Some(&(_, operator)) = OPERATORS.iter().find(|(spelling, _)| self.eat(spelling)) {
            return Token::Operator(operator);
        }
        if is_name_letter(first) {
            let word = self.name();
            return Token::Word(word, Keyword::of(word));
        }
        self.take(first.len_utf8());
        match first {
            '"' => self.string(),
            '#' => self.symbol(),
            '(' | ')' | '[' | ']' | ',' | ':' | '.' => Token::Mark(first),
            _ => Token::Invalid("this character is not part of Lingo"),
        }
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(is_blank);
            if self.eat("--") {
                while self.character_in_line().is_some() {}
            } else if !self.eat_continuation() {
                return;
            }
        }
    }

    fn eat_continuation(&mut self) -> bool {
        let after = after_continuation(self.rest);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    /// Even strings and comments go on after a continuation.
    fn character_in_line(&mut self) -> Option<char> {
        while self.eat_continuation() {}
        let next = self.rest.chars().next().filter(|next| !LINE_ENDS.contains(next))?;
        self.take(next.len_utf8());
        Some(next)
    }

    fn string(&mut self) -> Token<'a> {
        let mut text = String::new();
        loop {
            match self.character_in_line() {
                Some('"') => return Token::String(text.into()),
                Some(character) => text.push(character),
                None => return Token::Invalid("this string has no closing quote"),
            }
        }
    }

    fn symbol(&mut self) -> Token<'a> {
        self.skip_blanks();
        match self.name() {
            "" => Token::Invalid("a name must follow `#`"),
            name => Token::Symbol(name),
        }
    }

    fn name(&mut self) -> &'a str {
        let ends = |&(index, letter): &(usize, char)| {
            !(is_name_letter(letter) || letter == '.' && self.dialect.dots_in_names)
                || after_continuation(&self.rest[index..]).is_some()
        };
        let length = self.rest.char_indices().find(ends).map_or(self.rest.len(), |end| end.0);
        self.take(length)
    }

    fn number(&mut self) -> Token<'a> {
        let mut rest = after_digits(self.rest);
        // The stop in `1..5` and `5.string` is not a decimal point.
        if let Some(fraction) = rest.strip_prefix('.')
            && (after_exponent(fraction).is_some()
                || !fraction.starts_with(|next: char| next == '.' || next.is_alphabetic()))
        {
            rest = after_digits(fraction);
        }
        rest = after_exponent(rest).unwrap_or(rest);
        let text = self.take(self.rest.len() - rest.len());
        let number = text.parse().map(Token::Integer).or_else(|_| text.parse().map(Token::Float));
        number.unwrap_or(Token::Invalid("this is not a number"))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}

fn is_blank(character: char) -> bool {
    (character.is_whitespace() || character.is_control() || character == '\u{FEFF}')
        && !LINE_ENDS.contains(&character)
}

fn is_name_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|digit: char| digit.is_ascii_digit())
}

fn after_exponent(text: &str) -> Option<&str> {
    let signed = text.strip_prefix(['e', 'E'])?;
    let digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    starts_with_digit(digits).then(|| after_digits(digits))
}

fn after_line_end(text: &str) -> Option<&str> {
    text.strip_prefix("\r\n").or_else(|| text.strip_prefix(LINE_ENDS))
}

fn after_continuation(text: &str) -> Option<&str> {
    after_line_end(text.strip_prefix(CONTINUATIONS)?.trim_start_matches(is_blank))
}
