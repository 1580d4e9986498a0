//! `manual`: a man page for the program, and one for each command.

use std::fs;

use clap::Command;
use clap_mangen::Man;

use super::{NAME, VERSION, print, public_commands};
use crate::arguments::ManualArguments;
use crate::failure::Failure;

/// What the definitions of the options cannot tell.
const LAST_SECTIONS: &str = include_str!("last_sections.roff");

pub fn manual(arguments: ManualArguments) -> Result<(), Failure> {
    let mut program = public_commands()
        .disable_help_subcommand(true)
        .override_usage(format!("{NAME} [OPTIONS] [PATH]\n{NAME} COMMAND ..."));
    program.build();
    if let Some(folder) = &arguments.output {
        fs::create_dir_all(folder).map_err(|error| Failure::cannot("make", folder, error))?;
        return [&program].into_iter().chain(program.get_subcommands()).try_for_each(|command| {
            let path = folder.join(format!("{}.1", command.get_display_name().unwrap_or(NAME)));
            fs::write(&path, page(command)).map_err(|error| Failure::cannot("write", &path, error))
        });
    }
    let Some(name) = &arguments.command else { return print(&page(&program)) };
    let unknown = || Failure::Usage(format!("there is no command \"{name}\""));
    print(&page(program.find_subcommand(name).ok_or_else(unknown)?))
}

fn page(command: &Command) -> Vec<u8> {
    // Left alone, the synopsis would list every option.
    let usage = command.clone().render_usage().to_string();
    let brief = command.clone().override_usage(usage.trim_start_matches("Usage:").to_owned());
    let mut page = Vec::new();
    let man = Man::new(brief).source(format!("{NAME} {VERSION}"));
    man.render(&mut page).expect("a vector takes all that is written");
    if command.has_subcommands() {
        page.extend(LAST_SECTIONS.bytes());
    }
    page
}
