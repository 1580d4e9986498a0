//! The `footlight-author` command.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

/// Builds a Director movie from text.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A movie.toml, or the folder that holds one.
    source: PathBuf,
    /// The movie to write. External casts are written beside it.
    #[arg(short, long)]
    output: PathBuf,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let built = footlight_author::build_path(&arguments.source)?;
    for (name, cast) in &built.casts {
        write(&arguments.output.with_file_name(name), cast)?;
    }
    Ok(write(&arguments.output, &built.movie)?)
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(path, bytes))
        .map_err(|error| format!("{}: {error}", path.display()))
}
