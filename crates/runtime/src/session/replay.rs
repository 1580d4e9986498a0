//! Saving and loading a session, and recording and replaying it.

use footlight_core::{Fault, Input, Settings, Time};

use super::Session;
use super::rewind::Visit;
use crate::time_machine::{Agenda, Deed, Mark, Recorder};
use crate::{Recording, Refusal, SaveState, Title};

/// A recording that is being played.
pub(super) struct Replay {
    name: String,
    /// The time of the last checksum that was right. `None` once one has been wrong.
    agreed_at: Option<Time>,
}

impl Session {
    /// It fails only while the title is waiting for a file.
    pub fn save_state(&self, title: &Title) -> Result<SaveState, Refusal> {
        match self.agenda.position.is_waiting_for_file() {
            true => Err(Refusal::WaitingForFile),
            false => Ok(SaveState::of(title, self.engine.as_ref(), self.hands.clone())),
        }
    }

    /// Ends any input script or replay. The history and any recording begin afresh. A state that is
    /// refused changes nothing.
    pub fn load_state(&mut self, title: &Title, state: &SaveState) -> Result<(), Refusal> {
        self.engine = state.load(title, self.engine.as_ref())?;
        self.engine.inputs().take_log();
        (self.agenda, self.hands) = (Agenda::at(Mark::at(self.now())), state.hands.clone());
        (self.script, self.replay, self.visit, self.has_quit) = (None, None, None, false);
        self.note_jump();
        self.recorder.iter_mut().for_each(|recorder| recorder.begin_again(state.clone()));
        if let Some(history) = &self.history {
            self.keep_history(history.budget());
        }
        Ok(())
    }

    /// Lets go of the buttons and keys that the title believes to be down. After a load or a
    /// rewind, the user is no longer holding them.
    pub fn release_hands(&mut self) {
        for release in self.hands.releases().to_vec() {
            self.send(Time::ZERO, release);
        }
    }

    /// Records from here on. `settings` are those that the title was started with.
    pub fn record(&mut self, title: &Title, settings: &Settings) -> Result<(), Refusal> {
        self.leave_line();
        let mut recorder = Recorder::new(title, settings);
        if self.has_begun || self.jumps > 0 {
            recorder.begin_again(self.save_state(title)?);
        }
        self.recorder = Some(recorder);
        Ok(())
    }

    /// All that has been recorded up to the time on show, which becomes the present.
    pub fn recording(&mut self) -> Option<Recording> {
        self.recorder.as_ref()?;
        self.leave_line();
        Some(self.recorder.as_ref()?.finished(self.engine.as_mut(), self.agenda.position))
    }

    pub fn stop_recording(&mut self) {
        self.recorder = None;
    }

    /// Follows a recording in place of live input, and reports under `name` where it diverges.
    ///
    /// The title must have been started with [`Recording::settings`]. If a state has been loaded
    /// since, the replay carries on from that state's time.
    pub fn replay(
        &mut self,
        title: &Title,
        recording: &Recording,
        name: &str,
    ) -> Result<(), Refusal> {
        recording.check(title)?;
        let resumed = (self.jumps > 0).then(|| self.now());
        if let (None, Some(start)) = (resumed, &recording.start) {
            self.load_state(title, start)?;
            // They were taken in after the start, and so are in the journal.
            self.engine.inputs().take_waiting();
        }
        let is_ahead = |time: Time| resumed.is_none_or(|resumed| time > resumed);
        for &(at, input) in recording.journal.inputs.iter().filter(|(at, _)| is_ahead(*at)) {
            self.engine.inputs().push(at, input);
        }
        let deeds = recording.journal.deeds.iter().filter(|(mark, _)| is_ahead(mark.time));
        self.agenda.deeds = deeds.cloned().collect();
        self.replay = Some(Replay { name: name.to_owned(), agreed_at: Some(self.now()) });
        Ok(())
    }

    pub fn is_replaying(&self) -> bool {
        !self.agenda.deeds.is_empty()
    }

    /// As [`Engine::send`](crate::Engine::send), for what the user does: it is ignored during a
    /// replay, and makes a time that has been rewound to the present. At a debugger's halt in
    /// the past, it waits for the present instead.
    pub fn send(&mut self, at: Time, input: Input) {
        if self.halt().is_none() {
            self.branch();
        }
        if !self.is_replaying() {
            let (engine, position) = match &mut self.visit {
                Some(Visit { present, .. }) => (&mut present.engine, present.position),
                None => (&mut self.engine, self.agenda.position),
            };
            engine.send(position.time_for_input(at), input);
        }
    }

    /// As [`Engine::execute`](crate::Engine::execute), which the history and a recording do not
    /// hear of.
    pub fn execute(&mut self, statement: &str) -> Result<(), Fault> {
        self.leave_line();
        self.engine.execute(statement)?;
        let deed = (self.agenda.position, Deed::Statement(statement.to_owned()));
        self.journals().for_each(|journal| journal.deeds.push(deed.clone()));
        self.agenda.note_statement();
        self.has_begun = true;
        Ok(())
    }

    /// Where the replay next has something to do.
    pub(crate) fn next_mark(&self) -> Option<Mark> {
        self.agenda.deeds.front().map(|(mark, _)| *mark)
    }

    pub(super) fn do_due_deeds(&mut self) {
        while let Some((mark, deed)) = self.agenda.take_due() {
            match deed {
                Deed::Statement(statement) => {
                    self.execute(&statement).unwrap_or_else(|fault| self.record_error(&fault));
                }
                Deed::Checksum(expected) => {
                    let is_checked = self.replay.as_ref().is_some_and(|it| it.agreed_at.is_some());
                    let is_right = is_checked && self.engine.state_hash().0 == expected;
                    self.note_checksum(mark.time, is_right);
                }
            }
        }
        if self.has_quit && self.is_replaying() {
            self.agenda.deeds.clear();
            self.note_checksum(self.now(), false);
        }
    }

    fn note_checksum(&mut self, time: Time, is_right: bool) {
        let Some(Replay { name, agreed_at }) = &mut self.replay else { return };
        let Some(since) = agreed_at.take() else { return };
        if is_right {
            *agreed_at = Some(time);
            return;
        }
        let [since, time] = [since, time].map(Time::seconds_f64);
        let message = format!("the replay diverged between {since:.3} s and {time:.3} s");
        let fault = Fault::new(message, name.clone(), Vec::new());
        self.record_error(&fault);
    }
}
