//! Small Lingo programs, run on a small host.

mod benchmarks;
mod host;
mod language;
mod library;
mod machine;
mod objects;
mod scenario;
