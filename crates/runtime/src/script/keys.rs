//! The names of keys, and what they type on a US keyboard.

use footlight_core::Key;

use super::Chord;

const NAMES: &[(&[&str], Key)] = &[
    (&["space", "spacebar"], Key::Character(' ')),
    (&["return", "enter"], Key::Return),
    (&["keypadenter"], Key::Enter),
    (&["tab"], Key::Tab),
    (&["backspace"], Key::Backspace),
    (&["delete", "del"], Key::Delete),
    (&["escape", "esc"], Key::Escape),
    (&["left", "arrowleft", "leftarrow"], Key::Left),
    (&["right", "arrowright", "rightarrow"], Key::Right),
    (&["up", "arrowup", "uparrow"], Key::Up),
    (&["down", "arrowdown", "downarrow"], Key::Down),
    (&["home"], Key::Home),
    (&["end"], Key::End),
    (&["pageup"], Key::PageUp),
    (&["pagedown"], Key::PageDown),
    (&["insert"], Key::Insert),
    (&["shift"], Key::Shift),
    (&["control", "ctrl"], Key::Control),
    (&["alt", "option"], Key::Alt),
    (&["command", "cmd"], Key::Command),
    (&["period"], Key::Character('.')),
    (&["comma"], Key::Character(',')),
    (&["minus"], Key::Character('-')),
];
const LAST_FUNCTION_KEY: u8 = 15;
const KEYPAD: &str = "0123456789+-*/.=";
const WITHOUT_SHIFT: &str = "`1234567890-=[]\\;',./";
const WITH_SHIFT: &str = "~!@#$%^&*()_+{}|:\"<>?";

/// Reads `a`, `A`, `left` or `ctrl+shift+s`.
pub(super) fn chord_named(name: &str) -> Result<Chord, String> {
    let mut held = Vec::new();
    let mut rest = name;
    while let Some((first, others)) = rest.split_once('+')
        && let Some(key) = key_named(first)
        && !others.is_empty()
    {
        held.push(key);
        rest = others;
    }
    let last = match only_character(rest) {
        // Shortcuts are written with capitals, and mean no Shift.
        Some(character) if !held.is_empty() => chord_typing(character.to_ascii_lowercase()),
        Some(character) => chord_typing(character),
        None => plain(key_named(rest).ok_or_else(|| {
            format!("no key is named `{name}`: write one character, or a name such as `space`")
        })?),
    };
    held.extend(last.held);
    Ok(Chord { held, key: last.key })
}

pub(super) fn chord_typing(character: char) -> Chord {
    let unshifted = translate(character, WITH_SHIFT, WITHOUT_SHIFT)
        .unwrap_or_else(|| character.to_ascii_lowercase());
    match character {
        '\n' => plain(Key::Return),
        '\t' => plain(Key::Tab),
        _ if unshifted == character => plain(Key::Character(character)),
        _ => Chord { held: vec![Key::Shift], key: Key::Character(unshifted) },
    }
}

/// The printable character that a key types.
pub(super) fn typed_by(key: Key, shift: bool) -> Option<char> {
    match key {
        Key::Character(character) if shift => {
            translate(character, WITHOUT_SHIFT, WITH_SHIFT).or(Some(character.to_ascii_uppercase()))
        }
        Key::Character(character) | Key::Keypad(character) => Some(character),
        _ => None,
    }
}

fn key_named(name: &str) -> Option<Key> {
    let name = name.to_ascii_lowercase().replace('_', "");
    let function = || {
        let number = name.strip_prefix('f')?.parse().ok()?;
        (1..=LAST_FUNCTION_KEY).contains(&number).then_some(Key::Function(number))
    };
    let keypad = || {
        let character = only_character(name.strip_prefix("keypad")?)?;
        KEYPAD.contains(character).then_some(Key::Keypad(character))
    };
    let listed = NAMES.iter().find(|(names, _)| names.contains(&name.as_str()));
    listed.map(|&(_, key)| key).or_else(function).or_else(keypad)
}

fn plain(key: Key) -> Chord {
    Chord { held: Vec::new(), key }
}

fn only_character(text: &str) -> Option<char> {
    text.parse().ok()
}

fn translate(character: char, from: &str, to: &str) -> Option<char> {
    to.chars().nth(from.find(character)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_character_types_itself() {
        for character in (' '..='~').chain(['é']) {
            let chord = chord_typing(character);
            assert_eq!(typed_by(chord.key, chord.held == [Key::Shift]), Some(character));
        }
    }

    #[test]
    fn names_give_keys_and_what_is_held() {
        let cases: [(&str, &[Key], Key); 7] = [
            ("Page_Up", &[], Key::PageUp),
            ("F5", &[], Key::Function(5)),
            ("keypad+", &[], Key::Keypad('+')),
            ("+", &[Key::Shift], Key::Character('=')),
            ("A", &[Key::Shift], Key::Character('a')),
            ("Ctrl+Q", &[Key::Control], Key::Character('q')),
            ("alt+shift+left", &[Key::Alt, Key::Shift], Key::Left),
        ];
        for (name, held, key) in cases {
            assert_eq!(chord_named(name), Ok(Chord { held: held.to_vec(), key }));
        }
    }
}
