//! Each target, on a few damaged copies of the repository's own files.

use footlight_fuzzing::{Seeds, TARGETS, Target};
use test_support::{Failed, Trial, corpus_test, repository};

/// The repository has no file for these.
const FROM_THE_CORPUS: [&str; 2] = ["afterburner", "font"];

pub fn tests() -> Vec<Trial> {
    let test = |target: &'static Target| {
        let name = format!("mutations::{}", target.name);
        match FROM_THE_CORPUS.contains(&target.name) {
            true => corpus_test(name, |corpus| {
                survives(target, Seeds::under(target, &[corpus.join("games")]))
            }),
            false => Trial::test(name, || survives(target, Seeds::bundled(target))),
        }
    };
    let shims = Trial::test("mutations::every_target_has_a_shim", || {
        let manifest = std::fs::read_to_string(repository().join("fuzz/Cargo.toml"))?;
        for Target { name, .. } in TARGETS {
            assert!(manifest.contains(&format!("path = \"targets/{name}.rs\"")), "{name}");
        }
        Ok(())
    });
    TARGETS.iter().map(test).chain([shims]).collect()
}

fn survives(target: &Target, seeds: Seeds) -> Result<(), Failed> {
    let count = match target.name {
        "scumm_resources" => 1,
        "afterburner" => 3,
        "movie" | "player" | "recording" | "scumm_vm" => 6,
        "container" | "font" | "lingo_vm" | "state" => 12,
        _ => 150,
    };
    let mut accepted = 0;
    for number in 0..count {
        let (seed, input) = seeds.case(target, number);
        let outcome = std::panic::catch_unwind(|| (target.run)(&input));
        accepted += outcome.map_err(|_| format!("case {number}, from {}", seed.name))?.iter().len();
    }
    assert!(accepted > 0, "no input got past the first checks");
    Ok(())
}
