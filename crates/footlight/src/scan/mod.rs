//! `scan`: runs every title under a folder, each in a process of its own, and reports.

mod child;
mod finding;
pub mod html;
mod markdown;
mod parallel;
mod progress;
mod summary;
mod worker;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io, thread};

use footlight_runtime::{Choice, decode_text, titles_under};

use self::finding::Finding;
use self::parallel::in_parallel;
use self::progress::Progress;
use self::summary::Summary;
pub use self::worker::{Job, work};
use crate::arguments::{ScanArguments, TitleOptions};
use crate::console;
use crate::failure::Failure;
use crate::outputs::make_parent;

/// How much longer than it would take to watch a run may take, where the user sets no limit.
const GRACE_SECONDS: f64 = 60.0;

pub fn scan(arguments: ScanArguments) -> Result<(), Failure> {
    let folder = &arguments.folder;
    fs::read_dir(folder)
        .map_err(|error| Failure::Unreadable(format!("{}: {error}", folder.display())))?;
    let notes = arguments.notes.as_deref().map(read_notes).transpose()?.unwrap_or_default();
    [&arguments.html, &arguments.markdown]
        .into_iter()
        .flatten()
        .try_for_each(|it| make_parent(it))?;
    let findings = run_and_print(&jobs(&arguments), &arguments)?;
    let summary = Summary::new(&arguments, &findings, &notes);
    if let Some(path) = &arguments.html {
        write(path, &html::page(&summary))?;
    }
    if let Some(path) = &arguments.markdown {
        write(path, &markdown::page(&summary))?;
    }
    console::say("scanned", &summary.totals());
    for (feature, titles) in summary.missing_features() {
        console::say("unsupported", &format!("{feature} ({})", summary::count_of(titles.len())));
    }
    Ok(())
}

fn jobs(arguments: &ScanArguments) -> Vec<Job> {
    let mut titles = titles_under(&arguments.folder);
    titles.sort_by(|one, other| (&one.0, &one.1.start).cmp(&(&other.0, &other.1.start)));
    let job = |(path, choice): (PathBuf, Choice)| Job {
        path,
        title: TitleOptions {
            start: choice.start,
            discs: choice.discs,
            url: choice.url,
            no_settings: arguments.no_settings,
            ..TitleOptions::default()
        },
        seed: arguments.seeds[0],
        flicks: arguments.seconds.flicks(),
        memory: arguments.memory,
        monkey: arguments.monkey,
        thumbnail: arguments.html.is_some(),
        recordings: arguments.recordings.clone(),
    };
    titles.into_iter().map(job).collect()
}

/// A run for each seed. An archive or a disc with no clear start has them for each of its movies.
fn run_title(job: &Job, seeds: &[u32], run: &impl Fn(&Job) -> Finding) -> Vec<Finding> {
    let first = run(job);
    if first.candidates.is_empty() || job.title.start.is_some() {
        let again = |&seed: &u32| run(&Job { seed, thumbnail: false, ..job.clone() });
        return [first].into_iter().chain(seeds[1..].iter().map(again)).collect();
    }
    let from = |start| {
        let title = TitleOptions { start: Some(start), ..job.title.clone() };
        run_title(&Job { title, ..job.clone() }, seeds, run)
    };
    first.candidates.into_iter().flat_map(from).collect()
}

fn run_and_print(jobs: &[Job], arguments: &ScanArguments) -> Result<Vec<Finding>, Failure> {
    let program = env::current_exe()
        .map_err(|error| Failure::cannot("find", Path::new("this program"), error))?;
    let usual = arguments.seconds.seconds_f64() + GRACE_SECONDS;
    let timeout = Duration::from_secs_f64(arguments.timeout.map_or(usual, |it| it.seconds_f64()));
    let threads = arguments.jobs.or(thread::available_parallelism().ok());
    let writes_files = arguments.html.is_some() || arguments.markdown.is_some();
    let mut progress = Progress::new(jobs.len());
    let (mut findings, mut outcome) = (Vec::new(), Ok(()));
    let run =
        |job: &Job| run_title(job, &arguments.seeds, &|job| child::run(&program, job, timeout));
    in_parallel(jobs, threads.map_or(1, NonZeroUsize::get), run, |ready| {
        progress.hide();
        for finding in ready.into_iter().flatten() {
            let line = if arguments.json {
                finding.json()
            } else {
                finding.line(arguments.seeds.len() > 1)
            };
            match console::print(&line) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                    outcome = Err(Failure::cannot_print(error));
                    return Break(());
                }
                Err(_) if !writes_files => return Break(()),
                _ => findings.push(finding),
            }
        }
        progress.advance();
        Continue(())
    });
    progress.hide();
    outcome.map(|()| findings)
}

fn read_notes(path: &Path) -> Result<BTreeMap<String, String>, Failure> {
    let contents = fs::read(path).map_err(|error| Failure::cannot("read", path, error))?;
    let text = decode_text(&contents);
    toml::from_str(&text).map_err(|error| {
        let before = text.get(..error.span().unwrap_or_default().start).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        Failure::Usage(format!("{}, line {line}: {}", path.display(), error.message()))
    })
}

fn write(path: &Path, page: &str) -> Result<(), Failure> {
    fs::write(path, page).map_err(|error| Failure::cannot("write", path, error))
}
