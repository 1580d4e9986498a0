//! Where sprites are, and how large.

use director_formats::Sprite;
use director_stage::{Layer, Quad};
use footlight_core::{Point, Rect};
use lingo::semantics::convert;
use lingo::{Args, Error, Result, Value};

use super::sprites::{change, change_channel, channel, channel_named, flag, number, sprite};
use super::{Function, Property, Topic, option, values};
use crate::Vm;
use crate::cast::Media;
use crate::input::constrained;
use crate::reference::{self, MOVIE, SPRITE, SPRITES};
use crate::sprites::Field;

macro_rules! edge {
    ($name:literal, $edge:ident) => {
        Property::new($name, |vm, me| Ok(rect(vm, me).$edge.into()))
            .set(|vm, me, value| {
                set_rect(vm, me, Rect { $edge: vm.integer(value)?, ..rect(vm, me) })
            })
            .of(SPRITES)
    };
}

/// Lingo has degrees, and the score hundredths of them.
macro_rules! angle {
    ($name:literal, $field:ident, $part:ident) => {
        Property::new($name, |vm, me| Ok((f64::from(sprite(vm, me).$part) / 100.0).into()))
            .set(|vm, me, value| {
                let angle = libm::round(vm.float(value)? * 100.0) as i32;
                change(vm, me, &[Field::$field], |sprite| sprite.$part = angle)
            })
            .of(SPRITES)
            .since(700)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Sprite geometry",
    functions: &[
        Function::new("intersects", 2..=2, |vm, args| compare(vm, args, Layer::intersects)),
        Function::new("within", 2..=2, |vm, args| compare(vm, args, Layer::within)),
        Function::new("intersects", 2..=2, |vm, args| compare(vm, args, Layer::intersects))
            .of(SPRITES)
            .since(700),
        Function::new("within", 2..=2, |vm, args| compare(vm, args, Layer::within))
            .of(SPRITES)
            .since(700),
        Function::new("spriteBox", 5..=5, |vm, args| {
            let me = reference::numbered(SPRITE, channel_named(vm, &args[0])?);
            let edge = |index| vm.integer(&args[index]);
            set_rect(vm, &me, Rect::new(edge(1)?, edge(2)?, edge(3)?, edge(4)?)).map(Value::from)
        }),
        Function::new("constrainH", 2..=2, |vm, args| {
            let fence = vm.host.movie.sprite_rect(channel_named(vm, &args[0])?);
            Ok(vm.integer(&args[1])?.min(fence.right).max(fence.left).into())
        })
        .facade(MOVIE),
        Function::new("constrainV", 2..=2, |vm, args| {
            let fence = vm.host.movie.sprite_rect(channel_named(vm, &args[0])?);
            Ok(vm.integer(&args[1])?.min(fence.bottom).max(fence.top).into())
        })
        .facade(MOVIE),
    ],
    properties: &[
        Property::new("loc", |vm, me| values::from_point(vm, sprite(vm, me).loc))
            .set(|vm, me, value| {
                move_to(vm, me, &[Field::LocH, Field::LocV], values::point(vm, value)?)
            })
            .of(SPRITES),
        Property::new("locH", |vm, me| Ok(sprite(vm, me).loc.x.into()))
            .set(|vm, me, value| {
                move_to(
                    vm,
                    me,
                    &[Field::LocH],
                    Point { x: vm.integer(value)?, ..sprite(vm, me).loc },
                )
            })
            .of(SPRITES),
        Property::new("locV", |vm, me| Ok(sprite(vm, me).loc.y.into()))
            .set(|vm, me, value| {
                move_to(
                    vm,
                    me,
                    &[Field::LocV],
                    Point { y: vm.integer(value)?, ..sprite(vm, me).loc },
                )
            })
            .of(SPRITES),
        Property::new("width", |vm, me| Ok(upright(vm, me).width().into()))
            .set(|vm, me, value| resize(vm, me, vm.integer(value)?, upright(vm, me).height()))
            .of(SPRITES),
        Property::new("height", |vm, me| Ok(upright(vm, me).height().into()))
            .set(|vm, me, value| resize(vm, me, upright(vm, me).width(), vm.integer(value)?))
            .of(SPRITES),
        Property::new("stretch", |vm, me| Ok(sprite(vm, me).stretch.into()))
            .set(|vm, me, value| {
                let (stretch, size) = (vm.truth(value)?, upright(vm, me));
                change(vm, me, &[Field::Size], |sprite| {
                    *sprite =
                        Sprite { stretch, width: size.width(), height: size.height(), ..*sprite };
                })
            })
            .of(SPRITES),
        Property::new("rect", |vm, me| values::from_rect(vm, rect(vm, me)))
            .set(|vm, me, value| set_rect(vm, me, values::rect(vm, value)?))
            .of(SPRITES),
        edge!("left", left),
        edge!("top", top),
        edge!("right", right),
        edge!("bottom", bottom),
        flag!("flipH", FlipH, flip_horizontal).since(700),
        flag!("flipV", FlipV, flip_vertical).since(700),
        angle!("rotation", Rotation, rotation),
        angle!("skew", Skew, skew),
        Property::new("quad", quad).set(set_quad).of(SPRITES).since(700),
        Property::new("constraint", |vm, me| Ok(channel(vm, me).constraint.into()))
            .set(|vm, me, value| {
                let fence = channel_named(vm, value)?;
                change_channel(vm, me, |channel| channel.constraint = fence)
            })
            .of(SPRITES),
        option!("useFastQuads", use_fast_quads).facade(MOVIE).since(800),
    ],
};

pub fn rect(vm: &Vm, me: &Value) -> Rect {
    let current = || number(me).map(|number| vm.host.movie.sprite_rect(number));
    channel(vm, me).stale_rect.or_else(current).unwrap_or_default()
}

fn upright(vm: &Vm, me: &Value) -> Rect {
    vm.host.movie.casts.upright_rect(&channel(vm, me).sprite)
}

fn compare(vm: &Vm, args: Args, test: fn(&Layer, &Layer) -> bool) -> Result<Value> {
    let movie = &vm.host.movie;
    let (first, second) = (channel_named(vm, &args[0])?, channel_named(vm, &args[1])?);
    let both_show = [first, second].iter().all(|&number| movie.channels.get(number).has_picture());
    Ok((both_show && test(&movie.layer(first), &movie.layer(second))).into())
}

fn move_to(vm: &mut Vm, me: &Value, fields: &[Field], loc: Point) -> Result<()> {
    let loc = number(me).map_or(loc, |number| constrained(&vm.host.movie, number, loc));
    change(vm, me, fields, |sprite| sprite.loc = loc)
}

fn resize(vm: &mut Vm, me: &Value, width: i32, height: i32) -> Result<()> {
    let (width, height) = (width.saturating_abs(), height.saturating_abs());
    // Text is never stretched: its member is set anew in a box of that size.
    let old = sprite(vm, me);
    if let (Some(id), Some(Media::Text(_))) = (old.member, vm.host.movie.casts.media_of(&old)) {
        super::text::resize(vm, id, width, height);
    }
    change_channel(vm, me, |channel| (channel.quad, channel.stale_rect) = (None, None))?;
    change(vm, me, &[Field::Size], |sprite| {
        *sprite = Sprite { width, height, stretch: true, ..*sprite }
    })
}

fn set_rect(vm: &mut Vm, me: &Value, rect: Rect) -> Result<()> {
    let Some(number) = number(me) else { return Ok(()) };
    let was_stretched = sprite(vm, me).stretch;
    let size = upright(vm, me);
    resize(vm, me, rect.width(), rect.height())?;
    let loc = vm.host.movie.fitted_to(number, rect).loc;
    // Moving a sprite by its rect leaves it free to take the size of its next member.
    let stretch = was_stretched || (rect.width(), rect.height()) != (size.width(), size.height());
    change(vm, me, &[Field::LocH, Field::LocV], |sprite| {
        *sprite = Sprite { loc, stretch, ..*sprite }
    })
}

pub fn corners(vm: &Vm, me: &Value) -> [(f64, f64); 4] {
    let rect @ Rect { left, top, right, bottom } = upright(vm, me);
    let plain = [(left, top), (right, top), (right, bottom), (left, bottom)];
    let turned = number(me).and_then(|number| vm.host.movie.sprite_quad(number, rect));
    turned.map_or(plain.map(|(x, y)| (x.into(), y.into())), Quad::corners)
}

fn quad(vm: &mut Vm, me: &Value) -> Result<Value> {
    let points = corners(vm, me).map(|(x, y)| vm.heap.point(x, y));
    values::list(vm, points)
}

fn set_quad(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let points: [Value; 4] =
        values::items(vm, value)?.try_into().map_err(|_| Error::expected("List of four points"))?;
    let loc = sprite(vm, me).loc;
    let mut corners = [(0.0, 0.0); 4];
    for (corner, point) in corners.iter_mut().zip(&points) {
        let point = convert::point(vm.view(), point)? - loc;
        *corner = (point.x.into(), point.y.into());
    }
    change_channel(vm, me, |channel| channel.quad = Some(Quad::new(corners)))
}
