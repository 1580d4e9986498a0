//! What the pointer looks like.

use director_formats::MemberId;
use footlight_core::{Cursor, Point, SystemCursor};
use serde::{Deserialize, Serialize};

use super::editing::is_editable;
use crate::movie::Movie;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CursorChoice {
    /// Whatever would be shown without this choice.
    #[default]
    None,
    BuiltIn(i32),
    Members {
        picture: MemberId,
        mask: Option<MemberId>,
    },
}

/// The cursor of the front sprite that has one, or else the movie's.
pub fn current_cursor(movie: &Movie, pointer: Point) -> Cursor {
    let choice = |number: u16| match movie.channels.get(number).cursor {
        CursorChoice::None if movie.shows_link_at(number, pointer) => {
            Some(CursorChoice::BuiltIn(FINGER))
        }
        CursorChoice::None if is_editable(movie, number) => Some(CursorChoice::BuiltIn(I_BEAM)),
        CursorChoice::None => None,
        choice => Some(choice),
    };
    let front_first = movie.channels.in_drawing_order().into_iter().rev();
    let mut choices = front_first.filter_map(|number| Some((number, choice(number)?)));
    let under = choices.find(|(number, _)| movie.layer(*number).hit(pointer));
    let cursor = match under.map_or(movie.cursor, |(_, choice)| choice) {
        CursorChoice::None => None,
        CursorChoice::BuiltIn(BLANK) => Some(Cursor::Hidden),
        CursorChoice::BuiltIn(number) => Some(Cursor::System(system_cursor(number))),
        CursorChoice::Members { picture, mask } => drawn_cursor(movie, picture, mask),
    };
    cursor.unwrap_or(Cursor::System(SystemCursor::Arrow))
}

const I_BEAM: i32 = 1;
const FINGER: i32 = 280;
const BLANK: i32 = 200;

/// The nearest of the system's cursors to one of Director's.
fn system_cursor(number: i32) -> SystemCursor {
    match number {
        I_BEAM => SystemCursor::Text,
        2 | 256..=259 | 271 | 272 | 281 | 301 => SystemCursor::Crosshair,
        3 => SystemCursor::Cell,
        4 | 282 | 283 => SystemCursor::Wait,
        254 => SystemCursor::Help,
        260 => SystemCursor::OpenHand,
        FINGER => SystemCursor::Finger,
        284 | 295 => SystemCursor::ResizeVertical,
        285 | 297 => SystemCursor::ResizeHorizontal,
        286 | 293 | 294 | 296 | 298..=300 => SystemCursor::Move,
        290 | 292 => SystemCursor::ClosedHand,
        291 => SystemCursor::NotAllowed,
        302 => SystemCursor::ZoomIn,
        303 | 304 => SystemCursor::ZoomOut,
        _ => SystemCursor::Arrow,
    }
}

fn drawn_cursor(movie: &Movie, picture: MemberId, mask: Option<MemberId>) -> Option<Cursor> {
    let bitmap = |id: MemberId| movie.casts.member(id)?.media.as_bitmap();
    let mask = mask.and_then(|mask| bitmap(mask)?.image.bitmap().ok());
    let picture = bitmap(picture)?;
    Some(director_stage::cursor(picture.image.bitmap().ok()?, mask, picture.registration))
}
