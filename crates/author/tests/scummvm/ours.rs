//! Footlight, running a game as fast as it can.

use std::rc::Rc;

use footlight_author::scumm::Built;
use footlight_core::{
    Engine, Input, Key, MemoryFiles, Output, Picture, Point, Settings, Stop, Time,
};
use scumm::Player;
use test_support::Failed;

use crate::request::Request;

const JIFFIES_A_SECOND: u32 = 60;
const PATIENCE_SECONDS: u32 = 150;

#[derive(Default)]
pub struct Run {
    /// What the game printed, and whatever went wrong.
    pub lines: Vec<String>,
    pub screens: Vec<Picture>,
}

pub fn play(game: &Built) -> Result<Run, Failed> {
    let mut files = MemoryFiles::default();
    game.files.iter().for_each(|(name, bytes)| files.insert(name, bytes.as_slice()));
    let mut player = Player::open(Rc::new(files), "", Settings::default())?;
    let mut run = Run::default();
    for jiffy in 1..=PATIENCE_SECONDS * JIFFIES_A_SECOND {
        let time = Time::from_seconds_f64(f64::from(jiffy) / f64::from(JIFFIES_A_SECOND));
        let stop = player.run_until(time.into());
        for output in player.take_output() {
            let line = match output {
                Output::Print(line) => line,
                Output::Saved { .. } => continue,
                other => format!("{other:?}"),
            };
            if let Some(request) = Request::in_line(&line) {
                run.grant(&request, &mut player);
            }
            run.lines.push(line);
        }
        match stop {
            Stop::Quit => return Ok(run),
            Stop::Fault(fault) => run.lines.push(fault.to_string()),
            _ => {}
        }
    }
    run.lines.push("(the game did not quit)".to_owned());
    Ok(run)
}

impl Run {
    fn grant(&mut self, request: &Request, player: &mut Player) {
        let inputs = match *request {
            Request::Screenshot(_) => {
                self.screens.push(player.picture().clone());
                vec![Input::MouseMove(Point::new(self.screens.len() as i32, 0))]
            }
            Request::Click(button, point) => {
                vec![Input::MouseMove(point), Input::MouseDown(button), Input::MouseUp(button)]
            }
            Request::Key(name) => {
                let text = match name {
                    "Escape" => None,
                    "period" => Some('.'),
                    letter => Some(letter.parse().expect("Escape, period or a letter")),
                };
                let key = text.map_or(Key::Escape, Key::Character);
                vec![Input::KeyDown { key, text }, Input::KeyUp(key)]
            }
        };
        inputs.into_iter().for_each(|input| player.send(player.now(), input));
    }
}
