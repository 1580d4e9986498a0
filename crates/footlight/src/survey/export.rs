//! `export`: a title's parts as ordinary files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use footlight_runtime::{Contents, Entry, Part, Settings, Title};

use crate::arguments::{ExportArguments, TitleOptions};
use crate::failure::Failure;
use crate::file_names::FileNames;
use crate::launch::Launch;
use crate::{console, wave};

struct Destination<'a> {
    arguments: &'a ExportArguments,
    names: FileNames,
    /// The title's files that are done, with their lengths: projectors may hold namesakes.
    exported: BTreeSet<(String, u64)>,
    written: usize,
    faults: usize,
}

/// A damaged part is named, and the rest are written.
pub fn export(arguments: ExportArguments) -> Result<(), Failure> {
    let (path, output) = (&arguments.path, &arguments.output);
    if !arguments.overwrite && fs::read_dir(output).is_ok_and(|mut all| all.next().is_some()) {
        let cause = "it is not empty; choose another folder, or add --overwrite";
        return Err(Failure::cannot("export to", output, cause));
    }
    let (names, exported) = Default::default();
    let mut destination =
        Destination { arguments: &arguments, names, exported, written: 0, faults: 0 };
    let find = |options: &TitleOptions| Launch::find(path, options, Settings::default());
    match find(&arguments.title) {
        Ok(launch) => destination.title(&launch.title)?,
        // There is no need to know which of several files starts the title.
        Err(failure) => {
            for start in possible_starts(&arguments).ok_or(failure)? {
                match find(&TitleOptions { start: Some(start), ..arguments.title.clone() }) {
                    Ok(launch) => destination.title(&launch.title)?,
                    Err(failure) => destination.warn(&failure.to_string()),
                }
            }
        }
    }
    if destination.written == 0 && destination.faults > 0 {
        return Err(Failure::Unreadable(format!("{}: none of it can be read", path.display())));
    }
    console::say("written", &format!("{} files in {}", destination.written, output.display()));
    Ok(())
}

fn possible_starts(arguments: &ExportArguments) -> Option<Vec<String>> {
    let error = Title::at(&arguments.path, &arguments.title.title_settings().choice()).err()?;
    Some(error.candidates).filter(|candidates| !candidates.is_empty())
}

fn identity(title: &Title, file: &str) -> (String, u64) {
    match title.files.entry(file) {
        Ok(Entry::File { length }) => (file.to_owned(), length),
        _ => (file.to_owned(), 0),
    }
}

impl Destination<'_> {
    fn warn(&mut self, message: &str) {
        self.faults += 1;
        console::say("warning", message);
    }

    fn title(&mut self, title: &Title) -> Result<(), Failure> {
        if self.exported.contains(&identity(title, &title.path)) {
            return Ok(());
        }
        let inventory = super::inventory(&self.arguments.path, title)?;
        let mut outcome = Ok(());
        for file in inventory.files(super::reach(&self.arguments.path, title)) {
            if outcome.is_ok() && self.exported.insert(identity(title, &file)) {
                inventory.each_part(&file, &mut |part| {
                    outcome = self.part(part);
                    outcome.is_ok()
                });
            }
        }
        outcome
    }

    fn part(&mut self, Part { path, contents }: Part) -> Result<(), Failure> {
        match contents.and_then(encode) {
            Ok((extension, bytes)) => {
                let file = self.arguments.output.join(self.names.file(&path, extension));
                self.written += 1;
                self.write(&file, &bytes).map_err(|error| Failure::cannot("write", &file, error))
            }
            Err(cause) => {
                self.warn(&format!("{}: {cause}", path.join("/")));
                Ok(())
            }
        }
    }

    /// A file is replaced and not written into, for it may be a link to one that is elsewhere.
    fn write(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        if self.arguments.overwrite && file.symlink_metadata().is_ok() {
            fs::remove_file(file)?;
        }
        File::create_new(file)?.write_all(bytes)
    }
}

fn encode(contents: Contents) -> Result<(&'static str, Vec<u8>), String> {
    Ok(match contents {
        Contents::Picture(picture) => {
            ("png", media::picture::encode_png(&picture).map_err(|error| error.to_string())?)
        }
        Contents::Sound { hertz, channels, samples } => {
            ("wav", wave::encode(hertz, channels, &samples).ok_or("it is too long for a WAV file")?)
        }
        Contents::Text { extension, text } => (extension, text.into_bytes()),
        Contents::Bytes { extension, bytes } => (extension, bytes),
    })
}
