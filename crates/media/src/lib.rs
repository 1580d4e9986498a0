//! Picture, sound and font decoding.

pub mod picture;
