//! The index file and the resource file.

use super::block::{HEADER_SIZE, block, long_offsets, offsets, words};
use super::names::{BITS, Contents, VARIABLES};

const CIPHER: u8 = 0x69;
const OBJECTS: usize = 1000;
const CHARSETS: usize = 5;
/// The size of the other directories, unless more is needed.
const DIRECTORY_SIZE: usize = 200;
const OWNED_BY_ROOM: u8 = 15;
const DISK: u8 = 1;
const ROOM_NAME_SIZE: usize = 9;

pub(super) struct Resource {
    pub number: u16,
    pub block: Vec<u8>,
}

pub(super) struct Resources {
    pub rooms: Vec<Resource>,
    pub scripts: Vec<Resource>,
    pub sounds: Vec<Resource>,
    pub costumes: Vec<Resource>,
    pub charsets: Vec<Resource>,
}

/// Everything that is not a room is stored after the first room.
pub(super) fn write(resources: &Resources, contents: &Contents) -> [Vec<u8>; 2] {
    let Resources { rooms, scripts, sounds, costumes, charsets } = resources;
    let mut bundles: Vec<_> = rooms.iter().map(|room| room.block.clone()).collect();
    let limits = [VARIABLES, 16, BITS, 200, 50, CHARSETS as u16, 100, 50, 80];
    let mut index = [room_names(contents), block("MAXS", &words(limits))].concat();
    let disks: Vec<_> = rooms.iter().map(|room| (room.number.into(), DISK, 0)).collect();
    index.extend(directory("DROO", DIRECTORY_SIZE / 2, &disks));
    for (tag, size, resources) in [
        ("DSCR", DIRECTORY_SIZE, scripts),
        ("DSOU", DIRECTORY_SIZE, sounds),
        ("DCOS", DIRECTORY_SIZE, costumes),
        ("DCHR", CHARSETS, charsets),
    ] {
        let mut places = Vec::new();
        for resource in resources {
            places.push((resource.number.into(), rooms[0].number as u8, bundles[0].len()));
            bundles[0].extend(&resource.block);
        }
        index.extend(directory(tag, size, &places));
    }
    index.extend(objects(contents));
    [index, data_file(rooms, &bundles)].map(|file| file.iter().map(|it| it ^ CIPHER).collect())
}

fn data_file(rooms: &[Resource], bundles: &[Vec<u8>]) -> Vec<u8> {
    const ENTRY_SIZE: usize = 5;
    let bundles: Vec<_> = bundles.iter().map(|bundle| block("LFLF", bundle)).collect();
    let first_room = 3 * HEADER_SIZE + 1 + ENTRY_SIZE * rooms.len();
    let mut table = vec![rooms.len() as u8];
    for (room, offset) in rooms.iter().zip(offsets(first_room, &bundles)) {
        table.push(room.number as u8);
        table.extend(long_offsets([offset]));
    }
    block("LECF", &[block("LOFF", &table), bundles.concat()].concat())
}

fn room_names(contents: &Contents) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (room, _) in &contents.rooms {
        bytes.push(room.number as u8);
        let name = room.name.bytes().take(ROOM_NAME_SIZE - 1).chain(std::iter::repeat(0));
        bytes.extend(name.take(ROOM_NAME_SIZE).map(|byte| !byte));
    }
    bytes.push(0);
    block("RNAM", &bytes)
}

/// A place is a resource's number, its room, and its offset from that room.
fn directory(tag: &str, size: usize, places: &[(usize, u8, usize)]) -> Vec<u8> {
    let size = places.iter().map(|place| place.0 + 1).fold(size, usize::max);
    let (mut rooms, mut offsets) = (vec![0; size], vec![0; size]);
    for &(number, room, offset) in places {
        (rooms[number], offsets[number]) = (room, offset);
    }
    block(tag, &[words([size as u16]), rooms, long_offsets(offsets)].concat())
}

fn objects(contents: &Contents) -> Vec<u8> {
    let (mut states, mut classes) = (vec![OWNED_BY_ROOM; OBJECTS], vec![0; OBJECTS]);
    for object in contents.objects() {
        let (number, source) = (usize::from(object.number), object.source);
        let owner = source.owner.map_or(OWNED_BY_ROOM, |owner| owner.0 as u8);
        states[number] = source.state.map_or(0, |state| state.0 as u8) << 4 | owner;
        classes[number] = source.classes.iter().fold(0, |bits, class| bits | 1 << (class.0 - 1));
    }
    block("DOBJ", &[words([OBJECTS as u16]), states, long_offsets(classes)].concat())
}
