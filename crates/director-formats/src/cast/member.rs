//! What every member has, whatever its kind (`CASt`).

use std::sync::Arc;

use footlight_core::{Encoding, Reader};
use serde::{Deserialize, Serialize};

use super::Cast;
use crate::container::Container;
use crate::error::Within;
use crate::item_list::ItemList;
use crate::{Bytes, Chunk, Error, Result, Tag, Version};

const INFO_FLAGS: usize = 12;
const LINKED: u32 = 0x01;
const AUTO_HILITE: u32 = 0x02;
const PLAYS_ONCE: u32 = 0x10;
/// `the purgePriority` for each value of bits 2 and 3 of the flags.
const PURGE_PRIORITIES: [u8; 4] = [3, 0, 1, 2];

const SCRIPT_TEXT: usize = 0;
const NAME: usize = 1;
const FOLDER: usize = 2;
const FILE_NAME: usize = 3;
const UNIQUE_ID: usize = 15;
const MEDIA_FORMAT: usize = 16;
const CREATED: usize = 17;
const MODIFIED: usize = 18;
const MODIFIED_BY: usize = 19;
const COMMENTS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MemberKind {
    Bitmap,
    FilmLoop,
    Field,
    Palette,
    Picture,
    Sound,
    Button,
    Shape,
    /// A linked Director movie.
    Movie,
    DigitalVideo,
    Script(ScriptKind),
    /// The styled text of Director 5 and 6.
    RichText,
    Ole,
    Transition,
    /// Named as `the type` is: `text`, `flash`, `vectorShape`, `font`, `quickTimeMedia`...
    Xtra(String),
    /// A type number that no known version writes.
    Unknown(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ScriptKind {
    /// A frame script, sprite script or behaviour.
    Score,
    Movie,
    Parent,
}

impl MemberKind {
    fn read(code: u32, specific: &[u8]) -> Result<Self> {
        let mut specific = Reader::big_endian(specific);
        Ok(match code {
            1 => Self::Bitmap,
            2 => Self::FilmLoop,
            3 => Self::Field,
            4 => Self::Palette,
            5 => Self::Picture,
            6 => Self::Sound,
            7 => Self::Button,
            8 => Self::Shape,
            9 => Self::Movie,
            10 => Self::DigitalVideo,
            11 => Self::Script(match specific.u16()? {
                3 => ScriptKind::Movie,
                7 => ScriptKind::Parent,
                _ => ScriptKind::Score,
            }),
            12 => Self::RichText,
            13 => Self::Ole,
            14 => Self::Transition,
            15 => {
                let length = specific.u32()? as usize;
                Self::Xtra(Encoding::Windows1252.decode(specific.bytes(length)?))
            }
            code => Self::Unknown(code),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    pub number: u32,
    pub kind: MemberKind,
    pub name: String,
    /// The source of the member's script. Protected and compressed files have none.
    pub script_text: String,
    /// The [`id`](super::CompiledScript::id) of its compiled script.
    pub script_id: Option<u32>,
    /// The path of the file that holds its media, as the author's computer spelt it.
    pub linked_file: Option<String>,
    /// The format that it was imported from, such as `kMoaCfFormat_JPEG`.
    pub media_format: String,
    pub comments: String,
    /// What an Xtra knows it by, wherever it is moved.
    pub(super) unique_id: Option<[u8; 16]>,
    /// In seconds since 1970, and 0 before Director 8.
    pub created: u32,
    pub modified: u32,
    pub modified_by: String,
    /// A bitmap is inverted while it is pressed.
    pub auto_hilite: bool,
    /// So is one that has matte ink and a score script, as in Director 2.
    pub matte_hilites: bool,
    /// A sound repeats.
    pub sound_loops: bool,
    pub purge_priority: u8,
    /// The header that is particular to its kind, always big-endian. In Director 4 it starts
    /// after the type byte and `flags_of_version_4`.
    pub specific: Bytes,
    /// The byte between the type and the specific data in Director 4, and 0 in later versions.
    pub flags_of_version_4: u8,
    /// The version and character set of the file that the member is in.
    pub version: Version,
    pub encoding: Encoding,
    pub(super) container: Arc<Container>,
    pub(super) other_casts: Arc<[u16]>,
    pub(super) chunk: u32,
}

/// The parts of a `CASt` chunk, which Director 5 rearranged.
pub(super) struct Parts {
    pub code: u32,
    pub flags: u8,
    pub specific: Bytes,
    pub info: Bytes,
}

impl Parts {
    fn of_version_4(bytes: &Bytes) -> Result<Self> {
        let mut header = Reader::big_endian(bytes);
        let (length, info_length) = (usize::from(header.u16()?), header.u32()? as usize);
        let info = bytes.slice(header.position() + length, info_length)?;
        let code = header.u8()?.into();
        let flags = if length > 1 { header.u8()? } else { 0 };
        let specific = bytes.slice(header.position(), length.saturating_sub(2))?;
        Ok(Self { code, flags, specific, info })
    }

    fn of_later_versions(bytes: &Bytes) -> Result<Self> {
        let mut header = Reader::big_endian(bytes);
        let (code, info_length, length) = (header.u32()?, header.u32()?, header.u32()?);
        let info = bytes.slice(header.position(), info_length as usize)?;
        let specific = bytes.slice(header.position() + info.len(), length as usize)?;
        Ok(Self { code, flags: 0, specific, info })
    }
}

impl Member {
    pub(super) fn read(cast: &Cast, number: u32, chunk: u32) -> Result<Self> {
        let bytes = cast.container.bytes(chunk, b"CASt")?;
        let parts = if cast.version < Version::D5 {
            Parts::of_version_4(&bytes)?
        } else {
            Parts::of_later_versions(&bytes)?
        };
        Self::from_parts(cast, number, chunk, parts)
    }

    pub(super) fn from_parts(cast: &Cast, number: u32, chunk: u32, parts: Parts) -> Result<Self> {
        let mut member = Self {
            number,
            kind: MemberKind::read(parts.code, &parts.specific)?,
            name: String::new(),
            script_text: String::new(),
            script_id: None,
            linked_file: None,
            media_format: String::new(),
            comments: String::new(),
            unique_id: None,
            created: 0,
            modified: 0,
            modified_by: String::new(),
            auto_hilite: false,
            matte_hilites: false,
            sound_loops: false,
            purge_priority: PURGE_PRIORITIES[0],
            specific: parts.specific,
            flags_of_version_4: parts.flags,
            version: cast.version,
            encoding: cast.encoding,
            container: cast.container.clone(),
            other_casts: cast.other_casts.clone(),
            chunk,
        };
        if !parts.info.is_empty() {
            member.read_info(&ItemList::parse(&parts.info)?)?;
        }
        cast.buttons.convert(&mut member);
        Ok(member)
    }

    fn read_info(&mut self, info: &ItemList) -> Result<()> {
        let mut header = info.header.at(INFO_FLAGS);
        let flags = header.u32()?;
        let script_id = if self.version < Version::D4 { 0 } else { header.u32()? };
        self.script_id = (script_id != 0).then_some(script_id);
        self.auto_hilite = flags & AUTO_HILITE != 0;
        self.sound_loops = self.kind == MemberKind::Sound && flags & PLAYS_ONCE == 0;
        self.purge_priority = PURGE_PRIORITIES[(flags >> 2 & 3) as usize];
        // Director compiles past a zero in the middle of a script.
        let script_text = self.encoding.decode(info.item(SCRIPT_TEXT)?);
        self.script_text = script_text.trim_end_matches('\0').to_owned();
        self.name = info.pascal_text(NAME, self.encoding)?;
        self.media_format = info.text(MEDIA_FORMAT, self.encoding)?;
        self.comments = info.text(COMMENTS, self.encoding)?;
        self.unique_id = info.item(UNIQUE_ID)?.try_into().ok();
        self.created = Reader::big_endian(info.item(CREATED)?).u32().unwrap_or_default();
        self.modified = Reader::big_endian(info.item(MODIFIED)?).u32().unwrap_or_default();
        self.modified_by = info.text(MODIFIED_BY, self.encoding)?;
        // An imported member keeps the path that it came from, so the flag decides.
        let file_name = info.pascal_text(FILE_NAME, self.encoding)?;
        let always_linked = matches!(self.kind, MemberKind::Movie | MemberKind::DigitalVideo)
            || self.version < Version::D4
                && self.kind == MemberKind::Sound
                && self.sound().is_err();
        if (flags & LINKED != 0 || always_linked) && !file_name.is_empty() {
            let folder = info.pascal_text(FOLDER, self.encoding)?;
            self.linked_file = Some(join_path(&folder, &file_name));
        }
        Ok(())
    }

    /// The member's chunk with this tag, such as `BITD` or `STXT`.
    pub fn chunk(&self, tag: &[u8; 4]) -> Result<Option<Chunk>> {
        self.container.child_chunk(self.chunk, tag)
    }

    /// The tag and number of each chunk that the member has.
    pub fn children(&self) -> impl Iterator<Item = (Tag, u32)> {
        self.container.children(self.chunk)
    }

    /// The `castLib` number that a cast reference inside this member stands for, such as that of
    /// a bitmap's palette. `None` means the member's own cast.
    pub fn other_cast_lib(&self, stored: i16) -> Option<u16> {
        let index = u16::try_from(stored).ok()?;
        let listed = self.other_casts.get(usize::from(index)).copied();
        Some(listed.unwrap_or(index)).filter(|&cast_lib| cast_lib != 0)
    }

    /// What an Xtra stored after its name in the specific data.
    pub fn xtra_data(&self) -> Result<&[u8]> {
        self.read_specific(matches!(self.kind, MemberKind::Xtra(_)), "an Xtra", |mut specific| {
            let name_length = specific.u32()? as usize;
            specific.skip(name_length)?;
            let length = specific.u32()? as usize;
            Ok(specific.bytes(length)?)
        })
    }

    pub(crate) fn read_specific<'a, T>(
        &'a self,
        is_right_kind: bool,
        kind: &str,
        read: impl FnOnce(Reader<'a>) -> Result<T>,
    ) -> Result<T> {
        if !is_right_kind {
            return Err(Error::damaged(format!("member {} is not {kind}", self.number)));
        }
        read(Reader::big_endian(&self.specific)).within(format_args!("member {}", self.number))
    }
}

/// Joins with the separator that the folder is written in.
fn join_path(folder: &str, name: &str) -> String {
    let separator = ['\\', '/'].into_iter().find(|&separator| folder.contains(separator));
    let is_drive = folder.len() == 2 && folder.ends_with(':');
    let separator = separator.unwrap_or(if is_drive { '\\' } else { ':' });
    if folder.is_empty() || folder.ends_with(separator) {
        format!("{folder}{name}")
    } else {
        format!("{folder}{separator}{name}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_linked_path_keeps_its_platform_s_separator() {
        assert_eq!(join_path("Disk:Art", "a.pct"), "Disk:Art:a.pct");
        assert_eq!(join_path("C:\\Art\\", "a.bmp"), "C:\\Art\\a.bmp");
        assert_eq!(join_path("C:", "a.bmp"), "C:\\a.bmp");
        assert_eq!(join_path("", "a.bmp"), "a.bmp");
    }
}
