//! A video member's settings, and the file that it plays.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use ::video::{Container, TrackKind, Video};
use director_formats::MemberId;
use director_formats::cast::DigitalVideo;
use footlight_core::{Diagnostics, Point, Rect};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Vm;
use crate::assets::{self, Assets, Found, misfit};
use crate::cast::{Casts, Media};
use crate::sound::Recording;

#[derive(Clone, Serialize, Deserialize)]
pub struct VideoMember {
    pub settings: DigitalVideo,
    /// It is a `#quickTimeMedia` member.
    pub is_xtra: bool,
    pub framing: Framing,
    /// `None` until its link is followed, and if that fails.
    pub footage: Option<Rc<Footage>>,
}

/// What a member and each of its sprites can set for themselves.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Framing {
    /// Percentages. This and the translation count only for a video that is cropped.
    pub scale: [f64; 2],
    pub translation: Point,
    /// In degrees, beside the sprite's own.
    pub rotation: f64,
    pub mask: Option<MemberId>,
    pub inverts_mask: bool,
    pub mouse_level: MouseLevel,
    /// In ticks. They are equal if the whole video loops.
    pub loop_bounds: [i32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MouseLevel {
    Controller,
    All,
    None,
    Shared,
}

pub struct Footage {
    /// The true path of its file.
    pub path: String,
    pub video: Video,
    /// For each track, its sound once that has been wanted.
    pub recordings: Vec<OnceCell<Result<Rc<Recording>, String>>>,
}

impl Footage {
    fn new(path: String, video: Video) -> Self {
        Self { path, recordings: vec![OnceCell::new(); video.tracks.len()], video }
    }

    pub fn find(assets: &Assets, path: String) -> Found<Self> {
        let video = Video::open(assets.read(&path)?).map_err(|error| misfit(&path, error))?;
        Ok(Self::new(path, video))
    }
}

impl Serialize for Footage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.path.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Footage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let path = String::deserialize(deserializer)?;
        assets::find(|assets| Self::find(assets, path))
    }
}

impl VideoMember {
    pub fn new(settings: DigitalVideo, is_xtra: bool) -> Self {
        let framing = Framing {
            scale: [100.0; 2],
            translation: Point::default(),
            rotation: 0.0,
            mask: None,
            inverts_mask: false,
            mouse_level: MouseLevel::All,
            loop_bounds: [0; 2],
        };
        Self { settings, is_xtra, framing, footage: None }
    }
}

pub fn member(casts: &Casts, id: MemberId) -> Option<&VideoMember> {
    if let Media::Video(video) = &casts.member(id)?.media { Some(video) } else { None }
}

pub fn member_mut(casts: &mut Casts, id: MemberId) -> Option<&mut VideoMember> {
    if let Media::Video(video) = &mut casts.member_mut(id)?.media { Some(video) } else { None }
}

pub fn load(vm: &mut Vm, id: MemberId, path: String, bytes: Arc<[u8]>) -> Result<(), String> {
    let video = Video::open(bytes).map_err(|error| error.to_string())?;
    report_what_is_not_played(&video, &mut vm.world.diagnostics);
    if let Some(member) = member_mut(&mut vm.host.movie.casts, id) {
        let (width, height) = video.size();
        member.settings.rect = Rect::new(0, 0, width as i32, height as i32);
        member.settings.video_for_windows = video.container == Container::Avi;
        member.footage = Some(Rc::new(Footage::new(path, video)));
    }
    Ok(())
}

/// A disc can hold hundreds of megabytes of video, so a file is let go when its sprites end.
pub(super) fn unload(casts: &mut Casts, id: MemberId) {
    let was_loaded = member_mut(casts, id).is_some_and(|member| member.footage.take().is_some());
    if let Some(member) = casts.member_mut(id).filter(|_| was_loaded) {
        member.link_followed = false;
    }
}

fn report_what_is_not_played(video: &Video, diagnostics: &mut Diagnostics) {
    if video.container == Container::QuickTimeVr {
        return diagnostics.unsupported("QuickTime VR");
    }
    for track in video.tracks.iter().filter(|track| track.is_enabled) {
        let feature = match track.kind {
            TrackKind::Video | TrackKind::Sound => track.obstacle().map(|it| it.to_string()),
            TrackKind::Text => Some("drawing a video's text track".to_owned()),
            TrackKind::Music => Some("a video's music track".to_owned()),
            TrackKind::Other(tag) => Some(format!("a video's '{}' track", tag.escape_ascii())),
        };
        feature.iter().for_each(|feature| diagnostics.unsupported(feature));
    }
}
