//! Writes `docs/lingo-reference.md` from the dictionary and the tables, and checks that it is fresh.

use std::collections::BTreeSet;
use std::fmt::Write;

use director::dictionary::{self, Built, Form, SYNTAX, Standing, TOP, Term};
use test_support::{Trial, repository};

const PAGE: &str = "docs/lingo-reference.md";
const SWITCH: &str = "FOOTLIGHT_WRITE_REFERENCE";
const COMMAND: &str = "cargo test -p footlight --test product reference::";

pub fn test() -> Trial {
    Trial::test("reference::the_page_is_fresh", || {
        let (path, page) = (repository().join(PAGE), page());
        if std::env::var_os(SWITCH).is_some() {
            std::fs::write(&path, &page)?;
        }
        if std::fs::read_to_string(path)?.replace("\r\n", "\n") != page {
            return Err(format!("{PAGE} is stale. Run: {SWITCH}=1 {COMMAND}").into());
        }
        Ok(())
    })
}

struct Row {
    term: Term,
    /// From the table that has it, or failing that from the dictionary.
    version: String,
    verdict: &'static str,
}

const WORKS: &str = "yes";

/// Whether a table's entry is the one that a script reaches by this term.
fn serves(entry: &Built, term: &Term) -> bool {
    // A function of the top level is also a method of a value, given that as its first argument.
    let is_of_value = |owner| ["list", "propList", "point", "rect"].contains(&owner);
    let has_owner = |owner| entry.owner == owner || entry.owner == TOP && is_of_value(owner);
    // `the name` and `name()` stand for each other.
    let is_either_form =
        entry.owner == TOP && (entry.needs_no_arguments || entry.form == Form::Property);
    entry.name.eq_ignore_ascii_case(term.name)
        && term.owners().any(has_owner)
        && (entry.form == term.form || is_either_form)
}

fn version(hundredths: u16) -> String {
    (f64::from(hundredths) / 100.0).to_string()
}

fn row(term: Term, built: &[Built]) -> Row {
    let entries = || built.iter().filter(|entry| serves(entry, &term));
    let is_built = term.owner == SYNTAX || entries().next().is_some();
    let verdict = match term.standing {
        Standing::NotPlayed => "no",
        _ if !is_built => "no",
        _ if term.is_partial => "partly",
        _ => WORKS,
    };
    let since = entries().filter_map(|entry| entry.since).min().filter(|_| verdict != "no");
    Row { term, version: since.map_or(term.version.to_owned(), version), verdict }
}

fn spelling(name: &str, form: Form) -> String {
    let suffix = match form {
        Form::Method => "()",
        Form::Collection => "[]",
        Form::Property => "",
    };
    format!("`{name}{suffix}`")
}

fn share<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> String {
    let (all, working) = (rows.clone().count(), rows.filter(|row| row.verdict == WORKS).count());
    format!("{working} | {all} | {}%", working * 100 / all)
}

fn page() -> String {
    let built = dictionary::built();
    let rows: Vec<Row> = dictionary::terms().into_iter().map(|term| row(term, &built)).collect();
    let groups: Vec<&[Row]> =
        rows.chunk_by(|one, next| one.term.group == next.term.group).collect();
    let mut page = format!(include_str!("reference.md"), switch = SWITCH, command = COMMAND);
    summarise(&mut page, &rows, &groups).unwrap();
    list_missing(&mut page, &groups).unwrap();
    list_groups(&mut page, &groups).unwrap();
    list_others(&mut page, &rows, &built).unwrap();
    page
}

fn is_counted(row: &Row) -> bool {
    matches!(row.term.standing, Standing::Counted | Standing::NotPlayed)
}

fn summarise(page: &mut String, rows: &[Row], groups: &[&[Row]]) -> std::fmt::Result {
    writeln!(
        page,
        "\n## The share that works\n\n| Group | Work | Names | Share |\n|---|--:|--:|--:|"
    )?;
    for group in groups.iter().filter(|group| is_counted(&group[0])) {
        writeln!(page, "| {} | {} |", group[0].term.group, share(group.iter()))?;
    }
    writeln!(
        page,
        "| **All of the above** | {} |",
        share(rows.iter().filter(|row| is_counted(row)))
    )?;
    for group in groups.iter().filter(|group| !is_counted(&group[0])) {
        writeln!(page, "| {} (not counted) | {} |", group[0].term.group, share(group.iter()))?;
    }
    Ok(())
}

fn list_missing(page: &mut String, groups: &[&[Row]]) -> std::fmt::Result {
    writeln!(page, "\n## What does not work\n\n| Group | Names |\n|---|---|")?;
    for group in groups {
        let missing = group.iter().filter(|row| row.verdict != WORKS);
        let names: Vec<_> = missing.map(|row| spelling(row.term.name, row.term.form)).collect();
        match names.len() {
            0 => {}
            count if count == group.len() => writeln!(page, "| {} | All |", group[0].term.group)?,
            _ => writeln!(page, "| {} | {} |", group[0].term.group, names.join(", "))?,
        }
    }
    Ok(())
}

fn list_groups(page: &mut String, groups: &[&[Row]]) -> std::fmt::Result {
    for group in groups {
        writeln!(page, "\n## {}\n", group[0].term.group)?;
        writeln!(page, "| Name | Owner | Since | Works |\n|---|---|---|---|")?;
        let mut rows: Vec<&Row> = group.iter().collect();
        rows.sort_by_key(|row| (row.term.owner, row.term.name.to_lowercase()));
        for Row { term, version, verdict } in rows {
            let (name, owner) = (spelling(term.name, term.form), term.owner.replace('|', ", "));
            writeln!(page, "| {name} | {owner} | {version} | {verdict} |")?;
        }
    }
    Ok(())
}

fn list_others(page: &mut String, rows: &[Row], built: &[Built]) -> std::fmt::Result {
    writeln!(page, "\n## Other names that Footlight has\n")?;
    writeln!(page, "These are not in the dictionary for this owner, and are not counted.\n")?;
    writeln!(page, "| Name | Owner | Since |\n|---|---|---|")?;
    let is_listed = |entry: &Built| {
        entry.is_on_facade && entry.owner == TOP
            || rows.iter().any(|row| row.verdict != "no" && serves(entry, &row.term))
    };
    let describe = |entry: &Built| {
        let since = entry.since.map(version).unwrap_or_default();
        (entry.owner.clone(), entry.name.to_lowercase(), spelling(entry.name, entry.form), since)
    };
    let others: BTreeSet<_> =
        built.iter().filter(|entry| !is_listed(entry)).map(describe).collect();
    for (owner, _, name, since) in others {
        writeln!(page, "| {name} | {owner} | {since} |")?;
    }
    Ok(())
}
