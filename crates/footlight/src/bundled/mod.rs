//! What the binary carries, so that it is a whole installation: samples, completions and a manual.

mod completions;
mod manual;
mod samples;

use std::io::{self, Write};

use clap::{Command, CommandFactory};

pub use self::completions::completions;
pub use self::manual::manual;
pub use self::samples::samples;
use crate::arguments::Arguments;
use crate::failure::Failure;

const NAME: &str = env!("CARGO_PKG_NAME");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The commands that are meant for people, without the options that `play` has at the top level.
fn public_commands() -> Command {
    let whole = Arguments::command();
    let public = whole.get_subcommands().filter(|command| !command.is_hide_set());
    let about = whole.get_about().cloned().unwrap_or_default();
    Command::new(NAME).version(VERSION).about(about).subcommands(public)
}

fn print(bytes: &[u8]) -> Result<(), Failure> {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::cannot_print(error))
        }
        _ => Ok(()),
    }
}
