//! From a time to a picture.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use footlight_core::{Picture, Point, Rgb, Time};

use crate::codec::{Decoder, stands_alone};
use crate::track::Content;
use crate::{Result, TrackKind, Video, VideoError};

/// Which sample of which track is shown, from the back to the front.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame(Vec<(usize, usize)>);

impl Video {
    /// `None` if there is nothing to see. `is_enabled` is given the index of a track.
    pub fn frame_at(&self, time: Time, is_enabled: impl Fn(usize) -> bool) -> Option<Frame> {
        let tracks = self.tracks.iter().enumerate().filter(|(index, track)| {
            track.kind == TrackKind::Video && is_enabled(*index) && track.obstacle().is_none()
        });
        let mut parts: Vec<_> =
            tracks.filter_map(|(index, track)| Some((index, track.sample_at(time)?))).collect();
        parts.sort_by_key(|&(index, _)| Reverse(self.tracks[index].layer));
        (!parts.is_empty()).then_some(Frame(parts))
    }
}

/// Decodes the frames of one video. A frame is always what comes of starting afresh at its key
/// frame, so the order in which they are asked for changes only the time that it takes.
#[derive(Default)]
pub struct FrameReader {
    /// By track.
    runs: BTreeMap<usize, Run>,
}

struct Run {
    decoder: Decoder,
    key: usize,
    next: usize,
    /// Of the sample before `next`.
    outcome: Result<()>,
}

impl FrameReader {
    /// Of the size of the video.
    pub fn picture(&mut self, video: &Video, frame: &Frame) -> Result<Picture> {
        let ((width, height), bounds) = (video.size(), video.bounds());
        let mut picture = Picture::filled(width, height, Rgb::WHITE.to_pixel());
        for &(track, sample) in &frame.0 {
            let rect = video.tracks[track].rect.offset(Point::default() - bounds.top_left());
            self.decode(video, track, sample)?.draw(&mut picture, rect);
        }
        Ok(picture)
    }

    /// The luma and chroma of a Sorenson frame, for comparison with another decoder's.
    pub fn planes(&mut self, video: &Video, frame: &Frame) -> Result<Vec<u8>> {
        let (track, sample) = frame.0[0];
        Ok(self.decode(video, track, sample)?.planes())
    }

    fn decode(&mut self, video: &Video, index: usize, wanted: usize) -> Result<&mut Decoder> {
        let track = &video.tracks[index];
        let format_of = |sample: usize| match &track.content {
            Content::Pictures(formats) => formats.get(track.samples[sample].format as usize),
            Content::Sound(_) | Content::Other => None,
        };
        let is_key = |&index: &usize| {
            let (sample, format) = (&track.samples[index], format_of(index));
            let coded = format.zip(video.data(sample).ok());
            sample.is_key && coded.is_none_or(|(format, data)| stands_alone(format, data))
        };
        let earlier = self.runs.remove(&index).filter(|run| run.next <= wanted + 1);
        let later_key = (earlier.as_ref().map_or(0, |run| run.next)..=wanted).rfind(is_key);
        let key = later_key.or(earlier.as_ref().map(|run| run.key)).unwrap_or(0);
        let format = format_of(key).ok_or(VideoError::damaged("a frame has no description"))?;
        let mut run = match earlier.filter(|run| run.key == key) {
            Some(run) => run,
            None => Run { decoder: Decoder::new(format)?, key, next: key, outcome: Ok(()) },
        };
        for sample in &track.samples[run.next..wanted + 1] {
            run.outcome = video.data(sample).and_then(|data| run.decoder.decode(format, data));
        }
        run.next = wanted + 1;
        let run = self.runs.entry(index).or_insert(run);
        run.outcome.clone().map(|()| &mut run.decoder)
    }
}
