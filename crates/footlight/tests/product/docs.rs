//! The manual holds together: its links lead somewhere, and it leaves nothing out.

use std::fs;
use std::path::{Path, PathBuf};

use test_support::{Failed, Trial, files_below, repository};

pub fn tests() -> Vec<Trial> {
    vec![
        Trial::test("docs::every_link_and_anchor_leads_somewhere", links),
        Trial::test("docs::the_readme_lists_every_page", contents),
        Trial::test("docs::the_architecture_names_every_crate", crates),
    ]
}

fn links() -> Result<(), Failed> {
    let others = ["README.md", "ARCHITECTURE.md", "samples/README.md", "benches/lingo/README.md"];
    let mut broken = Vec::new();
    for page in pages().chain(others.map(|name| repository().join(name))) {
        let targets = targets(&page).into_iter().filter(|target| !exists(&page, target));
        broken.extend(targets.map(|target| format!("{}: {target}", page.display())));
    }
    none_of("broken links", &broken)
}

fn contents() -> Result<(), Failed> {
    let listed = targets(&repository().join("README.md"));
    let pages = pages().map(|page| format!("docs/{}", name_of(&page)));
    none_of("pages not listed", &Vec::from_iter(pages.filter(|page| !listed.contains(page))))
}

fn crates() -> Result<(), Failed> {
    let text = fs::read_to_string(repository().join("ARCHITECTURE.md"))?;
    let names = fs::read_dir(repository().join("crates"))?.flatten().map(|it| name_of(&it.path()));
    let unnamed = names.filter(|name| !text.contains(&format!("\n| `{name}` |")));
    none_of("crates not named", &Vec::from_iter(unnamed))
}

fn none_of(what: &str, found: &[String]) -> Result<(), Failed> {
    if found.is_empty() { Ok(()) } else { Err(format!("{what}:\n{}", found.join("\n")).into()) }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap().display().to_string()
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = files_below(&repository().join("docs")).into_iter();
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

/// The lines that are outside blocks of code.
fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).flat_map(str::lines).map(str::to_owned).collect()
}

/// Where the page's links within the repository point.
fn targets(page: &Path) -> Vec<String> {
    let text: String = prose(page).iter().flat_map(|line| line.split('`').step_by(2)).collect();
    let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    targets.filter(|target| !target.contains("://")).map(str::to_owned).collect()
}

fn exists(page: &Path, target: &str) -> bool {
    let (file, fragment) = target.split_once('#').unwrap_or((target, ""));
    let path = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let is_it = |line: &String| line.starts_with('#') && anchor(line) == fragment;
    path.exists() && (fragment.is_empty() || prose(&path).iter().any(is_it))
}

/// As GitHub names a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}
