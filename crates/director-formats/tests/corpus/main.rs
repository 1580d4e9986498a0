//! Tests against real Director files.

mod facts;
mod files;

fn main() {
    test_support::run_tests([facts::tests(), files::tests()].into_iter().flatten().collect())
}
