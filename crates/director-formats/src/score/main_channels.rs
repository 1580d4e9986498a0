//! The channels above the sprites: tempo, palette, transition, sound and script.

use serde::{Deserialize, Serialize};

use super::SpanId;
use crate::cast::Transition;
use crate::{MemberId, PaletteId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MainChannels {
    pub tempo: Option<Tempo>,
    pub palette: Option<PaletteCell>,
    pub transition: Option<TransitionCell>,
    /// Sound channels 1 and 2.
    pub sounds: [Option<MemberId>; 2],
    pub script: Option<MemberId>,
    /// From Director 6, the frame script's span, which has its parameters.
    pub script_span: Option<SpanId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tempo {
    /// Frames a second, from this frame on.
    Rate(u16),
    WaitSeconds(u16),
    /// Wait for a click or a key.
    WaitForInput,
    /// Wait for a sound or video. Before Director 6 it is always for its end.
    WaitForCue(WaitChannel, CuePoint),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WaitChannel {
    Sound(u8),
    Sprite(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CuePoint {
    Next,
    End,
    /// Counts from 1.
    Number(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TransitionCell {
    /// Director 4 keeps the transition in the score.
    BuiltIn(Transition),
    Member(MemberId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaletteCell {
    pub palette: PaletteId,
    pub effect: PaletteEffect,
    /// The rate of the effect in steps a second, from 1 to 30; at 30 a change is immediate.
    pub speed: u8,
    /// The effect is spread over `frame_count` frames; otherwise the playhead waits for it.
    pub over_time: bool,
    pub frame_count: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PaletteEffect {
    /// The old palette turns into the new one.
    Transition,
    FadeToBlack,
    FadeToWhite,
    /// The entries from `first` to `last` rotate.
    Cycle {
        first: u8,
        last: u8,
        cycles: u16,
        auto_reverse: bool,
    },
}
