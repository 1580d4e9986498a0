//! A place in a script's text.

use super::Parsed;
use crate::scumm::names::is_in_word;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        taken
    }

    /// The next character that is not in a space or a comment.
    pub fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        if self.rest.starts_with('#') {
            self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
        self.rest.chars().next()
    }

    /// The very next character.
    pub fn character(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.advance(character.len_utf8());
        Some(character)
    }

    /// Takes the symbol if no space comes before it.
    pub fn take_adjacent(&mut self, symbol: &str) -> bool {
        self.rest.starts_with(symbol) && !self.advance(symbol.len()).is_empty()
    }

    pub fn take(&mut self, symbol: &str) -> bool {
        let mut ahead = *self;
        ahead.peek();
        let is_there = ahead.take_adjacent(symbol);
        if is_there {
            *self = ahead;
        }
        is_there
    }

    /// Takes the first of the symbols that is there, and gives what goes with it.
    pub fn take_any<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(symbol, _)| self.take(symbol)).map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.peek();
        let length = self.rest.find(|it| !is_in_word(it)).unwrap_or(self.rest.len());
        Some(self.advance(length)).filter(|word| !word.is_empty())
    }

    pub fn expect_word(&mut self, what: &str) -> Parsed<&'a str> {
        self.word().ok_or_else(|| self.expected(what))
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        ahead.word() == Some(word) && self.take(word)
    }

    /// Whether no more operands follow.
    pub fn is_at_end(&mut self) -> bool {
        matches!(self.peek(), None | Some('\n' | ';' | '}' | '{' | ')'))
    }

    pub fn expected(&mut self, what: &str) -> String {
        self.peek();
        match self.rest.lines().next().filter(|line| !line.is_empty()) {
            Some(found) => format!("expected {what}, found {found:?}"),
            None => format!("expected {what} before the end of the line"),
        }
    }
}
