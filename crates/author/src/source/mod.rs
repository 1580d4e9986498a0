//! The keys of a `movie.toml`.

mod member;
mod score;
mod values;

use std::collections::BTreeMap;

pub(crate) use member::{MemberSource, ShapeName, VoiceSource, Wave};
pub(crate) use score::{
    EffectSource, Fade, FrameSource, KeySource, SpriteSource, TransitionSource,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
pub(crate) use values::{
    Bounded, ColorValue, Frames, LAST_FRAME, Pair, Size, Target, Wait, is_name_of,
};

use crate::error::{Error, Result, line_at};

/// A string that knows where in the source it is.
pub(crate) type Text = Spanned<String>;
pub(crate) type MemberNumber = Bounded<1, 32000>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MovieSource {
    #[serde(default)]
    pub version: Target,
    #[serde(default)]
    pub byte_order: Endian,
    #[serde(default)]
    pub japanese: bool,
    pub stage: Option<Size>,
    pub color: Option<Spanned<ColorValue>>,
    pub palette: Option<Text>,
    pub tempo: Option<Bounded<1, 999>>,
    pub length: Option<Spanned<Bounded<1, LAST_FRAME>>>,
    pub script: Option<Text>,
    #[serde(default)]
    pub key: BTreeMap<char, ColorValue>,
    #[serde(default)]
    pub cast: BTreeMap<Text, CastSource>,
    #[serde(default)]
    pub member: BTreeMap<Text, MemberSource>,
    #[serde(default)]
    pub sprite: Vec<Spanned<SpriteSource>>,
    #[serde(default)]
    pub frame: Vec<Spanned<FrameSource>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Endian {
    Big,
    #[default]
    Little,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CastSource {
    pub file: Option<Text>,
    pub link: Option<Text>,
    pub first: Option<MemberNumber>,
}

pub(crate) fn parse<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let line = error.span().map(|span| line_at(text.as_bytes(), span.start));
        Error::in_file(name, line, error.message())
    })
}

/// The entries of a table in the order in which they were written.
pub(crate) fn in_source_order<T>(table: &BTreeMap<Text, T>) -> Vec<(&Text, &T)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}
