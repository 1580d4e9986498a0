//! The system's alert sound.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use footlight_core::mixer::Piece;
use footlight_core::{AUDIO_RATE, ByteOrder};
use media::sound::{Codec, Format, Pcm, SampleRate, Sound};

use super::recording::Identity;
use super::{CHANNEL_COUNT, Clip, Recording};
use crate::Vm;

const HERTZ: f64 = 880.0;
const PEAK: f64 = 8000.0;
/// The tone swells and dies away over an eighth of a second, and as long a rest follows.
const TONE_FRAMES: u32 = AUDIO_RATE / 8;
const NAME: &str = "beep";

/// Scripts carry on meanwhile, and no sound channel is used.
pub fn beep(vm: &mut Vm, count: u32) {
    let (Some(repeats), Some(recording)) = (count.checked_sub(1), recording(vm)) else { return };
    let piece = Piece::new(Clip { recording, entry: None }, 0..u32::MAX);
    super::operate(vm, CHANNEL_COUNT, |channel| {
        channel.queue = [piece.looping(0..u32::MAX, Some(repeats))].into();
        channel.play();
    });
}

fn recording(vm: &mut Vm) -> Option<Rc<Recording>> {
    let made = &mut vm.host.sounds.beep;
    if made.is_none() {
        let (identity, name) = (Identity::Beep, NAME.to_owned());
        *made = Some(Rc::new(Recording { identity, name, sound: tone()?, bytes: 0 }));
    }
    made.clone()
}

pub(super) fn tone() -> Option<Sound> {
    let sample = |frame: u32| {
        let swell = libm::sin(PI * f64::from(frame.min(TONE_FRAMES)) / f64::from(TONE_FRAMES));
        (PEAK * swell * libm::sin(TAU * HERTZ * f64::from(frame) / f64::from(AUDIO_RATE))) as i16
    };
    let data: Vec<u8> =
        (0..2 * TONE_FRAMES).flat_map(|frame| sample(frame).to_be_bytes()).collect();
    let (codec, rate) =
        (Codec::Pcm(Pcm::Signed16(ByteOrder::Big)), SampleRate::from_hertz(AUDIO_RATE));
    Sound::new(Format { codec, rate, channels: 1, frames: None }, &data).ok()
}
