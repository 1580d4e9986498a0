//! The inks. Each one first tints a value of the source, then combines it with the stage.

use director_formats::Ink;

use super::pixel::{
    CLEAR, COLOR, OPAQUE, alpha, colorize, cover, multiply, per_component, with_alpha,
};
use super::space::Space;

/// What is done to a value of the source alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tint {
    None,
    /// Black and white become these, and other colours lie between.
    Colorize {
        black: u32,
        white: u32,
    },
    /// Black and white become these. Other colours stay, or vanish.
    Replace {
        black: u32,
        white: u32,
        keeps_others: bool,
    },
    /// The complementary colour.
    Negate,
    Xor(u32),
    /// Seen through a coloured filter, and with a light added.
    Filter {
        filter: u32,
        light: u32,
    },
}

/// How a tinted value meets the stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Copy,
    /// The bits in which the source differs from `blank` are taken from `paint`.
    Stencil {
        blank: u32,
        paint: u32,
    },
    /// The bits in which the source differs from `blank` are inverted.
    Invert {
        blank: u32,
    },
    Add,
    AddPin,
    Subtract,
    SubtractPin,
    Lightest,
    Darkest,
}

/// An ink, made ready for one layer.
pub struct Brush<'a> {
    space: Space<'a>,
    /// The value that the ink leaves out, before any tint.
    key: Option<u32>,
    tint: Tint,
    operation: Operation,
    opacity: u8,
}

/// The foreground and background of a layer, as values of the stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colors {
    pub fore: u32,
    pub back: u32,
}

impl Colors {
    /// Those that colourise nothing.
    pub fn plain(space: Space) -> Self {
        Self { fore: space.black(), back: space.white() }
    }
}

/// Whether the ink leaves out the white around a bitmap.
pub fn uses_matte(ink: Ink, is_one_bit: bool) -> bool {
    match ink {
        Ink::Matte => true,
        Ink::Copy | Ink::Transparent | Ink::Reverse | Ink::Ghost => false,
        Ink::Mask | Ink::BackgroundTransparent => false,
        _ => !is_one_bit,
    }
}

impl<'a> Brush<'a> {
    pub fn new(space: Space<'a>, ink: Ink, opacity: u8, colors: Colors, is_one_bit: bool) -> Self {
        let key_value = if is_one_bit { space.white() } else { colors.back };
        let key = (ink == Ink::BackgroundTransparent).then_some(key_value);
        let mut brush = Self {
            space,
            key,
            tint: tint_of(ink, space, colors, is_one_bit),
            operation: operation_of(ink, space, colors),
            opacity,
        };
        // A blend takes the place of whatever else the ink would do to the stage.
        if opacity < u8::MAX && brush.operation != Operation::Copy {
            (brush.tint, brush.operation) = (Tint::None, Operation::Copy);
        }
        brush
    }

    pub fn is_keyed(&self) -> bool {
        self.key.is_some()
    }

    pub fn tint(&self, value: u32) -> u32 {
        let (space, color) = (self.space, value | OPAQUE);
        if self.key == Some(color) {
            return CLEAR;
        }
        let keep_alpha =
            |tinted: u32| if tinted == CLEAR { CLEAR } else { with_alpha(tinted, alpha(value)) };
        match self.tint {
            Tint::None => value,
            Tint::Colorize { black, white } => colorize(value, black, white),
            Tint::Replace { black, .. } if color == space.black() => keep_alpha(black),
            Tint::Replace { white, .. } if color == space.white() => keep_alpha(white),
            Tint::Replace { keeps_others: true, .. } => value,
            Tint::Replace { keeps_others: false, .. } => CLEAR,
            Tint::Negate => space.value(space.pixel(value) ^ COLOR),
            Tint::Xor(bits) => value ^ bits,
            Tint::Filter { filter, light } => {
                let filtered = per_component(space.pixel(value), filter, multiply);
                space.value(per_component(filtered, light, u8::saturating_add))
            }
        }
    }

    /// Whether [`Self::tint`] changes nothing.
    pub fn is_plain(&self) -> bool {
        self.key.is_none() && self.tint == Tint::None
    }

    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// Draws a row of tinted values over a row of the stage.
    pub fn paint(&self, source: &[u32], stage: &mut [u32]) {
        self.operation.paint(self.space, self.opacity, source, stage);
    }
}

impl Operation {
    pub fn paint(self, space: Space, opacity: u8, source: &[u32], stage: &mut [u32]) {
        let coat = Coat { space, opacity, source, stage };
        match self {
            Self::Copy => coat.paint(|over, _| over),
            Self::Stencil { blank, paint } => coat.paint(|over, under| {
                let bits = (over ^ blank) & COLOR;
                paint & bits | under & !bits
            }),
            Self::Invert { blank } => coat.paint(|over, under| under ^ (over ^ blank) & COLOR),
            Self::Add => coat.paint_components(u8::wrapping_add),
            Self::AddPin => coat.paint_components(u8::saturating_add),
            Self::Subtract => coat.paint_components(u8::wrapping_sub),
            Self::SubtractPin => coat.paint_components(u8::saturating_sub),
            Self::Lightest => coat.paint_components(u8::max),
            Self::Darkest => coat.paint_components(u8::min),
        }
    }
}

/// A row of tinted values, about to be drawn.
struct Coat<'a> {
    space: Space<'a>,
    opacity: u8,
    source: &'a [u32],
    stage: &'a mut [u32],
}

impl Coat<'_> {
    fn paint(self, combine: impl Fn(u32, u32) -> u32) {
        let space = self.space;
        for (&over, under) in self.source.iter().zip(self.stage) {
            match multiply(alpha(over), self.opacity) {
                0 => {}
                u8::MAX => *under = combine(over, *under),
                opacity => {
                    let over = space.pixel(combine(over, *under));
                    *under = space.value(cover(space.pixel(*under), over, opacity));
                }
            }
        }
    }

    fn paint_components(self, combine: impl Fn(u8, u8) -> u8) {
        let space = self.space;
        self.paint(|over, under| {
            space.value(per_component(space.pixel(under), space.pixel(over), &combine))
        });
    }
}

fn operation_of(ink: Ink, space: Space, Colors { fore, back }: Colors) -> Operation {
    let (white, black) = (space.white(), space.black());
    match ink {
        Ink::Transparent => Operation::Stencil { blank: white, paint: fore },
        Ink::NotTransparent => Operation::Stencil { blank: black, paint: fore },
        Ink::Ghost => Operation::Stencil { blank: white, paint: back },
        Ink::NotGhost => Operation::Stencil { blank: black, paint: back },
        Ink::Reverse => Operation::Invert { blank: white },
        Ink::NotReverse => Operation::Invert { blank: black },
        Ink::Add => Operation::Add,
        Ink::AddPin => Operation::AddPin,
        Ink::Subtract => Operation::Subtract,
        Ink::SubtractPin => Operation::SubtractPin,
        Ink::Lightest => Operation::Lightest,
        Ink::Darkest => Operation::Darkest,
        Ink::Copy | Ink::NotCopy | Ink::Matte | Ink::Mask | Ink::Blend => Operation::Copy,
        Ink::BackgroundTransparent | Ink::Lighten | Ink::Darken => Operation::Copy,
    }
}

fn tint_of(ink: Ink, space: Space, colors: Colors, is_one_bit: bool) -> Tint {
    let (fore, back) = (space.pixel(colors.fore), space.pixel(colors.back));
    match ink {
        Ink::NotCopy if colors == Colors::plain(space) => Tint::Negate,
        _ if colors == Colors::plain(space) => Tint::None,
        Ink::Darken => Tint::Filter { filter: back, light: fore },
        Ink::Lighten => {
            Tint::Filter { filter: back, light: per_component(fore, !back, u8::saturating_add) }
        }
        _ if space.indexed => colorized_indices(ink, space, colors, is_one_bit),
        Ink::Copy | Ink::Matte | Ink::Mask | Ink::Blend => {
            Tint::Colorize { black: fore, white: back }
        }
        Ink::NotCopy => Tint::Colorize { black: back, white: fore },
        Ink::BackgroundTransparent => Tint::Colorize { black: fore, white: space.white() },
        _ => Tint::None,
    }
}

/// Director 4 for Windows colourises only the first and last index. The screenshots decide each
/// line of this, odd as some are.
fn colorized_indices(ink: Ink, space: Space, colors: Colors, is_one_bit: bool) -> Tint {
    let only = |black, white| Tint::Replace { black, white, keeps_others: false };
    match ink {
        Ink::Copy | Ink::Matte => only(colors.fore, colors.back),
        Ink::Transparent | Ink::Ghost => only(space.black(), CLEAR),
        Ink::NotTransparent | Ink::NotGhost => only(CLEAR, space.white()),
        Ink::NotCopy => {
            Tint::Replace { black: colors.back, white: colors.fore, keeps_others: true }
        }
        Ink::BackgroundTransparent if is_one_bit => only(colors.fore, CLEAR),
        Ink::Mask => Tint::Xor(colors.back & space.all_bits()),
        _ => Tint::None,
    }
}
