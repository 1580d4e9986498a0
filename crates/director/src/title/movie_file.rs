//! A movie or cast file, with what playing needs of it made ready.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use director_formats::palette::BuiltInPalette;
use director_formats::score::{Draft, Tempo};
use director_formats::{
    CastEntry, CastSource, Color, Config, DirectorFile, Label, MovieInfo, PaletteId, Platform,
    Result, Score, Version,
};
use footlight_core::{Encoding, Rect};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::assets;
use crate::cast::StoredCast;

#[derive(Clone)]
pub struct MovieFile {
    /// Its true path in the title, by which state refers to it.
    pub path: String,
    pub config: Config,
    pub info: MovieInfo,
    pub is_movie: bool,
    /// It was compressed for the web.
    pub is_shockwave: bool,
    /// Of both forks. 0 for a movie that has no file.
    pub length: usize,
    pub unused_length: usize,
    /// The file names of the Xtras that it asks for.
    pub xtras: Vec<String>,
    pub resource_fork: Option<Arc<director_formats::ResourceFork>>,
    pub score: Score,
    pub labels: Vec<Label>,
    pub tiles: director_formats::tiles::Tiles,
    /// By `castLib`, from 0, each with its members if they are in this file.
    pub casts: Vec<(CastEntry, Option<Rc<StoredCast>>)>,
    /// What could not be read, although the movie can play without it.
    pub damage: Vec<String>,
    /// Set once a script has changed the score, which makes that state.
    draft: Option<Rc<Draft>>,
    /// The first frame with each label, in lower case.
    labelled_frames: OnceCell<BTreeMap<String, u32>>,
    tempos: Vec<(u32, u16)>,
    palettes: Vec<(u32, PaletteId)>,
}

impl MovieFile {
    pub fn open(path: &str, bytes: Arc<[u8]>, resource_fork: Option<Arc<[u8]>>) -> Result<Self> {
        let length = bytes.len() + resource_fork.as_ref().map_or(0, |fork| fork.len());
        let file = DirectorFile::open_forks(bytes, resource_fork)?;
        let score = file.score()?;
        let mut damage = Vec::new();
        let labels = file.labels().unwrap_or_else(|error| {
            damage.push(format!("{path}: {error}"));
            Vec::new()
        });
        let tiles = file.tiles().unwrap_or_else(|error| {
            damage.push(format!("{path}: {error}"));
            Default::default()
        });
        let casts = (1..).zip(file.casts()).map(|(number, entry)| match &entry.source {
            CastSource::Internal(cast) => {
                Some(Rc::new(StoredCast::new(path, number, cast.clone())))
            }
            CastSource::External(_) => None,
        });
        let casts = file.casts().iter().cloned().zip(casts).collect();
        let (tempos, palettes) = tempos_and_palettes(&score);
        let (path, config, is_movie) = (path.to_owned(), file.config().clone(), file.is_movie());
        let info = file.info().unwrap_or_default();
        Ok(Self {
            path,
            config,
            info,
            is_movie,
            is_shockwave: file.container().is_afterburner(),
            length,
            unused_length: file.container().unused_length(),
            xtras: file.xtras().unwrap_or_default(),
            resource_fork: file.container().resource_fork().cloned(),
            score,
            labels,
            tiles,
            casts,
            damage,
            draft: None,
            labelled_frames: OnceCell::new(),
            tempos,
            palettes,
        })
    }

    /// A movie with nothing in it.
    pub fn blank(path: &str, version: Version) -> Self {
        let config = Config {
            version,
            stage: Rect::new(0, 0, 640, 480),
            stage_color: Color::WHITE,
            color_depth: 32,
            tempo: 30,
            palette: PaletteId::BuiltIn(BuiltInPalette::SystemWin.number()),
            platform: Platform::Windows,
            encoding: Encoding::Windows1252,
            first_member: 1,
            last_member: 0,
            protected: false,
        };
        Self {
            path: path.to_owned(),
            config,
            info: MovieInfo::default(),
            is_movie: true,
            is_shockwave: false,
            length: 0,
            unused_length: 0,
            xtras: Vec::new(),
            resource_fork: None,
            score: Score::default(),
            labels: Vec::new(),
            tiles: Default::default(),
            casts: Vec::new(),
            damage: Vec::new(),
            draft: None,
            labelled_frames: OnceCell::new(),
            tempos: Vec::new(),
            palettes: Vec::new(),
        }
    }

    /// The cast that this file gives to a movie that links to it.
    pub fn first_cast(&self) -> Option<Rc<StoredCast>> {
        self.casts.iter().find_map(|(_, cast)| cast.clone())
    }

    pub fn draft(&self) -> Draft {
        self.draft.as_deref().cloned().unwrap_or_else(|| Draft::of(&self.score, &self.labels))
    }

    pub fn has_changed_score(&self) -> bool {
        self.draft.is_some()
    }

    /// The same movie with another score.
    pub fn with_score(&self, draft: Draft) -> Self {
        let (score, labels) = (draft.score(), draft.labels());
        let (tempos, palettes) = tempos_and_palettes(&score);
        let (draft, labelled_frames) = (Some(Rc::new(draft)), OnceCell::new());
        Self { score, labels, tempos, palettes, draft, labelled_frames, ..self.clone() }
    }

    /// The rate of the latest tempo cell up to `frame`, however the playhead got there.
    pub fn tempo_at(&self, frame: u32) -> u16 {
        latest(&self.tempos, frame).unwrap_or(self.config.tempo)
    }

    pub fn palette_at(&self, frame: u32) -> PaletteId {
        latest(&self.palettes, frame).unwrap_or(self.config.palette)
    }

    /// A movie with an empty score still has a frame to stand on.
    pub fn last_frame(&self) -> u32 {
        self.score.frame_count().max(1)
    }

    pub fn frame_of_label(&self, name: &str) -> Option<u32> {
        let frames = self.labelled_frames.get_or_init(|| {
            let mut frames = BTreeMap::new();
            for label in &self.labels {
                frames.entry(label.name.to_lowercase()).or_insert(label.frame);
            }
            frames
        });
        frames.get(&name.to_lowercase()).copied()
    }

    pub fn label_at(&self, frame: u32) -> Option<&str> {
        let first = self.labels.get(self.labels.partition_point(|label| label.frame < frame));
        first.filter(|label| label.frame == frame).map(|label| &*label.name)
    }

    /// The frame of the marker `offset` markers from the one at or before `frame`.
    ///
    /// Past either end this is the outermost marker, and without any markers it is 0.
    pub fn marker(&self, frame: u32, offset: i32) -> u32 {
        let passed = self.labels.partition_point(|label| label.frame <= frame) as i64;
        let index = (passed - 1 + i64::from(offset)).min(self.labels.len() as i64 - 1).max(0);
        self.labels.get(index as usize).map_or(0, |label| label.frame)
    }
}

type Cells<T> = Vec<(u32, T)>;

fn tempos_and_palettes(score: &Score) -> (Cells<u16>, Cells<PaletteId>) {
    let (mut tempos, mut palettes) = (Vec::new(), Vec::new());
    for frame in 1..=score.frame_count() {
        let main = score.main(frame);
        if let Some(Tempo::Rate(rate)) = main.tempo {
            tempos.push((frame, rate));
        }
        palettes.extend(main.palette.map(|cell| (frame, cell.palette)));
    }
    (tempos, palettes)
}

fn latest<T: Copy>(cells: &[(u32, T)], frame: u32) -> Option<T> {
    cells[..cells.partition_point(|(start, _)| *start <= frame)].last().map(|(_, value)| *value)
}

/// What state says of a movie's file.
#[derive(Serialize, Deserialize)]
struct Named {
    path: String,
    /// The version of a blank movie, which has no file.
    blank: Option<u16>,
    draft: Option<Rc<Draft>>,
}

impl Serialize for MovieFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let blank = (self.length == 0).then_some(self.config.version.0);
        // The same title in another letter case is the same title.
        let path = if blank.is_some() { self.path.clone() } else { self.path.to_lowercase() };
        Named { path, blank, draft: self.draft.clone() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MovieFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let Named { path, blank, draft } = Named::deserialize(deserializer)?;
        let file = match blank {
            Some(version) => Rc::new(Self::blank(&path, Version(version))),
            None => assets::find(|assets| assets.movie_file(&path))?,
        };
        Ok(match draft {
            Some(draft) => file.with_score(Rc::unwrap_or_clone(draft)),
            None => Rc::unwrap_or_clone(file),
        })
    }
}
