//! Frames that are each a whole picture.

use super::canvas::Canvas;
use crate::format::PictureFormat;
use crate::{Result, VideoError};

/// How rows are padded differs, so their length is taken from that of the frame.
pub fn decode_raw(canvas: &mut Canvas, format: &PictureFormat, data: &[u8]) -> Result<()> {
    let (stride, mut pixels) = (data.len() / canvas.height, Vec::new());
    if stride < (canvas.width * usize::from(format.depth)).div_ceil(8).max(1) {
        return Err(VideoError::damaged("a frame is too short"));
    }
    for (line, bytes) in data.chunks_exact(stride).take(canvas.height).enumerate() {
        format.unpack(bytes, &mut pixels)?;
        canvas.put(0, if format.is_bottom_up { canvas.height - 1 - line } else { line }, &pixels);
    }
    Ok(())
}

/// Of two interlaced fields, the first is shown with each line doubled.
pub fn decode_jpeg(canvas: &mut Canvas, _: &PictureFormat, data: &[u8]) -> Result<()> {
    let picture = media::picture::decode_jpeg(data).map_err(VideoError::damaged)?;
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let repeats = if height * 3 < canvas.height * 2 { 2 } else { 1 };
    for (line, pixels) in picture.pixels().chunks(width.max(1)).enumerate() {
        (0..repeats).for_each(|repeat| canvas.put(0, line * repeats + repeat, pixels));
    }
    Ok(())
}
