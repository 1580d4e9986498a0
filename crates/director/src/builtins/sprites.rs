//! What a sprite shows, how, and who decides that.

use director_formats::{Ink, MemberId, Sprite, SpriteKind};
use footlight_core::Time;
use lingo::{Error, Result, Value};

use super::{Function, Property, Topic, members, mouse, sprite_geometry, values};
use crate::cast::Media;
use crate::reference::{self, MOVIE, NO_MEMBER, SPRITE, SPRITES};
use crate::sprites::{Channel, FRAME_CHANNEL, Field, ZoomBox};
use crate::{Vm, playhead};

/// The most sprite channels that any version has.
const MOST_CHANNELS: i32 = 1000;

/// A property that is true or false, and is one field of the sprite.
macro_rules! flag {
    ($name:literal, $field:ident, $part:ident) => {
        Property::new($name, |vm, me| Ok(sprite(vm, me).$part.into()))
            .set(|vm, me, value| {
                let value = vm.truth(value)?;
                change(vm, me, &[Field::$field], |sprite| sprite.$part = value)
            })
            .of(SPRITES)
    };
}

pub(super) use flag;

pub const TOPIC: Topic = Topic {
    name: "Sprites",
    functions: &[
        Function::new("sprite", 1..=1, |vm, args| {
            Ok(match &args[0] {
                Value::Str(name) => {
                    find_named(vm, name).map(|number| reference::numbered(SPRITE, number)).into()
                }
                number => reference::numbered(SPRITE, vm.integer(number)?),
            })
        })
        .facade(MOVIE),
        Function::flow("zoomBox", 2..=3, |vm, args| {
            let (first, last) = (channel_named(vm, &args[0])?, channel_named(vm, &args[1])?);
            let ticks = args.given(2).map_or(Ok(1), |ticks| vm.integer(ticks))?.max(0);
            Ok(crate::task::run(ZoomBox::between(vm, first, last, Time::from_ticks(ticks as u64))))
        }),
        Function::new("puppetSprite", 0..=2, |vm, args| {
            // In Director 2 and 3 it may stand alone in a sprite's own script.
            let own = [crate::events::Dispatch::current_sprite(vm).into(), Value::TRUE];
            let args = if args.is_empty() { lingo::Args(&own) } else { args };
            let me = reference::numbered(SPRITE, channel_named(vm, &args[0])?);
            set_puppet(vm, &me, &args[1]).map(Value::from)
        })
        .facade(MOVIE),
    ],
    properties: &[
        Property::new("spriteNum", |_, me| Ok(reference::number_of(me).into()))
            .of(SPRITES)
            .since(600),
        Property::new("member", |vm, me| {
            Ok(sprite(vm, me).member.map_or(NO_MEMBER.into(), reference::member))
        })
        .set(set_named_member)
        .of(SPRITES)
        .since(500),
        Property::new("castNum", |vm, me| {
            Ok(sprite(vm, me).member.map_or(0, reference::slot_number).into())
        })
        .set(set_named_member)
        .of(SPRITES),
        Property::new("memberNum", |vm, me| {
            Ok(sprite(vm, me).member.map_or(0, |id| id.number as i32).into())
        })
        .set(|vm, me, value| {
            let cast_lib = sprite(vm, me).member.map_or(1, |id| id.cast_lib);
            let id = match value {
                Value::Int(_) | Value::Float(_) => {
                    reference::from_slot_number(vm.integer(value)?, cast_lib)
                }
                _ => members::named(vm, value, None)?,
            };
            set_member(vm, me, id)
        })
        .of(SPRITES)
        .since(500),
        Property::new("castLibNum", |vm, me| {
            Ok(sprite(vm, me).member.map_or(0, |id| id.cast_lib).into())
        })
        .set(|vm, me, value| {
            let cast_lib = vm.integer(value)?.clamp(1, u16::MAX.into()) as u16;
            set_member(vm, me, sprite(vm, me).member.map(|id| MemberId { cast_lib, ..id }))
        })
        .of(SPRITES)
        .since(500),
        Property::new("type", |vm, me| Ok(sprite(vm, me).type_number.into()))
            .set(set_type)
            .of(SPRITES),
        Property::new("puppet", |vm, me| Ok(channel(vm, me).puppet.into()))
            .set(set_puppet)
            .of(SPRITES),
        Property::new("immediate", |vm, me| Ok(channel(vm, me).immediate.into()))
            .set(|vm, me, value| {
                let immediate = vm.truth(value)?;
                change_channel(vm, me, |channel| channel.immediate = immediate)
            })
            .of(SPRITES),
        Property::new("visible", visible).set(set_visible).of(SPRITES),
        Property::new("visibility", visible).set(set_visible).of(SPRITES),
        Property::new("ink", |vm, me| Ok(sprite(vm, me).ink.number().into()))
            .set(|vm, me, value| {
                let ink = Ink::from_number(vm.integer(value)?).unwrap_or_default();
                change(vm, me, &[Field::Ink], |sprite| sprite.ink = ink)
            })
            .of(SPRITES),
        Property::new("blend", |vm, me| Ok(sprite(vm, me).blend().into()))
            .set(|vm, me, value| {
                let transparency = ((100 - vm.integer(value)?.clamp(0, 100)) * 255 + 50) / 100;
                change(vm, me, &[Field::Blend], |sprite| sprite.opacity = !(transparency as u8))
            })
            .of(SPRITES),
        Property::new("blendLevel", |vm, me| Ok(sprite(vm, me).opacity.into()))
            .set(|vm, me, value| {
                let opacity = vm.integer(value)?.clamp(0, 255) as u8;
                change(vm, me, &[Field::Blend], |sprite| sprite.opacity = opacity)
            })
            .of(SPRITES)
            .since(700),
        Property::new("foreColor", |vm, me| values::color_index(vm, sprite(vm, me).fore_color))
            .set(set_fore_color)
            .of(SPRITES),
        Property::new("backColor", |vm, me| values::color_index(vm, sprite(vm, me).back_color))
            .set(set_back_color)
            .of(SPRITES),
        Property::new("color", |vm, me| values::from_color(vm, sprite(vm, me).fore_color))
            .set(set_fore_color)
            .of(SPRITES)
            .since(700),
        Property::new("bgColor", |vm, me| values::from_color(vm, sprite(vm, me).back_color))
            .set(set_back_color)
            .of(SPRITES)
            .since(700),
        Property::new("lineSize", |vm, me| Ok(sprite(vm, me).line_size.into()))
            .set(|vm, me, value| {
                let size = vm.integer(value)?.clamp(0, 255) as u8;
                change(vm, me, &[Field::LineSize], |sprite| sprite.line_size = size)
            })
            .of(SPRITES),
        flag!("trails", Trails, trails),
        flag!("moveableSprite", Moveable, moveable),
        flag!("editableText", Editable, editable),
        flag!("editable", Editable, editable).since(500),
        Property::new("locZ", |vm, me| {
            Ok(channel(vm, me).loc_z.unwrap_or(reference::number_of(me)).into())
        })
        .set(|vm, me, value| {
            let loc_z = (!value.is_void()).then(|| vm.integer(value)).transpose()?;
            change_channel(vm, me, |channel| channel.loc_z = loc_z)
        })
        .of(SPRITES)
        .since(700),
        Property::new("cursor", |vm, me| mouse::from_cursor(vm, channel(vm, me).cursor))
            .set(|vm, me, value| {
                let cursor = mouse::cursor(vm, value)?;
                change_channel(vm, me, |channel| channel.cursor = cursor)
            })
            .of(SPRITES),
        Property::new("name", |vm, me| Ok(name(vm, channel(vm, me)).into()))
            .set(|vm, me, value| {
                let name = vm.text(value)?.to_string();
                change_channel(vm, me, |channel| channel.name = Some(name))
            })
            .of(SPRITES)
            .since(1000),
        Property::new("startFrame", |vm, me| Ok(span_frames(vm, me).0.into()))
            .of(SPRITES)
            .since(700),
        Property::new("endFrame", |vm, me| Ok(span_frames(vm, me).1.into())).of(SPRITES).since(700),
        Property::new("scriptNum", |vm, me| {
            let channel = channel(vm, me);
            let behaviors = channel.authored_behaviors(&vm.host.movie.file.score);
            let script =
                channel.sprite.script.or(behaviors.first().map(|behavior| behavior.script));
            Ok(script.map_or(0, reference::slot_number).into())
        })
        .set(|vm, me, value| {
            let script = members::named(vm, value, None)?;
            change(vm, me, &[Field::Script], |sprite| sprite.script = script)
        })
        .of(SPRITES),
        Property::new("scriptList", |vm, me| {
            let behaviors = channel(vm, me).authored_behaviors(&vm.host.movie.file.score);
            let pairs = behaviors.into_iter().map(|behavior| {
                vm.heap.list(vec![reference::member(behavior.script), behavior.parameters.into()])
            });
            let pairs = pairs.collect();
            Ok(vm.heap.list(pairs))
        })
        .of(SPRITES)
        .since(800),
        Property::new("scriptInstanceList", |vm, me| {
            let channel = vm.host.movie.channels.get_mut(number(me).unwrap_or(FRAME_CHANNEL));
            Ok(Value::List(channel.behavior_list(&mut vm.world.heap)))
        })
        .set(|vm, me, value| {
            let list = value.as_list().ok_or_else(|| Error::expected("List"))?;
            change_channel(vm, me, |channel| channel.behaviors = Some(list))
        })
        .of(SPRITES)
        .since(600),
    ],
};

/// The channel of a sprite reference, if there can be one of that number.
pub fn number(me: &Value) -> Option<u16> {
    let number = reference::number_of(me);
    (1..=MOST_CHANNELS).contains(&number).then_some(number as u16)
}

/// A channel by number, reference or name. One that cannot exist is taken for the script channel.
pub fn channel_named(vm: &Vm, value: &Value) -> Result<u16> {
    let found = match value {
        Value::Str(name) => find_named(vm, name),
        _ => number(&reference::numbered(SPRITE, vm.integer(value)?)),
    };
    Ok(found.unwrap_or(FRAME_CHANNEL))
}

fn name<'a>(vm: &'a Vm, channel: &'a Channel) -> &'a str {
    let authored = || channel.span(&vm.host.movie.file.score).map_or("", |span| &span.name);
    channel.name.as_deref().unwrap_or_else(authored)
}

fn find_named(vm: &Vm, wanted: &str) -> Option<u16> {
    let mut sprites = vm.host.movie.channels.sprites();
    let found = sprites
        .find(|(_, channel)| !wanted.is_empty() && name(vm, channel).eq_ignore_ascii_case(wanted));
    found.map(|(number, _)| number).or_else(|| wanted.trim().parse().ok())
}

pub fn channel<'a>(vm: &'a Vm, me: &Value) -> &'a Channel {
    vm.host.movie.channels.get(number(me).unwrap_or(FRAME_CHANNEL))
}

#[inline]
pub fn sprite(vm: &Vm, me: &Value) -> Sprite {
    channel(vm, me).sprite
}

/// Director lets scripts set a channel that does not exist, to no effect.
pub fn change_channel(vm: &mut Vm, me: &Value, change: impl FnOnce(&mut Channel)) -> Result<()> {
    if let Some(number) = number(me) {
        change(vm.host.movie.channels.get_mut(number));
    }
    Ok(())
}

/// Changes some fields of a sprite, which from Director 6 takes them from the score.
pub fn change(
    vm: &mut Vm,
    me: &Value,
    fields: &[Field],
    change: impl FnOnce(&mut Sprite),
) -> Result<()> {
    let auto_puppet = vm.host.movie.rules.auto_puppet;
    change_channel(vm, me, |channel| {
        change(&mut channel.sprite);
        if auto_puppet {
            fields.iter().for_each(|&field| channel.take_over(field));
        }
    })
}

fn set_named_member(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let id = members::named(vm, value, None)?;
    set_member(vm, me, id)
}

/// A sprite that has not been stretched takes the size of its new member.
fn set_member(vm: &mut Vm, me: &Value, id: Option<MemberId>) -> Result<()> {
    const ANY_MEMBER: u8 = 16;
    let old = sprite(vm, me);
    if old.member != id {
        let lags = vm.host.movie.rules.rect_lags_member && !playhead::is_locked(vm);
        let rect = sprite_geometry::rect(vm, me);
        let stale_rect = (id.is_none() || lags && !rect.is_empty()).then_some(rect);
        change_channel(vm, me, |channel| (channel.age, channel.stale_rect) = (0, stale_rect))?;
    }
    change(vm, me, &[Field::Member], |sprite| {
        (sprite.member, sprite.kind) = (id, SpriteKind::Member);
        if sprite.type_number == 0 && id.is_some() {
            sprite.type_number = ANY_MEMBER;
        }
    })?;
    let casts = &vm.host.movie.casts;
    let is_shape = matches!(casts.media_of(&sprite(vm, me)), Some(Media::Shape(_)));
    match id
        .and_then(|id| casts.extent(id))
        .filter(|_| is_shape && old.member != id && !old.stretch)
    {
        Some(extent) => change(vm, me, &[Field::Size], |sprite| {
            (sprite.width, sprite.height) = (extent.width(), extent.height());
        }),
        None => Ok(()),
    }
}

/// The type 0 empties the channel.
fn set_type(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let type_number = vm.integer(value)? as u8;
    if type_number == 0 {
        set_member(vm, me, None)?;
    }
    change(vm, me, &[Field::Member], |sprite| sprite.type_number = type_number)
}

fn set_puppet(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let (puppet, reloads) = (vm.truth(value)?, !vm.host.movie.rules.auto_puppet);
    change_channel(vm, me, |channel| match puppet {
        true => channel.puppet = true,
        false if reloads && channel.puppet => {
            channel.release();
            channel.reload();
        }
        false => channel.release(),
    })
}

fn visible(vm: &mut Vm, me: &Value) -> Result<Value> {
    Ok((!channel(vm, me).hidden).into())
}

fn set_visible(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let hidden = !vm.truth(value)?;
    change_channel(vm, me, |channel| channel.hidden = hidden)
}

fn set_fore_color(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let color = values::color(vm, value)?;
    change(vm, me, &[Field::ForeColor], |sprite| sprite.fore_color = color)
}

fn set_back_color(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let color = values::color(vm, value)?;
    change(vm, me, &[Field::BackColor], |sprite| sprite.back_color = color)
}

fn span_frames(vm: &Vm, me: &Value) -> (i32, i32) {
    let span = channel(vm, me).span(&vm.host.movie.file.score);
    span.map_or((0, 0), |span| (span.start_frame as i32, span.end_frame as i32))
}
