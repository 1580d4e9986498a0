//! A changed member in a saved state. What is skipped comes back from the member's origin.

use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{FilmLoop, Media, Member};
use crate::assets;

impl Serialize for Member {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Member {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut member = Self::deserialize(deserializer)?;
        let find = |(cast, number): &(String, u32)| assets::find(|it| it.member(cast, *number));
        let original = member.origin.as_ref().map(find).transpose()?;
        member.stored = original.as_ref().and_then(|original| original.stored.clone());
        member.media.take_assets(original.map(|original| original.media));
        Ok(member)
    }
}

impl Media {
    fn take_assets(&mut self, original: Option<Self>) {
        match (self, original) {
            (Self::Font(font), Some(Self::Font(original))) => *font = original,
            (Self::FilmLoop(FilmLoop { score, draft: Some(draft), .. }), _) => {
                *score = Rc::new(draft.score());
            }
            (Self::FilmLoop(own), Some(Self::FilmLoop(original))) => own.score = original.score,
            _ => {}
        }
    }
}
