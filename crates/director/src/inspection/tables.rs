//! The sprites, the timeouts and the sound channels.

use footlight_core::Time;
use footlight_core::inspection::{Row, Table};
use lingo::Value;

use super::member_label;
use super::variables::summary;
use crate::Vm;
use crate::movie::Movie;
use crate::sound::{self, CHANNEL_COUNT};
use crate::sprites::Channel;
use crate::windows::{STAGE, WindowId};

pub const NAMES: &[&str] = &[SPRITES, TIMEOUTS, SOUND];
const SPRITES: &str = "Sprites";
const TIMEOUTS: &str = "Timeouts";
const SOUND: &str = "Sound";

pub fn named(vm: &mut Vm, window: WindowId, name: &str) -> Table {
    match (name, vm.host.movie_in(window)) {
        (SPRITES, Some(movie)) => sprites(vm, movie, window == STAGE),
        (TIMEOUTS, Some(movie)) => timeouts(vm, movie),
        (SOUND, _) => sound_channels(vm),
        _ => Table::default(),
    }
}

fn sprites(vm: &Vm, movie: &Movie, is_on_stage: bool) -> Table {
    let row = |(number, channel): (u16, &Channel)| {
        let (sprite, rect) = (&channel.sprite, movie.sprite_rect(number));
        let flags = [(channel.hidden, "hidden"), (channel.puppet, "puppet")];
        let flags: Vec<_> = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
        let name = |behavior: &Value| match behavior.as_object() {
            Some(object) if !vm.heap[object].name().is_empty() => vm.heap[object].name().to_owned(),
            _ => summary(vm, behavior),
        };
        let behaviors: Vec<_> = channel.behaviors(&vm.heap).iter().map(name).collect();
        let row = Row::of([
            number.to_string(),
            sprite.member.map_or_else(String::new, |id| member_label(&movie.casts, id)),
            format!("{}, {}", sprite.loc.x, sprite.loc.y),
            format!("{} x {}", rect.width(), rect.height()),
            format!("{:?}", sprite.ink),
            sprite.blend().to_string(),
            flags.join(", "),
            behaviors.join(", "),
        ]);
        if is_on_stage { row.within(rect) } else { row }
    };
    Table {
        columns: &["Sprite", "Member", "Loc", "Size", "Ink", "Blend", "State", "Behaviours"],
        rows: movie.channels.sprites().map(row).collect(),
    }
}

fn timeouts(vm: &Vm, movie: &Movie) -> Table {
    let running = movie.timeouts.iter().filter_map(|&reference| vm.host.timeouts.get(reference));
    let rows = running.map(|timeout| {
        Row::of([
            timeout.name.to_string(),
            format!("{} ms", timeout.period),
            match timeout.due {
                Time::NEVER => "never".to_owned(),
                due => format!("{} ms", (due - vm.clock).millis()),
            },
            summary(vm, &timeout.handler.into()),
            summary(vm, &timeout.target),
        ])
    });
    Table { columns: &["Name", "Period", "Due in", "Handler", "Target"], rows: rows.collect() }
}

fn sound_channels(vm: &mut Vm) -> Table {
    let now = vm.clock;
    let rows = (0..CHANNEL_COUNT).map(|index| {
        let channel = sound::channel(vm, index);
        let [name, position] = channel.playing().map_or_else(Default::default, |playing| {
            let recording = &playing.piece().source.recording;
            let reached = recording.milliseconds_at(playing.frame());
            [recording.name.clone(), format!("{reached:.0} of {} ms", recording.duration())]
        });
        let state = match channel.playing() {
            Some(_) if channel.is_paused() => "paused",
            Some(_) => "playing",
            None => "silent",
        };
        let queue: Vec<_> = channel.queue.iter().map(|it| &*it.source.recording.name).collect();
        Row::of([
            (index + 1).to_string(),
            state.to_owned(),
            name,
            position,
            channel.level.volume(now).to_string(),
            channel.level.pan().to_string(),
            queue.join(", "),
        ])
    });
    Table {
        columns: &["Channel", "State", "Sound", "Position", "Volume", "Pan", "Queue"],
        rows: rows.collect(),
    }
}
