//! What every engine and front end shares: time, input, files, pictures and the engine trait.

mod audio;
mod bytes;
mod diagnostics;
mod encoding;
mod engine;
mod files;
mod geometry;
mod input;
pub mod inspection;
mod inventory;
mod macbinary;
pub mod mixer;
mod picture;
pub mod saving;
mod settings;
mod time;

pub use audio::{AUDIO_RATE, AudioFrame};
pub use bytes::{ByteOrder, Reader, Truncated};
pub use diagnostics::{Diagnostics, Fault, Output, TraceEvent, TraceValue};
pub use encoding::Encoding;
pub use engine::{
    Answer, Cursor, Description, Desktop, Engine, Limit, StateHash, Stop, SystemCursor,
};
pub use files::{Entry, FileError, Files, Launcher, MemoryFiles, SystemFonts, Volume, find_path};
pub use geometry::{Placement, Point, Rect};
pub use input::{Button, Input, InputQueue, Key};
pub use inventory::{Contents, Inventory, Need, NeedKind, NeedStatus, Part, Reach, Summary};
pub use macbinary::MacBinary;
pub use picture::{Picture, Rgb};
pub use saving::{LoadError, Weight};
pub use settings::{Platform, Settings};
pub use time::Time;
