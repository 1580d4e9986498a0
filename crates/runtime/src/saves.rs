//! The folder in which a title's saves outlast the player.
//!
//! Each save is a file of its own, `HINT-HASH.save`, whose name says nothing that a title chose but
//! a few letters and digits. It holds a line with the layout's version, a line with the save's own
//! name, and then the contents.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::Title;

const SIGNATURE: &str = "Footlight save ";
const VERSION: u32 = 1;
const EXTENSION: &str = "save";
const LONGEST_HINT: usize = 40;
/// Twice what an engine lets a title write, which leaves room for the headers.
const CAPACITY: u64 = 128 << 20;
const MOST_SAVES: usize = 8192;
/// What would break the name's line, and how it is written there.
const ESCAPES: [(&str, &str); 2] = [("%", "%25"), ("\n", "%0A")];

/// Saves could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: String,
}

fn at<E: ToString>(path: &Path) -> impl Fn(E) -> SaveError {
    move |cause| SaveError { path: path.to_owned(), cause: cause.to_string() }
}

/// One title's saves on disk. The folder is made when the first is written.
#[derive(Debug)]
pub struct SaveArea {
    folder: PathBuf,
    /// The length of each save's file.
    lengths: BTreeMap<PathBuf, u64>,
}

/// What a [`SaveArea`] held when it was opened.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Saved {
    /// For [`Settings::saves`](crate::Settings::saves).
    pub saves: BTreeMap<String, Arc<[u8]>>,
    /// The files that are no saves after all. Each has been renamed, so as not to be written over.
    pub damaged: Vec<SaveError>,
}

impl SaveArea {
    /// The folder for a title's saves among those of others, whatever it is called or wrapped in.
    pub fn folder_for(title: &Title, data_folder: &Path) -> PathBuf {
        data_folder.join("saves").join(&title.identity)
    }

    /// Fails rather than leave out a save that it cannot read, which the title would then replace.
    pub fn open(folder: &Path) -> Result<(Self, Saved), SaveError> {
        let mut area = Self { folder: folder.to_owned(), lengths: BTreeMap::new() };
        let mut saved = Saved::default();
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok((area, saved)),
            entries => entries.map_err(at(folder))?,
        };
        for entry in entries {
            let path = entry.map_err(at(folder))?.path();
            // macOS leaves a "._" twin of each file on a disk that is not its own.
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
            if path.extension().is_some_and(|own| own == EXTENSION) && !is_hidden && path.is_file()
            {
                area.read(path, &mut saved)?;
            }
        }
        Ok((area, saved))
    }

    fn read(&mut self, path: PathBuf, saved: &mut Saved) -> Result<(), SaveError> {
        let mut bytes = Vec::new();
        let read =
            File::open(&path).and_then(|file| file.take(CAPACITY + 1).read_to_end(&mut bytes));
        let length = read.map_err(at(&path))? as u64;
        match parse(&bytes) {
            Some((VERSION, name, contents)) => {
                // A copy that the user keeps beside a save must not outrank it.
                if path == self.path_of(&name) {
                    self.check_room(&path, length)?;
                    saved.saves.insert(name, contents.into());
                    self.lengths.insert(path, length);
                }
            }
            Some(_) => return Err(at(&path)("this save is from a later version of Footlight")),
            None => {
                let aside = path.with_extension(format!("{:08x}.damaged", xxh3_64(&bytes) as u32));
                fs::rename(&path, &aside).map_err(at(&path))?;
                saved.damaged.push(at(&aside)("this save is damaged, and has been set aside"));
            }
        }
        Ok(())
    }

    /// Carries out an [`Output::Saved`](crate::Output::Saved). Whenever the process is killed, and
    /// whatever goes wrong, the save is left either as it was or as it is meant to be.
    pub fn write(&mut self, name: &str, contents: Option<&[u8]>) -> Result<(), SaveError> {
        let path = self.path_of(name);
        let Some(contents) = contents else {
            self.lengths.remove(&path);
            return match fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => Err(at(&path)(error)),
                _ => Ok(()),
            };
        };
        let name =
            ESCAPES.iter().fold(name.to_owned(), |name, (raw, safe)| name.replace(raw, safe));
        let bytes = [format!("{SIGNATURE}{VERSION}\n{name}\n").as_bytes(), contents].concat();
        self.check_room(&path, bytes.len() as u64)?;
        fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        crate::write_atomically(&path, &bytes).map_err(at(&path))?;
        self.lengths.insert(path, bytes.len() as u64);
        Ok(())
    }

    fn check_room(&self, path: &Path, length: u64) -> Result<(), SaveError> {
        let others = || self.lengths.iter().filter(|(other, _)| *other != path);
        let used: u64 = others().map(|(_, length)| length).sum();
        if used + length > CAPACITY || others().count() >= MOST_SAVES {
            let megabytes = CAPACITY >> 20;
            let cause = format!("a title's saves may take {megabytes} MB in {MOST_SAVES} files");
            return Err(at(path)(cause));
        }
        Ok(())
    }

    fn path_of(&self, name: &str) -> PathBuf {
        let last_part = name.rsplit('/').next().unwrap_or(name).chars().take(LONGEST_HINT);
        let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
        let hint: String = last_part.map(safe).collect();
        self.folder.join(format!("{hint}-{:016x}.{EXTENSION}", xxh3_64(name.as_bytes())))
    }
}

/// The version, the name and the contents. Of another version, only the first means anything.
fn parse(bytes: &[u8]) -> Option<(u32, String, &[u8])> {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
    let version = str::from_utf8(parts.next()?).ok()?.strip_prefix(SIGNATURE)?.parse().ok()?;
    if version != VERSION {
        return Some((version, String::new(), &[]));
    }
    let name = str::from_utf8(parts.next()?).ok()?.to_owned();
    let name = ESCAPES.iter().rfold(name, |name, (raw, safe)| name.replace(safe, raw));
    Some((version, name, parts.next()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saves_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
        let saves = SaveArea::open(folder).unwrap().1.saves;
        saves.into_iter().map(|(name, contents)| (name, contents.to_vec())).collect()
    }

    #[test]
    fn any_name_is_kept_inside_the_folder_and_comes_back() {
        let top = tempfile::tempdir().unwrap();
        let folder = top.path().join("a/b");
        let long = "é".repeat(500);
        let mut names =
            ["", "..", "../../up", "/root", "C:\\x", "CON", "a\nb%0A", "same", "SAME", &long];
        names.sort_unstable();
        let (mut area, _) = SaveArea::open(&folder).unwrap();
        for name in names {
            area.write(name, Some(name.as_bytes())).unwrap();
        }
        assert_eq!(saves_in(&folder), names.map(|name| (name.to_owned(), name.into())));
        let count = |folder: &Path| fs::read_dir(folder).unwrap().count();
        assert_eq!([top.path(), &top.path().join("a"), &folder].map(count), [1, 1, names.len()]);
        names.iter().for_each(|name| area.write(name, None).unwrap());
        assert_eq!(count(&folder), 0);
    }

    #[test]
    fn a_damaged_save_is_set_aside_and_a_later_one_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = SaveArea::open(folder.path()).unwrap().0.path_of("a");
        fs::write(&path, "Footlight sa").unwrap();
        let (_, saved) = SaveArea::open(folder.path()).unwrap();
        assert!(saved.saves.is_empty());
        assert_eq!(fs::read(&saved.damaged[0].path).unwrap(), b"Footlight sa");

        fs::write(&path, "Footlight save 2\nanything").unwrap();
        let error = SaveArea::open(folder.path()).unwrap_err();
        assert_eq!((error.path, error.cause.contains("later version")), (path, true));
    }

    #[test]
    fn a_save_that_does_not_fit_leaves_the_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let (mut area, _) = SaveArea::open(folder.path()).unwrap();
        area.write("a", Some(b"old")).unwrap();
        area.lengths.insert("large".into(), CAPACITY - 30);
        assert!(area.write("a", Some(&[0; 30])).unwrap_err().cause.contains("128 MB"));
        assert_eq!(saves_in(folder.path()), [("a".to_owned(), b"old".to_vec())]);
    }
}
