//! The player and the computer that a title believes it runs on.

use lingo::{Args, Result, Value};

use super::{Function, Property, Topic, option, values};
use crate::Vm;
use crate::random::Random;
use crate::reference::{self, GLOBAL, KEY, MOUSE, MOVIE, PLAYER, SOUND, SYSTEM};
use crate::storage;
use crate::title::{PathStyle, folder_of};

macro_rules! facade {
    ($name:literal, $kind:ident) => {
        Property::new($name, |_, _| Ok(reference::numbered($kind, 0))).since(1000)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Player and system",
    functions: &[
        Function::new("random", 1..=2, random),
        Function::flow("alert", 1..=1, |vm, args| {
            let message = vm.text(&args[0])?.to_string();
            Ok(crate::alerts::alert(vm, message))
        })
        .facade(PLAYER),
        Function::new("getNthFileNameInFolder", 2..=2, nth_file_name).facade(MOVIE),
    ],
    properties: &[
        facade!("_movie", MOVIE),
        facade!("_player", PLAYER),
        facade!("_mouse", MOUSE),
        facade!("_key", KEY),
        facade!("_sound", SOUND),
        facade!("_system", SYSTEM),
        facade!("_global", GLOBAL),
        Property::new("alertHook", |vm, _| Ok(vm.host.alert_hook.clone()))
            .set(|vm, _, value| {
                vm.host.alert_hook = value.clone();
                Ok(())
            })
            .facade(PLAYER)
            .since(600),
        Property::new("randomSeed", |vm, _| Ok(vm.host.random.seed().into()))
            .set(|vm, _, value| {
                vm.host.random = Random::new(vm.integer(value)? as u32);
                Ok(())
            })
            .facade(SYSTEM),
        Property::new("platform", |vm, _| answer(vm, "platform", platform(vm))).since(500),
        Property::new("machineType", |vm, _| {
            answer(vm, "machineType", by_platform(vm, POWER_MACINTOSH, IBM_PC))
        }),
        Property::new("runMode", |vm, _| Ok(vm.host.surroundings.run_mode())).since(500),
        Property::new("productName", |vm, _| answer(vm, "productName", "Director"))
            .facade(PLAYER)
            .since(500),
        Property::new("productVersion", |vm, _| answer(vm, "productVersion", version(vm)))
            .facade(PLAYER)
            .since(500),
        Property::new("environment", environment).since(700),
        Property::new("environmentPropList", environment).facade(SYSTEM).since(1000),
        Property::new("colorQD", |_, _| Ok(Value::TRUE)),
        Property::new("applicationPath", |vm, _| {
            let program = vm.host.title.application().unwrap_or_default();
            Ok(vm.host.title.spell_folder(vm.host.path_style, folder_of(&program)).into())
        })
        .facade(PLAYER)
        .since(600),
        Property::new("searchPath", search_paths).set(set_search_paths),
        Property::new("searchPaths", search_paths).set(set_search_paths).since(500),
        Property::new("searchPathList", search_paths)
            .set(set_search_paths)
            .facade(PLAYER)
            .since(1000),
        option!("searchCurrentFolder", search_current_folder).facade(PLAYER),
        Property::new("exitLock", |vm, _| answer(vm, "exitLock", vm.host.options.exit_lock))
            .set(|vm, _, value| {
                vm.host.options.exit_lock = vm.integer(value)?;
                Ok(())
            })
            .facade(MOVIE),
        option!("romanLingo", roman_lingo),
    ],
};

/// Values of `the machineType`.
const POWER_MACINTOSH: i32 = 75;
const IBM_PC: i32 = 256;

fn by_platform<T>(vm: &Vm, macintosh: T, windows: T) -> T {
    match vm.host.path_style {
        PathStyle::Macintosh => macintosh,
        PathStyle::Windows => windows,
    }
}

fn answer(vm: &Vm, name: &str, truth: impl Into<Value>) -> Result<Value> {
    Ok(vm.host.surroundings.answer_or(name, truth))
}

fn platform(vm: &Vm) -> &'static str {
    by_platform(vm, "Macintosh,PowerPC", "Windows,32")
}

fn version(vm: &Vm) -> Value {
    vm.host.movie.file.config.version.to_string().into()
}

fn environment(vm: &mut Vm, _: &Value) -> Result<Value> {
    let connection = if vm.host.surroundings.is_in_browser() { "online" } else { "offline" };
    let fields = [
        ("shockMachine", Value::FALSE),
        ("shockMachineVersion", "".into()),
        ("platform", platform(vm).into()),
        ("runMode", vm.host.surroundings.run_mode()),
        ("colorDepth", vm.host.options.color_depth.into()),
        ("internetConnected", vm.symbol(connection).into()),
        ("uiLanguage", "English".into()),
        ("osLanguage", "English".into()),
        ("productBuildVersion", "1".into()),
        ("productVersion", version(vm)),
        ("osVersion", by_platform(vm, "Macintosh OS 9.2.2", "Windows XP").into()),
    ];
    let fields = fields.map(|(name, truth)| (name, vm.host.surroundings.answer_or(name, truth)));
    values::record(vm, fields)
}

/// From 1 to `n`, or with two rising arguments from the one to the other.
fn random(vm: &mut Vm, args: Args) -> Result<Value> {
    let (first, second) = (vm.integer(&args[0])?, vm.integer(&args[1])?);
    let is_range = args.len() > 1 && first < second;
    let (lowest, count) =
        if is_range { (first, second.wrapping_sub(first).wrapping_add(1)) } else { (1, first) };
    Ok(vm.host.random.below(count).wrapping_add(lowest).into())
}

fn nth_file_name(vm: &mut Vm, args: Args) -> Result<Value> {
    let is_safe = vm.truth(&answer(vm, "safePlayer", vm.host.options.safe_player)?)?;
    let offset = values::offset(vm.integer(&args[1])?).filter(|_| !is_safe);
    let names = storage::list(vm, &vm.text(&args[0])?)?;
    Ok(offset.and_then(|offset| names.get(offset)).map_or("", String::as_str).into())
}

fn search_paths(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(vm.host.search_paths.clone())
}

fn set_search_paths(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    vm.host.search_paths =
        if value.as_list().is_some() { value.clone() } else { vm.heap.list(vec![value.clone()]) };
    Ok(())
}
