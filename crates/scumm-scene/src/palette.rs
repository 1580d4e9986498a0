//! The colours on the screen, and the ways in which they change.

use std::ops::RangeInclusive;

use footlight_core::Rgb;
use serde::{Deserialize, Serialize};

use crate::Room;

const COLOURS: usize = 256;
/// The rate of a cycle that steps every jiffy.
const FULL_RATE: u32 = 0x4000;

/// Factors for red, green and blue. 255 changes nothing, and more brightens.
pub type Intensity = [i32; 3];

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Rotation {
    number: u8,
    first: u8,
    last: u8,
    backwards: bool,
    /// The jiffies between steps. 0 stops it.
    period: u32,
    waited: u32,
}

/// A gradual change. Its channels are in 256ths.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Fade {
    first: u8,
    last: u8,
    frames_left: i32,
    /// For every colour, where it is and where it is going.
    channels: Vec<[(i32, i32); 3]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Palette {
    colours: Vec<Rgb>,
    /// The room's own.
    base: Vec<Rgb>,
    /// What each colour becomes under a shadow.
    shadows: Vec<u8>,
    rotations: Vec<Rotation>,
    fade: Option<Fade>,
}

impl Default for Palette {
    fn default() -> Self {
        let black = vec![Rgb::BLACK; COLOURS];
        let shadows = (0..=u8::MAX).collect();
        Self { colours: black.clone(), base: black, shadows, rotations: Vec::new(), fade: None }
    }
}

impl Palette {
    /// All 256.
    pub fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    pub fn set(&mut self, index: u8, colour: Rgb) {
        self.colours[usize::from(index)] = colour;
    }

    /// Sets colours to the room's own, scaled.
    pub fn set_intensity(&mut self, range: RangeInclusive<u8>, intensity: Intensity) {
        for index in range.map(usize::from) {
            let [red, green, blue] = scaled(channels(self.base[index]), intensity, 255)
                .map(|channel| channel.clamp(0, 255) as u8);
            self.colours[index] = Rgb::new(red, green, blue);
        }
    }

    /// Makes each colour's shadow the one of `choices` that is nearest to it when scaled.
    pub fn set_shadows(&mut self, choices: RangeInclusive<u8>, intensity: Intensity) {
        // The matching is done in the six bits that the display had.
        let coarse =
            |index: u8| channels(self.base[usize::from(index)]).map(|channel| channel >> 2);
        for (index, shadow) in (0..=u8::MAX).zip(&mut self.shadows) {
            let wanted = scaled(coarse(index), intensity, 256);
            let distance = |&choice: &u8| -> i64 {
                coarse(choice).iter().zip(wanted).map(|(&has, wants)| (has - wants).abs()).sum()
            };
            *shadow = choices.clone().min_by_key(distance).unwrap_or(0);
        }
    }

    /// Moves the colours from `first` on to `targets`, over some frames.
    pub fn start_fade(&mut self, first: u8, targets: &[Rgb], frames: i32) {
        let fine = |colour| channels(colour).map(|channel| (channel as i32) << 8);
        let mut ends = self.colours.clone();
        ends.iter_mut().skip(first.into()).zip(targets).for_each(|(end, &target)| *end = target);
        let journey = |(&now, end)| std::array::from_fn(|part| (fine(now)[part], fine(end)[part]));
        self.fade = (frames > 0 && !targets.is_empty()).then(|| Fade {
            first,
            last: (usize::from(first) + targets.len() - 1).min(COLOURS - 1) as u8,
            frames_left: frames,
            channels: self.colours.iter().zip(ends).map(journey).collect(),
        });
    }

    /// Sets a cycle's speed in steps of about 0.28 a second. 0 stops it.
    pub fn set_cycle_speed(&mut self, number: u8, speed: u8) {
        const RATE_PER_UNIT: u32 = 76;
        for rotation in self.rotations.iter_mut().filter(|rotation| rotation.number == number) {
            rotation.period = FULL_RATE.checked_div(u32::from(speed) * RATE_PER_UNIT).unwrap_or(0);
        }
    }

    pub(crate) fn shadows(&self) -> &[u8] {
        &self.shadows
    }

    pub(crate) fn enter(&mut self, room: Option<&Room>) {
        /// Past the first colours, white marks an entry that the room leaves as it was.
        const FIXED_COLOURS: usize = 16;
        const WHITE: i64 = 252;
        *self = Self { colours: std::mem::take(&mut self.colours), ..Self::default() };
        let Some(room) = room else { return self.base.clone_from(&self.colours) };
        for (index, &colour) in room.palette.iter().enumerate() {
            self.base[index] = colour;
            if index < FIXED_COLOURS || channels(colour).iter().any(|&channel| channel < WHITE) {
                self.colours[index] = colour;
            }
        }
        let cycles = room.cycles.iter().filter(|cycle| cycle.first < cycle.last);
        self.rotations.extend(cycles.map(|cycle| Rotation {
            number: cycle.number,
            first: cycle.first,
            last: cycle.last,
            backwards: cycle.backwards,
            period: FULL_RATE.checked_div(cycle.rate.into()).unwrap_or(0),
            waited: 0,
        }));
    }

    /// One frame, which lasted `jiffies`. A cycle takes one step at most.
    pub(crate) fn advance(&mut self, jiffies: u32) {
        for rotation in self.rotations.iter_mut().filter(|rotation| rotation.period != 0) {
            rotation.waited = rotation.waited.saturating_add(jiffies);
            if rotation.waited >= rotation.period {
                rotation.waited %= rotation.period;
                rotation.turn(&mut self.colours);
                rotation.turn(&mut self.shadows);
                self.shadows.iter_mut().for_each(|shadow| *shadow = rotation.moved(*shadow));
                self.fade.iter_mut().for_each(|fade| rotation.turn(&mut fade.channels));
            }
        }
        self.fade.iter_mut().for_each(|fade| fade.step(&mut self.colours));
        self.fade.take_if(|fade| fade.frames_left == 0);
    }
}

impl Rotation {
    fn turn<T>(&self, entries: &mut [T]) {
        let range = &mut entries[self.first.into()..=self.last.into()];
        if self.backwards { range.rotate_left(1) } else { range.rotate_right(1) }
    }

    /// Where a step takes the colour at `index`.
    fn moved(&self, index: u8) -> u8 {
        match self.backwards {
            _ if !(self.first..=self.last).contains(&index) => index,
            true if index == self.first => self.last,
            true => index - 1,
            false if index == self.last => self.first,
            false => index + 1,
        }
    }
}

impl Fade {
    fn step(&mut self, colours: &mut [Rgb]) {
        for index in (self.first..=self.last).map(usize::from) {
            let [red, green, blue] = self.channels[index].each_mut().map(|(now, end)| {
                *now += (*end - *now) / self.frames_left;
                (*now >> 8) as u8
            });
            colours[index] = Rgb::new(red, green, blue);
        }
        self.frames_left -= 1;
    }
}

fn channels(colour: Rgb) -> [i64; 3] {
    [colour.red, colour.green, colour.blue].map(i64::from)
}

fn scaled(channels: [i64; 3], intensity: Intensity, whole: i64) -> [i64; 3] {
    std::array::from_fn(|part| channels[part] * i64::from(intensity[part]) / whole)
}
