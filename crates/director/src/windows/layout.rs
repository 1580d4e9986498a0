//! Where the windows and their parts are on the screen.

use std::rc::Rc;

use director_stage::{Image, LONGEST_SIDE};
use footlight_core::{Placement, Point, Rect};
use lingo::Str;

use super::menus::MenuLayout;
use super::settings::{self, Style};
use super::{SCREEN, STAGE, SizeState, WindowId};
use crate::Vm;

pub(super) const TITLE_HEIGHT: i32 = 18;
/// A window that can be resized has a strip below its movie, which ends in the grip.
const FOOT_HEIGHT: i32 = 10;
const GRIP_WIDTH: i32 = 16;
const BOX_SIDE: i32 = 12;
const BOX_GAP: i32 = 3;

/// Everything that the user sees.
#[derive(Hash)]
pub struct Layout {
    /// From back to front.
    pub(super) panes: Vec<Pane>,
    pub(super) menus: Option<MenuLayout>,
    /// The part of the screen that holds it all.
    pub(super) extent: Rect,
    stage: Placement,
}

/// A window that shows.
#[derive(Hash)]
pub(super) struct Pane {
    pub window: WindowId,
    pub content: Rect,
    pub placement: Placement,
    /// The stage has none, for it is framed by the front end, and nor has a window with a mask.
    pub style: Option<Style>,
    /// The window's shape.
    pub mask: Option<Rc<Image>>,
    /// The part of the content by which the window can be dragged.
    drag_region: Option<Rc<Image>>,
    pub title: Str,
    pub is_active: bool,
    is_modal: bool,
    /// Of the movie's picture.
    revision: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Part {
    Content,
    TitleBar,
    CloseBox,
    ZoomBox,
    MinimizeBox,
    Grip,
    Border,
}

/// As Director keeps its rectangles.
pub(super) fn in_16_bits(Rect { left, top, right, bottom }: Rect) -> Rect {
    let edge = |edge: i32| edge.clamp(i16::MIN.into(), i16::MAX.into());
    Rect::new(edge(left), edge(top), edge(right), edge(bottom))
}

/// Small enough to make a picture of.
pub(super) fn bounded(rect: Rect) -> Rect {
    let rect = in_16_bits(rect);
    let side = |side: i32| side.clamp(0, LONGEST_SIDE as i32);
    Rect::sized(rect.top_left(), side(rect.width()), side(rect.height()))
}

/// The content of a window whose frame fills the screen.
pub(super) fn largest_rect(vm: &Vm, id: WindowId) -> Rect {
    let frame = frame_around(SCREEN, (id != STAGE).then(|| settings::style(vm, id)));
    let Rect { left, top, right, bottom } = SCREEN;
    let inset = |edge: i32, outer: i32| edge + (edge - outer);
    Rect::new(
        inset(left, frame.left),
        inset(top, frame.top),
        inset(right, frame.right),
        inset(bottom, frame.bottom),
    )
}

fn frame_around(content: Rect, style: Option<Style>) -> Rect {
    let Some(style) = style else { return content };
    let border = i32::from(style.border);
    let above = if style.title_bar { TITLE_HEIGHT } else { 0 };
    let below = if style.resizable { FOOT_HEIGHT } else { 0 };
    let Rect { left, top, right, bottom } = content;
    Rect::new(left - border, top - above - border, right + border, bottom + below + border)
}

impl Pane {
    fn of(vm: &Vm, id: WindowId) -> Option<Self> {
        let host = &vm.host;
        let window = host.windows.get(id).filter(|window| window.visible)?;
        let mask = |path| settings::mask(vm, id, path).filter(|_| id != STAGE);
        let (mask, drag_region) = (mask(&settings::MASK), mask(&settings::DRAG_REGION));
        let mut style = (id != STAGE && mask.is_none()).then(|| settings::style(vm, id));
        let mut content = host.window_rect(id);
        if let Some(style) = style.as_mut().filter(|_| window.size_state == SizeState::Minimized) {
            (content.bottom, style.resizable) = (content.top, false);
        }
        Some(Self {
            window: id,
            content,
            placement: host.placement(id),
            style,
            mask,
            drag_region,
            title: settings::get(vm, id, &["title"]).as_str().cloned().unwrap_or_default(),
            is_active: host.windows.focus == id,
            is_modal: window.modal,
            revision: host.movie_in(id)?.stage.revision(),
        })
    }

    pub fn frame(&self) -> Rect {
        frame_around(self.content, self.style)
    }

    /// The parts of the frame, each in front of those before it.
    pub fn parts(&self) -> Vec<(Part, Rect)> {
        let Rect { left, top, right, bottom } = self.content;
        let mut parts = vec![(Part::Border, self.frame())];
        let Some(style) = self.style.filter(|style| style.title_bar) else { return parts };
        parts.push((Part::TitleBar, Rect::new(left, top - TITLE_HEIGHT, right, top)));
        let boxes = [
            (Part::CloseBox, style.close_box),
            (Part::ZoomBox, style.zoom_box),
            (Part::MinimizeBox, style.minimize_box),
        ];
        let lefts = (1..).map(|place| right - place * (BOX_SIDE + BOX_GAP));
        let shown = boxes.into_iter().filter(|(_, shows)| *shows).zip(lefts);
        for ((part, _), x) in shown.filter(|(_, x)| *x >= left) {
            let corner = Point::new(x, top - BOX_SIDE - BOX_GAP);
            parts.push((part, Rect::sized(corner, BOX_SIDE, BOX_SIDE)));
        }
        if style.resizable {
            let grip_left = left.max(right - GRIP_WIDTH);
            parts.push((Part::Grip, Rect::new(grip_left, bottom, right, bottom + FOOT_HEIGHT)));
        }
        parts
    }

    /// Whether a mask that lies at the top left of the content is black at a point of the content.
    pub fn is_in(&self, mask: &Image, point: Point) -> bool {
        let Point { x, y } = point - self.content.top_left();
        mask.bitmap().is_ok_and(|mask| director_stage::is_set(mask, x as u32, y as u32))
    }

    fn part_at(&self, point: Point) -> Option<Part> {
        if self.content.contains(point) {
            let drags = self.drag_region.as_ref().is_some_and(|region| self.is_in(region, point));
            let is_there = self.mask.as_ref().is_none_or(|mask| self.is_in(mask, point));
            return is_there.then_some(if drags { Part::TitleBar } else { Part::Content });
        }
        self.parts().into_iter().rfind(|(_, rect)| rect.contains(point)).map(|(part, _)| part)
    }
}

impl Layout {
    pub fn of(vm: &Vm) -> Self {
        let windows = &vm.host.windows;
        let mut panes: Vec<_> = windows.order.iter().filter_map(|&id| Pane::of(vm, id)).collect();
        panes.sort_by_key(|pane| (pane.is_modal, pane.style.is_some_and(|style| style.floats)));
        let stage_rect = vm.host.window_rect(STAGE);
        let menus = MenuLayout::of(vm, stage_rect);
        let is_on_screen = stage_rect.intersection(SCREEN).is_some();
        let reach = if is_on_screen { SCREEN.union(stage_rect) } else { stage_rect };
        let frames = panes.iter().filter_map(|pane| pane.frame().intersection(reach));
        let frames = frames.chain(menus.iter().map(MenuLayout::extent));
        let needed = frames.reduce(Rect::union).unwrap_or(stage_rect);
        let extent = windows.hold.and_then(|hold| hold.extent).unwrap_or(needed);
        Self { panes, menus, extent: bounded(extent), stage: vm.host.placement(STAGE) }
    }

    /// Whether there is nothing to see but the stage at its own size.
    pub fn is_plain(&self) -> bool {
        let Placement { own, area } = self.stage_placement();
        own == area
            && self.stage.area == self.extent
            && self.menus.is_none()
            && matches!(self.panes[..], [Pane { window: STAGE, .. }])
    }

    /// Where the stage is in the picture of it all.
    pub fn stage_placement(&self) -> Placement {
        let area = self.stage.area.offset(Point::default() - self.extent.top_left());
        Placement { area, ..self.stage }
    }

    /// The windows that show, from back to front.
    pub fn windows(&self) -> impl DoubleEndedIterator<Item = WindowId> {
        self.panes.iter().map(|pane| pane.window)
    }

    pub fn front(&self) -> WindowId {
        self.windows().next_back().unwrap_or(STAGE)
    }

    /// The window that keeps the user from all the others.
    pub(super) fn modal(&self) -> Option<WindowId> {
        self.panes.last().filter(|pane| pane.is_modal).map(|pane| pane.window)
    }

    /// What takes the mouse at a point. The stage has whatever lies outside every window.
    pub(super) fn part_at(&self, point: Point) -> Option<(WindowId, Part)> {
        let mut front_first = self.panes.iter().rev();
        let found = front_first.find_map(|pane| Some((pane.window, pane.part_at(point)?)));
        let (window, part) = found.unwrap_or((STAGE, Part::Content));
        self.modal().is_none_or(|modal| modal == window).then_some((window, part))
    }

    pub(super) fn is_on_menus(&self, point: Point) -> bool {
        self.menus.as_ref().is_some_and(|menus| menus.takes(point))
    }
}
