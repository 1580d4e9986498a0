//! Hours of a title's time under the monkey. The memory is read as Linux reports it.

use std::path::Path;

use footlight_fuzzing::titles;
use footlight_runtime::{Session, Time, open};

use crate::Outcome;

const MOST_GROWTH_PERCENT: f64 = 10.0;

pub fn soak(title: &Path, hours: u64, one_hour: Time) -> Outcome {
    let mut session = Session::new(open(title, titles::settings())?, None);
    session.release_monkey(1);
    let (mut first, mut growth) = (None, 0.0);
    for hour in 1..=hours {
        titles::play(&mut session, one_hour);
        if session.now() < one_hour * hour {
            return Err(format!("the title quit after {} s", session.now().seconds()).into());
        }
        let megabytes = resident_megabytes().ok_or("the memory cannot be measured here")?;
        growth = (megabytes / *first.get_or_insert(megabytes) - 1.0) * 100.0;
        println!("hour {hour:2}  {megabytes:7.1} MB  {growth:+.1}%");
    }
    println!("after the first hour: {growth:+.1}% (must be under {MOST_GROWTH_PERCENT}%)");
    Ok(growth < MOST_GROWTH_PERCENT)
}

fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
