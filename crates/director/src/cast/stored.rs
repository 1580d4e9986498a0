//! A cast as its file has it. Members are decoded on first use.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use director_formats::Cast;
use media::font::PortableFont;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Media, Member, allowance};
use crate::assets;
use crate::title::file_name;

/// Comes between the path and the place in an identity.
const PLACE_MARK: &str = ", cast ";

pub struct StoredCast {
    /// The true path of its file.
    pub path: String,
    /// Its `castLib` in that file.
    pub place: u16,
    pub cast: Arc<Cast>,
    members: Vec<OnceCell<Option<Box<Member>>>>,
    least_refused: OnceCell<u64>,
}

impl StoredCast {
    pub fn new(path: &str, place: u16, cast: Arc<Cast>) -> Self {
        let members = cast.range().map(|_| OnceCell::new()).collect();
        Self { path: path.to_owned(), place, cast, members, least_refused: OnceCell::new() }
    }

    /// Tells it from every other cast of the title, whatever the letter case of the file's name.
    pub fn identity(&self) -> String {
        match self.place {
            1 => self.path.to_lowercase(),
            place => format!("{}{PLACE_MARK}{place}", self.path.to_lowercase()),
        }
    }

    /// What an identity is made of.
    pub fn path_and_place(identity: &str) -> (&str, u16) {
        let parts = identity.rsplit_once(PLACE_MARK);
        parts.and_then(|(path, place)| Some((path, place.parse().ok()?))).unwrap_or((identity, 1))
    }

    pub fn file_name(&self) -> &str {
        file_name(&self.path)
    }

    pub fn fonts(&self) -> impl Iterator<Item = Rc<PortableFont>> {
        let members = self.cast.members().filter(|stored| stored.is_font());
        members.filter_map(|stored| match &self.member(stored.number)?.media {
            Media::Font(font) => Some(font.clone()),
            _ => None,
        })
    }

    pub(super) fn has_room_for(&self, bitmap: &director_formats::Member) -> bool {
        allowance::memory_of(bitmap)
            < *self.least_refused.get_or_init(|| allowance::least_refused(&self.cast))
    }

    pub fn has(&self, number: u32) -> bool {
        !matches!(self.cast.member(number), Ok(None))
    }

    pub fn member(&self, number: u32) -> Option<&Member> {
        let slot = self.members.get(number.checked_sub(self.cast.range().start)? as usize)?;
        slot.get_or_init(|| Member::decode(self, number).map(Box::new)).as_deref()
    }
}

impl Serialize for StoredCast {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.identity().serialize(serializer)
    }
}

pub(super) fn find_again<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Rc<StoredCast>>, D::Error> {
    let identity = Option::<String>::deserialize(deserializer)?;
    identity.map(|identity| assets::find(|assets| assets.cast(&identity))).transpose()
}
