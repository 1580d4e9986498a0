//! Animated GIF files.

use std::cell::RefCell;

use footlight_core::{Picture, Rgb, Time};
use gif::{DisposalMethod, Frame, Repeat};

use super::gif::error;
use super::{MAX_PIXELS, PictureError, check_size};

/// Where no frame has drawn. It is white to inks that ignore the alpha.
const CLEAR: u32 = 0x00FF_FFFF;
/// What the browsers of the time made of a delay of next to nothing, and so what authors saw.
const USUAL_DELAY: Time = Time::from_millis(100);

/// The frames as they are stored: each a patch on what the one before has left.
pub struct Animation {
    width: u32,
    height: u32,
    /// Each has a palette.
    patches: Vec<Frame<'static>>,
    /// When each frame ends.
    ends: Vec<Time>,
    /// How many times it plays. `None` is for ever.
    pub plays: Option<u32>,
    /// How many frames have been shown and disposed of, and what they left.
    progress: RefCell<Option<(usize, Picture)>>,
}

impl Animation {
    /// A file that is damaged after its first frame keeps the frames that are whole.
    pub fn open(bytes: &[u8]) -> Result<Self, PictureError> {
        let mut decoder = gif::Decoder::new(bytes).map_err(error)?;
        let (width, height) = (decoder.width().into(), decoder.height().into());
        check_size(width, height)?;
        let global = decoder.global_palette().unwrap_or_default().to_vec();
        let (mut patches, mut ends, mut size) = (Vec::new(), Vec::new(), 0);
        while let Ok(Some(frame)) = decoder.read_next_frame() {
            let palette = frame.palette.clone().unwrap_or_else(|| global.clone());
            size += (frame.buffer.len() + palette.len() + size_of::<Frame>()) as u64;
            if size > 4 * MAX_PIXELS {
                return Err(error("it has too many frames"));
            }
            let stated = Time::from_millis(10 * u64::from(frame.delay));
            let delay = if frame.delay > 1 { stated } else { USUAL_DELAY };
            ends.push(ends.last().map_or(delay, |&end| end + delay));
            patches.push(Frame { palette: Some(palette), ..frame.clone() });
        }
        if patches.is_empty() {
            return Err(error("it has no whole frame"));
        }
        let plays = match decoder.repeat() {
            Repeat::Infinite => None,
            Repeat::Finite(repeats) => Some(u32::from(repeats) + 1),
        };
        Ok(Self { width, height, patches, ends, plays, progress: RefCell::default() })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// At least 1.
    pub fn frame_count(&self) -> usize {
        self.patches.len()
    }

    /// How many frames have ended after a time, in all of its laps.
    pub fn frames_in(&self, time: Time) -> u64 {
        let lap = self.ends[self.ends.len() - 1].flicks();
        let within = self.ends.partition_point(|end| end.flicks() <= time.flicks() % lap);
        time.flicks() / lap * self.ends.len() as u64 + within as u64
    }

    /// Asking in order is the quickest, and any order gives the same pictures.
    pub fn picture(&self, index: usize) -> Picture {
        let index = index.min(self.patches.len() - 1);
        let progress = self.progress.take().filter(|(done, _)| *done <= index);
        let (done, mut canvas) =
            progress.unwrap_or_else(|| (0, Picture::filled(self.width, self.height, CLEAR)));
        for patch in &self.patches[done..index] {
            match patch.dispose {
                DisposalMethod::Previous => {}
                DisposalMethod::Background => apply(patch, &mut canvas, |_| Some(CLEAR)),
                DisposalMethod::Any | DisposalMethod::Keep => paint(patch, &mut canvas),
            }
        }
        self.progress.replace(Some((index, canvas.clone())));
        paint(&self.patches[index], &mut canvas);
        canvas
    }
}

fn paint(patch: &Frame, canvas: &mut Picture) {
    let colors = patch.palette.as_deref().unwrap_or_default().as_chunks().0;
    apply(patch, canvas, |index| {
        let [red, green, blue] = colors.get(usize::from(index)).copied().unwrap_or_default();
        (patch.transparent != Some(index)).then_some(Rgb::new(red, green, blue).to_pixel())
    });
}

fn apply(patch: &Frame, canvas: &mut Picture, color: impl Fn(u8) -> Option<u32>) {
    let width = canvas.width().max(1) as usize;
    let rows = canvas.pixels_mut().chunks_mut(width).skip(patch.top.into());
    for (row, indices) in rows.zip(patch.buffer.chunks(patch.width.max(1).into())) {
        for (pixel, &index) in row.iter_mut().skip(patch.left.into()).zip(indices) {
            *pixel = color(index).unwrap_or(*pixel);
        }
    }
}
