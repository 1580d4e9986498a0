//! Video for Windows files.

use footlight_core::ByteOrder::Little;
use footlight_core::{Reader, Rect, Rgb, Time};

use crate::format::{PictureFormat, check_size};
use crate::soundtrack::SoundFormat;
use crate::track::{Budget, Content, Edit, NORMAL_SPEED, Sample, Track, TrackKind};
use crate::{Container, Header, MOST_TRACKS, Result, VideoError, time_of};

/// Director counts the time of such a file in ticks.
const TIME_SCALE: u32 = 60;
const CHUNK_HEADER_LENGTH: usize = 8;
const LIST_HEADER_LENGTH: usize = 12;
/// In a stream's header: its scale, rate, start and length.
const TIMING: usize = 20;
/// In a bitmap's header.
const SIZE: usize = 4;
const DEPTH: usize = 14;
const PALETTE: usize = 40;
const INDEX_ENTRY_LENGTH: usize = 16;
const KEY_FRAME: u8 = 0x10;

#[derive(Default)]
struct Stream<'a> {
    header: &'a [u8],
    format: &'a [u8],
    /// The offset and length of each.
    chunks: Vec<(usize, usize)>,
    /// What the index says of each chunk.
    are_keys: Vec<bool>,
}

pub(crate) fn read(bytes: &[u8]) -> Result<Header> {
    if bytes.get(CHUNK_HEADER_LENGTH..LIST_HEADER_LENGTH) != Some(b"AVI ") {
        return Err(VideoError::UnknownFormat);
    }
    let (mut streams, mut budget) = (Vec::<Stream>::new(), Budget::default());
    for (tag, offset, body) in chunks(bytes) {
        match (&tag, streams.len(), streams.last_mut()) {
            (b"strh", ..MOST_TRACKS, _) => {
                streams.push(Stream { header: body, ..Stream::default() })
            }
            (b"strf", _, Some(stream)) => stream.format = body,
            (b"idx1", ..) => read_index(body, &mut streams),
            _ => {
                if let Some(stream) = stream_of(&tag, &mut streams) {
                    budget.spend()?;
                    stream.chunks.push((offset, body.len()));
                }
            }
        }
    }
    if streams.is_empty() {
        return Err(VideoError::damaged("it has no streams"));
    }
    let tracks = streams.iter().map(|stream| stream.track(&mut budget)).collect::<Result<_>>()?;
    Ok(Header { container: Container::Avi, time_scale: TIME_SCALE, tracks })
}

/// Every chunk that is not a list, however deep it lies, with the offset of its contents.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], usize, &[u8])> {
    let mut reader = Reader::new(bytes, Little);
    std::iter::from_fn(move || {
        loop {
            let (tag, length) = (reader.array().ok()?, reader.u32().ok()? as usize);
            if matches!(&tag, b"RIFF" | b"LIST") {
                reader.skip(LIST_HEADER_LENGTH - CHUNK_HEADER_LENGTH).ok()?;
                continue;
            }
            let (offset, body) = (reader.position(), reader.bytes(length).ok()?);
            reader = reader.at(reader.position() + length % 2);
            return Some((tag, offset, body));
        }
    })
}

/// A chunk of samples is named with two digits for its stream. `pc` is a change of palette.
fn stream_of<'a, 'b>(tag: &[u8], streams: &'a mut [Stream<'b>]) -> Option<&'a mut Stream<'b>> {
    let (number, kind) = tag.split_at(2);
    let number: usize = str::from_utf8(number).ok()?.parse().ok()?;
    streams.get_mut(number).filter(|_| kind != b"pc")
}

fn read_index(index: &[u8], streams: &mut [Stream]) {
    for entry in index.chunks_exact(INDEX_ENTRY_LENGTH) {
        let (tag, flags) = entry.split_at(size_of::<u32>());
        if let Some(stream) = stream_of(tag, streams) {
            stream.are_keys.push(flags[0] & KEY_FRAME != 0);
        }
    }
}

impl Stream<'_> {
    fn track(&self, budget: &mut Budget) -> Result<Track> {
        let mut header = Reader::new(self.header, Little);
        let (tag, mut timing) = (header.array()?, header.at(TIMING));
        let (scale, rate) = (u64::from(timing.u32()?), timing.u32()?);
        let (start, stated_length) = (timing.u32()?, timing.u32()?);
        let time = |count: u32| time_of(u64::from(count) * scale, rate);
        let mut rect = Rect::default();
        let (kind, content, length) = match &tag {
            b"vids" => {
                let format = self.picture_format()?;
                rect = Rect::new(0, 0, format.width as i32, format.height as i32);
                (TrackKind::Video, Content::Pictures(vec![format]), self.chunks.len() as u32)
            }
            b"auds" => {
                let format = SoundFormat::Wave(self.format.to_vec());
                (TrackKind::Sound, Content::Sound(format), stated_length)
            }
            _ => (TrackKind::Other(tag), Content::Other, 0),
        };
        let is_indexed = self.are_keys.len() == self.chunks.len();
        let samples = self.chunks.iter().enumerate().map(|(index, &(offset, length))| Sample {
            time: time(index as u32),
            offset: offset as u64,
            length: length as u32,
            format: 0,
            is_key: index == 0 || is_indexed && self.are_keys[index] && length > 0,
        });
        let gap = Edit { duration: time(start), from: None, speed: NORMAL_SPEED };
        let edits = [gap, Edit::whole(time(length))];
        let edits = edits.into_iter().filter(|edit| edit.duration > Time::ZERO).collect();
        Ok(Track { rect, ..Track::new(kind, content, samples.collect(), edits, budget)? })
    }

    fn picture_format(&self) -> Result<PictureFormat> {
        let header = Reader::new(self.format, Little);
        let (mut size, mut coding) = (header.at(SIZE), header.at(DEPTH));
        let (width, height) = (size.u32()?, size.i32()?);
        check_size(width, height.unsigned_abs())?;
        let colors = header.at(PALETTE).rest().as_chunks().0.iter().take(1 << u8::BITS);
        Ok(PictureFormat {
            depth: coding.u16()?,
            tag: coding.array()?,
            width,
            height: height.unsigned_abs(),
            is_gray: false,
            palette: colors.map(|&[blue, green, red, _]| Rgb::new(red, green, blue)).collect(),
            order: Little,
            is_bottom_up: height > 0,
        })
    }
}
