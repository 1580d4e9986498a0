//! A game that prints what it sees, and asks for input and screenshots as it goes.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use footlight_author::scumm::{self, Built};
use footlight_core::{Button, Picture};
use media::picture::encode_png;
use test_support::{Failed, repository};

use crate::oracle::ScummVm;
use crate::request::{self, Request};
use crate::{descumm, ours, same_lines};

/// ScummVM draws in 5, 6 and 5 bits.
const COMPARED_BITS: u32 = 0xF8_FC_F8;
/// How long ScummVM's window may take to show what its game has drawn.
const DRAWING_TIME: Duration = Duration::from_secs(8);

pub struct Case {
    name: String,
    text: String,
    game: Built,
}

impl Case {
    pub fn read(path: &Path) -> Result<Self, Failed> {
        let name = path.file_stem().unwrap().display().to_string();
        let mut text =
            fs::read_to_string(path)?.lines().map(request::expand).collect::<Vec<_>>().join("\n");
        let mut home = path.to_owned();
        let base = notes(&text, "extends").next().map(|base| repository().join(base));
        if let Some(base) = base {
            text = extended(&fs::read_to_string(&base)?, &text);
            home = base;
        }
        let read = |file: &str| fs::read(home.with_file_name(file));
        let game = scumm::build(&path.display().to_string(), &text, &read)?;
        Ok(Self { name, text, game })
    }

    pub fn compare(&self) -> Result<(), Failed> {
        descumm::reads_every_script(&self.game)?;
        let ours = ours::play(&self.game)?;
        let mut oracle = ScummVm::start(&self.game, self.text.contains("show \"!"))?;
        let (mut lines, mut troubles, mut screens) = (Vec::new(), Vec::new(), 0);
        while let Some(line) = oracle.next_line()? {
            let commands = Request::in_line(&line).map(|request| match request {
                Request::Screenshot(name) => {
                    troubles
                        .extend(self.same_screen(name, ours.screens.get(screens), &oracle).err());
                    screens += 1;
                    format!("mousemove --window %1 {screens} 0")
                }
                Request::Click(button, at) => {
                    let button = if button == Button::Left { 1 } else { 3 };
                    format!(
                        "mousemove --window %1 {} {} sleep 0.1 click --window 0 {button}",
                        at.x, at.y
                    )
                }
                Request::Key(name) => format!("key --window 0 {name}"),
            });
            commands.map(|commands| oracle.xdotool(&commands));
            lines.push(line);
        }
        assert!(!lines.is_empty(), "the game prints nothing");
        troubles
            .extend(same_lines(&ours.lines, &self.as_ruled(lines), "Footlight", "ScummVM").err());
        let report: Vec<_> = troubles.iter().flat_map(Failed::message).collect();
        if report.is_empty() { Ok(()) } else { Err(report.join("\n").into()) }
    }

    /// Replaces each line in which Footlight differs from ScummVM on purpose.
    fn as_ruled(&self, mut lines: Vec<String>) -> Vec<String> {
        for (ours, theirs) in notes(&self.text, "differs").map(|it| it.split_once(" | ").unwrap()) {
            match lines.iter_mut().find(|line| *line == theirs) {
                Some(line) => ours.clone_into(line),
                None => lines.push(format!("(never printed {theirs:?})")),
            }
        }
        lines
    }

    /// Leaves both pictures in the build's folder.
    fn same_screen(
        &self,
        name: &str,
        ours: Option<&Picture>,
        oracle: &ScummVm,
    ) -> Result<(), Failed> {
        let ours = ours.ok_or(format!("Footlight never reached the screen {name}"))?;
        let start = Instant::now();
        let (theirs, differences) = loop {
            let theirs = oracle.screen();
            let pairs = ours.pixels().iter().zip(theirs.pixels());
            let differences =
                pairs.filter(|&(one, other)| (one ^ other) & COMPARED_BITS != 0).count();
            if differences == 0 || start.elapsed() > DRAWING_TIME {
                break (theirs, differences);
            }
            std::thread::sleep(Duration::from_millis(200));
        };
        let stem = format!("{}/{}-{name}", env!("CARGO_TARGET_TMPDIR"), self.name);
        fs::write(format!("{stem}-footlight.png"), encode_png(ours)?)?;
        fs::write(format!("{stem}-scummvm.png"), encode_png(&theirs)?)?;
        assert_eq!(ours.pixels().len(), theirs.pixels().len());
        if differences == 0 {
            Ok(())
        } else {
            Err(format!("{differences} pixels differ: {stem}-*.png").into())
        }
    }
}

/// The rest of each comment `# kind: rest`.
fn notes<'a>(text: &'a str, kind: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines()
        .filter_map(move |line| line.strip_prefix("# ")?.strip_prefix(kind)?.strip_prefix(": "))
}

/// Puts the entries of a case ahead of a game's own scripts, so that the case's first one boots.
fn extended(game: &str, case: &str) -> String {
    game.replacen("[script]\n", &format!("[script]\n{case}\n"), 1)
}
