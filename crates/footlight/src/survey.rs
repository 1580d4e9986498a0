//! `info` and `export`, which look into a title without playing it.

use std::path::Path;
use std::{fs, io};

use footlight_runtime::{Contents, Inventory, Settings};

use crate::arguments::{ExportArguments, InfoArguments};
use crate::console;
use crate::failure::Failure;
use crate::launch::Launch;
use crate::wave::WaveWriter;

pub fn info(arguments: InfoArguments) -> Result<(), Failure> {
    let launch = Launch::find(&arguments.path, &arguments.title, Settings::default())?;
    let title = launch.start()?.describe();
    let counts = launch.title.inventory().map(|it| it.counts()).unwrap_or_default();
    let text = if arguments.json {
        let mut json = serde_json::json!({
            "engine": title.engine,
            "version": title.version,
            "name": title.name,
        });
        for (kind, count) in counts {
            json["contents"][kind] = count.into();
        }
        json.to_string()
    } else {
        let heading =
            format!("name: {}\nengine: {}\nversion: {}", title.name, title.engine, title.version);
        counts.iter().fold(heading, |text, (kind, count)| format!("{text}\n{kind}: {count}"))
    };
    console::print(&text).map_err(|error| Failure::cannot("write", Path::new("the output"), error))
}

/// A damaged part is named, and the rest are written.
pub fn export(arguments: ExportArguments) -> Result<(), Failure> {
    let launch = Launch::find(&arguments.path, &arguments.title, Settings::default())?;
    let engine = launch.start()?.describe().engine;
    let inventory: Box<dyn Inventory> = launch.title.inventory().ok_or_else(|| {
        Failure::cannot("export", &arguments.path, format!("{engine} titles are not supported"))
    })?;
    let mut outcome = Ok(());
    inventory.each_part(&mut |part| {
        let path = arguments.output.join(&part.name);
        match part.contents {
            Ok(contents) => {
                outcome =
                    write(&path, contents).map_err(|error| Failure::cannot("write", &path, error));
            }
            Err(cause) => console::say("warning", &format!("{}: {cause}", part.name)),
        }
        outcome.is_ok()
    });
    outcome
}

fn write(stem: &Path, contents: Contents) -> io::Result<()> {
    stem.parent().map_or(Ok(()), fs::create_dir_all)?;
    match contents {
        Contents::Picture(picture) => {
            let png = media::picture::encode_png(&picture).map_err(io::Error::other)?;
            fs::write(stem.with_extension("png"), png)
        }
        Contents::Sound(frames) => {
            let mut writer = WaveWriter::create(&stem.with_extension("wav"))?;
            writer.write(&frames)?;
            writer.finish()
        }
        Contents::Text(text) => fs::write(stem.with_extension("txt"), text),
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}
