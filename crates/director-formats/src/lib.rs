//! Director files as typed movies, casts and scores.
//!
//! Start at [`DirectorFile::open`]. Opening reads the directory; members, scripts and the score
//! are decoded when they are asked for. Fields mean the same whichever version wrote the file.

pub mod bitmap;
pub mod cast;
mod config;
pub mod container;
mod error;
mod file;
mod item_list;
mod movie_info;
pub mod palette;
mod references;
pub mod score;
pub mod sound;
pub mod text;
pub mod tiles;
mod version;
mod xtra_list;

pub use cast::{Cast, Member, MemberKind, ScriptKind, Shape, ShapeKind};
pub use config::{Config, Platform};
pub use container::{Bytes, Chunk, Compression, Resource, ResourceFork, Tag, is_early_movie};
pub use error::{Error, Result};
pub use file::{CastEntry, CastSource, DirectorFile};
pub use movie_info::MovieInfo;
pub use references::{Color, MemberId, PaletteId};
pub use score::{Ink, Label, Score, Sprite, SpriteKind};
pub use version::Version;
