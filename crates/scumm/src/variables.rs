//! Global and bit variables, and the ones that the engine shares with scripts.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// The numbers of the global variables that the engine reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum System {
    Result = 0,
    Ego = 1,
    CameraX = 2,
    Message = 3,
    Room = 4,
    Override = 5,
    Lights = 9,
    Timer1 = 11,
    Timer2 = 12,
    Timer3 = 13,
    MusicTimer = 14,
    FirstNearActor = 15,
    LastNearActor = 16,
    CameraLeast = 17,
    CameraMost = 18,
    FrameInterval = 19,
    RoomMouseX = 20,
    RoomMouseY = 21,
    RoomResource = 22,
    LastSound = 23,
    SkipCutsceneKey = 24,
    Speaker = 25,
    CameraJumps = 26,
    ScrollScript = 27,
    BeforeEntryScript = 28,
    AfterEntryScript = 29,
    BeforeExitScript = 30,
    AfterExitScript = 31,
    InputScript = 32,
    SentenceScript = 33,
    InventoryScript = 34,
    CutsceneStartScript = 35,
    CutsceneEndScript = 36,
    JiffiesPerLetter = 37,
    ArrivalObject = 38,
    FreeMemory = 40,
    RestartKey = 42,
    PauseKey = 43,
    MouseX = 44,
    MouseY = 45,
    FrameLength = 46,
    TotalTimer = 47,
    SoundCard = 48,
    VideoMode = 49,
    MenuKey = 50,
    HardDisk = 51,
    CursorLevel = 52,
    InputLevel = 53,
    TalkHeight = 54,
    SoundResult = 56,
    SkipLineKey = 57,
    FadeDelay = 59,
    NoSubtitles = 60,
    InputDevice = 67,
    SaveResult = 71,
    NewRoom = 72,
}

/// The shipped games have 800. Fewer would leave out some of the engine's own.
const FEWEST_GLOBALS: usize = 128;

const AT_BOOT: [(System, i32); 9] = [
    // Lit, with actors in their own colours.
    (System::Lights, 11),
    (System::JiffiesPerLetter, 3),
    // In kilobytes. Games leave out animations when it is low.
    (System::FreeMemory, 1400),
    // AdLib.
    (System::SoundCard, 3),
    // The BIOS's number for 320 by 200 in 256 colours.
    (System::VideoMode, 19),
    (System::HardDisk, 1),
    (System::TalkHeight, -80),
    (System::FadeDelay, 3),
    // A mouse.
    (System::InputDevice, 3),
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Variables {
    pub globals: Vec<i32>,
    pub bits: Vec<bool>,
}

impl Variables {
    pub fn is_coherent(&self) -> bool {
        self.globals.len() >= FEWEST_GLOBALS
    }

    pub fn new(globals: usize, bits: usize, seeds: &[(usize, i32)]) -> Self {
        let mut globals = vec![0; globals.max(FEWEST_GLOBALS)];
        let common = AT_BOOT.iter().map(|&(variable, value)| (variable as usize, value));
        for (number, value) in common.chain(seeds.iter().copied()) {
            globals[number] = value;
        }
        Self { globals, bits: vec![false; bits] }
    }
}

impl Index<System> for Variables {
    type Output = i32;

    fn index(&self, variable: System) -> &i32 {
        &self.globals[variable as usize]
    }
}

impl IndexMut<System> for Variables {
    fn index_mut(&mut self, variable: System) -> &mut i32 {
        &mut self.globals[variable as usize]
    }
}
