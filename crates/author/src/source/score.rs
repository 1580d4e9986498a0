//! The keys of `[[sprite]]` and `[[frame]]` tables.

use serde::Deserialize;
use toml::Spanned;

use super::values::{InkValue, Pair};
use super::{Bounded, ColorValue, Frames, LAST_FRAME, Size, Text, Wait};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpriteSource {
    pub member: Text,
    pub channel: Option<Bounded<1, 1000>>,
    pub frames: Option<Frames>,
    pub name: Option<Text>,
    pub at: Option<Pair<i16>>,
    pub size: Option<Size>,
    pub ink: Option<InkValue>,
    pub blend: Option<Bounded<0, 100>>,
    pub color: Option<ColorValue>,
    pub background: Option<ColorValue>,
    pub rotation: Option<f64>,
    pub skew: Option<f64>,
    #[serde(default)]
    pub flip_h: bool,
    #[serde(default)]
    pub flip_v: bool,
    #[serde(default)]
    pub trails: bool,
    #[serde(default)]
    pub moveable: bool,
    #[serde(default)]
    pub editable: bool,
    pub script: Option<Text>,
    #[serde(default)]
    pub behaviors: Vec<Text>,
    #[serde(default)]
    pub keys: Vec<Spanned<KeySource>>,
    pub tween: Option<bool>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KeySource {
    pub frame: Bounded<1, LAST_FRAME>,
    pub member: Option<Text>,
    pub at: Option<Pair<i16>>,
    pub size: Option<Size>,
    pub blend: Option<Bounded<0, 100>>,
    pub color: Option<ColorValue>,
    pub background: Option<ColorValue>,
    pub rotation: Option<f64>,
    pub skew: Option<f64>,
}

impl SpriteSource {
    /// The sprite's own values, as the key of its first frame.
    pub fn first_key(&self, frame: u16) -> KeySource {
        let Self { at, size, blend, color, background, rotation, skew, .. } = *self;
        let (frame, member) = (Bounded(frame), Some(self.member.clone()));
        KeySource { frame, member, at, size, blend, color, background, rotation, skew }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FrameSource {
    pub at: Option<Frames>,
    pub label: Option<Text>,
    pub script: Option<Text>,
    pub behavior: Option<Text>,
    pub tempo: Option<Bounded<1, 999>>,
    pub wait: Option<Wait>,
    pub sound1: Option<Text>,
    pub sound2: Option<Text>,
    pub transition: Option<TransitionSource>,
    pub palette: Option<Text>,
    pub palette_effect: Option<EffectSource>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TransitionSource {
    pub kind: Bounded<1, 52>,
    pub milliseconds: Option<Bounded<0, 30000>>,
    pub chunk_size: Option<Bounded<1, 128>>,
    #[serde(default)]
    pub changing_area: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EffectSource {
    pub speed: Option<Bounded<1, 30>>,
    pub fade: Option<Fade>,
    pub cycle: Option<Pair<u8>>,
    pub cycles: Option<u16>,
    #[serde(default)]
    pub auto_reverse: bool,
    #[serde(default)]
    pub over_time: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fade {
    Black,
    White,
}
