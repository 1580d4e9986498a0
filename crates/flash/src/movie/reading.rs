//! From the tags of a SWF file to a [`Movie`]. A tag that cannot be read is left out.

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_core::{ByteOrder, Reader, Rgb};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use swf::{ButtonActionCondition as When, PlaceObjectAction, Tag};

use super::bitmaps::Bitmaps;
use super::outlines::{self, bounds, matrix, tint};
use super::sounds::{self, Stream};
use super::text::{self, Font};
use super::{Button, Change, Character, Cue, FlashError, Frame, MAIN, Morph, Movie, Placement};
use super::{TextField, Timeline};
use crate::{Bounds, Drawing, Matrix, Spot, Tint};

const HEADER_LENGTH: usize = 8;
const LARGEST_FILE: usize = 1 << 26;
/// A file of any size may unpack to this much, and beyond it to [`MOST_EXPANSION`] times its size.
const LARGEST_UNCHECKED: usize = 4 << 20;
const MOST_EXPANSION: usize = 32;
/// Shapes, morphs, fonts and texts, which take hundreds of times their size once they are read.
const OUTLINE_TAGS: [u16; 11] = [2, 22, 32, 83, 46, 84, 10, 48, 75, 11, 33];
const MOST_OUTLINE_BYTES: usize = 16 << 20;
const END: u16 = 0;
const DEFINE_SPRITE: u16 = 39;
/// Flash itself stops here.
const MOST_FRAMES: usize = 16_000;
const MOST_FRAMES_IN_ALL: usize = 1 << 20;
const MOST_COMPLAINTS: usize = 16;

impl Movie {
    pub fn recognizes(bytes: &[u8]) -> bool {
        matches!(bytes, [b'F' | b'C', b'W', b'S', _, _, _, _, _, ..])
    }

    pub fn open(bytes: &[u8]) -> Result<Self, FlashError> {
        if !Self::recognizes(bytes) {
            return Err(FlashError::NotFlash);
        }
        let (version, stored) = (bytes[3], &bytes[HEADER_LENGTH..]);
        // What comes before a fault can still be played.
        let most =
            stored.len().saturating_mul(MOST_EXPANSION).clamp(LARGEST_UNCHECKED, LARGEST_FILE);
        let inflate = || decompress_to_vec_zlib_with_limit(stored, most);
        let inflated = (bytes[0] == b'C').then(|| inflate().unwrap_or_else(|fault| fault.output));
        let mut header = swf::read::Reader::new(inflated.as_deref().unwrap_or(stored), version);
        let cut_short = || FlashError::Damaged("its header is cut short".into());
        let frame = bounds(&header.read_rectangle().map_err(|_| cut_short())?);
        let [low, high, _, _, tags @ ..] = header.get_ref() else { return Err(cut_short()) };
        let whole = |spot: Spot| Spot::from(spot.rounded());
        let movie = Self {
            rect: Bounds { least: whole(frame.least), most: whole(frame.most) }.pixels(),
            frame_rate: f64::from(*high) + f64::from(*low) / 256.0,
            background: Rgb::WHITE,
            version,
            ..Self::default()
        };
        let mut loader = Loader { movie, ..Loader::default() };
        loader.timeline(MAIN, tags);
        Ok(Self { is_still: loader.movie.has_no_motion(), ..loader.movie })
    }
}

#[derive(Default)]
struct Loader {
    movie: Movie,
    bitmaps: Bitmaps,
    fonts: BTreeMap<u16, Rc<Font>>,
    frames: usize,
    outline_bytes: usize,
}

/// A timeline as far as it has been read.
#[derive(Default)]
struct Draft {
    timeline: Timeline,
    frame: Frame,
    stream: Option<Stream>,
}

/// The code of the next tag, all of it, and its contents.
fn next_tag<'a>(reader: &mut Reader<'a>) -> Option<(u16, &'a [u8], &'a [u8])> {
    const LONG: u16 = 0x3F;
    let (start, header) = (reader.rest(), reader.u16().ok()?);
    let length = if header & LONG == LONG { reader.u32().ok()? } else { (header & LONG).into() };
    let contents = reader.bytes(length as usize).ok()?;
    Some((header >> 6, &start[..start.len() - reader.rest().len()], contents))
}

impl Loader {
    fn complain(&mut self, cause: impl ToString) {
        if self.movie.damage.len() < MOST_COMPLAINTS {
            self.movie.damage.insert(cause.to_string());
        }
    }

    fn has_room_for(&mut self, outlines: &[u8]) -> bool {
        self.outline_bytes += outlines.len();
        self.outline_bytes <= MOST_OUTLINE_BYTES
    }

    fn lack(&mut self, feature: &str) {
        self.movie.unsupported.insert(feature.to_owned());
    }

    fn timeline(&mut self, id: u16, tags: &[u8]) {
        let (mut reader, mut draft) = (Reader::new(tags, ByteOrder::Little), Draft::default());
        while !reader.rest().is_empty() {
            match next_tag(&mut reader) {
                None => {
                    self.complain("it is cut short");
                    break;
                }
                Some((END, ..)) => break,
                Some((DEFINE_SPRITE, _, [low, high, _, _, tags @ ..])) if id == MAIN => {
                    let inner = Some(u16::from_le_bytes([*low, *high])).filter(|&it| it != MAIN);
                    inner.into_iter().for_each(|inner| self.timeline(inner, tags));
                }
                Some((DEFINE_SPRITE, ..)) => self.complain("a clip is defined wrongly"),
                Some((code, whole, _))
                    if OUTLINE_TAGS.contains(&code) && !self.has_room_for(whole) =>
                {
                    self.complain("its shapes are too intricate");
                }
                Some((code, whole, _)) => {
                    match swf::read::Reader::new(whole, self.movie.version).read_tag() {
                        Ok(tag) => {
                            self.take(tag, &mut draft).unwrap_or_else(|it| self.complain(it))
                        }
                        Err(_) => self.complain(format!("a tag of type {code} cannot be read")),
                    }
                }
            }
        }
        if draft.timeline.frames.is_empty() {
            draft.timeline.frames.push(draft.frame);
        }
        if let Some(stream) = draft.stream.filter(Stream::has_samples) {
            self.add_sound(id, stream.finish());
        }
        self.movie.characters.insert(id, Character::Clip(draft.timeline));
    }

    fn add_sound(&mut self, id: u16, sound: Result<media::sound::Sound, sounds::Obstacle>) {
        match sound {
            Ok(sound) => drop(self.movie.sounds.insert(id, sound)),
            Err(sounds::Obstacle::Codec(name)) => self.lack(&format!("Flash sound in {name:?}")),
            Err(sounds::Obstacle::Damage(cause)) => self.complain(cause),
        }
    }

    /// A tag that belongs to a timeline, or else one that defines a character.
    fn take(&mut self, tag: Tag, draft: &mut Draft) -> Result<(), String> {
        let Draft { timeline, frame, stream } = draft;
        match tag {
            Tag::ShowFrame
                if timeline.frames.len() == MOST_FRAMES || self.frames == MOST_FRAMES_IN_ALL =>
            {
                return Err("it has too many frames".into());
            }
            Tag::ShowFrame => {
                timeline.frames.push(std::mem::take(frame));
                self.frames += 1;
            }
            Tag::PlaceObject(place) => self.place(&place, frame),
            Tag::RemoveObject(remove) => frame.changes.push((remove.depth, Change::Remove)),
            Tag::FrameLabel(it) => {
                timeline.labels.push((self.movie.text(it.label), timeline.length() + 1))
            }
            Tag::DoAction(script) => frame.scripts.push(script.into()),
            Tag::StartSound(start) => frame.cues.push(self.cue(start.id, &start.sound_info)),
            Tag::SoundStreamHead(head) | Tag::SoundStreamHead2(head) => {
                *stream = Some(Stream::new(head.stream_format))
            }
            Tag::SoundStreamBlock(block) => {
                frame.stream_position = stream.as_mut().map(|it| it.add(block))
            }
            Tag::SetBackgroundColor(it) => self.movie.background = Rgb::new(it.r, it.g, it.b),
            Tag::DoInitAction { .. } => self.lack("ActionScript #initclip"),
            Tag::DoAbc(_) | Tag::DoAbc2(_) => self.lack("ActionScript 3"),
            Tag::DefineVideoStream(_) => self.lack("video in a Flash movie"),
            Tag::ImportAssets { .. } => self.lack("Flash shared library"),
            other => self.define(other)?,
        }
        Ok(())
    }

    fn define(&mut self, tag: Tag) -> Result<(), String> {
        let (id, character) = match tag {
            Tag::DefineShape(shape) => {
                let mut drawing = Drawing::default();
                drawing.add(
                    Rc::new(outlines::shape(&shape, &self.bitmaps)),
                    Matrix::IDENTITY,
                    Tint::NONE,
                );
                (shape.id, Character::Still(drawing))
            }
            Tag::DefineMorphShape(morph) => {
                (morph.id, Character::Morph(Morph::new(&morph, &self.bitmaps)))
            }
            Tag::DefineText(it) | Tag::DefineText2(it) => {
                (it.id, Character::Still(text::fixed(&it, &self.fonts)))
            }
            Tag::DefineEditText(field) => {
                (field.id(), Character::Field(TextField::new(&field, &self.fonts, &self.movie)))
            }
            Tag::DefineButton(it) | Tag::DefineButton2(it) => {
                (it.id, Character::Button(button(&it)))
            }
            other => return self.supply(other),
        };
        self.movie.characters.entry(id).or_insert(character);
        Ok(())
    }

    /// What characters are made with, or given after they are defined.
    fn supply(&mut self, tag: Tag) -> Result<(), String> {
        match tag {
            Tag::JpegTables(tables) => self.bitmaps.tables = tables.into(),
            Tag::DefineBits { id, jpeg_data } => self.bitmaps.add_abbreviated(id, jpeg_data)?,
            Tag::DefineBitsJpeg2 { id, jpeg_data } => self.bitmaps.add_jpeg(id, jpeg_data, &[])?,
            Tag::DefineBitsJpeg3(it) => self.bitmaps.add_jpeg(it.id, it.data, it.alpha_data)?,
            Tag::DefineBitsLossless(bits) => self.bitmaps.add_lossless(&bits)?,
            Tag::DefineFont(font) => drop(self.fonts.insert(font.id, Font::bare(&font).into())),
            Tag::DefineFont2(font) => {
                drop(self.fonts.insert(font.id, Font::new(&font, &self.movie).into()))
            }
            Tag::DefineFontInfo(info) => {
                let font = self.fonts.get_mut(&info.id).and_then(Rc::get_mut);
                font.into_iter().for_each(|font| font.describe(&info, &self.movie));
            }
            Tag::DefineSound(sound) => self.add_sound(sound.id, sounds::whole(&sound)),
            Tag::DefineButtonSound(it) => {
                let sounds = [
                    (When::OVER_UP_TO_IDLE | When::OUT_DOWN_TO_IDLE, it.over_to_up_sound),
                    (When::IDLE_TO_OVER_UP, it.up_to_over_sound),
                    (When::OVER_UP_TO_OVER_DOWN, it.over_to_down_sound),
                    (When::OVER_DOWN_TO_OVER_UP, it.down_to_over_sound),
                ];
                let cue = |(when, sound): (_, Option<swf::ButtonSound>)| {
                    sound.map(|(id, info)| (when, self.cue(id, &info)))
                };
                let cues = sounds.into_iter().filter_map(cue).collect();
                if let Some(Character::Button(button)) = self.movie.characters.get_mut(&it.id) {
                    button.cues = cues;
                }
            }
            Tag::DefineButtonColorTransform(it) => {
                if let Some(Character::Button(button)) = self.movie.characters.get_mut(&it.id) {
                    for (part, colors) in button.parts.iter_mut().zip(&it.color_transforms) {
                        part.2.tint = tint(colors);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn cue(&mut self, id: u16, info: &swf::SoundInfo) -> Cue {
        let levels = || info.envelope.iter().flatten().map(|it| (it.left_volume, it.right_volume));
        if levels().zip(levels().skip(1)).any(|(one, next)| one != next) {
            self.lack("fading of a Flash sound");
        }
        Cue::new(id, info, self.movie.sound(id))
    }

    fn place(&mut self, place: &swf::PlaceObject, frame: &mut Frame) {
        if place.clip_actions.as_ref().is_some_and(|it| !it.records.is_empty()) {
            self.lack("ActionScript onClipEvent");
        }
        let blends = place.blend_mode.is_some_and(|mode| mode != swf::BlendMode::Normal);
        if blends || place.filters.as_ref().is_some_and(|filters| !filters.is_empty()) {
            self.lack("Flash filter or blend mode");
        }
        let changes = [
            match place.action {
                PlaceObjectAction::Place(id) => Some(Change::Add(id)),
                PlaceObjectAction::Replace(id) => Some(Change::Character(id)),
                _ => None,
            },
            place.matrix.as_ref().map(matrix).map(Change::Matrix),
            place.color_transform.as_ref().map(tint).map(Change::Tint),
            place.ratio.map(Change::Ratio),
            place.name.map(|name| Change::Name(self.movie.text(name).chars().take(255).collect())),
            place.clip_depth.filter(|&top| top > 0).map(Change::Mask),
        ];
        frame.changes.extend(changes.into_iter().flatten().map(|change| (place.depth, change)));
    }
}

fn button(button: &swf::Button) -> Button {
    let part = |record: &swf::ButtonRecord| {
        let (matrix, tint) = (matrix(&record.matrix), tint(&record.color_transform));
        (record.states, record.depth, Placement { matrix, tint, ..Placement::new(record.id, 1) })
    };
    Button {
        is_menu_item: button.is_track_as_menu,
        parts: button.records.iter().map(part).collect(),
        scripts: button.actions.iter().map(|it| (it.conditions, it.action_data.into())).collect(),
        cues: Vec::new(),
    }
}
