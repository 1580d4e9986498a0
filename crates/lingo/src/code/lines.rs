//! Code that stops before each line, for a debugger. Other code has no trace of this.

use std::cell::OnceCell;
use std::fmt::Debug;
use std::hash::BuildHasher;
use std::rc::Rc;

use footlight_core::inspection::ScriptId;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::{Code, Origin};
use crate::bytecode::Script;

/// Bytecode has no lines of its own: they are those of whatever listing the user is shown.
pub trait LineFinder: Debug {
    /// For each handler, its lines in the order of their positions.
    fn lines(&self, script: &Script) -> Vec<Vec<LineStart>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineStart {
    /// The index of the line's first instruction.
    pub position: usize,
    pub number: u32,
}

#[derive(Debug)]
pub(super) struct Lines {
    finder: Rc<dyn LineFinder>,
    identity: ScriptId,
    starts: OnceCell<Vec<Vec<LineStart>>>,
}

impl Code {
    /// Only the scripts that the host loaded have one.
    pub fn identity(&self) -> Option<ScriptId> {
        match (&self.lines, &self.source.origin) {
            (Some(lines), _) => Some(lines.identity),
            (_, origin @ Origin::Host { .. }) => {
                Some(ScriptId(Xxh3DefaultBuilder.hash_one(origin)))
            }
            _ => None,
        }
    }

    /// The same code, to be lowered afresh: with stops at its lines, or without.
    pub fn with_lines(&self, finder: Option<&Rc<dyn LineFinder>>) -> Self {
        let lines = |(finder, identity)| Lines { finder, identity, starts: OnceCell::new() };
        Self {
            source: self.source.clone(),
            script: self.script.clone(),
            factory_name: self.factory_name,
            handler_names: self.handler_names.clone(),
            properties: self.properties.clone(),
            routines: vec![OnceCell::new(); self.routines.len()],
            lines: finder.cloned().zip(self.identity()).map(lines),
        }
    }

    pub(super) fn line_starts(&self, handler: u32) -> &[LineStart] {
        let Some(Lines { finder, starts, .. }) = &self.lines else { return &[] };
        let starts = starts.get_or_init(|| finder.lines(&self.script));
        starts.get(handler as usize).map_or(&[], Vec::as_slice)
    }
}
