//! Plays the part of the engine, and of a listener.

use std::ops::Range;
use std::rc::Rc;

use footlight_core::{AudioFrame, Diagnostics, Files, MemoryFiles, Time};
use footlight_scumm_sound::{Library, Player};

pub const JIFFY: usize = 735;
/// Of key 69 and key 81 on the sine: the chip's frequency number 143 in octaves 5 and 6, doubled.
pub const A4: f64 = 2.0 * 143.0 * 49_716.0 / 32_768.0;
pub const A5: f64 = 2.0 * A4;

/// Sounds count from 1.
pub fn library(sounds: &[Vec<u8>], files: Rc<dyn Files>) -> Library {
    let sounds = sounds.to_vec();
    let read = move |number: u16| sounds.get(usize::from(number).wrapping_sub(1)).cloned();
    Library::new(move |number| read(number).ok_or("it is missing".to_owned()), files, "game")
}

pub fn folder(files: &[(&str, &[u8])]) -> Rc<MemoryFiles> {
    let mut folder = MemoryFiles::default();
    files.iter().for_each(|&(name, bytes)| folder.insert(format!("game/{name}"), bytes));
    Rc::new(folder)
}

pub struct Rig {
    pub player: Player,
    pub audio: Vec<AudioFrame>,
    now: Time,
}

impl Rig {
    pub fn new(sounds: &[Vec<u8>], files: &[(&str, &[u8])]) -> Self {
        Self::of(Player::new(library(sounds, folder(files)), true))
    }

    pub fn of(player: Player) -> Self {
        Self { player, audio: Vec::new(), now: Time::ZERO }
    }

    /// With the first of them started.
    pub fn playing(sounds: &[Vec<u8>]) -> Self {
        let mut rig = Self::new(sounds, &[]);
        rig.start(1);
        rig
    }

    pub fn start(&mut self, sound: u16) {
        self.player.start(sound);
        self.player.flush();
    }

    pub fn ask(&mut self, words: &[i32]) -> i32 {
        self.player.command(words);
        self.player.command(&[-1]).unwrap()
    }

    pub fn wait(&mut self, jiffies: u64) {
        self.now += Time::from_ticks(jiffies);
        self.audio.extend(self.player.take_audio(self.now));
    }

    /// The jiffy at which something first holds.
    pub fn wait_until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) -> u64 {
        while !holds(self) {
            assert!(self.now < Time::from_seconds(20), "it never happened");
            self.wait(1);
        }
        self.now.ticks()
    }

    pub fn wait_for_end(&mut self, sound: u16) -> u64 {
        self.wait_until(|rig| rig.player.status(sound) == 0)
    }

    pub fn report(&mut self) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        self.player.report(&mut diagnostics);
        diagnostics
    }

    /// From the first frame that is heard to the last, in milliseconds.
    pub fn heard(&self) -> Range<usize> {
        let is_heard = |frame: &AudioFrame| frame[0].abs() > 500;
        let ends = [self.audio.iter().position(is_heard), self.audio.iter().rposition(is_heard)];
        let [first, last] = ends.map(|frame| frame.unwrap_or(0) * 1000 / 44_100);
        first..last
    }

    pub fn peak(&self, jiffies: Range<usize>) -> f64 {
        self.during(jiffies).iter().map(|frame| f64::from(frame[0]).abs()).fold(0.0, f64::max)
    }

    /// In hertz, from the rising zero crossings.
    pub fn pitch(&self, jiffies: Range<usize>) -> f64 {
        let pairs = self.during(jiffies).windows(2).enumerate();
        let rises: Vec<_> = pairs.filter(|(_, it)| it[0][0] < 0 && it[1][0] >= 0).collect();
        let [(first, _), .., (last, _)] = rises[..] else { return 0.0 };
        (rises.len() - 1) as f64 * 44_100.0 / (last - first) as f64
    }

    #[track_caller]
    pub fn assert_pitch(&self, jiffies: Range<usize>, expected: f64) {
        let pitch = self.pitch(jiffies);
        assert!((pitch / expected - 1.0).abs() < 0.008, "{pitch} Hz, not {expected} Hz");
    }

    /// To within 5 ms.
    #[track_caller]
    pub fn assert_heard(&self, expected: Range<usize>) {
        let heard = self.heard();
        let error = heard.start.abs_diff(expected.start).max(heard.end.abs_diff(expected.end));
        assert!(error <= 5, "heard for {heard:?} ms, not {expected:?}");
    }

    fn during(&self, jiffies: Range<usize>) -> &[AudioFrame] {
        &self.audio[jiffies.start * JIFFY..jiffies.end * JIFFY]
    }
}
