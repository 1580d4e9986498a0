//! The codes within a text, and what they stand for.

use scumm_bytecode::Place;
use serde::{Deserialize, Serialize};

use crate::machine::Machine;

const ESCAPE: u8 = 0xFF;
/// Some texts use this in its place.
const OTHER_ESCAPE: u8 = 0xFE;
/// Fills out names that a script will overwrite. It is never shown.
const PADDING: u8 = b'@';
const DEEPEST_INSERTION: u32 = 4;
const MOST_PIECES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Piece {
    Letter(u8),
    NewLine,
    /// A new line in a verb. Speech breaks its own lines.
    VerbNewLine,
    /// Ends the message and leaves it on the screen, for the next to go on from.
    Keep,
    /// What follows is shown after what came before has been read.
    NewPage,
    Animation(u16),
    /// One of four words: the offset of a recording in the speech file, then its header's size.
    Voice(u16),
    Colour(u16),
    Charset(u16),
}

impl Machine {
    /// Fills in the numbers, names and strings that `text` refers to.
    pub fn expand(&self, text: &[u8]) -> Vec<Piece> {
        let (mut pieces, mut budget) = (Vec::new(), MOST_PIECES);
        self.expand_into(&mut pieces, text, 0, &mut budget);
        pieces
    }

    fn expand_into(
        &self,
        pieces: &mut Vec<Piece>,
        mut text: &[u8],
        depth: u32,
        budget: &mut usize,
    ) {
        while *budget > 0 {
            *budget -= 1;
            let (piece, rest) = match *text {
                [] | [0, ..] => return,
                [ESCAPE | OTHER_ESCAPE, 1, ref rest @ ..] | [b'\r', ref rest @ ..] => {
                    (Some(Piece::NewLine), rest)
                }
                [ESCAPE | OTHER_ESCAPE, 2, ref rest @ ..] => (Some(Piece::Keep), rest),
                [ESCAPE | OTHER_ESCAPE, 3, ref rest @ ..] => (Some(Piece::NewPage), rest),
                [ESCAPE | OTHER_ESCAPE, 8, ref rest @ ..] => (Some(Piece::VerbNewLine), rest),
                [ESCAPE, code @ 4..=7, low, high, ref rest @ ..] => {
                    if depth < DEEPEST_INSERTION {
                        let inserted = self.insertion(code, u16::from_le_bytes([low, high]));
                        self.expand_into(pieces, &inserted.unwrap_or_default(), depth + 1, budget);
                    }
                    (None, rest)
                }
                [ESCAPE, code, low, high, ref rest @ ..] => {
                    (setting(code, u16::from_le_bytes([low, high])), rest)
                }
                [letter, ref rest @ ..] => {
                    ((letter != PADDING).then_some(Piece::Letter(letter)), rest)
                }
            };
            pieces.extend(piece);
            text = rest;
        }
    }

    fn insertion(&self, code: u8, word: u16) -> Option<Vec<u8>> {
        let value = || self.read(Place::from_word(word)).ok();
        match code {
            4 => Some(value()?.to_string().into_bytes()),
            5 => self.state.verbs.name(value()?).map(<[u8]>::to_vec),
            6 => self.name_of(value()?),
            _ => self.state.strings.get(&word.into()).cloned(),
        }
    }
}

fn setting(code: u8, word: u16) -> Option<Piece> {
    match code {
        9 => Some(Piece::Animation(word)),
        10 => Some(Piece::Voice(word)),
        12 => Some(Piece::Colour(word)),
        14 => Some(Piece::Charset(word)),
        _ => None,
    }
}

/// Where the text's recording is in the speech file.
pub(crate) fn recording(pieces: &[Piece]) -> Option<u32> {
    pieces.windows(2).find_map(|pair| match *pair {
        [Piece::Voice(low), Piece::Voice(high)] => Some(u32::from(high) << 16 | u32::from(low)),
        _ => None,
    })
}

/// The words alone, for people and programs outside the game.
pub(crate) fn plain_text(pieces: &[Piece]) -> String {
    /// The letters of the IBM PC's character set that translations use, from 0x80 on.
    const ACCENTED: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»";
    let character = |piece: &Piece| match *piece {
        Piece::Letter(letter @ b' '..=b'~') => Some(letter.into()),
        Piece::Letter(0xE1) => Some('ß'),
        Piece::Letter(letter) => {
            ACCENTED.chars().nth(letter.wrapping_sub(0x80).into()).or(Some('?'))
        }
        Piece::NewLine | Piece::NewPage | Piece::VerbNewLine => Some(' '),
        _ => None,
    };
    pieces.iter().filter_map(character).collect()
}
