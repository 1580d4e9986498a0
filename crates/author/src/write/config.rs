//! The configuration chunk, with the checksum that Director verifies.

use director_formats::{Color, PaletteId};
use footlight_core::{ByteOrder, Rect};

use super::{OWN_CAST, Out, color_bytes, palette_number};
use crate::project::Project;
use crate::source::Target;

const MACINTOSH: u16 = 1;
const WINDOWS: u16 = 2;
/// Any number that is not a multiple of 23 leaves a file unprotected.
const UNPROTECTED: u16 = 0x0C3C;
/// Every file has this just before its checksum.
const BEFORE_CHECKSUM: u32 = 60;

pub(super) struct Settings {
    pub stage: Rect,
    pub color: Color,
    pub palette: PaletteId,
    pub tempo: u16,
}

pub(super) fn write(project: &Project, settings: &Settings, [first, last]: [u16; 2]) -> Vec<u8> {
    let (length, depth) = match project.target {
        Target::Director4 => (80, 8),
        Target::Director8 => (84, 32),
        Target::Director10 => (100, 32),
    };
    let version = project.target.internal_number();
    let platform = if project.order == ByteOrder::Big { MACINTOSH } else { WINDOWS };
    let (is_rgb, [red, green, blue]) = color_bytes(settings.color);
    let checked = (Out::new().u16(length).u16(version).rect(settings.stage).u16(first).u16(last))
        .bytes(&[0, 0, green, blue])
        .zeros(6)
        .bytes(&[is_rgb.into(), red])
        .u16(depth)
        .zeros(6)
        .u16(version)
        .u16(depth)
        .zeros(14)
        .u16(settings.tempo)
        .u16(platform)
        .u16(UNPROTECTED);
    let checksum = checksum(&checked, project.order);
    let out = checked.u32(BEFORE_CHECKSUM).u32(checksum);
    let out = match settings.palette {
        _ if project.is_version_4() => out.u16((last + 1).saturating_sub(first)),
        PaletteId::Member(member) => out.zeros(8).u16(member.cast_lib),
        PaletteId::BuiltIn(_) => out.zeros(8).i16(OWN_CAST),
    };
    let mut bytes: Vec<u8> = out.i16(palette_number(settings.palette)).into();
    bytes.resize(length.into(), 0);
    bytes
}

/// Each field in turn, plus its position from 1, is combined with the running value.
fn checksum(config: &[u8], order: ByteOrder) -> u32 {
    type Combine = fn(u32, u32) -> u32;
    const ADD: Combine = u32::wrapping_add;
    const SUBTRACT: Combine = u32::wrapping_sub;
    const MULTIPLY: Combine = u32::wrapping_mul;
    const DIVIDE: Combine = u32::wrapping_div;
    let byte = |at: usize| u32::from(config[at]);
    let signed = |bytes| i32::from(i16::from_be_bytes(bytes)) as u32;
    let short = |at: usize| signed([config[at], config[at + 1]]);
    let long = |at: usize| short(at) << 16 | short(at + 2) & 0xFFFF;
    let green_and_blue =
        if order == ByteOrder::Big { short(18) } else { signed([config[19], config[18]]) };
    let steps = [
        (ADD, short(0)),
        (MULTIPLY, short(2)),
        (DIVIDE, short(4)),
        (MULTIPLY, short(6)),
        (DIVIDE, short(8)),
        (MULTIPLY, short(10)),
        (SUBTRACT, short(12)),
        (MULTIPLY, short(14)),
        (SUBTRACT, byte(16)),
        (SUBTRACT, byte(17)),
        (ADD, green_and_blue),
        (MULTIPLY, short(20)),
        (ADD, short(22)),
        (MULTIPLY, short(24)),
        (ADD, byte(27)),
        (ADD, short(28)),
        (ADD, byte(30)),
        (MULTIPLY, byte(31)),
        (ADD, long(32)),
        (MULTIPLY, short(36)),
        (ADD, short(38)),
        (ADD, long(40)),
        (ADD, long(44)),
        (ADD, long(48)),
        (MULTIPLY, byte(52)),
        (ADD, short(54)),
        (MULTIPLY, short(56)),
    ];
    let step = |sum, (position, (combine, field)): (u32, (Combine, u32))| {
        combine(sum, field.wrapping_add(position))
    };
    let protection = short(58).wrapping_mul(0xE06).wrapping_add(0xFF45_0000);
    (1..).zip(steps).fold(0, step).wrapping_mul(protection) ^ u32::from_be_bytes(*b"ralf")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_is_the_one_that_director_8_writes() {
        let fields: [u16; 30] = [
            84, 0x640, 50, 5, 470, 655, 1, 44, 0, 0x99, 0, 0, 0, 0x100, 32, 0xFE00, 0, 0, 0x640,
            32, 0, 0, 0, 0, 0, 0, 60, 15, 2, 0x3E74,
        ];
        let config = fields.map(u16::to_be_bytes);
        assert_eq!(checksum(config.as_flattened(), ByteOrder::Little), 0x003E_12CE);
    }
}
