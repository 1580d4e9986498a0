//! `info` and `export`, which look into a title without playing it.

mod export;
mod info;

use std::path::Path;

use footlight_runtime::{Inventory, Reach, Title};

pub use self::export::export;
pub use self::info::info;
use crate::failure::Failure;

/// A movie that is named stands for itself, and not for its neighbours.
fn reach(path: &Path, title: &Title) -> Reach {
    let name = title.path.rsplit('/').next().unwrap_or_default();
    let is_first_file = title.wrappings.is_empty() || path.file_name().is_some_and(|it| it == name);
    if is_first_file && !path.is_dir() { Reach::Linked } else { Reach::Everything }
}

fn inventory(path: &Path, title: &Title) -> Result<Box<dyn Inventory>, Failure> {
    let unreadable = || Failure::Unreadable(format!("{}: it cannot be read", path.display()));
    title.inventory().ok_or_else(unreadable)
}
