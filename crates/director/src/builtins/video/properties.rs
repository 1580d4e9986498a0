//! The properties of video members and sprites.

use director_formats::cast::{DigitalVideo, VideoRate};
use footlight_core::{Point, Time};
use lingo::{Error, Result, Value};

use super::{Subject, whole};
use crate::builtins::values::Names;
use crate::builtins::{members, values};
use crate::video::{self, Framing, LOUDEST, MouseLevel, Playback};
use crate::{Vm, clocks, reference};

type Getter = fn(&mut Vm, &Subject) -> Result<Value>;
type Setter = fn(&mut Vm, &Subject, &Value) -> Result<()>;

/// A sprite has all of them.
pub struct VideoProperty {
    pub name: &'static str,
    pub of_members: bool,
    pub(super) get: Getter,
    pub set: Option<Setter>,
}

const fn of_member(name: &'static str, get: Getter) -> VideoProperty {
    VideoProperty { name, of_members: true, get, set: None }
}

const fn of_sprite(name: &'static str, get: Getter) -> VideoProperty {
    VideoProperty { name, of_members: false, get, set: None }
}

impl VideoProperty {
    const fn set(self, set: Setter) -> Self {
        Self { set: Some(set), ..self }
    }
}

macro_rules! switch {
    ($name:literal, $field:ident) => {
        of_member($name, |vm, it| Ok(settings(vm, it)?.$field.into())).set(|vm, it, value| {
            let is_on = vm.truth(value)?;
            change_settings(vm, it, |settings| settings.$field = is_on)
        })
    };
}

macro_rules! framing {
    ($name:literal, $field:ident, |$vm:ident, $own:ident| $read:expr, |$value:ident| $parse:expr) => {
        of_member($name, |$vm, it| {
            let $own = framing($vm, it)?.$field;
            $read
        })
        .set(|$vm, it, $value| {
            let parsed = $parse;
            change_framing($vm, it, |framing| framing.$field = parsed)
        })
    };
}

/// A sprite's property that is set in its playback.
macro_rules! playing {
    ($name:literal, $get:expr, |$vm:ident, $it:pat_param, $value:ident| $parse:expr => $field:ident) => {
        of_sprite($name, $get).set(|$vm, subject, $value| {
            let $it = subject;
            let parsed = $parse;
            subject.change_playback($vm, |playback| playback.$field = parsed);
            Ok(())
        })
    };
}

#[rustfmt::skip]
pub const PROPERTIES: &[VideoProperty] = &[
    switch!("center", center),
    switch!("controller", controller),
    switch!("crop", crop),
    switch!("directToStage", direct_to_stage),
    switch!("loop", loops),
    switch!("pausedAtStart", paused_at_start),
    switch!("preLoad", preload),
    switch!("sound", sound),
    switch!("video", video),
    of_member("frameRate", frame_rate).set(set_frame_rate),
    of_member("duration", |vm, it| {
        Ok(it.units(vm, it.footage.as_ref().map_or(Time::ZERO, |it| it.video.duration)))
    }),
    of_member("timeScale", |_, it| Ok(whole(it.own_time_scale().into()))),
    of_member("digitalVideoType", |vm, it| {
        let is_avi = settings(vm, it)?.video_for_windows;
        values::symbol(vm, if is_avi { "videoForWindows" } else { "quickTime" })
    }),
    of_member("cuePointNames", |vm, it| values::list(vm, cues(it).map(|cue| cue.name.as_str()))),
    of_member("cuePointTimes", |vm, it| values::list(vm, cues(it).map(|cue| whole(cue.time.millis())))),

    framing!("scale", scale, |vm, scale| values::list(vm, scale), |value| pair(vm, value)?),
    framing!("translation", translation, |vm, by| values::list(vm, [by.x, by.y]),
        |value| pair(vm, value).map(|[x, y]| Point::new(x as i32, y as i32))?),
    framing!("rotation", rotation, |vm, degrees| Ok(degrees.into()), |value| vm.float(value)?),
    framing!("loopBounds", loop_bounds, |vm, bounds| values::list(vm, bounds),
        |value| pair(vm, value)?.map(|ticks| ticks as i32)),
    framing!("mask", mask, |vm, mask| Ok(mask.map_or(Value::Int(0), reference::member)),
        |value| members::named(vm, value, None)?),
    framing!("invertMask", inverts_mask, |vm, is_on| Ok(is_on.into()), |value| vm.truth(value)?),
    framing!("mouseLevel", mouse_level, |vm, level| values::symbol(vm, MOUSE_LEVELS.name(level)),
        |value| MOUSE_LEVELS.parse(vm, value)?),

    playing!("movieRate", rate, |vm, _, value| vm.float(value)? => rate),
    playing!("playRate", rate, |vm, _, value| vm.float(value)? => rate),
    playing!("movieTime", |vm, it| { let time = poll(vm, it); Ok(it.units(vm, time)) },
        |vm, it, value| Some(it.time(vm, value)?) => destination),
    playing!("currentTime", |vm, it| Ok(whole(poll(vm, it).millis())),
        |vm, _, value| Some(Time::from_millis(vm.integer(value)?.max(0) as u64)) => destination),
    playing!("startTime", |vm, it| read(vm, it, |own| it.units(vm, own.start_time)),
        |vm, it, value| it.time(vm, value)? => start_time),
    playing!("stopTime", |vm, it| read(vm, it, |own| it.units(vm, own.stop_time)),
        |vm, it, value| it.time(vm, value)? => stop_time),
    playing!("volume", |vm, it| read(vm, it, |own| own.volume.into()),
        |vm, _, value| vm.integer(value)?.clamp(-LOUDEST, LOUDEST) => volume),
    of_sprite("mostRecentCuePoint", |vm, it| {
        poll(vm, it);
        read(vm, it, |own| own.last_cue.into())
    }),
];

const MOUSE_LEVELS: Names<MouseLevel> = Names(&[
    ("all", MouseLevel::All),
    ("controller", MouseLevel::Controller),
    ("none", MouseLevel::None),
    ("shared", MouseLevel::Shared),
]);

fn settings(vm: &Vm, it: &Subject) -> Result<DigitalVideo> {
    Ok(video::member(&vm.host.movie.casts, it.member).ok_or_else(members::not_found)?.settings)
}

fn change_settings(
    vm: &mut Vm,
    it: &Subject,
    change: impl FnOnce(&mut DigitalVideo),
) -> Result<()> {
    let member = video::member_mut(&mut vm.host.movie.casts, it.member);
    let settings = &mut member.ok_or_else(members::not_found)?.settings;
    change(settings);
    video::update(vm);
    Ok(())
}

fn framing(vm: &Vm, it: &Subject) -> Result<Framing> {
    let of_member = || Some(video::member(&vm.host.movie.casts, it.member)?.framing);
    it.playback(vm).map(|own| own.framing).or_else(of_member).ok_or_else(members::not_found)
}

/// What is set for a member is set for its sprites too.
fn change_framing(vm: &mut Vm, it: &Subject, change: impl Fn(&mut Framing)) -> Result<()> {
    let movie = &mut vm.host.movie;
    if it.sprite.is_none() {
        let member = video::member_mut(&mut movie.casts, it.member);
        change(&mut member.ok_or_else(members::not_found)?.framing);
        let sprites = movie.videos.sprites.values_mut().filter(|own| own.member == it.member);
        sprites.for_each(|own| change(&mut own.framing));
    }
    it.change_playback(vm, |own| change(&mut own.framing));
    Ok(())
}

fn read(vm: &Vm, it: &Subject, read: impl FnOnce(&Playback) -> Value) -> Result<Value> {
    Ok(it.playback(vm).map_or(Value::Int(0), read))
}

/// A handler that does nothing but watch a video still lets it play.
pub(super) fn poll(vm: &mut Vm, it: &Subject) -> Time {
    clocks::poll_device(vm);
    video::collect_cues(vm);
    video::redraw(vm);
    it.position(vm)
}

fn rate(vm: &mut Vm, it: &Subject) -> Result<Value> {
    poll(vm, it);
    read(vm, it, |own| if own.motion.has_ended(vm.clock) { 0.0 } else { own.rate }.into())
}

fn cues(it: &Subject) -> impl Iterator<Item = &::video::CuePoint> {
    it.footage.iter().flat_map(|footage| &footage.video.cue_points)
}

fn pair(vm: &Vm, value: &Value) -> Result<[f64; 2]> {
    match values::items(vm, value)?.as_slice() {
        [first, second] => Ok([vm.float(first)?, vm.float(second)?]),
        _ => Err(Error::expected("List of two numbers")),
    }
}

const NORMAL_RATE: i32 = -1;
const FASTEST_RATE: i32 = -2;

fn frame_rate(vm: &mut Vm, it: &Subject) -> Result<Value> {
    Ok(Value::Int(match settings(vm, it)?.rate {
        VideoRate::SyncToSound => 0,
        VideoRate::Normal => NORMAL_RATE,
        VideoRate::Fastest => FASTEST_RATE,
        VideoRate::Fixed(rate) => rate.into(),
    }))
}

fn set_frame_rate(vm: &mut Vm, it: &Subject, value: &Value) -> Result<()> {
    let rate = match vm.integer(value)? {
        0 => VideoRate::SyncToSound,
        NORMAL_RATE => VideoRate::Normal,
        ..=FASTEST_RATE => VideoRate::Fastest,
        rate => VideoRate::Fixed(rate.try_into().unwrap_or(u8::MAX)),
    };
    change_settings(vm, it, |settings| settings.rate = rate)
}
