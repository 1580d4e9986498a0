//! The other files that a movie or a cast names.

use std::sync::Arc;

use director_formats::{Cast, CastSource, DirectorFile, MemberKind, Version};
use footlight_core::NeedKind;
use lingo::bytecode::Instruction::{
    Binary, CallMethod, GetThe, String as Text, Symbol, TheFunction,
};
use lingo::bytecode::{Instruction, Operator, Script};

use super::MovieInventory;
use super::names::{called, handlers};
use crate::cast::read_scripts_of;
use crate::movie::SHARED_CAST_NAMES;
use crate::title::{LinkKind, folder_of};

pub struct Link {
    pub kind: LinkKind,
    /// As the author's computer spelt it.
    pub path: String,
}

impl Link {
    pub fn is_director_file(&self) -> bool {
        matches!(self.kind, LinkKind::Movie | LinkKind::Cast)
    }

    pub fn need_kind(&self) -> NeedKind {
        match self.kind {
            LinkKind::Movie => NeedKind::Movie,
            LinkKind::Cast => NeedKind::Cast,
            _ => NeedKind::File,
        }
    }
}

impl MovieInventory {
    /// The true path of what the file at `from` links to.
    pub(super) fn locate(&self, link: &Link, from: &str) -> Option<String> {
        self.title.locate(&link.path, link.kind, folder_of(from), &[]).ok()
    }

    /// Before Director 5, a movie takes the shared cast beside it without naming it.
    pub(super) fn shared_cast(&self, path: &str, file: &DirectorFile) -> Option<String> {
        let names = SHARED_CAST_NAMES.iter().filter(|_| file.version() < Version::D5);
        names
            .filter_map(|&name| {
                self.locate(&Link { kind: LinkKind::Movie, path: name.into() }, path)
            })
            .find(|found| found != path && folder_of(found) == folder_of(path))
    }

    /// A cast of the file at `path`, wherever it is stored.
    pub(super) fn cast(&self, path: &str, source: &CastSource) -> Option<Arc<Cast>> {
        match source {
            CastSource::Internal(cast) => Some(cast.clone()),
            CastSource::External(link) => {
                let found =
                    self.locate(&Link { kind: LinkKind::Cast, path: link.clone() }, path)?;
                self.open(&found).ok()?.first_cast().cloned()
            }
        }
    }
}

pub fn of_file(file: &DirectorFile) -> Vec<Link> {
    let mut links = Vec::new();
    for entry in file.casts() {
        match &entry.source {
            CastSource::External(path) => {
                links.push(Link { kind: LinkKind::Cast, path: path.clone() });
            }
            CastSource::Internal(cast) => {
                links.extend(of_members(cast));
                for (_, script) in read_scripts_of(cast).into_iter().flatten() {
                    links.extend(of_script(&script));
                }
            }
        }
    }
    links
}

fn of_members(cast: &Cast) -> impl Iterator<Item = Link> {
    cast.members().filter_map(|member| {
        let kind = match member.kind {
            MemberKind::Movie => LinkKind::Movie,
            MemberKind::Sound => LinkKind::Sound,
            _ => LinkKind::Exact,
        };
        Some(Link { kind, path: member.linked_file.clone()? })
    })
}

/// Only a name that is spelt out where it is used can be seen.
fn of_script(script: &Script) -> impl Iterator<Item = Link> {
    handlers(script).flat_map(|handler| {
        (0..handler.code.len()).filter_map(|position| {
            let (before, call) = (&handler.code[..position], &handler.code[position]);
            let (name, count) = called(call)?;
            let is_method = matches!(call, CallMethod(..));
            let kind = match (name.to_lowercase().as_str(), count) {
                ("go" | "play", 2) if !is_method => LinkKind::Movie,
                ("go", 3) if is_method => LinkKind::Movie,
                ("gotonetmovie", _) => LinkKind::Movie,
                ("sound", 3) if plays_file(before) => LinkKind::Sound,
                _ => return None,
            };
            Some(Link { kind, path: spelt_path(before)?.to_owned() })
        })
    })
}

/// Whether the statement that `code` ends in begins with `#playFile`.
fn plays_file(code: &[Instruction]) -> bool {
    let statement = code.iter().rev().take_while(|it| it.stack_effect().pushes > 0);
    matches!(statement.last(), Some(Symbol(verb)) if verb.eq_ignore_ascii_case("playFile"))
}

/// The value that `code` ends with, if that is `"name"` or `the moviePath & "name"`.
pub fn spelt_path(code: &[Instruction]) -> Option<&str> {
    let is_folder = |name: &str| matches!(name.to_lowercase().as_str(), "pathname" | "moviepath");
    let path = match code {
        [.., Text(path)] => path,
        [.., GetThe(name) | TheFunction(name, _), Text(path), Binary(Operator::Join)]
            if is_folder(name) =>
        {
            path
        }
        _ => return None,
    };
    Some(&**path).filter(|path| !path.is_empty())
}
