//! A game's sounds, read when they are first wanted. Nothing here is state.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use footlight_core::{Diagnostics, FileError, Files};
use media::sound::SoundError;

use crate::clip::{Contents, Origin};
use crate::formats::recording::Recording;
use crate::formats::score::Score;
use crate::formats::speech::MouthTimes;
use crate::formats::{Resource, disc, speech};

type ReadSound = dyn Fn(u16) -> Result<Vec<u8>, String>;

/// Why a sound cannot be had.
pub(crate) enum Lack {
    NotYet,
    /// This has been reported.
    Never,
}

#[derive(Clone)]
pub struct Library {
    read_sound: Rc<ReadSound>,
    files: Rc<dyn Files>,
    /// Ends in a slash, unless it is empty.
    prefix: String,
    speech_name: Option<String>,
    track_names: BTreeMap<u8, String>,
    resources: BTreeMap<u16, Option<Resource>>,
    speech_file: Option<Arc<[u8]>>,
    last_track: Option<(u8, Rc<Recording>)>,
    warnings: Vec<String>,
    missed: Vec<String>,
}

impl Library {
    /// `read_sound` gives the body of a `SOUN` block. The speech file and the CD's tracks are
    /// looked for in `folder`.
    pub fn new(
        read_sound: impl Fn(u16) -> Result<Vec<u8>, String> + 'static,
        files: Rc<dyn Files>,
        folder: &str,
    ) -> Self {
        let names = files.list(folder).unwrap_or_default();
        Self {
            read_sound: Rc::new(read_sound),
            files,
            prefix: if folder.is_empty() { String::new() } else { format!("{folder}/") },
            speech_name: speech::find_file(&names).cloned(),
            track_names: disc::find_tracks(&names),
            resources: BTreeMap::new(),
            speech_file: None,
            last_track: None,
            warnings: Vec::new(),
            missed: Vec::new(),
        }
    }

    pub(crate) fn has_speech(&self) -> bool {
        self.speech_name.is_some()
    }

    /// Warns if it is not there.
    pub(crate) fn has_track(&mut self, track: u8) -> bool {
        let is_there = self.track_names.contains_key(&track);
        if !is_there {
            let advice = format!("put it beside the game as track{track}.wav, .flac, .ogg or .mp3");
            self.warnings.push(format!("CD track {track} is missing: {advice}"));
        }
        is_there
    }

    pub(crate) fn resource(&mut self, sound: u16) -> Option<Resource> {
        if !self.resources.contains_key(&sound) {
            let what = format!("sound {sound}");
            let resource = match (self.read_sound)(sound) {
                Ok(body) => self.check(&what, Resource::read(&body)),
                Err(cause) => Err(self.give_up(&what, cause)),
            };
            self.resources.insert(sound, resource.ok());
        }
        self.resources.get(&sound)?.clone()
    }

    pub(crate) fn score(&mut self, sound: u16) -> Option<Rc<Score>> {
        match self.resource(sound)? {
            Resource::Music(score) => Some(score),
            _ => None,
        }
    }

    pub(crate) fn contents(&mut self, origin: Origin) -> Result<Contents, Lack> {
        match origin {
            Origin::Effect { sound } => match self.resource(sound) {
                Some(Resource::Effect(effect)) => {
                    Ok(Contents::whole(effect, MouthTimes::default()))
                }
                _ => Err(Lack::Never),
            },
            Origin::Disc { passage, .. } => {
                Ok(Contents::passage(self.track(passage.track)?, passage))
            }
            Origin::SpeechFile { offset } => self.line(offset),
        }
    }

    pub(crate) fn unsupported(&mut self, feature: String) {
        self.missed.push(feature);
    }

    pub(crate) fn report(&mut self, diagnostics: &mut Diagnostics) {
        self.warnings.drain(..).for_each(|warning| diagnostics.warn(warning));
        self.missed.drain(..).for_each(|feature| diagnostics.unsupported(&feature));
    }

    fn line(&mut self, offset: u32) -> Result<Contents, Lack> {
        let name = self.speech_name.clone().ok_or(Lack::Never)?;
        let file = self.speech_file.clone().map_or_else(|| self.read(&name), Ok)?;
        let line = speech::read_line(&name, self.speech_file.insert(file), offset);
        let (mouth, recording) = self.check(&format!("{name} at {offset}"), line)?;
        Ok(Contents::whole(recording.into(), mouth))
    }

    fn track(&mut self, track: u8) -> Result<Rc<Recording>, Lack> {
        if let Some((_, recording)) = self.last_track.as_ref().filter(|last| last.0 == track) {
            return Ok(recording.clone());
        }
        let name = self.track_names.get(&track).cloned().ok_or(Lack::Never)?;
        let recording = Recording::open(self.read(&name)?);
        let recording = Rc::new(self.check(&name, recording)?);
        self.last_track = Some((track, recording.clone()));
        Ok(recording)
    }

    fn read(&mut self, name: &str) -> Result<Arc<[u8]>, Lack> {
        self.files.read(&format!("{}{name}", self.prefix)).map_err(|error| match error {
            FileError::NotYet => Lack::NotYet,
            error => self.give_up(name, error),
        })
    }

    fn check<T>(&mut self, what: &str, outcome: Result<T, SoundError>) -> Result<T, Lack> {
        if let Err(SoundError::UnsupportedCodec(codec)) = &outcome {
            self.unsupported(format!("sound encoded as {codec}"));
        }
        outcome.map_err(|error| self.give_up(what, error))
    }

    fn give_up(&mut self, what: &str, cause: impl Display) -> Lack {
        self.warnings.push(format!("{what} cannot be played: {cause}"));
        Lack::Never
    }
}
