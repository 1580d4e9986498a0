use std::io::Cursor;

use footlight_core::Picture;

use super::{PictureError, check_size, from_samples};

fn error(cause: impl ToString) -> PictureError {
    PictureError::Png(cause.to_string())
}

pub fn decode_png(bytes: &[u8]) -> Result<Picture, PictureError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(error)?;
    let (width, height) = reader.info().size();
    check_size(width, height)?;
    // The decoder panics when it expands such a palette.
    let info = reader.info();
    let is_ragged = info.palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0);
    if is_ragged && info.color_type == png::ColorType::Indexed {
        return Err(error("its palette ends in the middle of a colour"));
    }
    let length = reader.output_buffer_size().ok_or(PictureError::TooLarge { width, height })?;
    let mut samples = vec![0; length];
    let frame = reader.next_frame(&mut samples).map_err(error)?;
    samples.truncate(frame.buffer_size());
    from_samples(frame.width, frame.height, &samples, frame.color_type.samples())
}

/// RGB if every pixel is opaque, otherwise RGBA. PNG cannot hold an empty picture.
pub fn encode_png(picture: &Picture) -> Result<Vec<u8>, PictureError> {
    let opaque = picture.pixels().iter().all(|pixel| pixel >> 24 == 255);
    let color = if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba };
    let samples: Vec<u8> = picture
        .pixels()
        .iter()
        .flat_map(|pixel| pixel.rotate_left(8).to_be_bytes().into_iter().take(color.samples()))
        .collect();

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(color);
    let mut writer = encoder.write_header().map_err(error)?;
    writer.write_image_data(&samples).map_err(error)?;
    writer.finish().map_err(error)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_survive_with_and_without_alpha() {
        for pixels in [vec![0xFF01_0203, 0xFFFE_FDFC], vec![0x8001_0203, 0x00FE_FDFC]] {
            let picture = Picture::from_pixels(2, 1, pixels).unwrap();
            assert_eq!(decode_png(&encode_png(&picture).unwrap()), Ok(picture));
        }
    }

    #[test]
    fn a_palette_must_have_whole_colours() {
        let with_palette = |palette: &[u8]| {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette);
            encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
            decode_png(&bytes)
        };
        assert_eq!(with_palette(&[1, 2, 3]), Ok(Picture::filled(1, 1, 0xFF01_0203)));
        for ragged in [&[1, 2, 3, 4][..], &[1, 2, 3, 4, 5]] {
            assert_eq!(
                with_palette(ragged),
                Err(error("its palette ends in the middle of a colour"))
            );
        }
    }

    #[test]
    fn a_truncated_file_is_an_error() {
        let bytes = encode_png(&Picture::filled(9, 9, 0xFF12_3456)).unwrap();
        assert!(matches!(decode_png(&bytes[..45]), Err(PictureError::Png(_))));
    }
}
