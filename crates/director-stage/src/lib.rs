//! The software compositor of a Director stage.
