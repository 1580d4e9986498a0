//! The options of the commands that look into a title without playing it.

use std::path::PathBuf;

use clap::Args;

use super::TitleOptions;

#[derive(Args)]
pub struct InfoArguments {
    /// A movie, a projector, a folder, an archive or a disc image
    pub path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub title: TitleOptions,
}

#[derive(Args)]
pub struct ExportArguments {
    /// A movie, a cast, a projector, a folder, an archive or a disc image
    pub path: PathBuf,
    /// The folder to write into, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Write into a folder that is not empty, replacing any files of the same names
    #[arg(long)]
    pub overwrite: bool,
    #[command(flatten)]
    pub title: TitleOptions,
}
