//! What a title holds, for those who catalogue it or take it apart.

use crate::{AudioFrame, Picture};

/// One picture, sound or script of a title.
#[derive(Clone, Debug)]
pub struct Part {
    /// A relative path with `/` and no extension, made of nothing that the title chose.
    pub name: String,
    /// Or why it cannot be read.
    pub contents: Result<Contents, String>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Contents {
    Picture(Picture),
    Sound(Vec<AudioFrame>),
    Text(String),
}

/// A title's files, looked into without playing them.
pub trait Inventory {
    /// How many things of each kind it has, such as `("rooms", 4)`.
    fn counts(&self) -> Vec<(&'static str, usize)>;

    /// Decodes each part in turn, for as long as `take` answers true.
    fn each_part(&self, take: &mut dyn FnMut(Part) -> bool);
}
