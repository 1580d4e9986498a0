//! Baseline TIFF files, with LZW. General decoders do not give out the indices of a palette picture.

use std::collections::BTreeMap;

use footlight_core::{Reader, Rgb, Truncated};

use super::packing::{index_at, unpack_runs};
use super::{PictureError, Still, check_size, from_samples};

const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
const BITS: u16 = 258;
const COMPRESSION: u16 = 259;
const MEANING: u16 = 262;
const STRIP_STARTS: u16 = 273;
const SAMPLES: u16 = 277;
const STRIP_HEIGHT: u16 = 278;
const STRIP_LENGTHS: u16 = 279;
const LAYOUT: u16 = 284;
const PREDICTOR: u16 = 317;
const COLOR_MAP: u16 = 320;

const PLAIN: u32 = 1;
const LZW: u32 = 5;
const PACK_BITS: u32 = 32773;
const WHITE_IS_ZERO: u32 = 0;
const BLACK_IS_ZERO: u32 = 1;
const RGB: u32 = 2;
const MAPPED: u32 = 3;
const DIFFERENCES: u32 = 2;

fn error(cause: impl ToString) -> PictureError {
    PictureError::Tiff(cause.to_string())
}

/// The first picture of the file.
pub fn decode_tiff(file: Reader) -> Result<Still, PictureError> {
    let fields = Fields::read(&file).map_err(error)?;
    let (width, height) = (fields.first(WIDTH, 0), fields.first(HEIGHT, 0));
    check_size(width.max(1), height.max(1))?;
    let (bits, samples) = (fields.first(BITS, 1), fields.first(SAMPLES, 1) as usize);
    let meaning = fields.first(MEANING, WHITE_IS_ZERO);
    let is_known = match (meaning, bits, samples) {
        (WHITE_IS_ZERO | BLACK_IS_ZERO | MAPPED, 1 | 2 | 4 | 8, 1) => true,
        (RGB, 8, 3 | 4) => fields.first(LAYOUT, 1) == 1,
        _ => false,
    };
    if !is_known || fields.all(STRIP_STARTS).next().is_none() {
        return Err(PictureError::Unsupported("TIFF in tiles, planes or other colours".into()));
    }
    let pitch = (width as usize * samples * bits as usize).div_ceil(8).max(1);
    let mut rows = fields.strips(&file, pitch, height as usize)?;
    if fields.first(PREDICTOR, 1) == DIFFERENCES {
        for row in rows.chunks_mut(pitch) {
            (samples..row.len()).for_each(|at| row[at] = row[at].wrapping_add(row[at - samples]));
        }
    }
    if meaning == RGB {
        let picture = from_samples(width, height, &rows, samples)?;
        return Ok(Still::Direct { bits: samples as u8 * 8, picture });
    }
    let (count, bits) = (1 << bits, bits as u8);
    let map: Vec<u32> = fields.all(COLOR_MAP).take(3 * count).collect();
    let color = |index: usize| {
        let grey = (index * 255 / (count - 1)) as u8;
        let [red, green, blue] = [0, 1, 2].map(|plane| match meaning {
            MAPPED => map.get(plane * count + index).map_or(0, |level| (level >> 8) as u8),
            WHITE_IS_ZERO => !grey,
            _ => grey,
        });
        Rgb::new(red, green, blue)
    };
    let unpacked = |row| (0..width as usize).map(move |x| index_at(row, bits, x));
    let indices = rows.chunks(pitch).flat_map(unpacked).collect();
    Ok(Still::Indexed { width, height, bits, colors: (0..count).map(color).collect(), indices })
}

/// For each tag of whole numbers: where they are, how many, and whether they are of 32 bits.
struct Fields<'a>(BTreeMap<u16, (Reader<'a>, u32, bool)>);

impl<'a> Fields<'a> {
    fn read(file: &Reader<'a>) -> Result<Self, Truncated> {
        const SHORT: u16 = 3;
        const LONG: u16 = 4;
        let (mut directory, mut fields) = (file.at(file.at(4).u32()? as usize), BTreeMap::new());
        for _ in 0..directory.u16()? {
            let (tag, kind, count) = (directory.u16()?, directory.u16()?, directory.u32()?);
            let (in_place, elsewhere) = (directory.clone(), file.at(directory.u32()? as usize));
            if matches!(kind, SHORT | LONG) {
                let fits = count <= if kind == LONG { 1 } else { 2 };
                fields.insert(tag, (if fits { in_place } else { elsewhere }, count, kind == LONG));
            }
        }
        Ok(Self(fields))
    }

    fn all(&self, tag: u16) -> impl Iterator<Item = u32> {
        self.0.get(&tag).cloned().into_iter().flat_map(|(mut values, count, is_long)| {
            (0..count).map_while(move |_| {
                if is_long { values.u32().ok() } else { values.u16().ok().map(u32::from) }
            })
        })
    }

    fn first(&self, tag: u16, default: u32) -> u32 {
        self.all(tag).next().unwrap_or(default)
    }

    fn strips(&self, file: &Reader, pitch: usize, height: usize) -> Result<Vec<u8>, PictureError> {
        let strip_height = (self.first(STRIP_HEIGHT, u32::MAX) as usize).clamp(1, height.max(1));
        let (mut rows, mut lengths) = (Vec::new(), self.all(STRIP_LENGTHS));
        for start in self.all(STRIP_STARTS).take(height.div_ceil(strip_height)) {
            let rest = file.at(start as usize).rest();
            let packed = lengths.next().and_then(|it| rest.get(..it as usize)).unwrap_or(rest);
            let length = (pitch * strip_height).min(pitch * height - rows.len());
            // Every strip could be the same long stretch of codes that give nothing.
            let packed = &packed[..packed.len().min(2 * length + 64)];
            rows.extend(match self.first(COMPRESSION, PLAIN) {
                PLAIN => packed[..length.min(packed.len())].to_vec(),
                PACK_BITS => unpack_runs(packed, 1, length),
                LZW => expand_lzw(packed, length)?,
                other => {
                    return Err(PictureError::Unsupported(format!("TIFF compression {other}")));
                }
            });
        }
        if rows.len() == pitch * height { Ok(rows) } else { Err(PictureError::WrongLength) }
    }
}

fn expand_lzw(mut packed: &[u8], length: usize) -> Result<Vec<u8>, PictureError> {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    let (mut bytes, mut filled) = (vec![0; length], 0);
    while filled < length {
        let step = decoder.decode_bytes(packed, &mut bytes[filled..]);
        (packed, filled) = (&packed[step.consumed_in..], filled + step.consumed_out);
        if filled < length && !matches!(step.status.map_err(error)?, weezl::LzwStatus::Ok) {
            return Err(PictureError::WrongLength);
        }
    }
    Ok(bytes)
}
