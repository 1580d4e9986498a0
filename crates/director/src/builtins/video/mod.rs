//! Digital video, as a member and as a sprite.

mod properties;
mod tracks;

use std::rc::Rc;

use director_formats::MemberId;
use footlight_core::Time;
use lingo::{HostRef, Result, Value};
pub use properties::PROPERTIES;
pub use tracks::{TOPIC as TRACKS, is_past_cue};

use super::{Function, Property, Topic, sprites};
use crate::Vm;
use crate::reference::{self, MEMBER, PLAYER, SPRITE};
use crate::video::{self, Footage, Playback};

/// The last version that the titles of the time could ask for.
const QUICKTIME_VERSION: f64 = 6.5;
const USUAL_TIME_SCALE: u32 = 60;
/// Scripts use these on a channel whose video has yet to come, or has gone.
const OF_EVERY_SPRITE: [&str; 4] = ["movieRate", "movieTime", "startTime", "stopTime"];

pub const TOPIC: Topic = Topic {
    name: "Digital video",
    functions: &[
        Function::new("quickTimeVersion", 0..=0, |_, _| Ok(QUICKTIME_VERSION.into())).since(700),
        // A key only unlocks a file, and here none is locked.
        Function::new("qtRegisterAccessKey", 2..=2, |_, _| Ok(Value::Void)).since(700),
        Function::new("qtUnRegisterAccessKey", 2..=2, |_, _| Ok(Value::Void)).since(700),
    ],
    properties: &[
        Property::new("quickTimePresent", |_, _| Ok(Value::TRUE)),
        Property::new("videoForWindowsPresent", |_, _| Ok(Value::TRUE)).since(500),
        Property::new("digitalVideoTimeScale", |vm, _| Ok((time_scale(vm) as i32).into()))
            .set(|vm, _, value| {
                vm.host.options.video_time_scale = Some(vm.integer(value)?.max(0) as u32);
                Ok(())
            })
            .facade(PLAYER)
            .since(500),
    ],
};

fn time_scale(vm: &Vm) -> u32 {
    vm.host.options.video_time_scale.unwrap_or(USUAL_TIME_SCALE)
}

/// A video member, or a sprite of one, whose file has been looked for.
pub struct Subject {
    member: MemberId,
    sprite: Option<u16>,
    footage: Option<Rc<Footage>>,
}

impl Subject {
    pub fn of(vm: &mut Vm, owner: HostRef) -> Result<Option<Self>> {
        let (member, sprite) = match owner.kind {
            SPRITE => (sprites::sprite(vm, &owner.into()).member, sprites::number(&owner.into())),
            MEMBER => (reference::member_id(owner), None),
            _ => (None, None),
        };
        let is_video = |id: &MemberId| video::member(&vm.host.movie.casts, *id).is_some();
        let Some(member) = member.filter(is_video) else { return Ok(None) };
        crate::sprites::await_link(vm, member)?;
        if let Some(number) = sprite {
            video::follow_sprite(vm, number);
        }
        let video = video::member(&vm.host.movie.casts, member);
        Ok(video.map(|video| Self { member, sprite, footage: video.footage.clone() }))
    }

    fn playback<'a>(&self, vm: &'a Vm) -> Option<&'a Playback> {
        vm.host.movie.videos.sprites.get(&self.sprite?)
    }

    fn position(&self, vm: &Vm) -> Time {
        self.playback(vm).map_or(Time::ZERO, |playback| playback.motion.position(vm.clock))
    }

    fn change_playback(&self, vm: &mut Vm, change: impl FnOnce(&mut Playback)) {
        let sprites = &mut vm.host.movie.videos.sprites;
        if let Some(playback) = self.sprite.and_then(|number| sprites.get_mut(&number)) {
            change(playback);
        }
        video::update(vm);
    }

    fn own_time_scale(&self) -> u32 {
        self.footage.as_ref().map_or(USUAL_TIME_SCALE, |footage| footage.video.time_scale)
    }

    /// Scripts count in `the digitalVideoTimeScale`, or if that is 0 in the video's own.
    fn units_in_second(&self, vm: &Vm) -> u32 {
        Some(time_scale(vm)).filter(|&scale| scale > 0).unwrap_or(self.own_time_scale())
    }

    fn units(&self, vm: &Vm, time: Time) -> Value {
        whole(::video::units_of(time, self.units_in_second(vm)))
    }

    fn time(&self, vm: &Vm, units: &Value) -> Result<Time> {
        Ok(::video::time_of(vm.integer(units)?.max(0) as u64, self.units_in_second(vm)))
    }
}

fn whole(count: u64) -> Value {
    Value::Int(count.try_into().unwrap_or(i32::MAX))
}

/// Reads a video's property, or with a value sets it. `None` if this is no such thing.
///
/// Other kinds of member have properties of the same names, so these are not in a topic.
pub fn access(
    vm: &mut Vm,
    owner: HostRef,
    name: &str,
    value: Option<&Value>,
) -> Option<Result<Value>> {
    let has_it = |it: &&properties::VideoProperty| it.name.eq_ignore_ascii_case(name);
    let property =
        PROPERTIES.iter().find(has_it).filter(|it| it.of_members || owner.kind == SPRITE)?;
    let subject = match Subject::of(vm, owner) {
        Ok(Some(subject)) => subject,
        Ok(None) => return OF_EVERY_SPRITE.contains(&property.name).then_some(Ok(Value::Int(0))),
        Err(error) => return Some(Err(error)),
    };
    Some(match (value, property.set) {
        (None, _) => (property.get)(vm, &subject),
        (Some(value), Some(set)) => set(vm, &subject, value).map(Value::from),
        (Some(_), None) => Err(lingo::Error::new("Cannot set this property")),
    })
}
