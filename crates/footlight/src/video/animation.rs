//! A film as an animated GIF. Each of its frames holds only what has changed.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use color_quant::NeuQuant;
use footlight_runtime::{Picture, Rgb};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::FRAMES_A_SECOND;

/// The last index stands for a pixel that has not changed.
const UNCHANGED: u8 = u8::MAX;
const MOST_COLORS: usize = UNCHANGED as usize;
/// The quantiser learns from about this many pixels.
const SAMPLES: usize = 20_000;
/// A frame's delay has 16 bits.
const LONGEST_FRAME: u64 = 600 * FRAMES_A_SECOND;

pub struct Animation {
    /// Until the first picture tells the size.
    file: Option<File>,
    encoder: Option<Encoder<BufWriter<File>>>,
    shown: Picture,
    /// The frame whose delay is not known yet, and the number of the picture that began it.
    open: Option<(Frame<'static>, u64)>,
    pictures: u64,
}

impl Animation {
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = Some(File::create(path)?);
        Ok(Self { file, encoder: None, shown: Picture::default(), open: None, pictures: 0 })
    }

    /// Every picture has the size of the first.
    pub fn write(&mut self, picture: &Picture) -> io::Result<()> {
        if let Some(file) = self.file.take() {
            let side = |length: u32| u16::try_from(length).map_err(io::Error::other);
            let (width, height) = (side(picture.width())?, side(picture.height())?);
            let encoder = Encoder::new(BufWriter::new(file), width, height, &[]);
            let encoder = self.encoder.insert(encoder.map_err(io::Error::other)?);
            encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        }
        let is_due =
            self.open.as_ref().is_none_or(|(_, since)| self.pictures - since >= LONGEST_FRAME);
        if is_due || *picture != self.shown {
            self.close_frame()?;
            self.open = Some((changes(&self.shown, picture), self.pictures));
            self.shown.clone_from(picture);
        }
        self.pictures += 1;
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.close_frame()?;
        let Some(encoder) = self.encoder else { return Ok(()) };
        encoder.into_inner().map_err(io::Error::other)?.flush()
    }

    /// Delays are in hundredths of a second, and are rounded so that no error adds up.
    fn close_frame(&mut self) -> io::Result<()> {
        let (Some((mut frame, since)), Some(encoder)) = (self.open.take(), &mut self.encoder)
        else {
            return Ok(());
        };
        let [start, end] = [since, self.pictures].map(|number| number * 100 / FRAMES_A_SECOND);
        frame.delay = (end - start) as u16;
        encoder.write_frame(&frame).map_err(io::Error::other)
    }
}

fn changes(old: &Picture, new: &Picture) -> Frame<'static> {
    let width = new.width() as usize;
    let changed =
        |at: usize| Some(new.pixels()[at]).filter(|new| old.pixels().get(at) != Some(new));
    let places = (0..new.pixels().len()).filter(|&at| changed(at).is_some());
    let bounds = places
        .map(|at| [at % width, at / width, at % width, at / width])
        .reduce(|[left, top, right, _], [x, y, ..]| [left.min(x), top, right.max(x), y]);
    let [left, top, right, bottom] = bounds.unwrap_or_default();
    let area = (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * width + x));
    let pixels: Vec<Option<u32>> = area.map(changed).collect();
    let (mut palette, indices) = exact(&pixels).unwrap_or_else(|| quantised(&pixels));
    palette.resize(3 * (MOST_COLORS + 1), 0);
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette),
        buffer: indices.into(),
        ..Frame::default()
    }
}

/// Red, green and blue for each index, and an index for each pixel.
type Indexed = (Vec<u8>, Vec<u8>);

/// `None` if there are too many colours.
fn exact(pixels: &[Option<u32>]) -> Option<Indexed> {
    let mut palette = Vec::new();
    let indices = index_each(pixels, |color| {
        palette.extend(&color[..3]);
        (palette.len() / 3 <= MOST_COLORS).then(|| (palette.len() / 3 - 1) as u8)
    })?;
    Some((palette, indices))
}

fn quantised(pixels: &[Option<u32>]) -> Indexed {
    let colors: Vec<u8> = pixels.iter().flatten().flat_map(|&pixel| rgba(pixel)).collect();
    let sparseness = (colors.len() / 4 / SAMPLES).clamp(1, 30) as i32;
    let quantiser = NeuQuant::new(sparseness, MOST_COLORS, &colors);
    let indices = index_each(pixels, |color| Some(quantiser.index_of(&color) as u8));
    (quantiser.color_map_rgb(), indices.unwrap_or_default())
}

/// `choose` is asked once for each colour.
fn index_each(
    pixels: &[Option<u32>],
    mut choose: impl FnMut([u8; 4]) -> Option<u8>,
) -> Option<Vec<u8>> {
    let mut chosen = HashMap::new();
    let index = |pixel: &Option<u32>| match *pixel {
        Some(pixel) => *chosen.entry(pixel).or_insert_with(|| choose(rgba(pixel))),
        None => Some(UNCHANGED),
    };
    pixels.iter().map(index).collect()
}

fn rgba(pixel: u32) -> [u8; 4] {
    let Rgb { red, green, blue } = Rgb::from_pixel(pixel);
    [red, green, blue, u8::MAX]
}
