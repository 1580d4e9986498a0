//! Movies of Director 2 and 3, and the resources of later Macintosh ones.

mod built;
mod described;
mod resources;

pub fn tests() -> Vec<test_support::Trial> {
    [built::tests(), described::tests()].into_iter().flatten().collect()
}
