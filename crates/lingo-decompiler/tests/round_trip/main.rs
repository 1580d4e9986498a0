//! Decompiled source must compile to the code that it came from.

mod comparison;
mod corpus;
mod damage;
mod written;

fn main() {
    test_support::run_tests(
        [corpus::tests(), written::tests(), damage::tests()].into_iter().flatten().collect(),
    )
}
