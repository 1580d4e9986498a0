//! Builds SCUMM v5 games from text. `docs/authoring-scumm.md` describes the text.

mod block;
mod boxes;
mod charset;
mod costume;
mod files;
mod image;
mod music;
mod names;
mod palette;
mod room;
mod script;
mod sound;
mod source;
mod strips;

use std::io;
use std::path::Path;

use self::files::{Resource, Resources};
use self::names::{Contents, Entry, Names};
use self::palette::Palette;
use self::room::Room;
use self::source::{CharsetSource, GameSource, Key};
use crate::ReadFile;
use crate::document::{self, Document, Place};
use crate::error::Result;
use crate::source::Text;

const SOURCE_NAME: &str = "game.toml";
/// Other interpreters know a game only by the names of its files.
const DEFAULT_NAME: &str = "MONKEY2";
const SPEECH_FILE: &str = "MONSTER.SOU";

/// The files of a game, with their names. The first is the index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Built {
    pub files: Vec<(String, Vec<u8>)>,
}

/// Builds a game from the text of a `game.toml`. Errors call that text `name`.
pub fn build(name: &str, text: &str, read: ReadFile) -> Result<Built> {
    let document = Document { name, text: &document::normalise(text), read };
    let source = parse(&document)?;
    let contents = Contents::of(&document, &source)?;
    let mut names = Names::of(&document, &source, &contents)?;
    let speech = sound::speech_file(&document, &source.speech, &mut names)?;
    let palette = Palette::of(&source)
        .ok_or_else(|| document.error(&(0..0), "a game names at most 239 colours besides EGA's"))?;
    let game = Game { document, key: &source.key, palette, names };
    let [index, data] = files::write(&game.resources(&contents)?, &contents);
    let stem = source.name.as_ref().map_or(DEFAULT_NAME, |name| name.get_ref());
    let mut files = vec![(format!("{stem}.000"), index), (format!("{stem}.001"), data)];
    files.extend((!source.speech.is_empty()).then(|| (SPEECH_FILE.to_owned(), speech)));
    Ok(Built { files })
}

/// Builds a game whose text names no other file.
pub fn build_text(text: &str) -> Result<Built> {
    build(SOURCE_NAME, text, &|_| Err(io::ErrorKind::NotFound.into()))
}

/// Builds from a source file, or from the `game.toml` in a folder.
pub fn build_path(path: &Path) -> Result<Built> {
    crate::build_from_disk(path, SOURCE_NAME, build)
}

/// Whether the path is a `game.toml`, or a folder that holds one.
pub fn is_source(path: &Path) -> bool {
    path.ends_with(SOURCE_NAME) || path.join(SOURCE_NAME).is_file()
}

/// Adds the room and the charset that no game can do without.
fn parse(document: &Document) -> Result<GameSource> {
    let mut source: GameSource = crate::source::parse(document.name, document.text)?;
    let first = || Text::new(0..0, "1".to_owned());
    if source.room.is_empty() {
        source.room.insert(first(), Default::default());
    }
    if source.charset.is_empty() {
        source.charset.insert(first(), CharsetSource::default());
    }
    if let Some(name) = &source.name {
        let is_plain = name.get_ref().chars().all(|it| it.is_ascii_alphanumeric());
        document.require(is_plain, &name.span(), "a game's name is letters and digits")?;
    }
    Ok(source)
}

/// What every step of a build needs.
struct Game<'a> {
    document: Document<'a>,
    key: &'a Key,
    palette: Palette,
    names: Names,
}

impl Game<'_> {
    fn pixel_art(&self, art: &Text, own_key: &Key) -> Result<Vec<Vec<Option<u8>>>> {
        let color = |character| own_key.get(&character).or(self.key.get(&character));
        let index = |character| color(character).map(|color| self.palette.index(color));
        crate::pixel_art::parse(&self.document, art, palette::BLACK, index)
    }

    fn resources(&self, contents: &Contents) -> Result<Resources> {
        let document = &self.document;
        let mut rooms = Vec::new();
        for (room, objects) in &contents.rooms {
            let place = room.place.clone();
            let block = Room { game: self, source: room.source, place, objects }.build()?;
            rooms.push(Resource { number: room.number, block });
        }
        let script =
            |code: &Text, _: &Place| Ok(block::block("SCRP", &script::assemble(self, code)?));
        Ok(Resources {
            rooms,
            scripts: each(&contents.scripts, script)?,
            sounds: each(&contents.sounds, |it, place| sound::build(document, it, place))?,
            costumes: each(&contents.costumes, |it, place| costume::build(self, it, place))?,
            charsets: each(&contents.charsets, |it, place| charset::build(document, it, place))?,
        })
    }
}

fn each<T>(
    entries: &[Entry<T>],
    build: impl Fn(&T, &Place) -> Result<Vec<u8>>,
) -> Result<Vec<Resource>> {
    let resource =
        |it: &Entry<T>| Ok(Resource { number: it.number, block: build(it.source, &it.place)? });
    entries.iter().map(resource).collect()
}
