//! CD audio: the resource that asks for it, and the files that the tracks were ripped to.

use std::collections::BTreeMap;
use std::ops::Range;

use media::sound::SampleRate;
use serde::{Deserialize, Serialize};

const RESOURCE_LENGTH: u8 = 24;
const FOR_EVER: u8 = u8::MAX;
const SECTORS_PER_SECOND: u32 = 75;
const EXTENSIONS: [&str; 7] = ["wav", "flac", "fla", "ogg", "mp3", "aiff", "aif"];
/// A folder with this many tracks holds a rip of the whole disc.
const TRACKS_OF_A_WHOLE_DISC: usize = 10;

/// A stretch of one track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// The first track of audio is 1.
    pub track: u8,
    plays: u8,
    /// In sectors. An end that is not after the start stands for the end of the track.
    start: u32,
    end: u32,
}

impl Passage {
    pub fn read(body: &[u8]) -> Option<Self> {
        let bytes: &[u8; RESOURCE_LENGTH as usize] = body.first_chunk()?;
        let &[RESOURCE_LENGTH, .., track, plays, _, _, _, _, _, _] = bytes else { return None };
        let (_, &[start, end]) = bytes.as_chunks().0.split_last_chunk()?;
        Some(Self { track, plays, start: sectors(start), end: sectors(end) })
    }

    pub fn frames(&self, rate: SampleRate) -> Range<u32> {
        let frame = |sector| {
            let frame = u64::from(sector) * u64::from(rate.hertz()) / u64::from(SECTORS_PER_SECOND);
            frame.try_into().unwrap_or(u32::MAX)
        };
        frame(self.start)..if self.end > self.start { frame(self.end) } else { u32::MAX }
    }

    /// Not counting the first time through. `None` is for ever.
    pub fn repeats(&self) -> Option<u32> {
        (self.plays != FOR_EVER).then(|| self.plays.saturating_sub(1).into())
    }
}

fn sectors(time: [u8; 3]) -> u32 {
    let [minutes, seconds, sectors] = time.map(u32::from);
    (minutes * 60 + seconds) * SECTORS_PER_SECOND + sectors
}

/// The files among `names` that are tracks, by the numbers that the game uses.
pub fn find_tracks(names: &[String]) -> BTreeMap<u8, String> {
    let numbered = names.iter().filter_map(|name| Some((track_number(name)?, name.clone())));
    let tracks: BTreeMap<_, _> = numbered.collect();
    // Rippers count the disc's data as track 1, and write no file for it.
    let counts_data = tracks.len() >= TRACKS_OF_A_WHOLE_DISC && tracks.keys().next() == Some(&2);
    tracks.into_iter().map(|(number, name)| (number - u8::from(counts_data), name)).collect()
}

/// Knows `track1.wav`, `Track_01.fla`, `Track 01.mp3` and `track01.cdda.wav`.
fn track_number(name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    name.rsplit_once('.').filter(|(_, extension)| EXTENSIONS.contains(extension))?;
    let number = name.split_once("track")?.1.trim_start_matches([' ', '_', '-']);
    number.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
