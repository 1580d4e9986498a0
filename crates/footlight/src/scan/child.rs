//! Starts the process that runs one title, and makes sense of however it ends.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::Job;
use super::finding::{Finding, Stopped};

/// The last words of the standard library and of Lingo's strings, when they are refused memory.
const OUT_OF_MEMORY: [&str; 2] = ["memory allocation of", "Cannot allocate memory"];

pub fn run(program: &Path, job: &Job, timeout: Duration) -> Finding {
    let finding = supervise(program, job, timeout).unwrap_or_else(|error| {
        Finding::stopped(Stopped::Crash, format!("cannot start a process: {error}"))
    });
    let path = job.path.display().to_string();
    Finding { path, start: job.title.start.clone(), seed: job.seed, ..finding }
}

fn supervise(program: &Path, job: &Job, timeout: Duration) -> io::Result<Finding> {
    let mut command = Command::new(program);
    command.args(job.arguments()).env("RUST_BACKTRACE", "0");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // The child ends itself when this closes, so that it does not outlive a scan that is killed.
    let _lifeline = child.stdin.take();
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move || sender.send(read_all(stdout)));
        let complaints = scope.spawn(move || read_all(stderr));
        let Ok(answer) = receiver.recv_timeout(timeout) else {
            child.kill()?;
            child.wait()?;
            let message = format!("the run had not ended after {} s", timeout.as_secs_f64());
            return Ok(Finding::stopped(Stopped::Timeout, message));
        };
        let status = child.wait()?.to_string();
        Ok(interpret(&answer, &complaints.join().unwrap_or_default(), &status, job.memory))
    })
}

fn read_all(pipe: Option<impl Read>) -> String {
    let mut bytes = Vec::new();
    // What came before a failure is all that there is to go by.
    let _ = pipe.map(|mut pipe| pipe.read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn interpret(answer: &str, complaints: &str, status: &str, memory: u32) -> Finding {
    if let Ok(finding) = serde_json::from_str(answer) {
        return finding;
    }
    if OUT_OF_MEMORY.iter().any(|words| complaints.contains(words)) {
        return Finding::stopped(Stopped::Memory, format!("the run needed more than {memory} MiB"));
    }
    let lines = complaints.lines().filter(|line| !line.is_empty() && !line.starts_with("note:"));
    let words: Vec<_> = lines.chain([status]).collect();
    Finding::stopped(Stopped::Crash, format!("Footlight crashed: {}", words.join("; ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_an_answer_is_a_crash_with_the_last_words() {
        let complaints = "\nthread 'main' has overflowed its stack\nnote: run with more\n";
        let finding = interpret("{\"outcome\":\"limit\"", complaints, "signal: 6", 16);
        assert_eq!(finding.stopped, Some(Stopped::Crash));
        assert_eq!(
            finding.errors[0].message,
            "Footlight crashed: thread 'main' has overflowed its stack; signal: 6"
        );
    }
}
