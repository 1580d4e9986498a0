//! The programs in `benches/lingo`, against their twins in Lua 5.4.

use std::process::Command;

use test_support::repository;

use crate::measure::Target::AtMost;
use crate::measure::{FOOTLIGHT, Table, output_of, race, seconds};

/// The name, the amount of work and the checksum.
type Program = (&'static str, u32, u32);

const LANGUAGE: [Program; 6] = [
    ("intloop", 25_000_000, 423_324),
    ("floats", 450, 282_638),
    ("fib", 800, 732_385),
    ("lists", 900, 846_367),
    ("strings", 10_000, 348_324),
    ("props", 180_000, 216_039),
];
const DIRECTOR: [Program; 2] = [("ancestors", 30_000, 525_426), ("sprites", 30_000, 780_350)];

pub fn run(table: &mut Table) {
    let mut product = 1.0;
    for program in LANGUAGE {
        let times = times_of(program);
        table.times(program.0, times, AtMost(2.5));
        product *= times[0] / times[1];
    }
    table.row("geometric mean", product.powf(1.0 / LANGUAGE.len() as f64), AtMost(1.5), "");
    for program in DIRECTOR {
        table.times(program.0, times_of(program), AtMost(2.0));
    }
}

fn times_of((name, amount, checksum): Program) -> [f64; 2] {
    let path = repository().join("benches/lingo").join(name);
    let mut footlight = Command::new(FOOTLIGHT);
    footlight.arg("lingo").arg(path.with_extension("ls"));
    footlight.args(["-e", &format!("put bench({amount})")]);
    let mut lua = Command::new("lua5.4");
    lua.arg(path.with_extension("lua")).arg(amount.to_string());
    let time = |command: &mut Command| {
        seconds(|| {
            let printed = output_of(command);
            assert_eq!(printed.trim_matches(['-', ' ', '\n']), checksum.to_string(), "{command:?}");
        })
    };
    race([&mut || time(&mut footlight), &mut || time(&mut lua)])
}
