//! A cast member, decoded and open to change.

use std::rc::Rc;
use std::sync::Arc;

use director_formats::cast::{DigitalVideo, Transition};
use director_formats::text::TextKind;
use director_formats::{MemberKind, Result, ScriptKind, Shape};
use director_stage::text::Fonts;
use director_stage::{ImageOrigin, SharedPalette};
use footlight_core::{Point, Rect};
use media::font::PortableFont;
use serde::{Deserialize, Serialize};

use super::{Bitmap, FilmLoop, StoredCast, Text};
use crate::flash::FlashMember;
use crate::input::ColorCursor;
use crate::sound::SoundMember;
use crate::sound::stream::Stream;
use crate::sprites::gifs::Gif;
use crate::video::VideoMember;

#[derive(Clone, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Member {
    pub name: String,
    pub comments: String,
    pub script_text: String,
    pub purge_priority: u8,
    /// The file that holds its media, as the title spelt it.
    pub link: Option<String>,
    /// Whether that file has been looked for.
    pub link_followed: bool,
    pub media: Media,
    /// The cast and number that it was read from, which stand for what is not serialised.
    pub origin: Option<(String, u32)>,
    #[serde(skip)]
    pub stored: Option<Arc<director_formats::Member>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Media {
    Bitmap(Bitmap),
    Text(Text),
    Font(#[serde(skip)] Rc<PortableFont>),
    Shape(Shape),
    Palette(SharedPalette),
    FilmLoop(FilmLoop),
    Script(ScriptKind),
    Sound(SoundMember),
    Stream(Stream),
    Transition(Transition),
    Video(Box<VideoMember>),
    /// A Flash movie or a vector shape.
    Flash(Box<FlashMember>),
    Gif(Gif),
    Cursor(ColorCursor),
    /// A linked movie.
    Movie(director_formats::cast::FilmLoop),
    /// A kind that Footlight does not play, named as `the type` names it.
    Unplayable(String),
    /// Why it cannot be read.
    Damaged(String),
}

impl Member {
    pub fn new(media: Media) -> Self {
        Self {
            name: String::new(),
            comments: String::new(),
            script_text: String::new(),
            purge_priority: NORMAL_PURGE_PRIORITY,
            link: None,
            link_followed: false,
            media,
            origin: None,
            stored: None,
        }
    }

    /// Becomes what another member shows or sounds like.
    pub fn take_media(&mut self, other: &Self) {
        let Self { media, link, link_followed, origin, stored, .. } = other.clone();
        (self.media, self.link, self.link_followed) = (media, link, link_followed);
        (self.origin, self.stored) = (origin, stored);
    }

    /// The bytes that its media would take in Director's memory.
    pub fn size(&self) -> usize {
        match (&self.media, &self.stored) {
            (Media::Bitmap(Bitmap { image, depth, .. }), _) => (image.width() as usize
                * *depth as usize)
                .div_ceil(8)
                .saturating_mul(image.height() as usize),
            (Media::Text(text), _) => text.string().len(),
            (_, Some(stored)) => {
                let chunks = stored.children().filter_map(|(tag, _)| stored.chunk(&tag.0).ok()?);
                chunks.map(|chunk| chunk.bytes.len()).sum()
            }
            (_, None) => 0,
        }
    }

    /// `None` for an empty slot.
    pub(super) fn decode(cast: &StoredCast, number: u32) -> Option<Self> {
        let damaged = |error| Media::Damaged(format!("{}: {error}", cast.file_name()));
        let stored = match cast.cast.member(number) {
            Ok(stored) => stored?,
            Err(error) => return Some(Self::new(damaged(error))),
        };
        let media = Media::decode(cast, stored).unwrap_or_else(damaged);
        if let Media::Bitmap(bitmap) = &media {
            bitmap.image.set_origin(ImageOrigin::Member { cast: cast.identity(), number });
        }
        Some(Self {
            name: stored.name.clone(),
            comments: stored.comments.clone(),
            script_text: stored.script_text.clone(),
            purge_priority: stored.purge_priority,
            link: match stored.is_sound_stream() {
                true => stored.sound_stream_url().ok().flatten(),
                false => stored.linked_file.clone(),
            },
            link_followed: false,
            media,
            origin: Some((cast.identity(), number)),
            stored: Some(stored.clone()),
        })
    }
}

const NORMAL_PURGE_PRIORITY: u8 = 3;

impl Media {
    fn decode(cast: &StoredCast, stored: &Arc<director_formats::Member>) -> Result<Self> {
        if let Some(text) = cast.cast.text(stored)? {
            return Ok(Self::Text(Text::new(text)));
        }
        let unplayable = |name: &str| Self::Unplayable(name.to_owned());
        Ok(match &stored.kind {
            MemberKind::Bitmap if !cast.has_room_for(stored) => Self::Damaged(format!(
                "{}: member {} is left out, as the cast's pictures are implausibly large",
                cast.file_name(),
                stored.number
            )),
            MemberKind::Bitmap => Self::Bitmap(Bitmap::decode(cast, stored)?),
            MemberKind::Shape => Self::Shape(stored.shape()?),
            MemberKind::Palette => Self::Palette(SharedPalette::new(stored.palette()?)),
            MemberKind::FilmLoop => {
                let header = stored.film_loop()?;
                let score = Rc::new(stored.film_loop_score(FilmLoop::OWN_CAST)?);
                let director_formats::cast::FilmLoop { rect, loops, crop, center, sound, .. } =
                    header;
                Self::FilmLoop(FilmLoop { rect, loops, crop, center, sound, score, draft: None })
            }
            MemberKind::Script(kind) => Self::Script(*kind),
            MemberKind::Sound => Self::Sound(SoundMember::new(stored)),
            _ if stored.is_sound_stream() => Self::Stream(Stream::default()),
            _ if stored.is_font() && !stored.font_file()?.is_empty() => {
                match PortableFont::parse(&stored.font_file()?) {
                    Ok(font) => Self::Font(Rc::new(font)),
                    Err(error) => {
                        Self::Damaged(format!("{}: \"{}\": {error}", cast.file_name(), stored.name))
                    }
                }
            }
            MemberKind::Transition => Self::Transition(stored.transition()?),
            MemberKind::Picture => Self::of_pict(cast, stored)?,
            MemberKind::Movie => Self::Movie(stored.film_loop()?),
            _ if stored.is_animated_gif() => Self::of_gif(cast, stored)?,
            _ if stored.is_cursor() => Self::Cursor(cast.cast.cursor(stored)?.into()),
            MemberKind::DigitalVideo => Self::video(stored.digital_video()?, false),
            _ if stored.is_quicktime() => Self::video(stored.quicktime()?, true),
            _ if stored.is_flash() || stored.is_vector_shape() => {
                FlashMember::decode(cast, stored)?
            }
            MemberKind::Ole => unplayable("ole"),
            MemberKind::Xtra(name) => unplayable(name),
            _ => unplayable("unknown"),
        })
    }

    pub fn video(settings: DigitalVideo, is_xtra: bool) -> Self {
        Self::Video(Box::new(VideoMember::new(settings, is_xtra)))
    }

    pub fn as_text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_bitmap(&self) -> Option<&Bitmap> {
        if let Self::Bitmap(bitmap) = self { Some(bitmap) } else { None }
    }

    /// `the type of member`.
    pub fn type_name(&self) -> &str {
        match self {
            Self::Bitmap(_) => "bitmap",
            Self::Text(text) => match text.get().kind {
                TextKind::Field => "field",
                TextKind::Button(_) => "button",
                TextKind::RichText => "richText",
                TextKind::Text => "text",
            },
            Self::Font(_) => "font",
            Self::Shape(_) => "shape",
            Self::Palette(_) => "palette",
            Self::FilmLoop(_) => "filmLoop",
            Self::Script(_) => "script",
            Self::Sound(_) => "sound",
            Self::Stream(_) => "swa",
            Self::Transition(_) => "transition",
            Self::Video(video) if video.is_xtra => "quickTimeMedia",
            Self::Video(_) => "digitalVideo",
            Self::Flash(flash) => flash.type_name(),
            Self::Gif(_) => "animGif",
            Self::Cursor(_) => "cursor",
            Self::Movie(_) => "movie",
            Self::Unplayable(name) => name,
            Self::Damaged(_) => "empty",
        }
    }

    /// Its own rectangle, with the registration point at the origin. `None` if it has no size.
    pub fn extent(&self, fonts: &Fonts) -> Option<Rect> {
        let ((width, height), registration) = match self {
            Self::Bitmap(Bitmap { image, registration, .. }) => {
                ((image.width() as i32, image.height() as i32), *registration)
            }
            Self::Text(text) => (text.layout(fonts).size(), text.get().frame.registration),
            Self::Video(video) => {
                let (width, height) = (video.settings.rect.width(), video.settings.rect.height());
                ((width, height), Point::new(width / 2, height / 2))
            }
            Self::Flash(flash) => (flash.size(), flash.registration()),
            Self::Shape(shape) => ((shape.rect.width(), shape.rect.height()), Point::default()),
            Self::Gif(Gif { size: (width, height), .. }) => {
                let (width, height) = (*width as i32, *height as i32);
                ((width, height), Point::new(width / 2, height / 2))
            }
            Self::FilmLoop(FilmLoop { rect, .. })
            | Self::Movie(director_formats::cast::FilmLoop { rect, .. }) => {
                ((rect.width(), rect.height()), Point::new(rect.width() / 2, rect.height() / 2))
            }
            _ => return None,
        };
        Some(Rect::sized(Point::default() - registration, width, height))
    }
}
