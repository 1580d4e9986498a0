//! A movie or cast file.

use std::sync::Arc;

use footlight_core::{Encoding, Reader};

use crate::cast::Buttons;
use crate::container::{Container, MOVIE};
use crate::error::Within;
use crate::item_list::ItemList;
use crate::{
    Bytes, Cast, Chunk, Config, Error, Label, MemberKind, MovieInfo, Result, Score, Version, score,
};

const CAST_COUNT: usize = 6;
const CAST_NAME: usize = 1;
const CAST_PATH: usize = 2;
const CAST_PRELOAD: usize = 3;
const CAST_RANGE: usize = 4;
const MOST_CASTS: usize = 1024;
/// Of all casts together, which could share one table of members.
const MOST_SLOTS: usize = 1 << 20;

/// One of the casts that a movie uses.
#[derive(Clone, Debug)]
pub struct CastEntry {
    /// Empty in Director 4 and for a cast file.
    pub name: String,
    /// As `the preLoadMode`: 0 when needed, 1 before frame one, 2 after it.
    pub preload_mode: u16,
    pub source: CastSource,
}

#[derive(Clone, Debug)]
pub enum CastSource {
    Internal(Arc<Cast>),
    /// The path of a cast file, as the author's computer spelt it.
    External(String),
}

#[derive(Debug)]
pub struct DirectorFile {
    container: Arc<Container>,
    config: Config,
    casts: Vec<CastEntry>,
}

impl DirectorFile {
    /// Opens a movie or a cast, plain, protected or compressed, given as `Arc<[u8]>` or `Vec<u8>`.
    pub fn open(file: impl Into<Bytes>) -> Result<Self> {
        Self::open_forks(file, None)
    }

    /// The same for a Macintosh file. A movie of Director 2 or 3 is all in its resource fork.
    pub fn open_forks(data: impl Into<Bytes>, resource_fork: Option<Arc<[u8]>>) -> Result<Self> {
        Self::from_container(Container::open(data.into(), resource_fork.map(Bytes::from))?)
    }

    /// Opens a movie or cast that starts at `offset` in a larger file, such as a projector.
    pub fn open_at(file: impl Into<Bytes>, offset: usize) -> Result<Self> {
        Self::from_container(Container::open_at(file.into(), offset)?)
    }

    fn from_container(container: Container) -> Result<Self> {
        let mut config = read_config(&container).within("the configuration")?;
        if config.encoding != Encoding::Utf8 && crate::text::is_japanese(&container) {
            config.encoding = Encoding::ShiftJis;
        }
        let mut file = Self { container: Arc::new(container), config, casts: Vec::new() };
        file.casts = file.read_casts().within("the list of casts")?;
        Ok(file)
    }

    fn read_casts(&self) -> Result<Vec<CastEntry>> {
        if self.version() < Version::D4 {
            return self.read_early_casts();
        }
        let Some(chunk) = self.chunk(b"MCsL")? else {
            let source = CastSource::Internal(self.internal_cast(MOVIE, self.config.first_member)?);
            return Ok(vec![CastEntry { name: String::new(), preload_mode: 0, source }]);
        };
        let list = ItemList::parse(&chunk.bytes)?;
        let mut header = list.header.at(CAST_COUNT);
        let (count, items_per_cast) = (usize::from(header.u16()?), usize::from(header.u16()?));
        if count > MOST_CASTS {
            return Err(Error::damaged(format!("it names over {MOST_CASTS} casts")));
        }
        let (mut owners, mut slots) = (Vec::new(), 0);
        let entry = |first_item: usize| {
            let path = list.pascal_text(first_item + CAST_PATH, self.config.encoding)?;
            let source = if path.is_empty() {
                let mut range = Reader::big_endian(list.item(first_item + CAST_RANGE)?);
                let (first, _last, owner) = (range.u16()?, range.u16()?, range.u32()?);
                if owners.contains(&owner) {
                    return Err(Error::damaged("it names one cast twice"));
                }
                owners.push(owner);
                let cast = self.internal_cast(owner, first.into())?;
                slots += cast.range().len();
                if slots > MOST_SLOTS {
                    return Err(Error::damaged(format!(
                        "its casts have over {MOST_SLOTS} members"
                    )));
                }
                CastSource::Internal(cast)
            } else {
                CastSource::External(path)
            };
            let mut preload = Reader::big_endian(list.item(first_item + CAST_PRELOAD)?);
            let name = list.pascal_text(first_item + CAST_NAME, self.config.encoding)?;
            Ok(CastEntry { name, preload_mode: preload.u16().unwrap_or_default(), source })
        };
        (0..count).map(|index| index * items_per_cast).map(entry).collect()
    }

    /// Its members, and then its scripts.
    fn read_early_casts(&self) -> Result<Vec<CastEntry>> {
        let (container, config) = (&self.container, &self.config);
        let members = Cast::read_early(container.clone(), config, self.buttons())?;
        let (of_score, of_movie) = (self.early_score_scripts()?, self.info()?.early_script);
        let scripts = Cast::of_early_scripts(container.clone(), config, of_score, of_movie)?;
        let entry = |(name, cast): (&str, Cast)| CastEntry {
            name: name.to_owned(),
            preload_mode: 0,
            source: CastSource::Internal(Arc::new(cast)),
        };
        Ok([("", members), ("Scripts", scripts)].map(entry).into())
    }

    fn buttons(&self) -> Buttons {
        let score = (self.version() < Version::D5).then(|| self.score().ok()).flatten();
        score.as_ref().map(Buttons::of).unwrap_or_default()
    }

    fn early_score_scripts(&self) -> Result<Vec<String>> {
        self.parse_or_default(b"VWAC", |bytes| score::parse_scripts(bytes, self.config.encoding))
            .within("the list of the score's scripts")
    }

    fn internal_cast(&self, owner: u32, first_member: u32) -> Result<Arc<Cast>> {
        let mut cast = Cast::read(self.container.clone(), &self.config, owner, first_member)?;
        cast.buttons = self.buttons();
        Ok(Arc::new(cast))
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn version(&self) -> Version {
        self.config.version
    }

    pub fn container(&self) -> &Container {
        &self.container
    }

    /// Whether this is a movie and not a cast file. A Director 4 shared cast is a movie.
    pub fn is_movie(&self) -> bool {
        self.version() < Version::D5
            || [b"MCsL", b"VWSC"].iter().any(|tag| self.container.child(MOVIE, tag).is_some())
    }

    /// The casts in `castLib` order. A cast file and a Director 4 movie have exactly one. An
    /// older movie has a second, which holds the scripts of its score and its movie script.
    pub fn casts(&self) -> &[CastEntry] {
        &self.casts
    }

    /// The cast that this file gives to a movie that links to it or shares it.
    pub fn first_cast(&self) -> Option<&Arc<Cast>> {
        self.internal_casts().next().map(|(_, cast)| cast)
    }

    /// The casts that are stored in this file, with their `castLib` numbers.
    pub fn internal_casts(&self) -> impl Iterator<Item = (u16, &Arc<Cast>)> {
        (1..=u16::MAX).zip(&self.casts).filter_map(|(cast_lib, entry)| match &entry.source {
            CastSource::Internal(cast) => Some((cast_lib, cast)),
            CastSource::External(_) => None,
        })
    }

    /// A chunk that belongs to the file as a whole, such as `FXmp` or `VWFM`.
    pub fn chunk(&self, tag: &[u8; 4]) -> Result<Option<Chunk>> {
        self.container.child_chunk(MOVIE, tag)
    }

    pub fn info(&self) -> Result<MovieInfo> {
        self.parse_or_default(b"VWFI", |bytes| MovieInfo::parse(bytes, self.config.encoding))
            .within("the movie's information")
    }

    /// The file names of the Xtras that the movie says it needs.
    pub fn xtras(&self) -> Result<Vec<String>> {
        self.parse_or_default(b"XTRl", |bytes| crate::xtra_list::parse(bytes, &self.config))
            .within("the list of Xtras")
    }

    /// Decodes the whole score anew on each call.
    pub fn score(&self) -> Result<Score> {
        if self.version() < Version::D4 {
            let mut score =
                self.parse_or_default(b"VWSC", Score::parse_early).within("the score")?;
            score.obey_sprite_commands(&self.early_score_scripts()?);
            let kind = |number| Some(&self.first_cast()?.member(number).ok()??.kind);
            score.forget_stale_bitmaps(|number| {
                matches!(kind(number), Some(MemberKind::Field | MemberKind::Button))
            });
            return Ok(score);
        }
        self.parse_or_default(b"VWSC", |bytes| Score::parse(bytes, self.config.encoding))
            .within("the score")
    }

    /// The markers, in the order of their frames.
    pub fn labels(&self) -> Result<Vec<Label>> {
        self.parse_or_default(b"VWLB", |bytes| Label::parse_all(bytes, self.config.encoding))
            .within("the list of markers")
    }

    pub fn tiles(&self) -> Result<crate::tiles::Tiles> {
        self.parse_or_default(b"VWTL", |bytes| crate::tiles::parse(bytes, self.version()))
            .within("the list of tiles")
    }

    fn parse_or_default<T: Default>(
        &self,
        tag: &[u8; 4],
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        match self.chunk(tag)? {
            Some(chunk) if !chunk.bytes.is_empty() => parse(&chunk.bytes),
            _ => Ok(T::default()),
        }
    }
}

fn read_config(container: &Container) -> Result<Config> {
    let id = [b"DRCF", b"VWCF"].iter().find_map(|tag| container.child(MOVIE, tag));
    let bytes = container.chunk(id.ok_or_else(|| Error::damaged("it is missing"))?)?.bytes;
    match container.early_platform() {
        Some(platform) => Config::parse_early(&bytes, platform),
        None => Config::parse(&bytes),
    }
}
