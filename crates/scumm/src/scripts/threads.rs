//! The slots in which scripts run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::{Outcome, ScriptError};

const SLOTS: usize = 80;
const LOCALS: usize = 25;

/// Where a script's code is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Source {
    Global(i32),
    Local { room: u8, number: i32 },
    Entry(u8),
    Exit(u8),
    Object { room: u8, number: i32, carried: bool },
}

impl Source {
    pub fn is_script(self, script: i32) -> bool {
        matches!(self, Self::Global(number) | Self::Local { number, .. } if number == script)
    }

    pub fn is_object(self, object: i32) -> bool {
        matches!(self, Self::Object { number, .. } if number == object)
    }

    /// Whether it ends when the room is left.
    pub fn belongs_to_room(self) -> bool {
        !matches!(self, Self::Global(_) | Self::Object { carried: true, .. })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Global(number) => write!(out, "script {number}"),
            Self::Local { number, .. } => write!(out, "local script {number}"),
            Self::Entry(_) => write!(out, "entry script"),
            Self::Exit(_) => write!(out, "exit script"),
            Self::Object { number, .. } => write!(out, "script of object {number}"),
        }
    }
}

/// Names one run of a script, even after its slot has gone to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ThreadId {
    pub slot: usize,
    serial: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Traits {
    pub resists_freezing: bool,
    /// Starting it does not stop another run of the same script.
    pub recursive: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Thread {
    pub id: ThreadId,
    pub source: Source,
    pub traits: Traits,
    /// Of the next instruction.
    pub offset: usize,
    /// Of the instruction that ran last.
    pub last_offset: usize,
    pub locals: [i32; LOCALS],
    /// In jiffies.
    pub delay: u32,
    pub freezes: u32,
    /// It has had its turn in this frame.
    pub has_run: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Threads {
    slots: Vec<Option<Thread>>,
    started: u64,
}

impl Threads {
    /// Takes the lowest free slot. Scripts run in the order of their slots.
    pub fn add(
        &mut self,
        source: Source,
        offset: usize,
        traits: Traits,
        arguments: &[i32],
    ) -> Outcome<ThreadId> {
        self.slots.resize(SLOTS, None);
        let slot = self.slots.iter().position(Option::is_none);
        self.started += 1;
        let id = ThreadId { slot: slot.ok_or(ScriptError::NoFreeSlot)?, serial: self.started };
        self.slots[id.slot] = Some(Thread {
            id,
            source,
            traits,
            offset,
            last_offset: offset,
            locals: std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0)),
            delay: 0,
            freezes: 0,
            has_run: true,
        });
        Ok(id)
    }

    pub fn get(&self, id: ThreadId) -> Option<&Thread> {
        self.slots.get(id.slot)?.as_ref().filter(|thread| thread.id == id)
    }

    pub fn get_mut(&mut self, id: ThreadId) -> Option<&mut Thread> {
        self.slots.get_mut(id.slot)?.as_mut().filter(|thread| thread.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Thread> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Thread> {
        self.slots.iter_mut().flatten()
    }

    pub fn stop(&mut self, is_chosen: impl Fn(&Thread) -> bool) {
        for slot in &mut self.slots {
            slot.take_if(|thread| is_chosen(thread));
        }
    }

    pub fn is_running(&self, script: i32) -> bool {
        self.iter().any(|thread| thread.source.is_script(script))
    }

    pub fn count_down_delays(&mut self) {
        for thread in self.iter_mut().filter(|thread| thread.freezes == 0) {
            thread.delay = thread.delay.saturating_sub(1);
        }
    }

    /// The first from `slot` on that has its turn to come.
    pub fn next_ready(&self, slot: usize) -> Option<ThreadId> {
        let is_ready =
            |thread: &&Thread| !thread.has_run && thread.freezes == 0 && thread.delay == 0;
        self.slots.iter().skip(slot).flatten().find(is_ready).map(|thread| thread.id)
    }
}
