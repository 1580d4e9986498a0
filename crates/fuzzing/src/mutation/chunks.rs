//! Aims damage at one chunk of a file, or inside one of its compressed streams.

use std::collections::BTreeMap;
use std::ops::Range;

use footlight_core::{ByteOrder, Reader};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};
use test_support::Random;

use super::damage;
use crate::{below, pick};

/// Where the chunks of a Director file begin.
const FIRST_CHUNK: usize = 12;
/// How zlib streams begin, at each of the levels that are in use.
const ZLIB_STARTS: [[u8; 2]; 3] = [[0x78, 0x01], [0x78, 0x9C], [0x78, 0xDA]];

pub fn damage_file(file: &[u8], random: &mut Random) -> Vec<u8> {
    let mut file = file.to_vec();
    let chunks = chunks_by_tag(&file);
    match random.below(16) {
        0 => file.truncate(below(random, file.len())),
        1 => damage(&mut file, random),
        // By tag, or the pixels and samples would take all of the damage.
        _ if !chunks.is_empty() => {
            for _ in 0..=random.below(6) {
                let alike = pick(random, &chunks);
                damage(&mut file[pick(random, alike).clone()], random);
            }
        }
        _ => damage_stream(&mut file, random).unwrap_or_else(|| damage(&mut file, random)),
    }
    file
}

/// Of the first plain Director container in the file, which may be a projector.
fn chunks_by_tag(file: &[u8]) -> Vec<Vec<Range<usize>>> {
    let mut chunks = BTreeMap::<u32, Vec<_>>::new();
    let container = file.windows(FIRST_CHUNK).enumerate().find_map(|(start, header)| {
        match (&header[..4], &header[8..]) {
            (b"RIFX", b"MV93" | b"MC95") => Some((start, ByteOrder::Big)),
            (b"XFIR", b"39VM" | b"59CM") => Some((start, ByteOrder::Little)),
            _ => None,
        }
    });
    if let Some((start, order)) = container {
        let mut reader = Reader::new(file, order).at(start + FIRST_CHUNK);
        while let (Ok(tag), Ok(length)) = (reader.u32(), reader.u32()) {
            let contents = reader.position();
            if reader.skip((length as usize).next_multiple_of(2)).is_err() {
                break;
            }
            chunks.entry(tag).or_default().push(contents..reader.position());
        }
    }
    chunks.into_values().collect()
}

/// Packs it again in the room that it had, so that every offset stays right.
fn damage_stream(file: &mut [u8], random: &mut Random) -> Option<()> {
    let is_start = |&at: &usize| ZLIB_STARTS.iter().any(|start| file[at..].starts_with(start));
    let starts: Vec<usize> = (0..file.len()).filter(is_start).collect();
    // A Shockwave movie has its map, its score, its casts and its scripts in the first few.
    let among = *pick(random, &[4, starts.len()]);
    let mut later = starts.iter().skip(below(random, among.min(starts.len())));
    let (start, (room, contents)) = later.find_map(|&at| Some((at, unpack(&file[at..])?)))?;
    let mut contents = contents;
    (0..=contents.len() >> 15).for_each(|_| damage(&mut contents, random));
    let mut blanked = 8;
    loop {
        let packed = compress_to_vec_zlib(&contents, 9);
        if packed.len() <= room {
            file[start..][..packed.len()].copy_from_slice(&packed);
            return Some(());
        }
        if blanked > contents.len() {
            return None;
        }
        let at = below(random, contents.len() - blanked);
        contents[at..][..blanked].fill(0);
        blanked = (2 * blanked).max(4 * (packed.len() - room));
    }
}

/// The length of the stream that `bytes` begin with, and its contents.
fn unpack(bytes: &[u8]) -> Option<(usize, Vec<u8>)> {
    let (mut state, mut buffer) = (InflateState::new_boxed(DataFormat::Zlib), vec![0; 1 << 16]);
    let (mut taken, mut contents) = (0, Vec::new());
    loop {
        let step = inflate(&mut state, &bytes[taken..], &mut buffer, MZFlush::None);
        taken += step.bytes_consumed;
        contents.extend_from_slice(&buffer[..step.bytes_written]);
        if step.status.ok()? == MZStatus::StreamEnd {
            return Some((taken, contents));
        }
    }
}
