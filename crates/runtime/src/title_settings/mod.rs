//! What a user has set for one title, and the TOML file that keeps it.

#[cfg(test)]
mod tests;
mod values;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use footlight_core::{Platform, Settings};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::{Choice, decode_text};

/// The format that is written, and the newest that is read.
const VERSION: u32 = 1;

/// Whatever is `None` or empty is left as it would be without these settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TitleSettings {
    version: Version,
    /// As in [`Choice`].
    pub start: Option<String>,
    #[serde(deserialize_with = "values::one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub discs: Vec<PathBuf>,
    pub url: Option<String>,
    #[serde(alias = "run-mode")]
    pub run_mode: Option<String>,
    #[serde(deserialize_with = "values::platform")]
    pub platform: Option<Platform>,
    /// Within [`TitleSettings::SPEEDS`].
    #[serde(deserialize_with = "values::speed")]
    pub speed: Option<f64>,
    #[serde(alias = "max-fps")]
    pub max_fps: Option<u32>,
    #[serde(alias = "second-draw")]
    pub second_draw: Option<bool>,
    #[serde(alias = "ignore-links")]
    pub ignore_links: Option<bool>,
    #[serde(alias = "ignore-net-movies")]
    pub ignore_net_movies: Option<bool>,
    #[serde(alias = "start-frame", deserialize_with = "values::text")]
    pub start_frame: Option<String>,
    /// Statements that run before the title's own scripts.
    #[serde(deserialize_with = "values::one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub lingo: Vec<String>,
    #[serde(with = "values::pairs", skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<(String, String)>,
    #[serde(with = "values::pairs", skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<(String, String)>,
    #[serde(with = "values::pairs", skip_serializing_if = "Vec::is_empty")]
    pub fonts: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

/// A settings file makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}, line {line}: {message}")]
#[non_exhaustive]
pub struct SettingsError {
    pub name: String,
    pub line: usize,
    pub message: String,
}

impl TitleSettings {
    /// The factors by which the tempo may be multiplied.
    pub const SPEEDS: RangeInclusive<f64> = 0.01..=100.0;

    /// In bytes.
    pub const LARGEST_FILE: u64 = 1 << 20;

    /// The files beside `title` that are for it, the weakest first: `footlight.toml`,
    /// `game.footlight.toml` and `game.dcr.footlight.toml`.
    pub fn file_names(title: &str) -> Vec<String> {
        const FOR_THE_FOLDER: &str = "footlight.toml";
        let stem = title.rsplit_once('.').map(|(stem, _)| stem);
        let own = stem.into_iter().chain([title]).map(|name| format!("{name}.{FOR_THE_FOLDER}"));
        [FOR_THE_FOLDER.to_owned()].into_iter().chain(own).collect()
    }

    /// Reads the contents of a file. `name` is what messages call it.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Self, SettingsError> {
        #[derive(Deserialize)]
        struct Head {
            version: Option<Spanned<u32>>,
        }

        let text = decode_text(contents);
        let error_at = |offset: usize, message: String| {
            let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
            SettingsError { name: name.to_owned(), line, message }
        };
        let explain = |error: toml::de::Error| {
            let message = error.message().replacen("unknown field", "unknown setting", 1);
            error_at(error.span().unwrap_or_default().start, message)
        };
        // A newer file is refused for its version, and not for a setting that is new in it.
        let head: Head = toml::from_str(&text).map_err(explain)?;
        if let Some(version) = head.version.filter(|it| !(1..=VERSION).contains(it.get_ref())) {
            let number = version.get_ref();
            let message = format!("this Footlight reads version {VERSION}, and not {number}");
            return Err(error_at(version.span().start, message));
        }
        toml::from_str(&text).map_err(explain)
    }

    /// The text of a file that [`TitleSettings::parse`] reads back. `None` if the path of a disc
    /// is not Unicode.
    pub fn to_toml(&self) -> Option<String> {
        toml::to_string(self).ok()
    }

    /// These settings, with `weaker` ones wherever they say nothing. The Lingo of both runs.
    pub fn over(self, weaker: Self) -> Self {
        Self {
            version: self.version,
            start: self.start.or(weaker.start),
            discs: if self.discs.is_empty() { weaker.discs } else { self.discs },
            url: self.url.or(weaker.url),
            run_mode: self.run_mode.or(weaker.run_mode),
            platform: self.platform.or(weaker.platform),
            speed: self.speed.or(weaker.speed),
            max_fps: self.max_fps.or(weaker.max_fps),
            second_draw: self.second_draw.or(weaker.second_draw),
            ignore_links: self.ignore_links.or(weaker.ignore_links),
            ignore_net_movies: self.ignore_net_movies.or(weaker.ignore_net_movies),
            start_frame: self.start_frame.or(weaker.start_frame),
            lingo: [weaker.lingo, self.lingo].concat(),
            parameters: overlaid(weaker.parameters, &self.parameters),
            answers: overlaid(weaker.answers, &self.answers),
            fonts: overlaid(weaker.fonts, &self.fonts),
        }
    }

    /// What these settings say about where the title is.
    pub fn choice(&self) -> Choice {
        Choice { start: self.start.clone(), discs: self.discs.clone(), url: self.url.clone() }
    }

    /// `settings`, changed as these say.
    pub fn apply(&self, mut settings: Settings) -> Settings {
        let thousandths = self.speed.map(|factor| (factor * 1000.0).round() as u32);
        settings.url = self.url.clone().or(settings.url);
        settings.run_mode = self.run_mode.clone().or(settings.run_mode);
        settings.platform = self.platform.or(settings.platform);
        settings.speed_thousandths = thousandths.unwrap_or(settings.speed_thousandths);
        settings.max_fps = self.max_fps.unwrap_or(settings.max_fps);
        settings.second_draw = self.second_draw.unwrap_or(settings.second_draw);
        settings.ignore_links = self.ignore_links.unwrap_or(settings.ignore_links);
        settings.ignore_net_movies = self.ignore_net_movies.unwrap_or(settings.ignore_net_movies);
        settings.start_frame = self.start_frame.clone().or(settings.start_frame);
        settings.prelude.extend_from_slice(&self.lingo);
        settings.parameters = overlaid(settings.parameters, &self.parameters);
        settings.answers = overlaid(settings.answers, &self.answers);
        settings.fonts = overlaid(settings.fonts, &self.fonts);
        settings
    }
}

/// Director ignores the case of names. A name keeps its place, for titles also ask by number.
fn overlaid(
    mut pairs: Vec<(String, String)>,
    stronger: &[(String, String)],
) -> Vec<(String, String)> {
    for pair in stronger {
        match pairs.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(&pair.0)) {
            Some(place) => place.clone_from(pair),
            None => pairs.push(pair.clone()),
        }
    }
    pairs
}
