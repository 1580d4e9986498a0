//! `zoomBox`: outlines that grow from one sprite's rectangle to another's, as in the Finder.

use director_formats::cast::LineDirection;
use director_formats::{Ink, Shape, ShapeKind};
use director_stage::{Content, Layer};
use footlight_core::{Rect, Time};
use serde::{Deserialize, Serialize};

use super::scene::draw_under;
use crate::task::Task;
use crate::{Flow, Vm};

const STEPS: i32 = 8;
/// How many outlines show at once.
const TRAIL: i32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct ZoomBox {
    from: Rect,
    to: Rect,
    pause: Time,
    step: i32,
}

impl ZoomBox {
    /// The last sprite is looked for in this frame, and then in the next.
    pub fn between(vm: &Vm, first: u16, last: u16, pause: Time) -> Option<Task> {
        let movie = &vm.host.movie;
        let shown =
            |number| movie.channels.get(number).has_picture().then(|| movie.sprite_rect(number));
        let coming = || movie.file.score.sprite(movie.playhead.frame + 1, last);
        let to = shown(last).or_else(|| coming().map(|cell| movie.casts.upright_rect(cell)))?;
        Some(Task::ZoomBox(Self { from: shown(first)?, to, pause, step: 0 }))
    }

    pub fn resume(mut self, vm: &mut Vm) -> Flow {
        let showing = (self.step + 1 - TRAIL).max(0)..=self.step.min(STEPS);
        let outlines: Vec<Layer> = showing.map(|step| self.outline(step)).collect();
        let is_over = outlines.is_empty();
        draw_under(vm, outlines);
        if is_over {
            return Flow::DONE;
        }
        self.step += 1;
        Flow::TaskThen(Task::Sleep(vm.clock + self.pause), Task::ZoomBox(self))
    }

    fn outline(&self, step: i32) -> Layer {
        let edge = |edge: fn(&Rect) -> i32| {
            let (from, to) = (i64::from(edge(&self.from)), i64::from(edge(&self.to)));
            (from + (to - from) * i64::from(step) / i64::from(STEPS)) as i32
        };
        let rect = Rect::new(
            edge(|it| it.left),
            edge(|it| it.top),
            edge(|it| it.right),
            edge(|it| it.bottom),
        );
        let shape = Shape {
            kind: ShapeKind::Rect,
            rect,
            pattern: 1,
            fore_color: u8::MAX,
            back_color: 0,
            filled: false,
            line_size: 1,
            line_direction: LineDirection::Falling,
        };
        // No sprite has a key this high.
        let key = u64::MAX - step as u64;
        Layer { ink: Ink::Reverse, ..Layer::new(key, Content::Shape(shape), rect) }
    }
}
