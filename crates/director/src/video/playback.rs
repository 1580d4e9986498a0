//! One sprite's playing of a video.

use std::cell::RefCell;
use std::rc::Rc;

use ::video::{CuePoint, FrameReader, TrackKind};
use director_formats::MemberId;
use director_formats::cast::{DigitalVideo, VideoRate};
use footlight_core::Time;
use serde::{Deserialize, Serialize};

use super::motion::{Motion, NORMAL_SPEED};
use super::{Footage, Framing, VideoMember};

pub const LOUDEST: i32 = 256;
const FASTEST: f64 = 64.0;
/// What "as fast as possible" is taken to mean, in frames a second.
const FASTEST_FRAME_RATE: u8 = 60;
const INSTANT: Time = Time::from_flicks(1);

#[derive(Clone, Serialize, Deserialize)]
pub struct Playback {
    pub member: MemberId,
    pub footage: Option<Rc<Footage>>,
    pub rate: f64,
    pub start_time: Time,
    pub stop_time: Time,
    pub volume: i32,
    /// Whether each track is enabled.
    tracks: Vec<bool>,
    pub framing: Framing,
    /// Where a script has just sent it.
    pub destination: Option<Time>,
    /// The number of the cue point that was passed last, or 0.
    pub last_cue: usize,
    pub motion: Motion,
    /// The distance and index from which cue points have yet to be passed.
    unpassed: (Time, usize),
    #[serde(skip)]
    pub reader: Rc<RefCell<FrameReader>>,
}

impl Playback {
    pub fn new(id: MemberId, member: &VideoMember) -> Self {
        let video = member.footage.as_ref().map(|footage| &footage.video);
        Self {
            member: id,
            footage: member.footage.clone(),
            rate: if member.settings.paused_at_start { 0.0 } else { 1.0 },
            start_time: Time::ZERO,
            stop_time: video.map_or(Time::ZERO, |video| video.duration),
            volume: LOUDEST,
            tracks: video.iter().flat_map(|it| &it.tracks).map(|it| it.is_enabled).collect(),
            framing: member.framing,
            destination: Some(Time::ZERO),
            last_cue: 0,
            motion: Motion::default(),
            unpassed: Default::default(),
            reader: Rc::default(),
        }
    }

    /// The file may have had fewer tracks when a state was saved.
    pub fn is_track_enabled(&self, index: usize) -> bool {
        self.tracks.get(index) == Some(&true)
    }

    pub fn enable_track(&mut self, index: usize, is_enabled: bool) {
        self.tracks.get_mut(index).into_iter().for_each(|track| *track = is_enabled);
    }

    pub fn duration(&self) -> Time {
        self.footage.as_ref().map_or(Time::ZERO, |footage| footage.video.duration)
    }

    pub fn cue_points(&self) -> &[CuePoint] {
        self.footage.as_ref().map_or(&[], |footage| &footage.video.cue_points)
    }

    /// Makes the motion follow from the settings, from now on.
    pub(super) fn retime(&mut self, settings: &DigitalVideo, now: Time) {
        let (start, end) = self.bounds(settings);
        let speed = (self.rate * self.frame_rate_factor(settings.rate)).clamp(-FASTEST, FASTEST);
        let speed = (speed * f64::from(NORMAL_SPEED)) as i32;
        let loops = settings.loops && end - start >= Time::TICK;
        let motion = Motion { speed, start, end, loops, ..self.motion };
        if motion == self.motion && self.destination.is_none() {
            return;
        }
        if self.destination.is_some() {
            self.unpassed = (Time::ZERO, 0);
        } else if self.motion.distance(now) > Time::ZERO {
            self.unpassed = (INSTANT, 0);
        }
        let from = self.destination.take().unwrap_or_else(|| self.motion.position(now));
        self.motion = Motion { since: now, from: from.max(self.start_time).min(end), ..motion };
    }

    fn bounds(&self, settings: &DigitalVideo) -> (Time, Time) {
        let [first, last] = self.framing.loop_bounds.map(|it| Time::from_ticks(it.max(0) as u64));
        let is_bounded = settings.loops && first < last;
        let (start, end) =
            if is_bounded { (first, last) } else { (self.start_time, self.stop_time) };
        let end = end.min(self.duration());
        (start.min(end), end)
    }

    fn frame_rate_factor(&self, rate: VideoRate) -> f64 {
        let wanted = match rate {
            VideoRate::SyncToSound | VideoRate::Normal => return 1.0,
            VideoRate::Fastest => FASTEST_FRAME_RATE,
            VideoRate::Fixed(rate) => rate.max(1),
        };
        match self.frame_count() {
            0 => 1.0,
            frames => f64::from(wanted) * self.duration().seconds_f64() / frames as f64,
        }
    }

    fn frame_count(&self) -> usize {
        let mut tracks = self.footage.iter().flat_map(|footage| &footage.video.tracks);
        let pictures = tracks.find(|track| track.kind == TrackKind::Video);
        pictures.map_or(0, |track| track.sample_times(false).count())
    }

    /// On average.
    pub(super) fn frame_duration(&self) -> Option<Time> {
        self.duration().flicks().checked_div(self.frame_count() as u64).map(Time::from_flicks)
    }

    fn next_pass(&self) -> Option<(Time, usize)> {
        let (distance, first) = self.unpassed;
        let passes = self.cue_points().iter().enumerate().filter_map(|(index, cue)| {
            let least = if index < first { distance + INSTANT } else { distance };
            Some((self.motion.distance_to(cue.time, least)?, index))
        });
        passes.min()
    }

    pub(super) fn next_cue_time(&self) -> Option<Time> {
        self.next_pass().map(|(distance, _)| self.motion.time_after(distance))
    }

    /// The index of the first cue point that has been reached and not yet passed.
    pub(super) fn pass_cue(&mut self, now: Time) -> Option<usize> {
        let (distance, index) = self.next_pass().filter(|it| it.0 <= self.motion.distance(now))?;
        (self.unpassed, self.last_cue) = ((distance, index + 1), index + 1);
        Some(index)
    }

    pub(super) fn skip_cues(&mut self, now: Time) {
        self.unpassed = (self.motion.distance(now) + INSTANT, 0);
    }
}
