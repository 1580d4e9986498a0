//! `info`: what a title is, what it needs, and what of that is lacking.

use footlight_runtime::{Description, Need, NeedKind, NeedStatus, Settings, Summary, Wrapping};
use serde_json::{Value, json};

use crate::arguments::InfoArguments;
use crate::console;
use crate::failure::Failure;
use crate::launch::Launch;

struct Facts {
    title: Description,
    wrappings: Vec<Wrapping>,
    files: Vec<String>,
    summary: Summary,
}

pub fn info(arguments: InfoArguments) -> Result<(), Failure> {
    let launch = Launch::find(&arguments.path, &arguments.title, Settings::default())?;
    let title = launch.start()?.describe();
    let inventory = super::inventory(&arguments.path, &launch.title)?;
    let files = inventory.files(super::reach(&arguments.path, &launch.title));
    let summary = inventory.summary(&files);
    let facts = Facts { title, wrappings: launch.title.wrappings, files, summary };
    let text = if arguments.json { facts.json().to_string() } else { facts.text() };
    console::print(&text).map_err(Failure::cannot_print)
}

/// As JSON has it, and as a heading.
fn kind_names(kind: NeedKind) -> (&'static str, &'static str) {
    match kind {
        NeedKind::Xtra => ("xtra", "Xtras"),
        NeedKind::XObject => ("xobject", "XObjects"),
        NeedKind::Movie => ("movie", "linked movies"),
        NeedKind::Cast => ("cast", "linked casts"),
        NeedKind::File => ("file", "linked files"),
        NeedKind::Font => ("font", "fonts"),
        NeedKind::Medium => ("member", "kinds of member"),
        NeedKind::Name => ("lingo", "Lingo"),
    }
}

fn status_name(status: NeedStatus) -> &'static str {
    match status {
        NeedStatus::Present => "present",
        NeedStatus::Supported => "supported",
        NeedStatus::Substituted => "substituted",
        NeedStatus::Partial => "partial",
        NeedStatus::Missing => "missing",
        NeedStatus::Unsupported => "unsupported",
        NeedStatus::Undefined => "undefined",
    }
}

impl Facts {
    fn json(&self) -> Value {
        let Summary { platform, stage, frames, casts, counts, needs, damage } = &self.summary;
        let wrappings = self.wrappings.iter().map(|it| json!({ "kind": it.kind, "name": it.name }));
        let casts = casts.iter().map(|(name, members)| json!({ "name": name, "members": members }));
        let needs = needs.iter().map(|Need { kind, name, status }| {
            json!({ "kind": kind_names(*kind).0, "name": name, "status": status_name(*status) })
        });
        json!({
            "name": self.title.name,
            "engine": self.title.engine,
            "version": self.title.version,
            "wrappings": wrappings.collect::<Value>(),
            "platform": platform,
            "stage": stage,
            "frames": frames,
            "casts": casts.collect::<Value>(),
            "files": self.files,
            "contents": counts.iter().cloned().collect::<Value>(),
            "needs": needs.collect::<Value>(),
            "damage": damage,
        })
    }

    fn text(&self) -> String {
        let Summary { platform, stage, frames, casts, counts, needs, damage } = &self.summary;
        let Description { name, engine, version, .. } = &self.title;
        let mut lines = vec![
            format!("name: {name}"),
            format!("engine: {engine}"),
            format!("version: {version}"),
        ];
        lines.extend(self.wrappings.iter().map(|it| format!("in: {} ({})", it.name, it.kind)));
        lines.extend(platform.map(|platform| format!("platform: {platform}")));
        lines.extend(stage.map(|[width, height]| format!("stage: {width} x {height}")));
        lines.extend(frames.map(|frames| format!("frames: {frames}")));
        let casts = (1..).zip(casts).map(|(number, (name, members))| {
            let members = members.map_or("missing".into(), |count| count.to_string());
            format!("{}: {members}", format!("{number} {name}").trim_end())
        });
        lines.extend(section("casts, with their members", casts));
        lines.extend(section("files", self.files.iter().cloned()));
        lines.extend(section("contents", counts.iter().map(|(kind, n)| format!("{kind}: {n}"))));
        for group in needs.chunk_by(|one, next| one.kind == next.kind) {
            lines.extend(section(kind_names(group[0].kind).1, need_lines(group)));
        }
        lines.extend(section("damage", damage.iter().cloned()));
        // Even in a pipe, a name must not begin a line of its own.
        lines.iter().map(|line| console::harmless(line, &[])).collect::<Vec<_>>().join("\n")
    }
}

/// Nothing, if it has no items.
fn section(heading: &str, items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<_> = items.into_iter().map(|item| format!("  {item}")).collect();
    if !lines.is_empty() {
        lines.insert(0, format!("{heading}:"));
    }
    lines
}

/// The worst come first. The names of Lingo that work are too many to list.
fn need_lines(needs: &[Need]) -> Vec<String> {
    let (counted, mut listed): (Vec<_>, Vec<_>) = needs
        .iter()
        .partition(|need| need.kind == NeedKind::Name && need.status == NeedStatus::Supported);
    listed.sort_by_key(|need| std::cmp::Reverse(need.status));
    let lines = listed.iter().map(|need| format!("{}: {}", status_name(need.status), need.name));
    let count = (!counted.is_empty()).then(|| format!("supported: {} names", counted.len()));
    lines.chain(count).collect()
}
