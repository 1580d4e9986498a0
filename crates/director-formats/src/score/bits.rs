//! The meaning of the bits in channel records, for readers and writers alike.

pub const INK_NUMBER: u8 = 0x3F;
pub const TRAILS: u8 = 0x40;
pub const STRETCH: u8 = 0x80;

pub const FORE_COLOR_IS_RGB: u8 = 0x10;
pub const BACK_COLOR_IS_RGB: u8 = 0x20;
pub const EDITABLE: u8 = 0x40;
pub const MOVEABLE: u8 = 0x80;

pub const LINE_THICKNESS: u8 = 0x0F;
pub const BLENDS: u8 = 0x10;
pub const FLIP_HORIZONTAL: u8 = 0x20;
pub const FLIP_VERTICAL: u8 = 0x40;

pub const PALETTE_CYCLES: u8 = 0x80;
pub const PALETTE_FADE: u8 = 0x60;
pub const PALETTE_FADE_TO_BLACK: u8 = 0x60;
pub const PALETTE_FADE_TO_WHITE: u8 = 0x40;
pub const PALETTE_AUTO_REVERSE: u8 = 0x10;
pub const PALETTE_OVER_TIME: u8 = 0x04;
/// The ends of a colour cycle, and before Director 4 all colours, are stored as signed bytes.
pub const SIGNED_INDEX: u8 = 0x80;

pub const TRANSITION_CHANGING_AREA: u8 = 0x80;
pub const MILLISECONDS_PER_QUARTER: u16 = 250;
