//! A picture file of any kind, at its own depth.

use footlight_core::{ByteOrder, Picture, Reader, Rgb};

use super::bmp::decode_bmp;
use super::gif::decode_gif;
use super::targa::Targa;
use super::tiff::decode_tiff;
use super::{Pict, PictureError, decode_jpeg, decode_png};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Still {
    /// A byte for each pixel, in rows from the top down. An index may lie beyond `colors`.
    Indexed { width: u32, height: u32, bits: u8, colors: Vec<Rgb>, indices: Vec<u8> },
    /// `bits` is the depth in the file.
    Direct { bits: u8, picture: Picture },
}

impl Still {
    /// An index beyond the colours is black.
    pub fn into_picture(self) -> Picture {
        match self {
            Self::Direct { picture, .. } => picture,
            Self::Indexed { width, height, colors, indices, .. } => {
                let color =
                    |&index: &u8| colors.get(usize::from(index)).copied().unwrap_or_default();
                let pixels = indices.iter().map(color).map(Rgb::to_pixel).collect();
                Picture::from_pixels(width, height, pixels).unwrap_or_default()
            }
        }
    }
}

/// A BMP, GIF, JPEG, PICT, PNG, Targa or TIFF file, which is recognised by its contents.
pub fn decode_still(bytes: &[u8]) -> Result<Still, PictureError> {
    match bytes {
        [b'B', b'M', ..] => decode_bmp(bytes),
        [b'G', b'I', b'F', ..] => decode_gif(bytes),
        [0xFF, 0xD8, ..] => Ok(Still::Direct { bits: 24, picture: decode_jpeg(bytes)? }),
        [0x89, b'P', b'N', b'G', ..] => Ok(Still::Direct { bits: 32, picture: decode_png(bytes)? }),
        [b'I', b'I', 42, 0, ..] => decode_tiff(Reader::new(bytes, ByteOrder::Little)),
        [b'M', b'M', 0, 42, ..] => decode_tiff(Reader::big_endian(bytes)),
        _ => match (Pict::recognise(bytes), Targa::recognise(bytes)) {
            (Some(pict), _) => pict.decode(),
            (_, Some(targa)) => targa.decode(),
            _ => Err(PictureError::UnknownFormat),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLORS: [Rgb; 2] = [Rgb::new(255, 0, 0), Rgb::new(0, 0, 255)];

    /// Of 2 by 2 pixels. `rest` is the colour table and the rows.
    fn bmp(bits: u32, compression: u32, colors: u32, rest: &[u8]) -> Vec<u8> {
        let start = 54 + 4 * colors;
        let fields = [0, 0, start, 40, 2, 2, 1 | bits << 16, compression, 0, 0, 0, colors, 0];
        [b"BM", fields.map(u32::to_le_bytes).as_flattened(), rest].concat()
    }

    /// Red and blue over blue and blue, with the depth of each.
    fn indexed_files() -> Vec<(u8, Vec<u8>)> {
        let with_table = |rows: &[u8]| [&[0, 0, 255, 0, 255, 0, 0, 0], rows].concat();
        let mut gif = Vec::new();
        let frame = gif::Frame::from_indexed_pixels(2, 2, [0, 1, 1, 1], None);
        let encoder = gif::Encoder::new(&mut gif, 2, 2, &[255, 0, 0, 0, 0, 255]);
        encoder.unwrap().write_frame(&frame).unwrap();
        vec![
            (1, bmp(1, 0, 2, &with_table(&[0xC0, 0, 0, 0, 0x40, 0, 0, 0]))),
            (4, bmp(4, 0, 2, &with_table(&[0x11, 0, 0, 0, 0x01, 0, 0, 0]))),
            (8, bmp(8, 0, 2, &with_table(&[1, 1, 0, 0, 0, 1, 0, 0]))),
            (8, bmp(8, 1, 2, &with_table(&[2, 1, 0, 0, 1, 0, 1, 1, 0, 1]))),
            // Runs that overshoot their rows, as ImageMagick writes them.
            (8, bmp(8, 1, 2, &with_table(&[4, 1, 0, 0, 0, 3, 0, 1, 1, 0, 0, 1]))),
            (4, bmp(4, 2, 2, &with_table(&[2, 0x11, 0, 0, 2, 0x01, 0, 1]))),
            (8, gif),
        ]
    }

    #[test]
    fn indexed_files_keep_their_depth_and_palette() {
        for (bits, file) in indexed_files() {
            let (colors, indices) = (COLORS.to_vec(), vec![0, 1, 1, 1]);
            let expected = Still::Indexed { width: 2, height: 2, bits, colors, indices };
            assert_eq!(decode_still(&file), Ok(expected));
        }
    }

    #[test]
    fn the_rows_of_a_bmp_run_upwards() {
        let file = bmp(24, 0, 0, &[1, 2, 3, 1, 2, 3, 0, 0, 4, 5, 6, 7, 8, 9, 0, 0]);
        let pixels = vec![0xFF06_0504, 0xFF09_0807, 0xFF03_0201, 0xFF03_0201];
        let picture = Picture::from_pixels(2, 2, pixels).unwrap();
        assert_eq!(decode_still(&file), Ok(Still::Direct { bits: 24, picture }));
    }

    #[test]
    fn masks_tell_where_the_colours_of_16_bits_are() {
        let words = [0xF800, 0x07E0, 0x001F, 0x07E0_F800, 0xFFFF_001F_u32];
        let file = bmp(16, 3, 3, words.map(u32::to_le_bytes).as_flattened());
        let pixels = vec![0xFF00_00FF, 0xFFFF_FFFF, 0xFFFF_0000, 0xFF00_FF00];
        let picture = Picture::from_pixels(2, 2, pixels).unwrap();
        assert_eq!(decode_still(&file), Ok(Still::Direct { bits: 16, picture }));
    }

    #[test]
    fn a_damaged_file_is_an_error_or_a_whole_picture() {
        for (_, file) in indexed_files() {
            for at in 0..file.len() {
                let changed = |byte| [&file[..at], &[byte], &file[at + 1..]].concat();
                let damaged = [0, 1, 2, 4, 12, 16, 32, 0x80, 0xFF].map(changed);
                for bytes in damaged.iter().map(Vec::as_slice).chain([&file[..at]]) {
                    if let Ok(Still::Indexed { width, height, indices, .. }) = decode_still(bytes) {
                        assert_eq!(indices.len(), (width * height) as usize);
                    }
                }
            }
        }
    }
}
