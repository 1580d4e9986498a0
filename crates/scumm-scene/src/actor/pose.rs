//! How far each limb of a costume has got in its animation.

use serde::{Deserialize, Serialize};

use super::Facing;
use crate::Costume;
use crate::resources::{Command, Cue, LIMBS};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pose {
    limbs: [Limb; LIMBS],
    /// The animation that was started last.
    pub animation: u8,
    pub count: i32,
    frames_waited: u8,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Limb {
    /// The animation that last set it, which is looked up again when the actor turns.
    animation: Option<u8>,
    run: Option<Run>,
    is_suspended: bool,
}

/// A stretch of the costume's commands.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Run {
    first: u16,
    last: u16,
    position: u16,
    repeats: bool,
}

impl Limb {
    fn take(&mut self, cue: Cue, animation: u8) {
        match cue {
            Cue::Suspend => self.is_suspended = true,
            Cue::Resume => self.is_suspended = false,
            Cue::Remove => (self.run, self.animation) = (None, Some(animation)),
            Cue::Play { first, last, repeats } => {
                self.run = Some(Run { first, last, position: first, repeats });
                self.animation = Some(animation);
            }
        }
    }
}

impl Pose {
    pub fn start(&mut self, costume: &Costume, animation: u8, facing: Facing) {
        (self.animation, self.count, self.frames_waited) = (animation, 0, 0);
        for (limb, cue) in costume.cues(animation, facing) {
            self.limbs[limb].take(cue, animation);
        }
    }

    pub fn turn(&mut self, costume: &Costume, facing: Facing) {
        for (index, limb) in self.limbs.iter_mut().enumerate() {
            let Some(animation) = limb.animation else { continue };
            if let Some((_, cue)) =
                costume.cues(animation, facing).into_iter().find(|cue| cue.0 == index)
            {
                limb.take(cue, animation);
            }
        }
    }

    /// The limb and number of each cel on show, from the back to the front.
    pub fn cels(&self, costume: &Costume) -> Vec<(u8, u8)> {
        let shown = (0..).zip(&self.limbs).filter(|(_, limb)| !limb.is_suspended);
        let cel = |(index, limb): (u8, &Limb)| match costume.command(limb.run?.position) {
            Command::Show(cel) => Some((index, cel)),
            _ => None,
        };
        shown.filter_map(cel).collect()
    }

    /// Moves each limb on to its next picture. Tells whether one passed a mark for a sound.
    pub fn advance(&mut self, costume: &Costume, frames_per_step: u8) -> bool {
        self.frames_waited = self.frames_waited.saturating_add(1);
        if self.frames_waited < frames_per_step {
            return false;
        }
        self.frames_waited = 0;
        let mut sounds = false;
        for run in self.limbs.iter_mut().filter_map(|limb| limb.run.as_mut()) {
            // Marks take no time, but a run may hold nothing else.
            for _ in run.first..=run.last {
                run.position = match run.position {
                    position if position < run.last => position + 1,
                    _ if run.repeats => run.first,
                    last => last,
                };
                match costume.command(run.position) {
                    Command::Count => self.count = self.count.wrapping_add(1),
                    Command::Sound => sounds = true,
                    _ => break,
                }
            }
        }
        sounds
    }
}
