//! The ways in which pictures are stored.

mod animation;
mod apple_video;
mod canvas;
mod cinepak;
mod graphics;
mod microsoft;
mod sorenson;
mod whole;

use canvas::Canvas;
use footlight_core::{Picture, Rect};

use crate::Result;
use crate::format::PictureFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Animation,
    AppleVideo,
    Cinepak,
    Graphics,
    Jpeg,
    MicrosoftRle,
    MicrosoftVideo,
    Raw,
    Sorenson,
}

/// What a codec carries from one frame to the next, beside the picture.
enum Memory {
    Nothing(fn(&mut Canvas, &PictureFormat, &[u8]) -> Result<()>),
    Cinepak(cinepak::Strips),
    Graphics(Box<graphics::ColorSets>),
    Sorenson(Box<sorenson::Sorenson>),
}

pub(crate) struct Decoder {
    canvas: Canvas,
    memory: Memory,
}

/// Whether a key frame truly is one. ffmpeg marks every frame of the Video codec as such.
pub(crate) fn stands_alone(format: &PictureFormat, data: &[u8]) -> bool {
    format.codec() != Ok(Codec::AppleVideo)
        || Canvas::is_covered_by(format, |canvas| drop(apple_video::decode(canvas, format, data)))
}

impl Decoder {
    pub fn new(format: &PictureFormat) -> Result<Self> {
        let memory = match format.codec()? {
            Codec::Animation => Memory::Nothing(animation::decode),
            Codec::AppleVideo => Memory::Nothing(apple_video::decode),
            Codec::Cinepak => Memory::Cinepak(Default::default()),
            Codec::Graphics => Memory::Graphics(Default::default()),
            Codec::Jpeg => Memory::Nothing(whole::decode_jpeg),
            Codec::MicrosoftRle => Memory::Nothing(microsoft::decode_runs),
            Codec::MicrosoftVideo => Memory::Nothing(microsoft::decode_blocks),
            Codec::Raw => Memory::Nothing(whole::decode_raw),
            Codec::Sorenson => Memory::Sorenson(Box::new(sorenson::Sorenson::new())),
        };
        Ok(Self { canvas: Canvas::new(format), memory })
    }

    /// An empty sample repeats the frame before.
    pub fn decode(&mut self, format: &PictureFormat, data: &[u8]) -> Result<()> {
        match &mut self.memory {
            _ if data.is_empty() => Ok(()),
            Memory::Nothing(decode) => decode(&mut self.canvas, format, data),
            Memory::Cinepak(strips) => strips.decode(&mut self.canvas, format, data),
            Memory::Graphics(sets) => sets.decode(&mut self.canvas, format, data),
            Memory::Sorenson(sorenson) => sorenson.decode(data),
        }
    }

    /// Stretches the last frame over a rectangle that lies within `picture`.
    pub fn draw(&mut self, picture: &mut Picture, rect: Rect) {
        if let Memory::Sorenson(sorenson) = &self.memory {
            sorenson.paint(&mut self.canvas);
        }
        self.canvas.draw(picture, rect);
    }

    pub fn planes(&self) -> Vec<u8> {
        if let Memory::Sorenson(sorenson) = &self.memory { sorenson.planes() } else { Vec::new() }
    }
}
