//! Animated GIFs, film loops and linked movies.
//!
//! Videos and Flash have properties and methods of the same names, so these are not in a topic.

use director_formats::MemberId;
use lingo::{HostRef, Result, Value};

use super::values::{self, Names};
use super::{members, sprites};
use crate::Vm;
use crate::cast::Media;
use crate::reference::{self, MEMBER, SPRITE};
use crate::sprites::gifs::{self, GifSprite, Timing};

/// Those that no other kind of member brings to the dictionary.
pub const PROPERTIES: [&str; 2] = ["fixedRate", "playBackMode"];

type Method = fn(&mut GifSprite);

pub const METHODS: [(&str, Method); 3] = [
    ("pause", |sprite| sprite.is_paused = true),
    ("resume", |sprite| sprite.is_paused = false),
    ("rewind", GifSprite::rewind),
];

const TIMINGS: Names<Timing> =
    Names(&[("normal", Timing::Normal), ("lockStep", Timing::LockStep), ("fixed", Timing::Fixed)]);

/// Where a member keeps a property.
enum Setting<'a> {
    Switch(&'a mut bool),
    Rate(&'a mut u32),
    Timing(&'a mut Timing),
}

fn setting<'a>(media: &'a mut Media, name: &str) -> Option<Setting<'a>> {
    Some(match (media, name.to_ascii_lowercase().as_str()) {
        (Media::Gif(gif), "fixedrate") => Setting::Rate(&mut gif.fixed_rate),
        (Media::Gif(gif), "playbackmode") => Setting::Timing(&mut gif.timing),
        (Media::Gif(gif), "directtostage") => Setting::Switch(&mut gif.direct_to_stage),
        (Media::FilmLoop(film), "crop") => Setting::Switch(&mut film.crop),
        (Media::FilmLoop(film), "center") => Setting::Switch(&mut film.center),
        (Media::Movie(movie), "crop") => Setting::Switch(&mut movie.crop),
        (Media::Movie(movie), "center") => Setting::Switch(&mut movie.center),
        (Media::Movie(movie), "loop") => Setting::Switch(&mut movie.loops),
        (Media::Movie(movie), "sound") => Setting::Switch(&mut movie.sound),
        _ => return None,
    })
}

fn member_of(vm: &Vm, owner: HostRef) -> Option<MemberId> {
    match owner.kind {
        SPRITE => sprites::sprite(vm, &owner.into()).member,
        MEMBER => reference::member_id(owner),
        _ => None,
    }
}

/// Reads a property, or with a value sets it. `None` if this is no such thing.
pub fn access(
    vm: &mut Vm,
    owner: HostRef,
    name: &str,
    value: Option<&Value>,
) -> Option<Result<Value>> {
    let id = member_of(vm, owner)?;
    let mut media = vm.host.movie.casts.member(id)?.media.clone();
    let setting = setting(&mut media, name)?;
    let Some(value) = value else {
        return Some(match setting {
            Setting::Switch(is_on) => Ok((*is_on).into()),
            Setting::Rate(rate) => Ok(Value::Int(*rate as i32)),
            Setting::Timing(timing) => values::symbol(vm, TIMINGS.name(*timing)),
        });
    };
    let parsed = match setting {
        Setting::Switch(is_on) => vm.truth(value).map(|new| *is_on = new),
        Setting::Rate(rate) => vm.integer(value).map(|new| *rate = new.max(0) as u32),
        Setting::Timing(timing) => TIMINGS.parse(vm, value).map(|new| *timing = new),
    };
    Some(parsed.and_then(|()| {
        members::member_mut(vm, &reference::member(id))?.media = media;
        Ok(Value::Void)
    }))
}

/// Tells whether this is a method of a GIF's sprite, or of its member and so of all its sprites.
pub fn call(vm: &mut Vm, owner: HostRef, name: &str) -> bool {
    let is_gif =
        |id| vm.host.movie.casts.member(id).is_some_and(|it| matches!(it.media, Media::Gif(_)));
    let method = METHODS.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    let Some(((_, method), id)) = method.zip(member_of(vm, owner).filter(|&id| is_gif(id))) else {
        return false;
    };
    gifs::follow(vm);
    for (&key, sprite) in &mut vm.host.movie.gifs {
        if sprite.member == id && (owner.kind == MEMBER || key == owner.id as u64) {
            method(sprite);
        }
    }
    true
}
