//! The report of a scan as one web page, which has no scripts and loads nothing.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::summary::{Summary, Title, count_of};

const STYLE: &str = include_str!("report.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const MOST_LINES_SHOWN: usize = 20;

pub fn page(summary: &Summary) -> String {
    let mut order: Vec<_> = summary.titles.iter().enumerate().collect();
    order.sort_by_key(|(_, title)| Reverse(title.grade()));
    let cards: String = order.into_iter().map(|(index, title)| card(index, title)).collect();
    let (totals, conditions) = (summary.totals(), &summary.conditions);
    let features = features(summary);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Footlight scan</title>\n<style>\n{STYLE}</style>\n\
         <h1>Footlight scan</h1>\n<p>{totals}. {conditions}</p>\n\
         <h2>Missing features</h2>\n{features}\n\
         <h2>Titles, the worst first</h2>\n<div class=\"titles\">\n{cards}</div>\n</html>\n"
    )
}

fn features(summary: &Summary) -> String {
    let row = |(feature, users): (&str, Vec<usize>)| {
        let link = |&index: &usize| {
            format!("<a href=\"#title-{index}\">{}</a>", escaped(&summary.titles[index].name))
        };
        let titles = folded(&count_of(users.len()), users.iter().map(link));
        format!("<tr><td>{}</td><td>{titles}</td></tr>\n", escaped(feature))
    };
    match summary.missing_features().into_iter().map(row).collect::<String>() {
        rows if rows.is_empty() => "<p>None.</p>".to_owned(),
        rows => format!("<table>\n<tr><th>Feature</th><th>Used by</th></tr>\n{rows}</table>"),
    }
}

fn card(index: usize, title: &Title) -> String {
    let runs = || title.runs.iter();
    let picture = runs().find_map(|run| run.thumbnail.as_deref()).map(escaped);
    let picture = picture.map(|png| format!("<img alt=\"\" src=\"data:image/png;base64,{png}\">"));
    let grade = title.grade().name();
    let made_with = title.made_with().map(|tool| format!(", {}", escaped(&tool)));
    let features = Vec::from_iter(title.missing_features()).join(", ");
    let lacks = (!features.is_empty()).then(|| format!("Lacks {features}"));
    let remarks = [title.note, lacks.as_deref()].into_iter().flatten();
    let remarks: String = remarks.map(|text| format!("<p>{}</p>", escaped(text))).collect();
    let lists = [
        list("Errors", runs().flat_map(|run| &run.errors).map(|error| error.text())),
        list("Warnings", runs().flat_map(|run| run.warnings.clone())),
        list("Recordings", runs().filter_map(|run| run.recording.clone())),
    ];
    format!(
        "<article id=\"title-{index}\" class=\"{}\"><div class=\"picture\">{}</div>\
         <h3>{}</h3><p><b>{grade}</b>{}</p>{remarks}{}</article>\n",
        grade.replace(' ', "-"),
        picture.unwrap_or_default(),
        escaped(&title.name),
        made_with.unwrap_or_default(),
        lists.concat(),
    )
}

fn list(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let mut seen = BTreeSet::new();
    let lines: Vec<_> = lines.filter(|line| seen.insert(line.clone())).collect();
    if lines.is_empty() {
        return String::new();
    }
    let shown = lines.iter().take(MOST_LINES_SHOWN).map(|line| escaped(line));
    folded(&format!("{heading}: {}", lines.len()), shown)
}

fn folded(heading: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("<li>{item}</li>")).collect();
    format!("<details><summary>{heading}</summary><ul>{items}</ul></details>")
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
