//! The movies that check themselves, all of which pass in Director 4.0.4.

use std::path::Path;

use footlight_runtime::{Plan, Settings, Time, open};
use test_support::{Trial, corpus_test, files_below};

use crate::known_failures::KnownFailures;
use crate::runner::{Run, run_every_way};

const FOLDER: &str = "conformance/D4-unit";
const MOVIES: [&str; 21] = [
    "T_EVNT01", "T_EVNT02", "T_EVNT03", "T_EVNT04", "T_EVNT05", "T_EVNT07", "T_EVNT08", "T_EVNT09",
    "T_EVNT10", "T_EVNT12", "T_EVNT13", "T_EVNT14", "T_EVNT15", "T_EVNT17", "T_EVNT19", "T_EVNT20",
    "T_LING01", "T_LING02", "T_LING03", "T_PLAY01", "T_SPRT01",
];
/// Each pauses when it is done, well within this.
const DURATION: Time = Time::from_seconds(30);

pub fn tests(known_failures: &KnownFailures) -> Vec<Trial> {
    let test = |name: String, movie: &'static str, check: fn(&Run, &Path) -> Result<(), String>| {
        let judge = known_failures.judge(&name);
        corpus_test(name, move |corpus| {
            let folder = corpus.join(FOLDER);
            judge(play(&folder, movie).and_then(|run| check(&run, &folder)))
        })
    };
    let mut tests = Vec::from(MOVIES.map(|movie| test(format!("{FOLDER}/{movie}"), movie, passes)));
    tests.push(test(format!("{FOLDER}/SCRBASE"), "T_SPRT01", captures_what_director_did));
    tests
}

fn play(folder: &Path, movie: &str) -> Result<Run, String> {
    let path = folder.join(format!("{movie}.DIR"));
    let mut plan = Plan::default();
    plan.duration = Some(DURATION);
    run_every_way(
        || open(&path, Settings::default()).map_err(|error| error.to_string()),
        None,
        &plan,
    )
}

fn passes(run: &Run, _: &Path) -> Result<(), String> {
    let says = |words| run.output.contains(words);
    let has_failed = says("[FAIL]") || says("BUILDBOT:") || !run.report.errors.is_empty();
    if has_failed || !says("UTEndTest():") {
        return Err(format!("{}{:#?}", run.output, run.report.errors));
    }
    Ok(())
}

fn captures_what_director_did(run: &Run, folder: &Path) -> Result<(), String> {
    let files = files_below(&folder.join("SCRBASE"));
    if files.len() != run.captures.len() {
        return Err(format!("{} pictures were captured, not {}", run.captures.len(), files.len()));
    }
    for (file, (name, actual)) in files.iter().zip(&run.captures) {
        let expected = media::picture::decode_png(&std::fs::read(file).unwrap()).unwrap();
        if expected != *actual {
            let pixels = expected.pixels().iter().zip(actual.pixels());
            let wrong = pixels.filter(|(expected, actual)| expected != actual).count();
            return Err(format!("{name} differs from {} in {wrong} pixels", file.display()));
        }
    }
    Ok(())
}
