//! QuickTime movie files.

mod atom;
mod descriptions;
mod samples;

use std::borrow::Cow;

use atom::Atom;
use footlight_core::{Point, Rect, Time};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::track::{Budget, Content, Edit, Track, TrackKind};
use crate::{Container, Header, MOST_TRACKS, Result, VideoError, time_of};

const LARGEST_HEADER: usize = 32 << 20;
/// In the header of the movie or of a track's media.
const TIME_SCALE: usize = 12;
// In a track's header.
const FLAGS: usize = 3;
const ENABLED: u8 = 1;
const IDENTIFIER: usize = 12;
const LAYER: usize = 32;
const MATRIX: usize = 40;
/// In a handler's description.
const MEDIA_TYPE: usize = 8;
const GAP: u32 = u32::MAX;
/// What the controller of a panorama or an object is called.
const VR_CONTROLLERS: [&[u8]; 3] = [b"qtvr", b"STpn", b"stna"];

pub(crate) fn read(bytes: &[u8]) -> Result<Header> {
    let movie = expanded(find_movie(bytes).ok_or(VideoError::UnknownFormat)?)?;
    let movie = Atom(&movie);
    let time_scale = movie.child(b"mvhd")?.at(TIME_SCALE).u32()?.max(1);
    let atoms = || movie.children().filter(|(tag, _)| tag == b"trak").take(MOST_TRACKS);
    let chapters =
        atoms().find_map(|(_, track)| track.find(b"tref")?.find(b"chap")?.at(0).u32().ok());
    let mut budget = Budget::default();
    let tracks = atoms().map(|(_, track)| read_track(track, time_scale, chapters, &mut budget));
    let controller = movie.find(b"udta").and_then(|data| data.find(b"ctyp"));
    let is_vr = controller.is_some_and(|controller| VR_CONTROLLERS.contains(&controller.0));
    let container = if is_vr { Container::QuickTimeVr } else { Container::QuickTime };
    Ok(Header { container, time_scale, tracks: tracks.collect::<Result<_>>()? })
}

/// Outside the chain of atoms, it may be in a resource fork that follows the data.
fn find_movie(bytes: &[u8]) -> Option<Atom<'_>> {
    const START_LENGTH: usize = 16;
    Atom(bytes).find(b"moov").or_else(|| {
        let is_start = |start: &[u8]| {
            start[4..].starts_with(b"moov")
                && (start.ends_with(b"mvhd") || start.ends_with(b"cmov"))
        };
        Atom(&bytes[bytes.windows(START_LENGTH).rposition(is_start)?..]).find(b"moov")
    })
}

fn expanded(movie: Atom<'_>) -> Result<Cow<'_, [u8]>> {
    let Some(compressed) = movie.find(b"cmov") else { return Ok(movie.0.into()) };
    let data = compressed.child(b"cmvd")?.at(size_of::<u32>()).rest();
    let bytes = decompress_to_vec_zlib_with_limit(data, LARGEST_HEADER)
        .map_err(|_| VideoError::damaged("its compressed header cannot be expanded"))?;
    Ok(Atom(&bytes).child(b"moov")?.0.to_vec().into())
}

fn read_track(
    track: Atom,
    movie_scale: u32,
    chapters: Option<u32>,
    budget: &mut Budget,
) -> Result<Track> {
    let (header, media) = (track.child(b"tkhd")?, track.child(b"mdia")?);
    let mut timing = media.child(b"mdhd")?.at(TIME_SCALE);
    let (scale, duration) = (timing.u32()?, timing.u32()?);
    let kind = match &media.child(b"hdlr")?.at(MEDIA_TYPE).array()? {
        b"vide" => TrackKind::Video,
        b"soun" => TrackKind::Sound,
        b"text" => TrackKind::Text,
        b"musi" => TrackKind::Music,
        other => TrackKind::Other(*other),
    };
    let edits = match track.find(b"edts").and_then(|edits| edits.find(b"elst")) {
        Some(list) => read_edits(list, movie_scale, scale)?,
        None => Vec::new(),
    };
    let whole = || vec![Edit::whole(time_of(duration.into(), scale))];
    let edits = if edits.is_empty() { whole() } else { edits };
    let tables = media.child(b"minf")?.child(b"stbl")?;
    let (content, packing) = descriptions::read(tables.child(b"stsd")?, kind)?;
    let samples = samples::read(tables, scale, packing, budget)?;
    Ok(Track {
        is_enabled: header.at(FLAGS).u8()? & ENABLED != 0,
        has_chapters: chapters == Some(header.at(IDENTIFIER).u32()?),
        layer: header.at(LAYER).i16()?,
        rect: read_rect(header, &content)?,
        ..Track::new(kind, content, samples, edits, budget)?
    })
}

fn read_edits(list: Atom, movie_scale: u32, media_scale: u32) -> Result<Vec<Edit>> {
    let edits = list.table()?.into_iter().map(|[duration, from, speed]| Edit {
        duration: time_of(duration.into(), movie_scale),
        from: (from != GAP).then(|| time_of(from.into(), media_scale)),
        speed,
    });
    Ok(edits.filter(|edit| edit.duration > Time::ZERO).collect())
}

/// The matrix may move and stretch a track. One that does more is ignored.
fn read_rect(header: Atom, content: &Content) -> Result<Rect> {
    const FRACTION_BITS: u32 = 16;
    let Content::Pictures(formats) = content else { return Ok(Rect::default()) };
    let (mut reader, mut numbers) = (header.at(MATRIX), [0; 11]);
    for number in &mut numbers {
        *number = reader.i32()?;
    }
    let [across, _, _, _, down, _, left, top, _, width, height] = numbers;
    let scaled = |side, by| ((i64::from(side) * i64::from(by)) >> (2 * FRACTION_BITS)) as i32;
    let corner = Point::new(left >> FRACTION_BITS, top >> FRACTION_BITS);
    Ok(match (scaled(width, across), scaled(height, down), formats.first()) {
        (width @ 1.., height @ 1.., _) => Rect::sized(corner, width, height),
        (.., Some(format)) => Rect::new(0, 0, format.width as i32, format.height as i32),
        (.., None) => Rect::default(),
    })
}
