//! `completions`: a script with which a shell completes commands and options.

use clap::CommandFactory;

use super::{NAME, print, public_commands};
use crate::arguments::{Arguments, CompletionsArguments};
use crate::failure::Failure;

pub fn completions(arguments: CompletionsArguments) -> Result<(), Failure> {
    let mut command = public_commands().args(Arguments::command().get_arguments());
    // The generator panics if it cannot write, so it is not given the standard output.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, NAME, &mut script);
    print(&script)
}
