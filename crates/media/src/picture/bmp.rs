//! Windows and OS/2 bitmaps. General decoders do not give out the indices of a palette picture.

use footlight_core::{ByteOrder, Picture, Reader, Rgb};

use super::packing::index_at;
use super::{PictureError, Still, check_size};

const FILE_HEADER: usize = 14;
/// The length of the header that OS/2 and Windows 2 wrote.
const OLDEST_HEADER: usize = 12;
/// Where the masks of red, green and blue are.
const MASKS: usize = 54;

const PLAIN: u32 = 0;
const RUNS_OF_8_BITS: u32 = 1;
const RUNS_OF_4_BITS: u32 = 2;
const MASKED: u32 = 3;

pub fn decode_bmp(bytes: &[u8]) -> Result<Still, PictureError> {
    let error = |cause: &str| PictureError::Bmp(cause.to_owned());
    let file = File::read(bytes).ok_or_else(|| error("its header is damaged"))?;
    let File { width, height, bits, .. } = file;
    check_size(width.max(1), height.max(1))?;
    let indices = match (file.compression, bits) {
        (PLAIN, 1 | 2 | 4 | 8) => file.plain_indices(),
        (RUNS_OF_8_BITS, 8) | (RUNS_OF_4_BITS, 4) => file.run_indices(),
        (PLAIN | MASKED, 16 | 24 | 32) => {
            let picture = file.picture(bytes).ok_or(PictureError::WrongLength)?;
            return Ok(Still::Direct { bits, picture });
        }
        _ => return Err(error("its depth or compression is unknown")),
    };
    let indices = indices.ok_or(PictureError::WrongLength)?;
    let entries = file.table.chunks_exact(file.entry_size).take(1 << bits);
    let colors = entries.map(|entry| Rgb::new(entry[2], entry[1], entry[0])).collect();
    Ok(Still::Indexed { width, height, bits, colors, indices })
}

struct File<'a> {
    width: u32,
    height: u32,
    is_top_down: bool,
    bits: u8,
    compression: u32,
    table: &'a [u8],
    entry_size: usize,
    data: &'a [u8],
}

impl<'a> File<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let file = Reader::new(bytes, ByteOrder::Little);
        let long = |offset| file.at(offset).u32().ok();
        let short = |offset| file.at(offset).u16().ok();
        let (start, header) = (long(10)? as usize, long(14)? as usize);
        let (width, height, bits, compression, entry_size) = match header {
            OLDEST_HEADER => (short(18)?.into(), short(20)?.into(), short(24)?, PLAIN, 3),
            _ => (long(18)?, long(22)? as i32, short(28)?, long(30)?, 4),
        };
        Some(Self {
            width,
            height: height.unsigned_abs(),
            is_top_down: height < 0,
            bits: bits.try_into().ok()?,
            compression,
            table: bytes.get(FILE_HEADER.saturating_add(header)..start)?,
            entry_size,
            data: bytes.get(start..)?,
        })
    }

    fn rows_from_top<'d>(&self, data: &'d [u8], pitch: usize) -> Option<Vec<&'d [u8]>> {
        let data = data.get(..pitch.checked_mul(self.height as usize)?)?;
        let mut rows: Vec<&[u8]> = data.chunks(pitch.max(1)).collect();
        if !self.is_top_down {
            rows.reverse();
        }
        Some(rows)
    }

    fn plain_rows(&self) -> Option<Vec<&'a [u8]>> {
        let pitch = (self.width as usize * usize::from(self.bits)).div_ceil(32) * 4;
        self.rows_from_top(self.data, pitch)
    }

    /// One of the indices that are packed in `bytes`.
    fn unpacked(&self, bytes: &[u8], place: usize) -> u8 {
        index_at(bytes, self.bits, place)
    }

    fn plain_indices(&self) -> Option<Vec<u8>> {
        let indices = |row| (0..self.width as usize).map(move |x| self.unpacked(row, x));
        Some(self.plain_rows()?.into_iter().flat_map(indices).collect())
    }

    /// Writers run past the ends of rows, so what falls outside is dropped.
    fn run_indices(&self) -> Option<Vec<u8>> {
        let (width, height) = (self.width as usize, self.height as usize);
        let per_byte = usize::from(8 / self.bits);
        let mut indices = vec![0; width * height];
        let mut data = Reader::new(self.data, ByteOrder::Little);
        let (mut x, mut y) = (0_usize, 0);
        while y < height {
            let run: Vec<u8> = match data.array().ok()? {
                [0, 0] => {
                    (x, y) = (0, y + 1);
                    continue;
                }
                [0, 1] => break,
                [0, 2] => {
                    let [across, down] = data.array().ok()?.map(usize::from);
                    (x, y) = (x.saturating_add(across), y + down);
                    continue;
                }
                [0, count] => {
                    let length = usize::from(count).div_ceil(per_byte).next_multiple_of(2);
                    let packed = data.bytes(length).ok()?;
                    (0..count.into()).map(|at| self.unpacked(packed, at)).collect()
                }
                [count, byte] => (0..count.into())
                    .map(|at: usize| self.unpacked(&[byte], at % per_byte))
                    .collect(),
            };
            let row = indices[y * width..][..width].iter_mut().skip(x);
            row.zip(&run).for_each(|(index, new)| *index = *new);
            x = x.saturating_add(run.len());
        }
        Some(self.rows_from_top(&indices, width)?.concat())
    }

    /// Opaque: the spare bits of a pixel mean nothing.
    fn picture(&self, bytes: &[u8]) -> Option<Picture> {
        let mut stored = Reader::new(bytes, ByteOrder::Little).at(MASKS);
        let masks = match (self.compression, self.bits) {
            (MASKED, _) => [stored.u32().ok()?, stored.u32().ok()?, stored.u32().ok()?],
            (_, 16) => [0x7C00, 0x03E0, 0x001F],
            _ => [0xFF_0000, 0xFF00, 0xFF],
        };
        let pixel = |bytes: &[u8]| {
            let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            let [red, green, blue] = masks
                .map(u64::from)
                .map(|mask| (((word & mask) * 255 + mask / 2) / mask.max(1)) as u8);
            Rgb::new(red, green, blue).to_pixel()
        };
        let pixels = self.plain_rows()?.into_iter().flat_map(|row| {
            row.chunks_exact(usize::from(self.bits / 8)).take(self.width as usize).map(pixel)
        });
        Picture::from_pixels(self.width, self.height, pixels.collect())
    }
}
