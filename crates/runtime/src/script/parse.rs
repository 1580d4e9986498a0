//! The text of an input script.

use footlight_core::Button::{Left, Right};
use footlight_core::{Point, Time};

use super::keys::{chord_named, chord_typing};
use super::{Action, Chord, Gesture, Line, Look, When};

type Parsed<T> = Result<T, String>;

/// How to read what follows an action's name.
enum Arguments {
    Gesture(fn(&str) -> Parsed<Gesture>),
    Look(fn(&str) -> Parsed<Look>),
}

const ACTIONS: &[(&str, Arguments)] = &[
    ("click", Arguments::Gesture(|text| Ok(Gesture::Click(Left, optional_point(text)?)))),
    ("rightclick", Arguments::Gesture(|text| Ok(Gesture::Click(Right, optional_point(text)?)))),
    ("doubleclick", Arguments::Gesture(|text| optional_point(text).map(Gesture::DoubleClick))),
    ("move", Arguments::Gesture(|text| points(text).map(|[point]| Gesture::Move(point)))),
    ("down", Arguments::Gesture(|text| Ok(Gesture::Down(Left, optional_point(text)?)))),
    ("up", Arguments::Gesture(|text| Ok(Gesture::Up(Left, optional_point(text)?)))),
    ("rightdown", Arguments::Gesture(|text| Ok(Gesture::Down(Right, optional_point(text)?)))),
    ("rightup", Arguments::Gesture(|text| Ok(Gesture::Up(Right, optional_point(text)?)))),
    ("drag", Arguments::Gesture(|text| points(text).map(|[from, to]| Gesture::Drag(from, to)))),
    ("key", Arguments::Gesture(|text| Ok(Gesture::Keys(vec![chord(text)?])))),
    ("keydown", Arguments::Gesture(|text| chord(text).map(Gesture::KeyDown))),
    ("keyup", Arguments::Gesture(|text| chord(text).map(Gesture::KeyUp))),
    ("type", Arguments::Gesture(|text| typed_text(text).map(Gesture::Keys))),
    ("focus", Arguments::Gesture(|text| switch(text).map(Gesture::Focus))),
    ("until", Arguments::Look(|text| expression(text).map(Look::Until))),
    ("expect", Arguments::Look(|text| expression(text).map(Look::Expect))),
    ("screenshot", Arguments::Look(|text| file_name(text).map(Look::Screenshot))),
];

const UNITS: [(&str, Time); 3] =
    [("ms", Time::MILLISECOND), ("s", Time::SECOND), ("min", Time::from_seconds(60))];
/// Word processors curl them.
const QUOTES: [(char, char); 2] = [('"', '"'), ('“', '”')];
/// After one of these a value must follow, so `#name` is a Lingo symbol.
const OPERATOR_SIGNS: &str = "([,:=<>&+-*/";
const OPERATOR_WORDS: [&str; 7] = ["and", "or", "not", "contains", "starts", "of", "in"];

/// The error has the number of its line.
pub(super) fn lines(text: &str) -> Result<Vec<Line>, (usize, String)> {
    let mut lines = Vec::new();
    let mut earliest = Time::ZERO;
    for (number, text) in (1..).zip(text.lines()) {
        if before_comment(text).is_empty() {
            continue;
        }
        let (when, action) = line(text.trim(), earliest).map_err(|message| (number, message))?;
        earliest = when.following(earliest, Time::ZERO);
        lines.push(Line { number, when, action });
    }
    Ok(lines)
}

fn line(text: &str, earliest: Time) -> Parsed<(When, Action)> {
    let (when, rest) = when(text)?;
    if matches!(when, When::FromStart(time) if time < earliest) {
        let seconds = earliest.seconds_f64();
        return Err(format!("this time is earlier than the line before, which is at {seconds}s"));
    }
    let (name, rest) = split_where(rest, |character| !character.is_alphabetic());
    let action = match ACTIONS.iter().find(|(known, _)| name.eq_ignore_ascii_case(known)) {
        Some((_, Arguments::Gesture(read))) => read(rest).map(Action::Gesture),
        Some((_, Arguments::Look(read))) => read(rest).map(Action::Look),
        None => return Err(unknown_action(name)),
    };
    Ok((when, action.map_err(|problem| format!("{name}: {problem}"))?))
}

fn unknown_action(name: &str) -> String {
    let known = ACTIONS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    if name.is_empty() {
        format!("an action must follow the time: {known}")
    } else {
        format!("`{name}` is not one of the actions: {known}")
    }
}

fn when(text: &str) -> Parsed<(When, &str)> {
    let relative = text.strip_prefix('+').map(str::trim_start);
    let (number, after_number) = split_where(relative.unwrap_or(text), |character| {
        !character.is_ascii_digit() && character != '.'
    });
    let (unit, after_unit) = split_where(after_number, char::is_whitespace);
    let unit = UNITS.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name));
    let (time, rest) = match (number.parse::<f64>(), unit) {
        (Ok(count), Some((_, unit))) => {
            (Time::from_seconds_f64(count * unit.seconds_f64()), after_unit)
        }
        (Ok(0.0), None) if after_number.starts_with(char::is_alphabetic) => {
            (Time::ZERO, after_number)
        }
        _ => {
            let found = split_where(text, char::is_whitespace).0;
            return Err(format!("a line starts with a time such as 1.5s or +200ms, not `{found}`"));
        }
    };
    if time == Time::NEVER {
        return Err("this time is too far off".to_owned());
    }
    Ok((if relative.is_some() { When::AfterPrevious(time) } else { When::FromStart(time) }, rest))
}

fn points<const COUNT: usize>(text: &str) -> Parsed<[Point; COUNT]> {
    let numbers = before_comment(text)
        .split(|character: char| character.is_whitespace() || character == ',')
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().map_err(|_| format!("`{word}` is not a whole number of pixels")))
        .collect::<Parsed<Vec<i32>>>()?;
    if numbers.len() != 2 * COUNT {
        return Err(format!("needs {} numbers, and has {}", 2 * COUNT, numbers.len()));
    }
    Ok(std::array::from_fn(|index| Point::new(numbers[2 * index], numbers[2 * index + 1])))
}

fn optional_point(text: &str) -> Parsed<Option<Point>> {
    if before_comment(text).is_empty() {
        return Ok(None);
    }
    points(text).map(|[point]| Some(point))
}

fn switch(text: &str) -> Parsed<bool> {
    match before_comment(text).trim().to_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("expected `on` or `off`".into()),
    }
}

fn chord(text: &str) -> Parsed<Chord> {
    chord_named(&string(text, "a key", true)?)
}

fn typed_text(text: &str) -> Parsed<Vec<Chord>> {
    Ok(string(text, "some text", true)?.chars().map(chord_typing).collect())
}

/// Backslashes part the folders of a Windows path, so they escape nothing here.
fn file_name(text: &str) -> Parsed<String> {
    string(text, "a file's name", false)
}

/// The text between quotes or, without them, all of it.
fn string(text: &str, what: &str, has_escapes: bool) -> Parsed<String> {
    let quoted = QUOTES.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)));
    let string = match quoted {
        Some((inside, close)) => until_quote(inside, close, has_escapes)?,
        None => before_comment(text).to_owned(),
    };
    if string.is_empty() { Err(format!("needs {what}")) } else { Ok(string) }
}

fn until_quote(text: &str, close: char, has_escapes: bool) -> Parsed<String> {
    let mut string = String::new();
    let mut characters = text.chars();
    loop {
        match characters.next().ok_or("the closing quote is missing")? {
            '\\' if has_escapes => string.push(match characters.next() {
                Some('n' | 'r') => '\n',
                Some('t') => '\t',
                Some(character @ ('\\' | '"')) => character,
                _ => return Err(r#"after a backslash comes n, t, " or another backslash"#.into()),
            }),
            character if character == close => break,
            character => string.push(character),
        }
    }
    match before_comment(characters.as_str()) {
        "" => Ok(string),
        extra => Err(format!("`{extra}` follows the closing quote")),
    }
}

/// A `#` begins no comment in a Lingo string or symbol.
fn expression(text: &str) -> Parsed<String> {
    let mut in_string = false;
    let comment = text.char_indices().find(|&(index, character)| {
        in_string ^= character == '"';
        character == '#' && !in_string && !is_symbol(&text[..index], &text[index + 1..])
    });
    match text[..comment.map_or(text.len(), |(index, _)| index)].trim() {
        "" => Err("needs an expression".to_owned()),
        expression => Ok(expression.to_owned()),
    }
}

fn is_symbol(before: &str, after: &str) -> bool {
    let awaits_value = before.split_whitespace().next_back().is_none_or(|word| {
        word.ends_with(|last| OPERATOR_SIGNS.contains(last))
            || OPERATOR_WORDS.iter().any(|operator| word.eq_ignore_ascii_case(operator))
    });
    awaits_value && after.starts_with(|first: char| first.is_alphanumeric() || first == '_')
}

fn before_comment(text: &str) -> &str {
    split_where(text, |character| character == '#').0.trim()
}

/// The second part has lost its leading space.
fn split_where(text: &str, found: impl Fn(char) -> bool) -> (&str, &str) {
    let (first, second) = text.split_at(text.find(found).unwrap_or(text.len()));
    (first, second.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn action(text: &str) -> Action {
        lines(&format!("0s {text}")).unwrap().remove(0).action
    }

    #[test]
    fn times_are_read_however_they_are_spaced() {
        let times: Vec<_> = lines("0 up\n# note\n\n\t1.5S\tUP\n+ 200 ms up\n2min up # note")
            .unwrap()
            .iter()
            .map(|line| (line.number, line.when))
            .collect();
        let expected = [
            (1, When::FromStart(Time::ZERO)),
            (4, When::FromStart(Time::from_millis(1500))),
            (5, When::AfterPrevious(Time::from_millis(200))),
            (6, When::FromStart(Time::from_seconds(120))),
        ];
        assert_eq!(times, expected);
    }

    #[test]
    fn symbols_and_strings_begin_no_comment() {
        let cases = [
            ("gState = #won # at last", "gState = #won"),
            ("gScore > 0 #comment", "gScore > 0"),
            ("#a <> [#b: \"# c\"] or #d = x#e", "#a <> [#b: \"# c\"] or #d = x"),
        ];
        for (text, expression) in cases {
            let expected = Action::Look(Look::Expect(expression.to_owned()));
            assert_eq!(action(&format!("expect {text}")), expected);
        }
    }

    #[test]
    fn quoted_text_keeps_its_signs() {
        let chords = "a #\"\n".chars().map(chord_typing).collect();
        assert_eq!(action(r#"type "a #\"\n" # note"#), Action::Gesture(Gesture::Keys(chords)));
        let path = Look::Screenshot(r"new\top 1.png".to_owned());
        assert_eq!(action(r#"screenshot "new\top 1.png""#), Action::Look(path));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        let cases = [
            ("click 1 2", "not `click`"),
            ("5 click 1 2", "not `5`"),
            ("0,5s click 1 2", "not `0,5s`"),
            ("-1s up", "not `-1s`"),
            ("99999999999999s up", "too far off"),
            ("1s up", "earlier than the line before, which is at 2s"),
            ("+1s", "an action must follow"),
            ("+1s clack 1 2", "`clack` is not one of the actions"),
            ("+1s click 1", "needs 2 numbers, and has 1"),
            ("+1s drag 1 2 3 x", "`x` is not a whole number"),
            ("+1s key spade", "no key is named `spade`"),
            ("+1s type \"abc", "closing quote is missing"),
            ("+1s expect # nothing", "needs an expression"),
        ];
        for (text, expected) in cases {
            let (line, message) = lines(&format!("2s up\n{text}")).unwrap_err();
            assert!(line == 2 && message.contains(expected), "{text}: {message}");
        }
    }
}
