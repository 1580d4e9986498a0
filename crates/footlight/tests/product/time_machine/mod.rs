//! Save states, recordings, rewinding and video.

mod files;
mod fixtures;
mod processes;
mod rewinding;
mod video;

use test_support::{Trial, repository};

/// One for each engine, by the names of their cases under `tests/cases/walkthroughs`.
const SAMPLES: [(&str, &str); 2] = [("encore", "encore.dir"), ("late-moon", "late-moon")];

pub fn tests() -> Vec<Trial> {
    let parts = [files::tests, fixtures::tests, processes::tests, rewinding::tests, video::tests];
    parts.into_iter().flat_map(|tests| tests()).collect()
}

fn in_repository(path: &str) -> String {
    repository().join(path).display().to_string()
}

/// The paths of a sample and of its walkthrough.
fn sample((case, file): (&str, &str)) -> (String, String) {
    let input = in_repository(&format!("tests/cases/walkthroughs/{case}/input.txt"));
    (in_repository(&format!("samples/{file}")), input)
}
