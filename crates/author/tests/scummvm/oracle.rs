//! ScummVM, running a game in real time.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use footlight_author::scumm::Built;
use footlight_core::Picture;
use tempfile::TempDir;
use test_support::Failed;
use test_support::servers::{Process, XServer, isolate, program};

/// Bad data can leave ScummVM waiting in its debugger for ever.
const PATIENCE: Duration = Duration::from_secs(120);
const WIDTH: usize = 320;
const HEIGHT: usize = 200;
const OPTIONS: &str = "-c scummvm.ini -p . --savepath=. -e adlib -d 0 -n -g surfacesdl --scaler=normal \
                       --scale-factor=1 --no-aspect-ratio --no-filtering --output-rate=11025";

pub fn is_installed() -> bool {
    let runs = |name| Command::new(program(name)).arg("--help").output().is_ok();
    cfg!(target_os = "linux")
        && ["scummvm", "descumm", "stdbuf", "Xvfb", "xdotool"].into_iter().all(runs)
}

pub struct ScummVm {
    process: Process,
    server: Option<XServer>,
    lines: Receiver<String>,
    log: String,
    deadline: Instant,
    _folder: TempDir,
}

impl ScummVm {
    pub fn start(game: &Built, needs_screen: bool) -> Result<Self, Failed> {
        let folder = TempDir::new()?;
        for (name, bytes) in &game.files {
            std::fs::write(folder.path().join(name), bytes)?;
        }
        let target = game.files[0].0.to_lowercase().replace(".000", "");
        let server = needs_screen.then(|| XServer::start(folder.path()));
        let (reader, writer) = std::io::pipe()?;
        let mut command = Command::new("stdbuf");
        command.arg("-oL").arg(program("scummvm")).args(OPTIONS.split(' '));
        isolate(command.arg(format!("scumm:{target}")), folder.path());
        command.env("SDL_AUDIODRIVER", "dummy");
        match &server {
            Some(server) => {
                command.envs([("DISPLAY", &*server.display), ("SDL_VIDEODRIVER", "x11")])
            }
            None => command.env("SDL_VIDEODRIVER", "dummy"),
        };
        command.envs([("SDL_RENDER_DRIVER", "software"), ("SDL_FRAMEBUFFER_ACCELERATION", "0")]);
        command.stdout(writer.try_clone()?).stderr(writer);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        let (process, deadline) = (Process(command.spawn()?), Instant::now() + PATIENCE);
        Ok(Self { process, server, lines, log: String::new(), deadline, _folder: folder })
    }

    /// The next thing that the game prints, or `None` once it has quit.
    pub fn next_line(&mut self) -> Result<Option<String>, Failed> {
        let trouble = loop {
            match self.lines.recv_timeout(self.deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => {
                    if !line.starts_with("ALSA ") {
                        self.log += &format!("{line}\n");
                    }
                    if let Some(printed) = line.strip_prefix("DEBUG: ") {
                        return Ok(Some(printed.to_owned()));
                    } else if line.starts_with("Debugger started") {
                        break "stopped in its debugger";
                    }
                }
                Err(RecvTimeoutError::Timeout) => break "did not finish",
                Err(_) if self.process.0.wait()?.success() => return Ok(None),
                Err(_) => break "failed",
            }
        };
        Err(format!("ScummVM {trouble}:\n{}", self.log).into())
    }

    /// `%1` in the commands is the game's window.
    pub fn xdotool(&self, commands: &str) -> String {
        let focus = "search --sync --onlyvisible --class scummvm windowfocus";
        self.server.as_ref().unwrap().xdotool(&format!("{focus} {commands}"))
    }

    pub fn screen(&self) -> Picture {
        let geometry = self.xdotool("getwindowgeometry --shell");
        let [left, top] = ["X=", "Y="].map(|name| {
            geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok()).unwrap()
        });
        let (width, _, pixels) = self.server.as_ref().unwrap().screen();
        let rows = pixels.chunks(width as usize).skip(top).take(HEIGHT);
        let pixels = rows.flat_map(|row| &row[left..][..WIDTH]).copied().collect();
        Picture::from_pixels(WIDTH as u32, HEIGHT as u32, pixels).unwrap()
    }
}
