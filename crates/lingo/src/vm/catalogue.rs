//! Every entry of every table, described for a reference.

use super::language;
use crate::table::{Accessors, Callable};
use crate::{Entry, Host, library};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Function { least_arguments: usize, most_arguments: usize },
    Property { writable: bool },
}

/// The language's own entries, and then the host's.
pub fn catalogue<H: Host>() -> Vec<Entry<Usage>> {
    let mut entries = Vec::new();
    for topic in library::TOPICS.iter().chain([&language::OBJECTS]) {
        entries.extend(topic.functions.iter().map(function));
        entries.extend(topic.properties.iter().map(property));
    }
    entries.extend(language::functions::<H>().iter().map(function));
    entries.extend(language::properties::<H>().iter().map(property));
    for topic in H::TOPICS {
        entries.extend(topic.functions.iter().map(function));
        entries.extend(topic.properties.iter().map(property));
    }
    entries
}

fn function<F>(entry: &Entry<Callable<F>>) -> Entry<Usage> {
    let Callable { least, most, .. } = entry.body;
    with_usage(entry, Usage::Function { least_arguments: least, most_arguments: most })
}

fn property<G, S>(entry: &Entry<Accessors<G, S>>) -> Entry<Usage> {
    with_usage(entry, Usage::Property { writable: entry.body.is_writable() })
}

fn with_usage<B>(&Entry { name, owner, since, .. }: &Entry<B>, body: Usage) -> Entry<Usage> {
    Entry { name, owner, since, body }
}
