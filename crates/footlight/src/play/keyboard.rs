//! The host's keys, by their place on the keyboard.

use footlight_runtime::{Input, Key};
use winit::keyboard::KeyCode::{self, *};
use winit::keyboard::PhysicalKey;

/// Keys in rows, with what each types on a US keyboard.
const CHARACTER_ROWS: [(&[KeyCode], &str); 5] = [
    (&DIGITS, "0123456789"),
    (&[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, Backslash], "qwertyuiop\\"),
    (&[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote], "asdfghjkl;'"),
    (&[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash], "zxcvbnm,./"),
    (&[Backquote, Minus, Equal, BracketLeft, BracketRight, Space], "`-=[] "),
];
const DIGITS: [KeyCode; 10] =
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
const KEYPAD_ROWS: [(&[KeyCode], &str); 3] = [
    (&[Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, NumpadDecimal], "01234."),
    (&[Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadEqual], "56789="),
    (&[NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide], "+-*/"),
];
const FUNCTION_KEYS: [KeyCode; 15] =
    [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15];
const MODIFIERS: [Key; 4] = [Key::Shift, Key::Control, Key::Alt, Key::Command];

#[derive(Default)]
pub struct Keyboard {
    held: Vec<(PhysicalKey, Key)>,
}

impl Keyboard {
    pub fn holds(&self, place: PhysicalKey) -> bool {
        self.held.iter().any(|&(held, _)| held == place)
    }

    /// A press or a repeat. A dead key that found no letter makes the next press type twice.
    pub fn press(&mut self, place: PhysicalKey, text: Option<&str>) -> Vec<Input> {
        let mut typed = text.unwrap_or_default().chars().filter(|typed| !typed.is_control());
        let first = typed.next();
        let Some(key) = key_at(place).or(first.map(Key::Character)) else { return Vec::new() };
        let is_repeat = MODIFIERS.contains(&key) && self.is_down(key);
        if !self.holds(place) {
            self.held.push((place, key));
        }
        if is_repeat {
            return Vec::new();
        }
        [first]
            .into_iter()
            .chain(typed.map(Some))
            .map(|text| Input::KeyDown { key, text })
            .collect()
    }

    /// Shift is up only when both of its keys are.
    pub fn release(&mut self, place: PhysicalKey) -> Option<Input> {
        let index = self.held.iter().position(|&(held, _)| held == place)?;
        let (_, key) = self.held.remove(index);
        (!self.is_down(key)).then_some(Input::KeyUp(key))
    }

    pub fn release_all(&mut self) -> Vec<Input> {
        self.held.clone().into_iter().filter_map(|(place, _)| self.release(place)).collect()
    }

    fn is_down(&self, key: Key) -> bool {
        self.held.iter().any(|&(_, held)| held == key)
    }
}

fn key_at(place: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = place else { return None };
    let position = |codes: &[KeyCode]| codes.iter().position(|&other| other == code);
    let among = |rows: &[(&[KeyCode], &str)]| {
        rows.iter().find_map(|(codes, characters)| characters.chars().nth(position(codes)?))
    };
    named_key(code)
        .or_else(|| among(&CHARACTER_ROWS).map(Key::Character))
        .or_else(|| among(&KEYPAD_ROWS).map(Key::Keypad))
        .or_else(|| position(&FUNCTION_KEYS).map(|index| Key::Function(index as u8 + 1)))
}

fn named_key(code: KeyCode) -> Option<Key> {
    Some(match code {
        Enter => Key::Return,
        NumpadEnter => Key::Enter,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        Escape => Key::Escape,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        Insert => Key::Insert,
        ShiftLeft | ShiftRight => Key::Shift,
        ControlLeft | ControlRight => Key::Control,
        AltLeft | AltRight => Key::Alt,
        SuperLeft | SuperRight => Key::Command,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_french_keyboard_types_its_own_letter_at_the_us_place() {
        let inputs = Keyboard::default().press(KeyQ.into(), Some("a"));
        assert_eq!(inputs, [Input::KeyDown { key: Key::Character('q'), text: Some('a') }]);
    }

    #[test]
    fn every_row_has_a_character_for_each_key() {
        for (codes, characters) in CHARACTER_ROWS.iter().chain(&KEYPAD_ROWS) {
            assert_eq!(codes.len(), characters.len(), "{characters}");
        }
    }

    #[test]
    fn shift_stays_down_until_both_keys_are_up_or_the_focus_goes() {
        let mut keyboard = Keyboard::default();
        for code in [ShiftLeft, ShiftRight, ArrowUp, ArrowUp] {
            keyboard.press(code.into(), None);
        }
        assert_eq!(keyboard.release(ShiftLeft.into()), None);
        assert_eq!(keyboard.release_all(), [Input::KeyUp(Key::Shift), Input::KeyUp(Key::Up)]);
    }
}
