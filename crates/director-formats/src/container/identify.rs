//! Finding the movie in what the user handed over, or saying what it is instead.

use footlight_core::{ByteOrder, MacBinary};

use super::Bytes;
use crate::{Error, Result};

pub(crate) const DIRECTOR_3: &str = "a Director 2 or 3 movie";
pub(super) const PROJECTOR: &str = "a projector (a program with movies inside)";

/// Other kinds of file, by bytes at an offset.
const SIGNATURES: [(usize, &[u8], &str); 9] = [
    (0, b"PK\x03\x04", "a zip archive"),
    (0, b"PJ93", PROJECTOR),
    (0, b"PJ95", PROJECTOR),
    (0, b"PJ97", PROJECTOR),
    (0, b"PJ00", PROJECTOR),
    (0, b"PJ01", PROJECTOR),
    (8, b"RMMP", DIRECTOR_3),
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

/// The data fork of a MacBinary file. Any other file is returned as it is.
pub(super) fn unwrap_macbinary(file: Bytes) -> Result<Bytes> {
    let Some(wrapped) = MacBinary::parse(&file) else { return Ok(file) };
    if byte_order(wrapped.data_fork).is_some() {
        return Ok(file.slice(MacBinary::DATA_START, wrapped.data_fork.len())?);
    }
    Err(match &wrapped.file_type {
        [b'V', b'W', _, _] => Error::Unsupported(DIRECTOR_3),
        b"APPL" => Error::Unsupported("a Macintosh program, such as a projector"),
        _ => Error::NotDirector,
    })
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
        assert!(refusal(b"RIFF\0\0\0\0RMMP").contains("Director 2 or 3"));
    }

    #[test]
    fn a_file_that_ends_early_says_how_much_is_missing() {
        assert_eq!(refusal(b"XFIR\x08"), "the file is truncated: it has 5 of 12 bytes");
        assert_eq!(refusal(b"RIFX\0\0\0\x5CMV93"), "the file is truncated: it has 12 of 100 bytes");
    }
}
