//! Font members, and the fonts that text asks for.

use std::collections::BTreeSet;
use std::rc::Rc;

use lingo::{Args, Result, Value};
use media::font::PortableFont;

use super::{read, write};
use crate::Vm;
use crate::builtins::members::member;
use crate::builtins::{Function, Property, Topic, fallback, values};
use crate::cast::Media;
use crate::reference::MEMBERS;

macro_rules! of_font {
    ($name:literal, $get:expr) => {
        Property::new($name, |vm, me| match font(vm, me) {
            Some(font) => ($get)(vm, &*font),
            None => fallback::of_other_member(vm, me, $name),
        })
        .of(MEMBERS)
        .since(700)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Fonts",
    functions: &[
        Function::new("fontList", 1..=1, font_list).of(MEMBERS).since(700),
        Function::new("outlineFontList", 1..=1, font_list).of(MEMBERS).since(700),
        Function::new("substituteFont", 3..=3, substitute).of(MEMBERS).since(700),
    ],
    properties: &[
        of_font!("originalFont", |_, font: &PortableFont| Ok(font.original_name.as_str().into())),
        of_font!("characterSet", |_, font: &PortableFont| {
            Ok(font.characters().collect::<String>().into())
        }),
        of_font!("bitmapSizes", |vm, font: &PortableFont| values::list(vm, font.bitmap_sizes())),
        Property::new("missingFonts", missing).of(MEMBERS).since(700),
    ],
};

pub fn font(vm: &Vm, me: &Value) -> Option<Rc<PortableFont>> {
    if let Media::Font(font) = &member(vm, me)?.media { Some(font.clone()) } else { None }
}

fn font_list(vm: &mut Vm, _: Args) -> Result<Value> {
    let resources = vm.host.movie.casts.resources.clone();
    values::list(vm, resources.fonts.names())
}

fn missing(vm: &mut Vm, me: &Value) -> Result<Value> {
    read(vm, me, "missingFonts", |vm, text| {
        let names = text.get().content.styles().map(|(_, style)| style.font.as_str());
        let fonts = &vm.host.movie.casts.resources.fonts;
        let missing: BTreeSet<&str> = names.filter(|name| !fonts.knows(name)).collect();
        values::list(vm, missing)
    })
}

/// Answers whether the text had that font.
fn substitute(vm: &mut Vm, args: Args) -> Result<Value> {
    let (old, new) = (vm.text(&args[1])?, vm.text(&args[2])?);
    let mut found = false;
    write(vm, &args[0], "substituteFont", |text| {
        found = text.content.styles().any(|(_, style)| style.font.eq_ignore_ascii_case(&old));
        text.content.change_style(0..usize::MAX, |style| {
            if style.font.eq_ignore_ascii_case(&old) {
                style.font = new.to_string();
            }
        });
    })?;
    Ok(found.into())
}
