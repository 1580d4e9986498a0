//! A folder of a test's own, in which the binary is run.

use std::path::PathBuf;
use std::process::Command;

use footlight_runtime::Picture;
use test_support::repository;
use test_support::servers::isolate;

use crate::movies;

/// A 320 by 240 movie with a red box, which prints what it is given. `q` quits it.
pub const MOVIE: &str = "movie.dir";
pub const RED: u32 = 0xFFFF_0000;
pub const WHITE: u32 = 0xFFFF_FFFF;

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Ended {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    /// It holds [`MOVIE`].
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        movies::build_folder(&repository().join("tests/cases/input/box"), folder.path()).unwrap();
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).expect(name)
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Picture {
        media::picture::decode_png(&self.read(name)).unwrap()
    }

    /// No test opens a window or makes a sound on the developer's desktop.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_footlight"));
        isolate(command.args(arguments), self.0.path());
        command
    }

    pub fn footlight(&self, arguments: &[&str]) -> Ended {
        self.command(arguments).output().unwrap().into()
    }
}

impl From<std::process::Output> for Ended {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(String::from_utf8);
        let status = output.status.code().expect("a signal ended it");
        Self { status, stdout: stdout.unwrap(), stderr: stderr.unwrap() }
    }
}

impl Ended {
    #[track_caller]
    pub fn gave(&self, status: i32, stdout: &str) -> &Self {
        assert_eq!((self.status, self.stdout.as_str()), (status, stdout), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn said(&self, words: &str) -> &Self {
        assert!(self.stderr.contains(words), "`{words}` is not in:\n{}", self.stderr);
        self
    }
}

/// A test for each function, which is given a [`Scratch`] of its own.
macro_rules! trials {
    ($($test:ident,)*) => {{
        let module = module_path!().trim_start_matches("product::");
        vec![$(Trial::test(format!("{module}::{}", stringify!($test)), || {
            $test(&Scratch::new());
            Ok(())
        })),*]
    }};
}

pub(crate) use trials;
