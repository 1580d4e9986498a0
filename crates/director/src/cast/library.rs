//! One cast library: what its file holds, with what scripts have changed laid over it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use lingo::ScriptId;
use serde::{Deserialize, Serialize};

use super::{Member, StoredCast};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Library {
    pub name: String,
    /// The path of an external cast, as the title spelt it.
    pub link: Option<String>,
    pub preload_mode: u16,
    /// `None` for a cast that is empty, or whose file is missing.
    #[serde(deserialize_with = "super::stored::find_again")]
    pub stored: Option<Rc<StoredCast>>,
    /// `None` marks a member that was erased.
    edits: BTreeMap<u32, Option<Rc<Member>>>,
    /// By member number.
    pub scripts: BTreeMap<u32, ScriptId>,
    /// The lowest number for each name, in lower case.
    #[serde(skip)]
    names: OnceCell<Rc<BTreeMap<String, u32>>>,
}

impl Library {
    pub fn new(stored: Option<Rc<StoredCast>>) -> Self {
        Self { stored, ..Self::default() }
    }

    pub fn has(&self, number: u32) -> bool {
        match self.edits.get(&number) {
            Some(edit) => edit.is_some(),
            None => self.stored.as_ref().is_some_and(|stored| stored.has(number)),
        }
    }

    pub fn member(&self, number: u32) -> Option<&Member> {
        match self.edits.get(&number) {
            Some(edit) => edit.as_deref(),
            None => self.stored.as_ref()?.member(number),
        }
    }

    /// Unlike [`Self::member`], this decodes no media.
    pub fn name_of(&self, number: u32) -> Option<&str> {
        match self.edits.get(&number) {
            Some(edit) => Some(&edit.as_ref()?.name),
            None => Some(&self.stored.as_ref()?.cast.member(number).ok()??.name),
        }
    }

    /// The slots that are filled.
    pub fn numbers(&self) -> BTreeSet<u32> {
        let stored = self.stored.iter().flat_map(|stored| stored.cast.numbers());
        stored.chain(self.edits.keys().copied()).filter(|&number| self.has(number)).collect()
    }

    /// For any change but to the name.
    pub fn member_mut(&mut self, number: u32) -> Option<&mut Member> {
        if !self.edits.contains_key(&number) {
            let copy = self.member(number)?.clone();
            self.edits.insert(number, Some(Rc::new(copy)));
        }
        self.edits.get_mut(&number)?.as_mut().map(Rc::make_mut)
    }

    /// Loading a member's linked file does not count as changing it.
    pub fn is_modified(&self, number: u32) -> bool {
        let Some(Some(edited)) = self.edits.get(&number) else { return false };
        let stored = self.stored.as_ref().and_then(|stored| stored.member(number));
        edited.link.is_none() || stored.is_none_or(|stored| stored.link != edited.link)
    }

    /// The slots that scripts have changed, each with what it now holds.
    pub fn changes(&self) -> impl Iterator<Item = (u32, Option<&Member>)> {
        let edits = self.edits.iter().map(|(&number, edit)| (number, edit.as_deref()));
        edits.filter(|&(number, member)| member.is_none() || self.is_modified(number))
    }

    pub fn rename(&mut self, number: u32, name: &str) {
        if let Some(member) = self.member_mut(number) {
            name.clone_into(&mut member.name);
            self.names.take();
        }
    }

    /// Fills a slot or empties it. The script of what was there goes too.
    pub fn replace(&mut self, number: u32, member: Option<Member>) {
        self.edits.insert(number, member.map(Rc::new));
        self.scripts.remove(&number);
        self.names.take();
    }

    /// The members that scripts have made or changed.
    pub fn edited(&self) -> impl Iterator<Item = &Rc<Member>> {
        self.edits.values().flatten()
    }

    pub fn last_number(&self) -> u32 {
        let stored = self.stored.iter().flat_map(|stored| stored.cast.numbers());
        let last_stored = stored.rev().find(|&number| self.has(number));
        let last_edited = self.edits.keys().copied().rfind(|&number| self.has(number));
        last_stored.max(last_edited).unwrap_or(0)
    }

    pub fn number_of(&self, lower_case_name: &str) -> Option<u32> {
        self.names.get_or_init(|| Rc::new(self.index_names())).get(lower_case_name).copied()
    }

    fn index_names(&self) -> BTreeMap<String, u32> {
        let stored = self.stored.iter().flat_map(|stored| stored.cast.members());
        let unedited = stored
            .filter(|member| !self.edits.contains_key(&member.number))
            .map(|member| (member.number, &member.name));
        let edited =
            self.edits.iter().filter_map(|(number, edit)| Some((*number, &edit.as_ref()?.name)));
        let mut names = BTreeMap::new();
        for (number, name) in unedited.chain(edited).filter(|(_, name)| !name.is_empty()) {
            let lowest = names.entry(name.to_lowercase()).or_insert(number);
            *lowest = number.min(*lowest);
        }
        names
    }
}
