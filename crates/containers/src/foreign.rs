//! Archives and installers that Footlight cannot open, and the tools that can.

use std::fmt;

use memchr::memmem;

use crate::blob::Blob;
use crate::names::split_extension;
use crate::{Result, has_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foreign {
    kind: &'static str,
    tool: &'static str,
}

const fn foreign(kind: &'static str, tool: &'static str) -> Foreign {
    Foreign { kind, tool }
}

const STUFFIT: Foreign = foreign("a StuffIt archive", "unar");
const RAR: Foreign = foreign("a RAR archive", "unar");
const SEVEN_ZIP: Foreign = foreign("a 7-Zip archive", "7z");
const CABINET: Foreign = foreign("a Microsoft cabinet", "cabextract");
const INSTALLSHIELD: Foreign = foreign("an InstallShield installer", "unshield");
const DISK_IMAGE: Foreign = foreign("a Mac OS X disk image", "7z");

/// By bytes at an offset.
const SIGNATURES: [(usize, &[u8], Foreign); 18] = [
    (0, b"SIT!", STUFFIT),
    (10, b"rLau", STUFFIT),
    (0, b"StuffIt (c)", STUFFIT),
    (0, b"StuffIt!", STUFFIT),
    (0, b"Rar!\x1A\x07", RAR),
    (0, b"7z\xBC\xAF\x27\x1C", SEVEN_ZIP),
    (0, b"MSCF\0\0\0\0", CABINET),
    (0, b"ISc(", INSTALLSHIELD),
    (0, b"\x13\x5D\x65\x8C", foreign("an InstallShield 3 archive", "unshieldv3")),
    (0, b"SVCT", foreign("an Installer VISE installer", "a Macintosh emulator")),
    (0, b"SZDD\x88\xF0", foreign("a compressed file of a Windows installer", "msexpand")),
    (2, b"-lh", foreign("an LHA archive", "unar")),
    (0, b"\x1F\x8B\x08", foreign("a gzip file", "gunzip")),
    (0, b"BZh9", foreign("a bzip2 file", "bunzip2")),
    (0, b"\xFD7zXZ\0", foreign("an xz file", "unxz")),
    (257, b"ustar", foreign("a tar archive", "tar")),
    (0, b"MComprHD", foreign("a CHD disc image", "chdman extractcd")),
    (0, b"ECM\0", foreign("an ECM disc image", "unecm")),
];

/// Signatures that are too short, or too common, to go by without the extension.
const WITH_EXTENSIONS: [(&str, &[u8], Foreign); 4] = [
    ("cpt", b"\x01", foreign("a Compact Pro archive", "unar")),
    ("sea", b"\x01", foreign("a Compact Pro archive", "unar")),
    ("arj", b"\x60\xEA", foreign("an ARJ archive", "unar")),
    ("msi", b"\xD0\xCF\x11\xE0", foreign("a Windows Installer package", "msiextract")),
];

/// Found anywhere near the start of a Windows program.
const PROGRAMS: [(&[u8], Foreign); 7] = [
    (b"InstallShield", INSTALLSHIELD),
    (b"Inno Setup", foreign("an Inno Setup installer", "innoextract")),
    (b"NullsoftInst", foreign("a Nullsoft installer", "7z")),
    (b"WiseMain", foreign("a Wise installer", "rewise")),
    (b"Rar!\x1A\x07", RAR),
    (b"7z\xBC\xAF\x27\x1C", SEVEN_ZIP),
    (b"MSCF\0\0\0\0", CABINET),
];
const PROGRAM_LENGTH: usize = 1 << 20;
const DISK_IMAGE_TRAILER: u64 = 512;

impl Foreign {
    pub(crate) fn of(file: &Blob, head: &[u8], path: &str) -> Result<Option<Self>> {
        if head.starts_with(b"MZ") {
            let program = file.read_up_to(0, PROGRAM_LENGTH)?;
            let found = PROGRAMS.iter().find(|(mark, _)| memmem::find(&program, mark).is_some());
            return Ok(found.map(|&(_, foreign)| foreign));
        }
        let (_, extension) = split_extension(path);
        let trailer = file.len().saturating_sub(DISK_IMAGE_TRAILER);
        if extension == "dmg" && file.has_at(trailer, b"koly")? {
            return Ok(Some(DISK_IMAGE));
        }
        let signed = SIGNATURES.iter().find(|(offset, mark, _)| has_at(head, *offset, mark));
        let named = WITH_EXTENSIONS
            .iter()
            .find(|(ending, mark, _)| *ending == extension && head.starts_with(mark));
        Ok(signed.map(|entry| entry.2).or(named.map(|entry| entry.2)))
    }
}

impl fmt::Display for Foreign {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, which Footlight cannot open: unpack it with {}", self.kind, self.tool)
    }
}
