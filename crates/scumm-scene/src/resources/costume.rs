//! Costumes: the pictures of an actor's limbs, and the animations that run through them.

use std::iter::repeat_n;

use footlight_core::{ByteOrder, Picture, Point, Reader, Rgb, Truncated};

use super::Block;
use super::room::read_point;
use super::strip::run_length;
use crate::{Error, Facing};

pub const LIMBS: usize = 16;
/// Offsets count from here, where an older format's shorter header began.
const ORIGIN: usize = 2;
const LARGEST_CEL: u16 = 1024;

#[derive(Debug)]
pub struct Costume {
    /// The room's colour for each of the costume's 16 or 32.
    pub colours: Vec<u8>,
    /// Otherwise those for the east are mirrored.
    pub has_west_pictures: bool,
    commands: usize,
    cel_tables: Vec<u16>,
    /// Four for each animation, by facing.
    animations: Vec<u16>,
    block: Block,
}

/// One entry of the list that all the animations share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Show(u8),
    Sound,
    Suspend,
    Resume,
    Blank,
    Count,
}

/// What starting an animation does to one limb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Remove,
    Suspend,
    Resume,
    Play { first: u16, last: u16, repeats: bool },
}

/// One picture of one limb.
#[derive(Clone, Copy, Debug)]
pub struct Cel<'a> {
    pub width: usize,
    pub height: usize,
    /// From the actor's feet to the top left corner.
    pub offset: Point,
    /// Moves the limbs that are drawn later. Its y grows upwards.
    pub shift: Point,
    length_bits: u8,
    runs: &'a [u8],
}

impl Costume {
    pub(super) fn read(block: Block) -> Result<Self, Error> {
        const HAS_WEST_PICTURES: u8 = 0x80;
        let [last_animation, format] = block.parse(Reader::array)?;
        let colour_count = match format & !HAS_WEST_PICTURES {
            0x58 => 16,
            0x59 => 32,
            other => return Err(block.damaged(format!("a costume has the format {other:#x}"))),
        };
        block.parse(|reader| {
            reader.skip(2)?;
            Ok(Self {
                colours: reader.bytes(colour_count)?.to_vec(),
                has_west_pictures: format & HAS_WEST_PICTURES != 0,
                commands: reader.u16()?.into(),
                cel_tables: (0..LIMBS).map(|_| reader.u16()).collect::<Result<_, _>>()?,
                animations: (0..=last_animation).map_while(|_| reader.u16().ok()).collect(),
                block: block.clone(),
            })
        })
    }

    /// The room that it is stored with.
    pub fn room(&self) -> u8 {
        self.block.room()
    }

    fn at(&self, offset: usize) -> Reader<'_> {
        Reader::new(self.block.bytes(), ByteOrder::Little).at(ORIGIN + offset)
    }

    pub(crate) fn command(&self, position: u16) -> Command {
        match self.at(self.commands + usize::from(position)).u8().map(|code| code & 0x7F) {
            Ok(cel @ ..0x78) => Command::Show(cel),
            Ok(0x78) => Command::Sound,
            Ok(0x79) => Command::Suspend,
            Ok(0x7A) => Command::Resume,
            Ok(0x7C) => Command::Count,
            _ => Command::Blank,
        }
    }

    /// The limbs that an animation touches. Scripts freely ask for ones that a costume lacks.
    pub(crate) fn cues(&self, animation: u8, facing: Facing) -> Vec<(usize, Cue)> {
        let entry = usize::from(animation) * 4 + usize::from(facing.code());
        let Some(&offset @ 1..) = self.animations.get(entry) else { return Vec::new() };
        let mut reader = self.at(offset.into());
        let touched = reader.u16().unwrap_or(0);
        let limbs = (0..LIMBS).filter(|limb| touched << limb & 0x8000 != 0);
        limbs.map_while(|limb| Some((limb, self.read_cue(&mut reader).ok()?))).collect()
    }

    fn read_cue(&self, reader: &mut Reader) -> Result<Cue, Truncated> {
        const ONCE: u8 = 0x80;
        let first = reader.u16()?;
        if first == u16::MAX {
            return Ok(Cue::Remove);
        }
        let extent = reader.u8()?;
        let last = first.saturating_add((extent & !ONCE).into());
        Ok(match self.command(first) {
            Command::Suspend => Cue::Suspend,
            Command::Resume => Cue::Resume,
            _ => Cue::Play { first, last, repeats: extent & ONCE == 0 },
        })
    }

    /// The limb and number of every cel that some animation shows.
    pub fn cels(&self) -> Vec<(u8, u8)> {
        let mut cels = std::collections::BTreeSet::new();
        for entry in (0..=u8::MAX).take(self.animations.len()) {
            for (limb, cue) in self.cues(entry / 4, Facing::from_code(entry)) {
                let Cue::Play { first, last, .. } = cue else { continue };
                cels.extend((first..=last).filter_map(|position| match self.command(position) {
                    Command::Show(cel) => Some((limb as u8, cel)),
                    _ => None,
                }));
            }
        }
        cels.into_iter().collect()
    }

    /// `None` for a gap in the limb's table.
    pub fn cel(&self, limb: u8, number: u8) -> Result<Option<Cel<'_>>, Error> {
        let damaged = |why: &dyn std::fmt::Display| {
            self.block.damaged(format!("in cel {number} of a costume's limb {limb}, {why}"))
        };
        let cel = self.read_cel(limb, number).map_err(|cause| damaged(&cause))?;
        match cel {
            Some(cel) if cel.width.max(cel.height) > LARGEST_CEL.into() => {
                Err(damaged(&format!("the size is {}x{}", cel.width, cel.height)))
            }
            _ => Ok(cel),
        }
    }

    fn read_cel(&self, limb: u8, number: u8) -> Result<Option<Cel<'_>>, Truncated> {
        let Some(&table) = self.cel_tables.get(usize::from(limb)) else { return Ok(None) };
        let offset = self.at(usize::from(table) + usize::from(number) * 2).u16()?;
        if offset == 0 {
            return Ok(None);
        }
        let mut reader = self.at(offset.into());
        Ok(Some(Cel {
            width: reader.u16()?.into(),
            height: reader.u16()?.into(),
            offset: read_point(&mut reader)?,
            shift: read_point(&mut reader)?,
            length_bits: 8 - self.colours.len().ilog2() as u8,
            runs: reader.rest(),
        }))
    }

    /// Transparent pixels have no alpha.
    pub fn cel_picture(&self, cel: &Cel, palette: &[Rgb]) -> Picture {
        let mut picture = Picture::filled(cel.width as u32, cel.height as u32, 0);
        for (index, value) in cel.columns().into_iter().enumerate().filter(|pixel| pixel.1 != 0) {
            let colour = palette.get(usize::from(self.colours[usize::from(value)]));
            picture.pixels_mut()[index % cel.height * cel.width + index / cel.height] =
                colour.unwrap_or(&Rgb::BLACK).to_pixel();
        }
        picture
    }
}

impl Cel<'_> {
    /// The costume's colours, column by column. 0 is transparent.
    pub fn columns(&self) -> Vec<u8> {
        let count = self.width * self.height;
        let mut pixels = Vec::with_capacity(count);
        let mut bytes = self.runs.iter().copied();
        while let (true, Some(run)) = (pixels.len() < count, bytes.next()) {
            let length = match run & ((1 << self.length_bits) - 1) {
                0 => bytes.next().unwrap_or(0),
                short => short,
            };
            pixels.extend(repeat_n(run >> self.length_bits, run_length(length)));
        }
        pixels.resize(count, 0);
        pixels
    }
}
