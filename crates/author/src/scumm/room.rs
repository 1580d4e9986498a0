//! Rooms and the objects in them.

use super::block::{HEADER_SIZE, block, offsets, short_offsets, words};
use super::image::{Format, Image};
use super::names::{Entry, LOCAL_SCRIPTS, ObjectEntry};
use super::palette::BLACK;
use super::script;
use super::source::{Extent, ObjectSource, RoomSource};
use super::strips::STRIP_WIDTH;
use super::{Game, boxes, names};
use crate::document::Place;
use crate::error::Result;
use crate::source::{Text, in_source_order};

const DEFAULT_SIZE: [usize; 2] = [320, 144];
const DEFAULT_TRANSPARENT: u8 = 255;
const SCALE_SLOTS: usize = 4;
const MOST_CYCLES: usize = 16;
const MOST_STATES: usize = 15;
/// A cycle's rate is this over the jiffies between its steps.
const CYCLE_RATE: u16 = 16384;
const CYCLE_BACKWARDS: u16 = 2;

pub(super) struct Room<'a> {
    pub game: &'a Game<'a>,
    pub source: &'a RoomSource,
    pub place: Place,
    pub objects: &'a [ObjectEntry<'a>],
}

impl Room<'_> {
    pub fn build(&self) -> Result<Vec<u8>> {
        let (source, document) = (self.source, &self.game.document);
        let size = self.size(source.size, DEFAULT_SIZE, &self.place)?;
        let scripts = names::number(document, &source.script, LOCAL_SCRIPTS)?;
        let mut blocks = vec![
            block("RMHD", &words([size[0], size[1], self.objects.len()].map(|it| it as u16))),
            block("CYCL", &self.cycles()?),
            block("TRNS", &words([self.format(&[]).transparent])),
            boxes::build(document, &source.boxes)?,
            block("CLUT", &self.palette()?),
            block("SCAL", &self.scales()?),
            block("RMIM", &self.background(size)?),
        ];
        for object in self.objects {
            blocks.push(block("OBIM", &self.object_images(object)?));
        }
        for object in self.objects {
            blocks.push(block("OBCD", &self.object_code(object)?));
        }
        for (tag, code) in [("EXCD", &source.exit), ("ENCD", &source.entry)] {
            let nothing = Text::new(self.place.clone(), String::new());
            let code = script::assemble(self.game, code.as_ref().unwrap_or(&nothing))?;
            blocks.push(block(tag, &code));
        }
        blocks.push(block("NLSC", &words([scripts.len() as u16])));
        for Entry { number, source, .. } in scripts {
            let code = script::assemble(self.game, source)?;
            blocks.push(block("LSCR", &[vec![number as u8], code].concat()));
        }
        Ok(block("ROOM", &blocks.concat()))
    }

    fn size(
        &self,
        given: Option<Extent>,
        default: [usize; 2],
        place: &Place,
    ) -> Result<[usize; 2]> {
        let size = given.map_or(default, |size| size.0.map(|length| length.0.into()));
        self.in_strips(size, place).map(|_| size)
    }

    fn in_strips(&self, pixels: [usize; 2], place: &Place) -> Result<[u8; 2]> {
        let is_whole = pixels.iter().all(|length| length % STRIP_WIDTH == 0);
        self.game.document.require(is_whole, place, "`at` and `size` must be multiples of 8")?;
        Ok(pixels.map(|length| (length / STRIP_WIDTH) as u8))
    }

    fn format<'a>(&self, codecs: &'a [u8]) -> Format<'a> {
        let states = self.source.object.values().flat_map(|object| &object.states);
        let layers = states.chain([&self.source.picture]).flatten();
        let planes = layers.filter_map(|layer| layer.get_ref().plane).map(|it| it.0 as u8).max();
        let transparent = self.source.transparent.unwrap_or(DEFAULT_TRANSPARENT);
        Format { codecs, transparent, planes: planes.unwrap_or(0) }
    }

    fn background(&self, size: [usize; 2]) -> Result<Vec<u8>> {
        let RoomSource { key, picture, codecs, .. } = self.source;
        let format = self.format(codecs);
        let image = Image::blank(size, Some(BLACK)).painted(self.game, key, picture)?;
        let image =
            image.encode(0, &format).map_err(|it| self.game.document.error(&self.place, it))?;
        Ok([block("RMIH", &words([format.planes])), image].concat())
    }

    fn palette(&self) -> Result<Vec<u8>> {
        let mut colors: Vec<_> =
            (0..=u8::MAX).map(|index| self.game.palette.entry(index)).collect();
        for range in &self.source.palette {
            let (entries, given) =
                (&mut colors[range.get_ref().first.into()..], &range.get_ref().colors);
            let fits = given.len() <= entries.len();
            self.game.document.require(fits, &range.span(), "a palette ends at entry 255")?;
            for (entry, color) in entries.iter_mut().zip(given) {
                *entry = self.game.palette.components(color);
            }
        }
        Ok(colors.concat())
    }

    fn at_most(&self, most: usize, count: usize, what: &str) -> Result<()> {
        self.game.document.require(count <= most, &self.place, format!("at most {most} {what}"))
    }

    fn cycles(&self) -> Result<Vec<u8>> {
        self.at_most(MOST_CYCLES, self.source.cycles.len(), "cycles fit in a room")?;
        let mut bytes = Vec::new();
        for (number, cycle) in (1..).zip(&self.source.cycles) {
            let flags = if cycle.backwards { CYCLE_BACKWARDS } else { 0 };
            bytes.push(number);
            bytes.extend([0, CYCLE_RATE / cycle.jiffies.0, flags].map(u16::to_be_bytes).concat());
            bytes.extend(cycle.colors.0);
        }
        bytes.extend([0, 0]);
        Ok(bytes)
    }

    fn scales(&self) -> Result<Vec<u8>> {
        self.at_most(SCALE_SLOTS, self.source.scales.len(), "scales fit in a room")?;
        let slots = self.source.scales.iter();
        let mut values: Vec<_> =
            slots.map(|it| [it.scale.0[0], it.y.0[0], it.scale.0[1], it.y.0[1]]).collect();
        values.resize(SCALE_SLOTS, [0; 4]);
        Ok(words(values.concat()))
    }

    /// The left, top, width and height.
    fn bounds(&self, object: &ObjectEntry) -> Result<[usize; 4]> {
        let [left, top] = object.source.at.map_or([0; 2], |at| at.0.map(|it| it.0.into()));
        self.in_strips([left, top], &object.place)?;
        let [width, height] = self.size(object.source.size, [STRIP_WIDTH; 2], &object.place)?;
        Ok([left, top, width, height])
    }

    fn object_images(&self, object: &ObjectEntry) -> Result<Vec<u8>> {
        let ObjectSource { states, codecs, .. } = object.source;
        self.at_most(MOST_STATES, states.len(), "states fit in an object")?;
        let format = self.format(codecs);
        let bounds @ [_, _, width, height] = self.bounds(object)?;
        let counts = [object.number, states.len() as u16, format.planes.into(), 0];
        let mut blocks = block("IMHD", &words([counts, bounds.map(|it| it as u16)].concat()));
        for (state, layers) in (1..).zip(states) {
            let image =
                Image::blank([width, height], None).painted(self.game, &self.source.key, layers)?;
            let image = image.encode(state, &format);
            blocks.extend(image.map_err(|cause| self.game.document.error(&object.place, cause))?);
        }
        Ok(blocks)
    }

    fn object_code(&self, object: &ObjectEntry) -> Result<Vec<u8>> {
        let source = object.source;
        let bounds @ [left, top, width, height] = self.bounds(object)?;
        let bottom_centre = [left + width / 2, top + height].map(|it| it as i16);
        let header = [
            words([object.number]),
            bounds.map(|length| (length / STRIP_WIDTH) as u8).to_vec(),
            vec![source.parent_state.map_or(0, |state| state.0 as u8), self.parent(source)?],
            words(source.walk_to.map_or(bottom_centre, |point| point.0)),
            vec![source.facing as u8],
        ];
        let key = Text::new(object.place.clone(), object.name.replace('_', " "));
        let name = script::message(self.game, source.name.as_ref().unwrap_or(&key))?;
        let verbs = self.verbs(object)?;
        Ok([block("CDHD", &header.concat()), block("VERB", &verbs), block("OBNA", &name)].concat())
    }

    /// A parent is given by its place in the room, from 1.
    fn parent(&self, object: &ObjectSource) -> Result<u8> {
        let Some(name) = &object.parent else { return Ok(0) };
        let index = self.objects.iter().position(|other| other.name == name.get_ref());
        let missing = || self.game.document.error(&name.span(), "the room has no such object");
        index.map(|index| index as u8 + 1).ok_or_else(missing)
    }

    fn verbs(&self, object: &ObjectEntry) -> Result<Vec<u8>> {
        const ENTRY_SIZE: usize = 3;
        let (mut entries, mut scripts) = (Vec::new(), Vec::new());
        for (verbs, code) in in_source_order(&object.source.verb) {
            for verb in verbs.get_ref().split_whitespace() {
                let number = self.game.names.verb(verb).ok_or_else(|| {
                    let cause = format!("{verb:?} is not `default` or a verb from 1 to 255");
                    self.game.document.error(&verbs.span(), cause)
                })?;
                entries.push((number, scripts.len()));
            }
            scripts.push(script::assemble(self.game, code)?);
        }
        let starts = offsets(HEADER_SIZE + ENTRY_SIZE * entries.len() + 1, &scripts);
        let mut bytes = Vec::new();
        for (verb, script) in entries {
            let too_long = || self.game.document.error(&object.place, "its verbs take over 64 KiB");
            bytes.push(verb);
            bytes.extend(short_offsets([starts[script]]).ok_or_else(too_long)?);
        }
        Ok([bytes, vec![0], scripts.concat()].concat())
    }
}
