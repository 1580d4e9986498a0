//! Sorenson Video 1: planes of luma and chroma, with motion and multistage vector quantisation.

mod plane;
mod tables;

use plane::Plane;
use tables::{Bits, Tables};

use super::canvas::Canvas;
use crate::format::clipped_color;
use crate::{Result, VideoError};

const START_CODE_BITS: usize = 22;
/// With any other start code, part of the header is scrambled.
const PLAIN: usize = 0x20;
const WITH_CHECKSUM: [usize; 2] = [0x50, 0x60];
const WITH_MESSAGE: [usize; 3] = [0x40, 0x60, 0x70];

// The kinds of frame.
const KEY: usize = 0;
/// No later frame depends on it.
const DISPOSABLE: usize = 2;

const USUAL_SIZES: [(usize, usize); 7] =
    [(160, 120), (128, 96), (176, 144), (352, 288), (704, 576), (240, 180), (320, 240)];
/// So many pixels each way share their chroma.
const CHROMA_SPAN: usize = 4;

pub struct Sorenson {
    tables: Tables,
    size: (usize, usize),
    reference: [Plane; 3],
    /// The last frame, if that is not the reference.
    disposable: Option<[Plane; 3]>,
}

impl Sorenson {
    pub fn new() -> Self {
        Self {
            tables: Tables::new(),
            size: (0, 0),
            reference: Default::default(),
            disposable: None,
        }
    }

    pub fn decode(&mut self, data: &[u8]) -> Result<()> {
        let start_code = Bits::new(data).number(START_CODE_BITS)?;
        if !matches!(start_code, 0x20 | 0x30 | 0x40 | 0x50 | 0x60 | 0x70) {
            return Err(VideoError::damaged("a frame has no start code"));
        }
        let data = if start_code == PLAIN { data } else { &unscrambled(data)? };
        let bits = &mut Bits::new(data);
        // Then comes the frame's number.
        bits.skip(START_CODE_BITS + 8);
        let kind = bits.number(2)?;
        let size @ (width, height) =
            if kind == KEY { read_size(bits, start_code)? } else { self.size };
        if width < CHROMA_SPAN || height < CHROMA_SPAN {
            return Err(VideoError::damaged("a frame has no size, or no key frame"));
        }
        skip_options(bits)?;
        let spans = [1, CHROMA_SPAN, CHROMA_SPAN];
        let mut planes = spans.map(|span| Plane::new(width / span, height / span));
        for (plane, before) in planes.iter_mut().zip(&self.reference) {
            match kind {
                KEY => plane.decode_key(bits, &self.tables)?,
                _ => plane.decode_change(bits, &self.tables, before)?,
            }
        }
        match kind {
            DISPOSABLE => self.disposable = Some(planes),
            _ => (self.size, self.reference, self.disposable) = (size, planes, None),
        }
        Ok(())
    }

    fn shown(&self) -> &[Plane; 3] {
        self.disposable.as_ref().unwrap_or(&self.reference)
    }

    /// Without their padding.
    pub fn planes(&self) -> Vec<u8> {
        let ((width, height), mut levels) = (self.size, Vec::new());
        for (plane, span) in self.shown().iter().zip([1, CHROMA_SPAN, CHROMA_SPAN]) {
            let rows = plane.levels.chunks(plane.width.max(1)).take(height.div_ceil(span));
            levels.extend(rows.flat_map(|row| row.iter().take(width.div_ceil(span))));
        }
        levels
    }

    /// By ITU-R BT.601, with the chroma interpolated.
    pub fn paint(&self, canvas: &mut Canvas) {
        let ([luma, blue, red], (width, height)) = (self.shown(), self.size);
        let columns: Vec<_> = (0..width).map(|x| Between::new(x, width)).collect();
        for y in 0..height {
            let rows = Between::new(y, height);
            let [blues, reds] = [blue, red].map(|plane| {
                let level = |x: usize, y: usize| i32::from(plane.levels[y * plane.width + x]);
                (0..width / CHROMA_SPAN).map(|x| rows.mix(|y| level(x, y))).collect::<Vec<_>>()
            });
            let lumas = luma.levels[y * luma.width..].iter().zip(&columns);
            for (pixel, (&luma, column)) in canvas.row_from(0, y).iter_mut().zip(lumas) {
                let chroma = |row: &[i32]| column.mix(|x| row[x]) / Between::WHOLE.pow(2) - 128;
                *pixel = color(luma, chroma(&blues), chroma(&reds));
            }
        }
    }
}

fn color(luma: u8, blue: i32, red: i32) -> u32 {
    let gray = 298 * (i32::from(luma) - 16) + 128;
    let levels = [gray + 409 * red, gray - 100 * blue - 208 * red, gray + 516 * blue];
    clipped_color([levels[0] >> 8, levels[1] >> 8, levels[2] >> 8])
}

/// The two samples of chroma between whose centres a pixel lies.
struct Between {
    first: usize,
    second: usize,
    weight: i32,
}

impl Between {
    /// Places are in half pixels.
    const WHOLE: i32 = 2 * CHROMA_SPAN as i32;

    fn new(pixel: usize, pixels: usize) -> Self {
        let (place, last) = ((2 * pixel + 1).saturating_sub(CHROMA_SPAN), pixels / CHROMA_SPAN - 1);
        let first = place / Self::WHOLE as usize;
        let weight = place as i32 % Self::WHOLE;
        Self { first: first.min(last), second: (first + 1).min(last), weight }
    }

    fn mix(&self, level: impl Fn(usize) -> i32) -> i32 {
        level(self.first) * (Self::WHOLE - self.weight) + level(self.second) * self.weight
    }
}

/// Each of words 1 to 4 has its halves swapped, and is combined with one of words 8 to 5.
fn unscrambled(data: &[u8]) -> Result<Vec<u8>> {
    let mut data = data.to_vec();
    let words = data.as_chunks_mut::<4>().0.get_mut(1..9);
    let (scrambled, keys) =
        words.ok_or(VideoError::damaged("a frame is cut short"))?.split_at_mut(4);
    for (word, key) in scrambled.iter_mut().zip(keys.iter().rev()) {
        *word =
            (u32::from_be_bytes(*word).rotate_left(16) ^ u32::from_be_bytes(*key)).to_be_bytes();
    }
    Ok(data)
}

fn read_size(bits: &mut Bits, start_code: usize) -> Result<(usize, usize)> {
    const UNKNOWN_BITS: usize = 5;
    const SIDE_BITS: usize = 12;
    if WITH_CHECKSUM.contains(&start_code) {
        bits.skip(16);
    }
    if WITH_MESSAGE.contains(&start_code) {
        let length = bits.number(8)?;
        bits.skip(8 * length);
    }
    bits.skip(UNKNOWN_BITS);
    match USUAL_SIZES.get(bits.number(3)?) {
        Some(&size) => Ok(size),
        None => Ok((bits.number(SIDE_BITS)?, bits.number(SIDE_BITS)?)),
    }
}

/// Flags about checksums, and then any number of further bytes.
fn skip_options(bits: &mut Bits) -> Result<()> {
    if bits.flag()? {
        bits.skip(4);
    }
    if bits.flag()? {
        bits.skip(8);
        while bits.flag()? {
            bits.skip(8);
        }
    }
    Ok(())
}
