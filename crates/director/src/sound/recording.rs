//! Sounds as assets: opened once, shared, and named in the state by where they came from.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use director_formats::MemberId;
use footlight_core::FileError;
use footlight_core::mixer::Source;
use media::sound::{SampleRate, Sound};
use serde::Serialize;

use crate::Vm;
use crate::cast::{Media, Member};
use crate::title::{LinkKind, file_name};

/// How many sound files stay open beside those in a channel.
const SPARE_FILES: usize = 8;
const MILLISECONDS_IN_SECOND: f64 = 1000.0;

#[derive(Serialize)]
pub struct Recording {
    /// Tells it from every other sound of the title.
    pub(super) identity: String,
    /// Of its member or file.
    pub name: String,
    #[serde(skip)]
    pub sound: Sound,
    /// The size of its file, if it has one.
    #[serde(skip)]
    pub bytes: usize,
}

impl Recording {
    pub fn milliseconds_at(&self, frame: u32) -> f64 {
        f64::from(frame) * MILLISECONDS_IN_SECOND / self.hertz()
    }

    /// The nearest, or the first for a time before that.
    pub fn frame_at(&self, milliseconds: f64) -> u32 {
        libm::round(milliseconds * self.hertz() / MILLISECONDS_IN_SECOND) as u32
    }

    /// In whole milliseconds.
    pub fn duration(&self) -> u32 {
        self.sound.rate().milliseconds_at(self.sound.frames())
    }

    fn hertz(&self) -> f64 {
        self.sound.rate().units() as f64 / SampleRate::UNITS_PER_HERTZ as f64
    }
}

/// A recording in a channel, with what a script can ask about how it got there.
#[derive(Clone, Serialize)]
pub struct Clip {
    pub recording: Rc<Recording>,
    pub entry: Option<Rc<super::Entry>>,
}

impl Clip {
    pub fn member(&self) -> Option<MemberId> {
        match self.entry.as_ref()?.origin {
            Origin::Member(id) => Some(id),
            Origin::File(_) => None,
        }
    }
}

impl Source for Clip {
    fn rate(&self) -> u64 {
        self.recording.sound.rate().units()
    }

    fn channels(&self) -> usize {
        self.recording.sound.channels()
    }

    fn frames(&self) -> u32 {
        self.recording.sound.frames()
    }

    fn samples(&self) -> &[i16] {
        self.recording.sound.samples()
    }

    fn cue(&self, index: usize) -> Option<u32> {
        self.recording.sound.cue_points().get(index).map(|cue| cue.frame)
    }
}

#[derive(Clone, Default, Serialize)]
pub struct SoundMember {
    pub loops: bool,
    /// Its cast and number as they were read.
    identity: String,
    #[serde(skip)]
    stored: Rc<OnceCell<Result<Rc<Recording>, String>>>,
}

impl SoundMember {
    pub fn new(cast_identity: &str, stored: &director_formats::Member) -> Self {
        let identity = format!("{cast_identity}, member {}", stored.number);
        Self { loops: stored.sound_loops, identity, stored: Rc::default() }
    }

    fn recording(&self, member: &Member) -> Result<Rc<Recording>, String> {
        let open = || {
            let stored = member.stored.as_ref().ok_or("it has no samples")?;
            let sound = stored.sound().map_err(|error| error.to_string())?;
            let (identity, name) = (self.identity.clone(), stored.name.clone());
            Ok(Rc::new(Recording { identity, name, sound, bytes: 0 }))
        };
        self.stored.get_or_init(open).clone()
    }
}

#[derive(Clone, Serialize)]
pub enum Origin {
    Member(MemberId),
    /// As the title spelt it.
    File(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    /// Its file is on its way.
    NotYet,
    /// A warning has said why.
    Never,
}

/// By their identities.
pub(super) type OpenFiles = BTreeMap<String, Rc<Recording>>;

pub fn open(vm: &mut Vm, origin: &Origin) -> Result<Rc<Recording>, Unavailable> {
    match origin {
        Origin::Member(id) => open_member(vm, *id),
        Origin::File(link) => open_file(vm, link, None),
    }
}

fn open_member(vm: &mut Vm, id: MemberId) -> Result<Rc<Recording>, Unavailable> {
    let member = vm.host.movie.casts.member(id);
    let opened = match member.map(|member| (member, &member.media, member.link.clone())) {
        Some((member, Media::Sound(sound), Some(link))) => {
            let linker = member.stored.clone().map(|stored| (sound.identity.clone(), stored));
            return open_file(vm, &link, linker);
        }
        Some((_, Media::Stream(_), Some(link))) => return open_file(vm, &link, None),
        Some((member, Media::Sound(sound), None)) => sound.recording(member),
        Some((_, Media::Stream(_), None)) => Err("it has no URL".to_owned()),
        Some((_, Media::Damaged(cause), _)) => Err(cause.clone()),
        Some(_) => Err("it is not a sound".to_owned()),
        None => Err("there is no such member".to_owned()),
    };
    opened.map_err(|cause| {
        let name = member.map(|member| &member.name).filter(|name| !name.is_empty());
        let name = name.map(|name| format!(" (\"{name}\")")).unwrap_or_default();
        let (movie, MemberId { number, cast_lib }) = (vm.host.movie.name(), id);
        vm.world.diagnostics.warn(format!(
            "{movie}: cannot play member {number} of castLib {cast_lib}{name}: {cause}"
        ));
        Unavailable::Never
    })
}

/// The member that links to a file, with its identity. It may have cue points of its own.
type Linker = Option<(String, Arc<director_formats::Member>)>;

fn open_file(vm: &mut Vm, link: &str, linker: Linker) -> Result<Rc<Recording>, Unavailable> {
    let path = crate::state::locate(vm, link, LinkKind::Sound);
    path.and_then(|path| read(vm, &path, linker)).map_err(|error| match error {
        FileError::NotYet => Unavailable::NotYet,
        cause => {
            vm.diagnostics.warn(format!("cannot play the sound file \"{link}\": {cause}"));
            Unavailable::Never
        }
    })
}

fn read(vm: &mut Vm, path: &str, linker: Linker) -> Result<Rc<Recording>, FileError> {
    let files = &mut vm.host.sounds.files;
    let identity = match &linker {
        Some((member, _)) => format!("{member}, {}", path.to_lowercase()),
        None => path.to_lowercase(),
    };
    if let Some(recording) = files.get(&identity) {
        return Ok(recording.clone());
    }
    let bytes = vm.host.title.read(path)?;
    let sound = match linker {
        Some((_, member)) => member.linked_sound(&bytes).map_err(|error| error.to_string()),
        None => Sound::open(&bytes).map_err(|error| error.to_string()),
    };
    let sound = sound.map_err(FileError::Unreadable)?;
    let is_spare = |recording: &Rc<Recording>| Rc::strong_count(recording) == 1;
    if files.values().filter(|recording| is_spare(recording)).count() >= SPARE_FILES {
        files.retain(|_, recording| !is_spare(recording));
    }
    let name = file_name(path).to_owned();
    let recording = Rc::new(Recording { identity, name, sound, bytes: bytes.len() });
    files.insert(recording.identity.clone(), recording.clone());
    Ok(recording)
}
