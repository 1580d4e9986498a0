//! The options of the command that writes a web site.

use std::path::PathBuf;

use clap::Args;

use super::TitleOptions;
use super::values::parameter;

#[derive(Args)]
pub struct WebArguments {
    /// A movie, a projector, a web page, a folder, an archive or a disc image
    pub path: PathBuf,
    /// The folder to write into, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Write into a folder that is not empty, replacing any files of the same names
    #[arg(long)]
    pub overwrite: bool,
    /// When PATH is one file of a folder, also publish those that the title is not seen to use
    #[arg(long)]
    pub all_files: bool,
    /// A parameter of the web page that a Shockwave title expects (repeatable)
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parameter)]
    pub parameters: Vec<(String, String)>,
    /// A browser player to use in place of this program's own: `dist/player` of the npm package
    #[arg(long, value_name = "DIR")]
    pub player: Option<PathBuf>,
    #[command(flatten)]
    pub title: TitleOptions,
}
