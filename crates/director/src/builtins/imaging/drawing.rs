//! The methods that draw into an image.

use director_formats::bitmap::Depth;
use director_formats::cast::LineDirection;
use director_formats::{Color, Ink, Shape, ShapeKind};
use director_stage::{Destination, Mask, PixelFormat, Quad, Remapping, Stroke, Transfer};
use footlight_core::{Point, Rect, Rgb};
use lingo::semantics::convert;
use lingo::{Args, Error, Result, Value};

use super::{bitmap, leading_point, method};
use crate::Vm;
use crate::builtins::values::{self, Names};
use crate::builtins::{Topic, media};
use crate::images::{self, Place};

pub const TOPIC: Topic = Topic {
    name: "Drawing into images",
    functions: &[
        method("setPixel", 3..=4, |vm, args| at_point(vm, args, Stroke::Pixel)),
        method("floodFill", 3..=4, |vm, args| at_point(vm, args, Stroke::Flood)),
        method("fill", 3..=7, |vm, args| shape(vm, args, true)),
        method("draw", 3..=7, |vm, args| shape(vm, args, false)),
        method("copyPixels", 4..=5, copy_pixels),
        method("setAlpha", 2..=2, set_alpha),
    ],
    properties: &[],
};

const INKS: Names<Ink> = Names(&[
    ("copy", Ink::Copy),
    ("transparent", Ink::Transparent),
    ("reverse", Ink::Reverse),
    ("ghost", Ink::Ghost),
    ("notCopy", Ink::NotCopy),
    ("notTransparent", Ink::NotTransparent),
    ("notReverse", Ink::NotReverse),
    ("notGhost", Ink::NotGhost),
    ("matte", Ink::Matte),
    ("mask", Ink::Mask),
    ("blend", Ink::Blend),
    ("addPin", Ink::AddPin),
    ("add", Ink::Add),
    ("subtractPin", Ink::SubtractPin),
    ("backgroundTransparent", Ink::BackgroundTransparent),
    ("blendTransparent", Ink::BackgroundTransparent),
    ("lightest", Ink::Lightest),
    ("subtract", Ink::Subtract),
    ("darkest", Ink::Darkest),
    ("lighten", Ink::Lighten),
    ("darken", Ink::Darken),
]);

const SOLID: u16 = 1;
/// The value of `#dither` that asks for the truly nearest colours, undithered.
const NEAREST_COLORS: i32 = 1215;

/// The property list that may end a call.
struct Options<'a>(&'a [(Value, Value)], &'a Vm);

impl<'a> Options<'a> {
    fn among(vm: &'a Vm, args: Args) -> Self {
        let entries = args.iter().find_map(|argument| match argument {
            Value::PropList(list) => Some(&vm.heap[*list].entries[..]),
            _ => None,
        });
        Self(entries.unwrap_or_default(), vm)
    }

    fn get(&self, name: &str) -> Option<&'a Value> {
        let is_named = |key: &Value| match key {
            Value::Symbol(symbol) => self.1.symbols.is(*symbol, name),
            _ => key.as_str().is_some_and(|key| key.eq_ignore_ascii_case(name)),
        };
        let (_, value) = self.0.iter().find(|(key, _)| is_named(key))?;
        Some(value).filter(|value| !value.is_void())
    }

    fn read<T>(&self, name: &str, read: impl Fn(&Vm, &Value) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(|value| read(self.1, value)).transpose()
    }
}

/// A colour, or a number in the raw form of the image's depth.
fn pixel_value(vm: &Vm, format: &PixelFormat, color: &Value) -> Result<u32> {
    match color {
        Value::Color(_) => Ok(format.value_of(values::color(vm, color)?)),
        _ => Ok(format.value_of_integer(vm.integer(color)?)),
    }
}

/// Answers whether the point is in the image.
fn at_point(vm: &mut Vm, args: Args, stroke: fn(Point, u32) -> Stroke) -> Result<Value> {
    let (place, (point, rest)) = (Place::of(vm, &args[0])?, leading_point(vm, args.after(1))?);
    let value = pixel_value(vm, &place.format(vm)?, &rest[0])?;
    let is_inside = place.outline(vm)?.image.rect().contains(point);
    if is_inside {
        place.paint(vm, &stroke(point, value))?;
    }
    Ok(is_inside.into())
}

/// A rect, two points or four numbers, and the arguments that follow.
fn leading_corners<'a>(vm: &Vm, args: Args<'a>) -> Result<([Point; 2], Args<'a>)> {
    if let Value::Rect(_) | Value::List(_) = args[0] {
        let Rect { left, top, right, bottom } = values::rect(vm, &args[0])?;
        return Ok(([Point::new(left, top), Point::new(right, bottom)], args.after(1)));
    }
    let (first, rest) = leading_point(vm, args)?;
    let (second, rest) = leading_point(vm, rest)?;
    Ok(([first, second], rest))
}

fn shape(vm: &mut Vm, args: Args, filled: bool) -> Result<Value> {
    let place = Place::of(vm, &args[0])?;
    let ([from, to], rest) = leading_corners(vm, args.after(1))?;
    let (format, options) = (place.format(vm)?, Options::among(vm, rest));
    let read_color = |vm: &Vm, color: &Value| pixel_value(vm, &format, color);
    let color = match &rest[0] {
        Value::PropList(_) => options.read("color", read_color)?,
        color => Some(read_color(vm, color)?),
    };
    let color = color.unwrap_or_else(|| format.value_of(Color::Rgb(Rgb::BLACK)));
    let kind = options.read("shapeType", |vm, name| media::SHAPES.parse(vm, name))?;
    let kind = kind.unwrap_or(if filled { ShapeKind::Rect } else { ShapeKind::Line });
    let outline = options.read("bgColor", read_color)?.filter(|_| filled).unwrap_or(color);
    let line_size = options.read("lineSize", media::byte)?.unwrap_or(1);
    let rect = Rect::new(from.x, from.y, to.x, to.y);
    let shape = Shape {
        kind,
        rect,
        pattern: SOLID,
        fore_color: u8::MAX,
        back_color: 0,
        filled,
        line_size,
        line_direction: LineDirection::Falling,
    };
    let stroke = match kind {
        ShapeKind::Line => Stroke::line(shape, from, to, color),
        _ => Stroke::Shape { shape, rect, outline, inside: color },
    };
    place.paint(vm, &stroke)?;
    Ok(Value::TRUE)
}

fn destination(vm: &Vm, value: &Value) -> Result<Destination> {
    let corners = value.as_list().map(|list| &vm.heap[list].items[..]);
    let Some([first, second, third, fourth]) = corners else {
        return Err(Error::expected("Rect or quad"));
    };
    if first.as_list().is_none() {
        return Ok(Destination::Rect(values::rect(vm, value)?));
    }
    let corner = |point| convert::coordinates(vm.view(), point, "Point").map(|[x, y]| (x, y));
    let corners = [corner(first)?, corner(second)?, corner(third)?, corner(fourth)?];
    Ok(Destination::Quad(Quad::new(corners)))
}

fn copy_pixels(vm: &mut Vm, args: Args) -> Result<Value> {
    let (place, source) = (Place::of(vm, &args[0])?, bitmap(vm, &args[1])?);
    let (to, from) = (destination(vm, &args[2])?, values::rect(vm, &args[3])?);
    let mut transfer = Transfer::new(images::content_of(vm, &source), from, to);
    transfer.source.mask = mask(vm, args.after(4))?;
    apply_options(&mut transfer, &Options::among(vm, args.after(4)))?;
    // Shrinking reads more pixels than it writes.
    images::charge(vm, from.intersection(source.image.rect()).unwrap_or_default());
    place.paint(vm, &Stroke::Copy(Box::new(transfer)))?;
    Ok(Value::Void)
}

fn mask(vm: &mut Vm, args: Args) -> Result<Option<Mask>> {
    let options = Options::among(vm, args);
    let offset = options.read("maskOffset", values::point)?.unwrap_or_default();
    let image = options.get("maskImage").filter(|image| image.as_host().is_some()).cloned();
    let Some(mask) = image.map(|image| bitmap(vm, &image)).transpose()? else { return Ok(None) };
    let palette = images::format_of(vm, &mask).palette;
    Ok(Some(Mask { image: mask.image, palette, offset }))
}

fn apply_options(transfer: &mut Transfer, options: &Options) -> Result<()> {
    let percent = |vm: &Vm, value: &Value| Ok((vm.integer(value)?.clamp(0, 100) * 255 / 100) as u8);
    let opacity = options.read("blendLevel", media::byte)?.or(options.read("blend", percent)?);
    transfer.opacity = opacity.unwrap_or(transfer.opacity);
    transfer.ink = options.read("ink", ink)?.unwrap_or(transfer.ink);
    transfer.fore_color = options.read("color", values::color)?.unwrap_or(transfer.fore_color);
    transfer.back_color = options.read("bgColor", values::color)?.unwrap_or(transfer.back_color);
    transfer.remapping = match options.read("dither", |vm, value| vm.integer(value))? {
        None | Some(0) => Remapping::Quick,
        Some(NEAREST_COLORS) => Remapping::Nearest,
        Some(_) => Remapping::Dither,
    };
    Ok(())
}

/// A number that is no ink counts as copy.
fn ink(vm: &Vm, value: &Value) -> Result<Ink> {
    match value {
        Value::Symbol(_) | Value::Str(_) => INKS.parse(vm, value),
        _ => Ok(Ink::from_number(vm.integer(value)?).unwrap_or_default()),
    }
}

/// Answers whether it worked, which takes 32 bits, and a level or 8 bits of the same size.
fn set_alpha(vm: &mut Vm, args: Args) -> Result<Value> {
    let place = Place::of(vm, &args[0])?;
    let (bounds, depth) = (place.outline(vm)?.image.rect(), place.format(vm)?.depth);
    let stroke = match &args[1] {
        Value::Host(_) => {
            let levels = bitmap(vm, &args[1])?;
            let fits = levels.depth == Depth::Eight.bits() && levels.image.rect() == bounds;
            fits.then_some(Stroke::AlphaFrom(levels.image))
        }
        level => Some(Stroke::Alpha(media::byte(vm, level)?)),
    };
    let Some(stroke) = stroke.filter(|_| depth == Depth::ThirtyTwo) else {
        return Ok(Value::FALSE);
    };
    place.paint(vm, &stroke)?;
    place.edit(vm, |bitmap| bitmap.use_alpha = true);
    Ok(Value::TRUE)
}
