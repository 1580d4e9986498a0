//! Containers, and Director's files.

use std::rc::Rc;

use containers::{Format, Page, Projector, Unwrapped, join};
use director::MovieInventory;
use director_formats::{DirectorFile, Score};
use footlight_core::{Encoding, Entry, Files, Inventory};

use super::{FILE, alone};

pub fn container(bytes: &[u8]) -> Option<()> {
    let files: Rc<dyn Files> = Rc::new(Unwrapped::new(alone(bytes)));
    match Format::of(&files, FILE).ok()? {
        Some(Format::Projector) => read_all(&*Projector::open(&files, FILE).ok()?.files, ""),
        Some(Format::Page) => drop(Page::read(&*files, FILE).ok()?),
        Some(format) => {
            format.sides(&files, FILE).ok()?.iter().for_each(|side| read_all(&*side.files, ""));
        }
        None => read_all(&*files, ""),
    }
    Some(())
}

fn read_all(files: &dyn Files, folder: &str) {
    for path in files.list(folder).unwrap_or_default().iter().map(|name| join(folder, name)) {
        match files.entry(&path) {
            Ok(Entry::Folder) => read_all(files, &path),
            _ => drop((files.read(&path), files.read_resource_fork(&path))),
        }
    }
}

pub fn chunks(bytes: &[u8]) -> Option<()> {
    let file = DirectorFile::open(bytes.to_vec()).ok()?;
    file.container().entries().for_each(|(id, ..)| drop(file.container().chunk(id)));
    Some(())
}

/// Decodes every member of a movie or a cast, whether or not playing would.
pub fn movie(bytes: &[u8]) -> Option<()> {
    let inventory = MovieInventory::new(Rc::new(Unwrapped::new(alone(bytes))), FILE);
    inventory.each_part(FILE, &mut |_| true);
    inventory.summary(&[FILE.to_owned()]).stage.map(drop)
}

pub fn score(bytes: &[u8]) -> Option<()> {
    let score = Score::parse(bytes, Encoding::MacRoman).ok()?;
    for frame in 0..=score.frame_count() + 1 {
        std::hint::black_box((score.main(frame), score.changed_channels(frame)));
        std::hint::black_box(score.sprites(frame).filter_map(|it| score.span(it.1.span?)).count());
    }
    Some(())
}
