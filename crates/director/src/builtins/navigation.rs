//! Moving the playhead.

use footlight_core::Time;
use lingo::{Args, Result, Value};

use super::values::Names;
use super::{Function, Property, Topic};
use crate::playhead::{self, Destination, FrameName, Sequence};
use crate::reference::{MOVIE, PLAYER, SYSTEM};
use crate::task::run;
use crate::{Flow, Vm};

pub const TOPIC: Topic = Topic {
    name: "Navigation",
    functions: &[
        Function::flow("go", 1..=2, |vm, args| {
            let destination = destination(vm, args)?;
            Ok(run(playhead::go(vm, destination)))
        })
        .facade(MOVIE),
        Function::flow("goLoop", 0..=0, |vm, _| go_to_marker(vm, 0)).facade(MOVIE).since(1000),
        Function::flow("goNext", 0..=0, |vm, _| go_to_marker(vm, 1)).facade(MOVIE).since(1000),
        Function::flow("goPrevious", 0..=0, |vm, _| go_to_marker(vm, -1)).facade(MOVIE).since(1000),
        Function::flow("play", 0..=2, |vm, args| {
            if matches!(args.0, [] | [Value::Int(0)]) {
                return playhead::play_done(vm);
            }
            if let Some(outcome) = super::flash::call(vm, "play", args) {
                return outcome.map(Flow::Value);
            }
            let destination = destination(vm, args)?;
            Ok(playhead::play(vm, destination))
        }),
        Function::new("pause", 0..=0, |vm, _| {
            vm.host.movie.playhead.paused = true;
            Ok(Value::Void)
        }),
        Function::new("continue", 0..=0, resume),
        Function::new("delay", 1..=1, |vm, args| {
            let duration = Time::from_ticks(vm.integer(&args[0])?.max(0) as u64);
            vm.host.movie.playhead.pace.hold(duration, vm.world.clock);
            Ok(Value::Void)
        })
        .facade(MOVIE),
        Function::new("puppetTempo", 1..=1, |vm, args| {
            let tempo = vm.integer(&args[0])?;
            vm.host.movie.playhead.pace.puppet(tempo);
            Ok(Value::Void)
        })
        .facade(MOVIE),
        Function::flow("updateStage", 0..=0, |vm, _| {
            Ok(run((!playhead::is_locked(vm)).then(|| Sequence::update_stage(vm))))
        })
        .facade(MOVIE),
        Function::flow("halt", 0..=0, halt).facade(MOVIE),
        Function::flow("quit", 0..=0, halt).facade(PLAYER),
        Function::flow("halt", 1..=1, halt).of(&[lingo::Kind::Host(PLAYER)]).since(1000),
        Function::flow("restart", 0..=0, halt).facade(SYSTEM),
        Function::flow("shutDown", 0..=0, halt).facade(SYSTEM),
        Function::new("nothing", 0..=0, |_, _| Ok(Value::Void)),
    ],
    properties: &[Property::new("pauseState", |vm, _| Ok(vm.host.movie.playhead.paused.into()))],
};

/// `go loop` and its kin, by how many markers they move.
const RELATIVE: Names<i32> = Names(&[("loop", 0), ("next", 1), ("previous", -1)]);

fn destination(vm: &Vm, args: Args) -> Result<Destination> {
    // A number after the frame is ignored.
    let link = args.given(1).filter(|link| !matches!(link, Value::Int(_)));
    let movie = link.map(|link| vm.text(link)).transpose()?;
    let movie = movie.filter(|link| !link.is_empty()).map(|link| link.to_string());
    let frame = match &args[0] {
        Value::Str(label) => FrameName::Label(label.to_string()),
        Value::Symbol(symbol) => {
            let name = vm.symbols.name(*symbol);
            RELATIVE
                .find(name)
                .map_or_else(|| FrameName::Label(name.to_string()), |offset| marker(vm, offset))
        }
        number => FrameName::Number(vm.integer(number)?),
    };
    Ok(Destination { movie, frame })
}

fn marker(vm: &Vm, offset: i32) -> FrameName {
    let movie = &vm.host.movie;
    FrameName::Number(movie.file.marker(movie.playhead.frame, offset) as i32)
}

fn go_to_marker(vm: &mut Vm, offset: i32) -> Result<Flow> {
    let destination = Destination { movie: None, frame: marker(vm, offset) };
    Ok(run(playhead::go(vm, destination)))
}

fn resume(vm: &mut Vm, _: Args) -> Result<Value> {
    let playhead = &mut vm.host.movie.playhead;
    if std::mem::take(&mut playhead.paused) {
        playhead.pace.restart(vm.world.clock);
    }
    Ok(Value::Void)
}

fn halt(vm: &mut Vm, _: Args) -> Result<Flow> {
    Ok(Flow::Task(Sequence::halt(vm)))
}
