//! Numbered cases, run in a process that is started again after each that kills it.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::Args;
use footlight_fuzzing::Target;
use test_support::repository;

use crate::{Outcome, seeds_of, target};

const LONGEST_CASE: Duration = Duration::from_secs(10);
const ACCEPTED: &str = "accepted";
const REFUSED: &str = "refused";
const BEGUN: &str = "begun";

#[derive(Args)]
pub struct Batch {
    #[arg(value_parser = target)]
    target: &'static Target,
    #[arg(long, default_value_t = 10_000)]
    count: u64,
    /// The number of the first case.
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Begins no case after this long.
    #[arg(long)]
    seconds: Option<u64>,
}

#[derive(Default)]
struct Tally {
    accepted: u64,
    refused: u64,
    failed: u64,
}

impl Tally {
    fn all(&self) -> u64 {
        self.accepted + self.refused + self.failed
    }
}

impl Batch {
    pub fn supervise(&self) -> Outcome {
        let (name, start, mut tally) = (self.target.name, Instant::now(), Tally::default());
        let seeds = seeds_of(self.target);
        if seeds.0.is_empty() {
            return Err(format!("{name} has no seeds without the corpus").into());
        }
        let is_over = |tally: &Tally| {
            let is_late = self.seconds.is_some_and(|most| start.elapsed().as_secs() >= most);
            is_late || tally.all() == self.count
        };
        while !is_over(&tally) {
            let Some(cause) = self.watch(&mut tally, is_over)? else { break };
            let number = self.from + tally.all();
            let (seed, input) = seeds.case(self.target, number);
            let folder = repository().canonicalize()?.join("target/endurance");
            let path = folder.join(format!("{name}-{number}"));
            std::fs::create_dir_all(folder)?;
            std::fs::write(&path, input)?;
            println!("{}: {cause} (from {})", path.display(), seed.name);
            tally.failed += 1;
        }
        let Tally { accepted, refused, failed } = tally;
        println!("{name}: {accepted} accepted, {refused} refused, {failed} failed");
        Ok(failed == 0)
    }

    /// Counts the cases of one worker, and tells how its last one failed.
    fn watch(
        &self,
        tally: &mut Tally,
        is_over: impl Fn(&Tally) -> bool,
    ) -> std::io::Result<Option<String>> {
        let mut worker = Command::new(std::env::current_exe()?)
            .args(["worker", self.target.name, &format!("--from={}", self.from + tally.all())])
            .arg(format!("--count={}", self.count - tally.all()))
            .stdout(Stdio::piped())
            .spawn()?;
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(worker.stdout.take().expect("it is piped"));
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        // Gathering the seeds and damaging one are no part of a case.
        let mut patience = Duration::MAX;
        let failure = loop {
            match lines.recv_timeout(std::mem::replace(&mut patience, Duration::MAX)).as_deref() {
                Ok(BEGUN) => patience = LONGEST_CASE,
                Ok(ACCEPTED) => tally.accepted += 1,
                Ok(_) => tally.refused += 1,
                Err(RecvTimeoutError::Timeout) => break Some(format!("over {LONGEST_CASE:?}")),
                Err(RecvTimeoutError::Disconnected) => break Some(worker.wait()?.to_string()),
            }
            if patience == Duration::MAX && is_over(tally) {
                break None;
            }
        };
        worker.kill()?;
        worker.wait()?;
        Ok(failure)
    }

    pub fn work(&self) -> Outcome {
        let seeds = seeds_of(self.target);
        footlight_fuzzing::limit_memory()?;
        for number in (self.from..).take(self.count as usize) {
            let (_, input) = seeds.case(self.target, number);
            println!("{BEGUN}");
            println!("{}", (self.target.run)(&input).map_or(REFUSED, |()| ACCEPTED));
        }
        Ok(true)
    }
}
