//! Projectors: Director's player as a program, with movies and casts packed into it.
//!
//! Only their directories are read. The machine code is of no interest.

mod bundle;
mod early;

use std::rc::Rc;

use director_formats::ResourceFork;
use footlight_core::{ByteOrder, FileError, Files, Platform, Reader};
use memchr::memmem;

use self::bundle::Riff;
use crate::blob::Blob;
use crate::names::System;
use crate::tree::Tree;
use crate::{Result, unreadable};

/// How programs start: Windows, PowerPC, and Mach-O for one processor or several.
const PROGRAMS: [&[u8]; 5] =
    [b"MZ", b"Joy!peff", b"\xFE\xED\xFA\xCE", b"\xCE\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];
/// More than any player's machine code.
const MOST_BYTES_SEARCHED: u64 = 24 << 20;
const HEADER_LENGTH: usize = 36;

pub struct Projector {
    pub platform: Platform,
    pub is_16_bit: bool,
    /// The movies and casts inside it, each under the last part of its author's path.
    pub files: Rc<dyn Files>,
    /// The movies in the order of play. Those of Director 3 may be files beside it.
    pub movies: Vec<String>,
    /// Whether each movie is followed by the next, or the others wait to be asked for.
    pub plays_every_movie: bool,
}

#[derive(Default)]
struct Contents {
    tree: Tree,
    movies: Vec<String>,
}

pub(crate) fn is_projector(
    files: &dyn Files,
    path: &str,
    file: &Blob,
    head: &[u8],
) -> Result<bool> {
    if head.is_empty() {
        return Ok(resource_fork(files, path)?.as_ref().and_then(early::macintosh).is_some());
    }
    Ok(Header::find(file, head)?.is_some()
        || early::windows(file, head)?.is_some()
        || search_for_bundle(file, head)?.is_some())
}

impl Projector {
    pub fn open(files: &Rc<dyn Files>, path: &str) -> Result<Self> {
        let file = Blob::of_file(files, path)?;
        let head = file.read_up_to(0, crate::HEAD_LENGTH)?;
        let is_windows = head.starts_with(b"MZ");
        let (platform, system, fork) = if is_windows {
            (Platform::Windows, System::Windows, None)
        } else {
            (Platform::Mac, System::Macintosh, resource_fork(&**files, path)?)
        };
        let new = |Contents { tree, movies }, plays_every_movie| {
            let (is_16_bit, files) = (is_windows && is_16_bit(&head), Rc::new(tree));
            Ok(Self { platform, is_16_bit, files, movies, plays_every_movie })
        };

        let header = Header::find(&file, &head)?;
        let pointed = header.as_ref().map(|header| header.bundle(&file)).transpose()?.flatten();
        let bundle = if pointed.is_some() { pointed } else { search_for_bundle(&file, &head)? };
        if let Some(bundle) = bundle {
            let by_resource =
                || Some(fork.as_ref()?.get(b"PJst", 0)?.bytes.as_ref().ok()?.get(3)? & 1 != 0);
            let by_header = header.and_then(|header| header.plays_every_movie(platform));
            return new(
                bundle::read(&bundle, system)?,
                by_header.or_else(by_resource) == Some(true),
            );
        }
        match early::windows(&file, &head)?.or_else(|| early::macintosh(fork.as_ref()?)) {
            Some(contents) => new(contents, true),
            None if header.is_some_and(|header| header.is_bare()) => {
                new(Contents::default(), false)
            }
            None => Err(unreadable("the projector's movies are missing, so it may be truncated")),
        }
    }

    pub fn kind(&self) -> &'static str {
        match self.platform {
            Platform::Mac => "Macintosh projector",
            Platform::Windows if self.is_16_bit => "16-bit Windows projector",
            Platform::Windows => "32-bit Windows projector",
        }
    }
}

fn resource_fork(files: &dyn Files, path: &str) -> Result<Option<ResourceFork>> {
    match files.read_resource_fork(path) {
        Err(FileError::NotYet) => Err(FileError::NotYet),
        fork => Ok(fork.ok().and_then(|fork| ResourceFork::parse(fork).ok())),
    }
}

fn is_16_bit(head: &[u8]) -> bool {
    let second_header = Reader::new(head, ByteOrder::Little).at(0x3C).u32();
    !second_header.is_ok_and(|at| crate::has_at(head, at as usize, b"PE"))
}

/// What a Macintosh projector starts with, and the last four bytes of a Windows one point to.
struct Header {
    /// The year in its signature: `93`, `95`, `97`, `00` or `01`.
    year: [u8; 2],
    bytes: Vec<u8>,
    order: ByteOrder,
}

impl Header {
    fn find(file: &Blob, head: &[u8]) -> Result<Option<Self>> {
        let (start, order) = if head.starts_with(b"MZ") {
            (trailer(file)?, ByteOrder::Little)
        } else {
            (0, ByteOrder::Big)
        };
        let bytes = file.read_up_to(start, HEADER_LENGTH)?;
        let year = match bytes[..] {
            [b'P', b'J', tens, ones, ..] | [ones, tens, b'J', b'P', ..] => [tens, ones],
            _ => return Ok(None),
        };
        Ok(matches!(&year, b"93" | b"95" | b"97" | b"00" | b"01").then_some(Self {
            year,
            bytes,
            order,
        }))
    }

    fn field(&self, at: usize) -> Option<u32> {
        Reader::new(&self.bytes, self.order).at(at).u32().ok()
    }

    /// Such a one is told what to play by its `.ini` file.
    fn is_bare(&self) -> bool {
        self.field(4) == Some(0)
    }

    fn bundle(&self, file: &Blob) -> Result<Option<Riff>> {
        let Some(start) = self.field(4) else { return Ok(None) };
        Ok(Riff::at(file, start.into())?.filter(Riff::is_bundle))
    }

    /// Before Director 7 a Macintosh projector has its options in a resource.
    fn plays_every_movie(&self, platform: Platform) -> Option<bool> {
        let options = match (&self.year, platform) {
            (b"00" | b"01", _) => 8,
            (_, Platform::Mac) => return None,
            (b"93", _) => 32,
            _ => 12,
        };
        Some(self.field(options)? & 1 != 0)
    }
}

fn trailer(file: &Blob) -> Result<u64> {
    let bytes = file.read_up_to(file.len().saturating_sub(4), 4)?;
    Ok(Reader::new(&bytes, ByteOrder::Little).u32().unwrap_or(u32::MAX).into())
}

/// A 68000 projector is nothing but its bundle. Those for Mac OS X have no header, and a signature
/// or padding can hide the pointer to a Windows one's.
fn search_for_bundle(file: &Blob, head: &[u8]) -> Result<Option<Riff>> {
    const STEP: usize = 1 << 20;
    const FORM: usize = 8;
    if head.starts_with(b"RIFX") || head.starts_with(b"XFIR") {
        return Ok(Riff::at(file, 0)?.filter(Riff::is_bundle));
    }
    let has_header = head.starts_with(b"PJ") || crate::has_at(head, 2, b"JP");
    if !has_header && !PROGRAMS.iter().any(|start| head.starts_with(start)) {
        return Ok(None);
    }
    for offset in (0..file.len().min(MOST_BYTES_SEARCHED)).step_by(STEP) {
        let window = file.read_up_to(offset, STEP + 2 * FORM)?;
        let found = [b"APPLimap", b"LPPApami"].map(|mark| memmem::find_iter(&window, mark));
        for at in found.into_iter().flatten().filter_map(|at| at.checked_sub(FORM)) {
            if let Some(bundle) = Riff::at(file, offset + at as u64)? {
                return Ok(Some(bundle));
            }
        }
    }
    Ok(None)
}
