//! The `footlight-author` command.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use footlight_author::scumm;

/// Builds a Director movie or a SCUMM game from text.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A movie.toml or a game.toml, or the folder that holds one.
    source: PathBuf,
    /// The movie to write, with its external casts beside it; or the folder to write a game in.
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
    if scumm::is_source(&arguments.source) {
        for (name, bytes) in scumm::build_path(&arguments.source)?.files {
            write(&arguments.output.join(name), &bytes)?;
        }
        return Ok(());
    }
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
