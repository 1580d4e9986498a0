//! Fields, buttons and text members: their words, their box, and where each character is.

pub mod fonts;
pub mod links;
pub mod selection;
pub mod style;

use director_formats::text::{BoxType, ButtonKind, TextKind, TextMember};
use director_formats::{Color, MemberId};
use director_stage::text::TextLayout;
use lingo::bytecode::ChunkKind;
use lingo::{Args, HostRef, Result, Value};

use super::members::{self, member};
use super::values::Names;
use super::{Function, Property, Topic, fallback, mouse, sprites, values};
use crate::Vm;
use crate::cast::Text;
use crate::reference::{MEMBERS, SPRITES};

/// A property of the box around the text, which `$parse` makes of a value.
macro_rules! of_box {
    ($name:literal, $field:ident, $parse:ident) => {
        Property::new($name, |vm, me| {
            read(vm, me, $name, |_, text| Ok(text.get().frame.$field.into()))
        })
        .set(|vm, me, value| {
            if text(vm, me).is_none() {
                return fallback::set_of_other_member(vm, me, $name, value);
            }
            let value = vm.$parse(value)?;
            write(vm, me, $name, |text| text.frame.$field = value)
        })
        .of(MEMBERS)
        .since(500)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Text",
    functions: &[
        Function::new("field", 1..=2, |vm, args| {
            let member = vm.call_builtin(lingo::Symbol::MEMBER, &args)?;
            contents(vm, &member)
        }),
        CHAR_POS_TO_LOC,
        CHAR_POS_TO_LOC.of(MEMBERS),
        LOC_TO_CHAR_POS,
        LOC_TO_CHAR_POS.of(MEMBERS),
        LINE_POS_TO_LOC_V,
        LINE_POS_TO_LOC_V.of(MEMBERS),
        LINE_HEIGHT,
        LINE_HEIGHT.of(MEMBERS),
        LOC_V_TO_LINE_POS,
        LOC_V_TO_LINE_POS.of(MEMBERS),
        SCROLL_BY_LINE,
        SCROLL_BY_LINE.of(MEMBERS),
        SCROLL_BY_PAGE,
        SCROLL_BY_PAGE.of(MEMBERS),
        Function::new("pointToChar", 2..=2, |vm, args| chunk_at(vm, args, ChunkKind::Char))
            .of(SPRITES)
            .since(700),
        Function::new("pointToWord", 2..=2, |vm, args| chunk_at(vm, args, ChunkKind::Word))
            .of(SPRITES)
            .since(700),
        Function::new("pointToItem", 2..=2, |vm, args| chunk_at(vm, args, ChunkKind::Item))
            .of(SPRITES)
            .since(700),
        Function::new("pointToLine", 2..=2, |vm, args| chunk_at(vm, args, ChunkKind::Line))
            .of(SPRITES)
            .since(700),
        Function::new("pointToParagraph", 2..=2, |vm, args| chunk_at(vm, args, ChunkKind::Line))
            .of(SPRITES)
            .since(700),
    ],
    properties: &[
        Property::new("text", contents)
            .set(|vm, me, value| {
                let string = vm.text(value)?;
                set_contents(vm, me, false, &string)
            })
            .of(MEMBERS),
        Property::new("hilite", |vm, me| Ok(text(vm, me).is_some_and(|text| text.hilite).into()))
            .set(|vm, me, value| {
                let (hilite, id) = (vm.truth(value)?, members::existing(vm, me)?);
                if let Some(text) = vm.host.movie.casts.text_mut(id) {
                    text.hilite = hilite;
                }
                Ok(())
            })
            .of(MEMBERS),
        Property::new("buttonType", |vm, me| {
            read(vm, me, "buttonType", |vm, text| values::symbol(vm, BUTTONS.name(text.get().kind)))
        })
        .set(|vm, me, value| {
            let kind = BUTTONS.parse(vm, value)?;
            write(vm, me, "buttonType", |text| text.kind = kind)
        })
        .of(MEMBERS)
        .since(500),
        Property::new("boxType", |vm, me| {
            read(vm, me, "boxType", |vm, text| {
                values::symbol(vm, BOXES.name(text.get().frame.box_type))
            })
        })
        .set(|vm, me, value| {
            let box_type = BOXES.parse(vm, value)?;
            write(vm, me, "boxType", |text| text.frame.box_type = box_type)
        })
        .of(MEMBERS)
        .since(500),
        Property::new("backColor", |vm, me| {
            read(vm, me, "backColor", |vm, text| {
                values::color_index(vm, Color::Rgb(text.get().frame.background))
            })
        })
        .set(set_background)
        .of(MEMBERS),
        Property::new("bgColor", |vm, me| {
            read(vm, me, "bgColor", |vm, text| {
                values::from_color(vm, Color::Rgb(text.get().frame.background))
            })
        })
        .set(set_background)
        .of(MEMBERS)
        .since(700),
        of_box!("border", border, integer),
        of_box!("margin", margin, integer),
        of_box!("boxDropShadow", box_shadow, integer),
        of_box!("dropShadow", text_shadow, integer),
        of_box!("scrollTop", scroll_top, integer),
        of_box!("wordWrap", word_wrap, truth),
        of_box!("editable", editable, truth),
        of_box!("autoTab", auto_tab, truth),
        of_box!("antiAlias", anti_alias, truth).since(700),
        of_box!("antiAliasThreshold", anti_alias_threshold, integer).since(700),
        of_box!("useHypertextStyles", link_styles, truth).since(700),
        of_box!("kerning", kerning, truth).since(700),
        of_box!("kerningThreshold", kerning_threshold, integer).since(700),
        Property::new("lineCount", |vm, me| Ok(layout(vm, me)?.lines().len().into()))
            .of(MEMBERS)
            .since(500),
        Property::new("pageHeight", |vm, me| Ok(layout(vm, me)?.page_height().into()))
            .of(MEMBERS)
            .since(500),
    ],
};

// These take a member in any way at the top level, and are its methods too.
const CHAR_POS_TO_LOC: Function = Function::new("charPosToLoc", 2..=2, |vm, args| {
    let point = layout(vm, &args[0])?.location_of(index(vm, &args[1])?);
    values::from_point(vm, point)
})
.since(500);
const LOC_TO_CHAR_POS: Function = Function::new("locToCharPos", 2..=2, |vm, args| {
    let (layout, point) = (layout(vm, &args[0])?, values::point(vm, &args[1])?);
    Ok((layout.character_at(point).unwrap_or_else(|| layout.caret_at(point).saturating_sub(1)) + 1)
        .into())
})
.since(500);
const LINE_POS_TO_LOC_V: Function =
    Function::new("linePosToLocV", 2..=2, |vm, args| line(vm, args, |line| line.top)).since(500);
const LINE_HEIGHT: Function =
    Function::new("lineHeight", 2..=2, |vm, args| line(vm, args, |line| line.height)).since(500);
const LOC_V_TO_LINE_POS: Function = Function::new("locVToLinePos", 2..=2, |vm, args| {
    Ok((layout(vm, &args[0])?.line_at(vm.integer(&args[1])?) + 1).into())
})
.since(500);
const SCROLL_BY_LINE: Function = Function::new("scrollByLine", 2..=2, |vm, args| {
    scroll(vm, args, |layout| layout.lines()[0].height)
})
.since(500);
const SCROLL_BY_PAGE: Function =
    Function::new("scrollByPage", 2..=2, |vm, args| scroll(vm, args, TextLayout::page_height))
        .since(500);

const BUTTONS: Names<TextKind> = Names(&[
    ("pushButton", TextKind::Button(ButtonKind::Push)),
    ("checkBox", TextKind::Button(ButtonKind::CheckBox)),
    ("radioButton", TextKind::Button(ButtonKind::Radio)),
]);

const BOXES: Names<BoxType> = Names(&[
    ("adjust", BoxType::Adjust),
    ("scroll", BoxType::Scroll),
    ("fixed", BoxType::Fixed),
    ("limit", BoxType::Limit),
]);

fn text<'a>(vm: &'a Vm, me: &Value) -> Option<&'a Text> {
    member(vm, me)?.media.as_text()
}

fn read(
    vm: &mut Vm,
    me: &Value,
    name: &str,
    read: impl FnOnce(&mut Vm, &Text) -> Result<Value>,
) -> Result<Value> {
    match text(vm, me).cloned() {
        Some(text) => read(vm, &text),
        None => fallback::of_other_member(vm, me, name),
    }
}

fn write(vm: &mut Vm, me: &Value, name: &str, write: impl FnOnce(&mut TextMember)) -> Result<()> {
    let id = members::existing(vm, me)?;
    match vm.host.movie.casts.text_mut(id) {
        Some(text) => write(text.edit()),
        None => drop(fallback::of_other_member(vm, me, name)?),
    }
    Ok(())
}

/// A member that holds no text has an empty one.
fn contents(vm: &mut Vm, me: &Value) -> Result<Value> {
    if me.is_void() || me.as_host() == Some(crate::reference::MISSING_MEMBER) {
        return Err(members::not_found());
    }
    Ok(text(vm, me).map(|text| text.string().clone()).unwrap_or_default().into())
}

/// Sets a member's whole text. After a change to a part of it, the rest keeps its styles.
pub fn edit(vm: &mut Vm, owner: HostRef, in_part: bool, whole: &str) -> Result<()> {
    set_contents(vm, &owner.into(), in_part, whole)
}

fn set_contents(vm: &mut Vm, me: &Value, in_part: bool, new: &str) -> Result<()> {
    let old = text(vm, me).map(|text| text.string().clone());
    if old.as_deref() == Some(new) {
        return Ok(());
    }
    let old = old.unwrap_or_default();
    write(vm, me, "text", |text| {
        if !in_part {
            return text.content.set_text(new);
        }
        let same = |(old, new): &(char, char)| old == new;
        let head = old.chars().zip(new.chars()).take_while(same).count();
        let (old_rest, new_rest) = (old.char_count() - head, new.chars().count() - head);
        let tail = old
            .chars()
            .rev()
            .zip(new.chars().rev())
            .take_while(same)
            .count()
            .min(old_rest.min(new_rest));
        let middle: String = new.chars().skip(head).take(new_rest - tail).collect();
        text.content.replace(head..head + old_rest - tail, &middle);
    })
}

fn set_background(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let color = values::rgb(vm, value)?;
    write(vm, me, "backColor", |text| text.frame.background = color)
}

/// Gives a text member this outer size.
pub fn resize(vm: &mut Vm, id: MemberId, width: i32, height: i32) {
    let casts = &mut vm.host.movie.casts;
    let Some(outer) = casts.extent(id) else { return };
    if let Some(text) = casts.text_mut(id) {
        let frame = &mut text.edit().frame;
        frame.width = frame.width.saturating_add(width.saturating_sub(outer.width())).max(1);
        frame.height = frame.height.saturating_add(height.saturating_sub(outer.height())).max(1);
    }
}

/// Of a member given in any way.
fn layout<'a>(vm: &'a Vm, member: &Value) -> Result<&'a TextLayout> {
    let casts = &vm.host.movie.casts;
    let text = members::named(vm, member, None)?.and_then(|id| casts.text(id));
    Ok(text
        .ok_or_else(|| lingo::Error::expected("Field or text member"))?
        .layout(&casts.resources.fonts))
}

/// Lingo counts from 1.
fn index(vm: &Vm, position: &Value) -> Result<usize> {
    Ok(vm.integer(position)?.max(1) as usize - 1)
}

fn line(vm: &Vm, args: Args, measure: fn(&director_stage::text::Line) -> i32) -> Result<Value> {
    let lines = layout(vm, &args[0])?.lines();
    Ok(measure(&lines[index(vm, &args[1])?.min(lines.len() - 1)]).into())
}

fn scroll(vm: &mut Vm, args: Args, step: fn(&TextLayout) -> i32) -> Result<Value> {
    let layout = layout(vm, &args[0])?;
    let (distance, last) =
        (step(layout).saturating_mul(vm.integer(&args[1])?), layout.last_scroll_top());
    let member = vm.call_builtin(lingo::Symbol::MEMBER, &args.0[..1])?;
    write(vm, &member, "scrollTop", |text| {
        text.frame.scroll_top = text.frame.scroll_top.saturating_add(distance).min(last).max(0);
    })
    .map(Value::from)
}

fn chunk_at(vm: &Vm, args: Args, kind: ChunkKind) -> Result<Value> {
    let number = sprites::channel_named(vm, &args[0])?;
    Ok(mouse::chunk_at(vm, number, values::point(vm, &args[1])?, kind).into())
}
