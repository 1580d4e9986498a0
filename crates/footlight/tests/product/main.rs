//! Tests of the whole product: the cases under `tests/cases`, the commands and the window.

mod case;
mod commands;
mod conformance;
mod desktop;
mod docs;
mod early;
mod inspector;
mod known_failures;
mod late_files;
mod movies;
mod opening;
mod packaging;
mod pictures;
mod player;
mod reference;
mod runner;
mod saves;
mod scanning;
mod scratch;
mod settings;
mod shockwave;
mod site;
mod sliced;
mod sound;
mod speaker;
mod spellings;
mod survey;
mod sweep;
mod time_machine;
mod titles;
mod window;
mod windowed;

use known_failures::KnownFailures;

fn main() {
    let known_failures = KnownFailures::read();
    let mut tests = case::tests(&known_failures);
    tests.extend(conformance::tests(&known_failures));
    tests.push(known_failures.test_that_each_is_among(&tests));
    tests.extend(pictures::tests());
    tests.extend(commands::tests());
    tests.extend(packaging::tests());
    tests.extend(docs::tests());
    tests.extend(survey::tests());
    tests.extend(opening::tests());
    tests.extend(time_machine::tests());
    tests.extend(titles::tests());
    tests.extend(settings::tests());
    tests.extend(scanning::tests());
    tests.push(sweep::test());
    tests.extend(early::tests());
    tests.extend(sound::tests());
    tests.extend(windowed::tests());
    tests.extend([reference::test(), spellings::test()]);
    tests.extend(late_files::tests());
    tests.extend(saves::tests());
    tests.extend(shockwave::tests());
    tests.extend(site::tests());
    tests.extend(window::tests());
    tests.extend(player::tests());
    tests.extend(inspector::tests());
    tests.extend(speaker::tests());
    test_support::run_tests(tests)
}
