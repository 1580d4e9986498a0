//! The movie, and what its score says about the current frame.

use director_formats::score::{MainChannels, TransitionCell};
use director_formats::{MemberId, PaletteId};
use lingo::{Args, Result, Value};

use super::{Function, Property, Topic, recording, values};
use crate::Vm;
use crate::reference::{self, MOVIE};

pub const TOPIC: Topic = Topic {
    name: "Movie and score",
    functions: &[
        Function::new("label", 1..=1, label).facade(MOVIE),
        Function::new("marker", 1..=1, |vm, args| {
            if args[0].as_str().is_some() {
                return label(vm, args);
            }
            let movie = &vm.host.movie;
            Ok(frame(movie.file.marker(movie.playhead.frame, vm.integer(&args[0])?)))
        })
        .facade(MOVIE),
    ],
    properties: &[
        Property::new("frame", |vm, _| Ok(frame(vm.host.movie.playhead.frame))).facade(MOVIE),
        Property::new("lastFrame", |vm, _| Ok(frame(vm.host.movie.file.last_frame())))
            .facade(MOVIE),
        Property::new("lastChannel", |vm, _| Ok(vm.host.movie.last_channel().into()))
            .facade(MOVIE)
            .since(700),
        Property::new("frameLabel", |vm, _| {
            let movie = &vm.host.movie;
            Ok(movie.file.label_at(movie.playhead.frame).map_or(Value::Int(0), Value::from))
        })
        .set(recording::set_label)
        .facade(MOVIE),
        Property::new("labelList", |vm, _| {
            let labels = vm.host.movie.file.labels.iter();
            Ok(labels.flat_map(|label| [&label.name, "\r"]).collect::<String>().into())
        }),
        Property::new("markerList", |vm, _| {
            let labels = vm.host.movie.file.labels.iter();
            let entries =
                labels.map(|label| (frame(label.frame), label.name.as_str().into())).collect();
            Ok(vm.heap.prop_list(entries))
        })
        .facade(MOVIE)
        .since(800),
        Property::new("frameTempo", |vm, _| Ok(vm.host.movie.playhead.pace.tempo().into()))
            .set(recording::set_tempo)
            .facade(MOVIE),
        Property::new("frameScript", |vm, _| Ok(slot(main(vm).script)))
            .set(recording::set_script)
            .facade(MOVIE),
        Property::new("frameSound1", |vm, _| Ok(slot(main(vm).sounds[0])))
            .set(recording::set_sound::<0>)
            .facade(MOVIE)
            .since(500),
        Property::new("frameSound2", |vm, _| Ok(slot(main(vm).sounds[1])))
            .set(recording::set_sound::<1>)
            .facade(MOVIE)
            .since(500),
        Property::new("frameTransition", |vm, _| {
            Ok(match main(vm).transition {
                Some(TransitionCell::Member(id)) => slot(Some(id)),
                _ => slot(None),
            })
        })
        .set(recording::set_transition)
        .facade(MOVIE)
        .since(500),
        Property::new("framePalette", |vm, _| Ok(palette_number(vm.host.movie.palette_id())))
            .set(recording::set_palette)
            .facade(MOVIE),
        Property::new("movie", name),
        Property::new("movieName", name),
        Property::new("name", name).of(THE_MOVIE).since(1000),
        Property::new("pathName", path),
        Property::new("moviePath", path),
        Property::new("path", path).of(THE_MOVIE).since(1000),
        Property::new("movieAboutInfo", about).since(800),
        Property::new("aboutInfo", about).of(THE_MOVIE).since(1000),
        Property::new("movieCopyrightInfo", copyright).since(800),
        Property::new("copyrightInfo", copyright).of(THE_MOVIE).since(1000),
        Property::new("movieFileVersion", file_version).since(800),
        Property::new("fileVersion", file_version).of(THE_MOVIE).since(1000),
        Property::new("actorList", |vm, _| Ok(vm.host.movie.actors.clone()))
            .set(|vm, _, value| {
                values::items(vm, value)?;
                vm.host.movie.actors = value.clone();
                Ok(())
            })
            .facade(MOVIE),
        Property::new("perFrameHook", |vm, _| Ok(vm.host.per_frame_hook.clone())).set(
            |vm, _, value| {
                vm.host.per_frame_hook = value.clone();
                Ok(())
            },
        ),
    ],
};

/// For what `_movie` calls by another name than `the` does.
const THE_MOVIE: &[lingo::Kind] = &[lingo::Kind::Host(MOVIE)];

fn frame(number: u32) -> Value {
    Value::Int(number as i32)
}

fn slot(id: Option<MemberId>) -> Value {
    id.map_or(0, reference::slot_number).into()
}

pub fn palette_number(palette: PaletteId) -> Value {
    match palette {
        PaletteId::BuiltIn(number) => number.into(),
        PaletteId::Member(id) => slot(Some(id)),
    }
}

fn main(vm: &Vm) -> MainChannels {
    vm.host.movie.file.score.main(vm.host.movie.playhead.frame)
}

fn label(vm: &mut Vm, args: Args) -> Result<Value> {
    let movie = &vm.host.movie;
    let named = movie.file.frame_of_label(&vm.text(&args[0])?);
    Ok(frame(named.unwrap_or_else(|| match args[0] {
        // `label` and `marker` each take what the other does.
        Value::Int(offset) => movie.file.marker(movie.playhead.frame, offset),
        _ => 0,
    })))
}

fn name(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(vm.host.surroundings.answer_or("movieName", vm.host.movie.name()))
}

fn path(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(crate::surroundings::movie_path(vm))
}

fn about(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(vm.host.movie.file.info.about.as_str().into())
}

fn copyright(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(vm.host.movie.file.info.copyright.as_str().into())
}

fn file_version(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(vm.host.movie.file.config.version.0.to_string().into())
}
