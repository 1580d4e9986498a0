//! How far each limb has got in its animation.

use serde::{Deserialize, Serialize};

use crate::Costume;
use crate::resources::{Command, Cue, LIMBS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Track {
    position: u16,
    first: u16,
    last: u16,
    repeats: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Limb {
    /// The animation that last set it, which starts anew when the actor turns.
    animation: Option<u8>,
    track: Option<Track>,
    /// It moves on, but is not drawn.
    is_suspended: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Pose {
    limbs: [Limb; LIMBS],
    /// How many marks the animation has passed.
    pub counter: u8,
    pub wants_sound: bool,
}

impl Limb {
    fn take(&mut self, animation: u8, cue: Cue) {
        match cue {
            Cue::Suspend => self.is_suspended = true,
            Cue::Resume => self.is_suspended = false,
            Cue::Remove => (self.animation, self.track) = (Some(animation), None),
            Cue::Play { first, last, repeats } => {
                self.animation = Some(animation);
                self.track = Some(Track { position: first, first, last, repeats });
            }
        }
    }
}

impl Pose {
    pub fn start(&mut self, costume: &Costume, animation: u8, facing: crate::Facing) {
        self.counter = 0;
        for (limb, cue) in costume.cues(animation, facing) {
            self.limbs[limb].take(animation, cue);
        }
    }

    pub fn turn(&mut self, costume: &Costume, facing: crate::Facing) {
        for (number, limb) in self.limbs.iter_mut().enumerate() {
            let Some(animation) = limb.animation else { continue };
            let cues = costume.cues(animation, facing);
            if let Some(&(_, cue)) = cues.iter().find(|(cued, _)| *cued == number) {
                limb.take(animation, cue);
            }
        }
    }

    /// Moves each limb to its next picture, past any marks and sounds.
    pub fn step(&mut self, costume: &Costume) {
        for track in self.limbs.iter_mut().filter_map(|limb| limb.track.as_mut()) {
            for _ in track.first..=track.last {
                if track.position < track.last {
                    track.position += 1;
                } else if track.repeats {
                    track.position = track.first;
                }
                match costume.command(track.position) {
                    Command::Count => self.counter = self.counter.wrapping_add(1),
                    Command::Sound => self.wants_sound = true,
                    _ => break,
                }
                if track.position == track.last && !track.repeats {
                    break;
                }
            }
        }
    }

    /// The limb and number of each cel to draw, from the back.
    pub fn cels(&self, costume: &Costume) -> Vec<(u8, u8)> {
        let shown = (0..).zip(&self.limbs).filter(|(_, limb)| !limb.is_suspended);
        let cel = |(number, limb): (u8, &Limb)| match costume.command(limb.track?.position) {
            Command::Show(cel) => Some((number, cel)),
            _ => None,
        };
        shown.filter_map(cel).collect()
    }
}
