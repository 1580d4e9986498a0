//! The conditions that a title is played under, and for how long.

use std::path::PathBuf;

use chrono::NaiveDateTime;
use clap::Args;
use footlight_runtime::{Engine, InputScript, Plan, Platform, Settings, Time, TitleSettings};

use super::OutputPaths;
use super::flashpoint::FlashpointFlags;
use super::values::{date, local_seconds, parameter, platform, seconds, speed};
use crate::failure::Failure;
use crate::system_fonts::InstalledFonts;

#[derive(Args)]
pub struct Limits {
    /// Stop after this much of the title's time
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<Time>,
    /// Stop after this many frames
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
}

impl Limits {
    pub fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        plan.duration = self.seconds;
        plan.frames = self.frames;
        plan
    }
}

#[derive(Args)]
pub struct SessionOptions {
    /// An input script: timed clicks, keys and checks
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// A statement to run when the limit is reached (repeatable)
    #[arg(long, value_name = "LINGO", allow_hyphen_values = true)]
    pub eval: Vec<String>,
    /// A parameter of the web page that a Shockwave title expects (repeatable)
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parameter)]
    pub parameters: Vec<(String, String)>,
    /// What `the runMode` answers, such as Projector or Plugin [default: what suits the file]
    #[arg(long, value_name = "MODE")]
    pub run_mode: Option<String>,
    /// The computer that the title believes it is on [default: the one it was made on]
    #[arg(long, value_name = "mac|windows", value_parser = platform)]
    pub platform: Option<Platform>,
    /// Draw a font that the title names with another (repeatable)
    #[arg(long = "font", value_name = "NAME=OTHER", value_parser = parameter)]
    pub fonts: Vec<(String, String)>,
    /// Where the title's own saves and prefs live [default: in memory, but the data folder in a window]
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    /// Draw characters that the bundled fonts lack with this computer's [default: only in a window]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub system_fonts: Option<bool>,
    /// The random seed [default: fixed, but random in a window]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// The date and time at the start [default: 2001-01-01T12:00, but now in a window]
    #[arg(long, value_name = "ISO8601", value_parser = date)]
    pub date: Option<NaiveDateTime>,
    /// The highest tempo, for a title that does not pace itself; 0 for no limit [default: 120]
    #[arg(long, value_name = "N")]
    pub max_fps: Option<u32>,
    /// Multiply the tempo, leaving clocks and sounds as they are [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = speed, allow_negative_numbers = true)]
    pub speed: Option<f64>,
    #[command(flatten)]
    pub outputs: OutputPaths,
    #[command(flatten)]
    flashpoint: FlashpointFlags,
}

impl SessionOptions {
    pub fn settings(&self, mut defaults: Settings) -> Settings {
        defaults.seed = self.seed.unwrap_or(defaults.seed);
        defaults.start_date = self.date.map_or(defaults.start_date, local_seconds);
        defaults.trace = self.outputs.trace.is_some();
        defaults.audio |= self.outputs.audio.is_some() || self.outputs.video.is_some();
        self.title_settings().over(self.flashpoint.title_settings()).apply(defaults)
    }

    pub fn ask_for_nothing(&self) -> bool {
        self.title_settings().over(self.flashpoint.title_settings()) == TitleSettings::default()
            && self.outputs == OutputPaths::default()
            && self.eval.is_empty()
            && (&self.save_dir, self.seed, self.date) == (&None, None, None)
    }

    fn title_settings(&self) -> TitleSettings {
        let mut settings = TitleSettings::default();
        (settings.max_fps, settings.speed) = (self.max_fps, self.speed);
        settings.platform = self.platform;
        settings.run_mode.clone_from(&self.run_mode);
        settings.parameters.clone_from(&self.parameters);
        settings.fonts.clone_from(&self.fonts);
        settings
    }

    pub fn offer_fonts(&self, mut engine: Box<dyn Engine>, by_default: bool) -> Box<dyn Engine> {
        if self.system_fonts.unwrap_or(by_default) {
            engine.use_system_fonts(std::rc::Rc::new(InstalledFonts::default()));
        }
        engine
    }

    pub fn input_script(&self) -> Result<Option<InputScript>, Failure> {
        let Some(path) = &self.input else { return Ok(None) };
        let contents = std::fs::read(path).map_err(|error| Failure::cannot("read", path, error))?;
        InputScript::parse(&path.display().to_string(), &contents)
            .map(Some)
            .map_err(|error| Failure::Usage(error.to_string()))
    }
}
