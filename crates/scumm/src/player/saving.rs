//! A game as a saved state. Unlike a saved game, it can be made in the middle of a jiffy.

use footlight_core::saving::{decode, encode};
use footlight_core::{Diagnostics, InputQueue, LoadError, Time, Weight};
use serde::{Deserialize, Serialize};

use super::Player;
use crate::machine::{Machine, State};
use crate::menu::OpenMenu;
use crate::saves::Saves;
use crate::scripts::ThreadId;

#[derive(Serialize, Deserialize)]
struct Saved {
    state: State,
    sound: scumm_sound::Saved,
    saves: Saves,
    menu: Option<OpenMenu>,
    diagnostics: Diagnostics,
    now: Time,
    frames: u64,
    revision: u64,
    has_quit: bool,
    is_in_jiffy: bool,
    fuel: usize,
    current: Option<ThreadId>,
    next_jiffy: Time,
    inputs: InputQueue,
}

pub(super) fn save(Player { machine, next_jiffy, inputs, .. }: &Player) -> Vec<u8> {
    encode(&Saved {
        state: machine.state.clone(),
        sound: machine.sound.save(),
        saves: machine.saves.clone(),
        menu: machine.menu,
        diagnostics: machine.diagnostics.clone(),
        now: machine.now,
        frames: machine.frames,
        revision: machine.revision,
        has_quit: machine.has_quit,
        is_in_jiffy: machine.is_in_jiffy,
        fuel: machine.fuel,
        current: machine.current,
        next_jiffy: *next_jiffy,
        inputs: inputs.clone(),
    })
}

pub(super) fn load(running: &Machine, state: &[u8]) -> Result<Player, LoadError> {
    let mut saved: Saved = decode(state)?;
    // What is due is caught up with jiffy by jiffy.
    let is_timely = saved.has_quit || saved.now <= saved.next_jiffy;
    let is_coherent = saved.state.is_coherent() && saved.saves.is_coherent();
    if !(is_timely && is_coherent && saved.sound.is_coherent(saved.now)) {
        return Err(LoadError::Damaged("it contradicts itself".to_owned()));
    }
    saved.diagnostics.trace_like(&running.diagnostics);
    let machine = Machine {
        state: saved.state,
        sound: running.sound.resume(saved.sound).ok_or(LoadError::NotYet)?,
        saves: saved.saves,
        menu: saved.menu,
        diagnostics: saved.diagnostics,
        now: saved.now,
        frames: saved.frames,
        revision: saved.revision,
        has_quit: saved.has_quit,
        is_in_jiffy: saved.is_in_jiffy,
        fuel: saved.fuel,
        current: saved.current,
        ..running.clone()
    };
    Ok(Player::new(machine, saved.next_jiffy, saved.inputs))
}

pub(super) fn weight(machine: &Machine) -> Weight {
    /// How much larger a state is in memory than serialised, at most.
    const LOOSENESS: usize = 4;
    /// The sound's state, with the synthesiser and the filters.
    const SOUND: usize = 64 << 10;
    let bytes = postcard::to_allocvec(&(&machine.state, &machine.saves)).map_or(0, |it| it.len());
    Weight { own: SOUND + bytes * LOOSENESS, shared: Vec::new() }
}
