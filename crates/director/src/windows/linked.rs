//! Linked movies. Each sprite of one plays it in a window that never shows, a frame for each frame
//! of its host, which draws its sprites among its own.

use std::collections::VecDeque;

use director_formats::MemberId;
use director_formats::cast::FilmLoop as Settings;
use footlight_core::{Placement, Point};
use serde::{Deserialize, Serialize};

use super::chores::Chore;
use super::{Chores, WindowId, life};
use crate::cast::Media;
use crate::events::{Dispatch, Event};
use crate::input::sprite_under;
use crate::movie::{Movie, Parts};
use crate::playhead::{self, Destination, Phase, Sequence};
use crate::sprites::{DEEPEST_NESTING, Fit};
use crate::task::Task;
use crate::{Director, Vm};

/// The sprite that a window plays for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Link {
    pub(super) host: WindowId,
    channel: u16,
    member: MemberId,
    /// The host's file and the member's, a change of either of which ends it.
    files: (String, Option<String>),
    /// The host's count of moves, when this movie last moved.
    visit: u64,
    depth: u32,
}

impl Link {
    fn settings(&self, host: &Movie) -> Option<Settings> {
        let id = host.channels.get(self.channel).sprite.member.filter(|&id| id == self.member)?;
        let member = host.casts.member(id)?;
        let Media::Movie(settings) = member.media else { return None };
        (self.files.0 == host.file.path && self.files.1 == member.link).then_some(settings)
    }
}

impl Director {
    pub(super) fn link_of(&self, id: WindowId) -> Option<&Link> {
        self.windows.get(id)?.linked_from.as_ref()
    }

    /// Those of its member. `None` for an ordinary window, and once the sprite has gone.
    pub(super) fn link_settings(&self, id: WindowId) -> Option<Settings> {
        let link = self.link_of(id)?;
        link.settings(self.movie_in(link.host)?)
    }

    /// The same, for the movie in force.
    pub fn as_linked_movie(&self) -> Option<Settings> {
        self.link_settings(self.windows.current())
    }

    /// The window that plays for a sprite.
    pub fn linked_window(&self, host: WindowId, channel: u16) -> Option<WindowId> {
        self.windows.all.iter().find_map(|(&id, window)| {
            let link = window.linked_from.as_ref().filter(|_| !window.is_forgotten)?;
            let is_it = (link.host, link.channel) == (host, channel);
            (is_it && self.link_settings(id).is_some()).then_some(id)
        })
    }

    /// Where the pointer is in a linked movie, and whether its host leaves the mouse to it there.
    pub(super) fn pointer_through_host(&self, id: WindowId) -> Option<(Point, bool)> {
        let (link, settings) = (self.link_of(id)?, self.link_settings(id)?);
        let (host, point) = (self.movie_in(link.host)?, self.pointer_in(link.host));
        let sprite = host.sprite_rect(link.channel);
        let Fit { own, area } = Fit::new(settings.rect, sprite, settings.crop, settings.center);
        let takes_mouse = |&number: &u16| {
            let channel = host.channels.get(number);
            let has_script = channel.sprite.member.and_then(|id| host.casts.script(id)).is_some();
            number == link.channel
                || has_script
                || channel.behaviors.is_some()
                || channel.sprite.script.is_some()
        };
        let is_reached = sprite_under(host, point).find(takes_mouse) == Some(link.channel);
        Some((Placement { own, area }.inward(point), is_reached))
    }

    /// Whether a window is the one that has the pointer, or is linked from it and under the pointer.
    pub(super) fn shares_pointer(&self, id: WindowId, pointed_at: Option<WindowId>) -> bool {
        match self.link_of(id) {
            None => pointed_at == Some(id),
            Some(link) => {
                self.pointer_through_host(id).is_some_and(|(_, is_reached)| is_reached)
                    && self.link_of(link.host).is_none_or(|outer| outer.depth < link.depth)
                    && self.shares_pointer(link.host, pointed_at)
            }
        }
    }
}

/// Reads a member's file. One that was saved without a size takes that of its stage.
pub fn load(vm: &mut Vm, id: MemberId, link: &str) -> Result<(), crate::OpenError> {
    let stage = Parts::follow_link(vm, link)?.stage_rect();
    if let Some(Media::Movie(settings)) = vm.host.movie.casts.member_mut(id).map(|it| &mut it.media)
        && settings.rect.is_empty()
    {
        settings.rect = stage;
    }
    Ok(())
}

/// The window for a sprite of the movie in force, which is made if it is due.
pub(super) fn window_for(vm: &mut Vm, channel: u16) -> Option<WindowId> {
    let (movie, host) = (&vm.host.movie, vm.host.windows.current());
    let id = movie.channels.get(channel).sprite.member?;
    let member = movie.casts.member(id).filter(|it| matches!(it.media, Media::Movie(_)))?;
    if let Some(window) = vm.host.linked_window(host, channel) {
        return Some(window);
    }
    let depth = vm.host.link_of(host).map_or(1, |outer| outer.depth + 1);
    if depth > DEEPEST_NESTING {
        vm.diagnostics.warn("linked movies are nested too deeply to play".into());
        return None;
    }
    let parts = Parts::follow_link(vm, member.link.as_deref()?).ok()?;
    let files = (movie.file.path.clone(), member.link.clone());
    let link = Link { host, channel, member: id, files, visit: movie.playhead.visit, depth };
    life::open_for_link(vm, link, parts)
}

/// Starts the linked movies of the movie in force, and moves them on if it has moved.
pub fn take_turns(vm: &mut Vm) -> Option<Task> {
    let movie = &vm.host.movie;
    let is_movie = |sprite| matches!(movie.casts.media_of(sprite), Some(Media::Movie(_)));
    let sprites = movie.channels.sprites().filter(|(_, channel)| is_movie(&channel.sprite));
    let (channels, visit): (Vec<u16>, _) = (sprites.map(|it| it.0).collect(), movie.playhead.visit);
    let mut chores = VecDeque::new();
    for channel in channels {
        let Some(id) = window_for(vm, channel) else { continue };
        let link = vm.host.windows.get_mut(id)?.linked_from.as_mut()?;
        if std::mem::replace(&mut link.visit, visit) != visit {
            chores.extend([(id, Chore::LeaveFrame), (id, Chore::Advance)]);
        }
        chores.push_back((id, Chore::Start));
    }
    Chores::of(chores)
}

/// Its own tempo counts for nothing.
pub(super) fn leave_frame(vm: &mut Vm) -> Option<Task> {
    let playhead = &mut vm.host.movie.playhead;
    if playhead.phase != Phase::Showing || playhead.paused {
        return None;
    }
    playhead.phase = Phase::Left;
    playhead.pace.release();
    Dispatch::frame_event(vm, Event::ExitFrame)
}

pub(super) fn advance(vm: &mut Vm) -> Option<Task> {
    let (movie, loops) = (&vm.host.movie, vm.host.as_linked_movie()?.loops);
    let playhead = &movie.playhead;
    if playhead.phase != Phase::Left || playhead.paused {
        return None;
    }
    let has_ended = playhead.frame >= movie.file.last_frame() && playhead.next.is_none();
    Some(match has_ended && !loops {
        true => Sequence::jump(vm, Destination::frame(playhead.frame)),
        false => playhead::advance(vm),
    })
}
