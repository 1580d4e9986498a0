//! The browser that a Shockwave title expects, and the settings that change what a title sees.

use std::path::Path;

use footlight_runtime::{Engine, Output, Platform, Point, Settings, Stop, Time, open, open_lingo};
use test_support::{Failed, Trial, corpus_test};

use crate::movies;

pub fn tests() -> Vec<Trial> {
    let trial = |name: &str, test: fn() -> Result<(), Failed>| {
        Trial::test(format!("shockwave::{name}"), test)
    };
    vec![
        trial("an_address_makes_a_plugin", an_address_makes_a_plugin),
        trial("answers_can_be_chosen", answers_can_be_chosen),
        trial("the_page_hears_events_and_links", the_page_hears_events_and_links),
        trial("a_prelude_runs_first", a_prelude_runs_first),
        trial("the_start_the_fonts_and_the_second_draw", the_start_the_fonts_and_the_second_draw),
        corpus_test("shockwave::junkbot_leaves_its_loader", junkbot_leaves_its_loader),
        corpus_test("shockwave::high_scores_come_from_a_folder", high_scores_come_from_a_folder),
    ]
}

fn settings(choose: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings::default();
    choose(&mut settings);
    settings
}

fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
}

/// What these statements give as the movie starts.
fn output_of(statements: &str, settings: Settings) -> Result<Vec<Output>, Failed> {
    let source = format!("global g\non startMovie\n{statements}\nend");
    let mut engine = open_lingo("game.dir", &source, 8, settings)?;
    assert_eq!(engine.run_until(Time::SECOND.into()), Stop::Limit);
    Ok(engine.take_output())
}

fn printed(line: &str) -> Output {
    Output::Print(format!("-- {line}"))
}

fn an_address_makes_a_plugin() -> Result<(), Failed> {
    let ask = "put the runMode, the moviePath, (the environment).internetConnected";
    assert_eq!(
        output_of(ask, Settings::default())?,
        [printed(r#""Projector" "C:\Title\" #offline"#)]
    );
    let on_the_web = settings(|it| it.url = Some("http://example.com/play/game.dcr?a=1".into()));
    let expected = r#""Plugin" "http://example.com/play/" #online"#;
    assert_eq!(output_of(ask, on_the_web)?, [printed(expected)]);
    let chosen =
        settings(|it| (it.run_mode, it.platform) = (Some("Author".into()), Some(Platform::Mac)));
    let expected = r#""Author" "Macintosh,PowerPC" "Title:""#;
    assert_eq!(
        output_of("put the runMode, the platform, the moviePath", chosen)?,
        [printed(expected)]
    );
    Ok(())
}

fn answers_can_be_chosen() -> Result<(), Failed> {
    let answers = [
        ("MOVIENAME", "real.dcr"),
        ("path", "http://a/"),
        ("shockMachine", "true"),
        ("exitLock", "0"),
        ("machineType", "fast"),
    ];
    let ask = "the exitLock = 1
        put the movie, the moviePath, (the environment).shockMachine, the exitLock, the machineType";
    assert_eq!(
        output_of(ask, settings(|it| it.answers = pairs(&answers)))?,
        [
            Output::Warning("machineType is a number, and not \"fast\"".into()),
            printed(r#""real.dcr" "http://a/" 1 0 256"#)
        ]
    );
    Ok(())
}

fn the_page_hears_events_and_links() -> Result<(), Failed> {
    let tell = "externalEvent(\"score(5)\")\ngotoNetPage(\"http://example.com/\")";
    let (event, link) =
        (Output::PageEvent("score(5)".into()), Output::Link("http://example.com/".into()));
    assert_eq!(output_of(tell, Settings::default())?, [event.clone(), link]);
    let deaf = settings(|it| (it.ignore_links, it.ignore_net_movies) = (true, true));
    assert_eq!(output_of(&format!("{tell}\ngotoNetMovie(\"gone\")"), deaf)?, [event]);
    Ok(())
}

fn a_prelude_runs_first() -> Result<(), Failed> {
    let prelude =
        settings(|it| it.prelude = ["g = 2", "if then", "g = g * 3"].map(String::from).into());
    let mut engine = open_lingo("game.dir", "global g\non prepareMovie\nput g\nend", 8, prelude)?;
    let Stop::Fault(fault) = engine.run_until(Time::SECOND.into()) else { panic!("no error") };
    assert!(fault.message.starts_with("Syntax error"), "{fault}");
    assert_eq!(engine.run_until(Time::SECOND.into()), Stop::Limit);
    assert_eq!(engine.take_output(), [printed("6")]);
    Ok(())
}

const TWO_FRAMES: &str = r##"
member.box = { shape = "rect", color = "#ff0000" }
member.odd = { field = "iiii", font = "Odd Face" }
member.fixed = { field = "iiii", font = "Courier" }
sprite = [{ member = "box", at = [0, 0] }]
frame = [{ at = 9, label = "end", script = "on enterFrame\n sprite(1).locH = 100\nend" }]
"##;

fn value(engine: &mut dyn Engine, expression: &str) -> Result<String, Failed> {
    Ok(engine.inspect(expression)?.text)
}

fn the_start_the_fonts_and_the_second_draw() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("movie.toml"), TWO_FRAMES)?;
    movies::build_folder(folder.path(), &folder.path().join("built"))?;
    let are_alike = "charPosToLoc(member \"odd\", 4).locH = charPosToLoc(member \"fixed\", 4).locH";
    for (start, is_changed) in [("9", false), ("end", true)] {
        let settings = settings(|it| {
            (it.start_frame, it.second_draw) = (Some(start.into()), !is_changed);
            it.fonts = pairs(&[("odd face", if is_changed { "Courier" } else { "Arial" })]);
        });
        let mut engine = open(&folder.path().join("built/movie.dir"), settings)?;
        engine.run_until(Time::MILLISECOND.into());
        assert_eq!(value(&mut *engine, "the frame")?, "9");
        assert_eq!(engine.inspect(are_alike)?.is_true, is_changed);
        assert_eq!(engine.picture().pixels()[0] == crate::scratch::RED, is_changed);
    }
    Ok(())
}

fn junkbot_leaves_its_loader(corpus: &Path) -> Result<(), Failed> {
    let mut engine = open(&corpus.join("games/junkbot/junkbot2_13g_asp.dcr"), Settings::default())?;
    // Past the introduction, and then the loader's "play" button.
    for (seconds, x, y) in [(8, 553, 380), (9, 195, 170)] {
        crate::titles::click(&mut *engine, Time::from_seconds(seconds), Point::new(x, y));
    }
    assert_eq!(engine.run_until(Time::from_seconds(10).into()), Stop::Limit);
    assert_eq!(value(&mut *engine, "[the runMode, the frameLabel]")?, r#"["Plugin", "levels"]"#);
    Ok(())
}

fn high_scores_come_from_a_folder(corpus: &Path) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let site = folder.path().join("clevermedia.com/resources/gamesbook/highscore");
    std::fs::create_dir_all(&site)?;
    std::fs::write(site.join("getscores.cgi"), "90&0&Ann\r75&0&Bo")?;
    let movie = folder.path().join("24highscore.dir");
    std::fs::copy(corpus.join("games/book/24highscore.dir"), &movie)?;
    let mut engine = open(&movie, Settings::default())?;
    assert_eq!(engine.run_until(Time::SECOND.into()), Stop::Limit);
    let shown =
        "member(\"highscores\").text = \"Ann\" & TAB & 90 & RETURN & \"Bo\" & TAB & 75 & RETURN";
    assert!(
        engine.inspect(shown)?.is_true,
        "{}",
        value(&mut *engine, "member(\"highscores\").text")?
    );
    Ok(())
}
