//! The names that Footlight has, gathered from its tables.

use lingo::{Kind, Owner, Usage};

use super::{EVENT, Form, TOP};
use crate::builtins::collections::COLLECTIONS;
use crate::builtins::{animations, flash, video};
use crate::events::Event;
use crate::{Director, reference, xtras};

/// One way to use one entry of a table. Owners are named as in the dictionary.
#[derive(Clone, Debug)]
pub struct Built {
    pub owner: String,
    pub name: &'static str,
    pub form: Form,
    /// The first version of Director that has it, times 100, where the table says.
    pub since: Option<u16>,
    pub is_writable: bool,
    /// The entry is at the top level too, so that `the name` is `owner.name`.
    pub is_on_facade: bool,
    /// A function that may be called without arguments, and so also read as `the name`.
    pub needs_no_arguments: bool,
}

impl Built {
    fn new(owner: &str, name: &'static str, form: Form) -> Self {
        Self {
            owner: owner.to_owned(),
            name,
            form,
            since: None,
            is_writable: false,
            is_on_facade: false,
            needs_no_arguments: false,
        }
    }
}

pub fn built() -> Vec<Built> {
    let mut built: Vec<Built> = lingo::catalogue::<Director>().iter().flat_map(uses).collect();
    built.extend(Event::ALL.iter().map(|event| Built::new(EVENT, event.name(), Form::Property)));
    built.extend(COLLECTIONS.iter().map(|collection| {
        Built::new(owner_name(collection.owner), collection.name, Form::Collection)
    }));
    built.extend(video::PROPERTIES.iter().flat_map(|property| {
        let owners =
            [reference::SPRITE].into_iter().chain(property.of_members.then_some(reference::MEMBER));
        owners.map(|owner| Built {
            is_writable: property.set.is_some(),
            ..Built::new(owner_name(owner), property.name, Form::Property)
        })
    }));
    for (table, owner) in flash::TABLES.iter().flat_map(|it| [(it, "member"), (it, "sprite")]) {
        built.extend(table.properties.iter().map(|property| Built {
            is_writable: property.set.is_some(),
            ..Built::new(owner, property.name, Form::Property)
        }));
        built.extend(table.method_names().map(|name| Built::new(owner, name, Form::Method)));
    }
    for owner in [reference::SPRITE, reference::MEMBER].map(owner_name) {
        built.extend(animations::METHODS.map(|(name, _)| Built::new(owner, name, Form::Method)));
        let writable =
            |name| Built { is_writable: true, ..Built::new(owner, name, Form::Property) };
        built.extend(animations::PROPERTIES.map(writable));
    }
    built.extend(xtras::methods().map(|(xtra, name)| Built::new(xtra, name, Form::Method)));
    built
}

fn uses(entry: &lingo::Entry<Usage>) -> Vec<Built> {
    let owners = match entry.owner {
        Owner::TopLevel => vec![TOP.to_owned()],
        Owner::Facade(kind) => vec![owner_name(kind).to_owned(), TOP.to_owned()],
        Owner::Kinds(kinds) => kinds.iter().map(|&kind| kind_name(kind)).collect(),
    };
    let is_function = matches!(entry.body, Usage::Function { .. });
    let form = if is_function { Form::Method } else { Form::Property };
    let with_owner = |owner: &String| Built {
        since: Some(entry.since),
        is_writable: entry.body == Usage::Property { writable: true },
        is_on_facade: matches!(entry.owner, Owner::Facade(_)),
        needs_no_arguments: matches!(entry.body, Usage::Function { least_arguments: 0, .. }),
        ..Built::new(owner, entry.name, form)
    };
    owners.iter().map(with_owner).collect()
}

/// What the dictionary calls a kind of reference.
pub fn owner_name(kind: u8) -> &'static str {
    match kind {
        reference::SOUND_CHANNEL => "sound",
        reference::XTRA_INSTANCE => "xtraInstance",
        kind => reference::ILKS[usize::from(kind)],
    }
}

fn kind_name(kind: Kind) -> String {
    match kind {
        Kind::Host(kind) => owner_name(kind).to_owned(),
        Kind::Str => "string".to_owned(),
        Kind::PropList => "propList".to_owned(),
        kind => format!("{kind:?}").to_lowercase(),
    }
}
