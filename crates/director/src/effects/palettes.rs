//! Fades and colour cycling, which only a stage of 8 bits has.

use director_formats::palette::Palette;
use director_formats::score::{PaletteCell, PaletteEffect};
use director_stage::Fraction;
use footlight_core::{Rgb, Time};
use serde::{Deserialize, Serialize};

use super::presentation::{Act, Occasion};
use crate::movie::Movie;

const FASTEST: u8 = 30;
/// At the fastest speed, cycling runs as fast as the machine did.
const FASTEST_CYCLE_STEP: Time = Time::from_millis(10);
/// How long the stage stays black or white between the halves of a fade.
const BLANK: Time = Time::from_ticks(30);

/// A fade that takes one step in each frame.
#[derive(Clone, Serialize, Deserialize)]
pub struct Span {
    from: Palette,
    through: Option<Palette>,
    frames: u16,
    done: u16,
    is_puppet: bool,
}

/// What is shown before a draw, and what after it.
#[derive(Default)]
pub struct Plan {
    pub before: Vec<Act>,
    pub after: Vec<Act>,
}

/// The entries from `first` to `last` go round.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Rotation {
    first: u8,
    last: u8,
}

impl Rotation {
    pub fn length(self) -> u64 {
        u64::from(self.last - self.first) + 1
    }

    /// Each step moves the colours up by one index.
    pub fn applied(self, palette: &Palette, steps: u64) -> Palette {
        let mut colors: Vec<Rgb> = (0..=u8::MAX).map(|index| palette.color(index)).collect();
        colors[self.first.into()..=self.last.into()].rotate_right((steps % self.length()) as usize);
        Palette::new(colors)
    }
}

pub fn between(from: &Palette, to: &Palette, progress: Fraction) -> Palette {
    let mix =
        |from: u8, to: u8| (i32::from(from) + progress.of(i32::from(to) - i32::from(from))) as u8;
    Palette::new((0..=u8::MAX).map(|index| {
        let (from, to) = (from.color(index), to.color(index));
        Rgb::new(mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue))
    }))
}

/// What a fade passes through. The system keeps the first entry white and the last black.
fn blank_of(effect: PaletteEffect) -> Option<Palette> {
    let color = match effect {
        PaletteEffect::FadeToBlack => Rgb::BLACK,
        PaletteEffect::FadeToWhite => Rgb::WHITE,
        PaletteEffect::Transition | PaletteEffect::Cycle { .. } => return None,
    };
    let middle = (1..u8::MAX).map(|_| color);
    Some(Palette::new([Rgb::WHITE].into_iter().chain(middle).chain([Rgb::BLACK])))
}

impl Span {
    /// `None` once the fade is over.
    fn step(&mut self, to: &Palette) -> Option<Palette> {
        self.done = self.done.saturating_add(1);
        let (done, frames) = (u64::from(self.done), u64::from(self.frames));
        let half = frames / 2;
        (done < frames).then(|| match &self.through {
            None => between(&self.from, to, Fraction::new(done, frames)),
            Some(blank) if done <= half => between(&self.from, blank, Fraction::new(done, half)),
            Some(blank) => between(blank, to, Fraction::new(done - half, frames - half)),
        })
    }
}

impl Movie {
    /// Settles what palette the coming draw is shown in, and plans the effects that take time.
    pub(super) fn plan_palette(&mut self, occasion: Occasion) -> Plan {
        let id = self.palette_id();
        let cell = self.palette_cell(occasion);
        let previous = self.effects.drawn_in.replace(id);
        if previous != Some(id) {
            (self.effects.shown, self.effects.span) = (None, None);
        }
        if self.stage.depth() != director_stage::StageDepth::Indexed {
            return Plan::default();
        }
        let is_change = previous.is_some_and(|previous| previous != id);
        let plan = cell.map(|cell| self.plan_cell(cell, is_change)).unwrap_or_default();
        if occasion == Occasion::Frame {
            self.step_span(cell.is_some_and(|cell| cell.over_time));
        }
        plan
    }

    /// A puppet's fade is treated as a cell of the score.
    fn palette_cell(&mut self, occasion: Occasion) -> Option<PaletteCell> {
        let fade = self.effects.fade.take();
        match self.puppet_palette {
            Some(palette) => fade.map(|fade| PaletteCell {
                palette,
                effect: PaletteEffect::Transition,
                speed: fade.speed,
                over_time: fade.frames > 1,
                frame_count: fade.frames,
            }),
            None => {
                let cell = self.file.score.main(self.playhead.frame).palette;
                cell.filter(|_| occasion == Occasion::Frame)
            }
        }
    }

    fn plan_cell(&mut self, cell: PaletteCell, is_change: bool) -> Plan {
        let from = Palette::clone(self.stage.shown_palette());
        let to = Palette::clone(&self.palette());
        let duration = self.fade_duration(cell.speed);
        match (cell.effect, blank_of(cell.effect)) {
            (PaletteEffect::Cycle { first, last, cycles, auto_reverse }, _) => {
                let rotation = Rotation { first: first.min(last), last: first.max(last) };
                let palette = self.effects.shown.clone().unwrap_or(to);
                if cell.over_time {
                    self.effects.shown = Some(rotation.applied(&palette, 1));
                    return Plan::default();
                }
                let period = cycle_period(cell.speed);
                let cycle = Act::Cycle { palette, rotation, cycles, auto_reverse, period };
                Plan { before: Vec::new(), after: vec![cycle] }
            }
            (_, None) if !is_change => Plan::default(),
            (_, through) if cell.over_time => {
                let (frames, is_puppet) = (cell.frame_count, self.puppet_palette.is_some());
                self.effects.span.get_or_insert(Span { from, through, frames, done: 0, is_puppet });
                self.effects.shown = Some(Palette::clone(self.stage.shown_palette()));
                Plan::default()
            }
            (_, None) => Plan { before: vec![Act::Fade { from, to, duration }], after: Vec::new() },
            (_, Some(blank)) => {
                self.effects.shown = Some(blank.clone());
                let out = Act::Fade { from, to: blank.clone(), duration };
                let back = Act::Fade { from: blank, to, duration };
                Plan { before: vec![out], after: vec![Act::Hold(BLANK), back, Act::Settle] }
            }
        }
    }

    /// A fade of the score ends early if the playhead leaves its cells.
    fn step_span(&mut self, is_in_cells: bool) {
        let Some(mut span) = self.effects.span.take() else { return };
        let goes_on = span.is_puppet || is_in_cells;
        self.effects.shown = span.step(&self.palette()).filter(|_| goes_on);
        self.effects.span = self.effects.shown.as_ref().map(|_| span);
    }

    /// Fitted to timings of the real players.
    fn fade_duration(&self, speed: u8) -> Time {
        let slowness = u64::from(FASTEST - speed.clamp(1, FASTEST));
        Time::from_ticks(match slowness {
            0 => 0,
            _ if self.rules.slow_palette_fades => slowness * 103 / 3 - 6,
            _ => (((slowness + 2).pow(2) + 16) / 32).max(1),
        })
    }
}

/// The speed is in steps a second. A cell with none does not cycle.
fn cycle_period(speed: u8) -> Time {
    match speed {
        0 => Time::ZERO,
        FASTEST.. => FASTEST_CYCLE_STEP,
        _ => Time::from_flicks(Time::SECOND.flicks() / u64::from(speed)),
    }
}
