//! Just enough of the BMP format for the reference pictures.

use std::path::Path;

use footlight_core::{ByteOrder, Picture, Reader};
use test_support::Failed;

pub fn read(path: &Path) -> Result<Picture, Failed> {
    let bytes = std::fs::read(path)?;
    let file = Reader::new(&bytes, ByteOrder::Little);
    let (start, colors) = (file.at(10).u32()? as usize, 14 + file.at(14).u32()? as usize);
    let (width, height) = (file.at(18).u32()?, file.at(22).u32()?);
    let size = usize::from(file.at(28).u16()? / 8);
    let pitch = (width as usize * size).next_multiple_of(4);
    let mut pixels = Vec::new();
    for y in (0..height as usize).rev() {
        let mut row = file.at(start + y * pitch);
        for _ in 0..width {
            let color = match *row.bytes(size)? {
                [index] => file.at(colors + 4 * usize::from(index)).u32()?,
                [low, high] => from_16_bits(u16::from_le_bytes([low, high]).into()),
                [blue, green, red, ..] => u32::from_le_bytes([blue, green, red, 0]),
                _ => return Err("the BMP file has an unexpected depth".into()),
            };
            pixels.push(color | 0xFF00_0000);
        }
    }
    Ok(Picture::from_pixels(width, height, pixels).ok_or("the BMP file has the wrong size")?)
}

fn from_16_bits(word: u32) -> u32 {
    let spread = (word & 0x7C00) << 9 | (word & 0x03E0) << 6 | (word & 0x001F) << 3;
    spread | spread >> 5 & 0x07_0707
}
