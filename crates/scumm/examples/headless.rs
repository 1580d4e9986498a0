//! Runs a game without the rest of Footlight, and prints its debug messages.
//!
//! `headless FOLDER [SECONDS [OUT.png]]`

use std::error::Error;
use std::fs::{self, File};
use std::rc::Rc;

use footlight_core::{Engine, MemoryFiles, Output, Picture, Settings, Stop, Time};
use footlight_scumm::Player;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut files = MemoryFiles::default();
    for entry in fs::read_dir(arguments.next().ok_or("name the game's folder")?)?.flatten() {
        if entry.path().is_file() {
            files.insert(entry.file_name().to_string_lossy(), fs::read(entry.path())?);
        }
    }
    let seconds = arguments.next().map_or(Ok(300.0), |seconds| seconds.parse())?;
    let mut player = Player::open(Rc::new(files), "", Settings::default())?;
    let stop = player.run_until(Time::from_seconds_f64(seconds).into());
    for output in player.take_output() {
        match output {
            Output::Print(line) => println!("{line}"),
            other => eprintln!("{other:?}"),
        }
    }
    if let Some(path) = arguments.next() {
        save(player.picture(), &path)?;
    }
    match stop {
        Stop::Fault(fault) => Err(fault.to_string().into()),
        _ => Ok(()),
    }
}

fn save(picture: &Picture, path: &str) -> Result<(), Box<dyn Error>> {
    let mut encoder = png::Encoder::new(File::create(path)?, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    let rgba = picture.pixels().iter().flat_map(|pixel| pixel.rotate_left(8).to_be_bytes());
    Ok(encoder.write_header()?.write_image_data(&rgba.collect::<Vec<u8>>())?)
}
