//! The conditions that a title runs under.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Everything outside its files and input that a title's run depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    pub seed: u32,
    /// The local date and time at the start, in seconds since 1970-01-01 00:00.
    pub start_date: i64,
    /// The most frames a second, for a title that does not pace itself. 0 sets no limit.
    pub max_fps: u32,
    /// Multiplies the tempo, and leaves clocks and sounds alone. 1000 changes nothing.
    pub speed_thousandths: u32,
    /// The names and values that the web page around the title gives it.
    pub parameters: Vec<(String, String)>,
    /// `the runMode`, in place of the one that suits the kind of file.
    pub run_mode: Option<String>,
    /// The address that the title believes it was loaded from.
    pub url: Option<String>,
    /// The computer that the title believes it is on, in place of the one it was made on.
    pub platform: Option<Platform>,
    /// Properties such as `movieName` and `productVersion`, each with the text that it answers.
    pub answers: Vec<(String, String)>,
    /// Fonts that the title names, each with the one to draw in its place.
    pub fonts: Vec<(String, String)>,
    /// Statements that run before the title's own scripts.
    pub prelude: Vec<String>,
    /// The frame to start at: a number or a marker's name.
    pub start_frame: Option<String>,
    /// Whether to keep quiet about the web pages that the title asks to have opened.
    pub ignore_links: bool,
    /// Whether `gotoNetMovie` does nothing.
    pub ignore_net_movies: bool,
    /// Whether what `enterFrame` changes is shown at once, from Director 6 on.
    pub second_draw: bool,
    /// What the title saved when it last ran: see [`Output::Saved`](crate::Output::Saved).
    pub saves: BTreeMap<String, Arc<[u8]>>,
    /// Whether to give [`Output::Trace`](crate::Output::Trace).
    pub trace: bool,
    /// Whether to mix sound for [`take_audio`](crate::Engine::take_audio). The title cannot tell.
    pub audio: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Mac,
    Windows,
}

impl Default for Settings {
    fn default() -> Self {
        const NOON_ON_1_JANUARY_2001: i64 = 978_350_400;
        Self {
            seed: 1,
            start_date: NOON_ON_1_JANUARY_2001,
            max_fps: 120,
            speed_thousandths: 1000,
            parameters: Vec::new(),
            run_mode: None,
            url: None,
            platform: None,
            answers: Vec::new(),
            fonts: Vec::new(),
            prelude: Vec::new(),
            start_frame: None,
            ignore_links: false,
            ignore_net_movies: false,
            second_draw: true,
            saves: BTreeMap::new(),
            trace: false,
            audio: false,
        }
    }
}
