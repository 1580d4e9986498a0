//! How characters and paragraphs look. Distances are in pixels.

use footlight_core::Rgb;
use serde::{Deserialize, Serialize};

pub(super) const DEFAULT_FONT: &str = "Arial";
pub(super) const DEFAULT_SIZE: i32 = 12;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CharacterStyle {
    pub font: String,
    pub size: i32,
    pub effects: Effects,
    pub colour: Rgb,
    /// Added to the advance of each character.
    pub spacing: i32,
    /// The data of the hyperlink that the characters belong to.
    pub link: Option<String>,
    pub link_state: LinkState,
    /// What the original font measured. Changing the font or the size forgets it.
    pub saved_metrics: Option<LineMetrics>,
}

impl Default for CharacterStyle {
    fn default() -> Self {
        Self {
            font: DEFAULT_FONT.to_owned(),
            size: DEFAULT_SIZE,
            effects: Effects::default(),
            colour: Rgb::BLACK,
            spacing: 0,
            link: None,
            link_state: LinkState::Normal,
            saved_metrics: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LinkState {
    Normal,
    /// The mouse is held down on it.
    Active,
    Visited,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LineMetrics {
    pub ascent: i32,
    /// Includes the gap before the next line.
    pub descent: i32,
}

/// The first seven are in the order of QuickDraw's style bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Bold,
    Italic,
    Underline,
    Outline,
    Shadow,
    Condense,
    Extend,
    Strikeout,
    Superscript,
    Subscript,
}

/// A set of effects; the empty one is plain text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Effects(u16);

impl Effects {
    pub(super) fn from_quickdraw(bits: u8) -> Self {
        Self(u16::from(bits) & ((1 << Effect::Strikeout as u16) - 1))
    }

    pub fn set(&mut self, effect: Effect, is_on: bool) {
        self.0 = self.0 & !(1 << effect as u16) | u16::from(is_on) << effect as u16;
    }

    pub fn has(self, effect: Effect) -> bool {
        self.0 & (1 << effect as u16) != 0
    }
}

impl FromIterator<Effect> for Effects {
    fn from_iter<I: IntoIterator<Item = Effect>>(effects: I) -> Self {
        Self(effects.into_iter().fold(0, |bits, effect| bits | (1 << effect as u16)))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ParagraphStyle {
    pub alignment: Alignment,
    /// Without one, each line is as tall as its fonts.
    pub line_height: Option<i32>,
    pub left_indent: i32,
    pub right_indent: i32,
    /// Added to the left indent on the first line.
    pub first_indent: i32,
    pub space_before: i32,
    pub space_after: i32,
    pub tabs: Vec<Tab>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Alignment {
    #[default]
    Left,
    Centre,
    Right,
    Justify,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tab {
    pub kind: TabKind,
    pub position: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TabKind {
    Left,
    Centre,
    Right,
    Decimal,
}
