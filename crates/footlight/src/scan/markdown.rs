//! The compatibility page: a row for each title that has a note, and the rest folder by folder.

use std::collections::{BTreeMap, BTreeSet};

use super::summary::{Summary, Title, count_of, grades};

/// Folders are merged with their neighbours until they make no more rows than this.
const MOST_GROUPS: usize = 50;
const LEGEND: &str = "\
| Result | Meaning |
|---|---|
| runs | No script error, and nothing that Footlight lacks. This does not show that it plays right, or to its end. |
| incomplete | It uses something that Footlight lacks, and plays on without it. |
| script error | A script failed, by the fault of the title or of Footlight. |
| unreadable | It could not be opened. |
| stopped | Footlight crashed, or ran out of time or memory. |
";

pub fn page(summary: &Summary) -> String {
    let (noted, others): (Vec<_>, Vec<_>) = summary.titles.iter().partition(|it| it.note.is_some());
    let (totals, conditions) = (summary.totals(), &summary.conditions);
    let mut page = format!(
        "# Compatibility\n\nWritten by `footlight scan`. {conditions}\n\n{totals}.\n\n{LEGEND}"
    );
    let noted = noted.into_iter().map(|title| {
        let cells = cells(&title.name, &[title]).into_iter();
        cells.chain(title.note.map(str::to_owned)).collect()
    });
    let columns = ["Title", "Made with", "Result", "Lacks", "What else is known"];
    page += &table("Titles with notes", &columns, noted);
    let groups = grouped(&others).into_iter().map(|(folder, titles)| match titles[..] {
        [only] => cells(&only.name, &titles),
        _ => cells(&format!("{folder}/ ({})", count_of(titles.len())), &titles),
    });
    page += &table("By folder", &columns[..4], groups);
    let features = summary.missing_features().into_iter();
    let features = features.map(|(name, users)| vec![name.to_owned(), users.len().to_string()]);
    page + &table("Missing features", &["Feature", "Titles"], features)
}

/// By as many parts of their paths as leaves few enough groups.
fn grouped<'a>(titles: &[&'a Title<'a>]) -> BTreeMap<String, Vec<&'a Title<'a>>> {
    let by_depth = |depth: usize| {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &title in titles {
            let parts: Vec<_> = title.name.split('/').collect();
            let kept = if depth < parts.len() || titles.len() <= MOST_GROUPS {
                depth
            } else {
                parts.len() - 1
            };
            let folder = parts.into_iter().take(kept.max(1)).collect::<Vec<_>>().join("/");
            groups.entry(folder).or_default().push(title);
        }
        groups
    };
    let deepest = titles.iter().map(|title| title.name.split('/').count()).max().unwrap_or(1);
    let mut choices = (2..=deepest).rev().map(by_depth);
    choices.find(|groups| groups.len() <= MOST_GROUPS).unwrap_or_else(|| by_depth(1))
}

fn cells(name: &str, titles: &[&Title]) -> Vec<String> {
    let tools = BTreeSet::from_iter(titles.iter().filter_map(|title| title.made_with()));
    let features = BTreeSet::from_iter(titles.iter().flat_map(|title| title.missing_features()));
    let result = match titles {
        [only] => only.grade().name().to_owned(),
        _ => grades(titles.iter().copied()),
    };
    let (tools, features) = (Vec::from_iter(tools), Vec::from_iter(features));
    vec![name.to_owned(), tools.join(", "), result, features.join(", ")]
}

fn table(heading: &str, columns: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let row = |cells: Vec<String>| {
        let cells: Vec<_> = cells.iter().map(|cell| escaped(cell)).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let (rows, rule) = (rows.map(row).collect::<String>(), "|---".repeat(columns.len()));
    if rows.is_empty() {
        return rows;
    }
    format!("\n## {heading}\n\n| {} |\n{rule}|\n{rows}", columns.join(" | "))
}

fn escaped(text: &str) -> String {
    let mut result = String::new();
    for character in text.chars() {
        if "\\`*_[]<>|&~$".contains(character) {
            result.push('\\');
        }
        result.push(if character.is_control() { ' ' } else { character });
    }
    result
}
