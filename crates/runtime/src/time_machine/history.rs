//! The past of a running title: a journal, and snapshots from which to replay it.
//!
//! The snapshots are closest together around the time on show. When they outgrow the budget, the
//! one whose loss matters least goes, so the whole past stays within reach.

use std::collections::BTreeMap;

use footlight_core::inspection::Halt;
use footlight_core::{Engine, Limit, Stop, Time, Weight};

use super::{Agenda, Deed, Halts, Hands, Journal, Mark};

const BETWEEN_SNAPSHOTS: Time = Time::from_millis(500);
/// How far from the time on show a gap counts half as much as right beside it.
const NEAR: Time = Time::from_seconds(10);
/// The oldest past is forgotten once the journal takes more than one part in this many.
const JOURNAL_SHARE: usize = 4;
/// How far back the line that ran last is looked for.
const LONGEST_SEARCH: Time = Time::from_seconds(60);

/// An engine at some place in the history, with no input waiting.
pub(crate) struct Moment {
    pub engine: Box<dyn Engine>,
    pub hands: Hands,
    pub position: Mark,
    /// How many of the journal's inputs and deeds lie behind it.
    pub inputs: usize,
    pub deeds: usize,
    pub has_quit: bool,
}

impl Moment {
    fn copy(&self) -> Self {
        Self { engine: self.engine.snapshot(), hands: self.hands.clone(), ..*self }
    }

    fn time(&self) -> Time {
        self.position.time
    }

    fn is_within(&self, limit: Limit) -> bool {
        self.time() <= limit.time && self.engine.frames() <= limit.frames
    }
}

pub(crate) struct History {
    pub journal: Journal,
    /// In the order of their times. There is always one.
    snapshots: Vec<(Moment, Weight)>,
    budget: usize,
    /// What the snapshots hold in common: how many hold each thing, and its size.
    shared: BTreeMap<u64, (usize, usize)>,
    snapshot_bytes: usize,
}

impl History {
    pub fn new(budget: usize, engine: &dyn Engine, hands: &Hands, position: Mark) -> Self {
        let (journal, snapshots, shared) = Default::default();
        let mut history = Self { journal, snapshots, budget, shared, snapshot_bytes: 0 };
        history.keep(history.present(engine, hands, position));
        history
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn start(&self) -> Time {
        self.snapshots[0].0.time()
    }

    pub fn bytes(&self) -> usize {
        self.snapshot_bytes + self.journal_bytes()
    }

    /// To be told whenever the engine has played on in the present.
    pub fn note_position(&mut self, engine: &dyn Engine, hands: &Hands, position: Mark) {
        if self.wants_snapshot(position) {
            self.keep(self.present(engine, hands, position));
            self.forget_if_need_be();
        }
    }

    /// The latest moment within `limit`, or else the earliest of all. `shown` is the one on show.
    pub fn travel(&mut self, shown: Option<Moment>, limit: Limit) -> (Moment, Stop) {
        let within = self.snapshots.partition_point(|(moment, _)| moment.is_within(limit));
        let nearest = &self.snapshots[within.saturating_sub(1)].0;
        let shown = shown.filter(|shown| shown.is_within(limit) && shown.time() >= nearest.time());
        let mut moment = shown.unwrap_or_else(|| nearest.copy());
        loop {
            // Snapshots are left on the last of the way, since the next journey is likely to end near.
            let left = limit.time - moment.time();
            let leg = Time::from_flicks(left.flicks() / 2).max(BETWEEN_SNAPSHOTS).min(left);
            let time = moment.time() + leg;
            let stop = self.replay(&mut moment, Limit { time, ..limit }, None);
            if stop != Stop::Limit || moment.time() < time || moment.time() >= limit.time {
                return (moment, stop);
            }
            if self.wants_snapshot(moment.position) {
                self.keep(moment.copy());
            }
        }
    }

    /// The moment before the last line that began before `end`.
    pub fn line_before(&self, end: Mark) -> Option<Moment> {
        let earlier = self.snapshots.iter().rev().map(|(moment, _)| moment);
        let mut limit = end.limit();
        for start in earlier.skip_while(|moment| moment.time() >= end.time) {
            // Only the end of one replay tells which line was the last, so it takes a second.
            let mut last = None;
            let note = &mut |halt: &Halt| {
                let is_end = Some(*halt) == end.halt();
                last = if is_end { last } else { Some(*halt) };
                is_end
            };
            self.replay(&mut start.copy(), limit, Some(note));
            if let Some(last) = last {
                let mut moment = start.copy();
                self.replay(&mut moment, limit, Some(&mut |halt: &Halt| *halt == last));
                return Some(moment);
            }
            if end.time - start.time() > LONGEST_SEARCH {
                break;
            }
            limit = start.time().into();
        }
        None
    }

    /// Forgets what came after a moment.
    pub fn cut(&mut self, time: Time, inputs: usize, deeds: usize) {
        self.journal.inputs.truncate(inputs);
        self.journal.deeds.truncate(deeds);
        let is_later = |moment: &Moment| moment.time() > time || moment.deeds > deeds;
        while let [_, .., (last, _)] = &self.snapshots[..]
            && is_later(last)
        {
            self.remove(self.snapshots.len() - 1);
        }
    }

    fn present(&self, engine: &dyn Engine, hands: &Hands, position: Mark) -> Moment {
        let (mut engine, hands) = (engine.snapshot(), hands.clone());
        engine.inputs().take_waiting();
        let (inputs, deeds) = (self.journal.inputs.len(), self.journal.deeds.len());
        Moment { engine, hands, position, inputs, deeds, has_quit: false }
    }

    /// What the title says and sounds on the way has been said and sounded before.
    pub fn replay(&self, moment: &mut Moment, limit: Limit, mut halts: Halts) -> Stop {
        let engine = moment.engine.as_mut();
        engine.inputs().close_before(Time::ZERO);
        let ahead = self.journal.inputs[moment.inputs..].iter();
        for &(at, input) in ahead.take_while(|(at, _)| *at <= limit.time) {
            engine.inputs().push(at, input);
        }
        let mut agenda = Agenda::at(moment.position);
        agenda.deeds.extend(self.journal.deeds[moment.deeds..].iter().cloned());
        let mut stop = None;
        let stop = loop {
            while let Some((_, deed)) = agenda.take_due() {
                if let Deed::Statement(statement) = deed {
                    // It is in the journal because it compiled.
                    engine.execute(&statement).ok();
                    agenda.note_statement();
                }
                moment.deeds += 1;
            }
            match stop {
                Some(stop @ (Stop::Limit | Stop::Quit | Stop::WaitingForFile)) => break stop,
                Some(stop @ Stop::Line(_)) => break stop,
                _ => stop = agenda.run(engine, limit, halts.as_deref_mut()),
            }
        };
        engine.take_output();
        engine.take_audio();
        engine.inputs().take_waiting();
        let taken = engine.inputs().take_log();
        moment.hands.follow(&taken);
        moment.inputs += taken.len();
        (moment.position, moment.has_quit) = (agenda.position, stop == Stop::Quit);
        stop
    }

    fn wants_snapshot(&self, position: Mark) -> bool {
        let time = position.time;
        let next =
            self.snapshots.partition_point(|(moment, _)| moment.time() + BETWEEN_SNAPSHOTS <= time);
        let is_clear = |(moment, _): &(Moment, _)| moment.time() >= time + BETWEEN_SNAPSHOTS;
        position.is_on_the_clock() && self.snapshots.get(next).is_none_or(is_clear)
    }

    fn keep(&mut self, moment: Moment) {
        let (time, weight) = (moment.time(), moment.engine.weight());
        self.snapshot_bytes += weight.own;
        for &(key, size) in &weight.shared {
            let (holders, size) = self.shared.entry(key).or_insert((0, size));
            self.snapshot_bytes += if *holders == 0 { *size } else { 0 };
            *holders += 1;
        }
        let place = self.snapshots.partition_point(|(other, _)| other.time() < time);
        self.snapshots.insert(place, (moment, weight));
        while self.bytes() > self.budget
            && let Some(index) = self.least_needed(time)
        {
            self.remove(index);
        }
    }

    /// Never the first or the last.
    fn least_needed(&self, shown: Time) -> Option<usize> {
        let loss = |index: usize| {
            let [before, own, after] =
                [index - 1, index, index + 1].map(|it| self.snapshots[it].0.time());
            let distance = (shown - own).max(own - shown);
            (after - before).seconds_f64() / (distance + NEAR).seconds_f64()
        };
        (1..self.snapshots.len() - 1).min_by(|&one, &other| loss(one).total_cmp(&loss(other)))
    }

    fn remove(&mut self, index: usize) {
        let (_, weight) = self.snapshots.remove(index);
        self.snapshot_bytes -= weight.own;
        for (key, _) in weight.shared {
            let Some((holders, size)) = self.shared.get_mut(&key) else { continue };
            *holders -= 1;
            if *holders == 0 {
                self.snapshot_bytes -= *size;
                self.shared.remove(&key);
            }
        }
    }

    fn forget_if_need_be(&mut self) {
        while self.snapshots.len() > 1
            && (self.bytes() > self.budget || self.journal_bytes() > self.budget / JOURNAL_SHARE)
        {
            self.remove(0);
            let Moment { inputs, deeds, .. } = self.snapshots[0].0;
            self.journal.inputs.drain(..inputs);
            self.journal.deeds.drain(..deeds);
            for (moment, _) in &mut self.snapshots {
                moment.inputs -= inputs;
                moment.deeds -= deeds;
            }
        }
    }

    fn journal_bytes(&self) -> usize {
        size_of_val(&self.journal.inputs[..]) + size_of_val(&self.journal.deeds[..])
    }
}
