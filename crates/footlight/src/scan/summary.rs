//! The runs of a scan, gathered by title.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::finding::{Finding, Grade};
use crate::arguments::ScanArguments;

pub struct Summary<'a> {
    /// How the titles were run, as a sentence.
    pub conditions: String,
    pub titles: Vec<Title<'a>>,
}

pub struct Title<'a> {
    /// The path within the scanned folder, with `/` between its parts.
    pub name: String,
    pub note: Option<&'a str>,
    /// One for each seed.
    pub runs: &'a [Finding],
}

impl<'a> Summary<'a> {
    pub fn new(
        arguments: &ScanArguments,
        findings: &'a [Finding],
        notes: &'a BTreeMap<String, String>,
    ) -> Self {
        let title = |runs: &'a [Finding]| {
            let path = Path::new(&runs[0].path);
            let within = path.strip_prefix(&arguments.folder).unwrap_or(path);
            let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
            let path = if parts.is_empty() { ".".to_owned() } else { parts.join("/") };
            let name = Finding { path, start: runs[0].start.clone(), ..Finding::default() }.name();
            Title { note: notes.get(&name).map(String::as_str), name, runs }
        };
        let seeds: Vec<_> = arguments.seeds.iter().map(u32::to_string).collect();
        let conditions = format!(
            "Each title ran for {} s of its own time {}, with the {} {}.",
            arguments.seconds.seconds_f64(),
            if arguments.monkey { "under random clicks and keys" } else { "with no input" },
            if seeds.len() == 1 { "seed" } else { "seeds" },
            seeds.join(", "),
        );
        Self { conditions, titles: findings.chunks(seeds.len()).map(title).collect() }
    }

    pub fn totals(&self) -> String {
        match self.titles.len() {
            0 => count_of(0),
            count => format!("{} ({})", count_of(count), grades(&self.titles)),
        }
    }

    /// Each with the places in `titles` of those that use it. The most used comes first.
    pub fn missing_features(&self) -> Vec<(&'a str, Vec<usize>)> {
        let mut users = BTreeMap::<_, Vec<_>>::new();
        for (index, title) in self.titles.iter().enumerate() {
            for feature in title.missing_features() {
                users.entry(feature).or_default().push(index);
            }
        }
        let mut ranked = Vec::from_iter(users);
        ranked.sort_by_key(|(_, titles)| Reverse(titles.len()));
        ranked
    }
}

impl<'a> Title<'a> {
    /// That of its worst run.
    pub fn grade(&self) -> Grade {
        self.runs.iter().map(Finding::grade).max().unwrap_or(Grade::Runs)
    }

    /// Such as "Director 8.5".
    pub fn made_with(&self) -> Option<String> {
        self.runs.iter().find_map(|run| {
            let engine = match run.engine.as_deref()? {
                "director" => "Director",
                "scumm" => "SCUMM",
                other => other,
            };
            Some(format!("{engine} {}", run.version.as_ref()?))
        })
    }

    pub fn missing_features(&self) -> BTreeSet<&'a str> {
        self.runs.iter().flat_map(|run| &run.unsupported).map(|it| it.feature.as_str()).collect()
    }
}

/// Such as "runs: 3, unreadable: 1".
pub fn grades<'a>(titles: impl IntoIterator<Item = &'a Title<'a>>) -> String {
    let mut counts = BTreeMap::<Grade, usize>::new();
    titles.into_iter().for_each(|title| *counts.entry(title.grade()).or_default() += 1);
    let parts = counts.iter().map(|(grade, count)| format!("{}: {count}", grade.name()));
    parts.collect::<Vec<_>>().join(", ")
}

pub fn count_of(titles: usize) -> String {
    format!("{titles} {}", if titles == 1 { "title" } else { "titles" })
}
