//! The sound commands of every version, and the settings of the whole player.

pub mod channels;
pub mod members;
mod play_list;
pub mod streams;

use footlight_core::Time;
use footlight_core::mixer::FULL_VOLUME;
use lingo::{Args, Result, Value};

use super::values::Names;
use super::{Function, Property, Topic, option, values};
use crate::reference::{self, SOUND, SOUND_CHANNEL};
use crate::sound::{self, Action, CHANNEL_COUNT, Fade, LOUDEST, Order, Origin};
use crate::title::PathStyle;
use crate::{Flow, Vm};

/// A `sound fadeIn` or `sound fadeOut` that is given no length lasts this many frames.
const USUAL_FADE_FRAMES: u64 = 15;

pub const TOPIC: Topic = Topic {
    name: "Sound",
    functions: &[
        Function::flow("sound", 1..=3, object_or_command),
        Function::new("channel", 2..=2, |vm, args| channel_object(vm, args.after(1)))
            .of(&[lingo::Kind::Host(SOUND)])
            .since(1000),
        Function::flow("puppetSound", 1..=2, puppet_sound),
        Function::new("soundBusy", 1..=1, |vm, args| {
            channels::ask(vm, &args[0], |channel| channel.is_sounding().into())
        }),
        Function::new("beep", 0..=1, |vm, args| {
            let count = args.given(0).map_or(Ok(1), |count| vm.integer(count))?;
            sound::beep(vm, count.max(0) as u32);
            Ok(Value::Void)
        })
        .facade(SOUND),
    ],
    properties: &[
        Property::new("soundLevel", |vm, _| Ok(vm.host.sounds.level().into()))
            .set(|vm, _, value| {
                let level = vm.integer(value)?.clamp(0, LOUDEST.into()) as u8;
                let sounds = &mut vm.host.sounds;
                sounds.set_loudness(level, sounds.is_enabled(), vm.world.clock);
                Ok(())
            })
            .facade(SOUND),
        Property::new("soundEnabled", |vm, _| Ok(vm.host.sounds.is_enabled().into()))
            .set(|vm, _, value| {
                let is_enabled = vm.truth(value)?;
                let sounds = &mut vm.host.sounds;
                sounds.set_loudness(sounds.level(), is_enabled, vm.world.clock);
                Ok(())
            })
            .facade(SOUND),
        Property::new("multiSound", |_, _| Ok(Value::TRUE)),
        Property::new("soundDevice", |vm, _| {
            Ok(devices(vm).get(vm.host.sounds.device).copied().unwrap_or_default().into())
        })
        .set(|vm, _, value| {
            let name = vm.text(value)?;
            let found = devices(vm).iter().position(|device| device.eq_ignore_ascii_case(&name));
            vm.host.sounds.device = found.unwrap_or(vm.host.sounds.device);
            Ok(())
        })
        .facade(SOUND)
        .since(700),
        Property::new("soundDeviceList", |vm, _| values::list(vm, devices(vm).iter().copied()))
            .facade(SOUND)
            .since(700),
        option!("soundKeepDevice", sound_keep_device).facade(SOUND).since(700),
        option!("soundMixMedia", sound_mix_media).facade(SOUND).since(700),
    ],
};

/// The names that titles look for. They all lead to the one mixer.
fn devices(vm: &Vm) -> &'static [&'static str] {
    match vm.host.path_style {
        PathStyle::Macintosh => &["MacSoundManager"],
        PathStyle::Windows => &["DirectSound", "MacroMix"],
    }
}

/// The index of the channel with this number. What is asked of any other is ignored.
fn channel_index(vm: &mut Vm, number: &Value) -> Result<Option<usize>> {
    let number = vm.integer(number)?;
    if (1..=CHANNEL_COUNT as i32).contains(&number) {
        return Ok(Some(number as usize - 1));
    }
    vm.diagnostics.warn(format!("a script uses a sound channel outside 1 to {CHANNEL_COUNT}"));
    Ok(None)
}

fn volume(vm: &Vm, value: &Value) -> Result<u8> {
    Ok(vm.integer(value)?.clamp(0, FULL_VOLUME.into()) as u8)
}

/// The member that a script wants played. A name that none has is reported.
fn member_to_play(vm: &mut Vm, value: &Value) -> Result<Option<director_formats::MemberId>> {
    let id = super::members::named(vm, value, None)?;
    if id.is_none() && !means_silence(vm, value) {
        let (movie, name) = (vm.host.movie.name(), vm.literal(value)?);
        vm.world.diagnostics.warn(format!("{movie}: cannot play {name}: there is no such member"));
    }
    Ok(id)
}

fn means_silence(vm: &Vm, value: &Value) -> bool {
    value
        .as_str()
        .map_or_else(|| vm.integer(value).is_ok_and(|number| number == 0), |name| name.is_empty())
}

/// Without a channel it is for the first, and waits for the stage to be drawn.
fn puppet_sound(vm: &mut Vm, args: Args) -> Result<Flow> {
    let has_channel = args.len() > 1 && args[0].as_str().is_none();
    if has_channel && vm.host.movie.rules.sounds_have_menus {
        vm.diagnostics.unsupported("puppetSound of MIDI or a Sounds file");
        return Ok(Flow::DONE);
    }
    let index = if has_channel { channel_index(vm, &args[0])? } else { Some(0) };
    let (Some(index), wanted) = (index, &args[usize::from(has_channel)]) else {
        return Ok(Flow::DONE);
    };
    match member_to_play(vm, wanted)? {
        Some(id) if has_channel => {
            sound::set_puppet(vm, index, None);
            return Ok(Order::flow(Action::Replace(index), [Origin::Member(id).into()]));
        }
        Some(id) => sound::set_puppet(vm, index, Some(id)),
        None if means_silence(vm, wanted) => sound::release_puppet(vm, index),
        None => {}
    }
    Ok(Flow::DONE)
}

#[derive(Clone, Copy, PartialEq)]
enum Command {
    PlayFile,
    Stop,
    FadeIn,
    FadeOut,
}

const COMMANDS: Names<Command> = Names(&[
    ("playFile", Command::PlayFile),
    ("stop", Command::Stop),
    ("close", Command::Stop),
    ("fadeIn", Command::FadeIn),
    ("fadeOut", Command::FadeOut),
]);

fn channel_object(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(reference::numbered(SOUND_CHANNEL, vm.integer(&args[0])?))
}

/// `sound(1)`, or a command such as `sound stop 1`, whose verb comes as a symbol.
fn object_or_command(vm: &mut Vm, args: Args) -> Result<Flow> {
    if args[0].as_symbol().is_none() {
        return channel_object(vm, args).map(Flow::Value);
    }
    let command = COMMANDS.parse(vm, &args[0])?;
    let Some(index) = channel_index(vm, &args[1])? else { return Ok(Flow::DONE) };
    match command {
        Command::PlayFile => return play_file(vm, index, &args[2]),
        Command::Stop => sound::stop(vm, index),
        Command::FadeIn => sound::fade(vm, index, Fade::In, fade_length(vm, args.given(2))?),
        Command::FadeOut => sound::fade(vm, index, Fade::Out, fade_length(vm, args.given(2))?),
    }
    Ok(Flow::DONE)
}

fn play_file(vm: &Vm, index: usize, link: &Value) -> Result<Flow> {
    Ok(Order::flow(Action::Replace(index), [Origin::File(vm.text(link)?.to_string()).into()]))
}

fn fade_length(vm: &Vm, ticks: Option<&Value>) -> Result<Time> {
    let tempo = u64::from(vm.host.movie.playhead.pace.tempo());
    Ok(match ticks {
        Some(ticks) => Time::from_ticks(vm.integer(ticks)?.max(0) as u64),
        None => Time::from_flicks(Time::SECOND.flicks() * USUAL_FADE_FRAMES / tempo),
    })
}
