//! The commands and their options.

mod bundled;
mod flashpoint;
mod outputs;
mod scan;
mod session;
mod survey;
mod time_machine;
mod title;
mod values;
mod web;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use footlight_runtime::Time;

pub use self::bundled::{CompletionsArguments, ManualArguments, SamplesArguments};
pub use self::flashpoint::respell;
pub use self::outputs::OutputPaths;
pub use self::scan::ScanArguments;
pub use self::session::{Limits, SessionOptions};
pub use self::survey::{ExportArguments, InfoArguments};
pub use self::time_machine::TimeMachineOptions;
pub use self::title::TitleOptions;
pub use self::values::local_seconds;
use self::values::seconds;
pub use self::web::WebArguments;

/// Plays Macromedia Director and Shockwave titles, and SCUMM v5 adventures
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
    /// Say what a title is, what it needs, and what of that is lacking
    Info(InfoArguments),
    /// Write a title's pictures, sounds, texts and scripts as files
    Export(ExportArguments),
    /// Run every title under a folder, and report how far each gets
    Scan(ScanArguments),
    /// Write a static web site that plays a title
    Web(WebArguments),
    #[command(hide = true)]
    ScanWorker(crate::scan::Job),
    /// Write the two sample games into a folder
    Samples(SamplesArguments),
    /// Print a script with which a shell completes commands and options
    Completions(CompletionsArguments),
    /// Print a man page
    Manual(ManualArguments),
}

#[derive(Args)]
pub struct PlayArguments {
    /// A movie, a projector, a page, a folder, an archive or a disc image; without it, a window to open one in
    pub path: Option<PathBuf>,
    /// Start in full screen (F11 or Alt+Return switches)
    #[arg(long)]
    pub fullscreen: bool,
    /// Show the stage alone, without the menus and the timeline (Ctrl+Shift+B switches)
    #[arg(long)]
    pub no_bars: bool,
    /// Start from the beginning, and not where you left off
    #[arg(long)]
    pub restart: bool,
    /// Open the inspector beside the stage (Ctrl+Shift+I switches)
    #[arg(long)]
    pub inspector: bool,
    /// Halt in the debugger at the start of HANDLER or SCRIPT:HANDLER; repeatable
    #[arg(long = "break", value_name = "HANDLER")]
    pub breakpoints: Vec<String>,
    /// Make no sound, and leave the audio device alone
    #[arg(long)]
    pub mute: bool,
    /// Do not stretch a SCUMM game to the 4:3 screen that it was drawn for
    #[arg(long)]
    pub square_pixels: bool,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub title: TitleOptions,
    #[command(flatten)]
    pub session: SessionOptions,
    #[command(flatten)]
    pub time_machine: TimeMachineOptions,
}

impl PlayArguments {
    /// Whether somebody is there to answer a dialog.
    pub fn is_attended(&self) -> bool {
        let Limits { seconds, frames } = self.limits;
        let is_driven = self.session.input.is_some() || self.time_machine.replay.is_some();
        seconds.is_none() && frames.is_none() && !is_driven
    }

    /// Whether nothing is asked of the run that resuming an earlier one would spoil.
    pub fn is_plain(&self) -> bool {
        let TitleOptions { url, settings, no_settings, .. } = &self.title;
        let has_own_settings = url.is_some() || settings.is_some() || *no_settings;
        self.is_attended()
            && !has_own_settings
            && self.breakpoints.is_empty()
            && self.session.ask_for_nothing()
            && self.time_machine == TimeMachineOptions::default()
    }
}

#[derive(Args)]
pub struct RunArguments {
    /// A title, as for play. It runs for 10 s, or to the end of the input script
    pub path: PathBuf,
    /// Play on after a script error or a failed check; the exit status is still 1
    #[arg(long)]
    pub keep_going: bool,
    /// Click, drag and press keys at random, once any input script is over [default seed: --seed]
    #[arg(long, value_name = "SEED", num_args = 0..=1, require_equals = true)]
    #[arg(conflicts_with = "replay")]
    pub monkey: Option<Option<u32>>,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub title: TitleOptions,
    #[command(flatten)]
    pub session: SessionOptions,
    #[command(flatten)]
    pub time_machine: TimeMachineOptions,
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_options_clash() {
        super::Arguments::command().debug_assert();
    }
}
