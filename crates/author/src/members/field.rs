//! Fields and buttons, each in a single style.

use director_formats::MemberKind;
use footlight_core::{Rect, Rgb};

use super::{Job, Member, bitmap};
use crate::error::Result;
use crate::source::{ColorValue, Text};
use crate::write::Out;

const DEFAULT_FONT: &[u8] = b"Arial";
const DEFAULT_FONT_SIZE: u16 = 12;
const DEFAULT_WIDTH: i32 = 120;
const LONGEST_TEXT: usize = 32000;
const EDITABLE: u8 = 1;
const NO_WRAP: u8 = 4;

/// Each field has its own entry in the font map, clear of the numbers of the Macintosh's fonts.
pub(crate) fn font_number(member_number: u16) -> u16 {
    0x8000 + member_number
}

pub(super) fn build(job: &Job, kind: MemberKind, text: &Text) -> Result<Member> {
    let source = job.source;
    let stored = job.project.encode(text)?;
    job.require(stored.len() <= LONGEST_TEXT, "a field has at most 32000 characters")?;
    let font_size = source.font_size.map_or(DEFAULT_FONT_SIZE, |size| size.0);
    let line_height = (font_size * 5).div_ceil(4);
    let text_height = text.get_ref().split('\n').count() as i32 * i32::from(line_height);
    let natural_size = [DEFAULT_WIDTH, text_height.min(i16::MAX.into())];
    let [width, height] = source.size.map_or(natural_size, |size| size.pixels());
    let bounds = Rect::new(0, 0, width, height);

    let flag = |is_set: bool, flag| if is_set { flag } else { 0 };
    let flags =
        flag(source.editable == Some(true), EDITABLE) | flag(source.wrap == Some(false), NO_WRAP);
    let [border, margin] =
        [source.border, source.margin].map(|size| size.map_or(0, |size| size.0 as u8));
    let mut specific = Out::new()
        .bytes(&[border, margin, 0, source.box_type.unwrap_or_default() as u8])
        .i16(source.align.unwrap_or_default() as i16)
        .wide_color(rgb(source.background, Rgb::WHITE))
        .u16(0)
        .rect(bounds)
        .u16(height as u16)
        .bytes(&[0, flags])
        .u16(height as u16);
    if kind == MemberKind::Button {
        specific = specific.u16(source.button_type.unwrap_or_default() as u16);
    }
    // Later versions leave the line's measures to the font.
    let measures = if job.project.is_version_4() { [line_height, font_size] } else { [0, 0] };
    let font = source.font.as_ref().map(|font| job.project.encode(font)).transpose()?;
    Ok(Member {
        chunks: vec![(b"STXT", styled_text(job, &stored, font_size, measures))],
        font: Some(font.unwrap_or_else(|| DEFAULT_FONT.to_vec())),
        bounds,
        ..Member::new(kind, specific)
    })
}

fn styled_text(job: &Job, text: &[u8], font_size: u16, [height, ascent]: [u16; 2]) -> Vec<u8> {
    const HEADER_LENGTH: u32 = 12;
    let face = job.source.style.iter().flatten().fold(0, |face, &style| face | style as u8);
    let one_run = (Out::new().u16(1).u32(0).u16(height).u16(ascent))
        .u16(font_number(job.slot.number))
        .bytes(&[face, 0])
        .u16(font_size)
        .wide_color(rgb(job.source.color, Rgb::BLACK));
    Out::new().u32(HEADER_LENGTH).length(text).length(&one_run).bytes(text).bytes(&one_run).into()
}

fn rgb(color: Option<ColorValue>, default: Rgb) -> Rgb {
    color.map_or(default, |color| bitmap::system_palette().resolve(color.0))
}
