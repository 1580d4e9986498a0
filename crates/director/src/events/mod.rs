//! Messages, and the scripts that they reach.

mod attachment;
mod dispatch;
mod routes;

use serde::{Deserialize, Serialize};

pub use attachment::Attachment;
pub use dispatch::Dispatch;
pub use routes::{Target, responds_to_mouse};

macro_rules! events {
    ($($event:ident $name:literal,)*) => {
        /// A message that the player sends by itself.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Event {
            $($event,)*
        }

        impl Event {
            pub const ALL: &[Self] = &[$(Self::$event,)*];

            /// The name of the handlers that get it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$event => $name,)*
                }
            }
        }
    };
}

events! {
    PrepareMovie "prepareMovie",
    StartMovie "startMovie",
    StopMovie "stopMovie",
    StepMovie "stepMovie",
    BeginSprite "beginSprite",
    EndSprite "endSprite",
    StepFrame "stepFrame",
    AtFrame "mAtFrame",
    PrepareFrame "prepareFrame",
    EnterFrame "enterFrame",
    ExitFrame "exitFrame",
    Idle "idle",
    MouseDown "mouseDown",
    MouseUp "mouseUp",
    MouseUpOutside "mouseUpOutside",
    RightMouseDown "rightMouseDown",
    RightMouseUp "rightMouseUp",
    MouseEnter "mouseEnter",
    MouseWithin "mouseWithin",
    MouseLeave "mouseLeave",
    KeyDown "keyDown",
    KeyUp "keyUp",
    TimeOut "timeOut",
    OpenWindow "openWindow",
    CloseWindow "closeWindow",
    ActivateWindow "activateWindow",
    DeactivateWindow "deactivateWindow",
    MoveWindow "moveWindow",
    ResizeWindow "resizeWindow",
    ZoomWindow "zoomWindow",
    ActivateApplication "activateApplication",
    DeactivateApplication "deactivateApplication",
    StreamStatus "streamStatus",
    HyperlinkClicked "hyperlinkClicked",
    GetUrl "getURL",
    CuePassed "cuePassed",
    TimeoutObject "timeoutObject",
}

impl Event {
    const OF_THE_MOUSE: [Self; 8] = [
        Self::MouseDown,
        Self::MouseUp,
        Self::MouseUpOutside,
        Self::RightMouseDown,
        Self::RightMouseUp,
        Self::MouseEnter,
        Self::MouseWithin,
        Self::MouseLeave,
    ];

    /// Whether `go`, `play` and `updateStage` do nothing in its handlers.
    pub fn locks_playhead(self) -> bool {
        matches!(
            self,
            Self::PrepareMovie
                | Self::StopMovie
                | Self::BeginSprite
                | Self::EndSprite
                | Self::StepFrame
                | Self::AtFrame
                | Self::PrepareFrame
        )
    }

    /// Whether timeout objects pass it on to their targets.
    fn is_relayed(self) -> bool {
        matches!(
            self,
            Self::PrepareMovie
                | Self::StartMovie
                | Self::StopMovie
                | Self::PrepareFrame
                | Self::ExitFrame
        )
    }

    /// Whether it is about one frame, and so is dropped when the playhead leaves that frame.
    fn belongs_to_frame(self) -> bool {
        matches!(self, Self::EnterFrame | Self::ExitFrame)
    }
}

/// The symbol of each event, which is needed too often to look up by name.
#[derive(Clone, Default)]
pub struct EventSymbols(Vec<lingo::Symbol>);

impl EventSymbols {
    pub fn intern(world: &mut lingo::World) -> Self {
        Self(Event::ALL.iter().map(|event| world.symbol(event.name())).collect())
    }

    pub fn of(&self, event: Event) -> lingo::Symbol {
        self.0[event as usize]
    }
}
