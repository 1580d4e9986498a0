//! Making, copying, moving and erasing members.

use std::rc::Rc;

use director_formats::cast::{LineDirection, Transition};
use director_formats::score::Draft;
use director_formats::text::{ButtonKind, TextKind, TextMember};
use director_formats::{MemberId, ScriptKind, Shape, ShapeKind};
use footlight_core::{Encoding, FileError, Rect};
use lingo::{Args, Error, Kind, Result, ScriptId, Value};
use serde::{Deserialize, Serialize};

use super::{Function, Property, Topic, casts, members};
use crate::cast::{Bitmap, FilmLoop, Media, Member, Text};
use crate::flash::FlashMember;
use crate::reference::{self, CAST_LIB, CAST_LIBS, MEMBERS, MOVIE};
use crate::title::LinkKind;
use crate::{Vm, sprites, storage};

/// As many as Director lets a cast hold.
const MOST_MEMBERS: u32 = 32_000;

/// What `the media` of a member, or `the score`, gives: a copy that can be put elsewhere.
#[derive(Clone, Serialize, Deserialize)]
pub enum Medium {
    Member(Member, Option<ScriptId>),
    Score(Rc<Draft>),
}

pub const TOPIC: Topic = Topic {
    name: "Editing the cast",
    functions: &[
        Function::new("new", 1..=2, |vm, args| create(vm, &args[0], &args[1]))
            .of(&[Kind::Symbol])
            .since(500),
        Function::new("newMember", 1..=2, |vm, args| match args.given(1) {
            Some(kind) => create(vm, kind, &args[0]),
            None => create(vm, &args[0], &Value::Void),
        })
        .facade(MOVIE)
        .since(1000),
        Function::new("duplicate", 1..=2, |vm, args| {
            let (source, target) =
                (members::existing(vm, &args[0])?, destination(vm, &args[0], &args[1])?);
            place(vm, target, contents(vm, source))?;
            Ok(reference::slot_number(target).into())
        })
        .of(MEMBERS),
        Function::new("move", 1..=2, |vm, args| {
            let (source, target) =
                (members::existing(vm, &args[0])?, destination(vm, &args[0], &args[1])?);
            let moved = contents(vm, source);
            place(vm, source, None)?;
            place(vm, target, moved)?;
            Ok(reference::slot_number(target).into())
        })
        .of(MEMBERS),
        Function::new("erase", 1..=1, |vm, args| {
            members::existing(vm, &args[0])
                .map_or(Ok(()), |id| place(vm, id, None))
                .map(Value::from)
        })
        .of(MEMBERS),
        Function::new("findEmpty", 1..=1, |vm, args| {
            let start = members::named(vm, &args[0], None)?.unwrap_or(MemberId::new(1, 1));
            Ok(Value::Int(first_empty(vm, start)?.number as i32))
        }),
        Function::new("findEmpty", 1..=2, |vm, args| {
            let number = members::named(vm, &args[1], None)?.map_or(1, |id| id.number);
            Ok(Value::Int(
                first_empty(vm, MemberId::new(casts::number(&args[0]), number))?.number as i32,
            ))
        })
        .of(CAST_LIBS)
        .since(1000),
        Function::new("importFileInto", 2..=3, import),
        Function::new("importFileInto", 2..=3, import).of(MEMBERS),
    ],
    properties: &[
        Property::new("media", |vm, me| {
            let medium = members::id(me).and_then(|id| contents(vm, id));
            Ok(medium.map(|(member, script)| keep(vm, Medium::Member(member, script))).into())
        })
        .set(set_media)
        .of(MEMBERS)
        .since(500),
        Property::new("score", |vm, _| {
            Ok(keep(vm, Medium::Score(Rc::new(vm.host.movie.file.draft()))))
        })
        .set(|vm, _, value| {
            let draft = match medium(vm, value)? {
                Medium::Score(draft) => Rc::unwrap_or_clone(draft),
                Medium::Member(Member { media: Media::FilmLoop(film), .. }, _) => film.draft(),
                Medium::Member(..) => return Err(Error::expected("Score or film loop")),
            };
            vm.host.movie.replace_score(draft);
            Ok(())
        })
        .facade(MOVIE)
        .since(500),
    ],
};

type Contents = (Member, Option<ScriptId>);

fn contents(vm: &Vm, id: MemberId) -> Option<Contents> {
    let casts = &vm.host.movie.casts;
    Some((casts.member(id)?.clone(), casts.script(id)))
}

/// Fills a slot, or empties it.
fn place(vm: &mut Vm, id: MemberId, contents: Option<Contents>) -> Result<()> {
    let casts = &mut vm.host.movie.casts;
    let library = casts
        .holder_mut(id)
        .filter(|_| id.number <= MOST_MEMBERS)
        .ok_or_else(members::not_found)?;
    let (member, script) = contents.unzip();
    let had_script = library.scripts.contains_key(&id.number);
    library.replace(id.number, member);
    library.scripts.extend(script.flatten().map(|script| (id.number, script)));
    if had_script || script.flatten().is_some() {
        vm.world.movie_scripts = casts.movie_scripts();
    }
    Ok(())
}

fn first_empty(vm: &Vm, start: MemberId) -> Result<MemberId> {
    let mut slots = (start.number..=MOST_MEMBERS).map(|number| MemberId { number, ..start });
    slots.find(|&id| !vm.host.movie.casts.has(id)).ok_or_else(|| Error::new("The cast is full"))
}

/// A member, a number, or a cast, whose first empty slot is meant. By default, the cast of `source`.
fn destination(vm: &Vm, source: &Value, target: &Value) -> Result<MemberId> {
    let own_cast = members::id(source).map_or(1, |id| id.cast_lib);
    match target {
        Value::Void => first_empty(vm, MemberId::new(own_cast, 1)),
        Value::Host(cast) if cast.kind == CAST_LIB => {
            first_empty(vm, MemberId::new(casts::number(target), 1))
        }
        _ => members::named(vm, target, target.as_str().is_none().then_some(own_cast))?
            .ok_or_else(members::not_found),
    }
}

fn create(vm: &mut Vm, kind: &Value, target: &Value) -> Result<Value> {
    let kind = vm.text(kind)?;
    let media = blank(vm, &kind).unwrap_or_else(|| {
        vm.diagnostics.unsupported(&format!("{kind} member"));
        Media::Unplayable(kind.to_string())
    });
    let id = destination(vm, &Value::Void, target)?;
    place(vm, id, Some((Member::new(media), None)))?;
    Ok(reference::member(id))
}

type Blank = fn(&Vm) -> Media;

/// What each kind of member starts as.
const BLANKS: &[(&str, Blank)] = &[
    ("bitmap", |vm| Media::Bitmap(Bitmap::blank(vm.host.movie.palette_id()))),
    ("field", |_| text(TextKind::Field)),
    ("text", |vm| {
        text(if vm.host.movie.rules.has_text_members { TextKind::Text } else { TextKind::Field })
    }),
    ("richText", |_| text(TextKind::RichText)),
    ("button", |_| text(TextKind::Button(ButtonKind::Push))),
    ("script", |_| Media::Script(ScriptKind::Movie)),
    ("sound", |_| Media::Sound(Default::default())),
    ("digitalVideo", |_| Media::video(Default::default(), false)),
    ("quickTimeMedia", |_| Media::video(Default::default(), true)),
    ("vectorShape", |_| FlashMember::blank(Some(Default::default()))),
    ("flash", |_| FlashMember::blank(None)),
    ("swa", |_| Media::Stream(Default::default())),
    ("animGif", |_| Media::Gif(Default::default())),
    ("cursor", |_| Media::Cursor(Default::default())),
    ("movie", |_| {
        let (crop, center, sound, loops) = (false, false, true, true);
        let rect = Rect::default();
        Media::Movie(director_formats::cast::FilmLoop {
            rect,
            crop,
            center,
            sound,
            loops,
            scripts_enabled: false,
        })
    }),
    ("palette", |vm| Media::Palette(vm.host.movie.palette())),
    ("filmLoop", |_| Media::FilmLoop(FilmLoop::of(Rc::default(), Rect::default()))),
    ("transition", |_| {
        Media::Transition(Transition {
            kind: 1,
            milliseconds: 2000,
            chunk_size: 1,
            changing_area_only: false,
        })
    }),
    ("shape", |_| {
        Media::Shape(Shape {
            kind: ShapeKind::Rect,
            rect: Rect::new(0, 0, 100, 100),
            pattern: 1,
            fore_color: u8::MAX,
            back_color: 0,
            filled: true,
            line_size: 1,
            line_direction: LineDirection::Falling,
        })
    }),
];

fn blank(vm: &Vm, kind: &str) -> Option<Media> {
    BLANKS.iter().find(|(name, _)| name.eq_ignore_ascii_case(kind)).map(|(_, make)| make(vm))
}

fn text(kind: TextKind) -> Media {
    Media::Text(Text::new(TextMember::new(kind)))
}

fn keep(vm: &mut Vm, medium: Medium) -> Value {
    vm.heap.grow(size_of::<Medium>());
    vm.host.media.add(medium).into()
}

fn medium(vm: &Vm, value: &Value) -> Result<Medium> {
    value
        .as_host()
        .and_then(|medium| vm.host.media.get(medium))
        .cloned()
        .ok_or_else(|| Error::expected("Media"))
}

/// The member keeps its name, and its own script unless it is one.
fn set_media(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let id = members::id(me).ok_or_else(members::not_found)?;
    let (mut new, mut script) = match medium(vm, value)? {
        Medium::Member(member, script) => (member, script),
        Medium::Score(draft) => {
            (Member::new(Media::FilmLoop(FilmLoop::of(draft, vm.host.movie.stage.rect()))), None)
        }
    };
    let (old, old_script) = contents(vm, id).unzip();
    if !matches!(new.media, Media::Script(_)) {
        new.script_text = old.as_ref().map(|old| old.script_text.clone()).unwrap_or_default();
        script = old_script.flatten();
    }
    new.name = old.map(|old| old.name).unwrap_or_default();
    place(vm, id, Some((new, script)))
}

/// The kind of member follows from what is in the file. Answers whether it worked.
fn import(vm: &mut Vm, args: Args) -> Result<Value> {
    let id = members::named(vm, &args[0], None)?.ok_or_else(members::not_found)?;
    let link = vm.text(&args[1])?;
    let Some((_, bytes)) = storage::find(vm, &link, LinkKind::Exact)? else {
        vm.diagnostics.warn(format!("cannot import \"{link}\": {}", FileError::NotFound));
        return Ok(Value::FALSE);
    };
    let is_text = !bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let kind = match () {
        () if ::flash::Movie::recognizes(&bytes) => "flash",
        () if is_text => "text",
        () if media::sound::Sound::open(&bytes).is_ok() => "sound",
        () => "bitmap",
    };
    let Some(mut member) = blank(vm, kind).map(Member::new) else { return Ok(Value::FALSE) };
    let file = crate::title::file_name(&link);
    member.name = file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned();
    match &mut member.media {
        Media::Text(text) => text.edit().import(&plain_text(&bytes, vm.rules.encoding)),
        _ => member.link = Some(link.to_string()),
    }
    place(vm, id, Some((member, None)))?;
    sprites::await_link(vm, id)?;
    Ok(Value::TRUE)
}

fn plain_text(bytes: &[u8], encoding: Encoding) -> String {
    let text = match bytes.strip_prefix("\u{feff}".as_bytes()) {
        Some(marked) => Encoding::Utf8.decode(marked),
        None => encoding.decode(bytes),
    };
    text.replace("\r\n", "\r").replace('\n', "\r")
}
