//! What film loops and linked movies have in common: sprites within a sprite.

use director_formats::{MemberId, Sprite};
use footlight_core::{Point, Rect};

use super::geometry::rescale;
use crate::cast::{FilmLoop, Media};
use crate::movie::Movie;

/// A film loop or a movie can hold itself, so nesting stops here.
pub const DEEPEST_NESTING: u32 = 3;
/// Loops in loops multiply, so they stop adding layers here.
pub(super) const MOST_LAYERS: usize = 20_000;

/// The key of the layer of a sprite within another.
pub(super) fn inner_key(outer: u64, inner: u64) -> u64 {
    outer << (u64::BITS - inner.leading_zeros()).next_multiple_of(u16::BITS).min(48) | inner
}

/// Where the coordinates of an inner score lie in those of the outer.
#[derive(Clone, Copy)]
pub struct Fit {
    pub own: Rect,
    pub area: Rect,
}

impl Fit {
    /// What is cropped keeps its size, in the corner of its sprite or in the middle.
    pub fn new(own: Rect, sprite: Rect, crop: bool, center: bool) -> Self {
        let spare = Point::new(
            sprite.width() / 2 - own.width() / 2,
            sprite.height() / 2 - own.height() / 2,
        );
        let corner = sprite.top_left() + if center { spare } else { Point::default() };
        Self {
            own,
            area: if crop { Rect::sized(corner, own.width(), own.height()) } else { sprite },
        }
    }

    pub(super) fn point(self, point: Point) -> Point {
        let within = point - self.own.top_left();
        let x = rescale(within.x, self.own.width(), self.area.width());
        self.area.top_left()
            + Point::new(x, rescale(within.y, self.own.height(), self.area.height()))
    }

    pub(super) fn rect(self, rect: Rect) -> Rect {
        let (near, far) =
            (self.point(rect.top_left()), self.point(Point::new(rect.right, rect.bottom)));
        Rect::new(near.x, near.y, far.x, far.y)
    }
}

impl FilmLoop {
    /// What it shows at an age, as the member of a sprite.
    pub(super) fn parts(&self, whole: &Sprite, age: u32) -> impl Iterator<Item = (u16, Sprite)> {
        let own_cast = whole.member.map_or(1, |id| id.cast_lib);
        self.score.sprites(self.frame_at(age)).map(move |(channel, cell)| {
            let member = cell.member.map(|id| Self::resolve(id, own_cast));
            (channel, Sprite { member, ..*cell })
        })
    }

    pub fn resolve(id: MemberId, own_cast: u16) -> MemberId {
        if id.cast_lib == Self::OWN_CAST { MemberId::new(own_cast, id.number) } else { id }
    }
}

impl Movie {
    /// The member of every sprite, those in film loops too, with the key of its layer.
    pub fn shown_members(&self) -> Vec<(u64, MemberId)> {
        let mut found = Vec::new();
        for (number, channel) in self.channels.sprites() {
            self.add_members(&mut found, number.into(), &channel.sprite, channel.age, 0);
        }
        found
    }

    /// If a film loop on the stage contains itself, leaves it out from now on and says so.
    pub fn give_up_endless_loop(&mut self) -> Option<String> {
        let (mut outer, mut fuel) = (Vec::new(), MOST_LAYERS);
        let id = self.channels.sprites().find_map(|(_, channel)| {
            self.endless_loop(&channel.sprite, channel.age, &mut outer, &mut fuel)
        })?;
        let cause = format!(
            "the film loop in member {} of castLib {} contains itself",
            id.number, id.cast_lib
        );
        self.casts.member_mut(id)?.media = Media::Damaged(cause.clone());
        Some(cause)
    }

    fn endless_loop(
        &self,
        sprite: &Sprite,
        age: u32,
        outer: &mut Vec<MemberId>,
        fuel: &mut usize,
    ) -> Option<MemberId> {
        *fuel = fuel.checked_sub(1)?;
        let (id, Media::FilmLoop(film)) = sprite.member.zip(self.casts.media_of(sprite))? else {
            return None;
        };
        if outer.contains(&id) || outer.len() > DEEPEST_NESTING as usize {
            return outer.contains(&id).then_some(id);
        }
        outer.push(id);
        let found = film
            .parts(sprite, age)
            .find_map(|(_, part)| self.endless_loop(&part, age, outer, fuel));
        outer.pop();
        found
    }

    fn add_members(
        &self,
        found: &mut Vec<(u64, MemberId)>,
        key: u64,
        sprite: &Sprite,
        age: u32,
        depth: u32,
    ) {
        found.extend(sprite.member.map(|id| (key, id)));
        if let Some(Media::FilmLoop(film)) = self.casts.media_of(sprite)
            && depth < DEEPEST_NESTING
            && found.len() < MOST_LAYERS
        {
            for (channel, part) in film.parts(sprite, age) {
                self.add_members(found, inner_key(key, channel.into()), &part, age, depth + 1);
            }
        }
    }
}
