//! The projectors of Director 2 and 3.

use director_formats::ResourceFork;
use footlight_core::{ByteOrder, Reader};

use super::{Contents, trailer};
use crate::blob::Blob;
use crate::names::System;
use crate::{HEAD_LENGTH, Result};

/// The last four bytes point to a list of movies, which those that are inside then follow.
pub(super) fn windows(file: &Blob, head: &[u8]) -> Result<Option<Contents>> {
    if !head.starts_with(b"MZ") {
        return Ok(None);
    }
    let start = trailer(file)?;
    let list = file.read_up_to(start, 4 * HEAD_LENGTH)?;
    let mut list = Reader::new(&list, ByteOrder::Little);
    let Some(movies) = windows_list(&mut list) else { return Ok(None) };
    let (mut contents, mut next) = (Contents::default(), start + list.position() as u64);
    for (name, length) in movies {
        if length > 0 && file.has_at(next, b"RIFF")? {
            contents.tree.add_file("", &name, file.slice_up_to(next, length))?;
            next += length;
        } else if !name.to_lowercase().ends_with(".mmm") {
            return Ok(None);
        }
        contents.movies.push(name);
    }
    Ok(Some(contents))
}

fn windows_list(list: &mut Reader) -> Option<Vec<(String, u64)>> {
    const OPTIONS_LENGTH: usize = 5;
    let count = list.u16().ok().filter(|&count| count > 0)?;
    list.skip(OPTIONS_LENGTH).ok()?;
    let entry = |_| {
        let (length, name) = (list.u32().ok()?, list.pascal_bytes().ok()?);
        let _folder = list.pascal_bytes().ok()?;
        Some((System::Windows.decode(name), length.into()))
    };
    (0..count).map(entry).collect()
}

/// One that names movies beside it. One that holds a movie is opened as that movie.
pub(super) fn macintosh(fork: &ResourceFork) -> Option<Contents> {
    let has = |tag: &[u8; 4]| fork.of_type(tag).next().is_some();
    if !has(b"VWst") || has(b"VWCF") {
        return None;
    }
    let names = fork.get(b"STR#", 0)?.bytes.as_ref().ok()?;
    let mut names = Reader::big_endian(names);
    let movies = (0..names.u16().ok()?).map(|_| {
        let path = System::Macintosh.decode(names.pascal_bytes().ok()?);
        path.rsplit(':').next().map(str::to_owned)
    });
    Some(Contents { movies: movies.collect::<Option<_>>()?, ..Contents::default() })
}

#[cfg(test)]
mod tests {
    use footlight_core::Files;

    use super::*;

    #[test]
    fn a_windows_projector_lists_movies_inside_it_and_beside_it() {
        let list: &[u8] = b"\x02\0opts.\x05\0\0\0\x05A.MMM\x03C:\\\0\0\0\0\x05B.MMM\0";
        let program = [b"MZ", list, b"RIFFa", b"\x02\0\0\0"].concat();
        let contents = windows(&program.into(), b"MZ").unwrap().unwrap();
        assert_eq!(contents.movies, ["A.MMM", "B.MMM"]);
        assert_eq!(contents.tree.list("").unwrap(), ["A.MMM"]);
        assert_eq!(*contents.tree.read("A.MMM").unwrap(), *b"RIFFa");
    }
}
