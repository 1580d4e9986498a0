//! The list of cases that must fail.

use std::collections::BTreeSet;

use test_support::{Failed, Trial, repository};

const LIST: &str = "tests/known-failures.txt";

pub struct KnownFailures {
    names: BTreeSet<String>,
}

impl KnownFailures {
    pub fn read() -> Self {
        let text = std::fs::read_to_string(repository().join(LIST)).expect(LIST);
        let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let name = |line: &str| match line.trim().split_once(char::is_whitespace) {
            Some((name, _reason)) => name.to_owned(),
            None => panic!("{LIST} gives no reason for {line}"),
        };
        Self { names: lines.map(name).collect() }
    }

    /// Turns the result of a listed case around.
    pub fn judge(&self, name: &str) -> impl Fn(Result<(), String>) -> Result<(), Failed> + use<> {
        let is_listed = self.names.contains(name);
        move |result| match result {
            Ok(()) if is_listed => Err(format!("this passes now: take it out of {LIST}").into()),
            Err(_) if is_listed => Ok(()),
            result => Ok(result?),
        }
    }

    pub fn test_that_each_is_among(self, cases: &[Trial]) -> Trial {
        let mut unknown = self.names;
        unknown.retain(|name| cases.iter().all(|case| case.name() != name));
        Trial::test("known_failures_name_cases", move || match unknown.first() {
            Some(name) => Err(format!("{LIST} lists {name}, which is no case").into()),
            None => Ok(()),
        })
    }
}
