//! Timing by turns, and the table of results.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const TURNS: usize = 3;

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

#[derive(Default)]
pub struct Table {
    pub misses: usize,
}

impl Table {
    /// `detail` gives the two figures that the ratio is of.
    pub fn row(&mut self, name: &str, ratio: f64, target: Target, detail: &str) {
        let (is_met, bound) = match target {
            Target::AtMost(most) => (ratio <= most, format!("at most {most}")),
            Target::AtLeast(least) => (ratio >= least, format!("at least {least}")),
        };
        self.misses += usize::from(!is_met);
        let verdict = if is_met { "" } else { "MISSED" };
        println!("  {name:<26}{ratio:>9.2}x  {bound:<14}{verdict:<8}{detail}");
    }

    /// A row for the ratio of two times, in seconds.
    pub fn times(&mut self, name: &str, [first, second]: [f64; 2], target: Target) {
        let detail = format!("{:.1} ms and {:.1} ms", first * 1000.0, second * 1000.0);
        self.row(name, first / second, target, &detail);
    }
}

/// The least figure of each contestant. They take turns, so that a busy spell hinders all.
pub fn race<const N: usize>(mut contestants: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..TURNS {
        for (best, contestant) in best.iter_mut().zip(&mut contestants) {
            *best = best.min(contestant());
        }
    }
    best
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// What a command prints. It must succeed.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub const FOOTLIGHT: &str = env!("CARGO_BIN_EXE_footlight");

pub fn in_corpus(path: impl AsRef<Path>) -> PathBuf {
    test_support::corpus().expect("this benchmark needs the corpus").join(path)
}
