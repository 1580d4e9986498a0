//! A track's samples, and when each is shown.

use footlight_core::{Rect, Time};

use crate::format::PictureFormat;
use crate::soundtrack::SoundFormat;
use crate::{Result, VideoError};

/// For all the tracks of a file together: 19 hours at 30 frames a second.
const MOST_SAMPLES: usize = 1 << 21;
/// An edit's speed has 16 bits of fraction.
pub(crate) const NORMAL_SPEED: u32 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackKind {
    Video,
    Sound,
    Text,
    Music,
    /// With QuickTime's four letters for it.
    Other([u8; 4]),
}

pub struct Track {
    pub kind: TrackKind,
    pub is_enabled: bool,
    pub has_chapters: bool,
    pub stop: Time,
    /// Where its picture goes. Lower layers are in front.
    pub(crate) rect: Rect,
    pub(crate) layer: i16,
    pub(crate) content: Content,
    pub(crate) samples: Vec<Sample>,
    pub(crate) edits: Vec<Edit>,
    /// The video's times at which the sample on show changes, in order.
    pub(crate) showings: Vec<(Time, Option<usize>)>,
}

pub(crate) enum Content {
    Pictures(Vec<PictureFormat>),
    Sound(SoundFormat),
    Other,
}

/// A frame, a text or a run of sound.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// Before any edit.
    pub time: Time,
    pub offset: u64,
    pub length: u32,
    /// An index among the track's formats.
    pub format: u32,
    pub is_key: bool,
}

/// A stretch of the video's time, which follows the edit before it.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub duration: Time,
    /// Where it begins among the samples. `None` for a gap.
    pub from: Option<Time>,
    pub speed: u32,
}

impl Edit {
    pub fn whole(duration: Time) -> Self {
        Self { duration, from: Some(Time::ZERO), speed: NORMAL_SPEED }
    }
}

/// Counts what a header's tables expand to, which their size does not limit.
#[derive(Default)]
pub(crate) struct Budget(usize);

impl Budget {
    pub fn spend(&mut self) -> Result<()> {
        self.0 += 1;
        match self.0 <= 2 * MOST_SAMPLES {
            true => Ok(()),
            false => Err(VideoError::damaged("it has too many samples")),
        }
    }
}

impl Track {
    pub(crate) fn new(
        kind: TrackKind,
        content: Content,
        samples: Vec<Sample>,
        edits: Vec<Edit>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (mut showings, mut start) = (Vec::new(), Time::ZERO);
        for edit in &edits {
            let Some(from) = edit.from else {
                showings.push((start, None));
                start += edit.duration;
                continue;
            };
            let first = samples.partition_point(|sample| sample.time <= from).saturating_sub(1);
            for (index, sample) in samples.iter().enumerate().skip(first) {
                let ahead = (sample.time - from).flicks().saturating_mul(NORMAL_SPEED.into());
                let ahead = Time::from_flicks(ahead / u64::from(edit.speed.max(1)));
                if ahead >= edit.duration {
                    break;
                }
                budget.spend()?;
                showings.push((start + ahead, Some(index)));
            }
            start += edit.duration;
        }
        Ok(Self {
            kind,
            is_enabled: true,
            has_chapters: false,
            stop: start,
            rect: Rect::default(),
            layer: 0,
            content,
            samples,
            edits,
            showings,
        })
    }

    pub fn start(&self) -> Time {
        self.sample_times(false).next().unwrap_or_default()
    }

    /// When each sample, or each key frame, begins.
    pub fn sample_times(&self, only_keys: bool) -> impl Iterator<Item = Time> {
        let counts = move |index: usize| !only_keys || self.samples[index].is_key;
        self.showings.iter().filter(move |(_, index)| index.is_some_and(counts)).map(|it| it.0)
    }

    /// Why its pictures cannot be decoded, if they cannot.
    pub fn obstacle(&self) -> Option<VideoError> {
        let Content::Pictures(formats) = &self.content else { return None };
        formats.iter().find_map(|format| format.codec().err())
    }

    /// The last one stays after the track's end.
    pub(crate) fn sample_at(&self, time: Time) -> Option<usize> {
        let begun = self.showings.partition_point(|(start, _)| *start <= time);
        self.showings[begun.checked_sub(1)?].1
    }
}
