//! Small games, each written out in its test.

mod faults;
mod interface;
mod saves;
mod scripts;
mod sound;
mod time;

use std::rc::Rc;

use footlight_core::{
    Button, Engine, Input, Key, MemoryFiles, Output, Point, Settings, Stop, Time,
};
use footlight_scumm::Player;

/// A room that scrolls, with a door in it, and a hero whose animation 6 counts its steps.
const WORLD: &str = r#"
[room.hall]
size = [960, 144]
picture = [{ color = 1 }]
boxes = [{ rect = [0, 40, 959, 143] }]
object.door = { at = [240, 48], size = [24, 48], verb = { 8 = 'show "door"' } }

[costume.hero]
key = { w = 15 }
picture.body.pixels = "w"
animation."init stand walk talk quiet" = ["body"]
animation."6" = ["count body"]
"#;

/// Starts most boot scripts.
const ARRIVAL: &str = "
    cursor charset 1; room screen 0 144; load_room hall; cursor on; cursor input_on
    ego = 1; actor 1 defaults, costume hero, speed 8 2; put_actor_in_room 1 hall; put_actor 1 0 100
";

struct Game {
    player: Player,
    printed: Vec<String>,
}

impl Game {
    /// The scripts are numbered from 1.
    fn bare(scripts: &[&str]) -> Self {
        Self::with_settings(scripts, Settings::default())
    }

    fn with_settings(scripts: &[&str], settings: Settings) -> Self {
        let numbered =
            (1..).zip(scripts).map(|(number, text)| format!("{number} = '''\n{text}\n'''\n"));
        let source = format!("[script]\n{}{WORLD}", numbered.collect::<String>());
        let mut files = MemoryFiles::default();
        for (name, bytes) in author::scumm::build_text(&source).unwrap().files {
            files.insert(name.to_lowercase(), bytes);
        }
        let player = Player::open(Rc::new(files), "", settings).unwrap();
        Self { player, printed: Vec::new() }
    }

    /// The hero is in the hall before the first script goes on.
    fn new(scripts: &[&str]) -> Self {
        let boot = format!("{ARRIVAL}\n{}", scripts[0]);
        Self::bare(&[&[boot.as_str()], &scripts[1..]].concat())
    }

    /// Up to and including this jiffy. The boot script runs in jiffy 0.
    fn run_to(&mut self, jiffy: u64) -> Stop {
        let stop = self.player.run_until((Time::from_ticks(jiffy) + Time::from_flicks(1)).into());
        for output in self.player.take_output() {
            if let Output::Print(line) = output {
                self.printed.push(line);
            }
        }
        stop
    }

    #[track_caller]
    fn play(&mut self, jiffies: u64) -> &mut Self {
        let stop = self.run_to(self.player.now().ticks() + jiffies);
        assert!(matches!(stop, Stop::Limit | Stop::Quit), "{stop:?}");
        self
    }

    fn value(&mut self, expression: &str) -> i32 {
        self.player.inspect(expression).unwrap().text.parse().unwrap()
    }

    /// The value after each of the next jiffies.
    fn watch(&mut self, expression: &str, jiffies: usize) -> Vec<i32> {
        (0..jiffies).map(|_| self.play(1).value(expression)).collect()
    }

    fn send(&mut self, inputs: &[Input]) -> &mut Self {
        inputs.iter().for_each(|input| self.player.send(Time::ZERO, *input));
        self.play(6)
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.send(&[Input::KeyDown { key, text: None }, Input::KeyUp(key)])
    }

    fn click(&mut self, x: i32, y: i32) -> &mut Self {
        let (down, up) = (Input::MouseDown(Button::Left), Input::MouseUp(Button::Left));
        self.send(&[Input::MouseMove(Point::new(x, y)), down, up])
    }
}
