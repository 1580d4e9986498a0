//! Runs the games in `tests/scumm` in ScummVM and in Footlight, and compares the two.
//! `docs/testing.md` says how to write one.

mod case;
mod descumm;
mod oracle;
mod ours;
mod request;

use test_support::{Failed, Trial, files_below, repository};

use crate::case::Case;

fn main() {
    let folder = repository().join("tests/scumm");
    let can_run = std::env::var_os("FOOTLIGHT_REQUIRE_SCUMMVM").is_some() || oracle::is_installed();
    let mut tests = vec![Trial::test("instructions", descumm::gives_back_every_instruction)];
    for path in
        files_below(&folder).into_iter().filter(|it| it.extension() == Some("toml".as_ref()))
    {
        let name = path.strip_prefix(&folder).unwrap().with_extension("").display().to_string();
        tests.push(Trial::test(name, move || Case::read(&path)?.compare()));
    }
    test_support::run_waiting_tests(
        tests.into_iter().map(|it| it.with_ignored_flag(!can_run)).collect(),
    );
}

/// The error lists the lines that only one side has, each run after the last line that they share.
fn same_lines(
    left: &[String],
    right: &[String],
    left_name: &str,
    right_name: &str,
) -> Result<(), Failed> {
    const LOOK_AHEAD: usize = 24;
    let (mut left, mut right, mut shared, mut report) = (left, right, "the start", String::new());
    while !left.is_empty() || !right.is_empty() {
        let mut skips = (0..LOOK_AHEAD).flat_map(|sum| (0..=sum).map(move |one| (one, sum - one)));
        let meet = |&(one, other): &_| {
            left.get(one).is_some_and(|it: &String| right.get(other) == Some(it))
        };
        let (one, other): (usize, usize) = skips.find(meet).unwrap_or((left.len(), right.len()));
        if one + other > 0 {
            report += &format!("after {shared}\n");
            report.extend(left[..one].iter().map(|line| format!("{left_name:>11}: {line}\n")));
            report.extend(right[..other].iter().map(|line| format!("{right_name:>11}: {line}\n")));
        }
        shared = left.get(one).map_or("", |line| line);
        (left, right) = (left.get(one + 1..).unwrap_or(&[]), right.get(other + 1..).unwrap_or(&[]));
    }
    if report.is_empty() { Ok(()) } else { Err(report.into()) }
}
