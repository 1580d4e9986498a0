//! The state of a compilation, and its ways of looking at tokens.

use super::control::Enclosing;
use super::dialect::Dialect;
use super::keyword::Keyword;
use super::lexer::{Spanned, Token, locate, tokenize};
use super::recovery::Recovery;
use super::variables::Variables;
use super::{Scope, SyntaxError};
use crate::bytecode::{Instruction, Operator, Script};

/// Keeps the Rust stack small whatever the source.
const DEEPEST_NESTING: usize = 128;

pub type Code = Vec<Instruction>;
pub type Parsed<T> = Result<T, Failure>;

/// A syntax error before its line is known. Many are dropped for another way to read the tokens.
#[derive(Debug)]
pub struct Failure {
    offset: usize,
    message: String,
}

impl Failure {
    /// Of two ways to misread something, the one that got further is likelier to be meant.
    pub fn or_later(self, other: Self) -> Self {
        if other.offset > self.offset { other } else { self }
    }

    pub fn located(self, source: &str) -> SyntaxError {
        let (line, column) = locate(source, self.offset);
        SyntaxError { line, column, message: self.message }
    }
}

pub struct Parser<'a> {
    pub source: &'a str,
    pub tokens: Vec<Spanned<'a>>,
    pub position: usize,
    pub dialect: Dialect,
    pub variables: Variables,
    /// The code of the handler so far.
    pub code: Code,
    /// The statements that are open, outermost first.
    pub enclosing: Vec<Enclosing>,
    /// Whether an `of` after this expression belongs to what contains it, as in `char x of y`.
    pub of_is_awaited: bool,
    /// Whether an expression ends quietly before an operator whose operand cannot be read.
    pub lenient: bool,
    /// Whether an `end if` after a one-line `if` is its own, even inside the block of another.
    pub end_if_is_innermost: bool,
    pub recovery: Recovery,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, scope: Scope, version: u16) -> Self {
        let dialect = Dialect::of(version);
        Self {
            source,
            tokens: tokenize(source, dialect),
            position: 0,
            dialect,
            variables: Variables::new(scope),
            code: Code::new(),
            enclosing: Vec::new(),
            of_is_awaited: false,
            lenient: false,
            end_if_is_innermost: false,
            recovery: Recovery::default(),
            depth: 0,
        }
    }

    pub fn run(mut self, rule: fn(&mut Self) -> Parsed<Script>) -> Result<Script, SyntaxError> {
        rule(&mut self).map_err(|failure| failure.located(self.source))
    }

    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST_NESTING {
            return Err(self.failure("this is nested too deeply"));
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    pub fn awaiting_of<T>(&mut self, awaited: bool, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.of_is_awaited, awaited);
        let result = rule(self);
        self.of_is_awaited = outer;
        result
    }

    fn spanned(&self, ahead: usize) -> &Spanned<'a> {
        &self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self, ahead: usize) -> &Token<'a> {
        &self.spanned(ahead).token
    }

    pub fn keyword(&self, ahead: usize) -> Option<Keyword> {
        match self.peek(ahead) {
            Token::Word(_, keyword) => *keyword,
            _ => None,
        }
    }

    pub fn advance(&mut self, count: usize) {
        self.position = (self.position + count).min(self.tokens.len() - 1);
    }

    pub fn is(&self, ahead: usize, wanted: impl Wanted) -> bool {
        wanted.matches(self.peek(ahead))
    }

    pub fn eat(&mut self, wanted: impl Wanted) -> bool {
        let found = self.is(0, wanted);
        self.advance(found.into());
        found
    }

    pub fn eat_both(&mut self, first: Keyword, second: Keyword) -> bool {
        let found = self.is(0, first) && self.is(1, second);
        self.advance(2 * usize::from(found));
        found
    }

    pub fn expect(&mut self, wanted: impl Wanted) -> Parsed<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("`{}`", wanted.text()))) }
    }

    pub fn word(&mut self) -> Parsed<&'a str> {
        let Token::Word(word, _) = *self.peek(0) else { return Err(self.expected("a name")) };
        self.advance(1);
        Ok(word)
    }

    pub fn is_line_end(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), Token::LineEnd | Token::End)
    }

    /// A statement in a one-line `if` may end before its line does.
    pub fn is_statement_end(&self, ahead: usize) -> bool {
        self.is_line_end(ahead)
            || self.is(ahead, Keyword::Else)
            || self.is(ahead, Keyword::End) && self.is(ahead + 1, Keyword::If)
    }

    /// How many line ends come before the next token of any other kind.
    pub fn line_ends_ahead(&self) -> usize {
        (0..).take_while(|&ahead| *self.peek(ahead) == Token::LineEnd).count()
    }

    pub fn skip_line_ends(&mut self) {
        self.advance(self.line_ends_ahead());
    }

    pub fn skip_rest_of_line(&mut self) {
        while !self.is_line_end(0) {
            self.advance(1);
        }
    }

    pub fn failure(&self, message: impl Into<String>) -> Failure {
        Failure { offset: self.spanned(0).start, message: message.into() }
    }

    pub fn expected(&self, wanted: &str) -> Failure {
        let Spanned { token, start, end } = self.spanned(0);
        let found = match token {
            Token::Invalid(reason) => return self.failure(*reason),
            Token::LineEnd => "the end of the line".into(),
            Token::End => "the end of the text".into(),
            Token::String(_) => "a string".into(),
            Token::Symbol(_) => "a symbol".into(),
            _ => format!("`{}`", &self.source[*start..*end]),
        };
        self.failure(format!("expected {wanted}, but found {found}"))
    }
}

/// A token that the grammar asks for.
pub trait Wanted: Copy {
    fn matches(self, token: &Token) -> bool;
    fn text(self) -> String;
}

impl Wanted for Keyword {
    fn matches(self, token: &Token) -> bool {
        matches!(token, Token::Word(_, Some(keyword)) if *keyword == self)
    }

    fn text(self) -> String {
        self.spelling()
    }
}

impl Wanted for char {
    fn matches(self, token: &Token) -> bool {
        match token {
            Token::Mark(mark) => *mark == self,
            Token::Operator(Operator::Equal) => self == '=',
            _ => false,
        }
    }

    fn text(self) -> String {
        self.into()
    }
}
