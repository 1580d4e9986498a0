//! What every kind of member has.

use director_formats::{MemberId, MemberKind};
use footlight_core::{Point, Rect};
use lingo::{Args, Error, HostRef, Result, ScriptId, Value};

use super::{Function, Property, Topic, casts, text, values};
use crate::Vm;
use crate::cast::{self, Media, Member};
use crate::reference::{self, MEMBER, MEMBERS, MISSING_MEMBER, MOVIE};
use crate::title::LinkKind;

pub const TOPIC: Topic = Topic {
    name: "Members",
    functions: &[
        Function::new("member", 1..=2, find).facade(MOVIE).since(500),
        Function::new("cast", 1..=2, find),
        Function::new("script", 1..=2, |vm, args| match (&args[0], find_script(vm, args)) {
            (Value::Script(_), _) => Ok(args[0].clone()),
            (_, Err(_)) if vm.host.movie.rules.missing_is_void => Ok(Value::Void),
            (_, found) => found.map(Value::Script),
        }),
    ],
    properties: &[
        Property::new("number", |vm, me| Ok(vm.integer(me)?.into())).of(MEMBERS),
        Property::new("memberNum", |_, me| Ok(reference::number_of(me).into()))
            .of(MEMBERS)
            .since(500),
        Property::new("castLibNum", |_, me| Ok(me.as_host().map(|me| me.scope).into()))
            .of(MEMBERS)
            .since(500),
        Property::new("member", |_, me| Ok(me.clone())).of(MEMBERS).since(700),
        Property::new("name", |vm, me| string(vm, me, |member| &member.name))
            .set(|vm, me, value| {
                let (name, id) = (vm.text(value)?, existing(vm, me)?);
                if let Some(library) = vm.host.movie.casts.holder_mut(id) {
                    library.rename(id.number, &name);
                }
                Ok(())
            })
            .of(MEMBERS),
        Property::new("type", type_of).of(MEMBERS).since(500),
        Property::new("castType", type_of).of(MEMBERS),
        Property::new("comments", |vm, me| string(vm, me, |member| &member.comments))
            .set(|vm, me, value| {
                member_mut(vm, me)?.comments = vm.text(value)?.to_string();
                Ok(())
            })
            .of(MEMBERS)
            .since(800),
        Property::new("scriptText", |vm, me| string(vm, me, |member| &member.script_text))
            .set(|vm, me, value| {
                member_mut(vm, me)?.script_text = vm.text(value)?.to_string();
                cast::compile(vm, existing(vm, me)?)
            })
            .of(MEMBERS),
        Property::new("script", |vm, me| {
            Ok(id(me).and_then(|id| vm.host.movie.casts.script(id)).map(Value::Script).into())
        })
        .of(MEMBERS)
        .since(700),
        Property::new("fileName", |vm, me| {
            let link = member(vm, me).and_then(|member| member.link.clone()).unwrap_or_default();
            let found = crate::storage::optional(crate::state::locate(vm, &link, LinkKind::Exact))?;
            let found = found.filter(|_| !link.is_empty());
            Ok(found.map_or(link, |path| vm.host.path_style.file(&path)).into())
        })
        .set(|vm, me, value| {
            let link = vm.text(value)?.to_string();
            let member = member_mut(vm, me)?;
            (member.link, member.link_followed) = ((!link.is_empty()).then_some(link), false);
            Ok(())
        })
        .of(MEMBERS),
        Property::new("linked", |vm, me| {
            Ok(member(vm, me).is_some_and(|member| member.link.is_some()).into())
        })
        .of(MEMBERS)
        .since(800),
        Property::new("width", |vm, me| Ok(extent(vm, me)?.width().into()))
            .set(|vm, me, value| {
                let height = extent(vm, me)?.height();
                resize(vm, me, vm.integer(value)?, height)
            })
            .of(MEMBERS),
        Property::new("height", |vm, me| Ok(extent(vm, me)?.height().into()))
            .set(|vm, me, value| {
                let width = extent(vm, me)?.width();
                resize(vm, me, width, vm.integer(value)?)
            })
            .of(MEMBERS),
        Property::new("rect", |vm, me| {
            let extent = extent(vm, me)?;
            values::from_rect(vm, Rect::new(0, 0, extent.width(), extent.height()))
        })
        .set(|vm, me, value| {
            let rect = values::rect(vm, value)?;
            resize(vm, me, rect.width(), rect.height())
        })
        .of(MEMBERS),
        Property::new("regPoint", |vm, me| {
            let corner = extent(vm, me)?.top_left();
            values::from_point(vm, Point::default() - corner)
        })
        .set(|vm, me, value| {
            let point = values::point(vm, value)?;
            match &mut member_mut(vm, me)?.media {
                Media::Bitmap(bitmap) => {
                    (bitmap.registration, bitmap.center_registration) = (point, false)
                }
                Media::Text(text) => text.edit().frame.registration = point,
                Media::Flash(flash) => {
                    (flash.settings.registration, flash.settings.center_registration) =
                        (point, false)
                }
                _ => vm.diagnostics.unsupported("setting the regPoint of this kind of member"),
            }
            Ok(())
        })
        .of(MEMBERS),
    ],
};

/// A member by name, number or reference. The slot of one given by number may be empty.
pub fn named(vm: &Vm, value: &Value, cast_lib: Option<u16>) -> Result<Option<MemberId>> {
    Ok(match value {
        Value::Str(_) | Value::Symbol(_) => vm.host.movie.casts.find(&vm.text(value)?, cast_lib),
        Value::Host(reference) if reference.kind == MEMBER => reference::member_id(*reference),
        _ => reference::from_slot_number(vm.integer(value)?, cast_lib.unwrap_or(1)),
    })
}

fn find(vm: &mut Vm, args: Args) -> Result<Value> {
    let cast_lib = casts::named(vm, &args[1])?;
    Ok(match (named(vm, &args[0], cast_lib)?, &args[0]) {
        (Some(id), _) => reference::member(id),
        (None, Value::Str(_) | Value::Symbol(_)) if vm.host.movie.rules.missing_is_void => {
            Value::Void
        }
        (None, Value::Str(_) | Value::Symbol(_)) => MISSING_MEMBER.into(),
        (None, Value::Host(_)) => args[0].clone(),
        (None, number) => match vm.integer(number)? {
            0 if cast_lib.is_none() => reference::NO_MEMBER.into(),
            number => HostRef::new(MEMBER, number, cast_lib.unwrap_or(1).into()).into(),
        },
    })
}

pub fn find_script(vm: &Vm, args: Args) -> Result<ScriptId> {
    let casts = &vm.host.movie.casts;
    let id = named(vm, &args[0], casts::named(vm, &args[1])?)?;
    // A picture often has the name of the script that animates it.
    let namesake = || casts.script_named(args[0].as_str()?);
    match id.and_then(|id| casts.script(id)).or_else(namesake) {
        Some(script) => Ok(script),
        None => Err(Error::new(format_args!("Script not found: {}", vm.literal(&args[0])?))),
    }
}

pub fn id(me: &Value) -> Option<MemberId> {
    reference::member_id(me.as_host()?)
}

pub fn member<'a>(vm: &'a Vm, me: &Value) -> Option<&'a Member> {
    vm.host.movie.casts.member(id(me)?)
}

/// Whether this is an empty slot between members, in a version that lets scripts use those.
pub fn is_forgiving_gap(vm: &Vm, owner: HostRef) -> bool {
    let movie = &vm.host.movie;
    let is_gap =
        |id: MemberId| !movie.casts.has(id) && id.number < movie.casts.last_number(id.cast_lib);
    movie.rules.gaps_in_the_cast_forgive
        && owner.kind == MEMBER
        && reference::member_id(owner).is_some_and(is_gap)
}

pub fn not_found() -> Error {
    Error::new("Cast member not found")
}

pub fn existing(vm: &Vm, me: &Value) -> Result<MemberId> {
    member(vm, me).and(id(me)).ok_or_else(not_found)
}

pub fn member_mut<'a>(vm: &'a mut Vm, me: &Value) -> Result<&'a mut Member> {
    id(me).and_then(|id| vm.host.movie.casts.member_mut(id)).ok_or_else(not_found)
}

/// An empty slot has empty strings.
fn string(vm: &Vm, me: &Value, field: fn(&Member) -> &String) -> Result<Value> {
    Ok(member(vm, me).map_or("", |member| field(member)).into())
}

fn type_of(vm: &mut Vm, me: &Value) -> Result<Value> {
    let name = match member(vm, me).map_or("empty", |member| member.media.type_name()) {
        "field" if vm.host.movie.rules.fields_are_called_text => "text",
        "bitmap" if member(vm, me).is_some_and(is_pict) => "picture",
        name => name,
    };
    let name = name.to_owned();
    values::symbol(vm, &name)
}

fn is_pict(member: &Member) -> bool {
    member.stored.as_ref().is_some_and(|stored| stored.kind == MemberKind::Picture)
}

fn extent(vm: &mut Vm, me: &Value) -> Result<Rect> {
    if id(me).is_some_and(|id| !crate::flash::open(vm, id)) {
        return Err(Error::not_yet());
    }
    if let Some(Media::Unplayable(kind)) =
        id(me).and_then(|id| vm.host.movie.casts.member(id)).map(|member| &member.media)
    {
        vm.world.diagnostics.unsupported(&format!("{kind} member"));
    }
    Ok(id(me).and_then(|id| vm.host.movie.casts.extent(id)).unwrap_or_default())
}

/// Only text and shapes have a size that can be set.
fn resize(vm: &mut Vm, me: &Value, width: i32, height: i32) -> Result<()> {
    let id = existing(vm, me)?;
    match &mut member_mut(vm, me)?.media {
        Media::Text(_) => text::resize(vm, id, width, height),
        Media::Shape(shape) => shape.rect = Rect::new(0, 0, width, height),
        _ => return Err(Error::new("Cannot set this property")),
    }
    Ok(())
}
