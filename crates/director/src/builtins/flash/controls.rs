//! What Lingo can do to a Flash sprite as it plays.

use ::flash::{Hit, NodeId, Property, Session, Spot};
use lingo::{Args, Error, Result, Value};

use super::{Subject, Table, property};
use crate::builtins::values::{self, Names};
use crate::flash::{self, input};
use crate::{Vm, clocks};

#[rustfmt::skip]
pub const TABLE: Table = Table {
    applies: |member| member.figure.is_none(),
    properties: &[
        property("frame", |vm, it| poll(vm, it, |own, clip| own.playhead().frame(clip).into()))
            .set(|vm, it, value| go_to(vm, it, value).map(drop)),
        property("playing", |vm, it| poll(vm, it, |own, clip| own.playhead().is_playing(clip).into())),
        property("mouseOverButton", |vm, it| poll(vm, it, |own, _| own.playhead().is_over_button().into())),
    ],
    methods: &[
        ("play", |vm, it, _| play(vm, it, true, false)),
        ("stop", |vm, it, _| play(vm, it, false, false)),
        ("hold", |vm, it, _| play(vm, it, false, true)),
        ("rewind", |vm, it, _| go_to(vm, it, &Value::Int(1))),
        ("goToFrame", |vm, it, args| go_to(vm, it, &args[0])),
        ("callFrame", |vm, it, args| {
            let frame = vm.text(&args[0])?;
            command(vm, it, |own, clip| own.find_frame(clip, &frame).into_iter().for_each(|at| own.call_frame(clip, at)))
        }),
        ("getVariable", |vm, it, args| {
            let name = vm.text(&args[0])?;
            if args.given(1) == Some(&Value::FALSE) {
                vm.diagnostics.unsupported("ActionScript objects");
            }
            Ok(match control(vm, it, |own, _| own.variable(NodeId::ROOT, &name)) {
                None | Some(::flash::Value::Undefined) => Value::Void,
                Some(value) => value.to_string().into(),
            })
        }),
        ("setVariable", |vm, it, args| {
            let (name, value) = (vm.text(&args[0])?, vm.text(&args[1])?);
            command(vm, it, |own, _| own.set_variable(NodeId::ROOT, &name, (&*value).into()))
        }),
        ("getFlashProperty", |vm, it, args| {
            let value = of_clip(vm, it, args, |own, clip, property| own.property(clip, property))?;
            Ok(value.map(|value| value.to_string()).into())
        }),
        ("setFlashProperty", |vm, it, args| {
            let value = ::flash::Value::from(&*vm.text(&args[2])?);
            of_clip(vm, it, args, |own, clip, property| own.set_property(clip, property, &value))?;
            Ok(Value::Void)
        }),
        ("tellTarget", |vm, it, args| tell(vm, it, &vm.text(&args[0])?)),
        ("endTellTarget", |vm, it, _| tell(vm, it, "")),
        ("hitTest", |vm, it, args| {
            let point = values::point(vm, &args[0])?;
            let hit = it.sprite.map_or(Hit::Background, |number| input::hit(&vm.host.movie, number, point));
            values::symbol(vm, HITS.name(hit))
        }),
    ],
};

const HITS: Names<Hit> = Names(&[
    ("background", Hit::Background),
    ("normal", Hit::Shape),
    ("button", Hit::Button),
    ("editText", Hit::Text),
]);

const PROPERTIES: Names<Property> = Names(&[
    ("posX", Property::X),
    ("posY", Property::Y),
    ("scaleX", Property::XScale),
    ("scaleY", Property::YScale),
    ("visible", Property::Visible),
    ("rotate", Property::Rotation),
    ("alpha", Property::Alpha),
    ("name", Property::Name),
    ("width", Property::Width),
    ("height", Property::Height),
    ("target", Property::Target),
    ("url", Property::Url),
    ("dropTarget", Property::DropTarget),
    ("totalFrames", Property::TotalFrames),
    ("currentFrame", Property::CurrentFrame),
    ("lastFrameLoaded", Property::FramesLoaded),
    ("focusRect", Property::FocusRect),
    ("spriteSoundBufferTime", Property::SoundBufferTime),
]);

/// `act` is given the clip that `tellTarget` has chosen. `None` if no movie is playing.
fn control<T>(vm: &mut Vm, it: Subject, act: impl FnOnce(&mut Session, NodeId) -> T) -> Option<T> {
    let number = it.sprite?;
    flash::catch_up(vm, number);
    let clip = flash::playback(vm, number)?.target;
    flash::operate(vm, number, |session| act(session, clip))
}

fn command(vm: &mut Vm, it: Subject, act: impl FnOnce(&mut Session, NodeId)) -> Result<Value> {
    control(vm, it, act);
    Ok(Value::Void)
}

/// A handler that does nothing but watch a movie still lets it play.
fn poll(vm: &mut Vm, it: Subject, read: fn(&mut Session, NodeId) -> Value) -> Result<Value> {
    clocks::poll_device(vm);
    Ok(control(vm, it, read).unwrap_or(Value::Int(0)))
}

fn play(vm: &mut Vm, it: Subject, plays: bool, holds: bool) -> Result<Value> {
    it.sprite
        .and_then(|number| flash::playback(vm, number))
        .into_iter()
        .for_each(|own| own.is_held = holds);
    command(vm, it, |own, clip| own.play(clip, plays))
}

fn go_to(vm: &mut Vm, it: Subject, frame: &Value) -> Result<Value> {
    let frame = vm.text(frame)?;
    command(vm, it, |own, clip| {
        own.find_frame(clip, &frame).into_iter().for_each(|at| own.go_to(clip, at))
    })
}

fn tell(vm: &mut Vm, it: Subject, path: &str) -> Result<Value> {
    if let Some(own) = it.sprite.and_then(|number| flash::playback(vm, number)) {
        own.target = own.playhead.find(NodeId::ROOT, path).unwrap_or(NodeId::NONE);
    }
    Ok(Value::Void)
}

/// The arguments are the path of a clip and the name of a property.
fn of_clip<T>(
    vm: &mut Vm,
    it: Subject,
    args: Args,
    act: impl FnOnce(&mut Session, NodeId, Property) -> T,
) -> Result<Option<T>> {
    let (path, property) = (vm.text(&args[0])?, PROPERTIES.parse(vm, &args[1])?);
    let act = |own: &mut Session, _| {
        own.playhead().find(NodeId::ROOT, &path).map(|clip| act(own, clip, property))
    };
    Ok(control(vm, it, act).flatten())
}

/// `flashToStage`, or its reverse.
pub(super) fn convert(vm: &mut Vm, it: Subject, point: &Value, is_reversed: bool) -> Result<Value> {
    let spot = Spot::from(values::point(vm, point)?);
    let matrix = it.sprite.and_then(|number| input::onto_stage(&vm.host.movie, number));
    let matrix = matrix.ok_or_else(|| Error::expected("Sprite"))?;
    let converted =
        if is_reversed { matrix.inverse() } else { Some(matrix) }.map(|it| it.apply(spot));
    values::from_point(vm, converted.unwrap_or_default().rounded())
}
