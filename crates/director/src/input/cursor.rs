//! What the pointer looks like.

use director_formats::MemberId;
use director_formats::bitmap::{Bitmap, Depth, Pixels};
use footlight_core::{Cursor, Picture, Point, Reader, Rgb, SystemCursor, Time};
use serde::{Deserialize, Serialize};

use super::editing::is_editable;
use crate::cast::{FilmLoop, Media};
use crate::movie::Movie;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CursorChoice {
    /// Whatever would be shown without this choice.
    #[default]
    None,
    BuiltIn(i32),
    Resource(i32, ResourceCursor),
    Members {
        picture: MemberId,
        mask: Option<MemberId>,
    },
    /// A cursor member.
    Colored(MemberId),
}

/// A cursor member, which shows bitmaps in turn.
#[derive(Clone, Serialize, Deserialize)]
pub struct ColorCursor {
    /// Those of its own cast are marked as a film loop's are.
    pub frames: Vec<MemberId>,
    pub hot_spot: Point,
    pub side: u32,
    pub milliseconds: u32,
    /// White is transparent.
    pub auto_mask: bool,
    /// It was saved with more frames than were found.
    pub lacks_frames: bool,
}

impl Default for ColorCursor {
    fn default() -> Self {
        let hot_spot = Point::default();
        Self {
            frames: Vec::new(),
            hot_spot,
            side: 32,
            milliseconds: 100,
            auto_mask: true,
            lacks_frames: false,
        }
    }
}

impl From<director_formats::cast::Cursor> for ColorCursor {
    fn from(stored: director_formats::cast::Cursor) -> Self {
        let director_formats::cast::Cursor { hot_spot, side, milliseconds, frames, lacks_frames } =
            stored;
        let frames =
            frames.into_iter().map(|number| MemberId::new(FilmLoop::OWN_CAST, number)).collect();
        Self { frames, hot_spot, side, milliseconds, auto_mask: true, lacks_frames }
    }
}

/// A `CURS` resource. The Macintosh kept a copy too, so it outlasts the file that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResourceCursor {
    picture: [u8; 32],
    mask: [u8; 32],
    hot_spot: Point,
}

impl ResourceCursor {
    const SIDE: u32 = 16;

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader::big_endian(bytes);
        let (picture, mask) = (reader.array().ok()?, reader.array().ok()?);
        let (y, x) = (reader.i16().ok()?, reader.i16().ok()?);
        Some(Self { picture, mask, hot_spot: Point::new(x.into(), y.into()) })
    }

    fn drawn(&self) -> Option<Cursor> {
        let bitmap = |bytes: &[u8; 32]| {
            let bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
            Bitmap::new(Self::SIDE, Self::SIDE, Depth::One, Pixels::Indexed(bits.collect()))
        };
        let (picture, mask) = (bitmap(&self.picture)?, bitmap(&self.mask));
        Some(director_stage::cursor(&picture, mask.as_ref(), self.hot_spot))
    }
}

/// The cursor of the front sprite that has one, or else the movie's.
pub fn current_cursor(movie: &Movie, pointer: Point, now: Time) -> Cursor {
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
        CursorChoice::Resource(_, resource) => resource.drawn(),
        CursorChoice::Members { picture, mask } => drawn_cursor(movie, picture, mask),
        CursorChoice::Colored(id) => colored_cursor(movie, id, now),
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

/// A smaller bitmap is in the corner, and a larger one is shrunk to fit.
fn colored_cursor(movie: &Movie, id: MemberId, now: Time) -> Option<Cursor> {
    let Media::Cursor(cursor) = &movie.casts.member(id)?.media else { return None };
    let turn = now.millis().checked_div(cursor.milliseconds.into()).unwrap_or(0);
    let frame = cursor.frames[turn.checked_rem(cursor.frames.len() as u64)? as usize];
    let frame = FilmLoop::resolve(frame, id.cast_lib);
    let bitmap = movie.casts.member(frame)?.media.as_bitmap()?;
    let source = bitmap.image.bitmap().ok()?.to_picture(&movie.palette_of(frame, bitmap));
    let side = if cursor.side > 16 { 32 } else { 16 };
    let longest = source.width().max(source.height()).max(side);
    let mut picture = Picture::filled(side, side, 0);
    for (pixel, at) in picture.pixels_mut().iter_mut().zip(0..) {
        let color = source
            .pixel(at % side * longest / side, at / side * longest / side)
            .map(Rgb::from_pixel);
        *pixel = color.filter(|&it| !cursor.auto_mask || it != Rgb::WHITE).map_or(0, Rgb::to_pixel);
    }
    let [x, y] = [cursor.hot_spot.x, cursor.hot_spot.y].map(|it| it.clamp(0, side as i32 - 1));
    Some(Cursor::Picture { picture, hot_spot: Point::new(x, y) })
}
