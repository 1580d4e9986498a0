//! The corpus's movies for each version, against what their authors recorded of real Director.

use std::path::Path;

use footlight_runtime::{Engine, Output, Point, Settings, Time, open};
use test_support::{Failed, Trial, corpus_test, files_below};

use crate::titles::{click, play};

pub fn tests() -> Vec<Trial> {
    vec![
        corpus_test("conformance/every-movie-runs", every_movie_runs),
        corpus_test("conformance/colors", colors_are_as_described),
        corpus_test("conformance/linked-movie-switches", a_linked_movie_switches),
        corpus_test("conformance/blobs", blobs_are_as_many_as_described),
        corpus_test("conformance/transitions", transitions_follow_each_other),
        corpus_test("conformance/old-string-tables", string_tables_are_as_recorded),
        corpus_test("conformance/score-loop-ends", a_loop_ends_with_its_cells),
    ]
}

fn started(corpus: &Path, movie: &str) -> Result<Box<dyn Engine>, Failed> {
    let mut engine = open(&corpus.join("conformance").join(movie), Settings::default())?;
    assert_eq!(play(&mut *engine, Time::from_millis(500)).1, [""; 0], "{movie}");
    Ok(engine)
}

fn color(engine: &mut dyn Engine, x: u32, y: u32) -> u32 {
    engine.picture().pixel(x, y).unwrap_or_default() & 0xFF_FFFF
}

fn click_now(engine: &mut dyn Engine, x: i32, y: i32) {
    let now = engine.now();
    click(engine, now, Point::new(x, y));
}

fn every_movie_runs(corpus: &Path) -> Result<(), Failed> {
    let folders = ["D2-mac", "D3-mac", "D4-mac", "D5-win"];
    let files =
        folders.iter().flat_map(|folder| files_below(&corpus.join("conformance").join(folder)));
    let movies: Vec<_> =
        files.filter(|path| path.file_stem().is_some_and(|name| name != "README")).collect();
    let mut warnings = Vec::new();
    for path in &movies {
        let mut engine = open(path, Settings::default())?;
        let (output, errors) = play(&mut *engine, Time::SECOND);
        assert!(errors.is_empty() && engine.frames() > 0, "{path:?}: {errors:?}");
        warnings.extend(output.into_iter().filter_map(|output| match output {
            Output::Warning(warning) => Some(warning),
            _ => None,
        }));
    }
    assert_eq!(movies.len(), 53);
    assert!(matches!(&warnings[..], [only] if only.contains("10PLAN_M.DIR")), "{warnings:?}");
    Ok(())
}

fn colors_are_as_described(corpus: &Path) -> Result<(), Failed> {
    const LIME: u32 = 0x66_FF00;
    for (movie, x, y, expected) in [
        ("D3-mac/qd-sq1-color2", 60, 50, 0xFF_0000),
        // The colours that the text's own record has for its box.
        ("D3-mac/text-colour madness1", 370, 310, 0x00_0088),
        ("D3-mac/text-colour madness2", 370, 310, 0xCC_0000),
        // Overlaps in reverse ink, beside the words "White", "Blue" and "Orange".
        ("D3-mac/transcol.bin", 280, 125, 0xFF_FFFF),
        ("D3-mac/transcol.bin", 150, 292, 0x00_66FF),
        ("D3-mac/transcol.bin", 90, 365, 0xFF_9900),
    ] {
        assert_eq!(color(&mut *started(corpus, movie)?, x, y), expected, "{movie}");
    }
    let mut engine = started(corpus, "D3-mac/palette2")?;
    let figure = color(&mut *engine, 440, 120);
    assert!(figure & 0xFFFF == LIME & 0xFFFF && figure >> 16 < 0x80, "{figure:06X}");
    click_now(&mut *engine, 110, 160);
    play(&mut *engine, Time::SECOND);
    assert_eq!(color(&mut *engine, 440, 120), 0xFF_0000);
    Ok(())
}

/// The README calls the second circle orange, but its pixels are stored as pure green.
fn a_linked_movie_switches(corpus: &Path) -> Result<(), Failed> {
    let mut engine = started(corpus, "D5-win/switch_movie_test.dir")?;
    assert_eq!(color(&mut *engine, 330, 230), 0x00_00FF);
    click_now(&mut *engine, 330, 355);
    play(&mut *engine, Time::SECOND);
    assert_eq!(color(&mut *engine, 330, 230), 0x00_FF00);
    Ok(())
}

/// How many large patches of red there are, counted on a coarse grid.
fn red_blobs(engine: &mut dyn Engine) -> usize {
    const STEP: u32 = 4;
    let grid = (0..160).flat_map(|x| (0..120).map(move |y| (x, y)));
    let mut red: std::collections::BTreeSet<(u32, u32)> =
        grid.filter(|&(x, y)| color(engine, x * STEP, y * STEP) == 0xFF_0000).collect();
    let mut blobs = 0;
    while let Some(seed) = red.pop_first() {
        let (mut edge, mut area) = (vec![seed], 0);
        while let Some((x, y)) = edge.pop() {
            area += 1;
            let around =
                [(x + 1, y), (x.saturating_sub(1), y), (x, y + 1), (x, y.saturating_sub(1))];
            edge.extend(around.into_iter().filter(|cell| red.remove(cell)));
        }
        blobs += usize::from(area > 100);
    }
    blobs
}

fn blobs_are_as_many_as_described(corpus: &Path) -> Result<(), Failed> {
    assert_eq!(red_blobs(&mut *started(corpus, "D3-mac/D3.1-BITD-Test")?), 2);
    assert_eq!(red_blobs(&mut *started(corpus, "D4-mac/D4-BITD-Test")?), 4);
    Ok(())
}

/// Each click leads to the next frame through a transition that takes two seconds.
fn transitions_follow_each_other(corpus: &Path) -> Result<(), Failed> {
    for movie in ["D3-mac/Transitions A-P", "D3-mac/Transitions S-Z"] {
        let mut engine = started(corpus, movie)?;
        let before = engine.picture().clone();
        click_now(&mut *engine, 5, 5);
        play(&mut *engine, Time::SECOND);
        let midway = engine.picture().clone();
        assert_eq!(play(&mut *engine, Time::from_seconds(2)).1, [""; 0]);
        assert!(midway != before && midway != *engine.picture(), "{movie}");
        assert_eq!(engine.inspect("the frame")?.text, "2");
    }
    Ok(())
}

/// The movies that made the recorded tables make them again.
fn string_tables_are_as_recorded(corpus: &Path) -> Result<(), Failed> {
    for (movie, x, y, table) in [
        ("sortingorder/SortingOrder3.0.bin", 80, 162, "sortingorder/D3.1.text"),
        (
            "stringequality/D3-mac-equality-movie.bin",
            80,
            54,
            "stringequality/D3-mac-equalitytable.txt",
        ),
    ] {
        let mut engine = started(corpus, movie)?;
        click_now(&mut *engine, x, y);
        let is_row = |line: &String| line.starts_with("-- \"") && line.contains([',', ':']);
        let printed = play(&mut *engine, Time::from_seconds(3)).0.into_iter().filter_map(
            |output| match output {
                Output::Print(line) => Some(line),
                _ => None,
            },
        );
        let recorded = std::fs::read(corpus.join("conformance").join(table))?;
        let recorded = String::from_utf8_lossy(&recorded);
        let recorded: Vec<_> =
            recorded.split(['\r', '\n']).map(str::to_owned).filter(is_row).collect();
        assert!(recorded.len() > 25);
        assert_eq!(printed.filter(is_row).collect::<Vec<_>>(), recorded, "{movie}");
    }
    Ok(())
}

fn a_loop_ends_with_its_cells(corpus: &Path) -> Result<(), Failed> {
    let mut engine = started(corpus, "D4-mac/nonpuppetloop.dir")?;
    assert_eq!(engine.inspect("the frame & soundBusy(1)")?.text, "\"21\"");
    play(&mut *engine, Time::from_seconds(60));
    assert_eq!(engine.inspect("soundBusy(1)")?.text, "0");
    Ok(())
}
