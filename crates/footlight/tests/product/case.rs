//! The cases under `tests/cases`, one to a folder. `docs/testing.md` describes them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use footlight_runtime::{
    Engine, InputScript, Picture, Plan, Settings, Time, decode_text, open, open_lingo,
};
use serde::Deserialize;
use test_support::{Trial, corpus_test, files_below, repository};

use crate::known_failures::KnownFailures;
use crate::movies;
use crate::runner::{Run, compare_output, run_every_way};

pub const OPTIONS: &str = "case.toml";
const MOVIE: &str = "movie.toml";
const SCRIPT: &str = "script.ls";
const INPUT: &str = "input.txt";
const OUTPUT: &str = "output.txt";
/// The cases whose sound is mixed, and compared from run to run.
const HEARD: &str = "sound/";
const NEWEST_DIRECTOR: u8 = 10;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    corpus: Option<PathBuf>,
    sample: Option<PathBuf>,
    director: Option<u8>,
    seconds: Option<f64>,
    frames: Option<u64>,
    eval: Vec<String>,
    seed: Option<u32>,
    max_fps: Option<u32>,
    speed: Option<f64>,
    keep_going: bool,
    errors: Vec<String>,
    unsupported: Option<Vec<String>>,
    warnings: Option<Vec<String>>,
    picture: Option<String>,
}

struct Case {
    name: String,
    folder: PathBuf,
    options: Options,
}

pub fn tests(known_failures: &KnownFailures) -> Vec<Trial> {
    let root = repository().join("tests/cases");
    let marks_a_case = |file: &&PathBuf| {
        [OPTIONS, MOVIE, SCRIPT, INPUT, OUTPUT].iter().any(|name| file.ends_with(name))
    };
    let files = files_below(&root);
    let folders: BTreeSet<_> =
        files.iter().filter(marks_a_case).filter_map(|file| file.parent()).collect();
    folders.into_iter().map(|folder| test(&root, folder, known_failures)).collect()
}

fn test(root: &Path, folder: &Path, known_failures: &KnownFailures) -> Trial {
    let name = folder.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
    let options = match toml::from_str(&read_text(folder, OPTIONS).unwrap_or_default()) {
        Ok(options) => options,
        Err(error) => return Trial::test(name, move || Err(format!("{OPTIONS}: {error}").into())),
    };
    let judge = known_failures.judge(&name);
    let case = Case { name: name.clone(), folder: folder.to_owned(), options };
    match case.options.corpus.clone() {
        Some(movie) => corpus_test(name, move |corpus| judge(case.play(&corpus.join(movie)))),
        None => Trial::test(name, move || judge(case.build_and_play())).with_kind("case"),
    }
}

impl Case {
    fn build_and_play(&self) -> Result<(), String> {
        if let Some(sample) = &self.options.sample {
            return self.play(&repository().join("samples").join(sample));
        }
        if let Some(source) = read_text(&self.folder, SCRIPT) {
            return self.play_script(&source);
        }
        let built = tempfile::tempdir().map_err(|error| error.to_string())?;
        movies::build_folder(&self.folder, built.path()).map_err(|error| error.to_string())?;
        self.play(&built.path().join("movie.dir"))
    }

    fn play(&self, movie: &Path) -> Result<(), String> {
        self.check(Plan::default(), || {
            open(movie, self.settings()).map_err(|error| error.to_string())
        })
    }

    /// As `footlight lingo` would.
    fn play_script(&self, source: &str) -> Result<(), String> {
        let Options { seconds, frames, director, .. } = self.options;
        let has_limit = seconds.is_some() || frames.is_some() || self.folder.join(INPUT).exists();
        let plan =
            if has_limit { Plan::default() } else { Plan::for_lingo(Vec::new(), Time::ZERO) };
        self.check(plan, || {
            open_lingo(SCRIPT, source, director.unwrap_or(NEWEST_DIRECTOR), self.settings())
                .map_err(|fault| fault.to_string())
        })
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.audio = self.name.starts_with(HEARD);
        settings.seed = self.options.seed.unwrap_or(settings.seed);
        settings.max_fps = self.options.max_fps.unwrap_or(settings.max_fps);
        settings.speed_thousandths = (self.options.speed.unwrap_or(1.0) * 1000.0) as u32;
        settings
    }

    fn check(
        &self,
        mut plan: Plan,
        open: impl Fn() -> Result<Box<dyn Engine>, String>,
    ) -> Result<(), String> {
        plan.duration = self.options.seconds.map(Time::from_seconds_f64).or(plan.duration);
        plan.frames = self.options.frames;
        plan.closing.clone_from(&self.options.eval);
        plan.keep_going = self.options.keep_going;
        let script = read_text(&self.folder, INPUT)
            .map(|text| InputScript::parse(INPUT, text.as_bytes()))
            .transpose()
            .map_err(|error| error.to_string())?;
        let run = run_every_way(open, script.as_ref(), &plan)?;
        self.check_run(&run).map_err(|error| format!("{error}\n{}", self.keep(&run)))
    }

    /// What a real title prints, or lacks, is checked only where the case says.
    fn check_run(&self, run: &Run) -> Result<(), String> {
        let (options, report) = (&self.options, &run.report);
        let is_strict = options.corpus.is_none();
        let errors = report.errors.iter();
        let errors = errors.map(|error| format!("{} ({})", error.message, error.location));
        compare_list("errors", &options.errors, errors.collect())?;
        if let Some(expected) = read_text(&self.folder, OUTPUT).or(is_strict.then(String::new)) {
            compare_output(&expected, &run.output)?;
        }
        let features = report.unsupported.iter().map(|missed| missed.feature.clone()).collect();
        for (what, expected, actual) in [
            ("unsupported features", &options.unsupported, features),
            ("warnings", &options.warnings, report.warnings.clone()),
        ] {
            if expected.is_some() || is_strict {
                compare_list(what, expected.as_deref().unwrap_or_default(), actual)?;
            }
        }
        match (&options.picture, picture_hash(&run.picture)) {
            (Some(expected), actual) if *expected != actual => {
                Err(format!("the picture's hash is {actual}, and not {expected}"))
            }
            _ => Ok(()),
        }
    }

    /// Leaves a failed run's results to be looked at, and says where.
    fn keep(&self, run: &Run) -> String {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&self.name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(OUTPUT), &run.output).unwrap();
        let png = media::picture::encode_png(&run.picture).unwrap();
        fs::write(folder.join("picture.png"), png).unwrap();
        format!("The output and the picture are in {}", folder.display())
    }
}

fn read_text(folder: &Path, name: &str) -> Option<String> {
    fs::read(folder.join(name)).ok().map(|bytes| decode_text(&bytes))
}

/// Each expected text must be part of the entry in the same place.
fn compare_list(what: &str, expected: &[String], actual: Vec<String>) -> Result<(), String> {
    let agree = expected.len() == actual.len()
        && expected.iter().zip(&actual).all(|(part, entry)| entry.contains(part));
    if agree { Ok(()) } else { Err(format!("the {what} are\n{actual:#?}\nand not\n{expected:#?}")) }
}

fn picture_hash(picture: &Picture) -> String {
    let size = [picture.width(), picture.height()];
    let words = size.iter().chain(picture.pixels());
    let bytes: Vec<u8> = words.flat_map(|word| word.to_be_bytes()).collect();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
}
