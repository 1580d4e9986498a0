//! `web`: a static site that plays one title.
//!
//! The title's files are stored unwrapped and named by their contents. So each can be fetched
//! alone from any server, and none is ever served as a page or a script.

mod choice;
mod player;

use std::fs;
use std::path::Path;

use footlight_runtime::{EngineKind, Settings, Title, TitleSettings, write_atomically};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use crate::arguments::WebArguments;
use crate::console;
use crate::failure::Failure;
use crate::launch::Launch;
use crate::scan::html::escaped;

const MANIFEST: &str = "title.json";
const MANIFEST_FORMAT: &str = "Footlight site";
const MANIFEST_VERSION: u32 = 1;
const PAGE: &str = include_str!("index.html");

/// `web/src/worker/manifest.ts` reads it.
#[derive(Serialize)]
struct Manifest<'a> {
    format: &'static str,
    version: u32,
    engine: EngineKind,
    path: &'a str,
    settings: Settings,
    volumes: Vec<(String, String)>,
    launcher: Option<(String, Vec<String>)>,
    folders: Vec<String>,
    files: Vec<File>,
}

#[derive(Serialize)]
struct File {
    path: String,
    #[serde(flatten)]
    data: Stored,
    #[serde(skip_serializing_if = "Option::is_none")]
    fork: Option<Stored>,
}

#[derive(Serialize)]
struct Stored {
    url: String,
    length: usize,
}

pub fn write(arguments: WebArguments) -> Result<(), Failure> {
    let output = &arguments.output;
    if !arguments.overwrite && fs::read_dir(output).is_ok_and(|mut all| all.next().is_some()) {
        let cause = "it is not empty; choose another folder, or add --overwrite";
        return Err(Failure::cannot("write a site in", output, cause));
    }
    let launch = Launch::find(&arguments.path, &arguments.title, Settings::default())?;
    // A title that cannot start is refused here, and not in each visitor's browser.
    launch.start()?;
    let Launch { title, settings, .. } = launch;
    let player = player::files(arguments.player.as_deref())?;

    let chosen = choice::choose(&title, &arguments.path, arguments.all_files);
    let mut files = Vec::new();
    for path in chosen.files {
        files.extend(publish(&title, path, output)?);
    }
    let mut given = TitleSettings::default();
    given.parameters = arguments.parameters;
    let manifest = Manifest {
        format: MANIFEST_FORMAT,
        version: MANIFEST_VERSION,
        engine: title.engine,
        path: &title.path,
        settings: title.settings(given.apply(settings)),
        volumes: title.files.volumes().into_iter().map(|it| (it.name, it.root)).collect(),
        launcher: title.files.launcher().map(|it| (it.path, it.playlist)),
        folders: chosen.folders,
        files,
    };
    for (name, contents) in &player {
        put(output, &format!("player/{name}"), contents)?;
    }
    put(output, MANIFEST, &serde_json::to_vec_pretty(&manifest).expect("it is plain data"))?;
    put(output, "index.html", PAGE.replace("{name}", &escaped(title.name())).as_bytes())?;

    if let [first, ..] = &chosen.left_out[..] {
        let count = chosen.left_out.len();
        let advice = "--all-files publishes them too";
        console::say("left out", &format!("{count} other files, such as {first} ({advice})"));
    }
    let (count, folder) = (manifest.files.len(), output.display());
    console::say("written", &format!("a site in {folder}, with {count} of the title's files"));
    Ok(())
}

/// A file that cannot be read is named, and left out.
fn publish(title: &Title, path: String, output: &Path) -> Result<Option<File>, Failure> {
    let store = |contents: &[u8]| {
        let url = format!("files/{:032x}.bin", xxh3_128(contents));
        put(output, &url, contents).map(|()| Stored { url, length: contents.len() })
    };
    let data = match title.files.read(&path) {
        Ok(contents) => store(&contents)?,
        Err(cause) => {
            console::say("warning", &format!("{path}: {cause}"));
            return Ok(None);
        }
    };
    let fork = title.files.read_resource_fork(&path).ok().map(|it| store(&it)).transpose()?;
    Ok(Some(File { path, data, fork }))
}

fn put(output: &Path, name: &str, contents: &[u8]) -> Result<(), Failure> {
    let file = output.join(name);
    let made = file.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| write_atomically(&file, contents))
        .map_err(|error| Failure::cannot("write", &file, error))
}
