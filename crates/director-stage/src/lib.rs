//! The software compositor of a Director stage.

pub mod text;
