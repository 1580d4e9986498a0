//! The hyperlinks of text members, and their text as HTML and RTF.

use std::ops::Range;

use director_formats::text::{StyledText, TextMember};
use lingo::{Result, Value};

use super::{read, write};
use crate::Vm;
use crate::builtins::{Function, Property, Topic, sprites, values};
use crate::reference::{MEMBERS, SPRITES};

macro_rules! markup {
    ($name:literal, $get:path, $set:path) => {
        Property::new($name, |vm, me| read(vm, me, $name, |_, text| Ok($get(text.get()).into())))
            .set(|vm, me, value| {
                let markup = vm.text(value)?;
                write(vm, me, $name, |text| $set(text, &markup))
            })
            .of(MEMBERS)
            .since(700)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Hypertext",
    functions: &[Function::new("pointInHyperlink", 2..=2, |vm, args| {
        let (number, point) = (sprites::channel_named(vm, &args[0])?, values::point(vm, &args[1])?);
        Ok(vm.host.movie.link_at(number, point).is_some().into())
    })
    .of(SPRITES)
    .since(700)],
    properties: &[
        markup!("html", TextMember::html, TextMember::set_html),
        markup!("rtf", TextMember::rtf, TextMember::set_rtf),
    ],
};

/// The first and the last character, counted from 1.
pub fn from_range(vm: &mut Vm, range: Range<usize>) -> Result<Value> {
    values::list(vm, [range.start + usize::from(!range.is_empty()), range.end])
}

/// The link that a character is in. It is empty if there is none.
pub fn around(content: &StyledText, position: usize) -> Range<usize> {
    content.links().into_iter().find(|link| link.contains(&position)).unwrap_or_default()
}

/// The ranges of the links that touch some characters.
pub fn within(vm: &mut Vm, content: &StyledText, characters: Range<usize>) -> Result<Value> {
    let touches = |link: &Range<usize>| link.start < characters.end && link.end > characters.start;
    let links = content.links().into_iter().filter(touches);
    let ranges = links.map(|link| from_range(vm, link)).collect::<Result<Vec<_>>>()?;
    values::list(vm, ranges)
}
