//! A title's movies and casts, looked into without playing them.

mod links;
mod members;
mod names;
mod score;
mod summary;

use std::collections::BTreeSet;
use std::rc::Rc;

use director_formats::container::is_early_movie;
use director_formats::{DirectorFile, MemberId};
use footlight_core::{Entry, Files, Inventory, Part, Reach, Summary};

use crate::OpenError;
use crate::title::Title;
use members::Exporter;

/// A folder's links may lead in a circle, or over a whole computer.
const DEEPEST_FOLDER: usize = 16;
const MOST_ENTRIES: usize = 100_000;

pub struct MovieInventory {
    files: Rc<dyn Files>,
    title: Title,
    start: String,
}

impl MovieInventory {
    pub fn new(files: Rc<dyn Files>, start: &str) -> Self {
        Self { title: Title::new(files.clone()), files, start: start.to_owned() }
    }

    /// The media and the script of one member of a cast that is in `file`.
    pub fn member(&self, file: &str, id: MemberId) -> Result<Vec<Part>, OpenError> {
        let opened = self.open(file)?;
        let cast = opened.internal_casts().find(|(cast_lib, _)| *cast_lib == id.cast_lib);
        let exporter = cast.map(|(_, cast)| Exporter::new(self, file, &opened, id.cast_lib, cast));
        Ok(exporter.map(|exporter| exporter.member(id.number)).unwrap_or_default())
    }

    /// Unlike a file that is to be played, it may have a damaged score.
    fn open(&self, path: &str) -> Result<DirectorFile, OpenError> {
        let fork = self.files.read_resource_fork(path).ok();
        Ok(DirectorFile::open_forks(self.files.read(path)?, fork)?)
    }

    /// Every movie and cast, whatever it is called.
    fn director_files(&self) -> BTreeSet<String> {
        let (mut found, mut folders) = (BTreeSet::new(), vec![(String::new(), 0)]);
        let mut entries = 0..MOST_ENTRIES;
        while let Some((folder, depth)) = folders.pop() {
            for (name, _) in self.files.list(&folder).into_iter().flatten().zip(&mut entries) {
                let path = if folder.is_empty() { name } else { format!("{folder}/{name}") };
                match self.files.entry(&path) {
                    Ok(Entry::Folder) if depth < DEEPEST_FOLDER => folders.push((path, depth + 1)),
                    Ok(Entry::File { length }) if self.is_director_file(&path, length) => {
                        found.insert(path);
                    }
                    _ => {}
                }
            }
        }
        found
    }

    fn is_director_file(&self, path: &str, length: u64) -> bool {
        const LONGEST_FORK: u64 = 1 << 24;
        const FORMS: [&[u8]; 9] =
            [b"MV93", b"39VM", b"MC95", b"59CM", b"FGDM", b"MDGF", b"FGDC", b"CDGF", b"RMMP"];
        let header = self.files.read_part(path, 0, 12).unwrap_or_default();
        // MacBinary and a bare resource fork both begin with a zero.
        let may_be_wrapped = header.first() == Some(&0) && length <= LONGEST_FORK;
        header.get(8..).is_some_and(|form| FORMS.contains(&form))
            || self.files.read_resource_fork(path).is_ok_and(|fork| is_early_movie(&fork))
            || may_be_wrapped && self.open(path).is_ok()
    }

    fn linked_files(&self) -> Vec<String> {
        let (mut found, mut next) = (vec![self.start.clone()], 0);
        while let Some(path) = found.get(next).cloned() {
            next += 1;
            let Ok(file) = self.open(&path) else { continue };
            for link in links::of_file(&file).iter().filter(|link| link.is_director_file()) {
                found.extend(self.locate(link, &path).filter(|target| !found.contains(target)));
            }
            found.extend(self.shared_cast(&path, &file).filter(|target| !found.contains(target)));
        }
        found
    }
}

impl Inventory for MovieInventory {
    fn files(&self, reach: Reach) -> Vec<String> {
        match reach {
            Reach::Linked => self.linked_files(),
            Reach::Everything => {
                let others = self.director_files().into_iter().filter(|path| *path != self.start);
                std::iter::once(self.start.clone()).chain(others).collect()
            }
        }
    }

    fn summary(&self, files: &[String]) -> Summary {
        summary::of(self, files)
    }

    fn each_part(&self, path: &str, take: &mut dyn FnMut(Part) -> bool) {
        let mut take_within = |part: Part| {
            let path = path.split('/').map(String::from).chain(part.path).collect();
            take(Part { path, ..part })
        };
        let file = match self.open(path) {
            Ok(file) => file,
            Err(error) => {
                take_within(Part { path: Vec::new(), contents: Err(error.to_string()) });
                return;
            }
        };
        let score = || Part { path: vec!["score".into()], contents: score::of_movie(&file) };
        if file.is_movie() && !take_within(score()) {
            return;
        }
        file.internal_casts().all(|(cast_lib, cast)| {
            Exporter::new(self, path, &file, cast_lib, cast).parts().all(&mut take_within)
        });
    }
}
