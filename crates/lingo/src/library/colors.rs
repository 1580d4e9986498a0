//! Colours.

use super::{Function, Property};
use crate::semantics::convert;
use crate::{Args, Color, Context, Error, Kind, PureTopic, Result, Value, View};

const COLOR: &[Kind] = &[Kind::Color];
const SINCE: u16 = 700;

const RGB: &str = "rgb";
const PALETTE_INDEX: &str = "paletteIndex";

pub const TOPIC: PureTopic = PureTopic {
    name: "Colours",
    functions: &[
        Function::new("color", 1..=4, color).since(SINCE),
        Function::new(RGB, 1..=3, from_components).since(SINCE),
        Function::new(PALETTE_INDEX, 1..=1, from_index).since(SINCE),
        Function::new("hexString", 1..=1, |cx, args| hex_string(cx, &args[0]))
            .of(COLOR)
            .since(SINCE),
    ],
    properties: &[
        component::<0>("red"),
        component::<1>("green"),
        component::<2>("blue"),
        Property::new(PALETTE_INDEX, palette_index).set(set_palette_index).of(COLOR).since(SINCE),
        Property::new("colorType", color_type).set(set_color_type).of(COLOR).since(SINCE),
        Property::new("hexString", hex_string).of(COLOR).since(SINCE),
    ],
};

const fn component<const INDEX: usize>(name: &'static str) -> Property {
    Property::new(name, |cx, color| Ok(convert::rgb(cx.view(), color)?[INDEX].into()))
        .set(|cx, color, component| {
            let mut rgb = convert::rgb(cx.view(), color)?;
            rgb[INDEX] = convert::color_component(cx.view(), component)?;
            replace(cx, color, Color::Rgb(rgb))
        })
        .of(COLOR)
        .since(SINCE)
}

fn replace(cx: &mut Context, owner: &Value, color: Color) -> Result<()> {
    let Value::Color(owner) = owner else { return Err(Error::expected("Color")) };
    cx.heap[*owner] = color;
    Ok(())
}

/// Whether a colour type is `#rgb` rather than `#paletteIndex`.
fn names_rgb(view: View, color_type: &Value) -> Result<bool> {
    let is = |name| color_type.as_symbol().is_some_and(|symbol| view.symbols.is(symbol, name));
    if is(RGB) || is(PALETTE_INDEX) { Ok(is(RGB)) } else { Err(Error::expected("Color type")) }
}

/// As `rgb` or `paletteIndex`, with or without a symbol first that says which.
fn color(cx: &mut Context, args: Args) -> Result<Value> {
    match &args[0] {
        kind @ Value::Symbol(_) if names_rgb(cx.view(), kind)? => {
            from_components(cx, args.after(1))
        }
        Value::Symbol(_) => from_index(cx, args.after(1)),
        _ => from_components(cx, args),
    }
}

fn from_components(cx: &mut Context, args: Args) -> Result<Value> {
    let component = |index| convert::color_component(cx.view(), &args[index]);
    let color = match args.len() {
        1 => convert::color(cx.view(), &args[0])?,
        _ => Color::Rgb([component(0)?, component(1)?, component(2)?]),
    };
    Ok(cx.heap.color(color))
}

fn from_index(cx: &mut Context, args: Args) -> Result<Value> {
    let index = convert::color_component(cx.view(), &args[0])?;
    Ok(cx.heap.color(Color::PaletteIndex(index)))
}

fn hex_string(cx: &mut Context, color: &Value) -> Result<Value> {
    let [red, green, blue] = convert::rgb(cx.view(), color)?;
    Ok(format!("#{red:02X}{green:02X}{blue:02X}").into())
}

fn palette_index(cx: &mut Context, color: &Value) -> Result<Value> {
    Ok(convert::color(cx.view(), color)?.palette_index(cx.host).into())
}

fn set_palette_index(cx: &mut Context, color: &Value, index: &Value) -> Result<()> {
    replace(cx, color, Color::PaletteIndex(convert::color_component(cx.view(), index)?))
}

fn color_type(cx: &mut Context, color: &Value) -> Result<Value> {
    let is_rgb = matches!(convert::color(cx.view(), color)?, Color::Rgb(_));
    Ok(cx.symbol(if is_rgb { RGB } else { PALETTE_INDEX }).into())
}

/// Converts the colour, through the current palette.
fn set_color_type(cx: &mut Context, owner: &Value, color_type: &Value) -> Result<()> {
    let color = convert::color(cx.view(), owner)?;
    let converted = match names_rgb(cx.view(), color_type)? {
        true => Color::Rgb(color.rgb(cx.host)),
        false => Color::PaletteIndex(color.palette_index(cx.host)),
    };
    replace(cx, owner, converted)
}
