//! A game that prints what it sees, and asks for input and screenshots as it goes.

use std::fs;
use std::path::Path;

use footlight_author::scumm::{self, Built};
use test_support::Failed;

use crate::oracle::ScummVm;

/// What a statement `screenshot NAME` stands for. The mouse moves once the screen has been taken.
const SCREENSHOT: &str =
    r#"var779 += 1; break; break; show "!screenshot NAME"; while mouse_x != var779 { break }"#;

pub struct Case {
    name: String,
    game: Built,
    needs_screen: bool,
}

impl Case {
    pub fn read(path: &Path) -> Result<Self, Failed> {
        let text = fs::read_to_string(path)?.lines().map(expand).collect::<Vec<_>>().join("\n");
        let read = |file: &str| fs::read(path.with_file_name(file));
        let game = scumm::build(&path.display().to_string(), &text, &read)?;
        let name = path.file_stem().unwrap().display().to_string();
        Ok(Self { name, game, needs_screen: text.contains("show \"!") })
    }

    pub fn compare(&self) -> Result<(), Failed> {
        let mut oracle = ScummVm::start(&self.game, self.needs_screen)?;
        let mut count = 0;
        while let Some(line) = oracle.next_line()? {
            println!("{line}");
            if let Some(name) = line.strip_prefix("!screenshot ") {
                std::thread::sleep(std::time::Duration::from_millis(2000));
                let path =
                    format!("{}/{}-{name}-scummvm.png", env!("CARGO_TARGET_TMPDIR"), self.name);
                fs::write(path, media::picture::encode_png(&oracle.screen())?)?;
                count += 1;
                oracle.xdotool(&format!("mousemove --window %1 {count} 0"));
            }
        }
        Ok(())
    }
}

fn expand(line: &str) -> String {
    let name = line.trim().strip_prefix("screenshot ");
    name.map_or_else(|| line.to_owned(), |name| SCREENSHOT.replace("NAME", name))
}
