//! Commands that wait for a marker in the music, or for a time.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Command, STEPS_PER_SECOND};

/// Triggers and their commands, together.
const MOST_ENTRIES: usize = 63;
const MOST_DEFERRED: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trigger {
    pub sound: u16,
    pub marker: u8,
    commands: VecDeque<Command>,
    /// The script has said that no more commands follow.
    is_complete: bool,
}

/// Only the first trigger is looked at: the others wait behind it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Queue {
    triggers: VecDeque<Trigger>,
    /// The commands whose turn has come.
    due: VecDeque<Command>,
    /// Each with the steps that it has still to wait.
    deferred: Vec<(u32, Command)>,
}

impl Queue {
    pub fn add_trigger(&mut self, sound: u16, marker: u8) -> Option<()> {
        let trigger = Trigger { sound, marker, commands: VecDeque::new(), is_complete: false };
        self.has_room().then(|| self.triggers.push_back(trigger))
    }

    /// Adds to the last trigger.
    pub fn add_command(&mut self, command: Command) -> Option<()> {
        let has_room = self.has_room();
        let trigger = self.triggers.back_mut()?;
        if command.is_end() {
            trigger.is_complete = true;
            return Some(());
        }
        has_room.then(|| trigger.commands.push_back(command))
    }

    pub fn defer(&mut self, hundredths: u16, command: Command) -> Option<()> {
        let steps = u32::from(hundredths) * STEPS_PER_SECOND / 100;
        (self.deferred.len() < MOST_DEFERRED).then(|| self.deferred.push((steps, command)))
    }

    pub fn clear(&mut self) {
        self.triggers.clear();
        self.due.clear();
    }

    pub fn first(&self) -> Option<&Trigger> {
        self.triggers.front()
    }

    pub fn complete_triggers(&self) -> usize {
        self.triggers.iter().filter(|trigger| trigger.is_complete).count()
    }

    pub fn will_start(&self, sound: u16) -> bool {
        let queued = self.triggers.iter().flat_map(|trigger| &trigger.commands);
        let deferred = self.deferred.iter().map(|(_, command)| command);
        queued.chain(&self.due).chain(deferred).any(|command| command.starts() == Some(sound))
    }

    pub fn pass_marker(&mut self, sound: u16, marker: u8) {
        let is_followed = self.triggers.len() > 1;
        let is_met = |trigger: &mut Trigger| {
            (trigger.is_complete || is_followed)
                && (trigger.sound, trigger.marker) == (sound, marker)
        };
        self.due.extend(self.triggers.pop_front_if(is_met).into_iter().flat_map(|it| it.commands));
    }

    pub fn step(&mut self) {
        self.deferred.iter_mut().for_each(|(steps, _)| *steps = steps.saturating_sub(1));
        let due = self.deferred.extract_if(.., |(steps, _)| *steps == 0);
        self.due.extend(due.map(|(_, command)| command));
    }

    pub fn take_due(&mut self) -> Option<Command> {
        self.due.pop_front()
    }

    fn has_room(&self) -> bool {
        self.triggers.iter().map(|trigger| 1 + trigger.commands.len()).sum::<usize>() < MOST_ENTRIES
    }
}
