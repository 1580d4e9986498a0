//! A SWF file as an asset, named in the state by where it came from.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use ::flash::{Conditions, FlashError, Movie, NodeId, Playhead};
use footlight_core::Diagnostics;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::assets::{self, Assets, Found, misfit};
use crate::cast::Media;
use crate::sound::Recording;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Source {
    /// The identity of a cast, and a number in it.
    Member(String, u32),
    File(String),
}

#[derive(Clone)]
pub struct Reel(Rc<Contents>);

pub struct Contents {
    pub source: Source,
    pub movie: Movie,
    pub length: usize,
    /// Its sounds, once they have been wanted.
    pub recordings: RefCell<BTreeMap<u16, Rc<Recording>>>,
    first_frame: OnceCell<Rc<Playhead>>,
}

impl Reel {
    pub fn open(source: Source, bytes: &[u8]) -> Result<Self, FlashError> {
        let (movie, length) = (Movie::open(bytes)?, bytes.len());
        let (recordings, first_frame) = Default::default();
        Ok(Self(Rc::new(Contents { source, movie, length, recordings, first_frame })))
    }

    pub fn find(assets: &Assets, source: &Source) -> Found<Self> {
        match source {
            Source::File(path) => {
                Self::open(source.clone(), &assets.read(path)?).map_err(|it| misfit(path, it))
            }
            Source::Member(cast, number) => {
                let Media::Flash(member) = assets.member(cast, *number)?.media else {
                    return Err(misfit(cast, format_args!("member {number} is no Flash movie")));
                };
                member.reel.ok_or_else(|| misfit(cast, format_args!("member {number} is empty")))
            }
        }
    }

    /// A frame as it looks before any action has run.
    pub fn poster(&self, frame: u16) -> Rc<Playhead> {
        let make = || {
            let conditions = Conditions { loops: false, runs_actions: false, milliseconds: 0 };
            let mut playhead = Playhead::default();
            let mut session = playhead.session(&self.movie, conditions);
            session.go_to(NodeId::ROOT, frame);
            session.finish();
            Rc::new(playhead)
        };
        if frame <= 1 { self.first_frame.get_or_init(make).clone() } else { make() }
    }

    pub fn warn(&self, diagnostics: &mut Diagnostics, cause: &str) {
        diagnostics.warn(match &self.source {
            Source::Member(cast, number) => {
                format!("{cast}: the Flash movie in member {number}: {cause}")
            }
            Source::File(path) => format!("{path}: {cause}"),
        });
    }
}

impl Deref for Reel {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.0
    }
}

impl Serialize for Reel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Reel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = Source::deserialize(deserializer)?;
        assets::find(|assets| Self::find(assets, &source))
    }
}
