//! Feeds damaged input to every parser and both machines.
//!
//! A [`Target`] is a plain function of some bytes, which must return whatever they are. The quick
//! test, the `endurance` tool and the libFuzzer shims in `fuzz/` all call the same ones.

pub mod forging;
mod mutation;
mod seeds;
mod statements;
pub mod targets;
pub mod titles;

use test_support::Random;

pub use seeds::{Seed, Seeds};
pub use targets::{TARGETS, Target};

/// It must not be empty.
fn pick<'a, T>(random: &mut Random, choices: &'a [T]) -> &'a T {
    &choices[below(random, choices.len())]
}

/// 0 if the bound is.
fn below(random: &mut Random, bound: usize) -> usize {
    random.below(bound.max(1) as u64) as usize
}

/// Holds this process to a gigabyte, on Linux. It aborts if it needs more, and leaves no core file.
pub fn limit_memory() -> std::io::Result<()> {
    #[cfg(target_os = "linux")]
    for (resource, most) in [(rlimit::Resource::AS, 1 << 30), (rlimit::Resource::CORE, 0)] {
        let most = resource.get_soft()?.min(most);
        resource.set(most, most)?;
    }
    Ok(())
}
