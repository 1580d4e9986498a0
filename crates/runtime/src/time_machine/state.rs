//! A save state: a running title at one instant.

use std::panic::{AssertUnwindSafe, catch_unwind};

use footlight_core::saving::Encoded;
use footlight_core::{Engine, Picture, Time};
use serde::{Deserialize, Serialize};

use super::envelope::{Format, Owner};
use super::{Hands, Refusal};
use crate::Title;

const FORMAT: Format = Format { name: "save state", signature: b"Footlight state\n", version: 1 };
const THUMBNAIL_BOUNDS: [u32; 2] = [192, 144];
const LATEST: Time = Time::from_seconds(100 * 365 * 24 * 60 * 60);
/// A frame or two of most titles.
const REHEARSAL: Time = Time::from_millis(100);

/// All that it takes to carry on from one instant, given the title's files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveState {
    owner: Owner,
    time: Time,
    thumbnail: Picture,
    pub(crate) hands: Hands,
    engine: Encoded,
}

impl SaveState {
    /// Input that was sent for a later time is no part of it.
    pub(crate) fn of(title: &Title, running: &dyn Engine, hands: Hands) -> Self {
        let (mut engine, time) = (running.snapshot(), running.now());
        let waiting = engine.inputs().take_waiting();
        engine.inputs().close_before(Time::ZERO);
        for (at, input) in waiting.into_iter().filter(|(at, _)| *at <= time) {
            engine.inputs().push(at, input);
        }
        let shape = engine.display_size();
        let thumbnail = thumbnail(engine.desktop().picture, shape);
        Self { owner: Owner::of(title), time, thumbnail, hands, engine: Encoded(engine.save()) }
    }

    pub(crate) fn load(
        &self,
        title: &Title,
        running: &dyn Engine,
    ) -> Result<Box<dyn Engine>, Refusal> {
        self.owner.check(title)?;
        // The engines check what they look things up by. That cannot cover every forgery.
        let rehearsed = catch_unwind(AssertUnwindSafe(|| {
            let engine = running.load(&self.engine.0)?;
            // A state that is saved at a breakpoint is of a moment later.
            if !(self.time..=LATEST).contains(&engine.now()) {
                return Err(Refusal::Damaged("its clock is wrong".to_owned()));
            }
            rehearse(engine.snapshot().as_mut());
            Ok(engine)
        }));
        rehearsed.unwrap_or_else(|_| Err(Refusal::Damaged("it cannot be played".to_owned())))
    }

    /// Reads what [`Self::to_bytes`] wrote, in this version of Footlight or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        FORMAT.open(bytes)
    }

    /// Compressed, and the same on every host.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(self)
    }

    /// The name of the title's first file, without its extension.
    pub fn title_name(&self) -> &str {
        &self.owner.name
    }

    /// How long the title had run.
    pub fn time(&self) -> Time {
        self.time
    }

    /// What was on the screen, in at most 192 by 144 pixels.
    pub fn thumbnail(&self) -> &Picture {
        &self.thumbnail
    }
}

/// Does to a copy what a front end is about to do, while the title that it replaces is still there.
fn rehearse(copy: &mut dyn Engine) {
    copy.run_until((copy.now() + REHEARSAL).into());
    copy.desktop();
    copy.cursor();
    copy.take_audio();
}

/// Each pixel is the mean of those that it covers.
fn thumbnail(picture: &Picture, shape: Option<[u32; 2]>) -> Picture {
    if picture.pixels().is_empty() {
        return Picture::default();
    }
    let shape = shape.unwrap_or([picture.width(), picture.height()]);
    let [across, down] = [0, 1].map(|it| f64::from(THUMBNAIL_BOUNDS[it]) / f64::from(shape[it]));
    let scale = across.min(down).min(1.0);
    let [width, height] = shape.map(|side| ((f64::from(side) * scale).round() as u32).max(1));
    let covered = |at: u32, own: u32, whole: u32| {
        let start = at * whole / own;
        start..((at + 1) * whole / own).max(start + 1)
    };
    let mean = |x: u32, y: u32| {
        let (columns, rows) =
            (covered(x, width, picture.width()), covered(y, height, picture.height()));
        let (count, mut sums) = ((columns.len() * rows.len()) as u32, [0; 4]);
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let parts = picture.pixel(x, y).unwrap_or_default().to_be_bytes();
            sums = [0, 1, 2, 3].map(|it| sums[it] + u32::from(parts[it]));
        }
        u32::from_be_bytes(sums.map(|sum| (sum / count) as u8))
    };
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| mean(x, y)));
    Picture::from_pixels(width, height, pixels.collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thumbnail_has_the_shape_of_the_screen_and_blends_its_pixels() {
        let stripes = (0..384 * 100).map(|at| [0xFF00_0000, 0xFFFE_0040][at % 2]).collect();
        let picture = Picture::from_pixels(384, 100, stripes).unwrap();
        assert_eq!(thumbnail(&picture, None), Picture::filled(192, 50, 0xFF7F_0020));
        assert_eq!(thumbnail(&picture, Some([960, 720])), Picture::filled(192, 144, 0xFF7F_0020));
    }
}
