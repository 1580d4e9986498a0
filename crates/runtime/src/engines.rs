//! The only place that knows which engines there are.

use std::rc::Rc;

use director::Player;
use footlight_core::{Engine, Fault, FileError, Files, Inventory, MemoryFiles, Settings};
use serde::{Deserialize, Serialize};

use crate::title::OpenError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EngineKind {
    Director,
    Scumm,
}

impl EngineKind {
    pub(crate) fn start(
        self,
        files: Rc<dyn Files>,
        path: &str,
        settings: Settings,
    ) -> Result<Box<dyn Engine>, OpenError> {
        match self {
            Self::Director => match Player::open(files, path, settings) {
                Ok(player) => Ok(Box::new(player)),
                Err(cause) => Err(OpenError {
                    is_not_yet: cause == director::OpenError::File(FileError::NotYet),
                    ..OpenError::new(path, cause)
                }),
            },
            Self::Scumm => match scumm::Player::open(files, path, settings) {
                Ok(player) => Ok(Box::new(player)),
                Err(cause) => Err(OpenError {
                    is_not_yet: matches!(
                        cause,
                        scumm::OpenError::File { cause: FileError::NotYet, .. }
                    ),
                    ..OpenError::new(path, cause)
                }),
            },
        }
    }

    pub(crate) fn inventory(self, files: Rc<dyn Files>, path: &str) -> Option<Box<dyn Inventory>> {
        match self {
            Self::Director => Some(Box::new(director::MovieInventory::new(files, path))),
            Self::Scumm => Some(Box::new(scumm::GameInventory::open(files, path).ok()?)),
        }
    }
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
