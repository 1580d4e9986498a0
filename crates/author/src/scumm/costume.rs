//! Costumes: pictures, and the animations that show them limb by limb.

use super::Game;
use super::block::{block, offsets, short_offsets, words};
use super::source::{CelSource, CostumeSource};
use crate::document::Place;
use crate::error::Result;
use crate::source::{Text, in_source_order};

const LIMBS: usize = 16;
const DIRECTIONS: [&str; 4] = ["west", "east", "south", "north"];
/// The animations that an actor plays by itself, numbered from 1.
const STANDARD_ANIMATIONS: [&str; 5] = ["init", "walk", "stand", "talk", "quiet"];
const MOST_ANIMATIONS: usize = 64;
const COMMANDS: [(&str, u8); 5] =
    [("sound", 0x78), ("stop", 0x79), ("start", 0x7A), ("hide", 0x7B), ("count", 0x7C)];
/// The numbers from here on are commands.
const MOST_PICTURES: usize = 0x71;
const MOST_STEPS: usize = 128;
const PLAYS_ONCE: u8 = 0x80;
const LIMB_OFF: u16 = 0xFFFF;
const NOT_MIRRORED: u8 = 0x80;
/// Offsets count from this far ahead of the block's contents.
const OFFSET_BASE: usize = 6;

struct Costume<'a> {
    game: &'a Game<'a>,
    source: &'a CostumeSource,
    place: &'a Place,
    /// The palette entry of each colour. The first is transparent.
    colors: Vec<u8>,
    /// The steps of every animation, one after another.
    steps: Vec<u8>,
}

pub(super) fn build(game: &Game, source: &CostumeSource, place: &Place) -> Result<Vec<u8>> {
    let mut costume = Costume { game, source, place, colors: vec![0], steps: Vec::new() };
    let fits = source.picture.len() <= MOST_PICTURES;
    game.document.require(
        fits,
        place,
        format!("a costume has at most {MOST_PICTURES} pictures"),
    )?;
    let (format, pictures) = costume.pictures()?;
    let animations = costume.animations()?;
    let contents = costume.lay_out(format, &animations, &pictures);
    Ok(block("COST", &contents.ok_or_else(|| game.document.error(place, "it takes over 64 KiB"))?))
}

impl Costume<'_> {
    /// The format byte, and each picture in the order of their names.
    fn pictures(&mut self) -> Result<(u8, Vec<Vec<u8>>)> {
        let mut cels = Vec::new();
        for cel in self.source.picture.values() {
            let art = self.game.pixel_art(&cel.pixels, &self.source.key)?;
            let row = |row: Vec<_>| row.into_iter().map(|pixel| self.color(pixel)).collect();
            cels.push((cel, art.into_iter().map(row).collect::<Vec<Vec<u8>>>()));
        }
        let is_wide = self.source.wide_palette || self.colors.len() > 16;
        let (format, size, run_bits) = if is_wide { (0x59, 32, 3) } else { (0x58, 16, 4) };
        let fits = self.colors.len() <= size;
        self.game.document.require(fits, self.place, "a costume has at most 31 colours")?;
        self.colors.resize(size, 0);
        let scale = self.source.scale.map_or(1, |scale| scale.0.into());
        Ok((format, cels.iter().map(|(cel, art)| picture(cel, art, scale, run_bits)).collect()))
    }

    fn color(&mut self, pixel: Option<u8>) -> u8 {
        let Some(entry) = pixel else { return 0 };
        if !self.colors[1..].contains(&entry) {
            self.colors.push(entry);
        }
        self.colors.iter().rposition(|&it| it == entry).unwrap_or(0) as u8
    }

    /// A record for each direction of each animation, which is empty where there is none.
    fn animations(&mut self) -> Result<Vec<Vec<u8>>> {
        let mut records = vec![Vec::new(); DIRECTIONS.len() * (STANDARD_ANIMATIONS.len() + 1)];
        for (key, limbs) in in_source_order(&self.source.animation) {
            let record = self.record(key, limbs)?;
            for index in self.record_indices(key)? {
                records.resize(records.len().max(index + 1), Vec::new());
                records[index].clone_from(&record);
            }
        }
        Ok(records)
    }

    /// A key names some animations, and the directions that they are for if not all.
    fn record_indices(&self, key: &Text) -> Result<Vec<usize>> {
        let (mut numbers, mut directions) = (Vec::new(), Vec::new());
        for word in key.get_ref().split_whitespace() {
            if let Some(direction) = DIRECTIONS.iter().position(|&it| it == word) {
                directions.push(direction);
                continue;
            }
            let standard = STANDARD_ANIMATIONS.iter().position(|&it| it == word).map(|it| it + 1);
            let number = standard.or_else(|| self.game.names.number(word));
            numbers.push(number.filter(|&it| it < MOST_ANIMATIONS).ok_or_else(|| {
                self.game
                    .document
                    .error(&key.span(), format!("{word:?} is no animation or direction"))
            })?);
        }
        if directions.is_empty() {
            directions.extend(0..DIRECTIONS.len());
        }
        let indices = |number| directions.iter().map(move |it| number * DIRECTIONS.len() + it);
        Ok(numbers.into_iter().flat_map(indices).collect())
    }

    fn record(&mut self, key: &Text, limbs: &[Text]) -> Result<Vec<u8>> {
        let document = self.game.document;
        document.require(limbs.len() <= LIMBS, &key.span(), "a costume has at most 16 limbs")?;
        let (mut mask, mut bytes) = (0u16, Vec::new());
        for (limb, text) in limbs.iter().enumerate().filter(|(_, it)| !it.get_ref().is_empty()) {
            mask |= 1 << (LIMBS - 1 - limb);
            bytes.extend(self.limb(text.get_ref()).map_err(|it| document.error(&text.span(), it))?);
        }
        Ok([words([mask]), bytes].concat())
    }

    fn limb(&mut self, text: &str) -> std::result::Result<Vec<u8>, String> {
        if text == "off" {
            return Ok(words([LIMB_OFF]));
        }
        let (text, ending) = text.strip_suffix(" once").map_or((text, 0), |it| (it, PLAYS_ONCE));
        let start = self.steps.len();
        for word in text.split_whitespace() {
            let (name, count) = word.split_once(':').unwrap_or((word, "1"));
            let picture = self.source.picture.keys().position(|key| key.get_ref() == name);
            let command = || COMMANDS.iter().find(|it| it.0 == name).map(|it| it.1);
            let step =
                picture.map(|index| index as u8).or_else(command).zip(count.parse::<u8>().ok());
            let (step, count) = step.ok_or_else(|| format!("{word:?} is no picture or command"))?;
            self.steps.extend(std::iter::repeat_n(step, count.into()));
        }
        match self.steps.len() - start {
            count @ 1..=MOST_STEPS => {
                Ok([words([start as u16]), vec![(count - 1) as u8 | ending]].concat())
            }
            _ => Err(format!("a limb has from 1 to {MOST_STEPS} steps")),
        }
    }

    /// Every limb shares one table of pictures.
    fn lay_out(self, format: u8, records: &[Vec<u8>], pictures: &[Vec<u8>]) -> Option<Vec<u8>> {
        let mirroring = if self.source.mirror == Some(false) { NOT_MIRRORED } else { 0 };
        let header = [vec![(records.len() - 1) as u8, format | mirroring], self.colors].concat();
        let records_start = OFFSET_BASE + header.len() + 2 * (1 + LIMBS + records.len());
        let steps_start = records_start + records.concat().len();
        let table_start = steps_start + self.steps.len();
        let record_offsets = offsets(records_start, records).into_iter().zip(records);
        let parts = [
            header,
            short_offsets([steps_start].into_iter().chain([table_start; LIMBS]))?,
            short_offsets(record_offsets.map(|(at, it)| if it.is_empty() { 0 } else { at }))?,
            records.concat(),
            self.steps,
            short_offsets(offsets(table_start + 2 * pictures.len(), pictures))?,
            pictures.concat(),
        ];
        Some(parts.concat())
    }
}

/// Runs of colour go down each column in turn.
fn picture(source: &CelSource, art: &[Vec<u8>], scale: usize, run_bits: u8) -> Vec<u8> {
    let (width, height) = (art[0].len() * scale, art.len() * scale);
    let size = [width as i16, height as i16];
    let at = source.at.map_or([-size[0] / 2, -size[1]], |at| at.0);
    let mut bytes = words([size, at, source.shift.map_or([0; 2], |shift| shift.0)].concat());
    let column = |x| (0..height).map(move |y| art[y / scale][x / scale]);
    let pixels: Vec<u8> = (0..width).flat_map(column).collect();
    for run in pixels.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(u8::MAX.into())) {
        let (color, length) = (run[0] << run_bits, run.len() as u8);
        if length >> run_bits == 0 {
            bytes.push(color | length)
        } else {
            bytes.extend([color, length])
        }
    }
    bytes
}
