//! The images and pictures of members and of the stage.

use director_formats::MemberId;
use director_formats::bitmap::Depth;
use lingo::{Args, Result, Value};

use super::{SINCE, bitmap, cropped};
use crate::builtins::members::{existing, member, member_mut};
use crate::builtins::windows::occupied;
use crate::builtins::{Function, Property, Topic, fallback, values};
use crate::cast::{Bitmap, Media};
use crate::images::{self, Place};
use crate::reference::{IMAGE, MEMBERS, PICTURE, WINDOWS};
use crate::{Vm, sprites};

pub const TOPIC: Topic = Topic {
    name: "Images of members and of the stage",
    functions: &[Function::new("crop", 2..=2, crop).of(MEMBERS).since(700)],
    properties: &[
        Property::new("image", image)
            .set(|vm, me, value| replace(vm, me, value, "image"))
            .of(MEMBERS)
            .since(SINCE),
        Property::new("picture", |vm, me| copy(vm, me, PICTURE, "picture"))
            .set(|vm, me, value| replace(vm, me, value, "picture"))
            .of(MEMBERS),
        Property::new("image", |vm, me| Ok(images::of_window(occupied(vm, me)?)))
            .of(WINDOWS)
            .since(SINCE),
        Property::new("picture", |vm, me| {
            let bitmap = Place::Stage(occupied(vm, me)?).bitmap(vm)?.centered();
            images::add(vm, PICTURE, bitmap)
        })
        .of(WINDOWS)
        .since(700),
    ],
};

/// The member, with the pixels of its linked file if it has one.
fn loaded(vm: &mut Vm, me: &Value) -> Result<MemberId> {
    let id = existing(vm, me)?;
    sprites::await_link(vm, id)?;
    Ok(id)
}

fn image(vm: &mut Vm, me: &Value) -> Result<Value> {
    let id = loaded(vm, me)?;
    images::view_of(vm, id).map_or_else(|| copy(vm, me, IMAGE, "image"), Ok)
}

/// What a member looks like now. Text has its coverage in the alpha channel.
fn copy(vm: &mut Vm, me: &Value, kind: u8, name: &str) -> Result<Value> {
    let (id, movie) = (loaded(vm, me)?, &vm.host.movie);
    let rendering = || {
        let text = || {
            let layout = movie.casts.text(id)?.layout(&movie.casts.resources.fonts);
            layout.content(<_>::default()).text_image()
        };
        let image = text().or_else(|| crate::flash::member_image(movie, id))?;
        let bitmap = Bitmap::new(image, Depth::ThirtyTwo, movie.palette_id());
        Some(Bitmap { use_alpha: true, ..bitmap })
    };
    match images::member_bitmap(vm, id).or_else(rendering) {
        Some(bitmap) => images::add(vm, kind, bitmap),
        None => fallback::of_other_member(vm, me, name),
    }
}

/// An image is registered at its centre, and a picture where its member was.
fn replace(vm: &mut Vm, me: &Value, value: &Value, name: &str) -> Result<()> {
    let new = bitmap(vm, value)?;
    let is_picture = value.as_host().is_some_and(|value| value.kind == PICTURE);
    let new = if is_picture { new } else { new.centered() };
    images::charge(vm, new.image.rect());
    let member = member_mut(vm, me)?;
    let Media::Bitmap(old) = &mut member.media else {
        return fallback::of_other_member(vm, me, name).map(drop);
    };
    *old = new.with_settings_of(old);
    // Or a linked file that has yet to be read would take the place of the new pixels.
    member.link_followed = true;
    Ok(())
}

fn crop(vm: &mut Vm, args: Args) -> Result<Value> {
    let me = &args[0];
    loaded(vm, me)?;
    let Some(whole) = member(vm, me).and_then(|member| member.media.as_bitmap()).cloned() else {
        return fallback::of_other_member(vm, me, "crop");
    };
    let part = cropped(vm, whole, values::rect(vm, &args[1])?)?;
    images::charge(vm, part.image.rect());
    member_mut(vm, me)?.media = Media::Bitmap(Bitmap { center_registration: false, ..part });
    Ok(Value::Void)
}
