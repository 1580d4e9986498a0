//! The casts of a movie: which member has which number, and finding one by its name.

use std::collections::BTreeMap;

use director_formats::palette::{BuiltInPalette, Palette};
use director_formats::{MemberId, MemberKind, PaletteId, ScriptKind};

use crate::document::Place;
use crate::error::Result;
use crate::members::{self, Member};
use crate::project::{Project, text_at};
use crate::source::{CastSource, MemberSource, MovieSource, Text, in_source_order, is_name_of};

const FIRST_CAST: &str = "Internal";
const FIRST_SHARED_MEMBER: u16 = 500;
const LAST_MEMBER: u16 = 32000;

/// The Macintosh system palette.
pub(crate) const DEFAULT_PALETTE: PaletteId = PaletteId::BuiltIn(-1);

pub(crate) struct Cast {
    pub name: Text,
    /// Where an external cast is written, and the path by which the movie names it.
    pub external: Option<(String, Text)>,
    pub members: BTreeMap<u16, Member>,
    /// The number that the next member gets unless it asks for another.
    next_number: u16,
}

/// Where a member is: the index of its cast, and its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot {
    pub cast: usize,
    pub number: u16,
}

pub(crate) struct Casts<'a> {
    project: &'a Project<'a>,
    pub list: Vec<Cast>,
    slots: BTreeMap<String, Slot>,
    /// The same, the other way round.
    names: BTreeMap<MemberId, String>,
}

impl<'a> Casts<'a> {
    pub fn build(project: &'a Project, source: &MovieSource) -> Result<Self> {
        let name = text_at(&(0..0), FIRST_CAST);
        let first = Cast { name, external: None, members: BTreeMap::new(), next_number: 1 };
        let mut casts =
            Self { project, list: vec![first], slots: BTreeMap::new(), names: BTreeMap::new() };
        for (name, cast) in in_source_order(&source.cast) {
            casts.add_cast(name, cast)?;
        }
        let mut members = in_source_order(&source.member);
        for &(name, member) in &members {
            casts.reserve(name, member)?;
        }
        // Pictures need their palettes, and film loops need everything else.
        members.sort_by_key(|(_, member)| (member.colors.is_none(), member.film_loop.is_some()));
        for (name, member) in members {
            let slot = casts.slots[name.get_ref()];
            let member = members::build(project, &mut casts, slot, name, member)?;
            casts.list[slot.cast].members.insert(slot.number, member);
        }
        if let Some(script) = &source.script {
            casts.add_script(0, ScriptKind::Movie, script)?;
        }
        Ok(casts)
    }

    fn add_cast(&mut self, name: &Text, source: &CastSource) -> Result<()> {
        let require = |holds, cause| self.project.require(holds, &name.span(), cause);
        require(name.get_ref() != FIRST_CAST, "the cast \"Internal\" always exists")?;
        require(source.file.is_some() || source.link.is_none(), "a `link` needs a `file`")?;
        let mut first = 1;
        if self.project.is_version_4() {
            let is_shared = self.list.len() == 1 && source.file.is_some() && source.link.is_none();
            require(is_shared, "Director 4 has one other cast, with file = \"SHARED.DIR\"")?;
            first = FIRST_SHARED_MEMBER;
        }
        let external = source.file.as_ref().map(|file| {
            let stays_inside = |part| !matches!(part, "" | "." | "..") && !part.contains(':');
            let path = file.get_ref();
            let is_inside = path.split(['/', '\\']).all(stays_inside);
            require(is_inside, "a cast's file must be inside the movie's folder")?;
            let mut others = self.list.iter().filter_map(|cast| cast.external.as_ref());
            require(others.all(|(other, _)| other != path), "another cast has this file")?;
            Ok((path.clone(), source.link.as_ref().unwrap_or(file).clone()))
        });
        let cast = Cast {
            name: name.clone(),
            external: external.transpose()?,
            members: BTreeMap::new(),
            next_number: source.first.map_or(first, |first| first.0),
        };
        self.list.push(cast);
        Ok(())
    }

    fn reserve(&mut self, name: &Text, source: &MemberSource) -> Result<()> {
        let cast = source.cast.as_ref().map_or(Ok(0), |wanted| {
            let found = self.list.iter().position(|cast| cast.name == *wanted);
            let cause = format!("there is no cast {:?}", wanted.get_ref());
            found.ok_or_else(|| self.project.error(&wanted.span(), cause))
        })?;
        let number = source.number.map_or(self.list[cast].next_number, |number| number.0);
        let slot = Slot { cast, number };
        self.check_free(slot, &name.span())?;
        self.list[cast].next_number = number + 1;
        self.slots.insert(name.get_ref().clone(), slot);
        self.names.insert(self.id(slot), name.get_ref().clone());
        Ok(())
    }

    fn check_free(&self, slot: Slot, place: &Place) -> Result<()> {
        self.project.require(slot.number <= LAST_MEMBER, place, "the cast is full")?;
        self.names.get(&self.id(slot)).map_or(Ok(()), |name| {
            Err(self.project.error(place, format!("{name:?} already has number {}", slot.number)))
        })
    }

    /// Adds a member that has no name, after all the others.
    pub fn add(&mut self, cast: usize, member: Member, place: &Place) -> Result<MemberId> {
        let named = self.slots.values().filter(|slot| slot.cast == cast).map(|slot| slot.number);
        let highest = named.chain(self.list[cast].members.keys().next_back().copied()).max();
        let slot = Slot { cast, number: highest.unwrap_or(0) + 1 };
        self.check_free(slot, place)?;
        self.list[cast].members.insert(slot.number, member);
        Ok(self.id(slot))
    }

    pub fn add_script(&mut self, cast: usize, kind: ScriptKind, text: &Text) -> Result<MemberId> {
        self.add(cast, members::script(self.project, kind, text)?, &text.span())
    }

    /// In Director 4 the shared cast continues the movie's own.
    pub fn id(&self, slot: Slot) -> MemberId {
        let cast_lib = if self.project.is_version_4() { 1 } else { slot.cast as u16 + 1 };
        MemberId::new(cast_lib, slot.number.into())
    }

    /// Finds a member that `suits` its use, which an error calls `wanted`.
    pub fn find(
        &self,
        name: &Text,
        wanted: &str,
        suits: fn(&MemberKind) -> bool,
    ) -> Result<(Slot, &Member)> {
        let error = |cause| self.project.error(&name.span(), cause);
        let name = name.get_ref();
        let slot =
            *self.slots.get(name).ok_or_else(|| error(format!("there is no member {name:?}")))?;
        match self.list[slot.cast].members.get(&slot.number) {
            Some(member) if suits(&member.kind) => Ok((slot, member)),
            Some(_) => Err(error(format!("{name:?} is not {wanted}"))),
            None => Err(error(format!("{name:?} must be {wanted} that is defined above this"))),
        }
    }

    /// A palette member, or failing that a built-in palette.
    pub fn palette(&self, name: &Text) -> Result<(PaletteId, Palette)> {
        let built_in =
            BuiltInPalette::ALL.into_iter().find(|which| is_name_of(which, name.get_ref()));
        if let Some(which) = built_in.filter(|_| !self.slots.contains_key(name.get_ref())) {
            return Ok((PaletteId::BuiltIn(which.number()), Palette::built_in(which)));
        }
        let (slot, member) = self.find(name, "a palette", |kind| *kind == MemberKind::Palette)?;
        Ok((PaletteId::Member(self.id(slot)), Palette::new(member.colors.iter().copied())))
    }
}
