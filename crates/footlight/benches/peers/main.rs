//! Footlight beside Lua, pixman and ScummVM, and beside itself. `docs/performance.md` gives the
//! method. Linux only.

mod first_picture;
mod lingo;
mod measure;
mod scaling;
mod scan;
mod sprites;
mod walkthroughs;

use std::process::ExitCode;

use measure::Table;

type Group = (&'static str, fn(&mut Table));

const GROUPS: [Group; 6] = [
    ("lingo", lingo::run),
    ("sprites", sprites::run),
    ("first-picture", first_picture::run),
    ("walkthroughs", walkthroughs::run),
    ("scaling", scaling::run),
    ("scan", scan::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|it| GROUPS.iter().all(|(name, _)| name != it)) {
        eprintln!("`{unknown}` is none of {}", GROUPS.map(|(name, _)| name).join(", "));
        return ExitCode::FAILURE;
    }
    let mut table = Table::default();
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n{name}");
            run(&mut table);
        }
    }
    println!("\ntargets missed: {}", table.misses);
    ExitCode::from(u8::from(table.misses > 0))
}
