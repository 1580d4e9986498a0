//! The keys of a `[member.NAME]` table.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::values::Pair;
use super::{Bounded, ColorValue, MemberNumber, Size, SpriteSource, Text};

/// Declares the keys once, for serde and for the check that each suits the member's kind.
macro_rules! member_keys {
    ($($key:ident: $value:ty,)*) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct MemberSource {
            $(pub $key: Option<$value>,)*
        }

        impl MemberSource {
            pub fn given_keys(&self) -> Vec<&'static str> {
                let keys = [$(self.$key.as_ref().map(|_| stringify!($key)),)*];
                keys.into_iter().flatten().collect()
            }
        }
    };
}

member_keys! {
    movie_script: Text,
    behavior: Text,
    parent: Text,
    picture: Text,
    pixels: Text,
    shape: ShapeName,
    field: Text,
    button: Text,
    colors: Vec<ColorValue>,
    sound: Text,
    synth: Vec<VoiceSource>,
    stream: Text,
    video: Text,
    animation: Text,
    movie: Text,
    film_loop: Vec<Spanned<SpriteSource>>,

    name: Text,
    cast: Text,
    number: MemberNumber,
    script: Text,

    size: Size,
    color: ColorValue,
    key: BTreeMap<char, ColorValue>,
    scale: Bounded<1, 64>,
    depth: u8,
    palette: Text,
    registration: Pair<i16>,
    auto_hilite: bool,
    linked: bool,

    filled: bool,
    line_size: Bounded<0, 14>,
    pattern: Bounded<1, 64>,

    font: Text,
    font_size: Bounded<1, 999>,
    style: Vec<Style>,
    align: Alignment,
    background: ColorValue,
    box_type: BoxType,
    border: Bounded<0, 255>,
    margin: Bounded<0, 255>,
    editable: bool,
    wrap: bool,
    button_type: ButtonType,

    loops: bool,
    cues: BTreeMap<Text, u32>,
    step: Bounded<1, 10000>,
}

/// One line of notes in a synthesised sound.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VoiceSource {
    pub wave: Wave,
    pub notes: Text,
    pub volume: Option<Bounded<0, 100>>,
    #[serde(default)]
    pub fade: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wave {
    Square,
    Pulse,
    Triangle,
    Noise,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ShapeName {
    Rect,
    RoundRect,
    Oval,
    Line,
    RisingLine,
}

/// Here and below, the discriminants are what a file stores.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Style {
    Bold = 1,
    Italic = 2,
    Underline = 4,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Alignment {
    #[default]
    Left = 0,
    #[serde(alias = "centre")]
    Center = 1,
    Right = -1,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BoxType {
    #[default]
    Adjust = 0,
    Scroll = 1,
    Fixed = 2,
    Limit = 3,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ButtonType {
    #[default]
    Push = 1,
    CheckBox = 2,
    Radio = 3,
}
