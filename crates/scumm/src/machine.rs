//! The state of a game, and what goes with it while it runs.

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_core::{Diagnostics, Files, Settings, Time, TraceValue};
use scumm_scene::{Game, Monitor, Scene};
use serde::{Deserialize, Serialize};

use crate::controls::Controls;
use crate::cursor::CursorState;
use crate::menu::OpenMenu;
use crate::objects::Objects;
use crate::random::Random;
use crate::rooms::Rooms;
use crate::rules::Rules;
use crate::saves::{Request, Saves};
use crate::scripts::{Cutscenes, Sentence, ThreadId, Threads};
use crate::steps::Step;
use crate::text::{Talk, TextState};
use crate::tick::Clock;
use crate::variables::Variables;
use crate::verbs::Verbs;

const BOOT_SCRIPT: i32 = 1;

/// With the state of the sound, this is a saved game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub clock: Clock,
    pub steps: Vec<Step>,
    pub threads: Threads,
    pub cutscenes: Cutscenes,
    pub sentences: Vec<Sentence>,
    pub variables: Variables,
    pub strings: BTreeMap<i32, Vec<u8>>,
    pub random: Random,
    pub rooms: Rooms,
    pub objects: Objects,
    pub scene: Scene,
    pub text: TextState,
    pub talk: Talk,
    pub verbs: Verbs,
    pub cursor: CursorState,
    pub controls: Controls,
    pub request: Option<Request>,
}

impl State {
    /// Whether one that has been loaded has all that is looked up in it, and numbers in range.
    pub fn is_coherent(&self) -> bool {
        self.clock.is_coherent()
            && self.variables.is_coherent()
            && self.scene.is_coherent()
            && self.cursor.shape < self.cursor.shapes.len()
    }

    fn at_boot(game: &Game, random: Random) -> Self {
        let (limits, seeds) = (game.limits(), Rules::of(game.title()).boot_variables);
        Self {
            clock: Clock::default(),
            steps: vec![Step::Script(BOOT_SCRIPT, Vec::new())],
            threads: Threads::default(),
            cutscenes: Cutscenes::default(),
            sentences: Vec::new(),
            variables: Variables::new(limits.variables.into(), limits.bit_variables.into(), seeds),
            strings: BTreeMap::new(),
            random,
            rooms: Rooms::default(),
            objects: Objects::new(game),
            scene: Scene::default(),
            text: TextState::default(),
            talk: Talk::default(),
            verbs: Verbs::default(),
            cursor: CursorState::default(),
            controls: Controls::default(),
            request: None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Machine {
    pub game: Rc<Game>,
    pub rules: &'static Rules,
    pub state: State,
    pub sound: scumm_sound::Player,
    pub saves: Saves,
    /// The game stands still while there is one.
    pub menu: Option<OpenMenu>,
    pub diagnostics: Diagnostics,
    pub now: Time,
    pub frames: u64,
    /// Changes whenever the picture may have.
    pub revision: u64,
    pub has_quit: bool,
    /// The jiffy has work left.
    pub is_in_jiffy: bool,
    /// What is left of the jiffy's allowance of work.
    pub fuel: usize,
    /// The script whose step is being taken.
    pub current: Option<ThreadId>,
}

impl Machine {
    pub fn new(game: Game, files: Rc<dyn Files>, settings: &Settings) -> Self {
        let game = Rc::new(game);
        let rules = Rules::of(game.title());
        let mut sound =
            scumm_sound::Player::new(crate::sound::library(&game, files), settings.audio);
        if rules.hides_fading_music {
            sound.hide_fading_music();
        }
        let mut diagnostics = Diagnostics::new(settings.trace);
        let saves = Saves::read(&settings.saves, game.stem(), &mut diagnostics);
        Self {
            state: State::at_boot(&game, Random(settings.seed.into())),
            game,
            rules,
            sound,
            saves,
            menu: None,
            diagnostics,
            now: Time::ZERO,
            frames: 0,
            revision: 0,
            has_quit: false,
            is_in_jiffy: false,
            fuel: 0,
            current: None,
        }
    }

    pub fn restart(&mut self) {
        self.sound.stop_all();
        self.sound.stop_speech();
        self.replace_state(State::at_boot(&self.game, self.state.random.clone()));
        // A game that restarts at once must still let time pass.
        self.is_in_jiffy = false;
    }

    /// The player's hands stay where they are, and a front end's statement still ends.
    pub fn replace_state(&mut self, state: State) {
        let left = std::mem::replace(&mut self.state, state);
        self.state.controls = left.controls;
        self.state.steps.retain(|step| !matches!(step, Step::Executed));
        self.then(left.steps.into_iter().filter(|step| matches!(step, Step::Executed)));
        self.revision += 1;
    }

    pub fn show(&self, monitor: &mut Monitor) {
        self.state.scene.show(&self.game, monitor);
        if self.menu.is_some() {
            self.draw_menu(monitor.overlay());
        }
    }

    pub fn trace(&mut self, event: &'static str, numbers: &[(&'static str, i32)]) {
        let detail = |&(name, number): &(_, i32)| (name, TraceValue::Number(number.into()));
        let details = || numbers.iter().map(detail).collect();
        self.diagnostics.trace(self.now, event, self.frames as u32, details);
    }

    pub fn trace_text(&mut self, event: &'static str, text: impl FnOnce() -> String) {
        let details = || vec![("text", TraceValue::Text(text()))];
        self.diagnostics.trace(self.now, event, self.frames as u32, details);
    }
}
