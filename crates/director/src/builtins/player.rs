//! The player's own names, its globals, and the switches that it and its movie keep.

use lingo::{Args, Call, Error, Kind, MANY, Result, Value};

use super::{Function, Property, Topic, option};
use crate::reference::{GLOBAL, MOVIE, PLAYER};
use crate::{Flow, Vm};

const THE_GLOBALS: &[Kind] = &[Kind::Host(GLOBAL)];
const THE_MOVIE: &[Kind] = &[Kind::Host(MOVIE)];

pub const TOPIC: Topic = Topic {
    name: "The player",
    functions: &[
        Function::new("clearGlobals", 0..=0, |vm, _| {
            vm.globals.clear();
            set_version(vm);
            Ok(Value::Void)
        })
        .facade(GLOBAL),
        Function::flow("showGlobals", 1..=1, |vm, _| forward(vm, "showGlobals", Args(&[])))
            .of(THE_GLOBALS)
            .since(1000),
        Function::flow("trace", 0..=MANY, |vm, args| forward(vm, "put", args)).since(1000),
        Function::new("randomVector", 0..=0, random_vector).since(850),
    ],
    properties: &[
        Property::new("applicationName", |vm, _| {
            let program = vm.host.title.application();
            Ok(program.as_deref().map_or("Footlight", crate::title::file_name).into())
        })
        .facade(PLAYER)
        .since(700),
        // Only the authoring tool has a cast window, or is registered to anyone.
        Property::new("activeCastLib", |_, _| Ok(1.into())).facade(PLAYER).since(500),
        Property::new("userName", unregistered).facade(PLAYER).since(500),
        Property::new("organizationName", unregistered).facade(PLAYER).since(500),
        Property::new("serialNumber", unregistered).facade(PLAYER).since(500),
        Property::new("safePlayer", |vm, _| {
            Ok(vm.host.surroundings.answer_or("safePlayer", vm.host.options.safe_player))
        })
        .set(|vm, _, value| {
            vm.host.options.safe_player |= vm.truth(value)?;
            Ok(())
        })
        .facade(PLAYER)
        .since(700),
        Property::new("scriptExecutionStyle", |vm, _| {
            Ok(if vm.host.movie.rules.missing_is_void { NEW_STYLE } else { OLD_STYLE }.into())
        })
        .set(|vm, _, value| {
            vm.host.movie.rules.missing_is_void = vm.integer(value)? >= NEW_STYLE;
            Ok(())
        })
        .facade(MOVIE)
        .since(1000),
        // Even where `member("missing")` is void, `the number of member "missing"` is -1.
        Property::new("number", |vm, _| match vm.host.movie.rules.missing_is_void {
            true => Ok(Value::Int(-1)),
            false => Err(Error::new("Object expected: <Void> has no #number")),
        })
        .of(&[Kind::Void])
        .since(1000),
        Property::new("movieFileSize", file_size),
        Property::new("fileSize", file_size).of(THE_MOVIE).since(1000),
        Property::new("movieFileFreeSize", free_size),
        Property::new("fileFreeSize", free_size).of(THE_MOVIE).since(1000),
        Property::new("trace", |_, _| Ok(Value::FALSE)).set(refuse_tracing),
        Property::new("traceScript", |_, _| Ok(Value::FALSE))
            .set(refuse_tracing)
            .facade(MOVIE)
            .since(1000),
        Property::new("traceLogFile", |_, _| Ok("".into()))
            .set(|vm, me, value| refuse_tracing(vm, me, &(!vm.text(value)?.is_empty()).into()))
            .facade(MOVIE),
        option!("updateLock", update_lock).facade(MOVIE).since(500),
        option!("allowCustomCaching", allow_custom_caching).facade(MOVIE).since(800),
        option!("allowGraphicMenu", allow_graphic_menu).facade(MOVIE).since(800),
        option!("allowSaveLocal", allow_save_local).facade(MOVIE).since(800),
        option!("allowTransportControl", allow_transport_control).facade(MOVIE).since(800),
        option!("allowVolumeControl", allow_volume_control).facade(MOVIE).since(800),
        option!("allowZooming", allow_zooming).facade(MOVIE).since(800),
        option!("debugPlaybackEnabled", debug_playback_enabled).facade(PLAYER).since(1000),
        option!("disableImagingTransformation", disable_imaging_transformation)
            .facade(PLAYER)
            .since(850),
    ],
};

/// The values of `the scriptExecutionStyle`.
const OLD_STYLE: i32 = 9;
const NEW_STYLE: i32 = 10;

/// The one global that the player defines.
pub fn set_version(vm: &mut Vm) {
    let (name, version) = (vm.symbol("version"), vm.host.movie.file.config.version.to_string());
    vm.globals.set(name, version.into());
}

fn forward(vm: &mut Vm, name: &str, args: Args) -> Result<Flow> {
    Ok(Flow::Call(Call::function(vm.symbol(name), args.0)))
}

fn unregistered(_: &mut Vm, _: &Value) -> Result<Value> {
    Ok("".into())
}

fn file_size(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(vm.host.movie.file.length.into())
}

fn free_size(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(vm.host.movie.file.unused_length.into())
}

/// Many titles switch tracing off, to keep their secrets. That much is honoured.
fn refuse_tracing(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    if vm.truth(value)? {
        vm.diagnostics.unsupported("tracing scripts");
    }
    Ok(())
}

/// A vector of length 1, every direction being as likely as any other.
fn random_vector(vm: &mut Vm, _: Args) -> Result<Value> {
    const STEPS: i32 = 1 << 15;
    let mut fraction = || f64::from(vm.host.random.below(STEPS)) / f64::from(STEPS);
    let (height, angle) = (fraction() * 2.0 - 1.0, fraction() * std::f64::consts::TAU);
    let radius = libm::sqrt(1.0 - height * height);
    let parts = [radius * libm::cos(angle), radius * libm::sin(angle), height].map(Value::from);
    let vector = vm.symbol("vector");
    vm.call_builtin(vector, &parts)
}
