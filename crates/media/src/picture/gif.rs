use footlight_core::Rgb;

use super::{PictureError, Still, check_size};

pub(super) fn error(cause: impl ToString) -> PictureError {
    PictureError::Gif(cause.to_string())
}

/// The first frame. Its transparent entry becomes white, as it does in Director.
pub fn decode_gif(bytes: &[u8]) -> Result<Still, PictureError> {
    let mut decoder = gif::Decoder::new(bytes).map_err(error)?;
    let global = decoder.global_palette().map(<[u8]>::to_vec);
    let frame =
        decoder.next_frame_info().map_err(error)?.ok_or_else(|| error("it has no frame"))?;
    let (width, height) = (frame.width.into(), frame.height.into());
    check_size(width, height)?;
    let table = frame.palette.clone().or(global).ok_or_else(|| error("it has no colours"))?;
    let entries = table.as_chunks().0.iter();
    let mut colors: Vec<Rgb> =
        entries.map(|&[red, green, blue]| Rgb::new(red, green, blue)).collect();
    if let Some(clear) = frame.transparent.and_then(|index| colors.get_mut(usize::from(index))) {
        *clear = Rgb::WHITE;
    }
    let mut indices = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut indices).map_err(error)?;
    Ok(Still::Indexed { width, height, bits: 8, colors, indices })
}
