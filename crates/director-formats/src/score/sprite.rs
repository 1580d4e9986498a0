//! One cell of a sprite channel.

use footlight_core::{Point, Reader, Rect};
use serde::{Deserialize, Serialize};

use super::layout::{Layout, Records};
use super::{Ink, SpanId, bits};
use crate::cast::LineDirection;
use crate::item_list::read_point;
use crate::{Color, MemberId, Result, Shape, ShapeKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SpriteKind {
    /// The member decides what is drawn.
    #[default]
    Member,
    /// A shape that has no member, as in movies that began in Director 3 or earlier.
    Shape(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sprite {
    pub kind: SpriteKind,
    /// The number that `the type of sprite` gives.
    pub type_number: u8,
    pub member: Option<MemberId>,
    /// Where the member's registration point is on the stage.
    pub loc: Point,
    /// Without `stretch`, a bitmap or film loop has its member's size and these may be stale.
    pub width: i32,
    pub height: i32,
    pub stretch: bool,
    pub ink: Ink,
    /// `the blend`, from 0 (invisible) to 255 (opaque).
    pub opacity: u8,
    pub fore_color: Color,
    pub back_color: Color,
    /// The width of a shape's line in pixels.
    pub line_size: u8,
    pub trails: bool,
    pub moveable: bool,
    pub editable: bool,
    pub flip_horizontal: bool,
    pub flip_vertical: bool,
    /// Hundredths of a degree, clockwise.
    pub rotation: i32,
    pub skew: i32,
    /// The sprite script of Director 4 and 5.
    pub script: Option<MemberId>,
    /// From Director 6, the span that the cell is part of. Another span is another sprite.
    pub span: Option<SpanId>,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            kind: SpriteKind::Member,
            type_number: 0,
            member: None,
            loc: Point::default(),
            width: 0,
            height: 0,
            stretch: false,
            ink: Ink::Copy,
            opacity: u8::MAX,
            fore_color: Color::BLACK,
            back_color: Color::WHITE,
            line_size: 0,
            trails: false,
            moveable: false,
            editable: false,
            flip_horizontal: false,
            flip_vertical: false,
            rotation: 0,
            skew: 0,
            script: None,
            span: None,
        }
    }
}

impl Sprite {
    /// `the blend` as a percentage.
    pub fn blend(&self) -> u8 {
        ((u32::from(self.opacity) * 100 + 127) / 255) as u8
    }
}

/// The bytes of a record that hold several things, wherever the layout keeps them.
#[derive(Default)]
struct Packed {
    ink: u8,
    colors: [u8; 2],
    options: u8,
    transparency: u8,
    style: u8,
}

impl Records<'_> {
    /// `None` for an empty cell, which may still hold the leavings of an earlier sprite.
    pub fn sprite(&self, record: &[u8]) -> Result<Option<Sprite>> {
        if self.layout == Layout::Director2 {
            return self.early_sprite(record);
        }
        let mut record = Reader::big_endian(record);
        let mut sprite = Sprite::default();
        let mut packed = Packed::default();
        if self.layout == Layout::Director4 {
            self.read_version_4(&mut record, &mut sprite, &mut packed)?;
        } else {
            self.read_later_versions(&mut record, &mut sprite, &mut packed)?;
        }
        sprite.unpack(&packed);
        match self.layout {
            Layout::Director4 => sprite.recognise_plain_shape(packed.colors),
            Layout::Director7 => sprite.read_extension(&mut record, &packed)?,
            Layout::Director2 | Layout::Director5 | Layout::Director6 => {}
        }
        Ok((sprite.type_number != 0).then_some(sprite))
    }

    fn read_version_4(
        &self,
        record: &mut Reader,
        sprite: &mut Sprite,
        packed: &mut Packed,
    ) -> Result<()> {
        [_, sprite.type_number] = record.array()?;
        packed.colors = record.array()?;
        [packed.style, packed.ink] = record.array()?;
        sprite.member = self.member(record)?;
        sprite.read_place(record)?;
        sprite.script = self.member(record)?;
        [packed.options, packed.transparency] = record.array()?;
        Ok(())
    }

    fn read_later_versions(
        &self,
        record: &mut Reader,
        sprite: &mut Sprite,
        packed: &mut Packed,
    ) -> Result<()> {
        [sprite.type_number, packed.ink] = record.array()?;
        if self.layout == Layout::Director5 {
            (sprite.member, sprite.script) = (self.member(record)?, self.member(record)?);
            packed.colors = record.array()?;
        } else {
            packed.colors = record.array()?;
            (sprite.member, sprite.span) = (self.member(record)?, self.span(record)?);
        }
        sprite.read_place(record)?;
        [packed.options, packed.transparency, packed.style, _] = record.array()?;
        Ok(())
    }
}

impl Sprite {
    fn read_place(&mut self, record: &mut Reader) -> Result<()> {
        self.loc = read_point(record)?;
        (self.height, self.width) = (record.i16()?.into(), record.i16()?.into());
        Ok(())
    }

    fn unpack(&mut self, packed: &Packed) {
        self.ink = Ink::from_number((packed.ink & bits::INK_NUMBER).into()).unwrap_or_default();
        self.trails = packed.ink & bits::TRAILS != 0;
        self.stretch = packed.ink & bits::STRETCH != 0;
        [self.fore_color, self.back_color] = packed.colors.map(Color::Index);
        self.editable = packed.options & bits::EDITABLE != 0;
        self.moveable = packed.options & bits::MOVEABLE != 0;
        self.line_size = (packed.style & bits::LINE_THICKNESS).saturating_sub(1);
        // The amount stays in the record after blending has been switched off.
        if packed.style & bits::BLENDS != 0 || self.ink == Ink::Blend {
            self.opacity = u8::MAX - packed.transparency;
        }
    }

    /// What Director 7 added to the record.
    fn read_extension(&mut self, record: &mut Reader, packed: &Packed) -> Result<()> {
        let [fore, back] = packed.colors;
        let [fore_green, back_green, fore_blue, back_blue] = record.array()?;
        let is_set = |flag| packed.options & flag != 0;
        self.fore_color =
            Color::stored(is_set(bits::FORE_COLOR_IS_RGB), [fore, fore_green, fore_blue]);
        self.back_color =
            Color::stored(is_set(bits::BACK_COLOR_IS_RGB), [back, back_green, back_blue]);
        self.flip_horizontal = packed.style & bits::FLIP_HORIZONTAL != 0;
        self.flip_vertical = packed.style & bits::FLIP_VERTICAL != 0;
        (self.rotation, self.skew) = (record.i32()?, record.i32()?);
        Ok(())
    }

    /// These sprite types have a pattern number where others have a member.
    fn recognise_plain_shape(&mut self, [fore_color, back_color]: [u8; 2]) {
        use LineDirection::{Falling, Rising};
        let (kind, filled, line_direction) = match self.type_number {
            2 => (ShapeKind::Rect, true, Falling),
            3 => (ShapeKind::RoundRect, true, Falling),
            4 => (ShapeKind::Oval, true, Falling),
            5 | 15 => (ShapeKind::Line, true, Falling),
            6 => (ShapeKind::Line, true, Rising),
            12 => (ShapeKind::Rect, false, Falling),
            13 => (ShapeKind::RoundRect, false, Falling),
            14 => (ShapeKind::Oval, false, Falling),
            _ => return,
        };
        self.kind = SpriteKind::Shape(Shape {
            kind,
            rect: Rect::new(0, 0, self.width, self.height),
            pattern: self.member.take().map_or(1, |pattern| pattern.number as u16),
            fore_color,
            back_color,
            filled,
            line_size: self.line_size,
            line_direction,
        });
    }
}
