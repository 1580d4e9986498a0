//! Finding the movie in what the user handed over, or saying what it is instead.

use std::ops::Range;

use footlight_core::{ByteOrder, MacBinary};

use super::{Bytes, ResourceFork};
use crate::{Error, Result};

pub(super) const PROJECTOR: &str = "a projector (a program with movies inside)";

/// Other kinds of file, by bytes at an offset.
const SIGNATURES: [(usize, &[u8], &str); 8] = [
    (0, b"PK\x03\x04", "a zip archive"),
    (0, b"PJ93", PROJECTOR),
    (0, b"PJ95", PROJECTOR),
    (0, b"PJ97", PROJECTOR),
    (0, b"PJ00", PROJECTOR),
    (0, b"PJ01", PROJECTOR),
    (0, b"SIT!", "a StuffIt archive"),
    (0x8001, b"CD001", "a disc image"),
];

/// The byte order of the container that starts here, if one does.
pub(super) fn byte_order(bytes: &[u8]) -> Option<ByteOrder> {
    match bytes.first_chunk()? {
        b"RIFX" => Some(ByteOrder::Big),
        b"XFIR" => Some(ByteOrder::Little),
        _ => None,
    }
}

/// The halves of a Macintosh file. Any other file is all data.
pub(super) struct Forks {
    pub data: Bytes,
    pub resource: Option<Bytes>,
    /// Known only from MacBinary.
    file_type: Option<[u8; 4]>,
}

impl Forks {
    pub fn of(file: Bytes, resource: Option<Bytes>) -> Result<Self> {
        let resource = resource.filter(|fork| !fork.is_empty());
        if resource.is_none() && ResourceFork::is_plausible(&file) {
            return Ok(Self { data: Bytes::default(), resource: Some(file), file_type: None });
        }
        let Some(wrapped) = MacBinary::parse(&file) else {
            return Ok(Self { data: file, resource, file_type: None });
        };
        let own = wrapped_resource_fork(&file).map(|range| file.slice(range.start, range.len()));
        Ok(Self {
            data: file.slice(MacBinary::DATA_START, wrapped.data_fork.len())?,
            resource: own.transpose()?.or(resource),
            file_type: Some(wrapped.file_type),
        })
    }

    /// The error for forks that hold no movie.
    pub fn refusal(&self) -> Error {
        match &self.file_type {
            Some([b'A', b'P', b'P', b'L']) => {
                Error::Unsupported("a Macintosh program, such as a projector")
            }
            None if self.resource.is_none() || !self.data.is_empty() => what_else(&self.data),
            _ => Error::NotDirector,
        }
    }
}

/// Where the resource fork of a MacBinary file is, if it has one: in the blocks after its data.
pub(super) fn wrapped_resource_fork(file: &[u8]) -> Option<Range<usize>> {
    let data = MacBinary::parse(file)?.data_fork;
    let start = (MacBinary::DATA_START + data.len()).next_multiple_of(MacBinary::DATA_START);
    Some(start..file.len()).filter(|range| !range.is_empty())
}

/// The error for a file that does not start with a container.
pub(super) fn what_else(file: &[u8]) -> Error {
    if file.is_empty() {
        return Error::Empty;
    }
    if file.starts_with(b"MZ") || file.starts_with(b"Joy!peff") {
        let has_movie = file.windows(4).any(|window| byte_order(window).is_some());
        return if has_movie { Error::Unsupported(PROJECTOR) } else { Error::NotDirector };
    }
    SIGNATURES
        .iter()
        .find(|(offset, signature, _)| {
            file.get(*offset..).is_some_and(|at| at.starts_with(signature))
        })
        .map_or(Error::NotDirector, |(_, _, kind)| Error::Unsupported(kind))
}

#[cfg(test)]
mod tests {
    use crate::DirectorFile;

    fn refusal(bytes: &[u8]) -> String {
        DirectorFile::open(bytes.to_vec()).unwrap_err().to_string()
    }

    #[test]
    fn other_files_are_named() {
        assert_eq!(refusal(b""), "the file is empty");
        assert_eq!(refusal(b"<html></html>"), "not a Director file");
        assert_eq!(refusal(b"RIFX\0\0\0\x04WAVE"), "not a Director file");
        assert_eq!(refusal(b"MZ and no movie"), "not a Director file");
        assert_eq!(refusal(b"PK\x03\x04"), "the file is a zip archive, which is not supported");
        assert!(refusal(b"MZ and then XFIR").contains("a projector"));
    }

    #[test]
    fn a_file_that_ends_early_says_how_much_is_missing() {
        assert_eq!(refusal(b"XFIR\x08"), "the file is truncated: it has 5 of 12 bytes");
        assert_eq!(refusal(b"RIFX\0\0\0\x5CMV93"), "the file is truncated: it has 12 of 100 bytes");
    }
}
