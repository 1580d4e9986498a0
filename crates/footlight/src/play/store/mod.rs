//! What the player keeps in the data folder.

mod preferences;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use footlight_runtime::{SaveState, TitleSettings};

pub use self::preferences::{Preferences, Recent};
use crate::failure::Failure;
use crate::file_names;
use crate::launch::{kept_settings_path, read_settings};
use crate::time_machine::write;

pub const SLOTS: u8 = 9;
const PREFERENCES: &str = "player.toml";

#[derive(Clone, Copy)]
pub enum Slot {
    /// From 1 to [`SLOTS`].
    Numbered(u8),
    /// Where the user left off.
    Resume,
}

pub struct Store {
    folder: Option<PathBuf>,
    pub preferences: Preferences,
}

impl Store {
    /// Preferences that cannot be read give way to the defaults, and the failure says why.
    pub fn open(folder: Option<PathBuf>) -> (Self, Option<Failure>) {
        let read = folder.as_ref().map(|folder| Preferences::read(&folder.join(PREFERENCES)));
        match read.transpose() {
            Ok(preferences) => {
                (Self { folder, preferences: preferences.unwrap_or_default() }, None)
            }
            Err(failure) => (Self { folder, preferences: Preferences::default() }, Some(failure)),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The file is read afresh, since another window may have changed it. One that cannot be read
    /// is left as it is, and the change lasts for this run.
    pub fn change(&mut self, change: impl Fn(&mut Preferences)) -> Result<(), Failure> {
        change(&mut self.preferences);
        let Some(path) = self.folder().map(|folder| folder.join(PREFERENCES)) else {
            return Ok(());
        };
        let Ok(mut stored) = Preferences::read(&path) else { return Ok(()) };
        change(&mut stored);
        let text =
            toml::to_string(&stored).map_err(|error| Failure::cannot("write", &path, error))?;
        write(&path, text.as_bytes())
    }

    pub fn state_path(&self, identity: &str, slot: Slot) -> Result<PathBuf, Failure> {
        let name = match slot {
            Slot::Numbered(number) => format!("{number}.state"),
            Slot::Resume => "resume.state".to_owned(),
        };
        Ok(self.needed_folder()?.join("states").join(file_names::safe(identity)).join(name))
    }

    pub fn save_state(&self, identity: &str, slot: Slot, state: &SaveState) -> Result<(), Failure> {
        write(&self.state_path(identity, slot)?, &state.to_bytes())
    }

    pub fn forget_state(&self, identity: &str, slot: Slot) -> Result<(), Failure> {
        let path = self.state_path(identity, slot)?;
        match std::fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Failure::cannot("remove", &path, error))
            }
            _ => Ok(()),
        }
    }

    pub fn settings(&self, identity: &str) -> Result<TitleSettings, Failure> {
        Ok(read_settings(&kept_settings_path(self.needed_folder()?, identity))?.unwrap_or_default())
    }

    /// Settings that could not be read back would keep the title from opening, so are refused.
    pub fn save_settings(&self, identity: &str, settings: &TitleSettings) -> Result<(), Failure> {
        let path = kept_settings_path(self.needed_folder()?, identity);
        let cannot = |cause: &str| Failure::cannot("write", &path, cause);
        let text = settings.to_toml().ok_or_else(|| cannot("a disc's path is not Unicode"))?;
        TitleSettings::parse("", text.as_bytes()).map_err(|error| cannot(&error.message))?;
        write(&path, text.as_bytes())
    }

    /// A path in a folder of the data folder that is not taken, named for a title and the time.
    pub fn new_file(&self, folder: &str, name: &str, extension: &str) -> Result<PathBuf, Failure> {
        let folder = self.needed_folder()?.join(folder);
        let time = chrono::Local::now().format("%Y-%m-%d-%H%M%S");
        let stem = format!("{}-{time}", file_names::safe(name));
        let mut path = folder.join(format!("{stem}.{extension}"));
        for copy in 2.. {
            if !path.exists() {
                break;
            }
            path = folder.join(format!("{stem}-{copy}.{extension}"));
        }
        Ok(path)
    }

    fn needed_folder(&self) -> Result<&Path, Failure> {
        let missing = || Failure::Usage("there is no data folder: set FOOTLIGHT_DATA".to_owned());
        self.folder().ok_or_else(missing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_windows_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Store::open(Some(folder.path().join("data"))).0;
        let (mut first, mut second) = (open(), open());
        first.change(|it| it.volume = 30).unwrap();
        second.change(|it| it.muted = true).unwrap();
        assert_eq!((open().preferences.volume, open().preferences.muted), (30, true));
    }

    #[test]
    fn preferences_that_cannot_be_read_are_named_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(PREFERENCES);
        for (text, cause) in
            [("version = 2\nvolume = []", "newer Footlight"), ("bars = ", "line 1")]
        {
            std::fs::write(&path, text).unwrap();
            let (mut store, failure) = Store::open(Some(folder.path().to_owned()));
            let message = failure.unwrap().to_string();
            assert!(message.contains(PREFERENCES) && message.contains(cause), "{message}");
            store.change(|it| it.volume = 30).unwrap();
            assert_eq!(store.preferences.volume, 30);
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        }
    }
}
