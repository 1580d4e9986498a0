//! Reading past mistakes, as the titles of Director 2 and 3 need: they shipped with words left over
//! at the ends of lines, blocks that never end, and lines that are not Lingo at all.

use super::keyword::Keyword;
use super::parser::{Failure, Parsed, Parser};

/// What becomes of a mistake.
#[derive(Debug, Default)]
pub struct Recovery {
    /// Whether the caller would rather have a script with gaps than none.
    pub is_allowed: bool,
    /// Set for the last reading of something that no strict reading could make out.
    pub is_active: bool,
    pub mistakes: Vec<Failure>,
}

impl Parser<'_> {
    /// Reads by `rule` once more, if that is allowed, and notes the mistakes instead of failing.
    pub fn read_past(&mut self, failure: Failure, rule: fn(&mut Self) -> Parsed<()>) -> Parsed<()> {
        if !self.recovery.is_allowed {
            return Err(failure);
        }
        self.recovery.is_active = true;
        let result = rule(self);
        self.recovery.is_active = false;
        result
    }

    pub fn forgive(&mut self, failure: Failure) -> Parsed<()> {
        if !self.recovery.is_active {
            return Err(failure);
        }
        self.recovery.mistakes.push(failure);
        Ok(())
    }

    /// A statement of a block. If it is forgiven, its line is left out.
    pub fn statement_or_gap(&mut self) -> Parsed<()> {
        let length = self.code.len();
        self.statement().or_else(|failure| {
            self.forgive(failure)?;
            self.truncate_code(length);
            self.skip_rest_of_line();
            Ok(())
        })
    }

    /// A handler's statements, in which an `else` may have lost its `if`.
    pub fn block_with_gaps(&mut self) -> Parsed<()> {
        self.block(|_| false)?;
        while self.is(0, Keyword::Else) {
            self.forgive(self.failure("this `else` has no `if`"))?;
            self.skip_rest_of_line();
            self.block(|_| false)?;
        }
        Ok(())
    }
}
