//! The casts of a playing movie.

mod allowance;
mod bitmap;
mod film_loop;
mod imported;
mod library;
mod member;
mod reloading;
mod scripts;
mod source;
mod stored;
mod text;

use std::rc::Rc;

use director_formats::palette::BuiltInPalette;
use director_formats::{MemberId, PaletteId, ScriptKind};
use director_stage::SharedPalette;
use lingo::{MovieScripts, ScriptId};
use serde::{Deserialize, Serialize};

pub use bitmap::Bitmap;
pub use film_loop::FilmLoop;
pub use library::Library;
pub use member::{Media, Member};
pub use scripts::{ScriptFinder, compile, load_library, read_scripts_of};
pub use stored::StoredCast;
pub use text::Text;

use crate::resources::Resources;

#[derive(Clone, Serialize, Deserialize)]
pub struct Casts {
    /// By `castLib`, from 0.
    pub libraries: Vec<Library>,
    /// Director 4's shared cast, which fills the slots that the movie's own cast leaves empty.
    pub shared: Option<Library>,
    pub resources: Rc<Resources>,
}

impl Casts {
    pub fn library(&self, cast_lib: u16) -> Option<&Library> {
        self.libraries.get(usize::from(cast_lib).checked_sub(1)?)
    }

    pub fn library_mut(&mut self, cast_lib: u16) -> Option<&mut Library> {
        self.libraries.get_mut(usize::from(cast_lib).checked_sub(1)?)
    }

    pub fn library_named(&self, name: &str) -> Option<u16> {
        let name = name.to_lowercase();
        (1..)
            .zip(&self.libraries)
            .find(|(_, cast)| cast.name.to_lowercase() == name)
            .map(|found| found.0)
    }

    /// Every library with its `castLib`, in the order in which names and handlers are looked for.
    pub fn in_search_order(&self) -> impl Iterator<Item = (u16, &Library)> {
        (1..).zip(&self.libraries).chain(self.shared.iter().map(|shared| (1, shared)))
    }

    /// Lets text use the fonts of these casts, besides those of the movies that came before.
    pub fn with_own_fonts(mut self) -> Self {
        let casts = self.in_search_order().filter_map(|(_, library)| library.stored.as_deref());
        self.resources = Rc::new(self.resources.with_fonts_of(casts));
        self
    }

    fn is_shared(&self, id: MemberId) -> bool {
        let has = |library: &Library| library.has(id.number);
        id.cast_lib == 1
            && self.shared.as_ref().is_some_and(has)
            && !self.library(1).is_some_and(has)
    }

    fn holder(&self, id: MemberId) -> Option<&Library> {
        if self.is_shared(id) { self.shared.as_ref() } else { self.library(id.cast_lib) }
    }

    pub fn holder_mut(&mut self, id: MemberId) -> Option<&mut Library> {
        if self.is_shared(id) { self.shared.as_mut() } else { self.library_mut(id.cast_lib) }
    }

    pub fn has(&self, id: MemberId) -> bool {
        self.holder(id).is_some_and(|library| library.has(id.number))
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.holder(id)?.member(id.number)
    }

    pub fn name_of(&self, id: MemberId) -> Option<&str> {
        self.holder(id)?.name_of(id.number)
    }

    pub fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.holder_mut(id)?.member_mut(id.number)
    }

    pub fn is_modified(&self, id: MemberId) -> bool {
        self.holder(id).is_some_and(|library| library.is_modified(id.number))
    }

    pub fn text(&self, id: MemberId) -> Option<&Text> {
        self.member(id)?.media.as_text()
    }

    pub fn text_mut(&mut self, id: MemberId) -> Option<&mut Text> {
        self.text(id)?;
        if let Media::Text(text) = &mut self.member_mut(id)?.media { Some(text) } else { None }
    }

    /// The first member of this name, in one library or in all.
    pub fn find(&self, name: &str, cast_lib: Option<u16>) -> Option<MemberId> {
        let name = name.to_lowercase();
        self.in_search_order()
            .filter(|(number, _)| cast_lib.is_none_or(|wanted| wanted == *number))
            .find_map(|(number, library)| Some(MemberId::new(number, library.number_of(&name)?)))
    }

    /// The highest number in use in a library.
    pub fn last_number(&self, cast_lib: u16) -> u32 {
        let libraries = self.in_search_order().filter(|(number, _)| *number == cast_lib);
        libraries.map(|(_, library)| library.last_number()).max().unwrap_or(0)
    }

    pub fn script(&self, id: MemberId) -> Option<ScriptId> {
        self.holder(id)?.scripts.get(&id.number).copied()
    }

    pub fn script_named(&self, name: &str) -> Option<ScriptId> {
        self.in_search_order().find_map(|(_, library)| {
            let is_named = |number: u32| {
                library.member(number).is_some_and(|member| member.name.eq_ignore_ascii_case(name))
            };
            library.scripts.iter().find(|(number, _)| is_named(**number)).map(|(_, script)| *script)
        })
    }

    pub fn movie_scripts(&self) -> MovieScripts {
        let scripts = self.in_search_order().flat_map(|(_, library)| {
            let is_movie_script = |number: u32| {
                let media = library.member(number).map(|member| &member.media);
                number > source::MACROS || matches!(media, Some(Media::Script(ScriptKind::Movie)))
            };
            library.scripts.iter().filter(move |(number, _)| is_movie_script(**number))
        });
        MovieScripts::new(scripts.map(|(_, script)| *script).collect())
    }

    /// `None` if there is no such palette. A member of cast 0 is in `own_cast`.
    pub fn palette(&self, palette: PaletteId, own_cast: u16) -> Option<SharedPalette> {
        match palette {
            PaletteId::BuiltIn(number) => {
                BuiltInPalette::from_number(number).map(|which| self.resources.palette(which))
            }
            PaletteId::Member(MemberId { cast_lib, number }) => {
                let cast_lib = if cast_lib == 0 { own_cast } else { cast_lib };
                match &self.member(MemberId::new(cast_lib, number))?.media {
                    Media::Palette(palette) => Some(palette.clone()),
                    _ => None,
                }
            }
        }
    }
}
