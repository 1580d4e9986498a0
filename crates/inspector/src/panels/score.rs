//! The score: tracks down, frames across, and the playhead.

use std::ops::RangeInclusive;

use egui::ecolor::Hsva;
use egui::{
    Align, Color32, Painter, Pos2, Rect, ScrollArea, Sense, Shape, Slider, Stroke, Ui, pos2, vec2,
};
use footlight_runtime::inspection::{Inspection, Score, Span};

use crate::Link;
use crate::widgets::{AMBER, BLUE, PADDING, ROW, SMALL, visible, write};

/// The width of the tracks' names, and the height of the markers and the frames' numbers.
const MARGIN: egui::Vec2 = vec2(68.0, 2.0 * ROW);
const FRAME_WIDTHS: RangeInclusive<f32> = 1.0..=48.0;
/// The frames' numbers are at least so far apart.
const BETWEEN_NUMBERS: f32 = 45.0;

pub struct ScoreGrid {
    score: Option<Score>,
    frame_width: f32,
    /// The view follows the playhead only when that moves, so that it can be scrolled away.
    playhead: u32,
}

impl Default for ScoreGrid {
    fn default() -> Self {
        Self { score: None, frame_width: 10.0, playhead: 0 }
    }
}

/// Where things are on the screen.
struct Grid {
    origin: Pos2,
    frame_width: f32,
    /// What is in view of the cells, without the margins.
    cells: Rect,
}

impl ScoreGrid {
    pub fn forget(&mut self) {
        self.score = None;
    }

    pub fn show(&mut self, ui: &mut Ui, title: &dyn Inspection) -> Option<Link> {
        let (score, playhead) =
            (&*self.score.get_or_insert_with(|| title.score()), title.playhead());
        let mut must_follow = std::mem::replace(&mut self.playhead, playhead) != playhead;
        ui.horizontal(|ui| {
            let zoom = Slider::new(&mut self.frame_width, FRAME_WIDTHS).logarithmic(true);
            must_follow |= ui.add(zoom.show_value(false)).on_hover_text("Zoom").changed();
            ui.label(format!("Frame {playhead} of {}", score.frames));
            ui.add(egui::Label::new(egui::RichText::new(&score.name).weak()).truncate());
        });
        let frame_width = self.frame_width;
        let area = ScrollArea::both().id_salt("score").auto_shrink(false).animated(false);
        let shown = area.show_viewport(ui, |ui, view| {
            let size = vec2(frame_width * score.frames as f32, ROW * score.tracks.len() as f32);
            let size = (size + MARGIN).max(view.size());
            let (whole, response) = ui.allocate_exact_size(size, Sense::CLICK);
            let view = view.translate(whole.min.to_vec2());
            let cells = Rect::from_min_max(view.min + MARGIN, view.max);
            let grid = Grid { origin: whole.min + MARGIN, frame_width, cells };
            grid.paint_tracks(ui, score);
            grid.paint_ruler(ui, score, playhead);
            if must_follow && !cells.x_range().contains(grid.middle(playhead)) {
                let x = grid.middle(playhead);
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(x..=x, view.y_range()),
                    Some(Align::Center),
                );
            }
            let Span { frames, label, asset } = grid.span_at(score, response.hover_pos()?)?;
            let hint = format!("{label}\nFrames {} to {}", frames.start(), frames.end());
            asset.filter(|_| response.on_hover_text_at_pointer(hint).clicked()).map(Link::Asset)
        });
        shown.inner
    }
}

impl Grid {
    fn left(&self, frame: u32) -> f32 {
        self.origin.x + self.frame_width * (frame as f32 - 1.0)
    }

    fn middle(&self, frame: u32) -> f32 {
        self.left(frame) + self.frame_width / 2.0
    }

    fn frame_at(&self, x: f32) -> u32 {
        ((x - self.origin.x) / self.frame_width) as u32 + 1
    }

    fn span_at<'a>(&self, score: &'a Score, place: Pos2) -> Option<&'a Span> {
        let track = score.tracks.get(((place.y - self.origin.y) / ROW) as usize)?;
        let span = track.spans.iter().find(|span| span.frames.contains(&self.frame_at(place.x)));
        span.filter(|_| self.cells.contains(place))
    }

    fn paint_tracks(&self, ui: &Ui, score: &Score) {
        let (cells, visuals) = (self.cells, ui.visuals());
        let rows = ui.painter().with_clip_rect(cells.with_min_x(cells.left() - MARGIN.x));
        let painter = ui.painter().with_clip_rect(cells);
        let [first, last] = [cells.left(), cells.right()].map(|x| self.frame_at(x));
        let stretch = cells.translate(-self.origin.to_vec2()).y_range();
        for index in visible(stretch, ROW, score.tracks.len()) {
            let (track, top) = (&score.tracks[index], self.origin.y + ROW * index as f32);
            let row = Rect::from_x_y_ranges(rows.clip_rect().x_range(), top..=top + ROW);
            if index % 2 == 0 {
                rows.rect_filled(row, 0.0, visuals.text_color().gamma_multiply(0.04));
            }
            write(&rows, row.with_max_x(cells.left()), &track.name, SMALL, visuals.text_color());
            let passed = track.spans.partition_point(|span| *span.frames.end() < first);
            for span in track.spans[passed..].iter().take_while(|it| *it.frames.start() <= last) {
                self.paint_span(&painter, row, span);
            }
        }
    }

    fn paint_span(&self, painter: &Painter, row: Rect, span: &Span) {
        let (left, right) = (self.left(*span.frames.start()), self.left(span.frames.end() + 1));
        let gap = if right - left > 3.0 { 1.0 } else { 0.0 };
        let bar = Rect::from_x_y_ranges(left..=right - gap, row.y_range().shrink(1.0));
        let bar = bar.intersect(self.cells.expand2(vec2(0.0, ROW)));
        painter.rect_filled(bar, 0.0, tint(span));
        if bar.width() > 3.0 * PADDING {
            write(painter, bar, &span.label, SMALL, Color32::from_gray(0xF0));
        }
    }

    fn paint_ruler(&self, ui: &Ui, score: &Score, playhead: u32) {
        let (cells, weak) = (self.cells, ui.visuals().weak_text_color());
        let painter = ui.painter().with_clip_rect(cells.with_min_y(cells.top() - MARGIN.y));
        let [first, last] = [cells.left(), cells.right()].map(|x| self.frame_at(x));
        let strip = |left: f32, right: f32, rows_up: f32| {
            let top = cells.top() - ROW * rows_up;
            Rect::from_x_y_ranges(left..=right, top..=top + ROW)
        };
        let is_roomy = |step: &u32| *step as f32 * self.frame_width >= BETWEEN_NUMBERS;
        let step = [1, 5, 10, 25].into_iter().find(is_roomy).unwrap_or(50);
        for frame in (first / step * step..=last.min(score.frames)).step_by(step as usize) {
            let area = strip(self.left(frame.max(1)), self.left(frame + step), 1.0);
            painter.vline(area.left(), area.y_range().shrink(3.0), Stroke::new(1.0, weak));
            write(&painter, area, &frame.max(1).to_string(), SMALL, weak);
        }
        // The marker that is in force at the left edge stays there.
        let passed = score.markers.partition_point(|(frame, _)| *frame <= first).saturating_sub(1);
        let markers = score.markers.iter().enumerate().skip(passed);
        for (index, (frame, name)) in markers.take_while(|(_, (frame, _))| *frame <= last) {
            let next = score.markers.get(index + 1).map_or(cells.right(), |it| self.left(it.0));
            let area = strip(self.left(*frame).max(cells.left()), next, 2.0);
            painter.vline(self.left(*frame) + 1.0, area.y_range(), Stroke::new(2.0, BLUE));
            write(&painter, area, name, SMALL, BLUE);
        }
        let (x, top) = (self.middle(playhead), cells.top());
        painter.vline(x, cells.y_range(), Stroke::new(2.0, AMBER));
        let head = vec![pos2(x - 5.0, top - 8.0), pos2(x + 5.0, top - 8.0), pos2(x, top)];
        painter.add(Shape::convex_polygon(head, AMBER, Stroke::NONE));
    }
}

/// An asset has one colour throughout, and its neighbours in the cast have others.
fn tint(span: &Span) -> Color32 {
    const GOLDEN_RATIO: f32 = 0.618_034;
    span.asset.map_or(Color32::from_gray(0x55), |asset| {
        Hsva::new((asset.number as f32 * GOLDEN_RATIO).fract(), 0.7, 0.2, 1.0).into()
    })
}
