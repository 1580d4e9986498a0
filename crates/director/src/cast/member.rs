//! A cast member, decoded and open to change.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use director_formats::bitmap::Depth;
use director_formats::cast::{DigitalVideo, Transition};
use director_formats::score::Draft;
use director_formats::text::{TextKind, TextMember};
use director_formats::{MemberKind, PaletteId, Result, Score, ScriptKind, Shape};
use director_stage::text::{Fonts, TextLayout};
use director_stage::{Image, ImageOrigin, SharedPalette};
use footlight_core::{Point, Rect};
use lingo::Str;
use media::font::PortableFont;
use serde::{Deserialize, Serialize};

use super::StoredCast;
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Bitmap {
    #[serde(with = "director_stage::album")]
    pub image: Rc<Image>,
    pub registration: Point,
    pub depth: u32,
    pub palette: PaletteId,
    /// The colours of the file that it came from, which outrank `palette` until that is set.
    pub own_palette: Option<SharedPalette>,
    pub use_alpha: bool,
    pub alpha_threshold: u8,
    pub auto_hilite: bool,
    /// The registration point was put at the centre, and has not been moved since.
    pub center_registration: bool,
    pub dither: bool,
    pub trim_white_space: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Text {
    member: Rc<TextMember>,
    /// A check box or a radio button is checked.
    pub hilite: bool,
    #[serde(skip)]
    layout: OnceCell<Rc<TextLayout>>,
    #[serde(skip)]
    string: OnceCell<Str>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FilmLoop {
    /// The part of its own score's coordinates that a sprite shows.
    pub rect: Rect,
    pub loops: bool,
    /// It keeps its size in a sprite of another, in the corner or at the centre.
    pub crop: bool,
    pub center: bool,
    /// Whether the sound channels of its score are played.
    pub sound: bool,
    #[serde(skip)]
    pub score: Rc<Score>,
    /// The score of a loop that a script made.
    pub(super) draft: Option<Rc<Draft>>,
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
            Self::Text(text) => match text.member.kind {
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
            Self::Text(text) => (text.layout(fonts).size(), text.member.frame.registration),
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

impl Bitmap {
    /// Registered at its top left corner. `depth` is that of the image.
    pub fn new(image: Rc<Image>, depth: Depth, palette: PaletteId) -> Self {
        Self {
            image,
            registration: Point::default(),
            depth: depth.bits(),
            palette,
            own_palette: None,
            use_alpha: false,
            alpha_threshold: 0,
            auto_hilite: false,
            center_registration: false,
            dither: false,
            trim_white_space: false,
        }
    }

    /// With no pixels.
    pub fn blank(palette: PaletteId) -> Self {
        Self::new(Image::blank(0, 0, Depth::ThirtyTwo), Depth::ThirtyTwo, palette)
    }

    pub fn palette_mut(&mut self) -> &mut PaletteId {
        self.own_palette = None;
        &mut self.palette
    }

    /// Takes on what belongs to a member rather than to its pixels.
    pub fn with_settings_of(self, old: &Self) -> Self {
        let Self { alpha_threshold, auto_hilite, dither, trim_white_space, .. } = *old;
        Self { alpha_threshold, auto_hilite, dither, trim_white_space, ..self }
    }

    pub fn centered(self) -> Self {
        let Rect { right, bottom, .. } = self.image.rect();
        Self { registration: Point::new(right / 2, bottom / 2), center_registration: true, ..self }
    }

    /// The bytes that its pixels take once they are decoded.
    pub fn memory(&self) -> usize {
        let each = if self.depth <= Depth::Eight.bits() { 1 } else { size_of::<u32>() };
        (self.image.width() as usize * each).saturating_mul(self.image.height() as usize)
    }

    fn decode(cast: &StoredCast, stored: &Arc<director_formats::Member>) -> Result<Self> {
        let header = stored.bitmap_header()?;
        let (member, file) = (stored.clone(), cast.file_name().to_owned());
        let decode = move || member.bitmap().map_err(|error| format!("{file}: {error}"));
        let key = (cast.identity(), stored.number);
        Ok(Self {
            image: Image::lazy(header.width(), header.height(), key, decode),
            registration: header.registration,
            depth: header.depth.bits(),
            palette: header.palette,
            own_palette: None,
            use_alpha: header.use_alpha,
            alpha_threshold: header.alpha_threshold,
            auto_hilite: stored.auto_hilite,
            center_registration: header.center_registration,
            dither: header.dither,
            trim_white_space: header.trim_white_space,
        })
    }
}

impl Text {
    pub fn new(member: TextMember) -> Self {
        Self {
            member: Rc::new(member),
            hilite: false,
            layout: OnceCell::new(),
            string: OnceCell::new(),
        }
    }

    pub fn get(&self) -> &TextMember {
        &self.member
    }

    pub fn edit(&mut self) -> &mut TextMember {
        self.layout.take();
        self.string.take();
        Rc::make_mut(&mut self.member)
    }

    pub fn string(&self) -> &Str {
        self.string.get_or_init(|| self.member.content.text().into())
    }

    pub fn layout(&self, fonts: &Fonts) -> &Rc<TextLayout> {
        self.layout.get_or_init(|| Rc::new(TextLayout::new(&self.member, fonts)))
    }
}

impl FilmLoop {
    /// In its score, the `castLib` of the members that are in the loop's own cast.
    pub const OWN_CAST: u16 = u16::MAX;

    pub fn of(draft: Rc<Draft>, rect: Rect) -> Self {
        Self {
            rect,
            loops: true,
            crop: false,
            center: false,
            sound: true,
            score: Rc::new(draft.score()),
            draft: Some(draft),
        }
    }

    /// As a movie's score, whose first cast stands in for the loop's own.
    pub fn draft(&self) -> Draft {
        let mut draft = Draft::of(&self.score, &[]);
        let sprites = draft.frames.iter_mut().flat_map(|frame| frame.sprites.values_mut());
        for id in sprites.filter_map(|sprite| sprite.member.as_mut()) {
            if id.cast_lib == Self::OWN_CAST {
                id.cast_lib = 1;
            }
        }
        draft
    }

    /// The frame of its score that a sprite shows once it is `age` frames old.
    pub fn frame_at(&self, age: u32) -> u32 {
        let length = self.score.frame_count().max(1);
        1 + if self.loops { age % length } else { age.min(length - 1) }
    }
}
