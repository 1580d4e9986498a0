//! States and recordings to start from, and to write.

use std::path::{Path, PathBuf};

use clap::Args;

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "States and recordings")]
pub struct TimeMachineOptions {
    /// Start from a save state; limits and the input script count from there
    #[arg(long, value_name = "FILE")]
    pub load_state: Option<PathBuf>,
    /// Write a save state at the end
    #[arg(long, value_name = "FILE")]
    pub save_state: Option<PathBuf>,
    /// Write a recording: the settings, every input with its time, and checksums
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play a recording with its own settings, and say where it diverges, if it does
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    pub replay: Option<PathBuf>,
}

impl TimeMachineOptions {
    /// A replay has the saves that it was recorded with, and must not write over the user's.
    pub fn save_dir<'a>(&self, usual: Option<&'a Path>) -> Option<&'a Path> {
        usual.filter(|_| self.replay.is_none())
    }
}
