//! The options of `scan`, and of the process that it starts for each title.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use footlight_runtime::Time;

use super::values::seconds;

#[derive(Args)]
pub struct ScanArguments {
    /// The folder to look for titles in, however deep
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// How much of each title's time to play
    #[arg(long, value_name = "S", value_parser = seconds, default_value = "10")]
    pub seconds: Time,
    /// Click, drag and press keys at random
    #[arg(long)]
    pub monkey: bool,
    /// Run each title once with each of these random seeds
    #[arg(long, visible_alias = "seed", value_name = "N,…", value_delimiter = ',')]
    #[arg(default_value = "1")]
    pub seeds: Vec<u32>,
    /// How many titles to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Give up a run after this much real time [default: 60 more than --seconds]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub timeout: Option<Time>,
    /// Give up a run that wants more memory than this (Linux only)
    #[arg(long, value_name = "MiB", default_value_t = 2048)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..))]
    pub memory: u32,
    /// Ignore the settings files beside the titles and in the data folder
    #[arg(long)]
    pub no_settings: bool,
    /// Write a report with thumbnails, as one file
    #[arg(long, value_name = "OUT.html")]
    pub html: Option<PathBuf>,
    /// Write a short compatibility page
    #[arg(long, value_name = "OUT.md")]
    pub markdown: Option<PathBuf>,
    /// What else is known of titles, for those two: lines of "path within DIR" = "note"
    #[arg(long, value_name = "FILE.toml")]
    pub notes: Option<PathBuf>,
    /// Where to keep a recording of each fault that the monkey finds [default: the data folder]
    #[arg(long, value_name = "DIR", requires = "monkey")]
    pub recordings: Option<PathBuf>,
}
