//! What the jumps of a handler say about its shape.

use lingo::bytecode::Instruction::{self, Jump, JumpIfFalse};

pub struct Jumps<'a> {
    code: &'a [Instruction],
    /// By target: the last jump that skips forwards to it.
    last_skip: Vec<Option<usize>>,
    /// By target: the last jump back to it.
    last_return: Vec<Option<usize>>,
}

impl<'a> Jumps<'a> {
    pub fn of(code: &'a [Instruction]) -> Self {
        let (mut last_skip, mut last_return) = (vec![None; code.len()], vec![None; code.len()]);
        for (position, instruction) in code.iter().enumerate() {
            let (table, target) = match *instruction {
                Jump(target) if target as usize <= position => (&mut last_return, target),
                Jump(target) if target as usize == position + 1 => continue,
                Jump(target) | JumpIfFalse(target) => (&mut last_skip, target),
                _ => continue,
            };
            if let Some(source) = table.get_mut(target as usize) {
                *source = Some(position);
            }
        }
        Self { code, last_skip, last_return }
    }

    pub fn is_skipped_to(&self, position: usize) -> bool {
        self.last_skip.get(position).is_some_and(Option::is_some)
    }

    /// The jump that closes the loop whose test begins at `top`.
    pub fn loop_end(&self, top: usize) -> Option<usize> {
        *self.last_return.get(top)?
    }

    /// Where the branch between `test` and `skip` goes on, if it ends by jumping over an
    /// alternative. A jump that a statement within the branch can avoid is that statement's own.
    pub fn over_alternative(&self, test: usize, skip: usize) -> Option<usize> {
        let Some(&Jump(after)) = self.code.get(skip.checked_sub(1)?) else { return None };
        let is_own = *self.last_skip.get(skip)? == Some(test);
        (is_own && after as usize >= skip).then_some(after as usize)
    }
}
