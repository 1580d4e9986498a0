//! All that is on show, and what scripts can paint.

use std::collections::BTreeMap;

use footlight_core::{Picture, Point, Rect};
use serde::{Deserialize, Serialize};

use crate::canvas::Canvas;
use crate::transition::Transition;
use crate::{
    Actor, Bitmap, Camera, CameraRules, Error, Figure, Floor, Game, HEIGHT, Palette, Prop,
    STRIP_WIDTH, Surroundings, WIDTH, are_plausible,
};

/// There is no actor 0.
pub const ACTORS: usize = 13;
pub(crate) const SCREEN: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    /// As scripts and actors know it.
    pub room_alias: u8,
    pub actors: Vec<Actor>,
    pub floor: Floor,
    pub camera: Camera,
    pub palette: Palette,
    /// The bits of the scripts' variable for lights.
    pub lights: i32,
    /// Where the room can be seen in the dark.
    pub torch: Rect,
    /// How many frames the screen has been shaking.
    pub shake: Option<u8>,
    /// As it is stored, or 0.
    pub(crate) room: u8,
    pub(crate) props: Vec<Prop>,
    pub(crate) to_draw: Vec<u16>,
    pub(crate) canvas: Canvas,
    /// The part of the screen that shows the room.
    pub(crate) view: Rect,
    /// The whole screen. Only what is outside the view is seen.
    pub(crate) panel: Vec<u8>,
    /// Over everything, by its place on the screen.
    pub(crate) speech: BTreeMap<usize, u8>,
    /// Each with its actor's number, from the back to the front.
    pub(crate) figures: Vec<(usize, Figure)>,
    pub(crate) is_blank: bool,
    pub(crate) transition: Option<Transition>,
    /// What was on show when the room was left, for a transition to start from.
    parting: Option<Picture>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            room_alias: 0,
            actors: vec![Actor::default(); ACTORS],
            floor: Floor::default(),
            camera: Camera::default(),
            palette: Palette::default(),
            lights: 0,
            torch: Rect::default(),
            shake: None,
            room: 0,
            props: Vec::new(),
            to_draw: Vec::new(),
            canvas: Canvas::new(WIDTH),
            view: Rect::new(0, 16, WIDTH, 144),
            panel: vec![0; (WIDTH * HEIGHT) as usize],
            speech: BTreeMap::new(),
            figures: Vec::new(),
            is_blank: false,
            transition: None,
            parting: None,
        }
    }
}

impl Scene {
    /// Whether one that has been loaded has all that is looked up in it, and numbers in range.
    pub fn is_coherent(&self) -> bool {
        let Rect { left, top, right, bottom } = self.view;
        let is_placed = |(actor, Figure { feet, .. }): &(usize, Figure)| {
            *actor < ACTORS && are_plausible(&[feet.x, feet.y])
        };
        (left, right) == (0, WIDTH)
            && [0, top, bottom, HEIGHT].is_sorted()
            && self.actors.len() == ACTORS
            && self.actors.iter().all(Actor::is_coherent)
            && self.camera.is_coherent()
            && self.figures.iter().all(is_placed)
            && self.panel.len() == (WIDTH * HEIGHT) as usize
            && self.speech.keys().all(|&place| place < self.panel.len())
            && self.canvas.is_coherent()
            && self.palette.is_coherent()
            && self.transition.as_ref().is_none_or(Transition::is_coherent)
    }

    pub fn room(&self) -> u8 {
        self.room
    }

    pub fn view(&self) -> Rect {
        self.view
    }

    /// What to add to a place on the screen to get that in the room.
    pub fn scroll(&self) -> Point {
        Point::new(self.camera.left(), -self.view.top)
    }

    pub fn set_view(&mut self, top: i32, bottom: i32) {
        let top = top.clamp(0, HEIGHT);
        self.view = Rect::new(0, top, WIDTH, bottom.clamp(top, HEIGHT));
        self.panel.fill(0);
        self.spoil();
    }

    /// Has the whole room drawn afresh.
    pub fn spoil(&mut self) {
        self.canvas.stale.fill(true);
    }

    pub fn cast<'a>(&'a mut self, game: &'a Game) -> (&'a mut [Actor], Surroundings<'a>) {
        (&mut self.actors, Surroundings { game, floor: &self.floor, room: self.room_alias })
    }

    /// Room 0 is none. The new room's actors are not shown yet.
    pub fn enter_room(&mut self, game: &Game, alias: u8, number: u8) -> Result<(), Error> {
        let room = (number != 0).then(|| game.room(number)).transpose()?;
        let width = room.map(|room| room.background.bitmap()).transpose()?.map_or(0, |it| it.width);
        let (actors, around) = self.cast(game);
        actors.iter_mut().for_each(|actor| actor.hide(around));
        (self.room_alias, self.room) = (alias, number);
        self.floor = room.map(|room| room.floor.clone()).unwrap_or_default();
        self.props =
            room.iter().flat_map(|it| &it.objects).map(|it| Prop::new(number, it)).collect();
        self.canvas = Canvas::new(width as i32);
        self.palette.enter(room);
        self.camera.reset();
        self.figures.clear();
        self.to_draw.clear();
        Ok(())
    }

    /// Takes the actors' looks for this frame, and moves their animations on. Gives the sounds
    /// that those ask for.
    pub fn animate(&mut self, game: &Game) -> Vec<u16> {
        let (actors, around) = self.cast(game);
        let order = back_to_front(actors, around.room);
        let (mut figures, mut sounds) = (Vec::new(), Vec::new());
        for number in order {
            if let Some((figure, is_sound_due)) = actors[number].take_figure(around) {
                figures.push((number, figure));
                sounds.extend(is_sound_due.then_some(actors[number].sound));
            }
        }
        self.figures = figures;
        self.shake = self.shake.map(|frames| frames.wrapping_add(1));
        sounds
    }

    /// Says whether the view has moved.
    pub fn move_camera(&mut self, rules: CameraRules) -> bool {
        let before = self.camera.left();
        self.camera.pass_jiffy(self.actors[self.camera.subject].position.x, rules);
        let left = self.camera.left();
        // What scripts painted is lost as it leaves the view.
        self.canvas.spoil(before..before.max(left - left % STRIP_WIDTH));
        self.canvas.spoil((left + WIDTH + STRIP_WIDTH - 1).min(before + WIDTH)..before + WIDTH);
        left != before
    }

    /// As a room is left: blanks the view, unless `effect` is 0.
    pub fn fade_out(&mut self, game: &Game, effect: u8, next_effect: u8) {
        if effect != 0 && !self.is_blank && self.room != 0 {
            self.transition = Transition::new(effect, || self.picture(game));
            self.is_blank = true;
        }
        self.parting = (next_effect != 0).then(|| self.still_picture(game));
    }

    pub fn fade_in(&mut self, game: &Game, effect: u8) {
        let parting = self.parting.take();
        self.transition = Transition::new(effect, || parting.unwrap_or_else(|| self.picture(game)));
        self.is_blank = false;
    }

    pub fn is_in_transition(&self) -> bool {
        self.transition.is_some()
    }

    pub fn advance_transition(&mut self) {
        self.transition.take_if(|transition| transition.pass_jiffy());
    }

    /// Paints a pixel of the screen. In the view, it stays until its strip is drawn afresh.
    pub fn paint(&mut self, point: Point, colour: u8) {
        let in_room = point + self.scroll();
        if self.view.contains(point) {
            self.canvas.change(in_room, |cell| cell.shown = colour);
        } else if SCREEN.contains(point) {
            self.panel[(point.y * WIDTH + point.x) as usize] = colour;
        }
    }

    pub fn fill(&mut self, area: Rect, colour: u8) {
        points(area).for_each(|point| self.paint(point, colour));
    }

    /// Brings back the room, and fills what is outside it.
    pub fn erase(&mut self, area: Rect, colour: u8) {
        for point in points(area) {
            let is_room = self.room != 0 && self.view.contains(point);
            self.paint(
                point,
                if is_room { self.canvas.cell(point + self.scroll()).scenery } else { colour },
            );
        }
    }

    /// Images stand on whole strips. Gives the area covered.
    pub fn paint_image(&mut self, bitmap: &Bitmap, at: Point) -> Rect {
        let corner = Point::new(at.x - at.x % STRIP_WIDTH, at.y);
        let (width, height) = (bitmap.width as i32, bitmap.height as i32);
        for point in points(Rect::sized(corner, width, height)) {
            let Point { x, y } = point - corner;
            let colour = bitmap.colours[(y * width + x) as usize];
            if bitmap.transparent[(x / STRIP_WIDTH) as usize] != Some(colour) {
                self.paint(point, colour);
            }
        }
        Rect::sized(at, width, height)
    }

    pub fn paint_speech(&mut self, point: Point, colour: u8) {
        if SCREEN.contains(point) {
            self.speech.insert((point.y * WIDTH + point.x) as usize, colour);
        }
    }

    pub fn has_speech(&self) -> bool {
        !self.speech.is_empty()
    }

    pub fn clear_speech(&mut self) {
        self.speech.clear();
    }
}

/// Not a stable sort: these very exchanges decide the order of actors who stand level.
fn back_to_front(actors: &[Actor], room: u8) -> Vec<usize> {
    let mut order: Vec<usize> = (1..ACTORS).filter(|&number| actors[number].room == room).collect();
    for one in 0..order.len() {
        for other in 0..order.len() {
            if actors[order[one]].position.y < actors[order[other]].position.y {
                order.swap(one, other);
            }
        }
    }
    order
}

/// Those that are on the screen.
pub(crate) fn points(area: Rect) -> impl Iterator<Item = Point> {
    let Rect { left, top, right, bottom } = area.intersection(SCREEN).unwrap_or_default();
    (top..bottom).flat_map(move |y| (left..right).map(move |x| Point::new(x, y)))
}
