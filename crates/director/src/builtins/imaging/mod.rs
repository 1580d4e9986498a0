//! Imaging Lingo: making image objects, and reading them.

pub mod drawing;
pub mod members;

use std::rc::Rc;

use director_formats::PaletteId;
use director_formats::bitmap::Depth;
use director_formats::palette::BuiltInPalette;
use director_stage::Image;
use footlight_core::{Point, Rect};
use lingo::{Args, Error, Kind, Result, Value};

use super::{Function, Property, Topic, media, values};
use crate::Vm;
use crate::cast::Bitmap;
use crate::images::{self, Place};
use crate::reference::{IMAGE, MASK};

const IMAGES: &[Kind] = &[Kind::Host(IMAGE)];
const SINCE: u16 = 800;

const fn method(
    name: &'static str,
    arguments: std::ops::RangeInclusive<usize>,
    run: fn(&mut Vm, Args) -> Result<Value>,
) -> Function {
    Function::new(name, arguments, run).of(IMAGES).since(SINCE)
}

const fn property(name: &'static str, get: fn(&mut Vm, &Value) -> Result<Value>) -> Property {
    Property::new(name, get).of(IMAGES).since(SINCE)
}

pub const TOPIC: Topic = Topic {
    name: "Images",
    functions: &[
        Function::new("image", 3..=5, new_image).since(SINCE),
        method("duplicate", 1..=1, |vm, args| {
            let bitmap = bitmap(vm, &args[0])?;
            images::add(vm, IMAGE, bitmap)
        }),
        method("crop", 2..=2, |vm, args| {
            let (bitmap, rect) = (bitmap(vm, &args[0])?, values::rect(vm, &args[1])?);
            let cropped = cropped(vm, bitmap, rect)?;
            images::add(vm, IMAGE, cropped)
        }),
        method("trimWhiteSpace", 1..=1, |vm, args| {
            let bitmap = bitmap(vm, &args[0])?;
            let rect = images::content_of(vm, &bitmap).inked_rect().unwrap_or_default();
            images::charge(vm, bitmap.image.rect());
            let trimmed = cropped(vm, bitmap, rect)?;
            images::add(vm, IMAGE, trimmed)
        }),
        method("extractAlpha", 1..=1, extract_alpha),
        method("createMask", 1..=1, |vm, args| {
            let bitmap = bitmap(vm, &args[0])?;
            images::add(vm, MASK, bitmap)
        }),
        method("createMatte", 1..=2, create_matte),
        method("getPixel", 2..=4, get_pixel),
    ],
    properties: &[
        property("width", |vm, me| Ok(outline(vm, me)?.image.rect().width().into())),
        property("height", |vm, me| Ok(outline(vm, me)?.image.rect().height().into())),
        property("rect", |vm, me| values::from_rect(vm, outline(vm, me)?.image.rect())),
        property("depth", |vm, me| Ok(Value::Int(outline(vm, me)?.depth as i32))),
        property("useAlpha", |vm, me| Ok(outline(vm, me)?.use_alpha.into())).set(
            |vm, me, value| {
                let use_alpha = vm.truth(value)?;
                Place::of(vm, me)?.edit(vm, |bitmap| bitmap.use_alpha = use_alpha);
                Ok(())
            },
        ),
        property("paletteRef", |vm, me| media::from_palette(vm, outline(vm, me)?.palette)).set(
            |vm, me, value| {
                let palette = media::palette(vm, value)?;
                Place::of(vm, me)?.edit(vm, |bitmap| *bitmap.palette_mut() = palette);
                Ok(())
            },
        ),
    ],
};

fn outline(vm: &Vm, me: &Value) -> Result<Bitmap> {
    Place::of(vm, me)?.outline(vm)
}

fn bitmap(vm: &mut Vm, me: &Value) -> Result<Bitmap> {
    Place::of(vm, me)?.bitmap(vm)
}

/// `image(width, height, depth {, alphaDepth} {, palette})`.
fn new_image(vm: &mut Vm, args: Args) -> Result<Value> {
    let (width, height) = images::checked_size(vm.integer(&args[0])?, vm.integer(&args[1])?)?;
    let depth = Depth::from_bits(vm.integer(&args[2])? as u32)
        .ok_or_else(|| Error::new("The depth of an image must be 1, 2, 4, 8, 16 or 32"))?;
    let (alpha_depth, palette) = match args[3] {
        Value::Int(alpha_depth) => (alpha_depth, args.given(4)),
        _ => (0, args.given(3).or(args.given(4))),
    };
    let palette = match palette {
        Some(palette) => media::palette(vm, palette)?,
        None => vm.host.movie.file.config.palette,
    };
    let mut bitmap = Bitmap::new(Image::blank(width, height, depth), depth, palette);
    bitmap.use_alpha = depth == Depth::ThirtyTwo && alpha_depth > 0;
    images::add(vm, IMAGE, bitmap)
}

/// An image that was made from one that cannot be decoded is reported, and is white.
fn or_blank(
    vm: &mut Vm,
    made: Result<Rc<Image>, String>,
    size: Rect,
    depth: Depth,
) -> Result<Rc<Image>> {
    let (width, height) = images::checked_size(size.width(), size.height())?;
    Ok(made.unwrap_or_else(|cause| {
        vm.diagnostics.warn(cause);
        Image::blank(width, height, depth)
    }))
}

/// The registration point stays on the same pixel.
fn cropped(vm: &mut Vm, bitmap: Bitmap, rect: Rect) -> Result<Bitmap> {
    images::checked_size(rect.width(), rect.height())?;
    let depth = images::format_of(vm, &bitmap).depth;
    let image = or_blank(vm, bitmap.image.cropped(rect), rect, depth)?;
    Ok(Bitmap { image, registration: bitmap.registration - rect.top_left(), ..bitmap })
}

/// A grey picture, of the size of `like`, in which black is opaque.
fn opacities(
    vm: &mut Vm,
    made: Result<Rc<Image>, String>,
    like: &Bitmap,
    depth: Depth,
) -> Result<Bitmap> {
    let image = or_blank(vm, made, like.image.rect(), depth)?;
    Ok(Bitmap::new(image, depth, PaletteId::BuiltIn(BuiltInPalette::Grayscale.number())))
}

fn extract_alpha(vm: &mut Vm, args: Args) -> Result<Value> {
    let bitmap = bitmap(vm, &args[0])?;
    let levels = opacities(vm, bitmap.image.alpha_levels(0), &bitmap, Depth::Eight)?;
    images::add(vm, IMAGE, levels)
}

/// From the alpha channel if there is one, and otherwise as the matte ink has it.
fn create_matte(vm: &mut Vm, args: Args) -> Result<Value> {
    let bitmap = bitmap(vm, &args[0])?;
    let threshold = media::byte(vm, &args[1])?;
    let matte = match images::format_of(vm, &bitmap).has_alpha() {
        true => opacities(vm, bitmap.image.alpha_levels(threshold), &bitmap, Depth::Eight)?,
        false => opacities(vm, bitmap.image.silhouette(), &bitmap, Depth::One)?,
    };
    images::add(vm, MASK, matte)
}

/// A point or two numbers, and the arguments that follow.
fn leading_point<'a>(vm: &Vm, args: Args<'a>) -> Result<(Point, Args<'a>)> {
    Ok(match args[0].as_list() {
        Some(_) => (values::point(vm, &args[0])?, args.after(1)),
        None => (Point::new(vm.integer(&args[0])?, vm.integer(&args[1])?), args.after(2)),
    })
}

fn get_pixel(vm: &mut Vm, args: Args) -> Result<Value> {
    let (place, (point, rest)) = (Place::of(vm, &args[0])?, leading_point(vm, args.after(1))?);
    let Some(value) = place.value(vm, point)? else { return Ok(Value::FALSE) };
    let format = place.format(vm)?;
    if rest[0].as_symbol().is_some_and(|form| vm.symbols.is(form, "integer")) {
        return Ok(format.integer_of(value).into());
    }
    values::from_color(vm, format.color_of(value))
}
