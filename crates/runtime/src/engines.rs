//! The only place that knows which engines there are.

use std::rc::Rc;

use director::Player;
use footlight_core::{Engine, Fault, Files, Inventory, MemoryFiles, Settings};

/// A title could not be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
#[non_exhaustive]
pub struct OpenError {
    pub path: String,
    pub cause: String,
}

/// Opens the title at `path` among `files`. Nothing of it has run yet.
///
/// For a SCUMM game, `path` is its folder or any file in that.
pub fn open_files(
    files: Rc<dyn Files>,
    path: &str,
    settings: Settings,
) -> Result<Box<dyn Engine>, OpenError> {
    let failure = |cause: String| OpenError { path: path.to_owned(), cause };
    let not_a_movie = match Player::open(Rc::clone(&files), path, settings.clone()) {
        Ok(player) => return Ok(Box::new(player)),
        Err(_) if path.is_empty() => "this folder holds no Director movie or SCUMM game".to_owned(),
        Err(cause) => cause.to_string(),
    };
    if files.read(path).is_ok_and(|bytes| bytes.starts_with(b"RIFX") || bytes.starts_with(b"XFIR"))
    {
        return Err(failure(not_a_movie));
    }
    match scumm::Player::open(files, path, settings) {
        Ok(player) => Ok(Box::new(player)),
        Err(scumm::OpenError::NoGame) => Err(failure(not_a_movie)),
        Err(cause) => Err(failure(cause.to_string())),
    }
}

pub(crate) fn inventory_of(files: Rc<dyn Files>, path: &str) -> Option<Box<dyn Inventory>> {
    let is_movie = Player::open(Rc::clone(&files), path, Settings::default()).is_ok();
    let game = scumm::GameInventory::open(files, path).ok().filter(|_| !is_movie)?;
    Some(Box::new(game))
}

/// Opens an empty, looping Director movie whose movie script is `source`.
///
/// `version` is Director's, from 4 to 10. The error is a syntax error.
pub fn open_lingo(
    name: &str,
    source: &str,
    version: u8,
    settings: Settings,
) -> Result<Box<dyn Engine>, Fault> {
    let files = Rc::new(MemoryFiles::default());
    Ok(Box::new(Player::for_script(files, name, source, version, settings)?))
}

/// How much of a file [`is_start_movie`] looks at.
pub(crate) const HEADER_LENGTH: usize = 12;

/// Whether a title could start at this file. A cast cannot, nor can Director 4's shared cast,
/// which is a movie known by its name.
pub(crate) fn is_start_movie(name: &str, header: &[u8; HEADER_LENGTH]) -> bool {
    const SIGNATURES: [(&[u8], &[u8]); 4] =
        [(b"RIFX", b"MV93"), (b"XFIR", b"39VM"), (b"RIFX", b"FGDM"), (b"XFIR", b"MDGF")];
    const SHARED_CASTS: [&str; 2] = ["shared.dir", "shared.dxr"];
    SIGNATURES.iter().any(|(first, last)| header.starts_with(first) && header.ends_with(last))
        && !SHARED_CASTS.iter().any(|shared| name.eq_ignore_ascii_case(shared))
}
