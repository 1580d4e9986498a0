//! What scripts can ask of iMUSE, in tables by number.

use serde::{Deserialize, Serialize};

use super::performance::Performance;
use super::{Band, Imuse};
use crate::formats::score::{FULL_VOLUME, Loop, PartSetting, Place, Score};
use crate::library::Library;
use crate::state::State;

const END: i16 = -1;
const START: i16 = 8;
const ADD_COMMAND: i16 = 0x10F;
const DONE: i32 = 0;
const FAILED: i32 = -1;

/// A number and then arguments, all words. Those that a script leaves out are 0.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Command([i16; 8]);

impl Command {
    pub fn new(words: &[i32]) -> Self {
        Self(std::array::from_fn(|index| words.get(index).map_or(0, |&word| word as i16)))
    }

    /// It closes a list of commands.
    pub fn is_end(&self) -> bool {
        self.0[0] == END
    }

    /// The sound that it starts, or queues a start of.
    pub fn starts(&self) -> Option<u16> {
        match self.0 {
            [START, sound, ..] | [ADD_COMMAND, START, sound, ..] => Some(sound.cast_unsigned()),
            _ => None,
        }
    }

    /// Gives the answer for the script.
    pub fn run(self, state: &mut State, library: &mut Library) -> i32 {
        let number = self.0[0];
        let answer = match COMMANDS.iter().find(|entry| entry.0 == number).map(|entry| entry.1) {
            Some(Handler::Whole(handle)) => handle(state, library, self),
            Some(Handler::Music(handle)) => handle(&mut state.imuse, self),
            Some(Handler::Piece(handle)) => self.run_on_piece(handle, &mut state.imuse, library),
            None => {
                library.unsupported(format!("iMUSE command {number}"));
                None
            }
        };
        state.imuse.update_notes();
        answer.unwrap_or(FAILED)
    }

    fn run_on_piece(self, handle: OnPiece, imuse: &mut Imuse, library: &mut Library) -> Answer {
        let piece = imuse.pieces.iter_mut().find(|piece| piece.sound == self.word(1))?;
        let score = library.score(piece.sound)?;
        handle(piece, self, &score, &mut imuse.band)
    }

    fn word(&self, index: usize) -> u16 {
        self.0[index].cast_unsigned()
    }

    fn byte(&self, index: usize) -> u8 {
        self.0[index] as u8
    }

    fn index(&self, index: usize) -> usize {
        self.word(index).into()
    }

    fn volume(&self, index: usize) -> Option<u8> {
        u8::try_from(self.0[index]).ok().filter(|&volume| volume <= FULL_VOLUME)
    }

    fn place(&self, index: usize) -> Place {
        Place { beat: self.word(index), tick: self.word(index + 1) }
    }

    /// The command that its arguments make up, from `index` on.
    fn inner(&self, index: usize) -> Self {
        Self::new(&self.0.map(i32::from)[index..])
    }
}

/// `None` is a failure.
type Answer = Option<i32>;
type OnPiece = fn(&mut Performance, Command, &Score, &mut Band) -> Answer;

#[derive(Clone, Copy)]
enum Handler {
    /// Concerns sounds of every kind.
    Whole(fn(&mut State, &mut Library, Command) -> Answer),
    Music(fn(&mut Imuse, Command) -> Answer),
    /// The first argument is a piece, which must be playing.
    Piece(OnPiece),
}

use Handler::{Music, Piece, Whole};

const COMMANDS: &[(i16, Handler)] = &[
    (2, Music(accept)),
    (3, Music(accept)),
    (6, Music(|imuse, it| put(&mut imuse.band.master_volume, it.volume(1)?))),
    (7, Music(|imuse, _| Some(imuse.band.master_volume.into()))),
    (START, Whole(|state, library, it| done(state.start(it.word(1), library)))),
    (9, Whole(|state, _, it| state.stop(it.word(1)).then_some(DONE))),
    (10, Whole(stop_all)),
    (11, Whole(stop_all)),
    (13, Whole(status)),
    (16, Music(|imuse, it| done(imuse.join_group(it.word(1), it.index(2))))),
    (
        17,
        Music(|imuse, it| put(&mut imuse.band.groups.get_mut(it.index(1))?.volume, it.volume(2)?)),
    ),
    (18, Music(|imuse, it| put(&mut imuse.band.groups.get_mut(it.index(1))?.most, it.word(2)))),
    (20, Music(|imuse, it| done(imuse.queue.defer(it.word(1), it.inner(2))))),
    (0x100, Piece(parameter)),
    (0x101, Piece(|piece, it, _, _| put(&mut piece.settings.priority, it.byte(2)))),
    (0x102, Piece(|piece, it, _, _| put(&mut piece.settings.volume, it.volume(2)?))),
    (0x103, Piece(|piece, it, _, _| put(&mut piece.settings.pan, it.0[2] as i8))),
    (0x104, Piece(|piece, it, _, _| done(piece.transpose(it.word(2) != 0, it.0[3].into())))),
    (0x105, Piece(|piece, it, _, _| put(&mut piece.settings.detune, it.0[2] as i8))),
    (0x106, Piece(|piece, it, _, _| put(&mut piece.settings.speed, it.byte(2)))),
    (0x107, Piece(|piece, it, score, band| done(piece.jump(it.word(2), it.place(3), score, band)))),
    (0x108, Piece(|piece, it, score, band| done(piece.scan(it.word(2), it.place(3), score, band)))),
    (0x109, Piece(set_loop)),
    (0x10A, Piece(|piece, _, _, _| put(&mut piece.repeat.count, 0))),
    (
        0x10B,
        Piece(|piece, it, _, band| set_part(piece, it, PartSetting::On(it.word(3) != 0), band)),
    ),
    (0x10C, Piece(set_hook)),
    (0x10D, Piece(fade)),
    (0x10E, Music(|imuse, it| done(imuse.queue.add_trigger(it.word(1), it.byte(2))))),
    (ADD_COMMAND, Music(|imuse, it| done(imuse.queue.add_command(it.inner(1))))),
    (0x110, Music(clear_queue)),
    (0x113, Piece(parameter)),
    (0x114, Piece(set_hook)),
    (0x115, Music(|_, _| None)),
    (0x116, Piece(|piece, it, _, band| set_part(piece, it, PartSetting::Volume(it.byte(3)), band))),
    (0x117, Music(query_queue)),
    (0x118, Music(accept)),
];

fn done(outcome: Option<()>) -> Answer {
    outcome.map(|()| DONE)
}

fn put<T>(place: &mut T, value: T) -> Answer {
    *place = value;
    Some(DONE)
}

/// For commands that games send, and that change nothing that can be heard.
fn accept(_: &mut Imuse, _: Command) -> Answer {
    Some(DONE)
}

fn stop_all(state: &mut State, _: &mut Library, _: Command) -> Answer {
    state.stop_all();
    Some(DONE)
}

/// For sound -1, the number of a piece that is playing.
fn status(state: &mut State, _: &mut Library, command: Command) -> Answer {
    Some(match command.0[1] {
        END => state.imuse.pieces.first().map_or(0, |piece| piece.sound.into()),
        sound => state.status(sound.cast_unsigned()),
    })
}

fn set_loop(piece: &mut Performance, command: Command, _: &Score, _: &mut Band) -> Answer {
    done(piece.set_loop(Loop {
        count: command.word(2),
        to: command.place(3),
        from: command.place(5),
    }))
}

fn set_part(piece: &mut Performance, command: Command, to: PartSetting, band: &mut Band) -> Answer {
    const CHANNELS: u16 = 16;
    done((command.word(2) < CHANNELS).then(|| piece.set_part(command.byte(2), to, band)))
}

fn set_hook(piece: &mut Performance, command: Command, _: &Score, _: &mut Band) -> Answer {
    done(piece.hooks.set(command.index(2), command.index(4), command.byte(3)))
}

fn fade(piece: &mut Performance, command: Command, _: &Score, _: &mut Band) -> Answer {
    piece.fade_to(command.volume(2)?, command.word(3));
    Some(DONE)
}

fn clear_queue(imuse: &mut Imuse, _: Command) -> Answer {
    imuse.queue.clear();
    Some(DONE)
}

fn query_queue(imuse: &mut Imuse, command: Command) -> Answer {
    const TRIGGERS: u16 = 0;
    const FIRST_SOUND: u16 = 1;
    const FIRST_MARKER: u16 = 2;
    match command.word(1) {
        TRIGGERS => Some(imuse.queue.complete_triggers() as i32),
        FIRST_SOUND => imuse.queue.first().map(|trigger| trigger.sound.into()),
        FIRST_MARKER => Some(imuse.queue.first().map_or(u8::MAX, |it| it.marker).into()),
        _ => None,
    }
}

/// Parameters are numbered through the settings, the places, one part, and the hooks.
fn parameter(piece: &mut Performance, command: Command, _: &Score, _: &mut Band) -> Answer {
    const NO_SUCH_PART: i32 = 129;
    let Performance { settings, playhead, repeat: Loop { count, to, from }, .. } = &*piece;
    let [pan, transpose, detune] =
        [settings.pan, settings.transpose, settings.detune].map(i8::cast_unsigned);
    let settings = [settings.priority, settings.volume, pan, transpose, detune, settings.speed];
    let Place { beat, tick } = playhead.place();
    let places = [playhead.track, beat, tick, *count, to.beat, to.tick, from.beat, from.tick];
    let part = piece.parts.get(&command.byte(3)).map_or([NO_SUCH_PART; 4], |part| {
        [part.is_on.into(), part.volume.into(), part.program.into(), part.transpose.into()]
    });
    let hooks = (0..).map_while(|kind| piece.hooks.get(kind, command.index(3))).map(i32::from);
    let whole = settings.map(i32::from).into_iter().chain(places.map(i32::from));
    whole.chain(part).chain(hooks).nth(command.index(2))
}
