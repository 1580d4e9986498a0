//! The settings of a Flash movie, and what it is made of.

use director_formats::cast::{ClickMode, EventPassMode, PlaybackMode, StreamMode};
use footlight_core::Rgb;
use lingo::{Result, Value};

use super::settings::setting;
use super::{Subject, Table, field, property};
use crate::Vm;
use crate::builtins::values::{self, Names};
use crate::flash::Reel;
use crate::reference;

/// `the state` of a member: a file that is there at all has arrived whole.
const LOADED: i32 = 4;
const EMPTY: i32 = 0;
const FAILED: i32 = -1;

#[rustfmt::skip]
pub const TABLE: Table = Table {
    applies: |member| member.figure.is_none(),
    properties: &[
        setting!("actionsEnabled", actions, truth),
        setting!("buttonsEnabled", buttons, truth),
        setting!("bufferSize", buffer_size, integer),
        setting!("clickMode", click_mode, names CLICK_MODES),
        setting!("eventPassMode", event_pass_mode, names PASS_MODES),
        setting!("fixedRate", fixed_rate, integer),
        setting!("loop", loops, truth),
        setting!("pausedAtStart", paused_at_start, truth),
        setting!("playBackMode", playback_mode, names PLAYBACK_MODES),
        setting!("posterFrame", poster_frame, integer),
        setting!("preLoad", preload, truth),
        setting!("sound", sound, truth),
        setting!("streamMode", stream_mode, names STREAM_MODES),
        property("frameCount", |vm, it| of_reel(vm, it, |reel| reel.movie.frame_count().into())),
        property("frameRate", |vm, it| of_reel(vm, it, |reel| (reel.movie.frame_rate as i32).into())),
        property("percentStreamed", |vm, it| of_reel(vm, it, |_| Value::Int(100))),
        property("bytesStreamed", length),
        property("streamSize", length),
        property("state", |vm, it| {
            let member = it.member(vm)?;
            Ok(Value::Int(if member.reel.is_some() { LOADED } else if member.has_failed { FAILED } else { EMPTY }))
        }),
        property("backgroundColor", |vm, it| {
            let color = it.member(vm)?.reel.as_ref().map_or(Rgb::WHITE, |reel| reel.movie.background);
            values::from_color(vm, director_formats::Color::Rgb(color))
        }),
        property("pathName", file_name).set(set_file_name),
        property("URL", file_name).set(set_file_name),
    ],
    methods: &[
        ("findLabel", |vm, it, args| {
            let label = vm.text(&args[0])?;
            of_reel(vm, it, |reel| reel.movie.find_label(&label).unwrap_or(0).into())
        }),
        ("getFrameLabel", |vm, it, args| {
            let frame = vm.integer(&args[0])?.try_into().unwrap_or(0);
            Ok(it.member(vm)?.reel.as_ref().and_then(|reel| reel.movie.label(frame)).unwrap_or("").into())
        }),
        ("frameReady", |vm, it, args| {
            let frame = vm.integer(&args[0])?;
            of_reel(vm, it, |reel| (frame <= i32::from(reel.movie.frame_count())).into())
        }),
        // The answer is how many more bytes have arrived.
        ("stream", |_, _, _| Ok(Value::Int(0))),
        ("getError", |vm, it, _| match it.member(vm)?.has_failed {
            true => values::symbol(vm, "fileNotFound"),
            false => Ok(Value::FALSE),
        }),
        ("clearError", |vm, it, _| {
            it.member_mut(vm)?.has_failed = false;
            Ok(Value::Void)
        }),
    ],
};

const CLICK_MODES: Names<ClickMode> = Names(&[
    ("boundingBox", ClickMode::BoundingBox),
    ("opaque", ClickMode::Opaque),
    ("object", ClickMode::Object),
]);

const PASS_MODES: Names<EventPassMode> = Names(&[
    ("passAlways", EventPassMode::Always),
    ("passButton", EventPassMode::Button),
    ("passNotButton", EventPassMode::NotButton),
    ("passNever", EventPassMode::Never),
]);

const PLAYBACK_MODES: Names<PlaybackMode> = Names(&[
    ("normal", PlaybackMode::Normal),
    ("fixed", PlaybackMode::Fixed),
    ("lockStep", PlaybackMode::LockStep),
]);

const STREAM_MODES: Names<StreamMode> = Names(&[
    ("frame", StreamMode::Frame),
    ("idle", StreamMode::Idle),
    ("manual", StreamMode::Manual),
]);

/// 0 for a member that has no movie.
fn of_reel(vm: &Vm, it: Subject, read: impl FnOnce(&Reel) -> Value) -> Result<Value> {
    Ok(it.member(vm)?.reel.as_ref().map_or(Value::Int(0), read))
}

fn length(vm: &mut Vm, it: Subject) -> Result<Value> {
    of_reel(vm, it, |reel| reel.length.into())
}

fn file_name(vm: &mut Vm, it: Subject) -> Result<Value> {
    let name = vm.symbol("fileName");
    vm.property(&reference::member(it.id), name)
}

fn set_file_name(vm: &mut Vm, it: Subject, value: &Value) -> Result<()> {
    let name = vm.symbol("fileName");
    vm.set_property(&reference::member(it.id), name, value)
}
