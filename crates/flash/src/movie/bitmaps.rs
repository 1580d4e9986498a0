//! The pictures that shapes are filled with.

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_core::Picture;
use media::picture::{MAX_PIXELS, PictureError, decode_jpeg, decode_png};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use swf::BitmapFormat;

use crate::draw::unmultiplied;

/// Flash ends one JPEG stream and starts another between the tables and the picture.
const SEAM: [u8; 4] = [0xFF, 0xD9, 0xFF, 0xD8];
const START_OF_IMAGE: [u8; 2] = [0xFF, 0xD8];
const START_OF_SCAN: u8 = 0xDA;

#[derive(Default)]
pub struct Bitmaps {
    /// Those of every JPEG picture that has none of its own.
    pub tables: Box<[u8]>,
    pictures: BTreeMap<u16, Rc<Picture>>,
    /// One movie's pictures may have as many pixels as one picture elsewhere.
    pixels: u64,
}

impl Bitmaps {
    pub fn get(&self, id: u16) -> Option<Rc<Picture>> {
        self.pictures.get(&id).cloned()
    }

    fn make_room(&mut self, width: u32, height: u32) -> Result<(), String> {
        self.pixels += u64::from(width) * u64::from(height);
        if self.pixels > MAX_PIXELS { Err("its pictures are too large".into()) } else { Ok(()) }
    }

    pub fn add_abbreviated(&mut self, id: u16, data: &[u8]) -> Result<(), String> {
        self.add_jpeg(id, &[&self.tables[..], data].concat(), &[])
    }

    pub fn add_jpeg(&mut self, id: u16, data: &[u8], alphas: &[u8]) -> Result<(), String> {
        self.make_room(0, 0)?;
        let is_png = data.starts_with(b"\x89PNG");
        let decoded = if is_png { decode_png(data) } else { decode_jpeg(&seamless(data)) };
        let mut picture = decoded.map_err(|error| error.to_string())?;
        self.make_room(picture.width(), picture.height())?;
        let alphas = inflated(alphas, picture.pixels().len());
        for (pixel, alpha) in picture.pixels_mut().iter_mut().zip(alphas) {
            let [_, red, green, blue] = pixel.to_be_bytes();
            *pixel = u32::from_be_bytes(unmultiplied([alpha, red, green, blue]));
        }
        self.pictures.insert(id, Rc::new(picture));
        Ok(())
    }

    pub fn add_lossless(&mut self, bits: &swf::DefineBitsLossless) -> Result<(), String> {
        self.make_room(bits.width.into(), bits.height.into())?;
        let (has_alpha, width) = (bits.version > 1, usize::from(bits.width));
        let entry = if has_alpha { 4 } else { 3 };
        let (table_length, each) = match bits.format {
            BitmapFormat::ColorMap8 { num_colors } => ((usize::from(num_colors) + 1) * entry, 1),
            BitmapFormat::Rgb15 => (0, 2),
            BitmapFormat::Rgb32 => (0, 4),
        };
        let stride = (width * each).next_multiple_of(4);
        let data = inflated(&bits.data, table_length + stride * usize::from(bits.height));
        let (table, rows) = data.split_at(table_length.min(data.len()));
        let color = |stored: &[u8]| match *stored {
            [index] => match table.chunks(entry).nth(index.into()) {
                Some(&[red, green, blue]) => [u8::MAX, red, green, blue],
                Some(&[red, green, blue, alpha]) => [alpha, red, green, blue],
                _ => [0; 4],
            },
            [high, low] => {
                let part =
                    |shift: u16| ((u16::from_be_bytes([high, low]) >> shift & 31) * 255 / 31) as u8;
                [u8::MAX, part(10), part(5), part(0)]
            }
            [alpha, red, green, blue] => {
                [if has_alpha { alpha } else { u8::MAX }, red, green, blue]
            }
            _ => [0; 4],
        };
        let stored = rows.chunks(stride.max(1)).flat_map(|row| row.chunks(each).take(width));
        let pixels = stored.map(|it| u32::from_be_bytes(unmultiplied(color(it)))).collect();
        let picture = Picture::from_pixels(bits.width.into(), bits.height.into(), pixels);
        self.pictures
            .insert(bits.id, Rc::new(picture.ok_or(PictureError::WrongLength.to_string())?));
        Ok(())
    }
}

/// As much as there is, up to `length`.
fn inflated(data: &[u8], length: usize) -> Vec<u8> {
    decompress_to_vec_zlib_with_limit(data, length).unwrap_or_else(|fault| fault.output)
}

fn seamless(data: &[u8]) -> Vec<u8> {
    let (mut whole, mut rest) = (START_OF_IMAGE.to_vec(), data);
    while let [0xFF, marker, high, low, ..] = *rest {
        if SEAM.chunks(2).any(|bare| rest.starts_with(bare)) {
            rest = &rest[2..];
            continue;
        }
        let length = 2 + usize::from(u16::from_be_bytes([high, low]));
        let Some((segment, after)) =
            rest.split_at_checked(length).filter(|_| marker != START_OF_SCAN)
        else {
            break;
        };
        whole.extend(segment);
        rest = after;
    }
    whole.extend(rest);
    whole
}
