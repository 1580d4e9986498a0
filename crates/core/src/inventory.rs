//! What a title holds and needs, for those who catalogue it or take it apart.

use crate::Picture;

/// A title's files, looked into without playing them.
pub trait Inventory {
    /// The paths of the files that it can look into, the title's first file first.
    fn files(&self, reach: Reach) -> Vec<String>;

    /// What these of its [`Inventory::files`] hold between them.
    fn summary(&self, files: &[String]) -> Summary;

    /// Decodes each part of a file in turn, for as long as `take` answers true.
    fn each_part(&self, file: &str, take: &mut dyn FnMut(Part) -> bool);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The first file, and those that it is seen to lead to.
    Linked,
    /// Whatever else is in the title's folder too.
    Everything,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The kind of computer that the first file was made on.
    pub platform: Option<&'static str>,
    /// Its width and height.
    pub stage: Option<[u32; 2]>,
    pub frames: Option<u32>,
    /// The first file's casts, each with its number of members if it could be opened.
    pub casts: Vec<(String, Option<usize>)>,
    /// How many things there are of each kind, such as `("rooms", 4)`.
    pub counts: Vec<(String, usize)>,
    /// In the order of their kinds.
    pub needs: Vec<Need>,
    /// What could not be read, each with its place.
    pub damage: Vec<String>,
}

/// Something that a title uses and does not itself define.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    pub kind: NeedKind,
    pub name: String,
    pub status: NeedStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NeedKind {
    Xtra,
    XObject,
    Movie,
    Cast,
    File,
    Font,
    /// A kind of member.
    Medium,
    /// A name of the scripting language.
    Name,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NeedStatus {
    /// The title brings it.
    Present,
    /// Footlight has it.
    Supported,
    /// Footlight uses something like it.
    Substituted,
    /// Footlight has only part of it.
    Partial,
    /// It should be among the title's files, and is not.
    Missing,
    /// Footlight lacks it.
    Unsupported,
    /// It is neither the title's nor the engine's. It may be an extension's.
    Undefined,
}

/// One picture, sound or script of a title.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its folders and then its name, with no extension. The title chose them: they are not safe.
    pub path: Vec<String>,
    /// Or why it cannot be read.
    pub contents: Result<Contents, String>,
}

#[derive(Clone, Debug)]
pub enum Contents {
    Picture(Picture),
    /// The channels' samples come in turn.
    Sound {
        hertz: u32,
        channels: u16,
        samples: Vec<i16>,
    },
    /// Lines end in `\n`.
    Text {
        extension: &'static str,
        text: String,
    },
    /// A file in a format of its own.
    Bytes {
        extension: &'static str,
        bytes: Vec<u8>,
    },
}
