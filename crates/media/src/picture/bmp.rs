use std::collections::BTreeMap;

use footlight_core::{ByteOrder, Reader, Rgb};
use zune_bmp::BmpDecoder;
use zune_bmp::zune_core::bytestream::ZCursor;

use super::{PictureError, Still, check_size, from_samples};

const FILE_HEADER: usize = 14;
/// The length of the header that OS/2 and Windows 2 wrote.
const OLDEST_HEADER: usize = 12;

fn error(cause: impl std::fmt::Debug) -> PictureError {
    PictureError::Bmp(format!("{cause:?}").trim().to_owned())
}

pub fn decode_bmp(bytes: &[u8]) -> Result<Still, PictureError> {
    let mut decoder = BmpDecoder::new(ZCursor::new(bytes));
    decoder.decode_headers().map_err(error)?;
    let (width, height) = decoder.dimensions().ok_or(PictureError::WrongLength)?;
    let (width, height) = (width as u32, height as u32);
    check_size(width, height)?;
    let samples = decoder.decode().map_err(error)?;
    let channels = decoder.colorspace().map_or(0, |space| space.num_components());
    let picture = from_samples(width, height, &samples, channels)?;
    let (bits, colors) = color_table(bytes).ok_or(PictureError::WrongLength)?;
    if colors.is_empty() {
        return Ok(Still::Direct { bits, picture });
    }
    // The decoder gives only colours, so the indices are found again.
    let entries = (0..=u8::MAX).zip(&colors).map(|(index, color)| (color.to_pixel(), index));
    let index_of: BTreeMap<u32, u8> = entries.collect();
    let index = |pixel| index_of.get(pixel).copied().unwrap_or_default();
    let indices = picture.pixels().iter().map(index).collect();
    Ok(Still::Indexed { width, height, bits, colors, indices })
}

/// The bits to a pixel, and the colours if there are no more than 8.
fn color_table(bytes: &[u8]) -> Option<(u8, Vec<Rgb>)> {
    let file = Reader::new(bytes, ByteOrder::Little);
    let (pixels, header) = (file.at(10).u32().ok()? as usize, file.at(14).u32().ok()? as usize);
    let (depth_offset, entry) = if header == OLDEST_HEADER { (24, 3) } else { (28, 4) };
    let bits = file.at(depth_offset).u8().ok()?;
    let count = if bits <= 8 { 1 << bits } else { 0 };
    let table = bytes.get(FILE_HEADER.saturating_add(header)..pixels).unwrap_or_default();
    let colors = table.chunks_exact(entry).take(count);
    Some((bits, colors.map(|entry| Rgb::new(entry[2], entry[1], entry[0])).collect()))
}
