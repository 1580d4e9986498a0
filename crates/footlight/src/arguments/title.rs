//! What the user says about where a title is, beside its path.

use std::path::PathBuf;

use clap::Args;
use footlight_runtime::Choice;

#[derive(Args, Clone, Default)]
pub struct TitleOptions {
    /// The file to start at, inside the folder, archive or disc
    #[arg(long, value_name = "FILE")]
    pub start: Option<String>,
    /// Another of the title's discs: an image or a folder (repeatable)
    #[arg(long = "disc", value_name = "PATH")]
    pub discs: Vec<PathBuf>,
    /// The address that the title believes it was loaded from
    #[arg(long, value_name = "URL")]
    pub url: Option<String>,
}

impl TitleOptions {
    pub fn choice(&self) -> Choice {
        Choice { start: self.start.clone(), discs: self.discs.clone(), url: self.url.clone() }
    }
}
