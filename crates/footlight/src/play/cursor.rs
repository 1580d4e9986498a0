//! A title's cursor as the host's.

use footlight_runtime::{Cursor, Picture, Point, SystemCursor};
use winit::event_loop::ActiveEventLoop;
use winit::window::{self, CursorIcon, CustomCursor, CustomCursorSource};

/// Hosts draw larger cursors badly, or not at all.
const LARGEST_ZOOMED: u32 = 128;

/// A picture is magnified by `zoom`, as the stage is.
pub fn host_cursor(event_loop: &ActiveEventLoop, cursor: &Cursor, zoom: u32) -> window::Cursor {
    match cursor {
        Cursor::System(cursor) => icon(*cursor).into(),
        Cursor::Picture { picture, hot_spot } => custom(picture, *hot_spot, zoom)
            .map(|source| event_loop.create_custom_cursor(source).into())
            .unwrap_or_default(),
        _ => window::Cursor::default(),
    }
}

fn custom(picture: &Picture, hot_spot: Point, zoom: u32) -> Option<CustomCursorSource> {
    let zoom = zoom.min(LARGEST_ZOOMED.checked_div(picture.width().max(picture.height()))?).max(1);
    let (width, height) = (picture.width() * zoom, picture.height() * zoom);
    let rgba: Vec<u8> = (0..height)
        .flat_map(|y| (0..width).filter_map(move |x| picture.pixel(x / zoom, y / zoom)))
        .flat_map(|argb| argb.rotate_left(u8::BITS).to_be_bytes())
        .collect();
    let within = |place: i32, length: u32| {
        u16::try_from((place.max(0) as u32).saturating_mul(zoom).min(length.checked_sub(1)?)).ok()
    };
    let (x, y) = (within(hot_spot.x, width)?, within(hot_spot.y, height)?);
    CustomCursor::from_rgba(rgba, width.try_into().ok()?, height.try_into().ok()?, x, y).ok()
}

fn icon(cursor: SystemCursor) -> CursorIcon {
    match cursor {
        SystemCursor::Text => CursorIcon::Text,
        SystemCursor::Crosshair => CursorIcon::Crosshair,
        SystemCursor::Cell => CursorIcon::Cell,
        SystemCursor::Wait => CursorIcon::Wait,
        SystemCursor::Help => CursorIcon::Help,
        SystemCursor::Finger => CursorIcon::Pointer,
        SystemCursor::OpenHand => CursorIcon::Grab,
        SystemCursor::ClosedHand => CursorIcon::Grabbing,
        SystemCursor::Move => CursorIcon::Move,
        SystemCursor::NotAllowed => CursorIcon::NotAllowed,
        SystemCursor::ZoomIn => CursorIcon::ZoomIn,
        SystemCursor::ZoomOut => CursorIcon::ZoomOut,
        SystemCursor::ResizeHorizontal => CursorIcon::EwResize,
        SystemCursor::ResizeVertical => CursorIcon::NsResize,
        _ => CursorIcon::Default,
    }
}
