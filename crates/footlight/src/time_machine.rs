//! Starts a session as the options say, and writes its state and its recording at the end.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use footlight_runtime::{
    InputScript, Recording, Refusal, SaveState, Session, Title, write_atomically,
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
        let state = read(options.load_state.as_deref(), SaveState::from_bytes)?;
        let recording = read(options.replay.as_deref(), Recording::from_bytes)?;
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
        Ok((session, Self { options: options.clone(), title, system_fonts }))
    }

    /// Each file is written even if the other cannot be.
    pub fn finish(&self, session: &mut Session) -> Result<(), Failure> {
        let recorded = self.options.record.as_ref().zip(session.recording());
        let recorded = recorded.map_or(Ok(()), |(path, mut recording)| {
            recording.system_fonts = self.system_fonts;
            write(path, &recording.to_bytes())
        });
        let saved = self.options.save_state.as_ref().map_or(Ok(()), |path| {
            let state = session.save_state(&self.title);
            write(path, &state.map_err(|cause| Failure::cannot("write", path, cause))?.to_bytes())
        });
        recorded.and(saved)
    }
}

fn read<T>(
    path: Option<&Path>,
    parse: fn(&[u8]) -> Result<T, Refusal>,
) -> Result<Option<(&Path, T)>, Failure> {
    let Some(path) = path else { return Ok(None) };
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| Failure::cannot("read", path, error))?;
    Ok(Some((path, parse(&bytes).map_err(refused(path))?)))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_atomically(path, bytes).map_err(|error| Failure::cannot("write", path, error))
}

fn refused(path: &Path) -> impl Fn(Refusal) -> Failure {
    move |refusal| Failure::cannot("use", path, refusal)
}
