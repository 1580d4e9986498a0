//! `footlight play` on an X server of a test's own.

use footlight_runtime::{Picture, Rgb};
use test_support::servers::{Process, XServer, eventually};

use crate::scratch::Scratch;

pub const BLACK: u32 = Rgb::BLACK.to_pixel();

/// With no window manager, the window is at the screen's top left.
pub struct Desktop {
    player: Process,
    server: XServer,
    pub scratch: Scratch,
}

impl Desktop {
    pub fn start_in(scratch: Scratch, arguments: &[&str]) -> Self {
        let server = XServer::start(&scratch.path(""));
        Self { player: spawn(&scratch, &server, arguments), server, scratch }
    }

    pub fn playing(scratch: Scratch, arguments: &[&str]) -> Self {
        let desktop = Self::start_in(scratch, arguments);
        desktop.focus();
        desktop
    }

    /// The stage is then at the screen's top left, at its own size.
    pub fn without_bars(arguments: &[&str]) -> Self {
        Self::playing(Scratch::new(), &[arguments, &["--no-bars"]].concat())
    }

    /// Starts another player, once the first has ended.
    pub fn play_again(&mut self, arguments: &[&str]) {
        self.await_screen("no window", |screen| screen.pixels().iter().all(|&it| it == BLACK));
        self.player = spawn(&self.scratch, &self.server, arguments);
        self.focus();
    }

    /// Waits for the window, and gives it the keyboard.
    fn focus(&self) {
        self.await_screen("a window", |screen| screen.pixels().iter().any(|&it| it != BLACK));
        self.xdotool("search --name Footlight windowfocus --sync");
    }

    pub fn xdotool(&self, commands: &str) {
        self.server.xdotool(commands);
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.scratch.read(name)).unwrap()
    }

    fn screen(&self) -> Picture {
        let (width, height, pixels) = self.server.screen();
        Picture::from_pixels(width, height, pixels).unwrap()
    }

    #[track_caller]
    pub fn await_screen(&self, what: &str, is_shown: impl Fn(&Picture) -> bool) {
        let shown = eventually(|| is_shown(&self.screen()).then_some(()));
        assert!(shown.is_some(), "the screen never showed {what}\n{}", self.text("stderr"));
    }

    #[track_caller]
    pub fn await_pixels(&self, pixels: &[(u32, u32, u32)]) {
        self.await_screen(&format!("{pixels:x?}"), |screen| {
            pixels.iter().all(|&(x, y, colour)| screen.pixel(x, y) == Some(colour))
        });
    }

    pub fn await_exit(&mut self) -> i32 {
        let status = eventually(|| self.player.0.try_wait().unwrap());
        status.expect("the player did not end").code().unwrap()
    }
}

fn spawn(scratch: &Scratch, server: &XServer, arguments: &[&str]) -> Process {
    let file = |name| std::fs::File::create(scratch.path(name)).unwrap();
    let mut player = scratch.command(&[&["play"], arguments].concat());
    player.env("DISPLAY", &server.display).env("WINIT_X11_SCALE_FACTOR", "1");
    Process(player.stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap())
}
