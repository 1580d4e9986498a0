//! A file that has yet to arrive, as in a browser, holds up the title and changes nothing else.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use footlight_runtime::{
    Choice, Engine, FileError, Files, Input, Output, Point, Settings, StateHash, Stop, Time, Title,
};
use test_support::{Failed, Trial, corpus_test, files_below, repository};

use crate::movies;

/// Says "not yet" the first time that each file is read, and each folder listed.
struct Late {
    files: Rc<dyn Files>,
    asked: RefCell<BTreeSet<(&'static str, String)>>,
}

impl Late {
    fn ask(&self, what: &'static str, path: &str) -> Result<(), FileError> {
        let is_first = self.asked.borrow_mut().insert((what, path.to_owned()));
        if is_first { Err(FileError::NotYet) } else { Ok(()) }
    }
}

impl Files for Late {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.ask("read", path).and_then(|()| self.files.read(path))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        self.ask("list", folder).and_then(|()| self.files.list(folder))
    }
}

#[derive(Debug, PartialEq)]
struct Played {
    stops: Vec<Stop>,
    output: Vec<Output>,
    unsupported: Vec<String>,
    hash: StateHash,
}

fn start(title: &Title) -> Result<Box<dyn Engine>, Failed> {
    let mut settings = Settings::default();
    settings.trace = true;
    loop {
        match title.start(settings.clone()) {
            Err(error) if error.is_not_yet => {}
            started => return Ok(started?),
        }
    }
}

/// Also tells how often it waited. The mouse keeps moving, so input falls due during the waits.
fn play(title: &Title, duration: Time) -> Result<(Played, usize), Failed> {
    let mut engine = start(title)?;
    for step in 0..200 {
        engine.send(Time::from_micros(step * 15), Input::MouseMove(Point::new(step as i32, 0)));
    }
    let (mut stops, mut waits) = (Vec::new(), 0);
    while !matches!(stops.last(), Some(Stop::Limit | Stop::Quit)) {
        match engine.run_until(duration.into()) {
            Stop::WaitingForFile => waits += 1,
            stop => stops.push(stop),
        }
    }
    let (output, unsupported) =
        (engine.take_output(), engine.unsupported().keys().cloned().collect());
    Ok((Played { stops, output, unsupported, hash: engine.state_hash() }, waits))
}

fn compare(movie: &Path, duration: Time) -> Result<usize, Failed> {
    let mut title = Title::at(movie, &Choice::default())?;
    let (at_hand, _) = play(&title, duration)?;
    title.files = Rc::new(Late { files: title.files, asked: RefCell::default() });
    let (late, waits) = play(&title, duration)?;
    assert_eq!(late, at_hand);
    Ok(waits)
}

fn compare_case(folder: &Path) -> Result<usize, Failed> {
    let built = tempfile::tempdir()?;
    movies::build_folder(folder, built.path())?;
    compare(&built.path().join("movie.dir"), Time::SECOND)
}

/// One for each case that has files beside its movie.
pub fn tests() -> Vec<Trial> {
    let root = repository().join("tests/cases");
    let is_the_cases_own = |file: &Path| {
        ["case.toml", "movie.toml", "input.txt", "output.txt"].iter().any(|own| file.ends_with(own))
    };
    let movies = files_below(&root).into_iter().filter(|file| file.ends_with("movie.toml"));
    let folders = movies.filter_map(|movie| Some(movie.parent()?.to_owned()));
    let mut tests: Vec<_> = folders
        .filter(|folder| !files_below(folder).iter().all(|file| is_the_cases_own(file)))
        .map(|folder| {
            let name = folder.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            Trial::test(format!("late_files::{name}"), move || compare_case(&folder).map(drop))
        })
        .collect();
    tests.push(Trial::test("late_files::every_kind_of_read_waits", move || {
        let waits = compare_case(&root.join("files/every-kind-of-read"))?;
        assert!(waits >= 12, "it waited only {waits} times");
        Ok(())
    }));
    tests.push(corpus_test("late_files::mylk", |corpus| {
        compare(&corpus.join("games/mylk/MYLK.DXR"), Time::from_seconds(3)).map(drop)
    }));
    tests
}
