//! The names that Director's Lingo has, whether or not Footlight has them.

mod built;

use std::cell::OnceCell;
use std::collections::BTreeSet;

pub use built::{Built, built, owner_name};

const NAMES: &str = include_str!("names.txt");

/// The owner of `name(...)` and `the name`.
pub const TOP: &str = "top";
pub const EVENT: &str = "event";
/// The owner of what the compiler knows, and no table.
pub const SYNTAX: &str = "syntax";

/// How a group of names counts towards the share that works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Counted,
    /// Counted, and of a kind of member that Footlight lacks.
    NotPlayed,
    LeftOut,
    Obsolete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Method,
    /// Also an event or a piece of syntax.
    Property,
    Collection,
}

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub group: &'static str,
    pub standing: Standing,
    /// Alternatives are parted by `|`.
    pub owner: &'static str,
    pub version: &'static str,
    pub name: &'static str,
    pub form: Form,
    /// A table has it, but only to do part of its work and report the rest.
    pub is_partial: bool,
}

impl Term {
    pub fn owners(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.owner.split('|')
    }
}

/// Every name, in the order of its groups.
pub fn terms() -> Vec<Term> {
    let (mut group, mut standing) = ("", Standing::Counted);
    let mut terms = Vec::new();
    for line in NAMES.lines().filter(|line| !line.starts_with('#')) {
        if let Some((name, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            (group, standing) = (name, standing_named(rest.trim()));
        } else if let Some((head, names)) = line.split_once(": ") {
            let (owner, version) = head.split_once(' ').unwrap_or((head, ""));
            for spelling in names.split(", ") {
                let marked = spelling.strip_prefix('~');
                let ((name, form), is_partial) =
                    (split_form(marked.unwrap_or(spelling)), marked.is_some());
                terms.push(Term { group, standing, owner, version, name, form, is_partial });
            }
        }
    }
    terms
}

fn standing_named(name: &str) -> Standing {
    match name {
        "not played" => Standing::NotPlayed,
        "left out" => Standing::LeftOut,
        "obsolete" => Standing::Obsolete,
        _ => Standing::Counted,
    }
}

fn split_form(spelling: &str) -> (&str, Form) {
    let before = |suffix| spelling.strip_suffix(suffix).filter(|name| !name.is_empty());
    let method = before("()").map(|name| (name, Form::Method));
    method
        .or(before("[]").map(|name| (name, Form::Collection)))
        .unwrap_or((spelling, Form::Property))
}

/// The terms by name and owner, read when they are first asked for.
#[derive(Default)]
pub struct Dictionary(OnceCell<BTreeSet<(String, &'static str)>>);

impl Dictionary {
    pub fn has(&self, owner: &'static str, name: &str) -> bool {
        self.0.get_or_init(index).contains(&(name.to_ascii_lowercase(), owner))
    }
}

fn index() -> BTreeSet<(String, &'static str)> {
    let mut index = BTreeSet::new();
    for term in terms() {
        // Whatever a facade has is at the top level too.
        let top = term.owner.starts_with('_').then_some(TOP);
        index.extend(term.owners().chain(top).map(|owner| (term.name.to_ascii_lowercase(), owner)));
    }
    index
}
