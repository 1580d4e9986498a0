//! The RIFX container, with its memory map and key table.

use footlight_core::ByteOrder;

use crate::project::Project;

type Tag = [u8; 4];

/// The container itself, `imap`, `mmap` and `KEY*` have the numbers before this.
const FIRST_CHUNK: u32 = 4;
const CHUNK_HEADER: usize = 8;
const IMAP_OFFSET: usize = 12;
const IMAP_LENGTH: usize = 24;
const MAP_OFFSET: usize = IMAP_OFFSET + CHUNK_HEADER + IMAP_LENGTH;
const MAP_HEADER: u16 = 24;
const MAP_ENTRY: u16 = 20;
const KEY_ENTRY: u16 = 12;
const NO_CHUNK: u32 = u32::MAX;

pub(super) struct Container {
    order: ByteOrder,
    /// What `imap` says; Director 4 says nothing.
    version: u32,
    chunks: Vec<(Tag, Vec<u8>)>,
    keys: Vec<(u32, Tag, u32)>,
}

impl Container {
    pub fn new(project: &Project) -> Self {
        let version = if project.is_version_4() { 0 } else { project.target.internal_number() };
        Self { order: project.order, version: version.into(), chunks: Vec::new(), keys: Vec::new() }
    }

    /// Returns the chunk's number.
    pub fn add(&mut self, tag: &Tag, bytes: impl Into<Vec<u8>>) -> u32 {
        self.chunks.push((*tag, bytes.into()));
        FIRST_CHUNK + self.chunks.len() as u32 - 1
    }

    pub fn add_child(&mut self, owner: u32, tag: &Tag, bytes: impl Into<Vec<u8>>) {
        let id = self.add(tag, bytes);
        self.keys.push((owner, *tag, id));
    }

    fn words(&self, words: &[u32]) -> Vec<u8> {
        let is_big = self.order == ByteOrder::Big;
        words.iter().flat_map(|w| if is_big { w.to_be_bytes() } else { w.to_le_bytes() }).collect()
    }

    /// How the key table and the memory map begin.
    fn table_header(&self, lengths: [u16; 2], count: usize) -> Vec<u8> {
        let is_big = self.order == ByteOrder::Big;
        let lengths = lengths.map(|n| if is_big { n.to_be_bytes() } else { n.to_le_bytes() });
        [lengths.as_flattened(), &self.words(&[count as u32; 2])].concat()
    }

    fn tag_and_length(&self, tag: &Tag, length: usize) -> Vec<u8> {
        self.words(&[u32::from_be_bytes(*tag), length as u32])
    }

    fn key_table(&mut self) -> Vec<u8> {
        // Director finds a key by binary search.
        self.keys.sort_unstable();
        let mut table = self.table_header([KEY_ENTRY; 2], self.keys.len());
        for &(owner, tag, id) in &self.keys {
            table.extend(self.words(&[id, owner, u32::from_be_bytes(tag)]));
        }
        table
    }

    pub fn finish(mut self) -> Vec<u8> {
        let keys = self.key_table();
        let count = FIRST_CHUNK as usize + self.chunks.len();
        self.chunks.insert(0, (*b"KEY*", keys));
        let map_length = usize::from(MAP_HEADER) + count * usize::from(MAP_ENTRY);
        let body_offset = MAP_OFFSET + CHUNK_HEADER + map_length;

        let mut places =
            vec![(*b"imap", IMAP_LENGTH, IMAP_OFFSET), (*b"mmap", map_length, MAP_OFFSET)];
        let mut body = Vec::new();
        for (tag, bytes) in &self.chunks {
            places.push((*tag, bytes.len(), body_offset + body.len()));
            body.extend(self.tag_and_length(tag, bytes.len()));
            body.extend(bytes);
            body.resize(body.len().next_multiple_of(2), 0);
        }
        let length = body_offset + body.len() - CHUNK_HEADER;
        places.insert(0, (*b"RIFX", length, 0));

        let mut file = [
            self.tag_and_length(b"RIFX", length),
            self.words(&[u32::from_be_bytes(*b"MV93")]),
            self.tag_and_length(b"imap", IMAP_LENGTH),
            self.words(&[1, MAP_OFFSET as u32, self.version, 0, 0, 0]),
            self.tag_and_length(b"mmap", map_length),
            self.table_header([MAP_HEADER, MAP_ENTRY], count),
            self.words(&[NO_CHUNK; 3]),
        ]
        .concat();
        for (tag, length, offset) in places {
            file.extend(self.tag_and_length(&tag, length));
            file.extend(self.words(&[offset as u32, 0, 0]));
        }
        file.extend(body);
        file
    }
}
