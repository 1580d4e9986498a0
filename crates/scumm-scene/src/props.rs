//! The objects that are in the room on show.

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::{Error, Game, Object, Scene};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Prop {
    pub number: u16,
    /// The room that it is stored in.
    pub home: u8,
    pub bounds: Rect,
    pub walk_to: Point,
    parent: Option<(usize, u8)>,
}

impl Prop {
    pub(crate) fn new(home: u8, object: &Object) -> Self {
        let Object { number, bounds, walk_to, parent, .. } = *object;
        Self { number, home, bounds, walk_to, parent }
    }
}

impl Scene {
    pub fn prop(&self, number: i32) -> Option<&Prop> {
        self.props.iter().find(|prop| i32::from(prop.number) == number)
    }

    /// Brings in an object of another room, behind the others.
    pub fn borrow_prop(&mut self, game: &Game, room: u8, number: u16) -> Result<(), Error> {
        if self.prop(number.into()).is_none() {
            let object =
                game.room(room)?.object(number).ok_or(Error::NoObject { room, object: number })?;
            self.props.push(Prop { parent: None, ..Prop::new(room, object) });
        }
        Ok(())
    }

    pub fn return_prop(&mut self, number: i32) {
        self.props.retain(|prop| prop.home == self.room || i32::from(prop.number) != number);
    }

    /// Has it drawn over whatever is there when the frame ends, perhaps in a new place. Gives the
    /// objects that have exactly its bounds.
    pub fn show_prop(&mut self, number: i32, corner: Option<Point>) -> Vec<u16> {
        let prop = self.props.iter_mut().find(|prop| i32::from(prop.number) == number);
        let Some(prop) = prop else { return Vec::new() };
        let shift = corner.map_or(Point::default(), |corner| corner - prop.bounds.top_left());
        (prop.bounds, prop.walk_to) = (prop.bounds.offset(shift), prop.walk_to + shift);
        let Prop { number, bounds, .. } = *prop;
        self.to_draw.retain(|waiting| *waiting != number);
        self.to_draw.push(number);
        self.props.iter().filter(|prop| prop.bounds == bounds).map(|prop| prop.number).collect()
    }

    /// After its state has changed.
    pub fn spoil_prop(&mut self, number: i32) {
        if let Some(bounds) = self.prop(number).map(|prop| prop.bounds) {
            self.canvas.spoil(bounds.left..bounds.right);
        }
    }

    /// From the front to the back: those whose ancestors are all in the states that they ask for.
    pub fn present_props(&self, state: impl Fn(u16) -> u8) -> impl Iterator<Item = &Prop> {
        self.props.iter().filter(move |prop| {
            let parent = |&(index, _): &(usize, u8)| self.props.get(index)?.parent;
            let mut ancestors = std::iter::successors(prop.parent, parent).take(self.props.len());
            ancestors.all(|(index, wanted)| {
                self.props.get(index).is_some_and(|it| state(it.number) == wanted)
            })
        })
    }

    /// Brings the room's picture up to date with its objects' states.
    pub fn draw_props(
        &mut self,
        game: &Game,
        state: impl Fn(u16) -> u8 + Copy,
    ) -> Result<(), Error> {
        let waiting = std::mem::take(&mut self.to_draw);
        if self.room != 0 && self.canvas.stale.contains(&true) {
            self.canvas.draw(
                game.room(self.room)?.background.bitmap()?,
                Point::default(),
                true,
                false,
            );
            let present: Vec<Prop> = self.present_props(state).copied().collect();
            let drawn = present
                .iter()
                .rev()
                .try_for_each(|it| self.draw_prop(game, it, state(it.number), true));
            self.canvas.stale.fill(false);
            drawn?;
        }
        for number in waiting {
            if let Some(prop) = self.prop(number.into()).copied() {
                self.draw_prop(game, &prop, state(number), false)?;
            }
        }
        Ok(())
    }

    fn draw_prop(
        &mut self,
        game: &Game,
        prop: &Prop,
        state: u8,
        only_stale: bool,
    ) -> Result<(), Error> {
        if let Some(image) =
            game.room(prop.home)?.object(prop.number).and_then(|it| it.images.get(&state))
        {
            self.canvas.draw(image.bitmap()?, prop.bounds.top_left(), only_stale, true);
        }
        Ok(())
    }
}
