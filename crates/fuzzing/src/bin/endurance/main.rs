//! The long runs: thousands of damaged files, and a day under the monkey.

mod cases;
mod soak;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use footlight_fuzzing::{Seeds, TARGETS, Target};
use footlight_runtime::Time;

/// Whether all went well.
type Outcome = Result<bool, Box<dyn Error>>;

#[derive(Parser)]
enum Command {
    /// Runs a target on damaged inputs, each within 1 GB and 10 s.
    Mutate(cases::Batch),
    #[command(hide = true)]
    Worker(cases::Batch),
    /// Runs a target on one input.
    Try {
        #[arg(value_parser = target)]
        target: &'static Target,
        input: PathBuf,
    },
    /// Plays a title under the monkey, and fails if its memory grows after the first hour.
    Soak {
        title: PathBuf,
        #[arg(long, default_value_t = 24)]
        hours: u64,
        /// Shortens an hour, for a quick look.
        #[arg(long, default_value_t = 3600)]
        hour_seconds: u64,
    },
    /// Writes the seeds of each target into a folder of its name.
    Seeds { folder: PathBuf },
}

fn target(name: &str) -> Result<&'static Target, String> {
    let names = || TARGETS.iter().map(|target| target.name).collect::<Vec<_>>().join(", ");
    Target::named(name).ok_or_else(|| format!("the targets are {}", names()))
}

fn seeds_of(target: &Target) -> Seeds {
    let mut seeds = Seeds::bundled(target);
    seeds.0.extend(Seeds::under(target, test_support::corpus().as_slice()).0);
    seeds
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Mutate(batch) => return batch.supervise(),
        Command::Worker(batch) => return batch.work(),
        Command::Soak { title, hours, hour_seconds } => {
            return soak::soak(&title, hours, Time::from_seconds(hour_seconds));
        }
        Command::Try { target, input } => {
            let outcome = (target.run)(&std::fs::read(input)?);
            println!("{}", if outcome.is_some() { "accepted" } else { "refused" });
        }
        Command::Seeds { folder } => {
            for target in TARGETS {
                let folder = folder.join(target.name);
                std::fs::create_dir_all(&folder)?;
                for (number, seed) in seeds_of(target).0.iter().enumerate() {
                    std::fs::write(folder.join(format!("seed-{number}")), &seed.bytes)?;
                }
            }
        }
    }
    Ok(true)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    Ok(ExitCode::from(u8::from(!run(Command::parse())?)))
}
