//! From a path and the options to a title that is ready to start.

use std::path::Path;

use footlight_runtime::{Engine, OpenError, Settings, Title};

use crate::arguments::TitleOptions;
use crate::failure::Failure;

pub struct Launch {
    pub title: Title,
    pub settings: Settings,
    /// The path as the user gave it.
    shown_path: String,
}

impl Launch {
    pub fn find(path: &Path, options: &TitleOptions, defaults: Settings) -> Result<Self, Failure> {
        let title = Title::at(path, &options.choice())?;
        let mut settings = defaults;
        settings.url.clone_from(&options.url);
        Ok(Self { title, settings, shown_path: path.display().to_string() })
    }

    pub fn start(&self) -> Result<Box<dyn Engine>, Failure> {
        self.title.start(self.settings.clone()).map_err(|mut error: OpenError| {
            error.path.clone_from(&self.shown_path);
            error.into()
        })
    }
}
