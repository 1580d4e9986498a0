//! The resources of a Director 2 or 3 movie, arranged as the chunks and keys of a later one.
//!
//! There is no key table. The movie's own resources share one number, such as 1024, and those of
//! a member have that number plus the member's.

use std::collections::BTreeMap;

use footlight_core::ByteOrder;

use super::{Bytes, Container, Entry, MOVIE, Place, ResourceFork, Tag, identify, riff};
use crate::error::Within;
use crate::{Error, Platform, Result};

const OF_THE_MOVIE: [&[u8; 4]; 8] =
    [b"VWCF", b"VWCR", b"VWSC", b"VWAC", b"VWFI", b"VWLB", b"VWFM", b"VWTL"];
pub(super) const MACINTOSH_FORM: Tag = Tag(*b"VWMD");
pub(super) const WINDOWS_FORM: Tag = Tag(*b"RMMP");

/// Whether this is a Director 2 or 3 movie: a `.MMM` file, or a resource fork that is bare or in
/// MacBinary.
pub fn is_early_movie(file: &[u8]) -> bool {
    let fork = identify::wrapped_resource_fork(file).map_or(file, |range| &file[range]);
    riff::is_movie(file)
        || ResourceFork::is_plausible(fork)
            && ResourceFork::parse(fork.to_vec()).is_ok_and(|fork| fork.holds_movie())
}

/// The owner of a member's resources in the key table.
pub(crate) fn member_owner(number: u32) -> u32 {
    MOVIE + number
}

impl Container {
    pub(super) fn of_resources(file: Bytes, form: Tag, resources: &ResourceFork) -> Result<Self> {
        let numbers = resources.of_type(b"VWCR").chain(resources.of_type(b"VWCF"));
        let base = numbers.map(|resource| resource.id).next().ok_or(Error::NotDirector)?;
        let (mut directory, mut keys) = (BTreeMap::new(), BTreeMap::new());
        for (id, resource) in (1..).zip(resources.iter()) {
            let number = u32::from(resource.id.wrapping_sub(base) as u16);
            let owner =
                if OF_THE_MOVIE.contains(&&resource.tag.0) { MOVIE } else { member_owner(number) };
            let place = resource.bytes.clone().map_or_else(Place::Lost, Place::Unpacked);
            directory.insert(id, Entry::plain(resource.tag, place));
            if number == 0 || !keys.contains_key(&(owner, resource.tag)) {
                keys.insert((owner, resource.tag), id);
            }
        }
        super::memory_map::check_overlap(&directory, file.len()).within("the file's directory")?;
        Ok(Self { file, order: ByteOrder::Big, form, directory, keys, resource_fork: None })
    }

    /// `None` for a file of Director 4 or later, whose configuration tells its platform.
    pub(crate) fn early_platform(&self) -> Option<Platform> {
        match self.form {
            MACINTOSH_FORM => Some(Platform::Macintosh),
            WINDOWS_FORM => Some(Platform::Windows),
            _ => None,
        }
    }
}
