//! The colours on show: cycling, dimming, blending and shadows.

use std::ops::RangeInclusive;

use footlight_core::Rgb;
use serde::{Deserialize, Serialize};

use crate::Room;

const COLOURS: usize = 256;
/// A cycle's rate, when it takes a step in every jiffy.
const FULL_RATE: u32 = 16384;
/// What one unit of a script's cycling speed is as a rate.
const RATE_PER_SPEED: u32 = 76;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Rotation {
    number: u8,
    range: RangeInclusive<usize>,
    backwards: bool,
    /// Jiffies to a step, or 0 when it stands still.
    period: u32,
    waited: u32,
}

impl Rotation {
    /// How far one step takes each colour up the range, which wraps round.
    fn step(&self) -> usize {
        if self.backwards { self.range.end() - self.range.start() } else { 1 }
    }

    fn turn<T>(&self, entries: &mut [T]) {
        entries[self.range.clone()].rotate_right(self.step());
    }

    fn moved(&self, index: u8) -> u8 {
        let (first, last, at) = (*self.range.start(), *self.range.end(), usize::from(index));
        if !self.range.contains(&at) {
            return index;
        }
        (first + (at - first + self.step()) % (last - first + 1)) as u8
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Blend {
    /// For each colour: its number, its present value in 256ths, and its goal.
    colours: Vec<(u8, [i32; 3], Rgb)>,
    frames_left: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Palette {
    pub colours: Vec<Rgb>,
    /// As the room has them.
    stored: Vec<Rgb>,
    /// What each colour becomes under an actor's shadow.
    pub(crate) shadows: Vec<u8>,
    rotations: Vec<Rotation>,
    blend: Option<Blend>,
}

impl Default for Palette {
    fn default() -> Self {
        let black = vec![Rgb::BLACK; COLOURS];
        let shadows = (0..=u8::MAX).collect();
        Self { colours: black.clone(), stored: black, shadows, rotations: Vec::new(), blend: None }
    }
}

fn channels(colour: Rgb) -> [i32; 3] {
    [colour.red, colour.green, colour.blue].map(i32::from)
}

fn from_channels(channel: impl Fn(usize) -> i32) -> Rgb {
    let [red, green, blue] = [0, 1, 2].map(|index| channel(index).clamp(0, 255) as u8);
    Rgb::new(red, green, blue)
}

impl Palette {
    pub(crate) fn is_coherent(&self) -> bool {
        let fits = |it: &Rotation| !it.range.is_empty() && *it.range.end() < COLOURS;
        [self.colours.len(), self.stored.len(), self.shadows.len()] == [COLOURS; 3]
            && self.rotations.iter().all(fits)
            && self.blend.as_ref().is_none_or(|blend| blend.frames_left > 0)
    }

    pub(crate) fn enter(&mut self, room: Option<&Room>) {
        /// Past the first sixteen, a room marks with white the colours that it leaves alone.
        const UNUSED: i32 = 252;
        self.shadows = (0..=u8::MAX).collect();
        self.rotations.clear();
        let Some(room) = room else { return };
        for (index, &colour) in room.palette.iter().enumerate() {
            self.stored[index] = colour;
            if index < 16 || channels(colour).iter().any(|&channel| channel < UNUSED) {
                self.colours[index] = colour;
            }
        }
        self.rotations.extend(room.cycles.iter().filter(|it| it.first < it.last).map(|cycle| {
            Rotation {
                number: cycle.number,
                range: cycle.first.into()..=cycle.last.into(),
                backwards: cycle.backwards,
                period: FULL_RATE.checked_div(cycle.rate.into()).unwrap_or(0),
                waited: 0,
            }
        }));
    }

    pub fn set_cycle_speed(&mut self, number: u8, speed: u8) {
        for rotation in self.rotations.iter_mut().filter(|it| it.number == number) {
            rotation.period = FULL_RATE.checked_div(u32::from(speed) * RATE_PER_SPEED).unwrap_or(0);
        }
    }

    /// From the room's own colours. 255 is full intensity.
    pub fn dim(&mut self, intensity: [i16; 3], range: RangeInclusive<u8>) {
        for index in range.map(usize::from) {
            let stored = channels(self.stored[index]);
            self.colours[index] = from_channels(|at| stored[at] * i32::from(intensity[at]) / 255);
        }
    }

    /// A shadow is the nearest colour within `range` to the dimmed one, on the VGA's six bits.
    pub fn cast_shadows(&mut self, intensity: [i16; 3], range: RangeInclusive<u8>) {
        let coarse = |index: usize| channels(self.stored[index]).map(|channel| channel >> 2);
        for (index, shadow) in self.shadows.iter_mut().enumerate() {
            let wanted = |at: usize| (coarse(index)[at] * i32::from(intensity[at])) >> 8;
            let error = |other: &u8| {
                (0..3).map(|at| (coarse((*other).into())[at] - wanted(at)).abs()).sum::<i32>()
            };
            *shadow = range.clone().min_by_key(error).unwrap_or(0);
        }
    }

    pub fn blend_to(&mut self, goals: impl Iterator<Item = (u8, Rgb)>, frames: i32) {
        let start =
            |index: u8| channels(self.colours[usize::from(index)]).map(|channel| channel << 8);
        let colours = goals.map(|(index, goal)| (index, start(index), goal)).collect();
        self.blend = (frames > 0).then_some(Blend { colours, frames_left: frames });
    }

    pub fn pass_frame(&mut self, jiffies: u32) {
        for rotation in self.rotations.iter_mut().filter(|it| it.period != 0) {
            rotation.waited += jiffies;
            if rotation.waited >= rotation.period {
                rotation.waited %= rotation.period;
                rotation.turn(&mut self.colours);
                rotation.turn(&mut self.shadows);
                // Shadows and blends follow the colours that they name.
                let blended = self.blend.iter_mut().flat_map(|it| &mut it.colours);
                for index in self.shadows.iter_mut().chain(blended.map(|(index, ..)| index)) {
                    *index = rotation.moved(*index);
                }
            }
        }
        let Some(blend) = &mut self.blend else { return };
        for (index, value, goal) in &mut blend.colours {
            for (value, goal) in value.iter_mut().zip(channels(*goal)) {
                *value += ((goal << 8) - *value) / blend.frames_left;
            }
            self.colours[usize::from(*index)] = from_channels(|at| value[at] >> 8);
        }
        blend.frames_left -= 1;
        self.blend.take_if(|blend| blend.frames_left == 0);
    }
}
