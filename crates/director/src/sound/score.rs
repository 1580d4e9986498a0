//! The score's two sound channels, and the puppets that take them over.

use director_formats::MemberId;
use footlight_core::mixer::Playing;

use super::order::NotYet;
use super::{CHANNEL_COUNT, Entry, Origin, Starter, channel, is_own, start, stop, stream};
use crate::cast::{FilmLoop, Media};
use crate::movie::Movie;
use crate::{Vm, sprites};

/// Starts and stops what is due as the stage is drawn. False if a file is on its way.
pub fn follow_score(vm: &mut Vm) -> bool {
    follow(vm).is_ok()
}

fn follow(vm: &mut Vm) -> Result<(), NotYet> {
    let is_heard = vm.host.as_linked_movie().is_none_or(|settings| settings.sound);
    let cells = if is_heard { cells(&vm.host.movie) } else { [None; 2] };
    for index in 0..CHANNEL_COUNT {
        let control = &vm.host.sounds.controls[index];
        match (control.waiting.filter(|_| is_own(vm, index)), cells.get(index)) {
            (Some(member), _) => {
                let piece = Entry::from(Origin::Member(member)).piece(vm)?;
                start(vm, index, Starter::Script, piece);
            }
            (None, Some(&cell)) if !control.is_puppet => follow_cell(vm, index, cell)?,
            _ => {}
        }
    }
    stream::follow_sprites(vm)
}

/// Where the score's own cell is empty, a film loop on the stage may fill it.
fn cells(movie: &Movie) -> [Option<MemberId>; 2] {
    let of_film_loop = |sprite: &sprites::Channel, index: usize| {
        let id = sprite.sprite.member.filter(|_| !sprite.hidden)?;
        let Media::FilmLoop(film) = &movie.casts.member(id)?.media else { return None };
        let sound =
            film.score.main(film.frame_at(sprite.age)).sounds[index].filter(|_| film.sound)?;
        Some(FilmLoop::resolve(sound, id.cast_lib))
    };
    let own = movie.file.score.main(movie.playhead.frame).sounds;
    std::array::from_fn(|index| {
        own[index].or_else(|| {
            movie.channels.sprites().find_map(|(_, sprite)| of_film_loop(sprite, index))
        })
    })
}

/// A sound starts where its cell differs from the one before, and so not when a frame repeats.
fn follow_cell(vm: &mut Vm, index: usize, cell: Option<MemberId>) -> Result<(), NotYet> {
    let control = &vm.host.sounds.controls[index];
    let is_the_scores = control.starter == Starter::Score && is_own(vm, index);
    match cell {
        Some(member) if cell != vm.host.movie.sounds.cells[index] => begin_cell(vm, index, member)?,
        None if is_the_scores => end_cell(vm, index),
        _ => {}
    }
    vm.host.movie.sounds.cells[index] = cell;
    Ok(())
}

fn begin_cell(vm: &mut Vm, index: usize, member: MemberId) -> Result<(), NotYet> {
    let piece = Entry::from(Origin::Member(member)).piece(vm)?;
    let playing = channel(vm, index).playing().filter(|playing| is_endless(playing));
    // A loop that two movies share goes on without a break.
    let goes_on = playing.zip(piece.as_ref()).is_some_and(|(playing, piece)| {
        playing.piece().source.recording.identity == piece.source.recording.identity
    });
    if goes_on {
        super::claim(vm, index, Starter::Score);
    } else {
        start(vm, index, Starter::Score, piece);
    }
    Ok(())
}

fn end_cell(vm: &mut Vm, index: usize) {
    vm.host.sounds.controls[index].starter = Starter::Script;
    let plays_out = vm.host.movie.rules.score_loop_plays_out;
    let channel = channel(vm, index);
    if plays_out && channel.playing().is_some_and(is_endless) {
        channel.break_loop();
    } else {
        channel.stop();
    }
}

fn is_endless(playing: &Playing<super::Clip>) -> bool {
    playing.repeats_left().is_none()
}

/// Silences what the score of the movie in force has started.
pub fn stop_score(vm: &mut Vm) {
    for index in 0..CHANNEL_COUNT {
        if is_own(vm, index) && vm.host.sounds.controls[index].starter == Starter::Score {
            stop(vm, index);
        }
    }
}

/// Takes a channel from the score. `waiting` starts when the stage is next drawn.
pub fn set_puppet(vm: &mut Vm, index: usize, waiting: Option<MemberId>) {
    let control = &mut vm.host.sounds.controls[index];
    (control.is_puppet, control.waiting) = (true, waiting);
    control.owner = vm.host.windows.current();
    vm.host.movie.sounds.cells[index] = None;
}

/// Silences a channel, and gives it back to the score.
pub fn release_puppet(vm: &mut Vm, index: usize) {
    vm.host.sounds.controls[index].is_puppet = false;
    stop(vm, index);
}

/// Sounds play on into the next movie, whose score has every channel back. Call it while the old
/// movie is still there, since a puppet that has yet to start is one of its members.
pub fn change_movie(vm: &mut Vm) {
    super::cues::collect(vm);
    super::videos::silence_own(vm);
    vm.host.sounds.passed.retain(|passed| passed.owner != vm.host.windows.current());
    let outlasts = vm.host.movie.rules.score_sound_outlasts_movie;
    for index in 0..CHANNEL_COUNT {
        if !is_own(vm, index) {
            continue;
        }
        let waiting = vm.host.sounds.controls[index].waiting.take();
        // The file of a linked one is not waited for.
        if let Some(Ok(piece)) = waiting.map(|id| Entry::from(Origin::Member(id)).piece(vm)) {
            start(vm, index, Starter::Script, piece);
        }
        match vm.host.sounds.controls[index].starter {
            Starter::Score if !outlasts => {}
            Starter::Stream { sprite: Some(_), .. } => start(vm, index, Starter::Script, None),
            _ => vm.host.sounds.controls[index].starter = Starter::Script,
        }
        vm.host.sounds.controls[index].is_puppet = false;
    }
}
