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
#[cfg(test)]
mod tests;

pub use draw::{Appearance, CheckMark};
pub use flow::Line;
pub use layout::TextLayout;
pub use media::font::Fonts;
pub use scroll_bar::ScrollBarPart;

/// Titles choose the distances. In the 16 bits that Director gave them, sums cannot overflow.
fn bounded(distance: i32) -> i32 {
    distance.clamp(i16::MIN.into(), i16::MAX.into())
}
