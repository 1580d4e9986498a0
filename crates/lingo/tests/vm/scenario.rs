//! Runs a few scripts, in every way that must give the same result.

use std::rc::Rc;

use footlight_core::{Encoding, Output, StateHash, Time};
use footlight_lingo::bytecode::Script;
use footlight_lingo::compiler::compile_script;
use footlight_lingo::{Call, MovieScripts, Rules, ScriptKey, Stopped, Vm};
use test_support::Random;

use crate::host::TestHost;

pub struct Scenario {
    pub vm: Vm<TestHost>,
    scripts: Vec<Rc<Script>>,
}

impl Scenario {
    /// `source` is a movie script. Each `== name` in it begins a parent script.
    pub fn new(version: u16, source: &str) -> Self {
        let mut vm = Vm::new(TestHost::default(), Rules::new(version, Encoding::Windows1252));
        let mut scripts = Vec::new();
        for (key, part) in (0..).zip(format!("movie\n{source}").split("== ")) {
            let (name, text) = part.split_once('\n').unwrap();
            let script = Rc::new(compile_script(text, version).unwrap());
            let loaded = vm.load_script(
                script.clone(),
                name,
                name,
                ScriptKey { number: key, ..ScriptKey::default() },
            );
            vm.host.scripts.insert(name.into(), loaded);
            scripts.push(script);
        }
        vm.movie_scripts = MovieScripts::new(vec![vm.host.scripts["movie"]]);
        Self { vm, scripts }
    }

    pub fn begin(&mut self, statements: &str) {
        let handler = self.vm.compile_statements(statements, "Message").unwrap();
        self.vm.push_call(Call::new(handler, []));
    }

    /// Gives what was printed, and the errors, without stopping on the way.
    pub fn run(&mut self, statements: &str) -> Vec<String> {
        self.begin(statements);
        self.finish(|_| Time::NEVER)
    }

    /// `slice` is called whenever the VM is stopped, and gives the next limit.
    pub fn finish(&mut self, mut slice: impl FnMut(&mut Self) -> Time) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            let until = slice(self);
            let stopped = self.vm.run(until);
            for output in self.vm.diagnostics.take_output() {
                let Output::Print(text) = output else { panic!("{output:?}") };
                lines.push(text.trim_start_matches("-- ").to_owned());
            }
            match stopped {
                Stopped::Idle => return lines,
                Stopped::Limit | Stopped::Returned(_) => {}
                Stopped::Suspended | Stopped::Waiting | Stopped::Line(_) => {
                    lines.push("suspended".into())
                }
                Stopped::Error(error) => lines.push(format!("error: {}", error.message)),
            }
        }
    }

    /// Replaces the VM with one that was read back from text, after a collection.
    fn reload(&mut self) {
        let hash = self.vm.state_hash();
        self.vm.collect().unwrap();
        self.reload_changed(|text| text).unwrap();
        assert_eq!(self.vm.state_hash(), hash);
    }

    pub fn reload_changed(&mut self, change: fn(String) -> String) -> serde_json::Result<()> {
        let saved = serde_json::from_str(&change(serde_json::to_string(&self.vm.save())?))?;
        self.vm = Vm::restore(saved, |key| self.scripts.get(key.number as usize).cloned()).unwrap();
        Ok(())
    }

    fn run_sliced(
        &mut self,
        statements: &str,
        longest: u64,
        between: fn(&mut Self),
    ) -> (Vec<String>, StateHash) {
        let mut random = Random(longest);
        self.begin(statements);
        let lines = self.finish(|scenario| {
            between(scenario);
            scenario.vm.clock + Time::from_micros(1 + random.below(longest))
        });
        (lines, self.vm.state_hash())
    }
}

/// Runs `statements` straight through, cloned at every stop, and saved and loaded at random ones.
#[track_caller]
pub fn check_with(version: u16, source: &str, statements: &str, expected: &[&str]) {
    const MOST_SLICES: u64 = 40;
    let scenario = || Scenario::new(version, source);
    let mut straight = scenario();
    let outcome = (straight.run(statements), straight.vm.state_hash());
    assert_eq!(outcome.0, expected);
    let longest = 1 + straight.vm.clock.flicks() / Time::from_micros(MOST_SLICES).flicks();
    let cloned =
        scenario().run_sliced(statements, longest, |scenario| scenario.vm = scenario.vm.clone());
    assert_eq!(cloned, outcome, "with clones");
    assert_eq!(
        scenario().run_sliced(statements, longest + 1, Scenario::reload),
        outcome,
        "with reloads"
    );
}

/// Runs the handler `main` of `source`, in MX 2004.
#[track_caller]
pub fn check(source: &str, expected: &[&str]) {
    check_with(1000, source, "main()", expected);
}

/// Runs the handler `main` of `source`, in Director 4.
#[track_caller]
pub fn check_old(source: &str, expected: &[&str]) {
    check_with(400, source, "main()", expected);
}
