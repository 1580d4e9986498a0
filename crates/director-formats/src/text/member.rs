//! One model for fields, buttons, rich text and text members.

use footlight_core::{Point, Rgb};
use serde::{Deserialize, Serialize};

use super::styled::StyledText;

const NEW_WIDTH: i32 = 200;
const NEW_HEIGHT: i32 = 16;
/// Text members are anti-aliased and kerned from this size up, unless they say otherwise.
const DEFAULT_THRESHOLD: i32 = 14;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextMember {
    pub kind: TextKind,
    pub content: StyledText,
    pub frame: TextBox,
}

impl TextMember {
    /// An empty member, as Lingo's `new` makes it.
    pub fn new(kind: TextKind) -> Self {
        let smooth = matches!(kind, TextKind::RichText | TextKind::Text);
        let frame = TextBox {
            width: NEW_WIDTH,
            height: NEW_HEIGHT,
            box_type: BoxType::Adjust,
            border: 0,
            margin: 0,
            box_shadow: 0,
            text_shadow: 0,
            background: Rgb::WHITE,
            word_wrap: true,
            editable: false,
            auto_tab: false,
            scroll_top: 0,
            anti_alias: smooth,
            anti_alias_threshold: DEFAULT_THRESHOLD,
            kerning: smooth,
            kerning_threshold: DEFAULT_THRESHOLD,
            link_styles: true,
            registration: Point::default(),
        };
        Self { kind, content: StyledText::default(), frame }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TextKind {
    Field,
    Button(ButtonKind),
    /// The text member of Director 5 and 6.
    RichText,
    /// The text member of Director 7 and later.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ButtonKind {
    Push,
    CheckBox,
    Radio,
}

/// What surrounds the text. Distances are in pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextBox {
    /// Of the text alone: the border, margin, shadow and scroll bar come on top.
    pub width: i32,
    /// Of the visible text alone. A box that adjusts follows its text instead.
    pub height: i32,
    pub box_type: BoxType,
    pub border: i32,
    pub margin: i32,
    pub box_shadow: i32,
    pub text_shadow: i32,
    pub background: Rgb,
    pub word_wrap: bool,
    pub editable: bool,
    pub auto_tab: bool,
    pub scroll_top: i32,
    pub anti_alias: bool,
    /// The smallest font size that is anti-aliased.
    pub anti_alias_threshold: i32,
    pub kerning: bool,
    /// The smallest font size that is kerned.
    pub kerning_threshold: i32,
    /// Hyperlinks are coloured and underlined, and the pointer over them is a finger.
    pub link_styles: bool,
    /// From the top left corner.
    pub registration: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BoxType {
    /// As tall as its text.
    Adjust,
    Scroll,
    Fixed,
    /// Fixed, and refuses typing that would not fit.
    Limit,
}

impl BoxType {
    pub(super) fn from_code(code: u32) -> Self {
        match code {
            0 => Self::Adjust,
            1 => Self::Scroll,
            3 => Self::Limit,
            _ => Self::Fixed,
        }
    }
}
