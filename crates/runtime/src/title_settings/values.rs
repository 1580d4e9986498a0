//! The ways in which people write the values of settings.

use footlight_core::Platform;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::TitleSettings;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, a number, true or false")]
enum Scalar {
    Text(String),
    Whole(i64),
    Fraction(f64),
    Flag(bool),
}

impl From<Scalar> for String {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Text(text) => text,
            Scalar::Whole(number) => number.to_string(),
            Scalar::Fraction(number) => format!("{number:?}"),
            Scalar::Flag(flag) => flag.to_string(),
        }
    }
}

pub(super) fn text<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Scalar::deserialize(input)?.into()))
}

pub(super) fn one_or_many<'de, D, T>(input: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: From<String>,
{
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected text, or a list of texts")]
    enum Texts {
        One(String),
        Many(Vec<String>),
    }

    Ok(match Texts::deserialize(input)? {
        Texts::One(text) => vec![text.into()],
        Texts::Many(texts) => texts.into_iter().map(T::from).collect(),
    })
}

pub(super) fn speed<'de, D: Deserializer<'de>>(input: D) -> Result<Option<f64>, D::Error> {
    let factor = Some(f64::deserialize(input)?).filter(|it| TitleSettings::SPEEDS.contains(it));
    factor.map(Some).ok_or_else(|| Error::custom("expected a factor from 0.01 to 100"))
}

pub(super) fn platform<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Platform>, D::Error> {
    match String::deserialize(input)?.trim().to_lowercase().as_str() {
        "mac" | "macintosh" => Ok(Some(Platform::Mac)),
        "win" | "windows" => Ok(Some(Platform::Windows)),
        other => Err(Error::custom(format!("expected \"mac\" or \"windows\", not \"{other}\""))),
    }
}

/// A table, in the order in which it is written.
pub(super) mod pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serializer};
    use toml::Spanned;

    use super::Scalar;

    pub fn deserialize<'de, D>(input: D) -> Result<Vec<(String, String)>, D::Error>
    where
        D: Deserializer<'de>,
    {
        let mut pairs = Vec::from_iter(BTreeMap::<Spanned<String>, Scalar>::deserialize(input)?);
        pairs.sort_by_key(|(name, _)| name.span().start);
        Ok(pairs.into_iter().map(|(name, value)| (name.into_inner(), value.into())).collect())
    }

    pub fn serialize<S>(pairs: &[(String, String)], output: S) -> Result<S::Ok, S::Error>
    where
        S: Serializer,
    {
        output.collect_map(pairs.iter().map(|(name, value)| (name, value)))
    }
}
