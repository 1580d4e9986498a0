//! Which file of a folder, an archive or a disc a title starts at.

use std::rc::Rc;

use containers::{Format, Projector, split_extension, split_path};
use footlight_core::{FileError, Files, Platform};

use super::kind::{self, Kind, Listed};
use super::references::References;
use super::{Failure, Search, ini, optional, refusal, web};

const MOST_DEPTH: usize = 12;
const MOST_FILES: usize = 20_000;
/// What authors call the first movie, the surest first.
const FIRST_NAMES: [&str; 13] = [
    "start", "startup", "stub", "launcher", "launch", "loader", "begin", "index", "default",
    "intro", "play", "main", "menu",
];
const CHORES: [&str; 5] = ["setup", "install", "uninst", "readme", "regist"];

/// The shallowest files that could be a start decide. An archive is opened only if there are none.
pub(super) fn choose(search: &Search, top: &str) -> Result<String, Failure> {
    let files = search.files();
    let mut levels = Levels::new(&files, top);
    while let Some(level) = levels.next()? {
        if let Some(path) = choose_among(search, level)? {
            return Ok(path);
        }
    }
    if let Some(archive) = only(of_kind(&levels.all, |kind| kind == Kind::Packed(Format::Zip)))? {
        return Ok(archive);
    }
    Err(why_nothing(&files, top, &levels.all)?.into())
}

/// The one archive or disc in which the user's choice could be.
pub(super) fn container(search: &Search, top: &str) -> Result<String, Failure> {
    let files = search.files();
    let mut levels = Levels::new(&files, top);
    while let Some(level) = levels.next()? {
        let discs = of_kind(level, Kind::is_disc);
        if let [disc] = &discs[..] {
            return Ok(disc.clone());
        }
    }
    match &of_kind(&levels.all, Kind::holds_files)[..] {
        [archive] => Ok(archive.clone()),
        _ => Err(refusal(format!("it holds no {:?} to start at", search.start)).into()),
    }
}

/// The entries below a folder, one depth at a time.
struct Levels<'a> {
    files: &'a Rc<dyn Files>,
    folders: Vec<String>,
    depth: usize,
    all: Vec<Listed>,
}

impl<'a> Levels<'a> {
    fn new(files: &'a Rc<dyn Files>, top: &str) -> Self {
        Self { files, folders: vec![top.to_owned()], depth: 0, all: Vec::new() }
    }

    fn next(&mut self) -> Result<Option<&[Listed]>, FileError> {
        let start = self.all.len();
        self.depth += 1;
        for folder in &self.folders {
            if self.depth <= MOST_DEPTH && self.all.len() < MOST_FILES {
                self.all.extend(optional(kind::entries(self.files, folder))?.unwrap_or_default());
            }
        }
        let level = &self.all[start..];
        self.folders = of_kind(level, |kind| kind == Kind::Folder);
        Ok((!level.is_empty()).then_some(level))
    }
}

fn of_kind(entries: &[Listed], is_wanted: impl Fn(Kind) -> bool) -> Vec<String> {
    let wanted =
        entries.iter().filter(|(_, kind)| kind.as_ref().is_ok_and(|&kind| is_wanted(kind)));
    wanted.map(|(path, _)| path.clone()).collect()
}

fn only(mut paths: Vec<String>) -> Result<Option<String>, Failure> {
    if paths.len() > 1 { Err(Failure::Several(paths)) } else { Ok(paths.pop()) }
}

fn choose_among(search: &Search, level: &[Listed]) -> Result<Option<String>, Failure> {
    let files = search.files();
    let all = |wanted: Kind| of_kind(level, |kind| kind == wanted);
    let others = all(Kind::Other);
    for path in others.iter().filter(|path| name_of(path) == "autorun.inf") {
        for target in ini::targets_of_autorun(&*files, path)? {
            if is_start(&files, &target)? {
                return Ok(Some(target));
            }
        }
    }

    let mut games = Vec::new();
    for index in all(Kind::Game) {
        games.extend(kind::game_beside(&files, split_path(&index).0)?);
    }
    games.dedup();
    if !games.is_empty() {
        return only(games);
    }
    let projectors = all(Kind::Packed(Format::Projector));
    if !projectors.is_empty() {
        return Ok(Some(best_projector(search, projectors)?));
    }
    let pages = web::one_page_for_each_movie(&*files, all(Kind::Packed(Format::Page)))?;
    if !pages.is_empty() {
        return by_name(search, &pages).map_or_else(|| only(pages), |page| Ok(Some(page)));
    }
    let movies = all(Kind::Movie);
    if !movies.is_empty() {
        return Ok(Some(best_movie(search, movies, &others)?));
    }
    only(of_kind(level, Kind::is_disc))
}

fn is_start(files: &Rc<dyn Files>, path: &str) -> Result<bool, FileError> {
    Ok(match optional(Kind::of(files, path))? {
        Some(Kind::Movie | Kind::Packed(Format::Projector)) => true,
        Some(Kind::Packed(Format::Page)) => {
            !web::one_page_for_each_movie(&**files, vec![path.to_owned()])?.is_empty()
        }
        _ => false,
    })
}

fn name_of(path: &str) -> String {
    split_path(path).1.to_lowercase()
}

/// A disc often has one projector for each kind of computer, beside one that installs.
fn best_projector(search: &Search, paths: Vec<String>) -> Result<String, Failure> {
    let mut ranked = Vec::new();
    for path in &paths {
        let projector = optional(Projector::open(&search.files(), path))?;
        let is_chore = CHORES.iter().any(|chore| name_of(path).contains(chore));
        let computer = projector.map(|it| (it.platform == Platform::Windows, !it.is_16_bit));
        ranked.push(((!is_chore, computer), path));
    }
    let best = ranked.iter().map(|(rank, _)| *rank).max();
    let equals = ranked.iter().filter(|(rank, _)| Some(*rank) == best);
    let equals: Vec<String> = equals.map(|&(_, path)| path.clone()).collect();
    by_name(search, &equals).ok_or(Failure::Several(paths))
}

fn best_movie(search: &Search, all: Vec<String>, others: &[String]) -> Result<String, Failure> {
    // A movie beside its own protected or compressed copy is one movie.
    let mut movies = all.clone();
    movies.sort_by_cached_key(|path| {
        let (stem, extension) = split_extension(path);
        (stem.to_lowercase(), extension != "dir")
    });
    movies.dedup_by(|copy, first| {
        let [(copy, extension), (first, _)] = [&*copy, &*first].map(|path| split_extension(path));
        copy.eq_ignore_ascii_case(first) && matches!(&*extension, "dxr" | "dcr")
    });
    if let [movie] = &movies[..] {
        return Ok(movie.clone());
    }
    let mut configured = ini::files_named_in(&*search.files(), others)?;
    configured.retain(|path| movies.contains(path));
    if let [movie] = &configured[..] {
        return Ok(movie.clone());
    }
    let references = References::among(&*search.files(), &movies)?;
    let at = |index: Option<usize>| index.map(|index| movies[index].clone());
    let found = at(references.source()).or_else(|| by_name(search, &movies));
    found.or_else(|| at(references.hub())).ok_or(Failure::Several(all))
}

/// The only file, or the only one that is called as the title is, or as first movies are.
fn by_name(search: &Search, paths: &[String]) -> Option<String> {
    if let [path] = paths {
        return Some(path.clone());
    }
    let plain = |name: &str| name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let stem = |path: &str| plain(split_extension(split_path(path).1).0);
    let folder = paths.first().map(|path| split_path(split_path(path).0).1);
    let titles = search.names.iter().map(String::as_str).chain(folder);
    titles.chain(FIRST_NAMES).map(plain).find_map(|name| {
        let mut named = paths.iter().filter(|path| !name.is_empty() && stem(path) == name);
        named.next().filter(|_| named.next().is_none()).cloned()
    })
}

fn why_nothing(files: &Rc<dyn Files>, top: &str, all: &[Listed]) -> Result<FileError, FileError> {
    // A game of another version, or with a file missing, is refused in the engine's own words.
    for folder in std::iter::once(top.to_owned()).chain(of_kind(all, |kind| kind == Kind::Folder)) {
        if let Some(index) = kind::game_beside(files, &folder)? {
            let data = format!("{}.001", split_extension(&index).0);
            return Ok(refusal(format!("the game's file {data:?} is missing")));
        }
    }
    let clue = all.iter().find_map(|(path, kind)| match kind {
        Ok(Kind::Packed(Format::Foreign(foreign))) => Some(format!("; {path} is {foreign}")),
        Err(cause) => Some(format!("; {path} cannot be read: {cause}")),
        Ok(_) => None,
    });
    Ok(refusal(format!("it holds no Director movie or SCUMM game{}", clue.unwrap_or_default())))
}
