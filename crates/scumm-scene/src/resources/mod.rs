//! A game's files. Nothing here ever changes: each part is decoded when it is first asked for.

mod block;
mod charset;
mod costume;
mod detect;
mod image;
mod index;
mod object;
mod room;
mod strip;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use footlight_core::{Files, find_path};

pub use block::Block;
pub use charset::{Charset, Glyph};
pub use costume::{Cel, Costume};
pub(crate) use costume::{Command, Cue, LIMBS};
pub use detect::{Title, find_index};
pub use image::{Bitmap, Image};
pub use index::{InitialObject, Limits};
pub use object::Object;
pub use room::{Cycle, Room};
pub(crate) use strip::STRIP_WIDTH;

use crate::{Error, Kind};
use block::HEADER_SIZE;
use index::{Index, Place};

/// Every byte of both files is XORed with this.
const KEY: u8 = 0x69;

type Lazy<T> = OnceLock<Result<Box<T>, Error>>;

pub struct Game {
    stem: String,
    index: Index,
    data: Block,
    /// With each, the offset of its tag.
    rooms: BTreeMap<u8, (usize, Lazy<Room>)>,
    costumes: Vec<Lazy<Costume>>,
    charsets: Vec<Lazy<Charset>>,
}

impl Game {
    /// `path` is the game's folder (which may be the empty path), or any file in it.
    pub fn open(files: &dyn Files, path: &str) -> Result<Self, Error> {
        const INDEX_TAGS: [&[u8]; 3] = [b"RNAM", b"MAXS", b"DROO"];
        let stem = detect::find_stem(files, path)?;
        let index = decrypt(files, format!("{stem}.000"), None)?;
        let is_named = Title::of_stem(file_name(&stem)) != Title::Other;
        if !is_named && !INDEX_TAGS.contains(&index.tag()) {
            return Err(Error::NoGame);
        }
        let index = Index::read(&index)?;
        let data = decrypt(files, format!("{stem}.001"), Some(0))?;
        let offsets = data.clone().expecting("LECF")?.block_at(HEADER_SIZE)?.expecting("LOFF")?;
        let rooms = offsets.parse(|reader| {
            (0..reader.u8()?)
                .map(|_| Ok((reader.u8()?, (reader.u32()? as usize, Lazy::new()))))
                .collect()
        })?;
        let costumes = index.costumes.iter().map(|_| Lazy::new()).collect();
        let charsets = index.charsets.iter().map(|_| Lazy::new()).collect();
        Ok(Self { stem, index, data, rooms, costumes, charsets })
    }

    pub fn title(&self) -> Title {
        Title::of_stem(self.stem())
    }

    /// The name of the game's files, without the extension.
    pub fn stem(&self) -> &str {
        file_name(&self.stem)
    }

    /// The folder that holds them.
    pub fn folder(&self) -> &str {
        self.stem.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn limits(&self) -> Limits {
        self.index.limits
    }

    /// By object number.
    pub fn initial_objects(&self) -> &[InitialObject] {
        &self.index.objects
    }

    pub fn room_name(&self, room: u8) -> Option<&str> {
        self.index.room_names.get(&room).map(String::as_str)
    }

    /// The numbers of all the resources of a kind.
    pub fn numbers(&self, kind: Kind) -> Vec<u16> {
        if kind == Kind::Room {
            return self.rooms.keys().map(|&room| room.into()).collect();
        }
        let listed = (0..=u16::MAX).take(self.directory(kind).len());
        listed.filter(|&number| self.place(kind, number).is_some()).collect()
    }

    pub fn room(&self, number: u8) -> Result<&Room, Error> {
        let missing = Error::Missing { kind: Kind::Room, number: number.into() };
        let (offset, room) = self.rooms.get(&number).ok_or(missing)?;
        cached(room, || {
            Room::read(&self.data.in_room(number).block_at(*offset)?.expecting("ROOM")?)
        })
    }

    /// A global script. All its bytes are code.
    pub fn script(&self, number: u16) -> Result<Block, Error> {
        Ok(self.resource(Kind::Script, number, "SCRP")?.after(HEADER_SIZE))
    }

    /// A whole `SOUN` block.
    pub fn sound(&self, number: u16) -> Result<Block, Error> {
        self.resource(Kind::Sound, number, "SOUN")
    }

    pub fn costume(&self, number: u16) -> Result<&Costume, Error> {
        let kind = Kind::Costume;
        let costume = self.costumes.get(usize::from(number)).ok_or(Error::Missing { kind, number });
        cached(costume?, || Costume::read(self.resource(kind, number, "COST")?))
    }

    pub fn charset(&self, number: u8) -> Result<&Charset, Error> {
        let (kind, number) = (Kind::Charset, u16::from(number));
        let charset = self.charsets.get(usize::from(number)).ok_or(Error::Missing { kind, number });
        cached(charset?, || Charset::read(self.resource(kind, number, "CHAR")?))
    }

    fn directory(&self, kind: Kind) -> &[Place] {
        match kind {
            Kind::Room => &[],
            Kind::Script => &self.index.scripts,
            Kind::Sound => &self.index.sounds,
            Kind::Costume => &self.index.costumes,
            Kind::Charset => &self.index.charsets,
        }
    }

    /// A resource's room, and its offset in the file.
    fn place(&self, kind: Kind, number: u16) -> Option<(u8, usize)> {
        let &(room, offset) = self.directory(kind).get(usize::from(number))?;
        let (start, _) = self.rooms.get(&room)?;
        (offset != 0 && offset != u32::MAX).then(|| (room, start.saturating_add(offset as usize)))
    }

    fn resource(&self, kind: Kind, number: u16, tag: &str) -> Result<Block, Error> {
        let (room, offset) = self.place(kind, number).ok_or(Error::Missing { kind, number })?;
        self.data.in_room(room).block_at(offset)?.expecting(tag)
    }
}

fn cached<T>(cell: &Lazy<T>, read: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
    cell.get_or_init(|| read().map(Box::new)).as_deref().map_err(Error::clone)
}

fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

fn decrypt(files: &dyn Files, name: String, room: Option<u8>) -> Result<Block, Error> {
    let parts: Vec<&str> = name.split('/').collect();
    match find_path(files, &parts).and_then(|path| files.read(&path)) {
        Ok(bytes) => Ok(Block::file(bytes.iter().map(|byte| byte ^ KEY).collect(), room)),
        Err(cause) => Err(Error::File { name, cause }),
    }
}
