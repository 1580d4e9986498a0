//! Sounds as assets: opened once, shared, and named in the state by where they came from.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use director_formats::MemberId;
use footlight_core::FileError;
use footlight_core::mixer::Source;
use media::sound::{SampleRate, Sound};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Vm;
use crate::assets::{self, Assets, Found, misfit};
use crate::cast::{Media, Member};
use crate::flash::{self, Reel};
use crate::title::{LinkKind, file_name};
use crate::video::Footage;

/// How many sound files stay open beside those in a channel.
const SPARE_FILES: usize = 8;
const MILLISECONDS_IN_SECOND: f64 = 1000.0;

pub struct Recording {
    pub(super) identity: Identity,
    /// Of its member or file.
    pub name: String,
    pub sound: Sound,
    /// The size of its file, if it has one.
    pub bytes: usize,
}

/// Tells a sound from every other of the title. A member goes by its [origin](Member::origin).
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Identity {
    Beep,
    Member((String, u32)),
    /// With its path in lower case, and any member that links to it.
    File(String, Option<(String, u32)>),
    /// A video's path, and the index of the track.
    Track(String, usize),
    /// A Flash movie, and the number of the sound in it.
    Flash(flash::Source, u16),
}

impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.identity, &self.name).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (identity, name) = <(Identity, String)>::deserialize(deserializer)?;
        let (sound, bytes) = assets::find(|assets| identity.open(assets, &name))?;
        Ok(Self { identity, name, sound, bytes })
    }
}

impl Identity {
    /// With the size of its file.
    fn open(&self, assets: &Assets, name: &str) -> Found<(Sound, usize)> {
        let stored = |(cast, number): &(String, u32)| {
            assets.member(cast, *number)?.stored.ok_or_else(|| misfit(name, "it is damaged"))
        };
        Ok(match self {
            Self::Beep => {
                (super::beep::tone().ok_or_else(|| misfit(name, "it has no samples"))?, 0)
            }
            Self::Member(origin) => (stored(origin)?.sound().map_err(|it| misfit(name, it))?, 0),
            Self::File(path, linker) => {
                let (bytes, linker) =
                    (assets.read(path)?, linker.as_ref().map(stored).transpose()?);
                (decode(&bytes, linker.as_deref()).map_err(|it| misfit(path, it))?, bytes.len())
            }
            Self::Flash(source, id) => {
                let sound = Reel::find(assets, source)?.movie.sound(*id).cloned();
                (sound.ok_or_else(|| misfit(name, "no such sound"))?, 0)
            }
            Self::Track(path, index) => {
                let video = Footage::find(assets, path.clone())?.video;
                let track =
                    video.tracks.get(*index).ok_or_else(|| misfit(path, "no such track"))?;
                (video.sound(track).map_err(|it| misfit(path, it))?, 0)
            }
        })
    }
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
#[derive(Clone, Serialize, Deserialize)]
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

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SoundMember {
    pub loops: bool,
    #[serde(skip)]
    stored: Rc<OnceCell<Result<Rc<Recording>, String>>>,
}

impl SoundMember {
    pub fn new(stored: &director_formats::Member) -> Self {
        Self { loops: stored.sound_loops, stored: Rc::default() }
    }

    fn recording(&self, member: &Member) -> Result<Rc<Recording>, String> {
        let open = || {
            let (origin, stored) =
                member.origin.clone().zip(member.stored.as_ref()).ok_or("it has no samples")?;
            let sound = stored.sound().map_err(|error| error.to_string())?;
            let (identity, name) = (Identity::Member(origin), stored.name.clone());
            Ok(Rc::new(Recording { identity, name, sound, bytes: 0 }))
        };
        self.stored.get_or_init(open).clone()
    }
}

#[derive(Clone, Serialize, Deserialize)]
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

pub(super) type OpenFiles = BTreeMap<Identity, Rc<Recording>>;

pub fn open(vm: &mut Vm, origin: &Origin) -> Result<Rc<Recording>, Unavailable> {
    match origin {
        Origin::Member(id) => open_member(vm, *id),
        Origin::File(link) => open_file(vm, link, None),
    }
}

fn open_member(vm: &mut Vm, id: MemberId) -> Result<Rc<Recording>, Unavailable> {
    let member = vm.host.movie.casts.member(id);
    let opened = match member.map(|member| (member, &member.media, member.link.clone())) {
        Some((member, Media::Sound(_), Some(link))) => {
            let linker = member.origin.clone().zip(member.stored.clone());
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

/// The member that links to a file, with its origin. It may have cue points of its own.
type Linker = Option<((String, u32), Arc<director_formats::Member>)>;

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
    let (origin, linker) = linker.unzip();
    let identity = Identity::File(path.to_lowercase(), origin);
    if let Some(recording) = files.get(&identity) {
        return Ok(recording.clone());
    }
    let bytes = vm.host.title.read(path)?;
    let sound = decode(&bytes, linker.as_deref()).map_err(FileError::Unreadable)?;
    let is_spare = |recording: &Rc<Recording>| Rc::strong_count(recording) == 1;
    if files.values().filter(|recording| is_spare(recording)).count() >= SPARE_FILES {
        files.retain(|_, recording| !is_spare(recording));
    }
    let name = file_name(path).to_owned();
    let recording = Rc::new(Recording { identity, name, sound, bytes: bytes.len() });
    files.insert(recording.identity.clone(), recording.clone());
    Ok(recording)
}

fn decode(bytes: &[u8], linker: Option<&director_formats::Member>) -> Result<Sound, String> {
    match linker {
        Some(member) => member.linked_sound(bytes).map_err(|error| error.to_string()),
        None => Sound::open(bytes).map_err(|error| error.to_string()),
    }
}
