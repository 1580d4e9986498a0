//! Sounds made by hand from the formats' layouts, played and then measured.

mod adlib;
mod bytes;
mod imuse;
mod recordings;
mod rig;
mod robustness;
