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
    let layout = Layout::of(bytes).ok_or(PictureError::WrongLength)?;
    let bits = layout.bits;
    let indices = if layout.is_compressed || layout.colors.is_empty() {
        let samples = decoder.decode().map_err(error)?;
        let channels = decoder.colorspace().map_or(0, |space| space.num_components());
        let picture = from_samples(width, height, &samples, channels)?;
        if layout.colors.is_empty() {
            return Ok(Still::Direct { bits, picture });
        }
        layout.indices_of(picture.pixels())
    } else {
        layout.plain_indices(width as usize, height as usize).ok_or(PictureError::WrongLength)?
    };
    Ok(Still::Indexed { width, height, bits, colors: layout.colors, indices })
}

/// What the decoder keeps to itself.
struct Layout<'a> {
    bits: u8,
    /// Empty above 8 bits.
    colors: Vec<Rgb>,
    is_compressed: bool,
    is_top_down: bool,
    rows: &'a [u8],
}

impl<'a> Layout<'a> {
    fn of(bytes: &'a [u8]) -> Option<Self> {
        let file = Reader::new(bytes, ByteOrder::Little);
        let word = |offset| file.at(offset).u32().ok();
        let (start, header) = (word(10)? as usize, word(14)? as usize);
        let is_oldest = header == OLDEST_HEADER;
        let (depth_offset, entry) = if is_oldest { (24, 3) } else { (28, 4) };
        let bits = file.at(depth_offset).u8().ok()?;
        let count = if matches!(bits, 1 | 2 | 4 | 8) { 1 << bits } else { 0 };
        let table = bytes.get(FILE_HEADER.saturating_add(header)..start).unwrap_or_default();
        let colors = table.chunks_exact(entry).take(count);
        Some(Self {
            bits,
            colors: colors.map(|entry| Rgb::new(entry[2], entry[1], entry[0])).collect(),
            is_compressed: !is_oldest && word(30)? != 0,
            is_top_down: !is_oldest && (word(22)? as i32) < 0,
            rows: bytes.get(start..)?,
        })
    }

    /// The decoder gives only colours, so the indices are found again.
    fn indices_of(&self, pixels: &[u32]) -> Vec<u8> {
        let entries = (0..=u8::MAX).zip(&self.colors).map(|(index, it)| (it.to_pixel(), index));
        let index_of: BTreeMap<u32, u8> = entries.collect();
        pixels.iter().map(|pixel| index_of.get(pixel).copied().unwrap_or_default()).collect()
    }

    /// Below 8 bits, the decoder overlooks the padding of rows.
    fn plain_indices(&self, width: usize, height: usize) -> Option<Vec<u8>> {
        let bits = usize::from(self.bits);
        let pitch = (width * bits).div_ceil(32).max(1) * 4;
        let mut rows: Vec<&[u8]> = self.rows.get(..pitch * height)?.chunks(pitch).collect();
        if !self.is_top_down {
            rows.reverse();
        }
        let index = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
        Some(rows.into_iter().flat_map(|row| (0..width).map(move |x| index(row, x))).collect())
    }
}
