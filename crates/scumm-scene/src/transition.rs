//! How one room's picture gives way to the next.

use footlight_core::{Picture, Point, Rect};
use serde::{Deserialize, Serialize};

use crate::{STRIP_WIDTH, WIDTH};

/// The order of pixels is on a scale up to this.
const WHOLE: i32 = 1024;
const WIPE_JIFFIES: i32 = 15;
const SLOW_JIFFIES: i32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Pattern {
    /// A box that closes on the middle, or opens from it.
    Iris {
        opens: bool,
    },
    /// Blocks, from the top left or the bottom right corner.
    Corner {
        reversed: bool,
    },
    Curtains,
    /// Blocks of this width and height, at random.
    Dissolve(i32, i32),
    /// The new picture pushes the old one this way.
    Push(i32, i32),
}

/// By the number that scripts use. Any other is a plain cut.
const PATTERNS: [(u8, Pattern); 13] = [
    (1, Pattern::Iris { opens: false }),
    (2, Pattern::Corner { reversed: false }),
    (3, Pattern::Corner { reversed: true }),
    (4, Pattern::Curtains),
    (5, Pattern::Iris { opens: true }),
    (6, Pattern::Iris { opens: true }),
    (128, Pattern::Dissolve(8, 8)),
    (130, Pattern::Push(1, 0)),
    (131, Pattern::Push(-1, 0)),
    (132, Pattern::Push(0, 1)),
    (133, Pattern::Push(0, -1)),
    (134, Pattern::Dissolve(1, 1)),
    (135, Pattern::Dissolve(1, 200)),
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Transition {
    from: Picture,
    pattern: Pattern,
    elapsed: i32,
}

impl Transition {
    pub fn new(effect: u8, from: impl FnOnce() -> Picture) -> Option<Self> {
        let (_, pattern) = PATTERNS.into_iter().find(|(number, _)| *number == effect)?;
        Some(Self { from: from(), pattern, elapsed: 0 })
    }

    pub fn is_coherent(&self) -> bool {
        (0..self.length()).contains(&self.elapsed) && PATTERNS.iter().any(|it| it.1 == self.pattern)
    }

    fn length(&self) -> i32 {
        match self.pattern {
            Pattern::Dissolve(..) | Pattern::Push(..) => SLOW_JIFFIES,
            _ => WIPE_JIFFIES,
        }
    }

    /// Says whether it is over.
    pub fn pass_jiffy(&mut self) -> bool {
        self.elapsed += 1;
        self.elapsed >= self.length()
    }

    /// Puts back what is still to be seen of the old picture within `view`.
    pub fn apply(&self, picture: &mut Picture, view: Rect) {
        let (progress, new) = (self.elapsed * WHOLE / self.length(), picture.clone());
        for y in view.top..view.bottom {
            for x in 0..WIDTH {
                let (is_new, source) = self.source(Point::new(x, y), view, progress);
                let pixel =
                    if is_new { &new } else { &self.from }.pixel(source.x as u32, source.y as u32);
                picture.pixels_mut()[(y * WIDTH + x) as usize] = pixel.unwrap_or_default();
            }
        }
    }

    fn source(&self, point: Point, view: Rect, progress: i32) -> (bool, Point) {
        let block = |offset: i32, size: i32| {
            (offset / STRIP_WIDTH * STRIP_WIDTH + STRIP_WIDTH / 2) * WHOLE / size
        };
        let (across, down) = (block(point.x, WIDTH), block(point.y - view.top, view.height()));
        let inwards = |place: i32| 2 * place.min(WHOLE - place);
        let reverse = |order: i32, reversed| if reversed { WHOLE - order } else { order };
        let order = match self.pattern {
            Pattern::Iris { opens } => reverse(inwards(across).min(inwards(down)), opens),
            Pattern::Corner { reversed } => reverse(across.max(down), reversed),
            Pattern::Curtains => inwards(across),
            Pattern::Dissolve(width, height) => scatter(point.y / height * WIDTH + point.x / width),
            Pattern::Push(x, y) => {
                let whole = Point::new(x * WIDTH, y * view.height());
                let old =
                    point - Point::new(whole.x * progress / WHOLE, whole.y * progress / WHOLE);
                return if view.contains(old) { (false, old) } else { (true, old + whole) };
            }
        };
        (order < progress, point)
    }
}

fn scatter(number: i32) -> i32 {
    const GOLDEN: u32 = 0x9E37_79B9;
    let mixed = (number as u32).wrapping_mul(GOLDEN);
    ((mixed ^ mixed >> 15).wrapping_mul(GOLDEN) >> 22) as i32
}
