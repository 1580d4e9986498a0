//! The options of the commands that give out what the binary carries.

use std::path::PathBuf;

use clap::Args;
use clap_complete::Shell;

#[derive(Args)]
pub struct SamplesArguments {
    /// The folder to write into; no file in it is replaced
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct CompletionsArguments {
    /// The shell that is to read it
    pub shell: Shell,
}

#[derive(Args)]
pub struct ManualArguments {
    /// Print the page of this command, such as run
    pub command: Option<String>,
    /// Write every page into this folder instead
    #[arg(short, long, value_name = "DIR", conflicts_with = "command")]
    pub output: Option<PathBuf>,
}
