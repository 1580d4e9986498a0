//! The score as a grid of spans.

use std::collections::BTreeMap;

use director_formats::score::{CuePoint, MainChannels, SpanId, Tempo, TransitionCell, WaitChannel};
use director_formats::{MemberId, PaletteId};
use footlight_core::inspection::{Score, Span, Track};

use super::{asset_id, member_label};
use crate::movie::Movie;

const MAIN_TRACKS: [&str; 6] = ["Tempo", "Palette", "Transition", "Sound 1", "Sound 2", "Script"];

/// Frames with equal cells make one span.
#[derive(PartialEq)]
enum Cell {
    Member(MemberId, Option<SpanId>),
    Words(String),
}

type Runs = Vec<(u32, u32, Cell)>;

fn extend(runs: &mut Runs, frame: u32, cell: Cell) {
    match runs.last_mut() {
        Some((_, last, same)) if *last + 1 == frame && *same == cell => *last = frame,
        _ => runs.push((frame, frame, cell)),
    }
}

pub fn of(movie: &Movie) -> Score {
    let score = &movie.file.score;
    let (mut main, mut sprites) = (MAIN_TRACKS.map(|_| Runs::new()), BTreeMap::<u16, Runs>::new());
    for frame in 1..=score.frame_count() {
        for (runs, cell) in main.iter_mut().zip(main_cells(&score.main(frame))) {
            cell.into_iter().for_each(|cell| extend(runs, frame, cell));
        }
        for (channel, sprite) in score.sprites(frame) {
            let cell = sprite.member.map(|id| Cell::Member(id, sprite.span));
            let cell = cell.unwrap_or_else(|| Cell::Words("shape".to_owned()));
            extend(sprites.entry(channel).or_default(), frame, cell);
        }
    }
    let span = |(first, last, cell)| {
        let (label, asset) = match cell {
            Cell::Member(id, _) => (member_label(&movie.casts, id), Some(asset_id(id))),
            Cell::Words(words) => (words, None),
        };
        Span { frames: first..=last, label, asset }
    };
    let tracks = (MAIN_TRACKS.map(String::from).into_iter().zip(main))
        .chain(sprites.into_iter().map(|(channel, runs)| (channel.to_string(), runs)))
        .filter(|(_, runs)| !runs.is_empty())
        .map(|(name, runs)| Track { name, spans: runs.into_iter().map(span).collect() });
    let mut markers: Vec<_> =
        movie.file.labels.iter().map(|label| (label.frame, label.name.clone())).collect();
    markers.sort_by_key(|(frame, _)| *frame);
    let (name, frames) = (movie.name().to_owned(), score.frame_count());
    Score { name, frames, markers, tracks: tracks.collect() }
}

fn main_cells(main: &MainChannels) -> [Option<Cell>; MAIN_TRACKS.len()] {
    let member = |id| Cell::Member(id, None);
    [
        main.tempo.map(|tempo| Cell::Words(tempo_words(tempo))),
        main.palette.map(|cell| match cell.palette {
            PaletteId::Member(id) => member(id),
            PaletteId::BuiltIn(number) => Cell::Words(format!("built-in palette {number}")),
        }),
        main.transition.map(|cell| match cell {
            TransitionCell::Member(id) => member(id),
            TransitionCell::BuiltIn(_) => Cell::Words("transition".to_owned()),
        }),
        main.sounds[0].map(member),
        main.sounds[1].map(member),
        main.script.map(|id| Cell::Member(id, main.script_span)),
    ]
}

fn tempo_words(tempo: Tempo) -> String {
    let (channel, cue) = match tempo {
        Tempo::Rate(rate) => return format!("{rate} fps"),
        Tempo::WaitSeconds(seconds) => return format!("wait {seconds} s"),
        Tempo::WaitForInput => return "wait for a click or a key".to_owned(),
        Tempo::WaitForCue(WaitChannel::Sound(number), cue) => (format!("sound {number}"), cue),
        Tempo::WaitForCue(WaitChannel::Sprite(number), cue) => (format!("sprite {number}"), cue),
    };
    match cue {
        CuePoint::Next => format!("wait for the next cue of {channel}"),
        CuePoint::End => format!("wait for the end of {channel}"),
        CuePoint::Number(number) => format!("wait for cue {number} of {channel}"),
    }
}
