use footlight_core::Picture;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{PictureError, check_size, from_samples};

fn error(cause: impl ToString) -> PictureError {
    PictureError::Jpeg(cause.to_string().trim().to_owned())
}

pub fn decode_jpeg(bytes: &[u8]) -> Result<Picture, PictureError> {
    // Without the processor-specific paths, every host computes the same pixels.
    let options = DecoderOptions::default().set_use_unsafe(false);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(error)?;
    let info = decoder.info().ok_or_else(|| error("it has no frame header"))?;
    let (width, height) = (info.width.into(), info.height.into());
    check_size(width, height)?;
    let samples = decoder.decode().map_err(error)?;
    let channels = decoder.output_colorspace().map_or(0, |space| space.num_components());
    from_samples(width, height, &samples, channels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_data_is_an_error() {
        assert!(matches!(decode_jpeg(b"\xFF\xD8 not a picture"), Err(PictureError::Jpeg(_))));
    }
}
