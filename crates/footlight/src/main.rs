//! The command line and the desktop player.

mod arguments;
mod bundled;
mod console;
mod data_folder;
mod failure;
mod file_names;
mod headless;
mod launch;
mod monkey;
mod outputs;
mod play;
mod prompt;
mod scan;
mod site;
mod survey;
mod system_fonts;
mod time_machine;
mod video;
mod wave;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command};

fn main() -> ExitCode {
    let arguments = Arguments::parse_from(arguments::respell(std::env::args_os().collect()));
    let result = match arguments.command.unwrap_or(Command::Play(arguments.play)) {
        Command::Play(arguments) => play::play(arguments),
        Command::Run(arguments) => headless::run(arguments),
        Command::Lingo(arguments) => headless::lingo(arguments),
        Command::Info(arguments) => survey::info(arguments),
        Command::Export(arguments) => survey::export(arguments),
        Command::Scan(arguments) => scan::scan(arguments),
        Command::Web(arguments) => site::write(arguments),
        Command::ScanWorker(job) => scan::work(job),
        Command::Samples(arguments) => bundled::samples(arguments),
        Command::Completions(arguments) => bundled::completions(arguments),
        Command::Manual(arguments) => bundled::manual(arguments),
    };
    result.map_or_else(failure::Failure::announce, |()| ExitCode::SUCCESS)
}
