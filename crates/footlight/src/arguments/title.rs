//! What the user says about where a title and its settings are, beside its path.

use std::path::PathBuf;

use clap::Args;
use footlight_runtime::TitleSettings;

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
    /// The folder or zip, laid out as host/path, in which to look when PATH is a URL
    /// [default: $FOOTLIGHT_HTDOCS, or the current folder]
    #[arg(long, value_name = "PATH")]
    pub htdocs: Option<PathBuf>,
    /// A settings file, which beats those that are found
    #[arg(long, value_name = "FILE.toml")]
    pub settings: Option<PathBuf>,
    /// Ignore the settings files beside the title and in the data folder
    #[arg(long)]
    pub no_settings: bool,
}

impl TitleOptions {
    pub fn title_settings(&self) -> TitleSettings {
        let mut settings = TitleSettings::default();
        settings.start.clone_from(&self.start);
        settings.discs.clone_from(&self.discs);
        settings.url.clone_from(&self.url);
        settings
    }
}
