//! The stage and the movies in a window, and the menu bar.
//!
//! One movie at a time is in force, as [`Director::movie`], and the others wait in their windows.
//! [`entering`] swaps them, so the rest of the player never asks which window it is in.

mod canvas;
mod chores;
mod entering;
pub mod foreign;
mod layout;
pub mod life;
pub mod linked;
pub mod menus;
mod painting;
mod pointing;
pub mod settings;

use std::collections::{BTreeMap, VecDeque};

use footlight_core::{Placement, Point, Rect, Time};
use lingo::{HostRef, Str, Value};
use serde::{Deserialize, Serialize};

pub use chores::Chores;
pub use entering::{Visit, enter, is_told, leave, own_tasks, switch, within};
pub use layout::Layout;
pub use painting::paint;
pub use pointing::{hear, live_areas, movie_under_pointer, text_field};

use self::chores::Chore;
use self::entering::{Entry, Resident};
use self::menus::MenuBar;
use self::pointing::Hold;
use crate::Director;
use crate::input::Devices;
use crate::movie::Movie;
use crate::reference::WINDOW;

pub type WindowId = u16;

pub const STAGE: WindowId = 0;
/// Holds a blank movie, which takes what is told to something that cannot be told anything.
const NOWHERE: WindowId = WindowId::MAX;
/// The screen that titles are told of, which is the same everywhere so that runs repeat.
pub const SCREEN: Rect = Rect::new(0, 0, 1024, 768);

#[derive(Clone, Serialize, Deserialize)]
pub struct Windows {
    all: BTreeMap<WindowId, Window>,
    last_made: WindowId,
    /// `the windowList`. Scripts change it in place, and a window that is not in it is forgotten.
    pub list: Value,
    /// From back to front, before modal and floating windows are lifted.
    order: Vec<WindowId>,
    /// The active window, which gets the keys.
    focus: WindowId,
    /// The movies that the stack has entered, the one in force last. There is always one.
    entries: Vec<Entry>,
    /// What is due in some window, and could not be done on the spot.
    chores: VecDeque<(WindowId, Chore)>,
    hold: Option<Hold>,
    pub menus: MenuBar,
    /// When to see again whether any variable refers to a forgotten window.
    next_sweep: Time,
    /// The windows that some value referred to at the last collection.
    #[serde(serialize_with = "footlight_core::saving::unhashed")]
    referenced: Vec<WindowId>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Window {
    pub name: Str,
    /// Without one, the name is taken for the movie's.
    link: Option<String>,
    /// `None` before there is a movie, and while it is in force.
    resident: Option<Box<Resident>>,
    /// Its movie comes from a file, and is no blank that stands in for a missing one.
    has_movie: bool,
    is_playing: bool,
    /// It has been opened, and not closed since.
    is_open: bool,
    is_forgotten: bool,
    pub visible: bool,
    pub modal: bool,
    /// On the screen. Without one it goes by the movie.
    pub rect: Option<Rect>,
    /// Where in the window the movie is drawn. Without one it is at its own size.
    pub draw_rect: Option<Rect>,
    pub size_state: SizeState,
    /// `rect` as it was before the window was maximised.
    normal_rect: Option<Rect>,
    pub window_type: i32,
    /// A property list, which [`settings`] describes.
    pub settings: Value,
    /// The window whose movie has the members that the settings name.
    styled_by: WindowId,
    /// It plays a linked movie, and is in no list.
    linked_from: Option<linked::Link>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SizeState {
    #[default]
    Normal,
    Minimized,
    Maximized,
}

impl Default for Windows {
    fn default() -> Self {
        let stage = Window {
            name: "stage".into(),
            has_movie: true,
            is_playing: true,
            is_open: true,
            visible: true,
            window_type: settings::DEFAULT_TYPE,
            ..Window::default()
        };
        Self {
            all: BTreeMap::from([(STAGE, stage)]),
            last_made: STAGE,
            list: Value::Void,
            order: vec![STAGE],
            focus: STAGE,
            entries: vec![Entry::FIRST],
            chores: VecDeque::new(),
            hold: None,
            menus: MenuBar::default(),
            next_sweep: Time::NEVER,
            referenced: Vec::new(),
        }
    }
}

impl Windows {
    /// The window whose movie is in force.
    pub fn current(&self) -> WindowId {
        self.entries.last().map_or(STAGE, |entry| entry.window)
    }

    pub fn get(&self, id: WindowId) -> Option<&Window> {
        self.all.get(&id)
    }

    pub fn get_mut(&mut self, id: WindowId) -> Option<&mut Window> {
        self.all.get_mut(&id)
    }

    /// The next window whose movie plays.
    pub fn playing_after(&self, id: WindowId) -> Option<WindowId> {
        let plays = |(_, window): &(_, &Window)| window.is_playing && window.has_movie;
        self.all.range(id.checked_add(1)?..).find(plays).map(|(id, _)| *id)
    }

    pub fn print(&self, reference: HostRef) -> String {
        match id_of(reference) {
            Some(STAGE) => "(the stage)".into(),
            id => {
                let window = id.and_then(|id| self.get(id));
                format!("(window \"{}\")", window.map_or("", |window| &window.name))
            }
        }
    }

    pub fn hear_of_references(&mut self, reachable: &[HostRef]) {
        let owner = |&reference: &HostRef| id_of(reference).or(foreign::window_of(reference));
        self.referenced = reachable.iter().filter_map(owner).collect();
    }
}

pub fn id_of(reference: HostRef) -> Option<WindowId> {
    reference.id.try_into().ok().filter(|_| reference.kind == WINDOW)
}

pub fn reference(id: WindowId) -> Value {
    crate::reference::numbered(WINDOW, id)
}

impl Director {
    pub fn movie_in(&self, id: WindowId) -> Option<&Movie> {
        match &self.windows.get(id)?.resident {
            Some(resident) => Some(&resident.movie),
            None => (id == self.windows.current()).then_some(&self.movie),
        }
    }

    fn seat_mut(&mut self, id: WindowId) -> (&mut Movie, &mut Devices) {
        match self.windows.get_mut(id).and_then(|window| window.resident.as_deref_mut()) {
            Some(resident) => (&mut resident.movie, &mut resident.devices),
            None => (&mut self.movie, &mut self.devices),
        }
    }

    /// For a window that is known to have a movie.
    pub fn movie_in_mut(&mut self, id: WindowId) -> &mut Movie {
        self.seat_mut(id).0
    }

    /// The windows that have a movie, if only a blank one.
    pub fn occupied_windows(&self) -> Vec<WindowId> {
        self.windows.all.keys().copied().filter(|&id| self.movie_in(id).is_some()).collect()
    }

    /// The pointer, in the coordinates of a window's movie.
    pub fn pointer_in(&self, id: WindowId) -> Point {
        let resident = self.windows.get(id).and_then(|window| window.resident.as_ref());
        resident.map_or(&self.devices, |resident| &resident.devices).pointer
    }

    fn own_rect(&self, id: WindowId) -> Rect {
        self.movie_in(id).map_or(Rect::default(), |movie| movie.stage.rect())
    }

    /// The stage is in the middle of the screen, and a window where its movie was authored.
    pub fn source_rect(&self, id: WindowId) -> Rect {
        let own = self.own_rect(id);
        let spare = Point::new(SCREEN.width() - own.width(), SCREEN.height() - own.height());
        own.offset(match self.movie_in(id) {
            Some(movie) if id != STAGE => movie.file.config.stage.top_left(),
            _ => Point::new(spare.x.max(0) / 2, spare.y.max(0) / 2),
        })
    }

    pub fn window_rect(&self, id: WindowId) -> Rect {
        self.windows.get(id).and_then(|window| window.rect).unwrap_or_else(|| self.source_rect(id))
    }

    pub fn draw_rect(&self, id: WindowId) -> Rect {
        self.windows.get(id).and_then(|window| window.draw_rect).unwrap_or(self.own_rect(id))
    }

    /// Where a window's movie is on the screen.
    pub fn placement(&self, id: WindowId) -> Placement {
        let area = self.draw_rect(id).offset(self.window_rect(id).top_left());
        Placement { own: self.own_rect(id), area }
    }
}
