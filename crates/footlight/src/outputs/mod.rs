//! Where a session's events and results go: the console and the files that were asked for.

mod messages;
mod trace;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use footlight_runtime::{
    AudioFrame, Event, Outcome, Output, Picture, Report, SaveArea, Session, Settings, TraceEvent,
};

pub use self::messages::summarise;
use crate::arguments::OutputPaths;
use crate::failure::Failure;
use crate::video::VideoWriter;
use crate::wave::WaveWriter;
use crate::{console, file_names};

pub struct Outputs {
    paths: OutputPaths,
    trace: Option<BufWriter<File>>,
    audio: Option<WaveWriter>,
    video: Option<VideoWriter>,
    /// Without one, the title's saves last only as long as it runs.
    saves: Option<SaveArea>,
    /// The first write that failed.
    failure: Option<Failure>,
}

impl Outputs {
    /// Makes the folders now, so that a wrong path does not waste a long run.
    pub fn new(paths: OutputPaths) -> Result<Self, Failure> {
        for path in [&paths.screenshot, &paths.audio, &paths.video, &paths.report, &paths.trace]
            .into_iter()
            .flatten()
        {
            make_parent(path)?;
        }
        if let Some(folder) = &paths.capture_dir {
            fs::create_dir_all(folder).map_err(|error| Failure::cannot("make", folder, error))?;
        }
        let create = |path: &Path| File::create(path).map_err(cannot_write(path));
        let trace = paths.trace.as_deref().map(create).transpose()?.map(BufWriter::new);
        let create = |path: &Path| WaveWriter::create(path).map_err(cannot_write(path));
        let audio = paths.audio.as_deref().map(create).transpose()?;
        let create = |path: &Path| VideoWriter::create(path).map_err(cannot_write(path));
        let video = paths.video.as_deref().map(create).transpose()?;
        Ok(Self { paths, trace, audio, video, saves: None, failure: None })
    }

    /// To be called before a session runs.
    pub fn watch(&mut self, session: &mut Session) {
        self.video.iter_mut().for_each(|video| video.watch(session));
    }

    /// Where the saves of the title that plays from now on go. Gives where they went before.
    pub fn keep_saves_in(&mut self, saves: Option<SaveArea>) -> Option<SaveArea> {
        std::mem::replace(&mut self.saves, saves)
    }

    /// Keeps what a title that is ending has written and left open.
    pub fn close_files(&mut self, session: &mut Session) {
        session.engine().close_files();
        for output in session.engine().take_output() {
            let _ = self.take(Event::Output(output));
        }
    }

    /// Breaks when going on would be of no use to anyone.
    pub fn take(&mut self, event: Event) -> ControlFlow<()> {
        let result = match event {
            Event::Output(Output::Print(text)) => match console::print(&text) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                    return if self.writes_files() { Continue(()) } else { Break(()) };
                }
                result => result.map_err(Failure::cannot_print),
            },
            Event::Output(Output::Trace(event)) => self.write_trace(&event),
            Event::Output(Output::Capture { name, picture }) => self.capture(&name, &picture),
            Event::Output(Output::Saved { name, contents }) => {
                self.save(&name, contents.as_deref());
                Ok(())
            }
            Event::Audio(frames) => self.write_audio(&frames),
            Event::VideoFrame(picture) => self.film(|video| video.write_picture(&picture)),
            Event::Screenshot { path, picture } => write_picture(Path::new(&path), &picture),
            message => {
                messages::say(&message);
                Ok(())
            }
        };
        result.map_or_else(
            |failure| {
                self.failure.get_or_insert(failure);
                Break(())
            },
            Continue,
        )
    }

    /// Writes the screenshot and the report, whatever the outcome.
    pub fn finish(mut self, session: &mut Session) -> Result<(), Failure> {
        self.close_files(session);
        let report = session.report();
        let screenshot = match &self.paths.screenshot {
            Some(path) if self.paths.with_windows => {
                write_picture(path, session.engine().desktop().picture)
            }
            Some(path) => write_picture(path, session.engine().picture()),
            None => Ok(()),
        };
        let video =
            self.video.take().zip(self.paths.video.as_ref()).map_or(Ok(()), |(video, path)| {
                video.finish(session.engine().desktop().picture).map_err(cannot_write(path))
            });
        screenshot.and(video).and(self.finish_with(&report))
    }

    pub fn finish_with(self, report: &Report) -> Result<(), Failure> {
        summarise(report);
        if let Some(path) = &self.paths.report {
            let json = serde_json::to_string_pretty(report)
                .map_err(|error| Failure::cannot("write", path, error))?;
            fs::write(path, json + "\n").map_err(cannot_write(path))?;
        }
        if let (Some(mut trace), Some(path)) = (self.trace, &self.paths.trace) {
            trace.flush().map_err(cannot_write(path))?;
        }
        if let (Some(audio), Some(path)) = (self.audio, &self.paths.audio) {
            audio.finish().map_err(cannot_write(path))?;
        }
        let script_failure = (report.outcome == Outcome::Error).then_some(Failure::Script);
        self.failure.or(script_failure).map_or(Ok(()), Err)
    }

    fn writes_files(&self) -> bool {
        let OutputPaths { screenshot, capture_dir, audio, video, report, trace, .. } = &self.paths;
        [screenshot, capture_dir, audio, video, report, trace].iter().any(|path| path.is_some())
    }

    /// A game goes on when it cannot be saved, as the player may yet mend that and save again.
    fn save(&mut self, name: &str, contents: Option<&[u8]>) {
        if let Some(Err(error)) = self.saves.as_mut().map(|saves| saves.write(name, contents)) {
            console::say("warning", &format!("cannot save \"{name}\": {error}"));
            self.failure.get_or_insert(Failure::cannot("write", &error.path, error.cause));
        }
    }

    fn write_trace(&mut self, event: &TraceEvent) -> Result<(), Failure> {
        let (Some(trace), Some(path)) = (&mut self.trace, &self.paths.trace) else { return Ok(()) };
        writeln!(trace, "{}", trace::line(event)).map_err(cannot_write(path))
    }

    /// A video that has failed is given up.
    fn film(
        &mut self,
        write: impl FnOnce(&mut VideoWriter) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let (Some(video), Some(path)) = (&mut self.video, &self.paths.video) else { return Ok(()) };
        write(video).map_err(cannot_write(path)).inspect_err(|_| self.video = None)
    }

    fn write_audio(&mut self, frames: &[AudioFrame]) -> Result<(), Failure> {
        self.film(|video| video.write_audio(frames))?;
        let (Some(audio), Some(path)) = (&mut self.audio, &self.paths.audio) else { return Ok(()) };
        audio.write(frames).map_err(cannot_write(path))
    }

    fn capture(&self, name: &str, picture: &Picture) -> Result<(), Failure> {
        let Some(folder) = &self.paths.capture_dir else { return Ok(()) };
        write_picture(&folder.join(file_names::of_capture(name)), picture)
    }
}

/// Gives `settings` the saves that are in a folder, if there is one to keep them in.
pub fn open_saves(
    folder: Option<&Path>,
    settings: &mut Settings,
) -> Result<Option<SaveArea>, Failure> {
    let Some(folder) = folder else { return Ok(None) };
    let (area, saved) = SaveArea::open(folder)
        .map_err(|error| Failure::cannot("read", &error.path, error.cause))?;
    saved.damaged.iter().for_each(|damage| console::say("warning", &damage.to_string()));
    settings.saves = saved.saves;
    Ok(Some(area))
}

pub fn write_picture(path: &Path, picture: &Picture) -> Result<(), Failure> {
    make_parent(path)?;
    let png = media::picture::encode_png(picture)
        .map_err(|error| Failure::cannot("write", path, error))?;
    fs::write(path, png).map_err(cannot_write(path))
}

pub fn make_parent(path: &Path) -> Result<(), Failure> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot_write(path))
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::cannot("write", path, error)
}
