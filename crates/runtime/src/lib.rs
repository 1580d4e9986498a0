//! Opens a title and runs it.
//!
//! A [`Title`] starts an [`Engine`]. A [`Session`] drives it, by an [`InputScript`] if there is one,
//! and keeps its [`Report`]. [`Headless`] runs a session to a limit as fast as the machine goes.

mod engines;
#[cfg(test)]
mod fake;
mod folder;
mod headless;
mod open;
mod report;
mod saves;
mod script;
mod search;
mod session;
mod text;
mod title;
mod title_settings;

pub use engines::{EngineKind, open_lingo};
pub use footlight_core::{
    AUDIO_RATE, Answer, AudioFrame, Button, Contents, Cursor, Description, Desktop, Engine, Entry,
    Fault, FileError, Files, Input, InputQueue, Inventory, Key, Launcher, Limit, LoadError,
    MemoryFiles, Output, Part, Picture, Placement, Platform, Point, Rect, Rgb, Settings, StateHash,
    Stop, SystemCursor, SystemFonts, Time, TraceEvent, TraceValue, Volume, Weight,
};
pub use footlight_core::{Need, NeedKind, NeedStatus, Reach, Summary};
pub use headless::{Headless, Plan};
pub use open::{open, open_files, titles_under};
pub use report::{Outcome, Report, ReportedError, UnsupportedFeature};
pub use saves::{SaveArea, SaveError, Saved};
pub use script::{InputScript, ScriptError};
pub use session::{Event, Session};
pub use text::decode_text;
pub use title::{Choice, OpenError, Title, Wrapping};
pub use title_settings::{SettingsError, TitleSettings};

/// How much of a title's time may pass without what is awaited, where the user set no limit.
const PATIENCE: Time = Time::from_seconds(300);
