//! Titles as people have them: in projectors, archives, disc images and web pages.

mod choosing;
mod corpus;
mod discs;
mod making;

use test_support::Trial;

pub fn tests() -> Vec<Trial> {
    [choosing::tests(), discs::tests(), corpus::tests()].into_iter().flatten().collect()
}
