//! Bytes that are fetched only when they are read.

use std::rc::Rc;

use footlight_core::{Entry, Files};

use crate::{Result, unreadable};

/// The most that is read at once. No file of a title is larger than the CD it came on.
const LARGEST_READ: usize = 1 << 30;

pub(crate) trait Source {
    /// Exactly `length` bytes, which lie within the length that the [`Blob`] was given.
    fn read(&self, offset: u64, length: usize) -> Result<Vec<u8>>;
}

impl<F: Fn(u64, usize) -> Result<Vec<u8>>> Source for F {
    fn read(&self, offset: u64, length: usize) -> Result<Vec<u8>> {
        self(offset, length)
    }
}

#[derive(Clone)]
pub(crate) struct Blob {
    source: Rc<dyn Source>,
    length: u64,
}

impl Blob {
    pub fn new(length: u64, source: impl Source + 'static) -> Self {
        Self { source: Rc::new(source), length }
    }

    pub fn of_file(files: &Rc<dyn Files>, path: &str) -> Result<Self> {
        let Entry::File { length } = files.entry(path)? else {
            return Err(unreadable("it is not an ordinary file"));
        };
        let (files, path) = (Rc::clone(files), path.to_owned());
        Ok(Self::new(length, move |offset, length| {
            let bytes = files.read_part(&path, offset, length)?;
            if bytes.len() == length { Ok(bytes) } else { Err(unreadable("it has become shorter")) }
        }))
    }

    /// One after another.
    pub fn joined(parts: Vec<Self>) -> Self {
        Self::new(parts.iter().map(Self::len).sum(), move |mut offset: u64, length: usize| {
            let mut bytes = Vec::new();
            for part in &parts {
                bytes.append(&mut part.read_up_to(offset, length - bytes.len())?);
                offset = offset.saturating_sub(part.length);
            }
            Ok(bytes)
        })
    }

    pub fn len(&self) -> u64 {
        self.length
    }

    /// A part that overhangs the end fails only when that is read, so that the rest of a
    /// truncated archive is still of use.
    pub fn slice(&self, start: u64, length: u64) -> Self {
        let whole = self.clone();
        Self::new(length, move |offset, length| whole.read(start.saturating_add(offset), length))
    }

    /// As much of a part as there is.
    pub fn slice_up_to(&self, start: u64, length: u64) -> Self {
        self.slice(start, length.min(self.length.saturating_sub(start)))
    }

    pub fn rest(&self, start: u64) -> Self {
        self.slice_up_to(start, u64::MAX)
    }

    pub fn read(&self, offset: u64, length: usize) -> Result<Vec<u8>> {
        let end = offset.saturating_add(length as u64);
        if length == 0 {
            Ok(Vec::new())
        } else if end > self.length {
            let cause = format!("it ends at byte {}, but byte {end} is needed", self.length);
            Err(unreadable(format!("the file is truncated: {cause}")))
        } else if length > LARGEST_READ {
            Err(unreadable("it is larger than 1 GiB"))
        } else {
            self.source.read(offset, length)
        }
    }

    pub fn read_up_to(&self, offset: u64, length: usize) -> Result<Vec<u8>> {
        self.read(offset, self.length.saturating_sub(offset).min(length as u64) as usize)
    }

    pub fn read_all(&self) -> Result<Vec<u8>> {
        self.read_up_to(0, usize::MAX)
    }

    pub fn has_at(&self, offset: u64, signature: &[u8]) -> Result<bool> {
        Ok(self.read_up_to(offset, signature.len())? == signature)
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes.len() as u64, move |offset: u64, length: usize| {
            Ok(bytes[offset as usize..][..length].to_vec())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_crosses_from_one_part_to_the_next() {
        let letters = Blob::from(b"abcdef".to_vec());
        let joined = Blob::joined(vec![letters.rest(4), letters.slice(0, 0), letters.slice(0, 3)]);
        assert_eq!(joined.read_all().unwrap(), b"efabc");
        assert_eq!(joined.read(1, 3).unwrap(), b"fab");
        assert_eq!(joined.read_up_to(3, 9).unwrap(), b"bc");
    }

    #[test]
    fn only_the_missing_end_of_a_part_fails() {
        let part = Blob::from(b"abc".to_vec()).slice(1, 1 << 20);
        assert_eq!(part.read(0, 2).unwrap(), b"bc");
        assert!(part.read_all().unwrap_err().to_string().contains("truncated"));
    }
}
