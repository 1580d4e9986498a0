//! Transitions and palettes under a script's control.

use director_formats::cast::Transition;
use lingo::{Args, Result, Value};

use super::{Function, Topic, media, members};
use crate::Vm;
use crate::effects::{PuppetFade, transition_of};
use crate::reference::MOVIE;

pub const TOPIC: Topic = Topic {
    name: "Transitions and palettes",
    functions: &[
        Function::new("puppetTransition", 1..=4, puppet_transition).facade(MOVIE),
        Function::new("puppetPalette", 1..=3, puppet_palette).facade(MOVIE),
    ],
    properties: &[],
};

/// A member, or a number followed by quarter seconds, a chunk size and the choice of area.
fn puppet_transition(vm: &mut Vm, args: Args) -> Result<Value> {
    const QUARTER_SECOND: u16 = 250;
    const MOST_QUARTERS: i32 = 120;
    const LARGEST_CHUNK: i32 = 128;
    vm.host.movie.effects.transition = match &args[0] {
        Value::Host(_) | Value::Str(_) => {
            members::named(vm, &args[0], None)?.and_then(|id| transition_of(vm, id))
        }
        kind => Some(Transition {
            kind: media::byte(vm, kind)?,
            milliseconds: vm.integer(&args[1])?.clamp(0, MOST_QUARTERS) as u16 * QUARTER_SECOND,
            chunk_size: vm.integer(&args[2])?.clamp(1, LARGEST_CHUNK) as u8,
            changing_area_only: vm.truth(&args[3])?,
        }),
    };
    Ok(Value::Void)
}

/// 0 gives the palette back to the score. A speed runs to 60, which is twice the score's scale.
fn puppet_palette(vm: &mut Vm, args: Args) -> Result<Value> {
    const FASTEST: i32 = 60;
    let is_release = args[0] == Value::Int(0);
    let palette = (!is_release).then(|| media::palette(vm, &args[0])).transpose()?;
    let speed = args.given(1).map(|speed| vm.integer(speed)).transpose()?;
    let frames = vm.integer(&args[2])?.clamp(0, u16::MAX.into()) as u16;
    let movie = &mut vm.host.movie;
    movie.puppet_palette = palette;
    movie.effects.fade = speed.filter(|_| !is_release).map(|speed| {
        let speed = if speed > 0 { speed.min(FASTEST) } else { FASTEST };
        PuppetFade { speed: (speed as u8).div_ceil(2), frames }
    });
    Ok(Value::Void)
}
