//! `scan` on one core, against two.

use std::process::Command;

use crate::measure::Target::AtLeast;
use crate::measure::{FOOTLIGHT, Table, in_corpus, race, seconds};

pub fn run(table: &mut Table) {
    let time_on = |cores: &str| {
        let mut scan = Command::new("taskset");
        scan.args(["-c", cores, FOOTLIGHT, "scan", "--json", "--seconds", "60"]);
        scan.arg(in_corpus("showme"));
        seconds(|| assert!(!scan.output().unwrap().stdout.is_empty(), "{scan:?}"))
    };
    let times = race([&mut || time_on("0"), &mut || time_on("0,1")]);
    table.times("two cores", times, AtLeast(1.8));
}
