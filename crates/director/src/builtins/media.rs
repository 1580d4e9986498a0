//! The properties of bitmaps, shapes, film loops, scripts and transitions.

use director_formats::cast::LineDirection;
use director_formats::palette::BuiltInPalette;
use director_formats::{PaletteId, ScriptKind, ShapeKind};
use lingo::{Error, Result, Value};

use super::members::{self, member, member_mut};
use super::values::Names;
use super::{Property, Topic, fallback, score, values};
use crate::Vm;
use crate::cast::{FilmLoop, Media};
use crate::reference::{self, MEMBERS};

/// A property of one kind of member. `$read` and `$write` see its data as `$it`.
macro_rules! of_kind {
    ($name:literal, $kind:ident, |$vm:ident, $it:ident| $read:expr) => {
        Property::new($name, |$vm, me| match member($vm, me).map(|member| member.media.clone()) {
            Some(Media::$kind($it)) => $read,
            _ => fallback::of_other_member($vm, me, $name),
        })
        .of(MEMBERS)
    };
    ($name:literal, $kind:ident, |$vm:ident, $it:ident| $read:expr, |$value:ident| $parse:expr => $place:expr) => {
        of_kind!($name, $kind, |$vm, $it| $read).set(|$vm, me, $value| {
            let parsed = $parse;
            match &mut member_mut($vm, me)?.media {
                Media::$kind($it) => $place = parsed,
                _ => fallback::set_of_other_member($vm, me, $name, $value)?,
            }
            Ok(())
        })
    };
}

pub const TOPIC: Topic = Topic {
    name: "Bitmaps, shapes and other members",
    functions: &[],
    properties: &[
        of_kind!("depth", Bitmap, |vm, bitmap| Ok(Value::Int(bitmap.depth as i32))),
        of_kind!("palette", Bitmap, |vm, bitmap| Ok(score::palette_number(bitmap.palette)),
            |value| palette(vm, value)? => *bitmap.palette_mut()),
        of_kind!("paletteRef", Bitmap, |vm, bitmap| from_palette(vm, bitmap.palette),
            |value| palette(vm, value)? => *bitmap.palette_mut()).since(500),
        of_kind!("useAlpha", Bitmap, |vm, bitmap| Ok(bitmap.use_alpha.into()),
            |value| vm.truth(value)? => bitmap.use_alpha).since(700),
        of_kind!("alphaThreshold", Bitmap, |vm, bitmap| Ok(bitmap.alpha_threshold.into()),
            |value| byte(vm, value)? => bitmap.alpha_threshold).since(700),
        of_kind!("dither", Bitmap, |vm, bitmap| Ok(bitmap.dither.into()),
            |value| vm.truth(value)? => bitmap.dither).since(700),
        of_kind!("trimWhiteSpace", Bitmap, |vm, bitmap| Ok(bitmap.trim_white_space.into()),
            |value| vm.truth(value)? => bitmap.trim_white_space).since(800),
        of_kind!("centerRegPoint", Bitmap, |vm, bitmap| Ok(bitmap.center_registration.into()))
            .set(|vm, me, value| {
                let is_centered = vm.truth(value)?;
                match &mut member_mut(vm, me)?.media {
                    Media::Bitmap(bitmap) if is_centered => *bitmap = bitmap.clone().centered(),
                    Media::Bitmap(bitmap) => bitmap.center_registration = false,
                    _ => fallback::set_of_other_member(vm, me, "centerRegPoint", value)?,
                }
                Ok(())
            })
            .since(700),
        of_kind!("shapeType", Shape, |vm, shape| values::symbol(vm, SHAPES.name(shape.kind)),
            |value| SHAPES.parse(vm, value)? => shape.kind).since(500),
        of_kind!("filled", Shape, |vm, shape| Ok(shape.filled.into()),
            |value| vm.truth(value)? => shape.filled).since(500),
        of_kind!("lineSize", Shape, |vm, shape| Ok(shape.line_size.into()),
            |value| byte(vm, value)? => shape.line_size).since(500),
        of_kind!("lineDirection", Shape,
            |vm, shape| Ok((shape.line_direction == LineDirection::Rising).into()),
            |value| if vm.truth(value)? { LineDirection::Rising } else { LineDirection::Falling }
                => shape.line_direction).since(700),
        of_kind!("pattern", Shape, |vm, shape| Ok(shape.pattern.into()),
            |value| byte(vm, value)?.into() => shape.pattern).since(500),
        of_kind!("sound", FilmLoop, |vm, film| Ok(film.sound.into()),
            |value| vm.truth(value)? => film.sound),
        of_kind!("scriptsEnabled", Movie, |vm, movie| Ok(movie.scripts_enabled.into()),
            |value| vm.truth(value)? => movie.scripts_enabled).since(500),
        of_kind!("autoMask", Cursor, |vm, cursor| Ok(cursor.auto_mask.into()),
            |value| vm.truth(value)? => cursor.auto_mask).since(700),
        of_kind!("cursorSize", Cursor, |vm, cursor| Ok(Value::Int(cursor.side as i32)),
            |value| byte(vm, value)?.into() => cursor.side).since(700),
        of_kind!("hotSpot", Cursor, |vm, cursor| values::from_point(vm, cursor.hot_spot),
            |value| values::point(vm, value)? => cursor.hot_spot).since(700),
        of_kind!("interval", Cursor, |vm, cursor| Ok(Value::Int(cursor.milliseconds as i32)),
            |value| vm.integer(value)?.max(0) as u32 => cursor.milliseconds).since(700),
        Property::new("castMemberList", cursor_frames).set(set_cursor_frames).of(MEMBERS).since(700),
        of_kind!("scriptType", Script, |vm, kind| values::symbol(vm, SCRIPTS.name(kind)))
            .set(|vm, me, value| {
                member_mut(vm, me)?.media = Media::Script(SCRIPTS.parse(vm, value)?);
                vm.movie_scripts = vm.host.movie.casts.movie_scripts();
                Ok(())
            })
            .since(500),
        of_kind!("transitionType", Transition, |vm, transition| Ok(transition.kind.into()),
            |value| byte(vm, value)? => transition.kind).since(500),
        of_kind!("chunkSize", Transition, |vm, transition| Ok(transition.chunk_size.into()),
            |value| byte(vm, value)? => transition.chunk_size).since(500),
        of_kind!("changeArea", Transition, |vm, transition| Ok(transition.changing_area_only.into()),
            |value| vm.truth(value)? => transition.changing_area_only).since(500),
    ],
};

pub const SHAPES: Names<ShapeKind> = Names(&[
    ("rect", ShapeKind::Rect),
    ("roundRect", ShapeKind::RoundRect),
    ("oval", ShapeKind::Oval),
    ("line", ShapeKind::Line),
]);

const SCRIPTS: Names<ScriptKind> = Names(&[
    ("movie", ScriptKind::Movie),
    ("score", ScriptKind::Score),
    ("parent", ScriptKind::Parent),
]);

const PALETTES: Names<BuiltInPalette> = Names(&[
    ("systemMac", BuiltInPalette::SystemMac),
    ("systemWin", BuiltInPalette::SystemWin),
    ("systemWinDir4", BuiltInPalette::SystemWinOfVersion4),
    ("rainbow", BuiltInPalette::Rainbow),
    ("grayscale", BuiltInPalette::Grayscale),
    ("pastels", BuiltInPalette::Pastels),
    ("vivid", BuiltInPalette::Vivid),
    ("NTSC", BuiltInPalette::Ntsc),
    ("metallic", BuiltInPalette::Metallic),
    ("web216", BuiltInPalette::Web216),
    ("VGA", BuiltInPalette::Vga),
    // The names in the authoring tool's menus, which `puppetPalette` takes.
    ("System", BuiltInPalette::SystemMac),
    ("System - Mac", BuiltInPalette::SystemMac),
    ("System - Win", BuiltInPalette::SystemWin),
    ("System - Win (Dir 4)", BuiltInPalette::SystemWinOfVersion4),
    ("Web 216", BuiltInPalette::Web216),
    ("システム", BuiltInPalette::SystemMac),
    ("システム - Mac", BuiltInPalette::SystemMac),
    ("システム - Win", BuiltInPalette::SystemWin),
    ("システム - Win (Dir 4)", BuiltInPalette::SystemWinOfVersion4),
    ("レインボー", BuiltInPalette::Rainbow),
    ("グレースケール", BuiltInPalette::Grayscale),
    ("パステル", BuiltInPalette::Pastels),
    ("ビビッド", BuiltInPalette::Vivid),
    ("メタリック", BuiltInPalette::Metallic),
]);

fn cursor_frames(vm: &mut Vm, me: &Value) -> Result<Value> {
    let own_cast = members::existing(vm, me)?.cast_lib;
    let Some(Media::Cursor(cursor)) = member(vm, me).map(|member| member.media.clone()) else {
        return fallback::of_other_member(vm, me, "castMemberList");
    };
    values::list(
        vm,
        cursor.frames.into_iter().map(|id| reference::member(FilmLoop::resolve(id, own_cast))),
    )
}

fn set_cursor_frames(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let named = |item: &Value| members::named(vm, item, None)?.ok_or_else(members::not_found);
    let frames = values::items(vm, value)?.iter().map(named).collect::<Result<_>>()?;
    match &mut member_mut(vm, me)?.media {
        Media::Cursor(cursor) => (cursor.frames, cursor.lacks_frames) = (frames, false),
        _ => fallback::set_of_other_member(vm, me, "castMemberList", value)?,
    }
    Ok(())
}

pub fn byte(vm: &Vm, value: &Value) -> Result<u8> {
    Ok(vm.integer(value)?.clamp(0, u8::MAX.into()) as u8)
}

/// A member, or a built-in palette by its name or negative number.
pub fn palette(vm: &Vm, value: &Value) -> Result<PaletteId> {
    if let Some(id) = members::named(vm, value, None)?.filter(|_| value.as_symbol().is_none()) {
        return Ok(PaletteId::Member(id));
    }
    let built_in = match value {
        Value::Int(number) => i16::try_from(*number).ok().and_then(BuiltInPalette::from_number),
        _ => PALETTES.find(&vm.text(value)?),
    };
    built_in
        .map(|palette| PaletteId::BuiltIn(palette.number()))
        .ok_or_else(|| Error::new("Palette not defined"))
}

pub fn from_palette(vm: &mut Vm, palette: PaletteId) -> Result<Value> {
    match palette {
        PaletteId::Member(id) => {
            Ok(reference::member(director_formats::MemberId { cast_lib: id.cast_lib.max(1), ..id }))
        }
        PaletteId::BuiltIn(number) => {
            let palette = BuiltInPalette::from_number(number).unwrap_or(BuiltInPalette::SystemMac);
            values::symbol(vm, PALETTES.name(palette))
        }
    }
}
