//! Plays Director, Shockwave and SCUMM v5 titles inside another program.
//!
//! A [`Player`] opens a title, runs it for as long as it is told, takes input, and gives the picture
//! and the sound. It can be saved as a [`SaveState`] at any instant.
//!
//! ```no_run
#![doc = include_str!("../examples/embed.rs")]
//! ```

mod atomic;
mod engines;
#[cfg(test)]
mod fake;
mod folder;
mod headless;
mod open;
#[doc(hidden)]
pub mod pace;
mod player;
mod report;
mod saves;
mod script;
mod search;
mod session;
mod text;
mod time_machine;
mod title;
mod title_settings;

pub use footlight_core::{
    AUDIO_RATE, AudioFrame, Button, Entry, Fault, FileError, Files, Input, Key, Launcher,
    MemoryFiles, Output, Picture, Platform, Point, Rgb, Settings, StateHash, Time, TraceEvent,
    TraceValue, Volume,
};
pub use player::{Player, Status};
pub use time_machine::{Refusal, SaveState};
pub use title::OpenError;

// For Footlight's own front ends, and not promised to stay. A `Title` starts an `Engine`. A
// `Session` drives it, by an `InputScript` if there is one, and keeps its `Report` and its past.
// `Headless` runs a session to a limit as fast as the machine goes.
#[doc(hidden)]
pub use {
    atomic::write_atomically,
    engines::{EngineKind, open_lingo},
    footlight_core::{
        Answer, Contents, Cursor, Description, Desktop, Engine, InputQueue, Inventory, Limit,
        LoadError, Need, NeedKind, NeedStatus, Part, Placement, Reach, Rect, Stop, Summary,
        SystemCursor, SystemFonts, Weight, inspection,
    },
    headless::{Headless, Plan},
    open::{open, open_files, titles_under},
    report::{Outcome, Report, ReportedError, UnsupportedFeature},
    saves::{SaveArea, SaveError, Saved},
    script::{InputScript, ScriptError},
    session::{Event, Session, Step},
    text::decode_text,
    time_machine::Recording,
    title::{Choice, Title, Wrapping},
    title_settings::{SettingsError, TitleSettings},
};

/// How much of a title's time may pass without what is awaited, where the user set no limit.
const PATIENCE: Time = Time::from_seconds(300);
