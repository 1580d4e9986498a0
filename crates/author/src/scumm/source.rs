//! The keys of a `game.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::source::{Bounded, ColorValue, Pair, Text, VoiceSource};

/// Things by name, in a table whose order gives them their numbers.
pub(super) type Named<T> = BTreeMap<Text, T>;
pub(super) type Key = BTreeMap<char, ColorValue>;
pub(super) type Layers = Vec<Spanned<LayerSource>>;
pub(super) type Extent = Pair<Bounded<1, 2040>>;
type Scale = Bounded<1, 64>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameSource {
    pub name: Option<Text>,
    #[serde(default)]
    pub key: Key,
    #[serde(default)]
    pub variables: Vec<Text>,
    #[serde(default)]
    pub bits: Vec<Text>,
    #[serde(default)]
    pub constants: Named<i16>,
    #[serde(default)]
    pub script: Named<Text>,
    #[serde(default)]
    pub room: Named<RoomSource>,
    #[serde(default)]
    pub costume: Named<CostumeSource>,
    #[serde(default)]
    pub charset: Named<CharsetSource>,
    #[serde(default)]
    pub sound: Named<SoundSource>,
    #[serde(default)]
    pub speech: Named<SpeechSource>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RoomSource {
    pub size: Option<Extent>,
    pub key: Key,
    pub picture: Layers,
    pub codecs: Vec<u8>,
    pub transparent: Option<u8>,
    pub palette: Vec<Spanned<PaletteSource>>,
    pub cycles: Vec<CycleSource>,
    pub boxes: Vec<Spanned<BoxSource>>,
    pub scales: Vec<ScaleSource>,
    pub entry: Option<Text>,
    pub exit: Option<Text>,
    pub script: Named<Text>,
    pub object: Named<ObjectSource>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayerSource {
    pub pixels: Option<Text>,
    pub color: Option<ColorValue>,
    pub at: Option<Pair<i16>>,
    pub size: Option<Extent>,
    pub scale: Option<Scale>,
    pub plane: Option<Bounded<1, 3>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PaletteSource {
    pub first: u8,
    pub colors: Vec<ColorValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CycleSource {
    pub colors: Pair<u8>,
    pub jiffies: Bounded<1, 16384>,
    #[serde(default)]
    pub backwards: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoxSource {
    pub rect: Option<[i16; 4]>,
    pub corners: Option<[Pair<i16>; 4]>,
    #[serde(default)]
    pub plane: u8,
    #[serde(default)]
    pub flags: u8,
    pub scale: Option<u8>,
    pub slot: Option<Bounded<1, 4>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScaleSource {
    pub y: Pair<u16>,
    pub scale: Pair<u16>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ObjectSource {
    pub name: Option<Text>,
    pub at: Option<Pair<Bounded<0, 2040>>>,
    pub size: Option<Extent>,
    pub states: Vec<Layers>,
    pub codecs: Vec<u8>,
    pub state: Option<Bounded<0, 15>>,
    pub owner: Option<Bounded<0, 15>>,
    pub classes: Vec<Bounded<1, 32>>,
    pub parent: Option<Text>,
    pub parent_state: Option<Bounded<0, 15>>,
    pub walk_to: Option<Pair<i16>>,
    pub facing: Direction,
    pub verb: Named<Text>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    West,
    East,
    #[default]
    South,
    North,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CostumeSource {
    #[serde(default)]
    pub key: Key,
    pub scale: Option<Scale>,
    pub mirror: Option<bool>,
    #[serde(default)]
    pub wide_palette: bool,
    pub picture: Named<CelSource>,
    pub animation: Named<Vec<Text>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CelSource {
    pub pixels: Text,
    pub at: Option<Pair<i16>>,
    pub shift: Option<Pair<i16>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CharsetSource {
    pub glyphs: Option<Text>,
    pub outline: bool,
    pub colors: Vec<u8>,
    pub offset: Option<Pair<i8>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SoundSource {
    pub synth: Option<Vec<VoiceSource>>,
    pub music: Option<Vec<PartSource>>,
    pub step: Option<Bounded<1, 4000>>,
    pub disc: Option<DiscSource>,
    pub steps_per_beat: Option<Bounded<1, 8>>,
    pub priority: Option<u8>,
}

/// Times are minutes, seconds and 75ths.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DiscSource {
    pub track: u8,
    pub plays: Option<u8>,
    #[serde(default)]
    pub start: [u8; 3],
    #[serde(default)]
    pub end: [u8; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartSource {
    pub notes: Text,
    #[serde(default)]
    pub instrument: Instrument,
    pub volume: Option<Bounded<0, 127>>,
    #[serde(default)]
    pub track: u8,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Instrument {
    #[default]
    Sine,
    Flute,
    Reed,
    Pluck,
    Bell,
    Bass,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpeechSource {
    pub synth: Vec<VoiceSource>,
    pub step: Option<Bounded<1, 4000>>,
    #[serde(default)]
    pub mouth: Vec<u16>,
}
