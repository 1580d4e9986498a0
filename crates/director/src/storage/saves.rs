//! What a title has written, as the front end keeps it from one run to the next.
//!
//! A file is saved under its true path, just as it is. Anything else has a word and a colon before
//! its path, which no name that a title writes can have.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use footlight_core::{Output, Time, saving};

use super::{Item, Kind, Storage};
use crate::Vm;

const FOLDER: &str = "folder:";
const DELETED: &str = "deleted:";
/// Its contents are a `FileCopy` in the form of saved states. A layout that older versions would
/// misread must take another word.
const COPY: &str = "copy1:";

#[derive(Clone)]
pub(super) struct Change {
    /// What the front end has this path saved as.
    old_name: Option<String>,
    /// The title has finished writing it.
    is_whole: bool,
}

impl Item {
    fn name(&self) -> String {
        let prefix = match self.kind {
            Kind::File(_) => "",
            Kind::Copy(_) => COPY,
            Kind::Folder => FOLDER,
            Kind::Deleted => DELETED,
        };
        format!("{prefix}{}", self.path)
    }

    fn contents(&self) -> Arc<[u8]> {
        match &self.kind {
            Kind::File(contents) => contents[..].into(),
            Kind::Copy(copy) => saving::encode(copy).into(),
            Kind::Folder | Kind::Deleted => Arc::default(),
        }
    }

    fn from_save(name: &str, contents: &[u8]) -> Option<Self> {
        let (prefix, path) = name.split_at(name.find(':').map_or(0, |colon| colon + 1));
        let kind = match prefix {
            "" => Kind::File(Rc::new(contents.to_vec())),
            COPY => Kind::Copy(saving::decode(contents).ok()?),
            FOLDER => Kind::Folder,
            DELETED => Kind::Deleted,
            _ => return None,
        };
        Some(Self { path: path.to_owned(), kind })
    }
}

impl Storage {
    /// With a warning for each save that cannot be read.
    pub fn from_saves(saves: &BTreeMap<String, Arc<[u8]>>) -> (Self, Vec<String>) {
        let (mut storage, mut warnings) = (Self::default(), Vec::new());
        for (name, contents) in saves {
            match Item::from_save(name, contents) {
                Some(item) => drop(storage.items.insert(item.path.to_lowercase(), item)),
                None => warnings
                    .push(format!("the save \"{name}\" is damaged, or from a later Footlight")),
            }
        }
        (storage, warnings)
    }

    /// Comes before the change itself.
    pub(super) fn note_change(&mut self, path: &str) {
        let key = path.to_lowercase();
        let old_name = self.items.get(&key).map(Item::name);
        self.changes.entry(key).or_insert(Change { old_name, is_whole: false }).is_whole = false;
    }

    /// The title has finished writing this file, so it may be saved at once.
    pub fn finish(&mut self, path: &str) {
        // A state that has been loaded does not know which files had changed.
        self.note_change(path);
        self.changes.entry(path.to_lowercase()).and_modify(|change| change.is_whole = true);
    }

    pub fn finish_all(&mut self) {
        self.changes.values_mut().for_each(|change| change.is_whole = true);
    }
}

/// Director closed a file as soon as no variable held it, and titles count on that. Only a
/// collection can tell, and it is made in a copy, as the real one must not be brought forward.
fn finish_abandoned(vm: &mut Vm) {
    let open = vm.host.storage.changes.keys().filter(|key| vm.host.xtras.is_writing(key));
    let open: Vec<String> = open.cloned().collect();
    if open.is_empty() || vm.clock < vm.host.storage.next_look {
        return;
    }
    vm.host.storage.next_look = vm.clock + Time::SECOND;
    let mut copy = vm.clone();
    copy.collect().ok();
    for key in open.iter().filter(|key| !copy.host.xtras.is_writing(key)) {
        vm.host.storage.finish(key);
    }
}

/// Tells the front end of the changes that are safe to keep.
///
/// A title replaces a file by deleting it, creating it and writing it piece by piece. None of
/// those steps must take the place of the old save, so they are held back until the file is
/// closed, or until no handler is running and nothing has it open.
pub fn announce(vm: &mut Vm) {
    let is_at_rest = !vm.in_handler();
    if is_at_rest {
        finish_abandoned(vm);
    }
    let crate::Director { storage, xtras, has_quit, .. } = &mut vm.host;
    let is_due = |key: &String, change: &mut Change| {
        change.is_whole || *has_quit || is_at_rest && !xtras.is_writing(key)
    };
    let mut stale = Vec::new();
    for (key, change) in storage.changes.extract_if(.., is_due) {
        let item = storage.items.get(&key);
        if let Some(item) = item {
            let (name, contents) = (item.name(), Some(item.contents()));
            vm.world.diagnostics.emit(Output::Saved { name, contents });
        }
        stale.extend(change.old_name.filter(|old| item.is_none_or(|item| item.name() != *old)));
    }
    // These go last, so that a file that was renamed is never in neither place.
    for name in stale {
        vm.world.diagnostics.emit(Output::Saved { name, contents: None });
    }
}
