//! Lays out and draws fields, buttons and text members.
//!
//! [`TextLayout::new`] measures a member; the result is immutable, and makes no pixels until it
//! is asked to.

mod button;
mod canvas;
mod draw;
mod flow;
mod geometry;
mod layout;
mod pen;
mod scroll_bar;

pub use draw::{Appearance, CheckMark};
pub use flow::Line;
pub use layout::TextLayout;
pub use media::font::Fonts;
pub use scroll_bar::ScrollBarPart;

const OUTSIDE: u32 = 0x00FF_00FF;

/// Titles choose the distances. Director kept them in 16 bits, and so sums of a few cannot overflow.
fn bounded(distance: i32) -> i32 {
    distance.clamp(i16::MIN.into(), i16::MAX.into())
}
