//! The options of the commands that look into a title without playing it.

use std::path::PathBuf;

use clap::Args;

use super::TitleOptions;

#[derive(Args)]
pub struct InfoArguments {
    /// A movie, or a folder that holds a movie or a SCUMM game
    pub path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub title: TitleOptions,
}

#[derive(Args)]
pub struct ExportArguments {
    /// A SCUMM game's folder or index file
    pub path: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    #[command(flatten)]
    pub title: TitleOptions,
}
