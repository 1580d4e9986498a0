//! Writes what is seen and heard as a film.

mod animation;
mod ffmpeg;

use std::borrow::Cow;
use std::io;
use std::path::Path;

use footlight_runtime::{AudioFrame, Picture, Rgb, Session, Time};

use self::animation::Animation;
use self::ffmpeg::{Codecs, Ffmpeg};

const FRAMES_A_SECOND: u64 = 30;

pub struct VideoWriter {
    encoder: Encoder,
    /// That of the first picture. Any of another size is fitted into it.
    size: Option<[u32; 2]>,
}

enum Encoder {
    Gif(Box<Animation>),
    Ffmpeg(Box<Ffmpeg>),
}

impl VideoWriter {
    /// The path's extension chooses the format.
    pub fn create(path: &Path) -> io::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let ffmpeg = |codecs| Ffmpeg::new(path, codecs).map(Box::new);
        let encoder = match extension.to_str() {
            Some("gif") => Encoder::Gif(Box::new(Animation::create(path)?)),
            Some("mp4") => Encoder::Ffmpeg(ffmpeg(Codecs::MP4)?),
            Some("webm") => Encoder::Ffmpeg(ffmpeg(Codecs::WEBM)?),
            _ => return Err(io::Error::other("a video's name must end in .gif, .mp4 or .webm")),
        };
        Ok(Self { encoder, size: None })
    }

    /// Has the session give the pictures that [`Self::write_picture`] takes.
    pub fn watch(&mut self, session: &mut Session) {
        session.film(Time::from_flicks(Time::SECOND.flicks() / FRAMES_A_SECOND));
        if let Encoder::Ffmpeg(ffmpeg) = &mut self.encoder {
            ffmpeg.display_size = session.engine().display_size();
        }
    }

    pub fn write_picture(&mut self, picture: &Picture) -> io::Result<()> {
        let size = *self.size.get_or_insert([picture.width(), picture.height()]);
        let picture = fitted(picture, size);
        match &mut self.encoder {
            Encoder::Gif(animation) => animation.write(&picture),
            Encoder::Ffmpeg(ffmpeg) => ffmpeg.write_picture(&picture),
        }
    }

    pub fn write_audio(&mut self, frames: &[AudioFrame]) -> io::Result<()> {
        match &mut self.encoder {
            Encoder::Gif(_) => Ok(()),
            Encoder::Ffmpeg(ffmpeg) => ffmpeg.write_audio(frames),
        }
    }

    /// A run that was too short for any picture gives a film of its `last` one.
    pub fn finish(mut self, last: &Picture) -> io::Result<()> {
        if self.size.is_none() {
            self.write_picture(last)?;
        }
        match self.encoder {
            Encoder::Gif(animation) => animation.finish(),
            Encoder::Ffmpeg(ffmpeg) => ffmpeg.finish(),
        }
    }
}

/// In the middle of a black ground, and shrunk if need be.
fn fitted(picture: &Picture, [width, height]: [u32; 2]) -> Cow<'_, Picture> {
    let own = [picture.width(), picture.height()];
    if own == [width, height] {
        return Cow::Borrowed(picture);
    }
    let step = (f64::from(own[0]) / f64::from(width)).max(f64::from(own[1]) / f64::from(height));
    let source = |at: u32, side: u32, own: u32| {
        let at =
            (f64::from(at) + 0.5 - f64::from(side) / 2.0) * step.max(1.0) + f64::from(own) / 2.0;
        (at >= 0.0).then_some(at as u32)
    };
    let mut fitted = Picture::filled(width, height, Rgb::BLACK.to_pixel());
    for (at, pixel) in (0..).zip(fitted.pixels_mut()) {
        let place = source(at % width, width, own[0]).zip(source(at / width, height, own[1]));
        *pixel = place.and_then(|(x, y)| picture.pixel(x, y)).unwrap_or(*pixel);
    }
    Cow::Owned(fitted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_another_size_is_centred_and_only_ever_shrunk() {
        let black = Rgb::BLACK.to_pixel();
        assert_eq!(fitted(&Picture::filled(2, 1, 7), [4, 1]).pixels(), [black, 7, 7, black]);
        assert_eq!(fitted(&Picture::filled(4, 2, 7), [4, 1]).pixels(), [black, 7, 7, black]);
    }
}
