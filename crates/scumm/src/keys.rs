//! Keys as the DOS interpreter numbers them: a character's code, or 256 plus a scan code.

use footlight_core::Key;

pub(crate) const RETURN: i32 = 13;
pub(crate) const ESCAPE: i32 = 27;
pub(crate) const SPACE: i32 = 32;
pub(crate) const FULL_STOP: i32 = 46;
pub(crate) const F5: i32 = 319;
pub(crate) const F8: i32 = 322;
pub(crate) const UP: i32 = 328;
const LEFT: i32 = 331;
const RIGHT: i32 = 333;
pub(crate) const DOWN: i32 = 336;

const SCANNED: i32 = 256;
const BEFORE_F1: i32 = 314;
/// The keypad's 1 to 9, without Num Lock.
const KEYPAD: [i32; 9] = [335, DOWN, 337, LEFT, 332, RIGHT, 327, UP, 329];
/// Each row of letters, with the scan code of its first.
const ROWS: [(&str, i32); 3] = [("qwertyuiop", 16), ("asdfghjkl", 30), ("zxcvbnm", 44)];

const NAMED: [(Key, i32); 15] = [
    (Key::Backspace, 8),
    (Key::Tab, 9),
    (Key::Return, RETURN),
    (Key::Enter, RETURN),
    (Key::Escape, ESCAPE),
    (Key::Home, 327),
    (Key::Up, UP),
    (Key::PageUp, 329),
    (Key::Left, LEFT),
    (Key::Right, RIGHT),
    (Key::End, 335),
    (Key::Down, DOWN),
    (Key::PageDown, 337),
    (Key::Insert, 338),
    (Key::Delete, 339),
];

/// `modifier` is Control or Alt, if one is held.
pub(crate) fn code(key: Key, text: Option<char>, modifier: Option<Key>) -> Option<i32> {
    if let Some((_, code)) = NAMED.iter().find(|(named, _)| *named == key) {
        return Some(*code);
    }
    match (key, modifier) {
        (Key::Function(number @ 1..=10), _) => Some(BEFORE_F1 + i32::from(number)),
        (Key::Character(letter @ 'a'..='z'), Some(Key::Control)) => {
            Some(letter as i32 - 'a' as i32 + 1)
        }
        (Key::Character(letter @ 'a'..='z'), Some(Key::Alt)) => {
            ROWS.iter().find_map(|(row, first)| Some(SCANNED + first + row.find(letter)? as i32))
        }
        (Key::Character(label) | Key::Keypad(label), _) => {
            Some(text.unwrap_or(label)).filter(char::is_ascii).map(|typed| typed as i32)
        }
        _ => None,
    }
}

/// The keypad's key for a digit, or any other key itself.
pub(crate) fn on_keypad(code: i32) -> i32 {
    let index = usize::try_from(code - i32::from(b'1')).ok();
    index.and_then(|index| KEYPAD.get(index)).map_or(code, |key| *key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_their_bios_numbers() {
        assert_eq!(code(Key::Function(5), None, None), Some(256 + 0x3F));
        assert_eq!(code(Key::Character('x'), None, Some(Key::Alt)), Some(256 + 0x2D));
        assert_eq!(code(Key::Character('w'), None, Some(Key::Control)), Some(23));
        assert_eq!(code(Key::Character('a'), Some('A'), None), Some(65));
        assert_eq!(code(Key::Shift, None, None), None);
        assert_eq!(b"08a".map(|digit| on_keypad(digit.into())), [48, 256 + 0x48, 97]);
    }
}
