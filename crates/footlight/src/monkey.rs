//! Lets the monkey loose on a session, and keeps a recording if it finds a fault.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use footlight_runtime::{Outcome, Session, write_atomically};

use crate::console;
use crate::data_folder::data_folder;
use crate::failure::Failure;
use crate::launch::Launch;
use crate::outputs::make_parent;

pub struct Monkey {
    /// Where the recording of a fault goes.
    path: PathBuf,
}

impl Monkey {
    /// `folder` takes the place of the data folder's `recordings`.
    pub fn release(
        session: &mut Session,
        launch: &Launch,
        seed: u32,
        folder: Option<&Path>,
    ) -> Result<Self, Failure> {
        let usual = || data_folder().unwrap_or_default().join("recordings");
        let name = format!("{}-monkey-{seed}.recording", launch.title.identity);
        let path = folder.map_or_else(usual, Path::to_owned).join(name);
        session
            .record(&launch.title, &launch.settings)
            .map_err(|refusal| Failure::cannot("record", &path, refusal))?;
        session.release_monkey(seed);
        Ok(Self { path })
    }

    /// Gives the recording's path if `play` met a fault. A panic is recorded, and then goes on.
    pub fn watch(self, session: &mut Session, play: impl FnOnce(&mut Session)) -> Option<PathBuf> {
        let played = panic::catch_unwind(AssertUnwindSafe(|| play(session)));
        if played.is_ok() && session.report().outcome != Outcome::Error {
            return None;
        }
        let kept = self.keep(session);
        match &kept {
            Ok(()) => console::say("to repeat this", &format!("--replay {}", self.path.display())),
            Err(failure) => console::say("warning", &failure.to_string()),
        }
        played.unwrap_or_else(|panic| panic::resume_unwind(panic));
        kept.ok().map(|()| self.path)
    }

    fn keep(&self, session: &mut Session) -> Result<(), Failure> {
        let cannot = |cause: &str| Failure::cannot("write", &self.path, cause);
        let recording = session.recording().ok_or_else(|| cannot("nothing was recorded"))?;
        make_parent(&self.path)?;
        write_atomically(&self.path, &recording.to_bytes()).map_err(|it| cannot(&it.to_string()))
    }
}
