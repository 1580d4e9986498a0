//! Where a title believes it is playing, and what else the user has chosen for it.

use std::collections::BTreeMap;

use director_formats::Platform;
use footlight_core::Settings;
use lingo::{Result, Value};
use serde::{Deserialize, Serialize};

use crate::Vm;
use crate::playhead::FrameName;
use crate::title::{MovieFile, folder_of};

const PLUGIN: &str = "Plugin";
const PROJECTOR: &str = "Projector";

/// The properties whose answers are text, those that are numbers, and other names for some.
const TEXTS: &[&str] = &[
    "movieName",
    "moviePath",
    "osLanguage",
    "osVersion",
    "platform",
    "productBuildVersion",
    "productName",
    "productVersion",
    "runMode",
    "shockMachineVersion",
    "uiLanguage",
];
const NUMBERS: &[&str] = &["exitLock", "machineType", "safePlayer", "shockMachine"];
const SYNONYMS: &[(&str, &str)] =
    &[("movie", "movieName"), ("path", "moviePath"), ("pathName", "moviePath")];

#[derive(Clone, Serialize, Deserialize)]
pub struct Surroundings {
    run_mode: String,
    /// What the web page around the title gives it.
    pub parameters: Vec<(String, String)>,
    home: Option<Home>,
    answers: BTreeMap<String, Answer>,
    pub start_frame: Option<FrameName>,
    pub ignores_links: bool,
    pub ignores_net_movies: bool,
    pub second_draw: bool,
}

/// The folder of the first movie.
#[derive(Clone, Serialize, Deserialize)]
struct Home {
    /// Up to and including the last `/`.
    address: String,
    /// Its true path, in lower case.
    folder: String,
}

#[derive(Clone, Serialize, Deserialize)]
enum Answer {
    Text(String),
    Number(i32),
}

fn parse_answer((name, text): &(String, String)) -> Result<(String, Answer), String> {
    let is_it = |own: &&&str| own.eq_ignore_ascii_case(name);
    let synonym = SYNONYMS.iter().find(|(own, _)| is_it(&own)).map(|(_, name)| name);
    if let Some(name) = TEXTS.iter().find(is_it).or(synonym) {
        return Ok(((*name).to_owned(), Answer::Text(text.clone())));
    }
    let name = NUMBERS.iter().find(is_it).ok_or_else(|| {
        let known = [TEXTS, NUMBERS].concat().join(", ");
        format!("the answer of \"{name}\" cannot be chosen, only those of {known}")
    })?;
    let number = match text.trim().to_lowercase().as_str() {
        "true" => 1,
        "false" => 0,
        digits => digits.parse().map_err(|_| format!("{name} is a number, and not \"{text}\""))?,
    };
    Ok(((*name).to_owned(), Answer::Number(number)))
}

/// A warning for each setting that will have no effect.
pub fn objections(settings: &Settings) -> impl Iterator<Item = String> {
    settings.answers.iter().filter_map(|answer| parse_answer(answer).err())
}

pub fn platform(settings: &Settings, first: &MovieFile) -> Platform {
    match settings.platform {
        Some(footlight_core::Platform::Mac) => Platform::Macintosh,
        Some(footlight_core::Platform::Windows) => Platform::Windows,
        None => first.config.platform,
    }
}

impl Home {
    fn new(url: &str, first: &MovieFile) -> Self {
        let url = url.split(['?', '#']).next().unwrap_or_default();
        let path = url.split_once("://").map_or(url, |(_, rest)| rest);
        let name = path.rsplit_once('/').map_or("", |(_, name)| name);
        let address = format!("{}/", url[..url.len() - name.len()].trim_end_matches('/'));
        Self { address, folder: folder_of(&first.path).to_lowercase() }
    }

    fn address_of(&self, folder: &str) -> String {
        let parts = |path| str::split_terminator(path, '/');
        let is_shared = |(own, other): &(&str, &str)| *own == other.to_lowercase();
        let shared = parts(&self.folder).zip(parts(folder)).take_while(is_shared).count();
        let mut address = self.address.clone();
        for _ in shared..parts(&self.folder).count() {
            let parent = address.trim_end_matches('/').rfind('/');
            // Nothing lies above the host.
            let parent = parent.filter(|&slash| !address[..slash].ends_with('/'));
            address.truncate(parent.map_or(address.len(), |slash| slash + 1));
        }
        address.extend(parts(folder).skip(shared).flat_map(|part| [part, "/"]));
        address
    }
}

impl Surroundings {
    pub fn new(settings: &Settings, first: &MovieFile) -> Self {
        let suited = if first.is_shockwave || settings.url.is_some() { PLUGIN } else { PROJECTOR };
        let frame = |name: &String| {
            name.trim().parse().map_or_else(|_| FrameName::Label(name.clone()), FrameName::Number)
        };
        Self {
            run_mode: settings.run_mode.clone().unwrap_or_else(|| suited.to_owned()),
            parameters: settings.parameters.clone(),
            home: settings.url.as_deref().map(|url| Home::new(url, first)),
            answers: settings.answers.iter().flat_map(parse_answer).collect(),
            start_frame: settings.start_frame.as_ref().map(frame),
            ignores_links: settings.ignore_links,
            ignores_net_movies: settings.ignore_net_movies,
            second_draw: settings.second_draw,
        }
    }

    pub fn run_mode(&self) -> Value {
        self.answer_or("runMode", self.run_mode.as_str())
    }

    pub fn is_in_browser(&self) -> bool {
        self.run_mode().as_str().is_some_and(|mode| mode.to_lowercase().ends_with("plugin"))
    }

    /// What the user wants a property to say, or else the truth.
    pub fn answer_or(&self, name: &str, truth: impl Into<Value>) -> Value {
        match self.answers.get(name) {
            Some(Answer::Text(text)) => text.as_str().into(),
            Some(Answer::Number(number)) => (*number).into(),
            None => truth.into(),
        }
    }
}

/// `the moviePath`: an address, if the title believes that it came from one.
pub fn movie_path(vm: &Vm) -> Value {
    let (surroundings, folder) = (&vm.host.surroundings, vm.host.movie.folder());
    let address = surroundings.home.as_ref().map(|home| home.address_of(folder));
    let path = address.unwrap_or_else(|| vm.host.title.spell_folder(vm.host.path_style, folder));
    surroundings.answer_or("moviePath", path)
}

#[cfg(test)]
mod tests {
    use director_formats::Version;

    use super::*;

    #[test]
    fn other_folders_have_addresses_beside_the_first_movies() {
        let first = MovieFile::blank("site/Games/a.dcr", Version::D10);
        let home = Home::new("http://example.com/games/a.dcr?from=/x", &first);
        assert_eq!(home.address_of("site/Games"), "http://example.com/games/");
        assert_eq!(home.address_of("site/Games/Two"), "http://example.com/games/Two/");
        assert_eq!(home.address_of("site/art"), "http://example.com/art/");
        assert_eq!(home.address_of(""), "http://example.com/");
        assert_eq!(Home::new("http://example.com", &first).address, "http://example.com/");
    }
}
