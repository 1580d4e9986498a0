//! Writes small movies as Director 3 did.

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_runtime::{FileError, Files};

const BASE: u16 = 1024;

#[derive(Clone, Default)]
pub struct Resources(Vec<([u8; 4], u16, &'static str, Vec<u8>)>);

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn long(number: usize) -> [u8; 4] {
    (number as u32).to_be_bytes()
}

fn mac_lines(text: &str) -> Vec<u8> {
    text.replace('\n', "\r").into_bytes()
}

impl Resources {
    pub fn with(mut self, tag: &[u8; 4], id: u16, name: &'static str, bytes: Vec<u8>) -> Self {
        self.0.push((*tag, id, name, bytes));
        self
    }

    /// A stage of 8 by 8 pixels. `members` are the records of the cast, from `first`.
    pub fn movie(first: u16, members: &[Vec<u8>]) -> Self {
        let last = first + members.len() as u16 - 1;
        let config = [48, 0x400, 0, 0, 8, 8, first, last, 0x0C00, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0x405];
        let records = members.iter().map(|record| [&[record.len() as u8][..], record].concat());
        Self::default().with(b"VWCF", BASE, "", words(&config)).with(
            b"VWCR",
            BASE,
            "",
            records.flatten().collect(),
        )
    }

    pub fn of_member(self, tag: &[u8; 4], number: u16, bytes: Vec<u8>) -> Self {
        self.with(tag, BASE + number, "", bytes)
    }

    pub fn text(self, number: u16, text: &str) -> Self {
        let stxt = [&[long(12), long(text.len()), long(0)].concat()[..], &mac_lines(text)].concat();
        self.of_member(b"STXT", number, stxt)
    }

    /// Each frame is the start of its records: 32 bytes of main channels, and 16 for each sprite.
    pub fn score(self, frames: &[Vec<u8>], scripts: &[&str]) -> Self {
        let frame = |records: &Vec<u8>| {
            let change = [(records.len() / 2) as u8, 0];
            [&words(&[records.len() as u16 + 4])[..], &change, records].concat()
        };
        let frames: Vec<u8> = frames.iter().flat_map(frame).collect();
        let start = |index| scripts[..index].iter().map(|script| script.len() as u16).sum();
        let table = (0..=scripts.len()).flat_map(|index| words(&[0, start(index)])).collect();
        let actions = [words(&[scripts.len() as u16]), table, mac_lines(&scripts.concat())];
        self.with(b"VWSC", BASE, "", [&long(frames.len() + 4)[..], &frames].concat()).with(
            b"VWAC",
            BASE,
            "",
            actions.concat(),
        )
    }

    /// Each resource is listed under a type of its own.
    pub fn fork(&self) -> Vec<u8> {
        let count = self.0.len() as u16;
        let (mut data, mut types, mut entries, mut names) = (vec![], vec![], vec![], vec![]);
        for (index, (tag, id, name, bytes)) in (0..).zip(&self.0) {
            types.extend([&tag[..], &words(&[0, 2 + 8 * count + 12 * index])].concat());
            entries.extend(
                [&words(&[*id, names.len() as u16])[..], &long(data.len()), &long(0)].concat(),
            );
            names.extend([&[name.len() as u8], name.as_bytes()].concat());
            data.extend([&long(bytes.len())[..], bytes].concat());
        }
        let offsets = words(&[28, 30 + 20 * count, count - 1]);
        let map = [vec![0; 24], offsets, types, entries, names].concat();
        let header = [256, 256 + data.len(), data.len(), map.len()].map(long).concat();
        [header, vec![0; 240], data, map].concat()
    }

    /// A `.MMM` file.
    pub fn riff(&self) -> Vec<u8> {
        let little = |number: usize| (number as u32).to_le_bytes();
        let (mut table, mut chunks) = (little(0).to_vec(), vec![]);
        let first_chunk = 24 + 16 * self.0.len();
        for (tag, id, _, bytes) in &self.0 {
            let header = [
                tag.map(|letter| letter.to_ascii_lowercase()),
                little(bytes.len() + 6),
                little((*id).into()),
            ]
            .concat();
            table.extend([&header[..], &little(first_chunk + chunks.len())].concat());
            chunks.extend([&header[..], &[0, 0], bytes, &[0][..bytes.len() % 2]].concat());
        }
        let body = [&b"RMMPCFTC"[..], &little(table.len()), &table, &chunks].concat();
        [&b"RIFF"[..], &little(body.len()), &body].concat()
    }
}

/// A folder of files, each with its data and its resource fork.
pub struct Disk(pub BTreeMap<&'static str, [Vec<u8>; 2]>);

impl Disk {
    fn fork(&self, path: &str, index: usize) -> Result<Arc<[u8]>, FileError> {
        self.0.get(path).map(|forks| forks[index].clone().into()).ok_or(FileError::NotFound)
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.fork(path, 0)
    }

    fn read_resource_fork(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.fork(path, 1)
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let names = self.0.keys().map(|name| name.to_string()).collect();
        if folder.is_empty() { Ok(names) } else { Err(FileError::NotFound) }
    }
}
