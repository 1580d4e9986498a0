//! A value for each character of a text, stored where it changes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Neighbouring runs differ and none is empty, so equal texts have equal runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Runs<T> {
    first: T,
    changes: Vec<(usize, T)>,
}

impl<T: Clone + Default + PartialEq> Runs<T> {
    pub fn uniform(value: T) -> Self {
        Self { first: value, changes: Vec::new() }
    }

    /// From values with their starts. A later one hides those that start at or after it.
    pub fn new(starts: impl IntoIterator<Item = (usize, T)>, length: usize) -> Self {
        let mut starts = starts.into_iter();
        let mut runs = Self::uniform(starts.next().map(|(_, value)| value).unwrap_or_default());
        for (start, value) in starts.filter(|&(start, _)| start < length) {
            while runs.changes.pop_if(|(last, _)| *last >= start).is_some() {}
            if start == 0 {
                runs.first = value;
            } else if *runs.at(start) != value {
                runs.changes.push((start, value));
            }
        }
        runs
    }

    pub fn at(&self, position: usize) -> &T {
        let passed = self.changes.partition_point(|&(start, _)| start <= position);
        self.changes[..passed].last().map_or(&self.first, |(_, value)| value)
    }

    pub fn starts(&self) -> impl Iterator<Item = (usize, &T)> {
        let changes = self.changes.iter().map(|(start, value)| (*start, value));
        std::iter::once((0, &self.first)).chain(changes)
    }

    /// Replaces `range` by runs that start at 0 and span `inserted` characters.
    pub fn splice(
        &mut self,
        range: Range<usize>,
        runs: impl IntoIterator<Item = (usize, T)>,
        inserted: usize,
        new_length: usize,
    ) {
        let end = range.start + inserted;
        let before = self.starts().filter(|&(start, _)| start < range.start);
        let after = self.starts().filter(|&(start, _)| start > range.end);
        let after = after.map(|(start, value)| (start - range.end + end, value));
        let after = std::iter::once((end, self.at(range.end))).chain(after);
        let owned = |(start, value): (usize, &T)| (start, value.clone());
        let middle = runs.into_iter().map(|(start, value)| (range.start + start, value));
        *self = Self::new(before.map(owned).chain(middle).chain(after.map(owned)), new_length);
    }

    /// An empty text keeps one value, for what is typed next; that one changes too.
    pub fn change(&mut self, range: Range<usize>, length: usize, mut change: impl FnMut(&mut T)) {
        let inside = self.starts().filter(|&(start, _)| start > range.start && start < range.end);
        let changed: Vec<(usize, T)> = std::iter::once((range.start, self.at(range.start)))
            .chain(inside)
            .map(|(start, value)| {
                let mut value = value.clone();
                change(&mut value);
                (start - range.start, value)
            })
            .collect();
        self.splice(range.clone(), changed, range.len(), length);
    }
}
