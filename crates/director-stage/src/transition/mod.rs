//! A transition from one picture of the stage to the next.

mod effect;
mod scatter;

use std::cell::OnceCell;
use std::rc::Rc;

use director_formats::cast::Transition;
use effect::{Cell, Effect, Moment, Origin};
use footlight_core::{Picture, Point, Rect};
use serde::{Deserialize, Serialize};

use crate::draw::pixel::COLOR;

/// How far something has gone, from 0 to [`Self::WHOLE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fraction(u32);

impl Fraction {
    const WHOLE: u32 = 1 << 16;

    /// Never more than the whole.
    pub fn new(part: u64, whole: u64) -> Self {
        let scaled = (u128::from(part) * u128::from(Self::WHOLE)).checked_div(whole.into());
        Self(scaled.map_or(Self::WHOLE, |scaled| scaled.min(Self::WHOLE.into()) as u32))
    }

    /// Rounded down.
    pub fn of(self, amount: i32) -> i32 {
        (i64::from(amount) * i64::from(self.0) / i64::from(Self::WHOLE)) as i32
    }
}

/// A transition that is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Passage {
    pub transition: Transition,
    /// Outside it the new picture is shown from the start.
    pub area: Rect,
    pub old: Rc<Picture>,
    pub progress: Fraction,
    /// For a dissolve, when each pixel of the area has its turn.
    #[serde(skip)]
    pub turns: Rc<OnceCell<Vec<u32>>>,
}

/// Whether this is the number of one of Director's own transitions.
pub fn is_transition(kind: u8) -> bool {
    Effect::numbered(kind).is_some()
}

impl Passage {
    pub fn picture(&self, new: &Picture) -> Picture {
        let mut shown = new.clone();
        let stage = Rect::new(0, 0, new.width() as i32, new.height() as i32);
        let effect = Effect::numbered(self.transition.kind);
        let Some((effect, area)) = effect.zip(self.area.intersection(stage)) else { return shown };
        let moment = Moment {
            size: Point::new(area.width(), area.height()),
            chunk: self.transition.chunk_size.max(1).into(),
            progress: self.progress,
        };
        if let Effect::Dissolve(cell) = effect
            && (self.old.width(), self.old.height()) == (new.width(), new.height())
        {
            self.dissolve(cell, area, &moment, &mut shown);
            return shown;
        }
        let read = |picture: &Picture, within: Point| {
            let Point { x, y } = area.top_left() + within;
            picture.pixel(x as u32, y as u32).unwrap_or_default()
        };
        let rows = shown.pixels_mut().chunks_mut(new.width() as usize).skip(area.top as usize);
        for (y, row) in (0..area.height()).zip(rows) {
            for (x, pixel) in (0..area.width()).zip(&mut row[area.left as usize..]) {
                *pixel = match effect.origin(Point::new(x, y), &moment) {
                    Origin::Old(point) => read(&self.old, point),
                    Origin::New(point) => read(new, point),
                    Origin::Outline => read(&self.old, Point::new(x, y)) ^ COLOR,
                };
            }
        }
        shown
    }

    /// Puts the old picture back wherever its turn is still to come.
    fn dissolve(&self, cell: Cell, area: Rect, moment: &Moment, shown: &mut Picture) {
        let turns = self.turns.get_or_init(|| {
            let row = |y| (0..area.width()).map(move |x| cell.turn(Point::new(x, y), moment).0);
            (0..area.height()).flat_map(row).collect()
        });
        let done = moment.progress.of(cell.turn(Point::default(), moment).1) as u32;
        let width = shown.width() as usize;
        for (y, turns) in (area.top as usize..).zip(turns.chunks(area.width() as usize)) {
            let start = y * width + area.left as usize;
            let pixels = shown.pixels_mut()[start..].iter_mut().zip(&self.old.pixels()[start..]);
            for ((pixel, &old), &turn) in pixels.zip(turns) {
                *pixel = if turn < done { *pixel } else { old };
            }
        }
    }
}
