//! What a page's script would write into it. Nothing is run: its strings are put end to end.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::str::Chars;

#[derive(Debug, PartialEq)]
enum Token {
    Text(String),
    Name(String),
    Sign(char),
}

/// It stops once it has written `room` bytes.
pub(super) fn written_by(script: &str, room: usize) -> String {
    use Token::{Name, Sign, Text};
    let mut characters = script.chars().peekable();
    let tokens: Vec<Token> = std::iter::from_fn(|| next_token(&mut characters)).collect();
    let (mut written, mut variables) = (String::new(), BTreeMap::new());
    let mut rest = &tokens[..];
    while written.len() < room {
        rest = match rest {
            [] => break,
            [Name(name), Sign('='), Text(value), after @ ..]
                if !value.contains(['<', '>']) && after.first() != Some(&Sign('+')) =>
            {
                variables.insert(name, value);
                after
            }
            // Adobe's helpers take the attributes as pairs of arguments.
            [Name(name), Sign('('), after @ ..] if name.ends_with("_RunContent") => {
                let mut after = after;
                written.push_str("<embed");
                while let [Text(name), Sign(','), Text(value), Sign(_), later @ ..] = after {
                    written.push_str(&format!(" {name}=\"{}\"", value.replace('"', "&quot;")));
                    after = later;
                }
                written.push('>');
                after
            }
            [Sign('+'), Name(name), after @ ..] => {
                written.push_str(variables.get(name).map_or("", |value| value));
                after
            }
            [Text(text), after @ ..] => {
                written.push_str(text);
                after
            }
            [_, after @ ..] => after,
        };
    }
    written
}

fn next_token(characters: &mut Peekable<Chars>) -> Option<Token> {
    let is_in_name = |next: &char| next.is_alphanumeric() || "_$".contains(*next);
    loop {
        match characters.next()? {
            quote @ ('"' | '\'') => return Some(Token::Text(text(characters, quote))),
            '/' if characters.next_if_eq(&'/').is_some() => {
                characters.find(|&next| is_line_end(next));
            }
            '/' if characters.next_if_eq(&'*').is_some() => {
                while characters.next()? != '*' || characters.next_if_eq(&'/').is_none() {}
            }
            first if is_in_name(&first) => {
                let rest = std::iter::from_fn(|| characters.next_if(is_in_name));
                return Some(Token::Name(std::iter::once(first).chain(rest).collect()));
            }
            sign if !sign.is_whitespace() => return Some(Token::Sign(sign)),
            _ => {}
        }
    }
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\r' | '\n')
}

/// It ends with its line at the latest, so that a stray quote does little harm.
fn text(characters: &mut Peekable<Chars>, quote: char) -> String {
    let mut text = String::new();
    while let Some(next) = characters.next().filter(|&next| next != quote && !is_line_end(next)) {
        text.extend(if next == '\\' { escaped(characters) } else { Some(next) });
    }
    text
}

fn escaped(characters: &mut Peekable<Chars>) -> Option<char> {
    let digits = match characters.next()? {
        'x' => 2,
        'u' => 4,
        'n' | 'r' | 't' => return Some(' '),
        other => return Some(other),
    };
    let digits: String = characters.take(digits).collect();
    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
}
