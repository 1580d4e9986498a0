//! Turning a member's keys into its header and chunks.

mod bitmap;
mod field;
mod sound;
mod video;

use director_formats::cast::Transition;
use director_formats::palette::PALETTE_SIZE;
use director_formats::{Color, MemberKind, ScriptKind};
use footlight_core::{Point, Rect, Rgb};
use toml::Spanned;

use crate::cast::{Casts, Slot};
use crate::document::Place;
use crate::error::Result;
use crate::project::{Lingo, Project};
use crate::source::{MemberSource, ShapeName, SpriteSource, Text};
use crate::timeline::Timeline;
use crate::write::{self, Out};

pub(crate) use field::font_number;

const COMMON_KEYS: &str = "name cast number";
/// Each key that decides a member's kind, and the other keys that suit it.
const KINDS: [(&str, &str); 16] = [
    ("movie_script", ""),
    ("behavior", ""),
    ("parent", ""),
    ("picture", "script scale depth palette registration auto_hilite linked"),
    ("pixels", "script key scale depth palette registration auto_hilite"),
    ("shape", "script size color filled line_size pattern"),
    (
        "field",
        "script size color background font font_size style align box_type \
         border margin editable wrap",
    ),
    ("button", "script size color background font font_size style align button_type"),
    ("colors", ""),
    ("sound", "loops cues linked"),
    ("synth", "step loops cues"),
    ("stream", "script"),
    ("video", "script loops"),
    ("animation", "script linked"),
    ("movie", "script loops"),
    ("film_loop", "script loops"),
];

const DEFAULT_SHAPE_SIZE: [i32; 2] = [32, 32];

pub(crate) struct Member {
    pub kind: MemberKind,
    /// With its length byte, or empty.
    pub name: Vec<u8>,
    pub specific: Vec<u8>,
    pub chunks: Vec<(&'static [u8; 4], Vec<u8>)>,
    pub lingo: Option<Lingo>,
    pub linked_file: Option<Vec<u8>>,
    pub auto_hilite: bool,
    pub plays_once: bool,
    /// What the member covers when its registration point is at 0, 0.
    pub bounds: Rect,
    /// What a sprite of it starts with.
    pub color: Color,
    pub line_size: u8,
    /// The entries of a palette.
    pub colors: Vec<Rgb>,
    /// The name of the font of a field.
    pub font: Option<Vec<u8>>,
}

impl Member {
    fn new(kind: MemberKind, specific: Out) -> Self {
        Self {
            kind,
            name: Vec::new(),
            specific: specific.into(),
            chunks: Vec::new(),
            lingo: None,
            linked_file: None,
            auto_hilite: false,
            plays_once: false,
            bounds: Rect::default(),
            color: Color::BLACK,
            line_size: 0,
            colors: Vec::new(),
            font: None,
        }
    }
}

/// One member that is being built.
struct Job<'a> {
    project: &'a Project<'a>,
    source: &'a MemberSource,
    slot: Slot,
    place: Place,
}

pub(crate) fn build(
    project: &Project,
    casts: &mut Casts,
    slot: Slot,
    name: &Text,
    source: &MemberSource,
) -> Result<Member> {
    let job = Job { project, source, slot, place: name.span() };
    job.check_keys()?;
    let mut member = match source {
        MemberSource { movie_script: Some(text), .. } => script(project, ScriptKind::Movie, text),
        MemberSource { behavior: Some(text), .. } => script(project, ScriptKind::Score, text),
        MemberSource { parent: Some(text), .. } => script(project, ScriptKind::Parent, text),
        MemberSource { picture: Some(path), .. } => bitmap::from_file(&job, casts, path),
        MemberSource { pixels: Some(art), .. } => bitmap::from_art(&job, casts, art),
        MemberSource { shape: Some(name), .. } => job.shape(*name),
        MemberSource { field: Some(text), .. } => field::build(&job, MemberKind::Field, text),
        MemberSource { button: Some(text), .. } => field::build(&job, MemberKind::Button, text),
        MemberSource { sound: Some(path), .. } => sound::build(&job, path),
        MemberSource { synth: Some(voices), .. } => sound::synthesise(&job, voices),
        MemberSource { stream: Some(url), .. } => sound::stream(&job, url),
        MemberSource { video: Some(path), .. } => video::build(&job, path),
        MemberSource { animation: Some(path), .. } => video::animation(&job, path),
        MemberSource { movie: Some(path), .. } => job.linked_movie(path),
        MemberSource { film_loop: Some(sprites), .. } => job.film_loop(casts, sprites),
        _ => job.palette(),
    }?;
    member.name = project.encode_name(source.name.as_ref().unwrap_or(name))?;
    if let Some(text) = &source.script {
        member.lingo = Some(project.lingo(text)?);
    }
    Ok(member)
}

pub(crate) fn script(project: &Project, kind: ScriptKind, text: &Text) -> Result<Member> {
    let code = match kind {
        ScriptKind::Score => 1,
        // Director 4 makes children of movie scripts.
        ScriptKind::Parent if !project.is_version_4() => 7,
        ScriptKind::Movie | ScriptKind::Parent => 3,
    };
    let member = Member::new(MemberKind::Script(kind), Out::new().u16(code));
    Ok(Member { lingo: Some(project.lingo(text)?), ..member })
}

pub(crate) fn transition(transition: Transition) -> Member {
    const BUILT_IN: u8 = 2;
    let flags = BUILT_IN | u8::from(!transition.changing_area_only);
    let specific = Out::new().bytes(&[0, transition.chunk_size, transition.kind, flags]);
    Member::new(MemberKind::Transition, specific.u16(transition.milliseconds))
}

impl Job<'_> {
    fn require(&self, holds: bool, cause: impl std::fmt::Display) -> Result<()> {
        self.project.require(holds, &self.place, cause)
    }

    fn check_keys(&self) -> Result<()> {
        let given = self.source.given_keys();
        let Some((kind, options)) = KINDS.iter().find(|(kind, _)| given.contains(kind)) else {
            let kinds = KINDS.map(|(kind, _)| kind).join(", ");
            return self.require(false, format!("a member needs one of: {kinds}"));
        };
        given.iter().try_for_each(|key| {
            let mut suitable =
                [kind, options, COMMON_KEYS].into_iter().flat_map(|keys| keys.split(' '));
            let suits = suitable.any(|suitable| suitable == *key);
            self.require(suits, format!("`{key}` does not go with `{kind}`"))
        })
    }

    fn shape(&self, name: ShapeName) -> Result<Member> {
        const FALLING: u8 = 5;
        const RISING: u8 = 6;
        let source = self.source;
        let (code, direction) = match name {
            ShapeName::Rect => (1, FALLING),
            ShapeName::RoundRect => (2, FALLING),
            ShapeName::Oval => (3, FALLING),
            ShapeName::Line => (4, FALLING),
            ShapeName::RisingLine => (4, RISING),
        };
        let [width, height] = source.size.map_or(DEFAULT_SHAPE_SIZE, |size| size.pixels());
        let bounds = Rect::new(0, 0, width, height);
        let color = source.color.map_or(Color::BLACK, |color| color.0);
        self.project.check_color(color, &self.place)?;
        let index = if let Color::Index(index) = color { index } else { u8::MAX };
        let line_size = source.line_size.map_or(1, |size| size.0 as u8);
        let filled = u8::from(source.filled.unwrap_or(true));
        let specific = (Out::new().u16(code).rect(bounds))
            .u16(source.pattern.map_or(1, |pattern| pattern.0))
            .bytes(&[index, 0, filled, line_size + 1, direction]);
        Ok(Member { bounds, color, line_size, ..Member::new(MemberKind::Shape, specific) })
    }

    /// Entries that are not given are black, as the last one always is in Director.
    fn palette(&self) -> Result<Member> {
        let given = self.source.colors.as_deref().unwrap_or_default();
        self.require(given.len() <= PALETTE_SIZE, "a palette has at most 256 colours")?;
        let mut colors = vec![Rgb::BLACK; PALETTE_SIZE];
        for (entry, color) in colors.iter_mut().zip(given) {
            match color.0 {
                Color::Rgb(rgb) => *entry = rgb,
                Color::Index(_) => self.require(false, "a palette's colours are \"#rrggbb\"")?,
            }
        }
        let table = colors.iter().fold(Out::new(), |table, &color| table.wide_color(color));
        let chunks = vec![(b"CLUT", table.into())];
        Ok(Member { chunks, colors, ..Member::new(MemberKind::Palette, Out::new()) })
    }

    fn loop_flags(&self) -> u32 {
        /// Scale to the sprite, and play sounds.
        const USUAL_FLAGS: u32 = 0x0E;
        let plays_once = if self.project.is_version_4() { 0x40 } else { 0x20 };
        USUAL_FLAGS | if self.source.loops == Some(false) { plays_once } else { 0 }
    }

    /// Its size is left to the player, which takes it from the file.
    fn linked_movie(&self, path: &Text) -> Result<Member> {
        const RUNS_SCRIPTS: u32 = 0x10;
        let specific = Out::new().rect(Rect::default()).u32(self.loop_flags() | RUNS_SCRIPTS);
        let linked_file = Some(self.project.encode_name(path)?);
        Ok(Member { linked_file, ..Member::new(MemberKind::Movie, specific.u16(0)) })
    }

    fn film_loop(&self, casts: &mut Casts, sprites: &[Spanned<SpriteSource>]) -> Result<Member> {
        let flags = self.loop_flags();
        let timeline = Timeline::of_film_loop(self.project, sprites, casts, self.slot)?;
        let rect = timeline.bounds;
        let corner = Point::new(-rect.width() / 2, -rect.height() / 2);
        Ok(Member {
            chunks: vec![(b"SCVW", write::score(self.project, &timeline))],
            bounds: Rect::sized(corner, rect.width(), rect.height()),
            ..Member::new(MemberKind::FilmLoop, Out::new().rect(rect).u32(flags).u16(0))
        })
    }
}
