//! Runs the games in `tests/scumm` in ScummVM and in Footlight, and compares the two.
//! `docs/testing.md` says how to write one.

mod case;
mod oracle;

use test_support::{Trial, files_below, repository};

use crate::case::Case;

fn main() {
    let folder = repository().join("tests/scumm");
    let can_run = std::env::var_os("FOOTLIGHT_REQUIRE_SCUMMVM").is_some() || oracle::is_installed();
    let mut tests = Vec::new();
    for path in
        files_below(&folder).into_iter().filter(|it| it.extension() == Some("toml".as_ref()))
    {
        let name = path.strip_prefix(&folder).unwrap().with_extension("").display().to_string();
        tests.push(
            Trial::test(name, move || Case::read(&path)?.compare()).with_ignored_flag(!can_run),
        );
    }
    test_support::run_waiting_tests(tests);
}
