//! Tests against real Director files.

mod facts;
mod files;
mod sounds;

fn main() {
    test_support::run_tests(
        [facts::tests(), files::tests(), sounds::tests()].into_iter().flatten().collect(),
    )
}
