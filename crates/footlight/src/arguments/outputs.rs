//! The files that a run writes.

use std::path::PathBuf;

use clap::Args;

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Output")]
pub struct OutputPaths {
    /// Write the stage at the end, at its own size
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Have the screenshot show the title's windows and menus too, as `play` does
    #[arg(long, requires = "screenshot")]
    pub with_windows: bool,
    /// Write the pictures that the title itself asks for here, as NAME.png
    #[arg(long, value_name = "DIR")]
    pub capture_dir: Option<PathBuf>,
    /// Write everything that was heard: 44,100 Hz, 16 bit, stereo
    #[arg(long, value_name = "OUT.wav")]
    pub audio: Option<PathBuf>,
    /// Write picture and sound; a GIF has no sound, and the others need ffmpeg
    #[arg(long, value_name = "OUT.gif|mp4|webm")]
    pub video: Option<PathBuf>,
    /// Write the outcome, the errors and the unsupported features
    #[arg(long, value_name = "OUT.json")]
    pub report: Option<PathBuf>,
    /// Write one line for each event
    #[arg(long, value_name = "OUT.jsonl")]
    pub trace: Option<PathBuf>,
}
