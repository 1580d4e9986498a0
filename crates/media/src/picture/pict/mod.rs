//! QuickDraw pictures, of versions 1 and 2: recorded drawing operations, which are played back.

mod operations;
mod outline;
mod pixel_map;
mod port;

use std::collections::BTreeSet;

use footlight_core::{MacBinary, Picture, Point, Reader, Rect, Rgb, Truncated};

use self::operations::Recording;
use self::port::Port;
use super::{PictureError, Still, check_size};

/// A file starts with this much for the use of its application. A resource or a member does not.
const FILE_HEADER: usize = 512;
const FRAME: usize = 2;
const VERSION: usize = 10;
const VERSION_1: &[u8] = &[0x11, 0x01];
const VERSION_2: &[u8] = &[0x00, 0x11, 0x02, 0xFF];
/// A header that gives the picture a resolution, and so coordinates, other than its frame's.
const EXTENDED_HEADER: &[u8] = &[0x00, 0x11, 0x02, 0xFF, 0x0C, 0x00, 0xFF, 0xFE];
const SOURCE_RECT: usize = 28;

type Result<T> = std::result::Result<T, Fault>;

enum Fault {
    Truncated(Truncated),
    Damaged(&'static str),
    Other(PictureError),
}

impl From<Truncated> for Fault {
    fn from(error: Truncated) -> Self {
        Self::Truncated(error)
    }
}

impl From<PictureError> for Fault {
    fn from(error: PictureError) -> Self {
        Self::Other(error)
    }
}

/// A picture that has been recognised, and not yet drawn.
#[derive(Clone, Copy)]
pub struct Pict<'a> {
    bytes: &'a [u8],
    frame: Rect,
}

impl<'a> Pict<'a> {
    /// From a file, in MacBinary or not, or from a resource.
    pub fn recognise(bytes: &'a [u8]) -> Option<Self> {
        let unwrapped = MacBinary::parse(bytes).filter(|file| file.file_type == *b"PICT");
        let bytes = unwrapped.map_or(bytes, |file| file.data_fork);
        [0, FILE_HEADER].into_iter().find_map(|start| {
            let bytes = bytes.get(start..)?;
            let frame = rect(&mut Reader::big_endian(bytes).at(FRAME)).ok()?;
            let has_version =
                [VERSION_1, VERSION_2].iter().any(|it| bytes[VERSION..].starts_with(it));
            (has_version && !frame.is_empty()).then_some(Self { bytes, frame })
        })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.frame.width() as u32, self.frame.height() as u32)
    }

    /// On white. It is indexed unless it has a bitmap in direct colours, or too many of them.
    pub fn decode(&self) -> std::result::Result<Still, PictureError> {
        self.draw().map_err(|fault| match fault {
            Fault::Truncated(error) => PictureError::Pict(error.to_string()),
            Fault::Damaged(cause) => PictureError::Pict(cause.to_owned()),
            Fault::Other(error) => error,
        })
    }

    fn draw(&self) -> Result<Still> {
        let (data, start) = (Reader::big_endian(self.bytes), &self.bytes[VERSION..]);
        let extended = start.starts_with(EXTENDED_HEADER).then(|| rect(&mut data.at(SOURCE_RECT)));
        let bounds = extended.transpose()?.filter(|it| !it.is_empty()).unwrap_or(self.frame);
        let (width, height) = self.size();
        check_size(width, height)?;
        let mut port = Port::new(bounds)?;
        let direct_bits =
            Recording::new(data.at(VERSION), start.starts_with(VERSION_2), &mut port).play()?;
        let picture = resized(port.into_picture(), width, height);
        let indexed = direct_bits.is_none().then(|| indexed(&picture)).flatten();
        Ok(indexed.unwrap_or(Still::Direct { bits: direct_bits.unwrap_or(32), picture }))
    }
}

fn resized(picture: Picture, width: u32, height: u32) -> Picture {
    if (picture.width(), picture.height()) == (width, height) {
        return picture;
    }
    let mut resized = Picture::filled(width, height, 0);
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    for (pixel, (x, y)) in resized.pixels_mut().iter_mut().zip(places) {
        let source = picture.pixel(x * picture.width() / width, y * picture.height() / height);
        *pixel = source.unwrap_or_default();
    }
    resized
}

/// `None` if it has more than 256 colours.
fn indexed(picture: &Picture) -> Option<Still> {
    let mut used = BTreeSet::new();
    for run in picture.pixels().chunk_by(u32::eq) {
        if used.insert(run[0]) && used.len() > 1 << u8::BITS {
            return None;
        }
    }
    let plain = BTreeSet::from([Rgb::BLACK, Rgb::WHITE].map(Rgb::to_pixel));
    let (bits, used) = if used.is_subset(&plain) { (1, plain) } else { (8, used) };
    let used = Vec::from_iter(used);
    let index = |pixel: &u32| used.partition_point(|other| other < pixel) as u8;
    let indices = picture.pixels().iter().map(index).collect();
    let colors = used.into_iter().map(Rgb::from_pixel).collect();
    Some(Still::Indexed { width: picture.width(), height: picture.height(), bits, colors, indices })
}

fn point(data: &mut Reader) -> Result<Point> {
    let (y, x) = (data.i16()?, data.i16()?);
    Ok(Point::new(x.into(), y.into()))
}

fn rect(data: &mut Reader) -> Result<Rect> {
    let (near, far) = (point(data)?, point(data)?);
    Ok(Rect::new(near.x, near.y, far.x, far.y))
}

/// As an opaque pixel.
fn color(data: &mut Reader) -> Result<u32> {
    let [red, _, green, _, blue, _] = data.array()?;
    Ok(Rgb::new(red, green, blue).to_pixel())
}

/// The rest of a record that starts with its own length.
fn record<'a>(data: &mut Reader<'a>) -> Result<Reader<'a>> {
    let length = usize::from(data.u16()?).saturating_sub(size_of::<u16>());
    Ok(Reader::big_endian(data.bytes(length)?))
}
