//! The default device of a system other than Linux.

use std::convert::Infallible;
use std::error::Error;
use std::sync::mpsc;
use std::time::Instant;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::SharedBuffer;
use super::resampler::Resampler;

/// Plays until something goes wrong.
pub fn play(buffer: &SharedBuffer) -> Result<Infallible, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no audio device")?;
    let config = device.default_output_config()?.config();
    let channels = usize::from(config.channels).max(1);
    let resampler = Resampler::new(config.sample_rate);
    let (source, mut frames) = (buffer.clone(), Vec::new());
    let fill = move |output: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(output.len() / channels, [0.0; 2]);
        source.lock().pull(&mut frames, &resampler, Instant::now());
        output.fill(0.0);
        for (speakers, &[left, right]) in output.chunks_mut(channels).zip(&frames) {
            match speakers {
                [first, second, ..] => (*first, *second) = (left, right),
                only => only.fill(left.midpoint(right)),
            }
        }
    };
    let (sender, errors) = mpsc::channel();
    let stream =
        device.build_output_stream(config, fill, move |error| _ = sender.send(error), None)?;
    stream.play()?;
    loop {
        let error: cpal::Error = errors.recv()?;
        match error.kind() {
            ErrorKind::Xrun => _ = buffer.lock().note_underrun(),
            ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
            _ => return Err(error.into()),
        }
    }
}
