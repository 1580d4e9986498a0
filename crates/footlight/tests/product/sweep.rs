//! Scans the whole corpus under the monkey, and allows only what `tests/sweep.toml` explains.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

use serde::Deserialize;
use serde_json::Value;
use test_support::{Failed, Trial, corpus_test, files_below, repository};

use crate::scratch::{Ended, Scratch};

const EXPECTATIONS: &str = "tests/sweep.toml";
const PAGE: &str = "docs/compatibility.md";
const FULL: [&str; 4] = ["--seconds", "60", "--seeds", "1,2,3"];
/// The beginning of the full sweep, so it finds nothing that that does not.
const QUICK: [&str; 4] = ["--seconds", "5", "--seeds", "1"];
/// Fewer would mean that the scan overlooks some.
const FEWEST_TITLES: usize = 460;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expectations {
    expected: Vec<Expected>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    titles: Vec<String>,
    /// How the error or the unsupported feature begins.
    finding: String,
    cause: String,
}

pub fn test() -> Trial {
    corpus_test("sweep/corpus-under-the-monkey", sweep)
}

fn sweep(corpus: &Path) -> Result<(), Failed> {
    let is_full = env::var_os("FOOTLIGHT_FULL_SWEEP").is_some();
    let (scratch, corpus) = (Scratch::new(), corpus.canonicalize()?);
    scratch.write("notes.toml", toml::to_string(&walkthroughs()?)?);
    let options = "scan --json --monkey --timeout 600 --notes notes.toml --markdown page.md";
    let mut command = scratch.command(&options.split(' ').collect::<Vec<_>>());
    let ended =
        Ended::from(command.args(if is_full { FULL } else { QUICK }).arg(&corpus).output()?);
    assert_eq!(ended.status, 0, "{}", ended.stderr);
    if is_full {
        fs::copy(scratch.path("page.md"), repository().join(PAGE))?;
    }
    let runs: Vec<Value> =
        ended.stdout.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    assert!(runs.len() >= FEWEST_TITLES, "only {} runs", runs.len());
    let text = fs::read_to_string(repository().join(EXPECTATIONS))?;
    match complaints(&corpus, &runs, &toml::from_str(&text)?, is_full) {
        complaints if complaints.is_empty() => Ok(()),
        complaints => Err(complaints.join("\n").into()),
    }
}

fn complaints(corpus: &Path, runs: &[Value], known: &Expectations, is_full: bool) -> Vec<String> {
    let (mut complaints, mut met) = (Vec::new(), BTreeSet::new());
    for run in runs {
        let path = Path::new(run["path"].as_str().unwrap()).strip_prefix(corpus).unwrap();
        for finding in findings(run) {
            let is_meant = |(title, expected): &(&String, &Expected)| {
                Path::new(title) == path && finding.starts_with(&expected.finding)
            };
            match known.each().find(is_meant).filter(|_| run["stopped"].is_null()) {
                Some((title, expected)) => drop(met.insert((title, &expected.finding))),
                None => {
                    complaints.push(format!("{}, seed {}: {finding}", path.display(), run["seed"]))
                }
            }
        }
    }
    for (title, Expected { finding, cause, .. }) in known.each() {
        assert!(!cause.trim().is_empty(), "{EXPECTATIONS} gives no cause for {finding}");
        if is_full && !met.contains(&(title, finding)) {
            complaints.push(format!("{title} no longer has `{finding}`: mend {EXPECTATIONS}"));
        }
    }
    complaints
}

impl Expectations {
    fn each(&self) -> impl Iterator<Item = (&String, &Expected)> {
        self.expected.iter().flat_map(|it| it.titles.iter().map(move |title| (title, it)))
    }
}

fn findings(run: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let each = |list: &str| run[list].as_array().unwrap().iter();
    let errors = each("errors").map(|error| match text(&error["location"]) {
        // The message begins with the title's whole path.
        _ if run["outcome"] == "unreadable" => {
            text(&error["message"]).replacen(&text(&run["path"]), "unreadable", 1)
        }
        location => format!("{} ({location})", text(&error["message"])),
    });
    errors.chain(each("unsupported").map(|it| format!("lacks {}", text(&it["feature"])))).collect()
}

/// Each title that has a walkthrough, with the comment that the walkthrough begins with.
fn walkthroughs() -> Result<BTreeMap<String, String>, Failed> {
    let mut notes = BTreeMap::<String, String>::new();
    let files = files_below(&repository().join("tests/cases/walkthroughs"));
    for case in files.iter().filter(|file| file.ends_with(crate::case::OPTIONS)) {
        let options: toml::Table = toml::from_str(&fs::read_to_string(case)?)?;
        let Some(title) = options.get("corpus").and_then(toml::Value::as_str) else { continue };
        let script = fs::read_to_string(case.with_file_name("input.txt"))?;
        let comment: Vec<_> = script.lines().map_while(|line| line.strip_prefix("# ")).collect();
        let note = notes.entry(title.to_owned()).or_insert_with(|| "Walkthrough:".to_owned());
        *note += &format!(" {}", comment.join(" "));
    }
    Ok(notes)
}
