//! Bitmap members, at 1, 8 or 32 bits a pixel.

use director_formats::palette::{BuiltInPalette, Palette};
use director_formats::{Color, MemberKind, PaletteId};
use footlight_core::{Point, Rect, Rgb};

use super::{Job, Member};
use crate::cast::{Casts, DEFAULT_PALETTE};
use crate::error::Result;
use crate::pixel_art;
use crate::source::Text;
use crate::write::{self, Out};

/// The row length has 14 bits, and at 32 bits a pixel this width fills them.
const LARGEST_SIDE: usize = 4000;
/// Set in the row length of a bitmap that has more than one bit a pixel.
const HAS_DEPTH: u16 = 0x8000;
const USE_ALPHA: u8 = 0x10;
const HALF: u8 = 128;
const LONGEST_RUN: usize = 128;

#[derive(Clone, Copy)]
struct Pixel {
    color: Color,
    alpha: u8,
}

const TRANSPARENT: Pixel = Pixel { color: Color::WHITE, alpha: 0 };

pub(super) fn from_file(job: &Job, casts: &Casts, path: &Text) -> Result<Member> {
    if job.source.linked == Some(true) {
        let linked_file = Some(job.project.encode_name(path)?);
        return Ok(Member { linked_file, chunks: Vec::new(), ..build(job, casts, &[])? });
    }
    let picture = media::picture::decode_png(&job.project.read(path)?)
        .map_err(|error| job.project.file_error(path, error))?;
    let pixel = |&pixel: &u32| match pixel.to_be_bytes()[0] {
        0 => TRANSPARENT,
        alpha => Pixel { color: Color::Rgb(Rgb::from_pixel(pixel)), alpha },
    };
    let rows = picture.pixels().chunks(picture.width().max(1) as usize);
    build(job, casts, &rows.map(|row| row.iter().map(pixel).collect()).collect::<Vec<_>>())
}

pub(super) fn from_art(job: &Job, casts: &Casts, art: &Text) -> Result<Member> {
    let pixel =
        |color: Option<Color>| color.map_or(TRANSPARENT, |color| Pixel { color, alpha: 255 });
    let key = |character| {
        let own = job.source.key.as_ref().and_then(|key| key.get(&character));
        own.or(job.project.key.get(&character)).map(|color| color.0)
    };
    let rows = pixel_art::parse(job.project, art, Color::BLACK, key)?.into_iter();
    build(job, casts, &rows.map(|row| row.into_iter().map(pixel).collect()).collect::<Vec<_>>())
}

/// The palette that indices mean unless another is named.
pub(super) fn system_palette() -> Palette {
    Palette::built_in(BuiltInPalette::SystemMac)
}

fn palette(job: &Job, casts: &Casts) -> Result<(PaletteId, Palette)> {
    let Some(name) = &job.source.palette else { return Ok((DEFAULT_PALETTE, system_palette())) };
    let (id, palette) = casts.palette(name)?;
    if let PaletteId::Member(member) = id {
        let is_near = member.cast_lib == casts.id(job.slot).cast_lib;
        job.require(is_near, "a picture's palette must be in the same cast")?;
    }
    Ok((id, palette))
}

fn build(job: &Job, casts: &Casts, rows: &[Vec<Pixel>]) -> Result<Member> {
    let source = job.source;
    let is_indexed = job.project.is_version_4() || source.palette.is_some();
    let depth = source.depth.unwrap_or(if is_indexed { 8 } else { 32 });
    job.require(matches!(depth, 1 | 8 | 32), "the depth must be 1, 8 or 32")?;
    let scale = source.scale.map_or(1, |scale| usize::from(scale.0));
    let (width, height) = (rows.first().map_or(0, Vec::len) * scale, rows.len() * scale);
    let too_large = format!("the picture is {width} by {height}; {LARGEST_SIDE} is the most");
    job.require(width.max(height) <= LARGEST_SIDE, too_large)?;

    let (palette, colors) = palette(job, casts)?;
    let row_length = (width * usize::from(depth)).div_ceil(16) * 2;
    let mut stored_rows = Vec::new();
    for row in rows {
        let mut stored = store_row(row, scale, depth, &colors);
        stored.resize(row_length, 0);
        stored_rows.extend(std::iter::repeat_n(stored, scale));
    }

    let rect = Rect::new(0, 0, width as i32, height as i32);
    let centre = Point::new(rect.right / 2, rect.bottom / 2);
    let registration =
        source.registration.map_or(centre, |at| Point::new(at.0[0].into(), at.0[1].into()));
    let uses_alpha = depth == 32 && rows.iter().flatten().any(|pixel| pixel.alpha != u8::MAX);
    let header = Header { rect, registration, row_length, depth, uses_alpha, palette };
    Ok(Member {
        chunks: vec![(b"BITD", compress(&stored_rows))],
        auto_hilite: source.auto_hilite.unwrap_or_default(),
        bounds: rect.offset(Point::default() - registration),
        ..Member::new(MemberKind::Bitmap, header.write(job.project.is_version_4()))
    })
}

struct Header {
    rect: Rect,
    registration: Point,
    row_length: usize,
    depth: u8,
    uses_alpha: bool,
    palette: PaletteId,
}

impl Header {
    fn write(&self, is_version_4: bool) -> Out {
        const ALPHA_THRESHOLD: u8 = 1;
        let row_length = self.row_length as u16 | if self.depth > 1 { HAS_DEPTH } else { 0 };
        let out = Out::new().u16(row_length).rect(self.rect);
        let out = if is_version_4 { out.rect(self.rect) } else { out.u8(ALPHA_THRESHOLD).zeros(7) };
        let out = out.point(self.registration);
        let flags = if self.uses_alpha { USE_ALPHA } else { 0 };
        let palette = write::palette_number(self.palette);
        match (is_version_4, self.depth) {
            (true, 1) => out,
            (true, depth) => out.u16(depth.into()).i16(palette),
            (false, 1) => out.u8(flags),
            (false, depth) => out.u8(flags).u8(depth).i16(write::OWN_CAST).i16(palette),
        }
    }
}

fn store_row(row: &[Pixel], scale: usize, depth: u8, colors: &Palette) -> Vec<u8> {
    let rgb =
        |pixel: &Pixel| if pixel.alpha == 0 { Rgb::WHITE } else { colors.resolve(pixel.color) };
    let plane = |value: &dyn Fn(&Pixel) -> u8| -> Vec<u8> {
        row.iter().flat_map(|pixel| std::iter::repeat_n(value(pixel), scale)).collect()
    };
    let index = |pixel: &Pixel| match pixel.color {
        _ if pixel.alpha < HALF => 0,
        Color::Index(index) => index,
        Color::Rgb(rgb) => colors.nearest(rgb),
    };
    let is_dark = |Rgb { red, green, blue }| {
        [red, green, blue].map(u32::from).iter().sum::<u32>() < 3 * u32::from(HALF)
    };
    match depth {
        1 => {
            let bits = plane(&|pixel| (pixel.alpha >= HALF && is_dark(rgb(pixel))).into());
            let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum();
            bits.chunks(8).map(byte).collect()
        }
        8 => plane(&index),
        _ => [
            plane(&|pixel| pixel.alpha),
            plane(&|pixel| rgb(pixel).red),
            plane(&|pixel| rgb(pixel).green),
            plane(&|pixel| rgb(pixel).blue),
        ]
        .concat(),
    }
}

fn compress(rows: &[Vec<u8>]) -> Vec<u8> {
    let packed: Vec<u8> = rows.iter().flat_map(|row| pack_bits(row)).collect();
    // Readers take data of exactly the uncompressed length to be uncompressed.
    if packed.len() == rows.iter().map(Vec::len).sum() {
        return rows.iter().flatten().flat_map(|&byte| [0, byte]).collect();
    }
    packed
}

/// A count byte is followed by so many plus one bytes, or if negative by one byte to repeat.
fn pack_bits(mut row: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    while let Some(&first) = row.first() {
        let ahead = &row[..row.len().min(LONGEST_RUN)];
        let mut length = ahead.iter().take_while(|&&byte| byte == first).count();
        if length > 1 {
            packed.extend([1u8.wrapping_sub(length as u8), first]);
        } else {
            length = ahead.windows(2).position(|pair| pair[0] == pair[1]).unwrap_or(ahead.len());
            packed.push(length as u8 - 1);
            packed.extend(&row[..length]);
        }
        row = &row[length..];
    }
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_and_literals_are_packed() {
        assert_eq!(pack_bits(&[7, 7, 7, 1, 2, 3, 3]), [0xFE, 7, 1, 1, 2, 0xFF, 3]);
        assert_eq!(pack_bits(&[9; 129]), [0x81, 9, 0, 9]);
    }

    #[test]
    fn packed_data_never_looks_uncompressed() {
        assert_eq!(compress(&[vec![5, 5]]), [0, 5, 0, 5]);
    }
}
