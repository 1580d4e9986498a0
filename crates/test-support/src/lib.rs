//! What the tests of every crate share.

pub mod servers;
pub mod tone;

use std::path::{Path, PathBuf};

use libtest_mimic::Arguments;
pub use libtest_mimic::{Failed, Trial};

/// The root of the checkout.
pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The folder of real movies, where there is one.
pub fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("FOOTLIGHT_CORPUS")
        .map_or_else(|| repository().join("../shared/corpus"), PathBuf::from);
    folder.is_dir().then_some(folder)
}

/// A test that is given the corpus folder.
///
/// Without a corpus it is reported as ignored, or fails if `FOOTLIGHT_REQUIRE_CORPUS` is set.
pub fn corpus_test(
    name: impl Into<String>,
    test: impl FnOnce(&Path) -> Result<(), Failed> + Send + 'static,
) -> Trial {
    let corpus = corpus();
    let skipped = corpus.is_none() && std::env::var_os("FOOTLIGHT_REQUIRE_CORPUS").is_none();
    Trial::test(name, move || test(&corpus.ok_or("the corpus is missing")?))
        .with_kind("corpus")
        .with_ignored_flag(skipped)
}

/// Without the programs the test is reported as ignored, unless the variable `insist` is set.
pub fn needing_programs(test: Trial, programs: &[&str], insist: &str) -> Trial {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let is_installed =
        |name| std::env::split_paths(&search_path).any(|folder| folder.join(name).is_file());
    let can_run = programs.iter().all(is_installed) || std::env::var_os(insist).is_some();
    let is_ignored = test.has_ignored_flag() || !can_run;
    test.with_ignored_flag(is_ignored)
}

/// The `main` of a test target with `harness = false`.
pub fn run_tests(tests: Vec<Trial>) -> ! {
    libtest_mimic::run(&Arguments::from_args(), tests).exit()
}

/// As [`run_tests`], for tests that spend their time waiting: more run at once than there are cores.
pub fn run_waiting_tests(tests: Vec<Trial>) -> ! {
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert(4);
    libtest_mimic::run(&arguments, tests).exit()
}

/// Every file below `folder`, sorted.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.is_dir() {
            files.extend(files_below(&path));
        } else {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Every RIFX and XFIR file below `folder`, with its contents.
pub fn director_files(folder: &Path) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    files_below(folder).into_iter().filter_map(|path| {
        let bytes = std::fs::read(&path).ok()?;
        (bytes.starts_with(b"RIFX") || bytes.starts_with(b"XFIR")).then_some((path, bytes))
    })
}

/// A seeded generator for property tests (SplitMix64).
#[derive(Clone, Debug)]
pub struct Random(pub u64);

impl Random {
    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ (mixed >> 31)) % bound
    }
}
