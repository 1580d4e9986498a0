//! What holds for whole groups of real movies.

use std::path::Path;

use footlight_runtime::{Button, Engine, Input, Output, Point, Settings, Stop, Time, open};
use test_support::{Failed, Trial, corpus_test, director_files};

pub fn tests() -> Vec<Trial> {
    vec![
        corpus_test("titles/every-file-opens-and-plays", every_file_opens_and_plays),
        corpus_test("titles/source-plays-as-bytecode-does", source_plays_as_bytecode_does),
        corpus_test("titles/penguin-is-alike-compressed", penguin_is_alike_compressed),
        corpus_test("conformance/auto-hilite", bitmaps_hilite_as_in_director),
    ]
}

fn traced(path: &Path) -> Result<Box<dyn Engine>, Failed> {
    let mut settings = Settings::default();
    settings.trace = true;
    Ok(open(path, settings)?)
}

/// Gives the trace and the script errors.
pub fn play(engine: &mut dyn Engine, duration: Time) -> (Vec<Output>, Vec<String>) {
    let (end, mut errors) = (engine.now() + duration, Vec::new());
    while let Stop::Fault(fault) = engine.run_until(end.into()) {
        errors.push(fault.message);
    }
    (engine.take_output(), errors)
}

pub fn click(engine: &mut dyn Engine, at: Time, point: Point) {
    engine.send(at, Input::MouseMove(point));
    engine.send(at, Input::MouseDown(Button::Left));
    engine.send(at + Time::from_millis(50), Input::MouseUp(Button::Left));
}

fn every_file_opens_and_plays(corpus: &Path) -> Result<(), Failed> {
    let mut count = 0;
    for (path, _) in director_files(corpus) {
        let mut engine = open(&path, Settings::default())?;
        let (output, _) = play(&mut *engine, Time::from_millis(200));
        let is_damage =
            |output: &&Output| matches!(output, Output::Warning(text) if text.contains("damaged"));
        assert_eq!(output.iter().find(is_damage), None, "{}", path.display());
        assert!(engine.frames() > 0, "{}", path.display());
        count += 1;
    }
    assert_eq!(count, 467);
    Ok(())
}

/// Goes through every member, so that it takes the same time whether or not it compiles them.
fn recompile(really: bool) -> String {
    format!(
        "repeat with i = 1 to the number of members
           source = member(i).scriptText
           if source <> EMPTY and {} then member(i).scriptText = source
         end repeat",
        u8::from(really)
    )
}

fn source_plays_as_bytecode_does(corpus: &Path) -> Result<(), Failed> {
    for (path, _) in director_files(&corpus.join("games/book")) {
        let mut runs = Vec::new();
        for really in [false, true] {
            let mut engine = traced(&path)?;
            engine.execute(&recompile(really))?;
            assert_eq!(engine.run_until(Time::SECOND.into()), Stop::Executed);
            // Down the column of start buttons, and then across the game.
            for step in 0..30 {
                let point = if step < 8 {
                    (250, 140 + step * 10)
                } else {
                    (step * 71 % 480, step * 53 % 300)
                };
                click(
                    &mut *engine,
                    Time::from_millis(200) * (step as u64 + 1),
                    Point::new(point.0, point.1),
                );
            }
            runs.push((play(&mut *engine, Time::from_seconds(7)), engine.picture().clone()));
        }
        assert!(runs[0] == runs[1], "{} plays differently", path.display());
    }
    Ok(())
}

fn penguin_is_alike_compressed(corpus: &Path) -> Result<(), Failed> {
    const START_BUTTON: Point = Point::new(410, 330);
    let mut runs = Vec::new();
    for file in ["spaced_penguin.dir", "spaced_penguin.dcr"] {
        let mut engine = traced(&corpus.join("games/spaced-penguin").join(file))?;
        click(&mut *engine, Time::from_seconds(2), START_BUTTON);
        let (output, errors) = play(&mut *engine, Time::from_seconds(5));
        let events = output.into_iter().filter_map(|output| match output {
            Output::Trace(event) => Some((event.time, event.event, event.frame)),
            _ => None,
        });
        runs.push((events.collect::<Vec<_>>(), errors));
    }
    assert!(runs[0] == runs[1]);
    Ok(())
}

/// Whether holding the mouse down on a point changes the picture.
fn hilites(corpus: &Path, movie: &str, point: Point) -> Result<bool, Failed> {
    let mut engine = open(&corpus.join("conformance").join(movie), Settings::default())?;
    play(&mut *engine, Time::SECOND);
    let before = engine.picture().clone();
    click(&mut *engine, Time::SECOND, point);
    play(&mut *engine, Time::from_millis(25));
    let changed = *engine.picture() != before;
    play(&mut *engine, Time::SECOND);
    assert!(*engine.picture() == before, "{movie} stays hilited");
    Ok(changed)
}

fn bitmaps_hilite_as_in_director(corpus: &Path) -> Result<(), Failed> {
    let (left, right) = (Point::new(160, 210), Point::new(480, 210));
    for (movie, expected) in [
        ("D4-mac/autohilite-d4", [false, true]),
        ("D4-mac/autohilite-matte-d4", [false, false]),
        ("D4-mac/autohilite-moveable-d4", [false, true]),
        ("D3-mac/autohilite-d3.bin", [false, true]),
        ("D3-mac/autohilite-matte-d3.bin", [false, true]),
        ("D3-mac/autohilite-moveable-d3.bin", [false, true]),
        ("D2-mac/autohilite-matte-d2.bin", [false, true]),
    ] {
        assert_eq!(
            [hilites(corpus, movie, left)?, hilites(corpus, movie, right)?],
            expected,
            "{movie}"
        );
    }
    Ok(())
}
