//! The commands and their options.

use std::path::PathBuf;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};
use clap::{Args, Parser, Subcommand};
use footlight_runtime::{Engine, InputScript, Plan, Settings, Time};

use crate::failure::Failure;
use crate::system_fonts::InstalledFonts;

/// Plays Macromedia Director and Shockwave titles
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a title in a window (the default)
    Play(PlayArguments),
    /// Run a title with no window, as fast as the machine goes, alike every time
    Run(RunArguments),
    /// Run Lingo without a movie file; with nothing to run, give a prompt
    Lingo(LingoArguments),
    /// Say what a title is
    Info(InfoArguments),
    /// Write a SCUMM game's rooms, costumes, sounds and scripts as files
    Export(ExportArguments),
}

#[derive(Args)]
pub struct InfoArguments {
    /// A movie, or a folder that holds a movie or a SCUMM game
    pub path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ExportArguments {
    /// A SCUMM game's folder or index file
    pub path: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct PlayArguments {
    /// A movie, or a folder that holds one; without it, a window to drop one on
    pub path: Option<PathBuf>,
    /// Start in full screen (F11 or Alt+Return switches)
    #[arg(long)]
    pub fullscreen: bool,
    /// Make no sound, and leave the audio device alone
    #[arg(long)]
    pub mute: bool,
    /// Do not stretch a SCUMM game to the 4:3 screen that it was drawn for
    #[arg(long)]
    pub square_pixels: bool,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub session: SessionOptions,
}

#[derive(Args)]
pub struct RunArguments {
    /// A movie, or a folder that holds one. It runs for 10 s, or to the end of the input script
    pub path: PathBuf,
    /// Play on after a script error or a failed check; the exit status is still 1
    #[arg(long)]
    pub keep_going: bool,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub session: SessionOptions,
}

#[derive(Args)]
pub struct LingoArguments {
    /// The movie script of an empty movie, which loops on one frame 30 times a second
    #[arg(value_name = "FILE.ls")]
    pub file: Option<PathBuf>,
    /// A statement to run to its end once the movie has started (repeatable)
    #[arg(short = 'e', value_name = "STATEMENT", allow_hyphen_values = true)]
    pub statements: Vec<String>,
    /// The version of Director, from 4 to 10 (MX 2004)
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u8).range(4..=10))]
    pub director: u8,
    /// How much of the title's time to play after the statements [default: 0]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<Time>,
    /// Play on after a script error or a failed check; the exit status is still 1
    #[arg(long)]
    pub keep_going: bool,
    #[command(flatten)]
    pub session: SessionOptions,
}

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
    #[arg(long, value_name = "FACTOR", value_parser = thousandths, allow_negative_numbers = true)]
    pub speed: Option<u32>,
    #[command(flatten)]
    pub outputs: OutputPaths,
}

fn parameter(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl SessionOptions {
    pub fn settings(&self, mut defaults: Settings) -> Settings {
        defaults.seed = self.seed.unwrap_or(defaults.seed);
        defaults.start_date = self.date.map_or(defaults.start_date, local_seconds);
        defaults.max_fps = self.max_fps.unwrap_or(defaults.max_fps);
        defaults.speed_thousandths = self.speed.unwrap_or(defaults.speed_thousandths);
        defaults.parameters.clone_from(&self.parameters);
        defaults.trace = self.outputs.trace.is_some();
        defaults.audio |= self.outputs.audio.is_some();
        defaults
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

#[derive(Args, Clone)]
#[command(next_help_heading = "Output")]
pub struct OutputPaths {
    /// Write the stage at the end, at its own size
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Have the screenshot show the title's windows and menus too, as `play` does
    #[arg(long, requires = "screenshot")]
    pub with_windows: bool,
    /// Write the pictures that the title itself asks for here, as NAME.png
    #[arg(long, value_name = "DIR")]
    pub capture_dir: Option<PathBuf>,
    /// Write everything that was heard: 44,100 Hz, 16 bit, stereo
    #[arg(long, value_name = "OUT.wav")]
    pub audio: Option<PathBuf>,
    /// Write the outcome, the errors and the unsupported features
    #[arg(long, value_name = "OUT.json")]
    pub report: Option<PathBuf>,
    /// Write one line for each event
    #[arg(long, value_name = "OUT.jsonl")]
    pub trace: Option<PathBuf>,
}

/// A date as [`Settings`] holds it.
pub fn local_seconds(date: NaiveDateTime) -> i64 {
    date.and_utc().timestamp()
}

fn seconds(text: &str) -> Result<Time, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    let time = number.filter(|&number| number >= 0.0).map(Time::from_seconds_f64);
    time.filter(|&time| time < Time::NEVER).ok_or("expected a number of seconds, such as 2.5")
}

fn thousandths(text: &str) -> Result<u32, &'static str> {
    let factor = text.parse::<f64>().ok().filter(|factor| (0.01..=100.0).contains(factor));
    factor
        .map(|factor| (factor * 1000.0).round() as u32)
        .ok_or("expected a factor from 0.01 to 100")
}

/// Titles know no time zones, so the clock shows the time as it is written.
fn date(text: &str) -> Result<NaiveDateTime, &'static str> {
    const TIMES: [&str; 3] = ["%FT%T%.f", "%FT%R", "%Y%m%dT%H%M%S"];
    const DAYS: [&str; 2] = ["%F", "%Y%m%d"];
    let text = text.trim().to_uppercase().replacen(' ', "T", 1);
    let with_time = TIMES.iter().find_map(|format| {
        let zoned = DateTime::parse_from_str(&text, &format!("{format}%#z"));
        zoned.map(|date| date.naive_local()).or(NaiveDateTime::parse_from_str(&text, format)).ok()
    });
    let day = || DAYS.iter().find_map(|format| NaiveDate::parse_from_str(&text, format).ok());
    with_time
        .or_else(|| Some(day()?.and_time(NaiveTime::MIN)))
        .ok_or("expected a date such as 1999-12-31 or 1999-12-31T23:59:30")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_the_local_time_as_written() {
        const BILLENNIUM: i64 = 1_000_000_000;
        let cases = [
            ("2001-09-09T01:46:40", BILLENNIUM),
            ("2001-09-09 01:46:40.25", BILLENNIUM),
            ("2001-09-09T01:46:40Z", BILLENNIUM),
            ("2001-09-09T01:46:40-07:00", BILLENNIUM),
            ("20010909T014640", BILLENNIUM),
            ("2001-09-09T01:46", BILLENNIUM - 40),
            ("1970-01-02", 86_400),
        ];
        for (text, expected) in cases {
            assert_eq!(date(text).map(local_seconds), Ok(expected), "{text}");
        }
        assert!(date("2001-02-30").is_err() && date("01/02/2001").is_err());
    }
}
