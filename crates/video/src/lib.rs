//! QuickTime and AVI files. Opening reads only the headers, and frames are decoded on demand.

mod avi;
mod codec;
mod error;
mod format;
mod frames;
mod quicktime;
mod soundtrack;
mod track;

use std::sync::Arc;

pub use error::{Result, VideoError};
use footlight_core::{Encoding, MacBinary, Reader, Rect, Time};
pub use frames::{Frame, FrameReader};
use media::sound::Sound;
use track::{Content, Sample};
pub use track::{Track, TrackKind};

const MOST_TRACKS: usize = 64;
const MOST_CUE_POINTS: usize = 1024;
const LONGEST_CUE_NAME: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    QuickTime,
    QuickTimeVr,
    Avi,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CuePoint {
    pub name: String,
    pub time: Time,
}

pub struct Video {
    pub container: Container,
    /// The units in a second, as the file counts time.
    pub time_scale: u32,
    pub duration: Time,
    pub tracks: Vec<Track>,
    /// The chapters, or else the texts of the first text track, in order.
    pub cue_points: Vec<CuePoint>,
    bytes: Arc<[u8]>,
    /// Where the data fork starts.
    start: usize,
}

/// What a container says of the whole.
struct Header {
    container: Container,
    time_scale: u32,
    tracks: Vec<Track>,
}

impl Video {
    /// The container is recognised by its contents.
    pub fn open(bytes: Arc<[u8]>) -> Result<Self> {
        let is_wrapped = MacBinary::parse(&bytes).is_some_and(|file| &file.file_type == b"MooV");
        let start = if is_wrapped { MacBinary::DATA_START } else { 0 };
        let read = if bytes.starts_with(b"RIFF") { avi::read } else { quicktime::read };
        let Header { container, time_scale, tracks } = read(&bytes[start..])?;
        let duration = tracks.iter().map(|track| track.stop).max().unwrap_or_default();
        let mut video =
            Self { container, time_scale, duration, tracks, cue_points: Vec::new(), bytes, start };
        video.cue_points = video.find_cue_points();
        let Rect { left, top, right, bottom } = video.bounds();
        format::check_size(right.abs_diff(left), bottom.abs_diff(top))?;
        Ok(video)
    }

    /// Around all of its pictures.
    fn bounds(&self) -> Rect {
        let pictures = self.tracks.iter().filter(|track| track.kind == TrackKind::Video);
        pictures.map(|track| track.rect).reduce(Rect::union).unwrap_or_default()
    }

    pub fn size(&self) -> (u32, u32) {
        (self.bounds().width() as u32, self.bounds().height() as u32)
    }

    /// All that a track sounds like, from the start of the video.
    pub fn sound(&self, track: &Track) -> Result<Sound> {
        let Content::Sound(format) = &track.content else {
            return Err(VideoError::damaged("the track has no sound"));
        };
        let mut data = Vec::new();
        for bytes in track.samples.iter().map_while(|sample| self.data(sample).ok()) {
            if data.len() + bytes.len() > self.bytes.len() {
                return Err(VideoError::damaged("its sound is larger than the file"));
            }
            data.extend_from_slice(bytes);
        }
        soundtrack::edited(format.open(&data)?, &track.edits)
    }

    /// What a text track says at a time.
    pub fn text_at(&self, track: &Track, time: Time) -> Option<String> {
        self.text(track, track.sample_at(time).filter(|_| track.kind == TrackKind::Text)?)
    }

    fn text(&self, track: &Track, sample: usize) -> Option<String> {
        let mut reader = Reader::big_endian(self.data(&track.samples[sample]).ok()?);
        let length = reader.u16().ok()?;
        let bytes = reader.bytes(length.into()).ok()?;
        Some(str::from_utf8(bytes).map_or_else(|_| Encoding::MacRoman.decode(bytes), str::to_owned))
    }

    fn find_cue_points(&self) -> Vec<CuePoint> {
        let texts = self.tracks.iter().filter(|track| track.kind == TrackKind::Text);
        let Some(track) = texts.min_by_key(|track| !track.has_chapters) else { return Vec::new() };
        let cue = |&(time, sample): &(Time, Option<usize>)| {
            let text = self.text(track, sample?).filter(|text| !text.is_empty())?;
            Some(CuePoint { name: text.chars().take(LONGEST_CUE_NAME).collect(), time })
        };
        track.showings.iter().filter_map(cue).take(MOST_CUE_POINTS).collect()
    }

    fn data(&self, sample: &Sample) -> Result<&[u8]> {
        let offset = usize::try_from(sample.offset).unwrap_or(usize::MAX);
        Ok(Reader::big_endian(&self.bytes[self.start..])
            .at(offset)
            .bytes(sample.length as usize)?)
    }
}

/// A count of units, of which `scale` make a second.
pub fn time_of(units: u64, scale: u32) -> Time {
    let flicks = u128::from(units) * u128::from(Time::SECOND.flicks()) / u128::from(scale.max(1));
    Time::from_flicks(flicks.try_into().unwrap_or(u64::MAX))
}

/// The whole units in a time. It undoes [`time_of`].
pub fn units_of(time: Time, scale: u32) -> u64 {
    let scaled = (u128::from(time.flicks()) + 1) * u128::from(scale);
    (scaled.saturating_sub(1) / u128::from(Time::SECOND.flicks())).try_into().unwrap_or(u64::MAX)
}
