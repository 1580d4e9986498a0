//! Quoted text, with message codes in braces.

use scumm_bytecode::Value;

use super::{Assembler, Parsed};

const ESCAPE: u8 = 0xFF;
const NEW_LINE: u8 = 1;
const NUMBER: u8 = 4;
const SPEECH: u8 = 10;

#[derive(Clone, Copy)]
enum Takes {
    Nothing,
    Variable,
    Number,
}

const CODES: [(&str, u8, Takes); 8] = [
    ("keep", 2, Takes::Nothing),
    ("wait", 3, Takes::Nothing),
    ("verb", 5, Takes::Variable),
    ("name", 6, Takes::Variable),
    ("string", 7, Takes::Number),
    ("animate", 9, Takes::Number),
    ("colour", 12, Takes::Number),
    ("charset", 14, Takes::Number),
];

impl Assembler<'_> {
    pub(super) fn text(&mut self) -> Parsed<Vec<u8>> {
        self.scanner.expect("\"")?;
        self.rest_of_text()
    }

    pub(super) fn rest_of_text(&mut self) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            let before = self.scanner;
            match self.scanner.character() {
                Some('"') => return Ok(bytes),
                Some('\\') => {
                    bytes.extend(self.escaped().ok_or(r#"expected \n, \", \\, \{ or \x01"#)?)
                }
                Some('{') => {
                    bytes.extend(self.nested(Self::message_code)?);
                    self.scanner.expect("}")?;
                }
                Some(plain @ ' '..='~') => bytes.push(plain as u8),
                None | Some('\n') => {
                    self.scanner = before;
                    return Err("the text has no closing quote".to_owned());
                }
                Some(other) => {
                    return Err(format!("{other:?} is not ASCII: write its code, as \\x82"));
                }
            }
        }
    }

    fn escaped(&mut self) -> Option<Vec<u8>> {
        match self.scanner.character()? {
            'n' => Some(vec![ESCAPE, NEW_LINE]),
            'x' => {
                let mut digit = || self.scanner.character()?.to_digit(16);
                Some(vec![(digit()? * 16 + digit()?) as u8])
            }
            plain @ ('"' | '\\' | '{') => Some(vec![plain as u8]),
            _ => None,
        }
    }

    fn message_code(&mut self) -> Parsed<Vec<u8>> {
        if self.scanner.take_word("speech") {
            let name = self.scanner.expect_word("a line of speech")?;
            let place =
                self.names.speech.get(name).ok_or(format!("there is no speech {name:?}"))?;
            let halves = place.iter().flat_map(|&number| [number as u16, (number >> 16) as u16]);
            return Ok(halves.flat_map(|half| with_word(SPEECH, half)).collect());
        }
        let named = CODES.into_iter().find(|code| self.scanner.take_word(code.0));
        let (_, code, takes) = named.unwrap_or(("", NUMBER, Takes::Variable));
        match takes {
            Takes::Nothing => Ok(vec![ESCAPE, code]),
            Takes::Variable => Ok(with_word(code, self.calculated_variable()?.word())),
            Takes::Number => match self.value()? {
                Value::Number(number @ 0..=0xFFFF) => Ok(with_word(code, number as u16)),
                _ => Err("this code takes a number from 0 to 65535".to_owned()),
            },
        }
    }
}

fn with_word(code: u8, word: u16) -> Vec<u8> {
    [[ESCAPE, code], word.to_le_bytes()].concat()
}
