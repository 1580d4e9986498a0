use std::f64::consts::TAU;
use std::ops::Range;
use std::rc::Rc;

use super::*;
use crate::AUDIO_RATE;

/// In frames of the source.
const LAG: usize = 17;
const PEAK: f64 = 30_000.0;
const MACINTOSH: f64 = 22_254.545_454;

#[derive(Clone, Debug)]
struct Tone {
    rate: f64,
    samples: Rc<[i16]>,
    cues: Vec<u32>,
}

impl Source for Tone {
    fn rate(&self) -> u64 {
        (self.rate * 65_536.0) as u64
    }

    fn channels(&self) -> usize {
        1
    }

    fn frames(&self) -> u32 {
        self.samples.len() as u32
    }

    fn samples(&self) -> &[i16] {
        &self.samples
    }

    fn cue(&self, index: usize) -> Option<u32> {
        self.cues.get(index).copied()
    }
}

fn sine(hertz: f64, seconds: f64) -> f64 {
    PEAK * (TAU * hertz * seconds).sin()
}

fn tone(rate: f64, hertz: f64) -> Tone {
    let samples = (0..4000).map(|frame| sine(hertz, f64::from(frame) / rate).round() as i16);
    Tone { rate, samples: samples.collect(), cues: Vec::new() }
}

fn whole(tone: &Tone) -> Piece<Tone> {
    Piece::new(tone.clone(), 0..u32::MAX)
}

fn steady(sample: i16) -> Piece<Tone> {
    let samples = [sample; 4000].into();
    whole(&Tone { rate: AUDIO_RATE.into(), samples, cues: Vec::new() })
}

fn at(frame: u64) -> Time {
    Time::from_audio_frames(frame)
}

fn playing(pieces: impl IntoIterator<Item = Piece<Tone>>) -> Mixer<Tone> {
    let mut mixer = Mixer::new(2, true);
    let channel = &mut mixer.advance(Time::ZERO)[0];
    channel.queue.extend(pieces);
    channel.play();
    mixer
}

fn heard(pieces: impl IntoIterator<Item = Piece<Tone>>) -> Vec<AudioFrame> {
    playing(pieces).take_audio(Time::SECOND)
}

/// The greatest difference from a wave, over a stretch that is clear of both ends.
fn worst_error(audio: &[AudioFrame], wave: impl Fn(f64) -> f64) -> f64 {
    let error =
        |frame: usize| f64::from(audio[frame][0]) - wave(frame as f64 / f64::from(AUDIO_RATE));
    (300..1500).map(|frame| error(frame).abs()).fold(0.0, f64::max)
}

#[test]
fn the_output_rate_passes_bit_for_bit() {
    let tone = tone(AUDIO_RATE.into(), 19_997.0);
    let mut expected = vec![[0; 2]; LAG];
    expected.extend(tone.samples.iter().map(|&sample| [sample; 2]));
    expected.resize(AUDIO_RATE as usize, [0; 2]);
    assert_eq!(heard([whole(&tone)]), expected);
}

#[test]
fn a_slower_source_gives_the_true_wave_to_within_75_decibels() {
    for rate in [8000.0, 11_025.0, 22_050.0, MACINTOSH] {
        for hertz in [100.0, rate * 0.23, rate * 0.41] {
            let audio = heard([whole(&tone(rate, hertz))]);
            let error = worst_error(&audio, |time| sine(hertz, time - LAG as f64 / rate));
            assert!(error < PEAK / 5623.0, "{hertz} Hz at {rate} Hz is out by {error}");
        }
    }
}

#[test]
fn an_octave_up_keeps_what_fits_and_does_not_fold_back_the_rest() {
    let rate = f64::from(AUDIO_RATE);
    let shifted = |hertz| heard([whole(&tone(rate, hertz)).shifted(12.0)]);
    // The filter is twice as wide, and goes by twice as fast.
    let lag = (LAG as f64 - 0.5) / rate;
    assert!(worst_error(&shifted(5000.0), |time| sine(10_000.0, time - lag)) < 5.0);
    assert!(worst_error(&shifted(15_000.0), |_| 0.0) < 5.0);
}

#[test]
fn pieces_and_loops_join_exactly_at_any_rate() {
    for rate in [44_100.0, 22_050.0, MACINTOSH, 48_000.0, 192_000.0] {
        let tone = tone(rate, 441.0);
        let piece = |frames: Range<u32>| Piece::new(tone.clone(), frames);
        let cuts = [0, 1, 2, 2, 5, 1001, 1002, 3999, 4000];
        assert!(heard(cuts.windows(2).map(|cut| piece(cut[0]..cut[1]))) == heard([whole(&tone)]));

        let parts = [0..1000, 997..1000, 997..1000, 997..4000];
        let samples = parts.into_iter().flat_map(|part| tone.samples[part].to_vec()).collect();
        let unrolled = whole(&Tone { samples, ..tone.clone() });
        assert!(heard([whole(&tone).looping(997..1000, Some(3))]) == heard([unrolled]), "{rate}");
    }
}

#[test]
fn a_change_in_the_last_frame_is_in_time() {
    let tone = tone(22_050.0, 441.0);
    let mut queued = playing([Piece::new(tone.clone(), 0..1000)]);
    queued.advance(at(1999))[0].queue.push_back(Piece::new(tone.clone(), 1000..4000));
    let mut broken = playing([whole(&tone).looping(500..1000, None)]);
    broken.advance(at(1999))[0].break_loop();
    for mut mixer in [queued, broken] {
        assert!(mixer.take_audio(Time::SECOND) == heard([whole(&tone)]));
    }
}

#[test]
fn slicing_changes_no_sample() {
    let mixer = || {
        let pieces = [MACINTOSH, 96_000.0, 8000.0].map(|rate| whole(&tone(rate, 700.0)));
        let mut mixer = playing(pieces.map(|piece| piece.looping(10..13, Some(40))));
        mixer.advance(Time::ZERO)[0].level.fade_to(40, Time::SECOND, Time::ZERO);
        mixer
    };
    for flicks in [7001, 16_000, 1_234_567] {
        let mut sliced = mixer();
        let ends = (1..).map(|slice| Time::from_flicks(slice * flicks));
        let ends = ends.take_while(|&end| end < Time::SECOND).chain([Time::SECOND]);
        let audio: Vec<_> = ends.flat_map(|end| sliced.take_audio(end)).collect();
        assert!(audio == mixer().take_audio(Time::SECOND), "slices of {flicks}");
    }
}

#[test]
fn volume_pan_and_fades_scale_evenly() {
    let mut mixer = playing([steady(10_200)]);
    let level = &mut mixer.advance(at(1000))[0].level;
    level.set_volume(100);
    level.set_pan(-75);
    mixer.advance(at(2000))[0].level.fade_to(0, at(1000), at(2000));
    mixer.set_volume(51, at(2750));
    let audio = mixer.take_audio(at(4000));
    let expected = [[10_200; 2], [4000, 1000], [2000, 500], [200, 50], [0; 2]];
    assert_eq!([999, 1000, 2500, 2750, 3000].map(|frame| audio[frame]), expected);
}

#[test]
fn channels_add_up_and_clip() {
    for (samples, sum) in [([100, -30], 70), ([30_000; 2], i16::MAX), ([-30_000; 2], i16::MIN)] {
        let mut mixer = Mixer::new(2, true);
        for (channel, sample) in mixer.advance(Time::ZERO).iter_mut().zip(samples) {
            channel.queue.push_back(steady(sample));
            channel.play();
        }
        assert_eq!(mixer.take_audio(at(100))[99], [sum; 2]);
    }
}

#[test]
fn a_cue_point_passes_once_each_time_whatever_the_cuts() {
    use EventKind::{Cue, Start};
    let tone = Tone { cues: vec![0, 1000, 9999], ..tone(22_050.0, 441.0) };
    let rest = Piece::new(tone.clone(), 1000..4000).looping(1000..2000, Some(1));
    let events = playing([Piece::new(tone, 0..1000), rest]).take_events(Time::SECOND);
    let events: Vec<_> =
        events.iter().map(|(_, event)| (event.time.audio_frames(), event.kind)).collect();
    let expected =
        [(0, Start), (0, Cue(0)), (2000, Start), (2000, Cue(1)), (4000, Cue(1)), (10_000, Cue(2))];
    assert_eq!(events, expected);
}
