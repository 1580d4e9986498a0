//! Everything about a playing title that is not the language's own.

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_core::{FileError, Settings};
use lingo::{Handler, Str, Value};
use serde::{Deserialize, Serialize};

use crate::Vm;
use crate::builtins::editing::Medium;
use crate::cast::Member;
use crate::clocks::Clocks;
use crate::dictionary::Dictionary;
use crate::events::{Event, EventSymbols};
use crate::images::Images;
use crate::input::{Devices, Heard};
use crate::movie::Movie;
use crate::network::Network;
use crate::options::Options;
use crate::playhead::Governor;
use crate::pool::Pool;
use crate::random::Random;
use crate::reference::MEDIUM;
use crate::sound::Sounds;
use crate::storage::{self, Storage};
use crate::surroundings::{self, Surroundings};
use crate::task::Pause;
use crate::timeouts::{Inactivity, Timeouts};
use crate::title::{LinkKind, PathStyle, Title};
use crate::windows::Windows;
use crate::xtras::Xtras;

#[derive(Clone, Serialize, Deserialize)]
pub struct Director {
    /// The movie in force. What else a movie has for itself is listed in `windows::entering`.
    pub movie: Movie,
    pub windows: Windows,
    /// How many frames the stage has entered.
    pub frames: u64,
    pub has_quit: bool,
    pub clocks: Clocks,
    pub governor: Governor,
    pub timeouts: Timeouts,
    pub inactivity: Inactivity,
    pub random: Random,
    pub devices: Devices,
    pub heard: Heard,
    pub options: Options,
    pub primary_scripts: BTreeMap<Event, PrimaryScript>,
    pub per_frame_hook: Value,
    pub path_style: PathStyle,
    /// `the searchPaths`: a list, which scripts change in place.
    pub search_paths: Value,
    /// In the order of their opening.
    #[serde(default)]
    pub resource_files: Vec<crate::builtins::resource_files::ResourceFile>,
    pub xtras: Xtras,
    pub images: Images,
    pub storage: Storage,
    pub network: Network,
    pub surroundings: Surroundings,
    /// The player's own, which the computer's never sees.
    pub clipboard: Option<Member>,
    pub sounds: Sounds,
    pub media: Pool<Medium, MEDIUM>,
    pub alert_hook: Value,

    #[serde(skip)]
    pub title: Rc<Title>,
    #[serde(skip)]
    pub dictionary: Rc<Dictionary>,
    #[serde(skip)]
    pub event_symbols: EventSymbols,
    /// What the front end has asked for: no frame is entered once `frames` has reached this.
    #[serde(skip)]
    pub frame_limit: u64,
    /// Why the machine was last suspended.
    #[serde(skip)]
    pub pause: Option<Pause>,
    /// Goes up when the stage is replaced, which starts its own revisions afresh.
    #[serde(skip)]
    pub stage_changes: u64,
}

/// `the mouseDownScript` or one of its kin.
#[derive(Clone, Serialize, Deserialize)]
pub struct PrimaryScript {
    pub source: Str,
    /// `None` if there is nothing to run.
    pub handler: Option<Handler>,
}

impl Director {
    pub fn new(title: Rc<Title>, movie: Movie, settings: &Settings) -> Self {
        Self {
            windows: Windows::default(),
            frames: 0,
            has_quit: false,
            clocks: Clocks::new(settings.start_date),
            governor: Governor::new(settings),
            timeouts: Timeouts::default(),
            inactivity: Inactivity::default(),
            random: Random::new(settings.seed),
            devices: Devices::default(),
            heard: Heard::default(),
            options: Options::new(&movie.file.config),
            primary_scripts: BTreeMap::new(),
            per_frame_hook: Value::Void,
            path_style: surroundings::platform(settings, &movie.file).into(),
            search_paths: Value::Void,
            resource_files: Vec::new(),
            xtras: Xtras::default(),
            images: Images::default(),
            storage: Storage::default(),
            network: Network::default(),
            surroundings: Surroundings::new(settings, &movie.file),
            clipboard: None,
            sounds: Sounds::new(settings.audio),
            media: Pool::default(),
            alert_hook: Value::Void,
            movie,
            title,
            dictionary: Rc::default(),
            event_symbols: EventSymbols::default(),
            frame_limit: u64::MAX,
            pause: None,
            stage_changes: 0,
        }
    }
}

pub fn search_paths(vm: &Vm) -> Vec<String> {
    let items = vm.host.search_paths.as_list().map_or(&[][..], |list| &vm.heap[list].items);
    items.iter().filter_map(Value::as_str).map(|path| path.to_string()).collect()
}

/// The true path of a file that the current movie names. For a copy that the title has made of
/// one of its own files, that is the original's.
pub fn locate(vm: &Vm, link: &str, kind: LinkKind) -> Result<String, FileError> {
    let link = crate::network::as_link(link);
    match storage::find_copy(vm, &link, kind)? {
        Some(copy) => Ok(copy.source.clone()),
        None => locate_own(vm, &link, kind),
    }
}

/// The same, among the files that the title came with.
pub fn locate_own(vm: &Vm, link: &str, kind: LinkKind) -> Result<String, FileError> {
    vm.host.title.locate(link, kind, vm.host.movie.folder(), &search_paths(vm))
}
