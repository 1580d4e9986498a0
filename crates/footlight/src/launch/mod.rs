//! From a path and the options to a title that is ready to start.

mod address;
mod settings_files;

use std::path::Path;

use footlight_runtime::{Engine, OpenError, Settings, Title};

use self::settings_files::Layers;
pub use self::settings_files::{kept_settings_path, read_if_there as read_settings};
use crate::arguments::TitleOptions;
use crate::failure::Failure;

pub struct Launch {
    pub title: Title,
    pub settings: Settings,
    /// The path as the user gave it.
    shown_path: String,
}

impl Launch {
    /// `path` may be a URL. The title's settings files are laid over `defaults`.
    pub fn find(path: &Path, options: &TitleOptions, defaults: Settings) -> Result<Self, Failure> {
        let shown_path = path.display().to_string();
        let (path, options) = address::resolve(path, options.clone())?;
        let mut layers = Layers::by_path(&path, &options)?;
        let choice = layers.choice();
        let mut title = Title::at(&path, &choice)?;
        if !options.no_settings {
            layers.add_those_of(&title)?;
            if layers.choice() != choice {
                title = Title::at(&path, &layers.choice())?;
            }
        }
        Ok(Self { title, settings: layers.merged().apply(defaults), shown_path })
    }

    pub fn start(&self) -> Result<Box<dyn Engine>, Failure> {
        self.title.start(self.settings.clone()).map_err(|mut error: OpenError| {
            error.path.clone_from(&self.shown_path);
            error.into()
        })
    }
}
