//! Targa files, plain or in runs.

use footlight_core::{ByteOrder, Picture, Reader, Rgb};

use super::packing::from_555;
use super::{PictureError, Still, check_size};

const MAPPED: u8 = 1;
const DIRECT: u8 = 2;
const GREY: u8 = 3;
const IN_RUNS: u8 = 8;
const RIGHT_TO_LEFT: u8 = 0x10;
const TOP_DOWN: u8 = 0x20;

pub struct Targa<'a> {
    kind: u8,
    width: u32,
    height: u32,
    bits: u8,
    flags: u8,
    colors: Vec<Rgb>,
    data: &'a [u8],
}

impl<'a> Targa<'a> {
    /// The format has no signature, so all of the header must make sense.
    pub fn recognise(bytes: &'a [u8]) -> Option<Self> {
        let mut file = Reader::new(bytes, ByteOrder::Little);
        let [comment_length, has_map, kind] = file.array().ok()?;
        let (first, count, entry_bits) = (file.u16().ok()?, file.u16().ok()?, file.u8().ok()?);
        let _origin = file.u32().ok()?;
        let (width, height) = (file.u16().ok()?.into(), file.u16().ok()?.into());
        let [bits, flags] = file.array().ok()?;
        file.skip(comment_length.into()).ok()?;
        let mut colors = match (has_map, entry_bits) {
            (0, _) => Vec::new(),
            (1, 15 | 16 | 24 | 32) => {
                let size = usize::from(entry_bits).div_ceil(8);
                let entries = file.bytes(usize::from(count) * size).ok()?.chunks(size);
                let skipped = std::iter::repeat_n(Rgb::BLACK, first.into());
                skipped.chain(entries.map(pixel).map(Rgb::from_pixel)).take(256).collect()
            }
            _ => return None,
        };
        match (kind & !IN_RUNS, bits) {
            (MAPPED, 8) if has_map == 1 => {}
            (DIRECT, 15 | 16 | 24 | 32) => {}
            (GREY, 8) => colors = (0..=u8::MAX).map(|grey| Rgb::new(grey, grey, grey)).collect(),
            _ => return None,
        }
        let data = file.rest();
        (width > 0 && height > 0).then_some(Self { kind, width, height, bits, flags, colors, data })
    }

    pub fn decode(self) -> Result<Still, PictureError> {
        let Self { width, height, bits, .. } = self;
        check_size(width, height)?;
        let size = usize::from(bits).div_ceil(8);
        let stored = self.expanded(size).ok_or(PictureError::WrongLength)?;
        let mut rows: Vec<&[u8]> = stored.chunks(width as usize * size).collect();
        if self.flags & TOP_DOWN == 0 {
            rows.reverse();
        }
        let is_mirrored = self.flags & RIGHT_TO_LEFT != 0;
        let columns =
            (0..width as usize).map(|x| if is_mirrored { width as usize - 1 - x } else { x });
        let samples =
            rows.into_iter().flat_map(|row| columns.clone().map(move |x| &row[x * size..][..size]));
        if bits == 8 {
            let indices = samples.map(|sample| sample[0]).collect();
            return Ok(Still::Indexed { width, height, bits, colors: self.colors, indices });
        }
        let picture = Picture::from_pixels(width, height, samples.map(pixel).collect());
        Ok(Still::Direct {
            bits: size as u8 * 8,
            picture: picture.ok_or(PictureError::WrongLength)?,
        })
    }

    fn expanded(&self, size: usize) -> Option<Vec<u8>> {
        let length = self.width as usize * self.height as usize * size;
        if self.kind & IN_RUNS == 0 {
            return self.data.get(..length).map(<[u8]>::to_vec);
        }
        let (mut data, mut bytes) = (Reader::big_endian(self.data), Vec::new());
        while bytes.len() < length {
            let code = data.u8().ok()?;
            let count = usize::from(code & 0x7F) + 1;
            let (taken, times) = if code < 0x80 { (count, 1) } else { (1, count) };
            bytes.extend(data.bytes(taken * size).ok()?.repeat(times));
        }
        bytes.truncate(length);
        Some(bytes)
    }
}

fn pixel(sample: &[u8]) -> u32 {
    match *sample {
        [low, high] => from_555(u16::from_le_bytes([low, high])),
        [blue, green, red] => Rgb::new(red, green, blue).to_pixel(),
        _ => sample.try_into().map_or(0, u32::from_le_bytes),
    }
}
