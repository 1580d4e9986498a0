//! The settings of the Flash Asset Xtra's members (`FLSH`): Flash movies and vector shapes.

use footlight_core::{Point, Reader, Rect};
use serde::{Deserialize, Serialize};

use super::{Member, MemberKind};
use crate::error::Within;
use crate::{Bytes, Result};

/// What `XMED` has before the movie.
const MEDIA_HEADER: usize = 12;

const MOVIE_BUFFER_SIZE: usize = 0x18;
const MOVIE_FRAME: usize = 0x20;
const MOVIE_SWITCHES: usize = 0x40;
const MOVIE_QUALITY: usize = 0x5C;
const MOVIE_OBEYS_ROTATION: usize = 0xC4;
const SHAPE_DIRECT_TO_STAGE: usize = 0x0C;
const SHAPE_ANTI_ALIAS: usize = 0x38;

/// Declares an enum whose variants are stored as their positions. The first stands for any other.
macro_rules! stored_enum {
    ($name:ident: $($variant:ident),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub(super) fn read(reader: &mut Reader) -> Result<Self> {
                let all = [$(Self::$variant),+];
                Ok(*all.get(reader.u32()? as usize).unwrap_or(&all[0]))
            }
        }
    };
}

pub(super) use stored_enum;

stored_enum!(ScaleMode: ShowAll, NoBorder, ExactFit, AutoSize, NoScale);
stored_enum!(OriginMode: Center, TopLeft, Point);
stored_enum!(Quality: AutoHigh, AutoLow, High, Low);
stored_enum!(PlaybackMode: Normal, Fixed, LockStep);
stored_enum!(EventPassMode: Always, Button, NotButton, Never);
stored_enum!(ClickMode: BoundingBox, Opaque, Object);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StreamMode {
    Frame,
    Idle,
    Manual,
}

/// How the picture is placed in a sprite's rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlashView {
    pub scale_mode: ScaleMode,
    /// A percentage, as `view_scale` is. The one enlarges the picture, and the other the view.
    pub scale: f64,
    pub view_scale: f64,
    pub rotation: f64,
    pub origin_mode: OriginMode,
    pub origin: [f64; 2],
    pub view_point: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlashSettings {
    /// The movie's own rectangle.
    pub rect: Rect,
    /// The size of new sprites, if that is not the movie's own.
    pub fixed_rect: Option<Rect>,
    pub registration: Point,
    pub center_registration: bool,
    pub view: FlashView,
    pub quality: Quality,
    pub direct_to_stage: bool,
    pub image: bool,
    pub sound: bool,
    pub loops: bool,
    pub paused_at_start: bool,
    pub is_static: bool,
    pub playback_mode: PlaybackMode,
    pub fixed_rate: i32,
    pub buttons: bool,
    pub actions: bool,
    pub event_pass_mode: EventPassMode,
    pub click_mode: ClickMode,
    pub poster_frame: i32,
    pub obeys_score_rotation: bool,
    /// What is set for the member is set for its sprites too.
    pub broadcasts: bool,
    pub preload: bool,
    pub stream_mode: StreamMode,
    pub buffer_size: i32,
}

impl Default for FlashSettings {
    fn default() -> Self {
        Self {
            rect: Rect::default(),
            fixed_rect: None,
            registration: Point::default(),
            center_registration: true,
            view: FlashView {
                scale_mode: ScaleMode::AutoSize,
                scale: 100.0,
                view_scale: 100.0,
                rotation: 0.0,
                origin_mode: OriginMode::Center,
                origin: [0.0; 2],
                view_point: [0.0; 2],
            },
            quality: Quality::High,
            direct_to_stage: false,
            image: true,
            sound: true,
            loops: true,
            paused_at_start: false,
            is_static: false,
            playback_mode: PlaybackMode::Normal,
            fixed_rate: 15,
            buttons: true,
            actions: true,
            event_pass_mode: EventPassMode::Always,
            click_mode: ClickMode::Opaque,
            poster_frame: 1,
            obeys_score_rotation: true,
            broadcasts: true,
            preload: false,
            stream_mode: StreamMode::Frame,
            buffer_size: 32768,
        }
    }
}

pub(super) fn switch(reader: &mut Reader) -> Result<bool> {
    Ok(reader.u32()? != 0)
}

pub(super) fn float(reader: &mut Reader) -> Result<f64> {
    Ok(Some(f32::from_bits(reader.u32()?)).filter(|it| it.is_finite()).unwrap_or(0.0).into())
}

/// Sizes on the stage have 16 bits, so more is damage.
pub(super) fn point(reader: &mut Reader) -> Result<Point> {
    let [y, x] =
        [reader.i32()?, reader.i32()?].map(|it| it.clamp(i16::MIN.into(), i16::MAX.into()));
    Ok(Point::new(x, y))
}

impl FlashSettings {
    fn of_movie(data: &Reader) -> Result<Self> {
        let mut it = Self::framed(&mut data.at(MOVIE_FRAME))?;
        it.buffer_size = data.at(MOVIE_BUFFER_SIZE).i32()?;
        let reader = &mut data.at(MOVIE_SWITCHES);
        (it.direct_to_stage, it.loops) = (switch(reader)?, switch(reader)?);
        (it.image, it.paused_at_start) = (switch(reader)?, switch(reader)?);
        it.sound = switch(reader)?;
        let reader = &mut data.at(MOVIE_QUALITY);
        (it.quality, it.playback_mode) = (Quality::read(reader)?, PlaybackMode::read(reader)?);
        (it.fixed_rate, it.view) = (reader.i32()?, FlashView::read(reader)?);
        (it.is_static, it.buttons, it.actions) =
            (switch(reader)?, switch(reader)?, switch(reader)?);
        (it.event_pass_mode, it.click_mode) =
            (EventPassMode::read(reader)?, ClickMode::read(reader)?);
        it.poster_frame = reader.i32()?;
        // The Xtra for Director 6 stops before this.
        it.obeys_score_rotation = switch(&mut data.at(MOVIE_OBEYS_ROTATION)).unwrap_or(false);
        Ok(it)
    }

    fn of_shape(data: &Reader) -> Result<Self> {
        let reader = &mut data.at(SHAPE_DIRECT_TO_STAGE);
        let (direct_to_stage, frame) = (switch(reader)?, Self::framed(reader)?);
        let reader = &mut data.at(SHAPE_ANTI_ALIAS);
        let quality = if switch(reader)? { Quality::High } else { Quality::Low };
        let (view, is_static) = (FlashView::read(reader)?, switch(reader)?);
        Ok(Self { direct_to_stage, quality, view, is_static, ..frame })
    }

    fn framed(reader: &mut Reader) -> Result<Self> {
        let (center_registration, registration) = (switch(reader)?, point(reader)?);
        let (near, far) = (point(reader)?, point(reader)?);
        let rect = Rect::new(near.x, near.y, far.x, far.y);
        Ok(Self { center_registration, registration, rect, ..Self::default() })
    }
}

impl FlashView {
    fn read(reader: &mut Reader) -> Result<Self> {
        const UNKNOWN: usize = 4;
        let (scale, rotation) = (float(reader)?, float(reader)?);
        reader.skip(UNKNOWN)?;
        let (origin_mode, origin) = (OriginMode::read(reader)?, [float(reader)?, float(reader)?]);
        let view_scale = float(reader)?;
        reader.skip(UNKNOWN)?;
        let view_point = [float(reader)?, float(reader)?];
        reader.skip(UNKNOWN)?;
        let scale_mode = ScaleMode::read(reader)?;
        Ok(Self { scale_mode, scale, view_scale, rotation, origin_mode, origin, view_point })
    }
}

impl Member {
    fn is_xtra(&self, kind: &str) -> bool {
        matches!(&self.kind, MemberKind::Xtra(name) if name.eq_ignore_ascii_case(kind))
    }

    pub fn is_flash(&self) -> bool {
        self.is_xtra("flash")
    }

    pub fn is_vector_shape(&self) -> bool {
        self.is_xtra("vectorShape")
    }

    /// Of a Flash movie or a vector shape.
    pub fn flash_settings(&self) -> Result<FlashSettings> {
        let data = Reader::big_endian(self.xtra_data()?);
        let read = if self.is_flash() { FlashSettings::of_movie } else { FlashSettings::of_shape };
        read(&data).within(format_args!("member {}", self.number))
    }

    /// The SWF file inside the member. A vector shape has one too, which Director made of it.
    pub fn flash_movie(&self) -> Result<Option<Bytes>> {
        let chunk = self.chunk(b"XMED")?.filter(|chunk| chunk.bytes.len() > MEDIA_HEADER);
        let movie = |bytes: Bytes| bytes.slice(MEDIA_HEADER, bytes.len() - MEDIA_HEADER);
        Ok(chunk.map(|chunk| movie(chunk.bytes)).transpose()?)
    }
}
