//! Picture, sound and font decoding.

pub mod font;
pub mod picture;
pub mod sound;
