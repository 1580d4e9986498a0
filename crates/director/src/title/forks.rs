//! What a Macintosh file keeps in its resource fork.

use std::sync::Arc;

use director_formats::ResourceFork;
use footlight_core::{Entry, FileError, Reader};

use super::Title;

/// Its offsets have 24 bits.
const LONGEST_FORK: u64 = 1 << 24;

impl Title {
    /// `None` if the file has none that can be read.
    pub(super) fn fork_bytes(&self, path: &str) -> Result<Option<Arc<[u8]>>, FileError> {
        match self.files.read_resource_fork(path) {
            Err(FileError::NotYet) => Err(FileError::NotYet),
            fork => Ok(fork.ok()),
        }
    }

    /// The resources of a file that is opened for them, whatever the letter case of its path.
    /// They stay at hand.
    pub fn resources(&self, path: &str) -> Result<Option<Arc<ResourceFork>>, FileError> {
        if let Some(known) = self.forks.borrow().get(path) {
            return Ok(known.clone());
        }
        let real = &self.true_path(path)?;
        // A fork that was copied to another system by itself is a plain file.
        let bytes = match (self.fork_bytes(real)?, self.files.entry(real)?) {
            (None, Entry::File { length: ..LONGEST_FORK }) => Some(self.files.read(real)?),
            (fork, _) => fork,
        };
        let fork = bytes.and_then(|bytes| ResourceFork::parse(bytes).ok()).map(Arc::new);
        self.forks.borrow_mut().insert(path.to_owned(), fork.clone());
        Ok(fork)
    }

    /// The data of a file, made whole: a System 7 sound is all resource, and a QuickTime movie that
    /// was never flattened has its header there.
    pub(super) fn completed(&self, path: &str, data: Arc<[u8]>) -> Result<Arc<[u8]>, FileError> {
        let tag = match data.is_empty() {
            true => b"snd ",
            false if lacks_movie_header(&data) => b"moov",
            false => return Ok(data),
        };
        let fork = self.fork_bytes(path)?.and_then(|bytes| ResourceFork::parse(bytes).ok());
        let resource = fork.and_then(|fork| fork.of_type(tag).next()?.bytes.clone().ok());
        Ok(match resource {
            Some(resource) => [&data[..], &resource].concat().into(),
            None => data,
        })
    }
}

/// Whether the atoms that a file starts with hold media, and nothing that describes it.
fn lacks_movie_header(data: &[u8]) -> bool {
    const SHORTEST_ATOM: usize = 8;
    let (mut rest, mut has_media) = (data, false);
    while let Some(tag) = rest.get(4..SHORTEST_ATOM) {
        match tag {
            b"moov" => return false,
            b"mdat" => has_media = true,
            b"free" | b"skip" | b"wide" => {}
            _ => break,
        }
        let length = Reader::big_endian(rest).u32().unwrap_or_default() as usize;
        rest = rest.get(length..).filter(|_| length >= SHORTEST_ATOM).unwrap_or_default();
    }
    has_media
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_media_without_a_header_needs_its_fork() {
        assert!(lacks_movie_header(b"\0\0\0\0mdat and so to the end"));
        assert!(!lacks_movie_header(b"\0\0\0\x09mdat.\0\0\0\x08moov"));
        assert!(!lacks_movie_header(b"RIFF\0\0\0\0WAVE"));
    }
}
