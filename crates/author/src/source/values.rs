//! Values that can be written in more than one way, or only within limits.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use director_formats::score::{CuePoint, WaitChannel};
use director_formats::{Color, Ink, Version};
use footlight_core::Rgb;
use serde::Deserialize;
use toml::Value;

pub(crate) const LAST_FRAME: u16 = 32000;

/// A whole number from `LOW` to `HIGH`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) struct Bounded<const LOW: u16, const HIGH: u16>(pub u16);

impl<const LOW: u16, const HIGH: u16> TryFrom<i64> for Bounded<LOW, HIGH> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let within = u16::try_from(number).ok().filter(|number| (LOW..=HIGH).contains(number));
        within.map(Self).ok_or_else(|| format!("{number} is not from {LOW} to {HIGH}"))
    }
}

/// Two values. Unlike an array, it refuses a third.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub(crate) struct Pair<T>(pub [T; 2]);

impl<T> TryFrom<Vec<T>> for Pair<T> {
    type Error = String;

    fn try_from(values: Vec<T>) -> Result<Self, String> {
        let count = values.len();
        values.try_into().map(Self).map_err(|_| format!("expected two values, found {count}"))
    }
}

/// A width and a height.
pub(crate) type Size = Pair<Bounded<0, 4000>>;

impl Size {
    pub fn pixels(self) -> [i32; 2] {
        self.0.map(|length| length.0.into())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) enum Target {
    Director4,
    #[default]
    Director8,
    Director10,
}

impl TryFrom<i64> for Target {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match number {
            4 => Ok(Self::Director4),
            8 => Ok(Self::Director8),
            10 => Ok(Self::Director10),
            _ => Err(format!("the version must be 4, 8 or 10, not {number}")),
        }
    }
}

impl Target {
    pub fn version(self) -> Version {
        match self {
            Self::Director4 => Version(404),
            Self::Director8 => Version::D8,
            Self::Director10 => Version::D10,
        }
    }

    /// The number by which files name this version.
    pub fn internal_number(self) -> u16 {
        match self {
            Self::Director4 => 0x45D,
            Self::Director8 => 0x640,
            Self::Director10 => 0x744,
        }
    }
}

/// One frame, or a first and a last.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Frames(pub RangeInclusive<u16>);

impl TryFrom<Value> for Frames {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let (first, last) = match (&value, value.as_array().map(Vec::as_slice)) {
            (&Value::Integer(frame), _) => (frame, frame),
            (_, Some(&[Value::Integer(first), Value::Integer(last)])) if first <= last => {
                (first, last)
            }
            _ => return Err(format!("expected a frame or [first, last], found {value}")),
        };
        let frame = Bounded::<1, LAST_FRAME>::try_from;
        Ok(Self(frame(first)?.0..=frame(last)?.0))
    }
}

/// A palette index or `"#rrggbb"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct ColorValue(pub Color);

impl TryFrom<Value> for ColorValue {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let color = match &value {
            Value::Integer(index) => u8::try_from(*index).ok().map(Color::Index),
            Value::String(text) => parse_rgb(text).map(Color::Rgb),
            _ => None,
        };
        let expected = "expected \"#rrggbb\" or a palette index from 0 to 255";
        color.map(Self).ok_or_else(|| format!("{expected}, found {value}"))
    }
}

fn parse_rgb(text: &str) -> Option<Rgb> {
    let digits = text.strip_prefix('#')?;
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(Rgb::from_pixel)
}

/// Whether `name` spells a variant, with or without spaces or underscores between its words.
pub(crate) fn is_name_of(variant: &impl Debug, name: &str) -> bool {
    format!("{variant:?}").eq_ignore_ascii_case(&name.replace([' ', '_'], ""))
}

/// An ink by its number or its name.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct InkValue(pub Ink);

impl TryFrom<Value> for InkValue {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let is_meant = |ink: &Ink| match &value {
            Value::Integer(number) => i64::from(ink.number()) == *number,
            Value::String(name) => is_name_of(ink, name),
            _ => false,
        };
        Ink::ALL
            .into_iter()
            .find(is_meant)
            .map(Self)
            .ok_or_else(|| format!("{value} is not an ink"))
    }
}

/// Seconds, `"click"`, or a channel and perhaps a cue point: `"sound 1"`, `"sprite 3 next"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum Wait {
    Seconds(u16),
    Click,
    Cue(WaitChannel, CuePoint),
}

impl TryFrom<Value> for Wait {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let wait = match &value {
            &Value::Integer(seconds) => Some(Self::Seconds(Bounded::<1, 60>::try_from(seconds)?.0)),
            Value::String(text) => parse_wait(&text.split_whitespace().collect::<Vec<_>>()),
            _ => None,
        };
        let expected = "expected seconds, \"click\", \"sound 1\", \"sound 2\" or \"sprite N\"";
        wait.ok_or_else(|| format!("{expected}, found {value}"))
    }
}

fn parse_wait(words: &[&str]) -> Option<Wait> {
    /// The tempo channel has one byte for the sprite, and its highest values mean other things.
    const LAST_SPRITE: u16 = 245;
    let number = |word: &str, highest| word.parse().ok().filter(|n| (1..=highest).contains(n));
    let (channel, cue) = match words {
        ["click"] => return Some(Wait::Click),
        ["sound", channel, cue @ ..] => (WaitChannel::Sound(number(channel, 2)? as u8), cue),
        ["sprite", channel, cue @ ..] => (WaitChannel::Sprite(number(channel, LAST_SPRITE)?), cue),
        _ => return None,
    };
    let cue = match cue {
        [] => CuePoint::End,
        ["next"] => CuePoint::Next,
        ["cue", cue] => CuePoint::Number(number(cue, i16::MAX as u16)?),
        _ => return None,
    };
    Some(Wait::Cue(channel, cue))
}
