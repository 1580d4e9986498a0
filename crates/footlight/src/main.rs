//! A player for Macromedia Director and Shockwave titles.
fn main() {}
