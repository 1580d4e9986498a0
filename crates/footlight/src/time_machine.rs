//! Starts a session as the options say, and writes its state and its recording at the end.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use footlight_runtime::{
    InputScript, Recording, Refusal, SaveState, Session, Settings, Title, write_atomically,
};

use crate::arguments::{SessionOptions, TimeMachineOptions};
use crate::failure::Failure;
use crate::launch::Launch;
use crate::outputs::make_parent;

/// No state is larger, so a film or a disc that is named by mistake is not read whole.
const MOST_BYTES: u64 = 1 << 30;

/// What it takes to write the files at the end.
pub struct TimeMachine {
    options: TimeMachineOptions,
    title: Title,
    settings: Settings,
    system_fonts: bool,
}

impl TimeMachine {
    /// `system_fonts` says whether to use them where neither the options nor a recording do.
    pub fn start(
        launch: &mut Launch,
        options: &TimeMachineOptions,
        session_options: &SessionOptions,
        script: Option<InputScript>,
        mut system_fonts: bool,
    ) -> Result<(Session, Self), Failure> {
        [&options.save_state, &options.record]
            .into_iter()
            .flatten()
            .try_for_each(|it| make_parent(it))?;
        let state = read_if_given(options.load_state.as_deref(), SaveState::from_bytes)?;
        let recording = read_if_given(options.replay.as_deref(), Recording::from_bytes)?;
        if let Some((_, recording)) = &recording {
            launch.settings = recording.settings(&launch.settings);
            system_fonts = recording.system_fonts;
        }
        let system_fonts = session_options.system_fonts.unwrap_or(system_fonts);
        let mut session =
            Session::new(session_options.offer_fonts(launch.start()?, system_fonts), None);
        let title = launch.title.clone();
        if let Some((path, state)) = &state {
            session.load_state(&title, state).map_err(refused(path))?;
        }
        if let Some((path, recording)) = &recording {
            session
                .replay(&title, recording, &path.display().to_string())
                .map_err(refused(path))?;
        }
        if let Some(path) = &options.record {
            session.record(&title, &launch.settings).map_err(refused(path))?;
        }
        script.into_iter().for_each(|script| session.follow(script));
        let (options, settings) = (options.clone(), launch.settings.clone());
        Ok((session, Self { options, title, settings, system_fonts }))
    }

    pub fn title(&self) -> &Title {
        &self.title
    }

    /// Each file is written even if the other cannot be.
    pub fn finish(&self, session: &mut Session) -> Result<(), Failure> {
        let recorded = self.write_recording(session);
        let saved = self.options.save_state.as_ref().map_or(Ok(()), |it| self.save(session, it));
        recorded.and(saved)
    }

    pub fn save(&self, session: &Session, path: &Path) -> Result<(), Failure> {
        let state = session.save_state(&self.title);
        write(path, &state.map_err(|cause| Failure::cannot("write", path, cause))?.to_bytes())
    }

    /// A state that is refused changes nothing.
    pub fn load(&self, session: &mut Session, path: &Path) -> Result<(), Failure> {
        session.load_state(&self.title, &read(path, SaveState::from_bytes)?).map_err(refused(path))
    }

    pub fn check_recording(&self, path: &Path) -> Result<(), Failure> {
        read(path, Recording::from_bytes)?.check(&self.title).map_err(refused(path))
    }

    pub fn is_recording(&self) -> bool {
        self.options.record.is_some()
    }

    pub fn start_recording(&mut self, session: &mut Session, path: PathBuf) -> Result<(), Failure> {
        make_parent(&path)?;
        session.record(&self.title, &self.settings).map_err(refused(&path))?;
        self.options.record = Some(path);
        Ok(())
    }

    /// Gives the file. If it cannot be written, the recording goes on.
    pub fn stop_recording(&mut self, session: &mut Session) -> Result<Option<PathBuf>, Failure> {
        self.write_recording(session)?;
        session.stop_recording();
        Ok(self.options.record.take())
    }

    fn write_recording(&self, session: &mut Session) -> Result<(), Failure> {
        let recorded = self.options.record.as_ref().zip(session.recording());
        recorded.map_or(Ok(()), |(path, mut recording)| {
            recording.system_fonts = self.system_fonts;
            write(path, &recording.to_bytes())
        })
    }
}

type Parse<T> = fn(&[u8]) -> Result<T, Refusal>;

fn read_if_given<T>(path: Option<&Path>, parse: Parse<T>) -> Result<Option<(&Path, T)>, Failure> {
    path.map(|path| Ok((path, read(path, parse)?))).transpose()
}

pub fn read<T>(path: &Path, parse: Parse<T>) -> Result<T, Failure> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| Failure::cannot("read", path, error))?;
    parse(&bytes).map_err(refused(path))
}

/// Makes the folder, and replaces the file only once the new one is whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    make_parent(path)?;
    write_atomically(path, bytes).map_err(|error| Failure::cannot("write", path, error))
}

fn refused(path: &Path) -> impl Fn(Refusal) -> Failure {
    move |refusal| Failure::cannot("use", path, refusal)
}
