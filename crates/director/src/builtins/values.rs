//! Between Lingo's values and the player's own types.

use director_formats::Color;
use footlight_core::{Point, Rect, Rgb};
use lingo::semantics::convert;
use lingo::{Error, Result, Value};

use crate::Vm;

pub fn point(vm: &Vm, value: &Value) -> Result<Point> {
    convert::point(vm.view(), value)
}

pub fn rect(vm: &Vm, value: &Value) -> Result<Rect> {
    convert::rect(vm.view(), value)
}

pub fn from_point(vm: &mut Vm, point: Point) -> Result<Value> {
    Ok(vm.heap.pixel_point(point))
}

pub fn from_rect(vm: &mut Vm, rect: Rect) -> Result<Value> {
    Ok(vm.heap.pixel_rect(rect))
}

/// The offset of a position, which Lingo counts from 1.
pub fn offset(position: i32) -> Option<usize> {
    usize::try_from(position).ok()?.checked_sub(1)
}

pub fn symbol(vm: &mut Vm, name: &str) -> Result<Value> {
    Ok(vm.symbol(name).into())
}

pub fn list<T: Into<Value>>(vm: &mut Vm, items: impl IntoIterator<Item = T>) -> Result<Value> {
    Ok(vm.heap.list(items.into_iter().map(Into::into).collect()))
}

/// A property list whose keys are symbols.
pub fn record<'a>(
    vm: &mut Vm,
    fields: impl IntoIterator<Item = (&'a str, Value)>,
) -> Result<Value> {
    let entries = fields.into_iter().map(|(name, value)| (vm.symbol(name).into(), value)).collect();
    Ok(vm.heap.prop_list(entries))
}

pub fn items(vm: &Vm, value: &Value) -> Result<Vec<Value>> {
    let list = value.as_list().ok_or_else(|| Error::expected("List"))?;
    Ok(vm.heap[list].items.clone())
}

/// A colour object, or a number, which is an index in the palette.
pub fn color(vm: &Vm, value: &Value) -> Result<Color> {
    Ok(match value {
        Value::Color(color) => match vm.heap[*color] {
            lingo::Color::Rgb([red, green, blue]) => Color::Rgb(Rgb::new(red, green, blue)),
            lingo::Color::PaletteIndex(index) => Color::Index(index),
        },
        _ => Color::Index(vm.integer(value)? as u8),
    })
}

pub fn rgb(vm: &Vm, value: &Value) -> Result<Rgb> {
    Ok(vm.host.movie.palette().resolve(color(vm, value)?))
}

pub fn from_color(vm: &mut Vm, color: Color) -> Result<Value> {
    Ok(vm.heap.color(match color {
        Color::Index(index) => lingo::Color::PaletteIndex(index),
        Color::Rgb(Rgb { red, green, blue }) => lingo::Color::Rgb([red, green, blue]),
    }))
}

/// A colour as the older properties give it: the nearest index in the palette.
pub fn color_index(vm: &Vm, color: Color) -> Result<Value> {
    Ok(match color {
        Color::Index(index) => index.into(),
        Color::Rgb(rgb) => vm.host.movie.palette().nearest(rgb).into(),
    })
}

/// The names that Lingo has for the values of a property.
pub struct Names<T: 'static>(pub &'static [(&'static str, T)]);

impl<T: Copy + PartialEq> Names<T> {
    pub fn name(&self, value: T) -> &'static str {
        self.0.iter().find(|(_, named)| *named == value).map_or("", |(name, _)| name)
    }

    pub fn find(&self, name: &str) -> Option<T> {
        self.0
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name.trim()))
            .map(|(_, value)| *value)
    }

    /// From a symbol or a string.
    pub fn parse(&self, vm: &Vm, value: &Value) -> Result<T> {
        let name = vm.text(value)?;
        self.find(&name).ok_or_else(|| Error::new(format_args!("Invalid value: {name}")))
    }
}
