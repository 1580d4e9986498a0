//! A window and a device on simulated clocks, with a sine between them.

use std::f64::consts::TAU;
use std::ops::Range;
use std::time::{Duration, Instant};

use footlight_runtime::{AUDIO_RATE, AudioFrame};
use test_support::Random;

use super::FEEDING_PERIOD;
use super::buffer::Buffer;
use super::resampler::Resampler;

const RATE: f64 = AUDIO_RATE as f64;
const PITCH: f64 = 440.0;
const AMPLITUDE: f64 = 0.5;
/// How late the window and the device may each be.
const JITTER_MICROS: u64 = 6000;

struct Simulation {
    seconds: f64,
    device_rate: u32,
    /// The device's clock against the wall clock.
    device_speed: f64,
    pull_frames: usize,
    /// When the title makes sound.
    tone: Range<f64>,
    /// How far the title is behind the wall clock when it gives its sound.
    title_lateness: f64,
    window_stalls: Vec<Range<f64>>,
    device_stall: Range<f64>,
}

const STEADY: Simulation = Simulation {
    seconds: 4.0,
    device_rate: AUDIO_RATE,
    device_speed: 1.0,
    pull_frames: 441,
    tone: 0.0..f64::MAX,
    title_lateness: 0.0,
    window_stalls: Vec::new(),
    device_stall: 0.0..0.0,
};

struct Heard {
    samples: Vec<f64>,
    /// Samples in a second of the wall clock.
    rate: f64,
    underruns: u64,
}

impl Simulation {
    fn frame(&self, index: u64) -> AudioFrame {
        let time = index as f64 / RATE;
        let level = if self.tone.contains(&time) { AMPLITUDE * f64::from(i16::MAX) } else { 0.0 };
        let sample = (level * (TAU * PITCH * time).sin()).round() as i16;
        [sample, -sample]
    }

    fn run(&self) -> Heard {
        let (mut buffer, resampler) = (Buffer::default(), Resampler::new(self.device_rate));
        let (origin, mut random) = (Instant::now(), Random(1));
        let instant = |time| origin + Duration::from_secs_f64(time);
        let mut jitter = || random.below(JITTER_MICROS) as f64 / 1e6;
        let rate = f64::from(self.device_rate) * self.device_speed;
        let (mut samples, mut pushed, mut wake) = (Vec::new(), 0, 0.0);
        while (samples.len() as f64) < self.seconds * rate {
            let now = samples.len() as f64 / rate + jitter();
            while wake + self.title_lateness < now {
                let reached = (wake * RATE) as u64;
                let frames: Vec<_> = (pushed..reached).map(|index| self.frame(index)).collect();
                buffer.push(&frames, instant(wake));
                pushed = reached;
                wake += FEEDING_PERIOD.as_secs_f64() + jitter();
                let stall = self.window_stalls.iter().find(|stall| stall.contains(&wake));
                wake = stall.map_or(wake, |stall| stall.end);
            }
            let mut output = vec![[0.0; 2]; self.pull_frames];
            if !self.device_stall.contains(&now) {
                buffer.pull(&mut output, &resampler, instant(now));
            }
            assert!(output.iter().all(|[left, right]| *left == -right));
            samples.extend(output.iter().map(|frame| f64::from(frame[0])));
        }
        Heard { samples, rate, underruns: buffer.underruns() }
    }
}

impl Heard {
    fn during(&self, time: Range<f64>) -> &[f64] {
        &self.samples[(time.start * self.rate) as usize..(time.end * self.rate) as usize]
    }

    /// How far any sample is from continuing a sine through the two before it, as a share of the
    /// amplitude. One lost frame makes this 0.06, and the corner of a fade 0.008.
    fn roughness(&self, time: Range<f64>) -> f64 {
        let factor = 2.0 * (TAU * PITCH / self.rate).cos();
        let error = |run: &[f64]| (run[0] - factor * run[1] + run[2]).abs();
        self.during(time).windows(3).map(error).fold(0.0, f64::max) / AMPLITUDE
    }

    fn peak(&self, time: Range<f64>) -> f64 {
        self.during(time).iter().copied().fold(0.0, f64::max)
    }

    fn pitch(&self, time: Range<f64>) -> f64 {
        let pairs = self.during(time).windows(2).enumerate();
        let rises: Vec<f64> = pairs
            .filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0)
            .map(|(index, pair)| index as f64 + pair[0] / (pair[0] - pair[1]))
            .collect();
        (rises.len() - 1) as f64 * self.rate / (rises[rises.len() - 1] - rises[0])
    }

    /// The moments at which the first and the last sound went to the device.
    fn extent(&self) -> Range<f64> {
        let is_heard = |sample: &f64| sample.abs() > 0.01;
        let time = |index: Option<usize>| index.unwrap() as f64 / self.rate;
        time(self.samples.iter().position(is_heard))..time(self.samples.iter().rposition(is_heard))
    }
}

#[track_caller]
fn assert_within(range: Range<f64>, value: f64) {
    assert!(range.contains(&value), "{value} is not in {range:?}");
}

#[test]
fn a_drifting_device_plays_an_unbroken_sine_at_a_steady_delay() {
    let devices = [(44_100, 441), (48_000, 128), (48_000, 2048), (16_000, 160)];
    for (device_rate, pull_frames) in devices {
        for device_speed in [0.99, 0.9999, 1.0, 1.01] {
            let device = Simulation { device_rate, device_speed, pull_frames, ..STEADY };
            let heard = Simulation { seconds: 31.0, tone: 0.0..30.0, ..device }.run();
            assert_eq!(heard.underruns, 0, "{device_rate} {pull_frames} {device_speed}");
            assert_within(0.0..0.002, heard.roughness(0.2..30.0));
            assert_within(0.495..0.505, heard.peak(29.0..30.0));
            let pull = pull_frames as f64 / heard.rate;
            assert_within(0.030..0.045, heard.extent().end - 30.0 - pull);
            for second in (20..30).map(f64::from) {
                // Within four cents.
                assert_within(439.0..441.0, heard.pitch(second..second + 0.2));
            }
        }
    }
}

#[test]
fn a_stalled_window_fades_out_and_comes_back_on_time() {
    for stall in [0.06, 0.3, 2.0] {
        let window_stalls = std::iter::once(1.0..1.0 + stall).collect();
        let heard = Simulation { window_stalls, tone: 0.0..3.5, ..STEADY }.run();
        assert_eq!(heard.underruns, 1);
        assert_within(0.0..0.02, heard.roughness(0.0..3.5));
        assert_within(0.495..0.505, heard.peak(1.05 + stall..1.1 + stall));
        assert_within(3.55..3.57, heard.extent().end);
    }
}

#[test]
fn a_window_that_is_often_late_earns_a_longer_delay() {
    let starts = (1..40).map(|tenth| f64::from(tenth) / 10.0);
    let window_stalls = starts.map(|start| start..start + 0.06).collect();
    let heard = Simulation { window_stalls, ..STEADY }.run();
    assert!((1..=4).contains(&heard.underruns), "{}", heard.underruns);
    assert_within(0.0..0.002, heard.roughness(2.0..3.9));
}

#[test]
fn a_title_that_is_always_behind_is_still_heard() {
    let heard = Simulation { title_lateness: 0.07, ..STEADY }.run();
    assert_within(0.495..0.505, heard.peak(1.0..1.1));
    assert_within(0.0..0.002, heard.roughness(1.0..3.9));
}

#[test]
fn what_a_stalled_device_missed_is_skipped() {
    for stall in [0.2, 2.0] {
        let heard = Simulation { device_stall: 1.0..1.0 + stall, tone: 0.0..3.5, ..STEADY }.run();
        assert_within(3.54..3.56, heard.extent().end);
        assert_within(0.0..0.002, heard.roughness(1.05 + stall..3.5));
    }
}

#[test]
fn sleeping_in_silence_is_no_underrun_and_cuts_nothing_from_the_next_sound() {
    let window_stalls = vec![0.1..0.2, 0.2..2.0];
    let heard = Simulation { window_stalls, tone: 2.0..3.0, ..STEADY }.run();
    assert_eq!(heard.underruns, 0);
    let extent = heard.extent();
    assert_within(2.04..2.055, extent.start);
    assert_within(0.997..1.003, extent.end - extent.start);
}
