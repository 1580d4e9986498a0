//! The score: what each channel holds in each frame.

mod ink;
mod main_channels;
mod span;
mod sprite;

pub use ink::Ink;
pub use main_channels::{
    CuePoint, MainChannels, PaletteCell, PaletteEffect, Tempo, TransitionCell, WaitChannel,
};
pub use span::{Behavior, Span, SpanId};
pub use sprite::{Sprite, SpriteKind};
