//! Text on the screen, and `print`.

mod layout;
mod message;
mod talk;

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_core::{Output, Point, Rect};
use scumm_scene::{Glyph, Scene, WIDTH};
use serde::{Deserialize, Serialize};

pub(crate) use layout::FIRST_CHARSET;
use layout::{Layout, Pen};
use message::{Piece, plain_text, recording};
pub(crate) use talk::Talk;

use crate::error::Outcome;
use crate::machine::Machine;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Style {
    pub at: Point,
    /// The last column that text may reach.
    pub right: i32,
    pub colour: u8,
    pub charset: u8,
    pub is_centred: bool,
    /// It goes above whoever speaks, in place of `at`.
    pub is_overhead: bool,
}

impl Default for Style {
    fn default() -> Self {
        let (at, right) = (Point::new(2, 5), WIDTH - 1);
        Self { at, right, colour: 15, charset: 0, is_centred: false, is_overhead: false }
    }
}

/// Where a `print` goes, by the actor that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Channel {
    Speech,
    /// Painted onto the screen, where it stays.
    Sign,
    Debug,
    Alert,
}

impl Channel {
    fn of(actor: i32) -> Self {
        match actor {
            254 => Self::Sign,
            253 => Self::Debug,
            252 => Self::Alert,
            _ => Self::Speech,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TextState {
    /// By channel. A `print` without a text sets one.
    defaults: [Style; 4],
    /// The style that the `print` under way is putting together.
    pub pending: Style,
    /// The one that was chosen or used last, which strings are measured in.
    pub current_charset: u8,
    /// By charset, where a script has changed them.
    pub colours: BTreeMap<u8, [u8; 16]>,
}

impl TextState {
    pub fn begin_print(&mut self, actor: i32) {
        self.pending = self.defaults[Channel::of(actor) as usize];
    }

    pub fn keep_style(&mut self, actor: i32) {
        self.defaults[Channel::of(actor) as usize] = self.pending;
    }

    pub fn chosen_charset(&self) -> u8 {
        self.defaults[Channel::Speech as usize].charset
    }

    pub fn choose_charset(&mut self, charset: u8) {
        self.defaults.iter_mut().for_each(|style| style.charset = charset);
        self.current_charset = charset;
    }
}

impl Machine {
    pub fn print(&mut self, actor: i32, text: &[u8]) -> Outcome {
        let (pieces, style) = (self.expand(text), self.state.text.pending);
        self.spend(pieces.len());
        match Channel::of(actor) {
            Channel::Speech => self.say(actor, pieces, style)?,
            Channel::Sign => drop(self.paint_text(text, &style)?),
            Channel::Debug => match recording(&pieces) {
                Some(offset) => self.sound.play_recorded_effect(offset),
                None => self.diagnostics.emit(Output::Print(plain_text(&pieces))),
            },
            Channel::Alert => self.diagnostics.emit(Output::Alert(plain_text(&pieces))),
        }
        Ok(())
    }

    /// Paints a sign or a verb. Gives the area that it covers.
    pub fn paint_text(&mut self, text: &[u8], style: &Style) -> Outcome<Option<Rect>> {
        let mut pieces = self.expand(text);
        while pieces.pop_if(|piece| *piece == Piece::Letter(b' ')).is_some() {}
        if pieces.is_empty() {
            pieces.push(Piece::Letter(b' '));
        }
        for piece in pieces.iter_mut().filter(|piece| **piece == Piece::VerbNewLine) {
            *piece = Piece::NewLine;
        }
        let layout = self.lay_out(&pieces, style, Pen { at: style.at, is_fresh: true })?;
        self.stamp(&layout, false)?;
        Ok(layout.bounds)
    }

    fn stamp(&mut self, layout: &Layout, is_speech: bool) -> Outcome {
        self.spend(layout.stamps.len());
        let game = Rc::clone(&self.game);
        let paint = if is_speech { Scene::paint_speech } else { Scene::paint };
        for stamp in &layout.stamps {
            let (font, state) = (layout::charset(&game, stamp.charset)?, &mut self.state);
            let mut colours =
                state.text.colours.get(&stamp.charset).copied().unwrap_or(font.colours);
            colours[1] = stamp.colour;
            for (offset, value) in font.glyph(stamp.letter).iter().flat_map(Glyph::pixels) {
                paint(
                    &mut state.scene,
                    stamp.pen + offset,
                    colours[usize::from(value) % colours.len()],
                );
            }
            state.text.current_charset = stamp.charset;
        }
        Ok(())
    }
}
