//! Words over the stage, while the title plays on.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Align2, Area, Context, CursorIcon, Frame, Id, Margin, Rect, Response, Sense, vec2};

use super::theme::PANEL;
use super::tidy;

const SHOWN_FOR: Duration = Duration::from_secs(8);
const FLASHED_FOR: Duration = Duration::from_secs(3);
/// Standard error has them all.
const MOST_WAITING: usize = 8;
const MARGIN: f32 = 10.0;

#[derive(Default)]
pub struct Notices {
    /// Alerts and warnings, of which the first is shown along the foot.
    waiting: VecDeque<String>,
    expiry: Option<Instant>,
    /// What the player has just done, in the top corner, and until when.
    flash: Option<(String, Instant)>,
    changed: bool,
}

impl Notices {
    pub fn post(&mut self, text: &str) {
        let text = tidy(text);
        if self.waiting.len() < MOST_WAITING && !self.waiting.contains(&text) {
            self.waiting.push_back(text);
            self.changed = true;
        }
    }

    pub fn flash(&mut self, text: String) {
        (self.flash, self.changed) = (Some((text, Instant::now() + FLASHED_FOR)), true);
    }

    pub(super) fn clear(&mut self) {
        *self = Self { changed: true, ..Self::default() };
    }

    /// Lets time pass. Says whether they must be shown again.
    pub(super) fn take_change(&mut self, now: Instant) -> bool {
        if self.expiry.is_some_and(|expiry| expiry <= now) {
            self.dismiss();
        }
        if !self.waiting.is_empty() {
            self.expiry.get_or_insert(now + SHOWN_FOR);
        }
        self.changed |= self.flash.take_if(|(_, expiry)| *expiry <= now).is_some();
        std::mem::take(&mut self.changed)
    }

    pub(super) fn next_change(&self) -> Option<Instant> {
        let flash = self.flash.as_ref().map(|(_, expiry)| *expiry);
        [self.expiry, flash, self.changed.then(Instant::now)].into_iter().flatten().min()
    }

    pub(super) fn show(&mut self, context: &Context, stage: Rect) {
        let within = if stage.is_positive() { stage } else { context.content_rect() };
        let within = within.shrink(MARGIN);
        if let Some((text, _)) = &self.flash {
            let area = Area::new(Id::new("flash")).interactable(false);
            bubble(context, area, Align2::LEFT_TOP, within, text);
        }
        let Some(text) = self.waiting.front() else { return };
        let text = match self.waiting.len() - 1 {
            0 => text.clone(),
            more => format!("{text}\nClick for {more} more."),
        };
        let area = Area::new(Id::new("notice")).sense(Sense::CLICK);
        let response = bubble(context, area, Align2::CENTER_BOTTOM, within, &text);
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            self.dismiss();
        }
    }

    fn dismiss(&mut self) {
        self.waiting.pop_front();
        (self.expiry, self.changed) = (None, true);
    }
}

fn bubble(context: &Context, area: Area, corner: Align2, within: Rect, text: &str) -> Response {
    let frame = Frame::new()
        .fill(PANEL.gamma_multiply(0.94))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(10, 6));
    let area = area.fade_in(false).constrain_to(within).anchor(corner, vec2(0.0, 0.0));
    let shown = area.show(context, |ui| {
        ui.set_max_width(within.width().max(0.0));
        frame.show(ui, |ui| ui.label(text));
    });
    shown.response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_distinct_notice_has_its_own_time() {
        let (mut notices, start) = (Notices::default(), Instant::now());
        ["a", "b", "a"].into_iter().for_each(|text| notices.post(text));
        assert!(notices.take_change(start));
        assert!(!notices.take_change(start + SHOWN_FOR / 2));
        assert!(notices.take_change(start + SHOWN_FOR));
        assert_eq!(notices.waiting, ["b"]);
        assert_eq!(notices.next_change(), Some(start + SHOWN_FOR * 2));
    }
}
