//! The player's own keys.
//!
//! Titles use plain keys, function keys and Ctrl with a letter, so the player takes Ctrl+Shift.

use footlight_runtime::Step;
use winit::event::KeyEvent;
use winit::keyboard::KeyCode::{self, *};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::commands::TitleCommand::*;
use super::commands::{Command, TitleCommand};
use super::store::SLOTS;

const PREFIX: &str = if cfg!(target_os = "macos") { "Cmd+Shift+" } else { "Ctrl+Shift+" };

/// A command with its name and its key.
pub struct Shortcut {
    pub label: &'static str,
    /// As it is written on the key.
    key: &'static str,
    /// Where the key is, for a layout that has no such letter.
    place: KeyCode,
    pub command: Command,
}

impl Shortcut {
    pub fn keys(&self) -> String {
        format!("{PREFIX}{}", self.key)
    }
}

const fn on_player(
    label: &'static str,
    key: &'static str,
    place: KeyCode,
    command: Command,
) -> Shortcut {
    Shortcut { label, key, place, command }
}

const fn on_title(
    label: &'static str,
    key: &'static str,
    place: KeyCode,
    command: TitleCommand,
) -> Shortcut {
    on_player(label, key, place, Command::Title(command))
}

pub const OPEN: Shortcut = on_player("Open…", "O", KeyO, Command::Browse);
pub const RESTART: Shortcut = on_title("Restart", "R", KeyR, Restart);
pub const CLOSE: Shortcut = on_title("Close", "W", KeyW, Close);
pub const QUIT: Shortcut = on_player("Quit", "Q", KeyQ, Command::Quit);
pub const SCREENSHOT: Shortcut = on_title("Take a screenshot", "C", KeyC, Screenshot);
pub const RECORD: Shortcut = on_title("Record", "D", KeyD, ToggleRecording);
pub const SETTINGS: Shortcut = on_title("Title settings…", "G", KeyG, ShowSettings);
pub const PAUSE: Shortcut = on_title("Pause", "P", KeyP, TogglePause);
pub const REWIND: Shortcut = on_title("Rewind, while held", "Left", ArrowLeft, Rewind(true));
pub const FAST_FORWARD: Shortcut =
    on_title("Fast-forward, while held", "Right", ArrowRight, FastForward(true));
pub const STEP_BACK: Shortcut = on_title("Step back", "J", KeyJ, StepBack);
pub const STEP_FORWARD: Shortcut = on_title("Step forward", "K", KeyK, StepForward);
pub const SLOWER: Shortcut = on_title("Slower", "Down", ArrowDown, Slower);
pub const FASTER: Shortcut = on_title("Faster", "Up", ArrowUp, Faster);
pub const SAVE: Shortcut = on_title("Save state", "S", KeyS, SaveState);
pub const LOAD: Shortcut = on_title("Load state", "L", KeyL, LoadState);
pub const UNDO_LOAD: Shortcut = on_title("Undo the load", "Z", KeyZ, UndoLoad);
pub const SHOW_SLOTS: Shortcut = on_title("Slots…", "T", KeyT, ShowSlots);
pub const FULL_SCREEN: Shortcut = on_player("Full screen", "F", KeyF, Command::ToggleFullScreen);
pub const BARS: Shortcut = on_player("Show the bars", "B", KeyB, Command::ToggleBars);
pub const INSPECTOR: Shortcut = on_player("Inspector", "I", KeyI, Command::ToggleInspector);
const NEXT_PANEL: Shortcut =
    on_player("Next panel", "PageDown", PageDown, Command::TurnPanel(true));
const PREVIOUS_PANEL: Shortcut =
    on_player("Previous panel", "PageUp", PageUp, Command::TurnPanel(false));
pub const MUTE: Shortcut = on_player("Mute", "M", KeyM, Command::ToggleMute);
pub const FINDINGS: Shortcut = on_title("About this title…", "A", KeyA, ShowFindings);
pub const HELP: Shortcut = on_player("Shortcuts…", "H", KeyH, Command::ShowShortcuts);

const ALL: &[Shortcut] = &[
    OPEN,
    RESTART,
    CLOSE,
    QUIT,
    PAUSE,
    REWIND,
    FAST_FORWARD,
    STEP_BACK,
    STEP_FORWARD,
    SLOWER,
    FASTER,
    SAVE,
    LOAD,
    UNDO_LOAD,
    SHOW_SLOTS,
    SCREENSHOT,
    RECORD,
    FULL_SCREEN,
    BARS,
    INSPECTOR,
    NEXT_PANEL,
    PREVIOUS_PANEL,
    MUTE,
    SETTINGS,
    FINDINGS,
    HELP,
];
const SLOT_KEYS: [KeyCode; SLOTS as usize] =
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];

/// What each key does, and the key, for people to read.
pub fn listed() -> Vec<(&'static str, String)> {
    let others = [
        ("Choose a slot", format!("{PREFIX}1 to {SLOTS}")),
        ("Full screen", "F11, or Alt+Return".to_owned()),
        ("Paused: play on", "Space".to_owned()),
        ("Paused: step", "Left, Right".to_owned()),
        ("Paused: a line back, into, over, out", "F6, F7, F8, Shift+F8".to_owned()),
        ("Paused: breakpoint", "F9".to_owned()),
    ];
    ALL.iter().map(|it| (it.label.trim_end_matches('…'), it.keys())).chain(others).collect()
}

pub fn command_of(event: &KeyEvent, modifiers: ModifiersState, is_paused: bool) -> Option<Command> {
    let PhysicalKey::Code(place) = event.physical_key else { return None };
    find(place, event.logical_key.to_text(), modifiers, is_paused)
}

/// What ends a command that lasts while its key is held.
pub fn ending(command: &Command) -> Option<Command> {
    match command {
        Command::Title(Rewind(true)) => Some(Rewind(false).into()),
        Command::Title(FastForward(true)) => Some(FastForward(false).into()),
        _ => None,
    }
}

pub fn repeats(command: &Command) -> bool {
    matches!(command, Command::Title(StepBack | StepForward | Debug(_)))
}

/// A paused title hears no keys, so plain ones are free then.
fn find(
    place: KeyCode,
    text: Option<&str>,
    modifiers: ModifiersState,
    is_paused: bool,
) -> Option<Command> {
    let main =
        if cfg!(target_os = "macos") { ModifiersState::SUPER } else { ModifiersState::CONTROL };
    if modifiers == main | ModifiersState::SHIFT {
        let letter = text.filter(|text| text.chars().all(|it| it.is_ascii_alphabetic()));
        let is_meant = |shortcut: &&Shortcut| {
            letter
                .map_or(shortcut.place == place, |letter| shortcut.key.eq_ignore_ascii_case(letter))
        };
        let slot = (1..).zip(SLOT_KEYS).find(|&(_, key)| key == place);
        let shortcut = ALL.iter().find(is_meant).map(|shortcut| shortcut.command.clone());
        return shortcut.or(slot.map(|(number, _)| ChooseSlot(number).into()));
    }
    match place {
        F11 => Some(Command::ToggleFullScreen),
        Enter if modifiers.alt_key() => Some(Command::ToggleFullScreen),
        Pause => Some(TogglePause.into()),
        Space if is_paused => Some(TogglePause.into()),
        ArrowLeft if is_paused => Some(StepBack.into()),
        ArrowRight if is_paused => Some(StepForward.into()),
        F6 if is_paused => Some(Debug(Step::Back).into()),
        F7 if is_paused => Some(Debug(Step::Into).into()),
        F8 if is_paused && modifiers.shift_key() => Some(Debug(Step::Out).into()),
        F8 if is_paused => Some(Debug(Step::Over).into()),
        F9 if is_paused => Some(ToggleBreakpoint.into()),
        _ => None,
    }
}

#[cfg(all(test, not(target_os = "macos")))]
mod tests {
    use super::*;

    const BOTH: ModifiersState = ModifiersState::CONTROL.union(ModifiersState::SHIFT);

    #[test]
    fn no_two_shortcuts_share_a_key_and_the_manual_has_them_all() {
        let manual = include_str!("../../../../docs/playing.md");
        for shortcut in ALL {
            assert_eq!(ALL.iter().filter(|other| other.place == shortcut.place).count(), 1);
            assert!(manual.contains(&shortcut.keys()), "{}", shortcut.label);
        }
    }

    #[test]
    fn a_letter_is_found_wherever_the_layout_has_it() {
        assert!(matches!(find(KeyA, Some("Q"), BOTH, false), Some(Command::Quit)));
        assert!(matches!(find(KeyQ, Some("Й"), BOTH, false), Some(Command::Quit)));
    }

    #[test]
    fn a_playing_title_keeps_its_keys() {
        for modifiers in [ModifiersState::empty(), ModifiersState::CONTROL, ModifiersState::SHIFT] {
            for place in ALL.iter().map(|it| it.place).chain([Space, F5, Escape, Enter]) {
                assert!(find(place, None, modifiers, false).is_none(), "{place:?}");
            }
        }
    }
}
