//! What the script may ask for, and what it is told.

use std::rc::Rc;

use footlight_runtime::{
    EngineKind, Fault, Input, OpenError, Refusal, Settings, Title, TitleSettings,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::files::{Host, HostFiles, Origins};
use crate::parcel::{Attachment, Parcel};
use crate::playing::Playing;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Looks for the title among files as the user has them.
    Find {
        path: String,
        start: Option<String>,
    },
    /// Takes a title that `footlight web` has unwrapped.
    Take(Box<Site>),
    Start(Start),
    Command(Command),
}

#[derive(Deserialize)]
struct Site {
    path: String,
    engine: EngineKind,
    origins: Origins,
    settings: Settings,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Start {
    seed: u32,
    /// As in [`Settings::start_date`].
    date: i64,
    url: Option<String>,
    run_mode: Option<String>,
    parameters: Vec<(String, String)>,
    saves: Vec<(String, Attachment)>,
}

/// For a title that has started. Times are its own, in seconds.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Command {
    /// Plays one step towards this time.
    Play(f64),
    /// A pointer is in the coordinates of the picture.
    Send(f64, Input),
    ReleaseHands,
    /// With `true`, the picture is wanted too.
    Look(bool),
    Seek(f64),
    SaveState,
    LoadState(Attachment),
    Execute(String),
    Evaluate(String),
    /// What would be saved if the title ended now.
    OpenSaves,
    Report,
    /// Follows an input script to its end at full speed, as `footlight run` does.
    Follow(Attachment),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Failure {
    /// The request is to be made again when a file has arrived.
    NotYet,
    /// Any of these files could be the start.
    Several(Vec<String>),
    Refused(String),
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError { is_not_yet: true, .. } => Self::NotYet,
            _ if error.candidates.is_empty() => Self::Refused(error.cause),
            _ => Self::Several(error.candidates),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::WaitingForFile => Self::NotYet,
            _ => Self::Refused(refusal.to_string()),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Refused(fault.message)
    }
}

pub(crate) type Outcome = Result<Value, Failure>;

/// One player's title, from finding it to playing it.
pub struct Core {
    host: Rc<dyn Host>,
    found: Option<(Title, Settings)>,
    playing: Option<Playing>,
}

impl Core {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self { host, found: None, playing: None }
    }

    /// Gives the sealed reply.
    pub fn serve(&mut self, request: &Parcel) -> Vec<u8> {
        let mut reply = Parcel::default();
        let outcome = self.carry_out(request, &mut reply);
        reply.seal(&outcome)
    }

    fn carry_out(&mut self, request: &Parcel, reply: &mut Parcel) -> Outcome {
        let too_soon = || Failure::Refused("no title is loaded".to_owned());
        match request.message().map_err(Failure::Refused)? {
            Request::Find { path, start } => {
                let files = Rc::new(HostFiles::new(self.host.clone(), Origins::default()));
                let title = Title::among(files, &path, start.as_deref())?;
                let mut settings = Settings::default();
                for own in title.settings_files()? {
                    settings = own.apply(settings);
                }
                Ok(self.keep(title, settings))
            }
            Request::Take(site) => {
                let files = Rc::new(HostFiles::new(self.host.clone(), site.origins));
                Ok(self.keep(Title::unwrapped(files, &site.path, site.engine)?, site.settings))
            }
            Request::Start(start) => {
                let (title, settings) = self.found.clone().ok_or_else(too_soon)?;
                let settings = start.over(settings, request);
                self.playing = Some(Playing::start(title, settings)?);
                Ok(Value::Null)
            }
            Request::Command(command) => {
                self.playing.as_mut().ok_or_else(too_soon)?.obey(command, request, reply)
            }
        }
    }

    fn keep(&mut self, title: Title, settings: Settings) -> Value {
        let found = json!({
            "name": title.name(),
            "path": title.path,
            "identity": title.identity,
            "hasAddress": title.settings(settings.clone()).url.is_some(),
        });
        self.found = Some((title, settings));
        found
    }
}

impl Start {
    fn over(self, mut settings: Settings, request: &Parcel) -> Settings {
        (settings.seed, settings.start_date, settings.audio) = (self.seed, self.date, true);
        let saves = self.saves.into_iter();
        settings.saves =
            saves.map(|(name, bytes)| (name, request.attached(bytes).into())).collect();
        let mut given = TitleSettings::default();
        (given.url, given.run_mode, given.parameters) = (self.url, self.run_mode, self.parameters);
        given.apply(settings)
    }
}
