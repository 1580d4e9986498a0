//! Keys as Lingo knows them. On every platform it uses the Macintosh's codes.

use footlight_core::Key;

/// The keys of the main block, in the order of their codes. A NUL stands for some other key.
const MAIN_BLOCK: &str = "asdfhgzxcv\0bqweryt123465=97-80]ou[ip\0lj'k;\\,/nm.\0 `";
const FIRST_KEYPAD_CODE: usize = 65;
const KEYPAD: &str = ".\0*\0+\0\0\0\0\0/\0\0-\0\0=01234567\x0089";
const FUNCTION_KEYS: [u8; 15] =
    [122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113];
const FUNCTION_KEY_CHARACTER: u8 = 16;

/// Each named key with its code and the number of its character.
const NAMED: [(Key, u8, u8); 19] = [
    (Key::Return, 36, 13),
    (Key::Enter, 76, 3),
    (Key::Tab, 48, 9),
    (Key::Backspace, 51, 8),
    (Key::Delete, 117, 127),
    (Key::Escape, 53, 27),
    (Key::Left, 123, 28),
    (Key::Right, 124, 29),
    (Key::Up, 126, 30),
    (Key::Down, 125, 31),
    (Key::Home, 115, 1),
    (Key::End, 119, 4),
    (Key::PageUp, 116, 11),
    (Key::PageDown, 121, 12),
    (Key::Insert, 114, 5),
    (Key::Command, 55, 0),
    (Key::Shift, 56, 0),
    (Key::Alt, 58, 0),
    (Key::Control, 59, 0),
];

/// `the keyCode`.
pub fn code(key: Key) -> Option<u8> {
    match key {
        Key::Character(label) => MAIN_BLOCK.find(label).map(|code| code as u8),
        Key::Keypad(label) => KEYPAD.find(label).map(|index| (FIRST_KEYPAD_CODE + index) as u8),
        Key::Function(number) => FUNCTION_KEYS.get(usize::from(number).checked_sub(1)?).copied(),
        _ => NAMED.iter().find(|(named, ..)| *named == key).map(|(_, code, _)| *code),
    }
}

/// `the key`, given what the user's layout types.
pub fn character(key: Key, typed: Option<char>) -> Option<char> {
    match key {
        Key::Character(label) | Key::Keypad(label) => {
            Some(typed.filter(|typed| !typed.is_control()).unwrap_or(label))
        }
        Key::Function(_) => Some(FUNCTION_KEY_CHARACTER.into()),
        _ => NAMED.iter().find(|(named, ..)| *named == key).map(|(.., number)| char::from(*number)),
    }
}

/// These keys send no event.
pub fn is_modifier(key: Key) -> bool {
    matches!(key, Key::Shift | Key::Control | Key::Alt | Key::Command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_those_of_the_macintosh() {
        let labels = [('a', 0), ('b', 11), ('1', 18), ('0', 29), ('p', 35), ('m', 46), (' ', 49)];
        for (label, expected) in labels {
            assert_eq!(code(Key::Character(label)), Some(expected), "{label}");
        }
        let keypad = ['.', '-', '0', '7', '8', '9'].map(|label| code(Key::Keypad(label)));
        assert_eq!(keypad, [65, 78, 82, 89, 91, 92].map(Some));
        assert_eq!(code(Key::Left), Some(123));
        assert_eq!(character(Key::Return, Some('\n')), Some('\r'));
    }
}
