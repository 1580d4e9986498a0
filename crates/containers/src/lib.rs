//! What titles come wrapped in: archives, disc images, Macintosh wrappers, projectors and pages.
//!
//! Each is read in place from one [`Files`] and gives another, so they nest in any order.

mod blob;
mod disc;
mod foreign;
mod inflate;
mod mac;
mod mounts;
mod names;
mod page;
mod projector;
mod tree;
mod zip;

use std::rc::Rc;

pub use disc::cue::files_of_cue_sheet;
use footlight_core::{FileError, Files};
pub use foreign::Foreign;
pub use mac::Unwrapped;
pub use mounts::Mounts;
pub use names::{composed, join, split_extension, split_path};
pub use page::{Embedding, Page};
pub use projector::Projector;

use crate::blob::Blob;

type Result<T> = std::result::Result<T, FileError>;

/// How much of its start tells what a file is.
const HEAD_LENGTH: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Zip,
    DiscImage,
    CueSheet,
    Projector,
    Page,
    Foreign(Foreign),
}

/// The files of an archive, or of one of a disc's file systems.
#[derive(Clone)]
pub struct Side {
    /// Such as "zip archive".
    pub kind: &'static str,
    /// Only a disc has one.
    pub label: Option<String>,
    pub files: Rc<dyn Files>,
    /// A disc's audio tracks, as WAV files.
    pub audio: Option<Rc<dyn Files>>,
}

impl Format {
    /// What the file at `path` is, by its contents.
    pub fn of(files: &Rc<dyn Files>, path: &str) -> Result<Option<Self>> {
        let file = Blob::of_file(files, path)?;
        let head = file.read_up_to(0, HEAD_LENGTH)?;
        let is_program = head.starts_with(b"MZ");
        Ok(if projector::is_projector(&**files, path, &file, &head)? {
            Some(Self::Projector)
        } else if head.starts_with(b"PK") && zip::is_signature(&head)
            || is_program && zip::has_directory(&file)?
        {
            Some(Self::Zip)
        } else if disc::is_image(&file, &head)? {
            Some(Self::DiscImage)
        } else if let Some(foreign) = Foreign::of(&file, &head, path)? {
            Some(Self::Foreign(foreign))
        } else if disc::cue::is_sheet(&head) {
            Some(Self::CueSheet)
        } else {
            page::is_page(&head).then_some(Self::Page)
        })
    }

    /// What an archive or a disc holds. A hybrid disc has two sides, of which Windows's is first.
    /// The other formats have none.
    pub fn sides(self, files: &Rc<dyn Files>, path: &str) -> Result<Vec<Side>> {
        match self {
            Self::Zip => {
                let files = Rc::new(zip::read(&Blob::of_file(files, path)?)?);
                Ok(vec![Side { kind: "zip archive", label: None, files, audio: None }])
            }
            Self::DiscImage => disc::sides(&Blob::of_file(files, path)?),
            Self::CueSheet => disc::cue::sides(files, path),
            Self::Projector | Self::Page | Self::Foreign(_) => Ok(Vec::new()),
        }
    }
}

fn unreadable(cause: impl Into<String>) -> FileError {
    FileError::Unreadable(cause.into())
}

fn has_at(bytes: &[u8], offset: usize, signature: &[u8]) -> bool {
    bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
}
