//! Where a sprite is on the stage.

use director_formats::{MemberId, Sprite, SpriteKind};
use director_stage::{Quad, Turn};
use footlight_core::{Point, Rect};

use crate::cast::{Casts, Media};
use crate::movie::Movie;

impl Casts {
    pub fn media_of(&self, sprite: &Sprite) -> Option<&Media> {
        Some(&self.member(sprite.member?)?.media)
    }

    pub fn extent(&self, id: MemberId) -> Option<Rect> {
        self.member(id)?.media.extent(&self.resources.fonts)
    }

    /// The sprite's rectangle before it is flipped, rotated or skewed.
    pub fn upright_rect(&self, sprite: &Sprite) -> Rect {
        let (width, height) = (sprite.width, sprite.height);
        let media = self.media_of(sprite).filter(|_| sprite.kind == SpriteKind::Member);
        let extent = media.and_then(|media| media.extent(&self.resources.fonts));
        match (media, extent) {
            (Some(Media::Shape(_)) | None, _) => Rect::sized(sprite.loc, width, height),
            (Some(Media::Text(_)), Some(extent)) => extent.offset(sprite.loc),
            (_, Some(extent)) if !sprite.stretch => extent.offset(sprite.loc),
            (_, Some(extent)) => {
                let left = rescale(extent.left, extent.width(), width);
                let top = rescale(extent.top, extent.height(), height);
                Rect::sized(sprite.loc + Point::new(left, top), width, height)
            }
            (_, None) => Rect::sized(sprite.loc - Point::new(width / 2, height / 2), width, height),
        }
    }

    /// `None` for a sprite that is upright, or of a kind that cannot be turned.
    pub fn turned_quad(&self, sprite: &Sprite, upright: Rect) -> Option<Quad> {
        let Sprite { flip_horizontal, flip_vertical, rotation, skew, .. } = *sprite;
        let turn = Turn { flip_horizontal, flip_vertical, rotation, skew };
        let can_turn = |media: &Media| match media {
            Media::Text(text) => text.get().kind == director_formats::text::TextKind::Text,
            Media::Shape(_) | Media::FilmLoop(_) | Media::Movie(_) => false,
            Media::Flash(flash) => crate::flash::turns_whole(&flash.settings),
            _ => true,
        };
        Quad::turned(upright, sprite.loc, turn)
            .filter(|_| self.media_of(sprite).is_some_and(can_turn))
    }
}

/// A distance within a length of `from`, as it is when that is stretched to `to`.
pub fn rescale(distance: i32, from: i32, to: i32) -> i32 {
    let scaled = (i64::from(distance) * i64::from(to)).checked_div(from.into()).unwrap_or(0);
    scaled.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl Movie {
    pub fn sprite_quad(&self, number: u16, upright: Rect) -> Option<Quad> {
        let channel = self.channels.get(number);
        let loc = channel.sprite.loc;
        let placed = |(x, y): (f64, f64)| (x + f64::from(loc.x), y + f64::from(loc.y));
        let distorted = channel.quad.map(|quad| Quad::new(quad.corners().map(placed)));
        distorted.or_else(|| self.casts.turned_quad(&channel.sprite, upright))
    }

    /// `the rect of sprite`: the rectangle around all of it.
    pub fn sprite_rect(&self, number: u16) -> Rect {
        let upright = self.casts.upright_rect(&self.channels.get(number).sprite);
        self.sprite_quad(number, upright).map_or(upright, Quad::bounds)
    }

    /// The size and `loc` that give a sprite this rectangle.
    pub fn fitted_to(&self, number: u16, rect: Rect) -> Sprite {
        let mut sprite = self.channels.get(number).sprite;
        sprite.width = rect.width().saturating_abs();
        sprite.height = rect.height().saturating_abs();
        sprite.stretch = true;
        let corner = Point::new(rect.left.min(rect.right), rect.top.min(rect.bottom));
        let mirrored = Sprite { rotation: 0, skew: 0, ..sprite };
        let upright = self.casts.upright_rect(&mirrored);
        let placed = self.casts.turned_quad(&mirrored, upright).map_or(upright, Quad::bounds);
        sprite.loc = sprite.loc + (corner - placed.top_left());
        sprite
    }
}
