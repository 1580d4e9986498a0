//! The picture: the room, then the actors, then speech.

use footlight_core::{Picture, Point, Rect};

use crate::scene::points;
use crate::{Figure, Game, Monitor, STRIP_WIDTH, Scene, WIDTH};

/// Bits of [`Scene::lights`].
const ROOM_IS_LIT: i32 = 2;
const TORCH_IS_ON: i32 = 4;
const ACTORS_HAVE_COLOURS: i32 = 8;
/// Without their colours, actors are grey, with one of the costume's colours in black.
const GREY: u8 = 8;
const BLACK_IN_THE_DARK: u8 = 12;
/// An actor's pixels in this colour of the room darken what is behind them.
const SHADOW: u8 = 13;
/// In an actor's shadow mode: they all do.
const ALL_SHADOW: u8 = 0x20;
/// How far the screen drops in each frame of shaking.
const SHAKES: [usize; 8] = [0, 2, 4, 2, 0, 4, 6, 2];

fn index(point: Point) -> usize {
    (point.y * WIDTH + point.x) as usize
}

fn slid_into(patch: Rect, view: Rect) -> Rect {
    let left = patch.left.min(view.right.saturating_sub(patch.width())).max(view.left);
    let top = patch.top.min(view.bottom.saturating_sub(patch.height())).max(view.top);
    Rect::sized(Point::new(left, top), patch.width(), patch.height())
}

/// The torch's patch has rounded corners.
fn is_in_beam(patch: Rect, at: Point) -> bool {
    const INSETS: [i32; 8] = [8, 6, 4, 3, 2, 2, 1, 1];
    if !patch.contains(at) {
        return false;
    }
    let from_side = (at.x - patch.left).min(patch.right - 1 - at.x);
    let from_end = (at.y - patch.top).min(patch.bottom - 1 - at.y);
    INSETS.get(from_end as usize).is_none_or(|&inset| from_side >= inset)
}

impl Scene {
    pub fn picture(&self, game: &Game) -> Picture {
        let mut monitor = Monitor::default();
        self.show(game, &mut monitor);
        monitor.into_picture()
    }

    pub fn show(&self, game: &Game, monitor: &mut Monitor) {
        monitor.show(self.screen(game), &self.palette.colours);
        if let Some(transition) = &self.transition {
            transition.apply(monitor.overlay(), self.view);
        }
    }

    pub(crate) fn still_picture(&self, game: &Game) -> Picture {
        let mut monitor = Monitor::default();
        monitor.show(self.screen(game), &self.palette.colours);
        monitor.into_picture()
    }

    /// The number of each pixel's colour.
    fn screen(&self, game: &Game) -> Vec<u8> {
        let mut screen = self.panel.clone();
        let is_shown = !self.is_blank || self.room == 0;
        let view = &mut screen[index(self.view.top_left())..index(Point::new(0, self.view.bottom))];
        view.fill(0);
        if is_shown {
            self.draw_room(&mut screen);
        }
        for (_, figure) in self.figures.iter().filter(|_| is_shown) {
            self.draw_figure(game, figure, &mut screen);
        }
        for (&index, &colour) in &self.speech {
            screen[index] = colour;
        }
        let drop = self.shake.map_or(0, |frames| SHAKES[usize::from(frames) % SHAKES.len()]);
        screen.rotate_right(drop * WIDTH as usize);
        screen[..drop * WIDTH as usize].fill(0);
        screen
    }

    fn draw_room(&self, screen: &mut [u8]) {
        let scroll = self.scroll();
        if self.lights & ROOM_IS_LIT != 0 || self.room == 0 {
            for start in (self.view.top..self.view.bottom).map(|y| Point::new(0, y)) {
                self.canvas.show(start + scroll, &mut screen[index(start)..][..WIDTH as usize]);
            }
        } else if self.lights & TORCH_IS_ON != 0 {
            let torch = slid_into(self.torch, self.view.offset(scroll));
            for point in points(self.view).filter(|&point| is_in_beam(torch, point + scroll)) {
                screen[index(point)] = self.canvas.cell(point + scroll).shown;
            }
        }
    }

    fn draw_figure(&self, game: &Game, figure: &Figure, screen: &mut [u8]) {
        let plane = figure.plane.min(game.room(self.room).map_or(0, |room| room.planes));
        let (mask, scroll) = (plane.checked_sub(1).map_or(0, |bit| 1 << bit), self.scroll());
        // The engine reports a damaged costume when it is put on. What can be read of it is shown.
        let _ = figure.paint(game, |place, own, colour| {
            if self.view.contains(place - scroll) && self.canvas.cell(place).planes & mask == 0 {
                let pixel = &mut screen[index(place - scroll)];
                *pixel = if self.lights & ACTORS_HAVE_COLOURS == 0 {
                    if own == BLACK_IN_THE_DARK { 0 } else { GREY }
                } else if colour == SHADOW || figure.shadow_mode & ALL_SHADOW != 0 {
                    self.palette.shadows[usize::from(*pixel)]
                } else {
                    colour
                };
            }
        });
    }

    /// The actors that were last drawn in the strip and the rows of a place in the room.
    pub fn actors_at(&self, game: &Game, point: Point) -> impl Iterator<Item = usize> {
        self.actor_areas(game).filter(move |(_, area)| area.contains(point)).map(|(actor, _)| actor)
    }

    /// Each actor that is drawn, with the whole strips that it covers.
    pub fn actor_areas(&self, game: &Game) -> impl Iterator<Item = (usize, Rect)> {
        self.figures.iter().filter_map(|(number, figure)| {
            let mut bounds: Option<Rect> = None;
            let _ = figure.paint(game, |place, _, _| {
                let left = place.x.div_euclid(STRIP_WIDTH) * STRIP_WIDTH;
                let pixel = Rect::sized(Point::new(left, place.y), STRIP_WIDTH, 2);
                bounds = Some(bounds.map_or(pixel, |bounds| bounds.union(pixel)));
            });
            Some((*number, bounds?))
        })
    }
}
