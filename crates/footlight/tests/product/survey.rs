//! `info` and `export`.

use std::path::Path;

use footlight_runtime::{Button, Contents, Input, Limit, Point, Settings, Stop, Time, Title, open};
use media::picture::{Still, decode_still};
use serde_json::{Value, json};
use test_support::{Failed, Trial, corpus_test, files_below, repository};

use crate::movies;
use crate::scratch::{MOVIE, RED, Scratch};

pub fn tests() -> Vec<Trial> {
    vec![
        Trial::test("survey::a_scumm_game_is_counted_and_exported", scumm_game),
        Trial::test("survey::a_movie_s_needs_are_told", needs),
        Trial::test("survey::a_movie_and_what_it_links_to_are_exported", movie_is_exported),
        Trial::test("survey::a_folder_is_exported_whole_despite_damage", folder_is_exported),
        Trial::test("survey::nothing_is_overwritten_unasked", nothing_is_overwritten),
        corpus_test("survey::junkbot_s_bitmaps_are_those_of_another_tool", junkbot_bitmaps),
        corpus_test("survey::junkbot_plays_alike_from_its_exported_scripts", junkbot_scripts),
    ]
}

const JUNKBOT: &str = "games/junkbot/junkbot2_13g_asp.dcr";

fn info(scratch: &Scratch, path: &str) -> Result<Value, Failed> {
    Ok(serde_json::from_slice(&scratch.command(&["info", path, "--json"]).output()?.stdout)?)
}

fn with_needy_movie() -> Result<Scratch, Failed> {
    let scratch = Scratch::new();
    let source = repository().join("crates/footlight/tests/product/survey");
    movies::build_folder(&source, &scratch.path(""))?;
    Ok(scratch)
}

fn scumm_game() -> Result<(), Failed> {
    let scratch = Scratch::new();
    let game = repository().join("samples/late-moon").display().to_string();
    let info = info(&scratch, &game)?;
    assert_eq!((&info["engine"], &info["stage"]), (&json!("scumm"), &json!([320, 200])));
    scratch.footlight(&["export", &game, "-o", "out"]).gave(0, "");
    for kind in ["rooms", "scripts", "costumes", "sounds"] {
        let written = std::fs::read_dir(scratch.path("out").join(kind))?.count();
        assert_eq!(info["contents"][kind], written, "{kind}");
    }
    assert!(scratch.picture("out/rooms/001/background.png").width() >= 320);
    assert!(scratch.read("out/scripts/001.txt").starts_with(b"0000  "));
    for sound in files_below(&scratch.path("out/sounds")) {
        let sound = media::sound::Sound::open(&std::fs::read(sound)?)?;
        assert!(sound.frames() > 0);
    }
    Ok(())
}

fn needs() -> Result<(), Failed> {
    let scratch = with_needy_movie()?;
    let info = info(&scratch, "needy.dir")?;
    assert_eq!((&info["platform"], &info["stage"]), (&json!("Windows"), &json!([200, 100])));
    assert_eq!(info["frames"], 5);
    assert_eq!(info["files"], json!(["needy.dir", MOVIE, "art.cst"]));
    assert_eq!(info["casts"][1], json!({ "name": "art", "members": 1 }));
    assert_eq!(info["contents"]["bitmap"], 1);
    let needs = info["needs"].as_array().ok_or("no needs")?;
    for (kind, name, status) in [
        ("xtra", "fileio", "supported"),
        ("xtra", "Teapot", "unsupported"),
        ("movie", "movie", "present"),
        ("movie", "gone\u{1B}[2J", "missing"),
        ("cast", "art.cst", "present"),
        ("file", "gone.aif", "missing"),
        ("font", "Zapf Nothing", "missing"),
        ("lingo", "random", "supported"),
        ("lingo", "newModel", "unsupported"),
        ("lingo", "pourTea", "undefined"),
    ] {
        let need = json!({ "kind": kind, "name": name, "status": status });
        assert!(needs.contains(&need), "{need} is not in {needs:?}");
    }
    assert!(!needs.iter().any(|need| need["name"] == "helper" || need["name"] == "shader"));
    let text = scratch.footlight(&["info", "needy.dir"]).stdout;
    assert!(
        text.contains("linked movies:\n  missing: gone\\u{1b}[2J\n  present: movie\n"),
        "{text}"
    );
    Ok(())
}

fn movie_is_exported() -> Result<(), Failed> {
    let scratch = with_needy_movie()?;
    scratch.write("neighbour.dir", scratch.read(MOVIE));
    scratch.footlight(&["export", "needy.dir", "-o", "out"]).gave(0, "");
    assert!(scratch.path("out/movie.dir").exists() && !scratch.path("out/neighbour.dir").exists());
    let cast = |name: &str| format!("out/needy.dir/cast 1 Internal/{name}");
    assert_eq!(scratch.read(&cast("0001 .._.._note.txt")), "two\nlinés".as_bytes());
    assert_eq!(scratch.read(&cast("0002 kept.ls")), b"-- A comment.\non helper\nend\n");
    assert_eq!(scratch.json(&cast("members.json"))[0]["name"], "../../note");
    let picture = scratch.picture("out/art.cst/cast 1/0001 dot.png");
    assert_eq!((picture.width(), picture.pixel(1, 0)), (2, Some(RED)));
    let score = scratch.json("out/needy.dir/score.json");
    assert_eq!(score["markers"], json!([{ "frame": 2, "name": "middle" }]));
    let sprite = &score["sprites"][0];
    assert_eq!((&sprite["frames"], &sprite["loc"]), (&json!([1, 5]), &json!([30, 40])));
    assert_eq!(sprite["member"], json!({ "cast_lib": 2, "number": 1 }));
    Ok(())
}

fn folder_is_exported() -> Result<(), Failed> {
    let scratch = with_needy_movie()?;
    scratch.write("cut.dir", &scratch.read(MOVIE)[..100]);
    scratch.footlight(&["export", ".", "-o", "out"]).gave(0, "").said("cut.dir");
    for file in ["needy.dir/score.json", "movie.dir/score.json", "art.cst/cast 1/0001 dot.png"] {
        assert!(scratch.path("out").join(file).exists(), "{file}");
    }
    Ok(())
}

fn nothing_is_overwritten() -> Result<(), Failed> {
    let (scratch, score) = (Scratch::new(), "out/movie.dir/score.json");
    scratch.footlight(&["export", MOVIE, "-o", "out"]).gave(0, "");
    scratch.write(score, "mine");
    scratch.footlight(&["export", MOVIE, "-o", "out"]).gave(2, "").said("--overwrite");
    assert_eq!(scratch.read(score), b"mine");
    scratch.footlight(&["export", MOVIE, "-o", "out", "--overwrite"]).gave(0, "");
    assert_eq!(scratch.json(score)["stage"], json!([320, 240]));
    Ok(())
}

/// Each of Junkbot's parts, with the number and the name of its cast and of its member.
fn each_junkbot_part(
    corpus: &Path,
    mut take: impl FnMut((&str, &str), (&str, &str), Contents),
) -> Result<(), Failed> {
    let title = Title::at(&corpus.join(JUNKBOT), &Default::default())?;
    title.inventory().ok_or("no inventory")?.each_part(&title.path, &mut |part| {
        let contents = part.contents.unwrap_or_else(|cause| panic!("{:?}: {cause}", part.path));
        if let [_, cast, member] = part.path.as_slice() {
            let cast = cast.trim_start_matches("cast ").split_once(' ').unwrap_or_default();
            take(cast, member.split_once(' ').unwrap_or((member, "")), contents);
        }
        true
    });
    Ok(())
}

fn junkbot_bitmaps(corpus: &Path) -> Result<(), Failed> {
    const BMP_DEPTH: usize = 28;
    let (mut same, mut different) = (0, Vec::new());
    let theirs = corpus.join("formats/junkbot-bitmaps");
    each_junkbot_part(corpus, |(_, cast), (_, name), contents| {
        let Contents::Picture(ours) = contents else { return };
        let Ok(file) = std::fs::read(theirs.join(format!("{cast}/{name}.bmp"))) else { return };
        let pixels: Vec<u32> = match decode_still(&file).unwrap() {
            Still::Direct { picture, .. } => picture.pixels().to_vec(),
            Still::Indexed { colors, indices, .. } => {
                indices.iter().map(|&index| colors[usize::from(index)].to_pixel()).collect()
            }
        };
        // A file of 16 bits holds five of each component, and leaves the rest to its reader.
        let stored_bits = if file[BMP_DEPTH] == 16 { 0xFFF8_F8F8 } else { u32::MAX };
        let stored = |pixels: &[u32]| pixels.iter().map(|it| it & stored_bits).collect::<Vec<_>>();
        if stored(&pixels) == stored(ours.pixels()) {
            same += 1
        } else {
            different.push(name.to_owned())
        }
    })?;
    assert!(same > 700 && different.is_empty(), "{same} are the same, but not {different:?}");
    Ok(())
}

/// Both runs put each script's text into its member, and so take the same time, but only one puts
/// it where it is compiled.
fn junkbot_scripts(corpus: &Path) -> Result<(), Failed> {
    let mut scripts = Vec::new();
    each_junkbot_part(corpus, |(cast_lib, _), (number, _), contents| {
        if let Contents::Text { extension: "ls", text } = contents {
            let quoted = text.replace('"', "\" & QUOTE & \"");
            let lines =
                quoted.lines().map(|line| format!("put \"{line}\" & RETURN after source\n"));
            let lines: String = lines.collect();
            scripts.push(format!("source = EMPTY\n{lines}member({number}, {cast_lib})"));
        }
    })?;
    assert!(scripts.len() > 90);
    let mut runs = Vec::new();
    for property in ["comments", "scriptText"] {
        let mut settings = Settings::default();
        settings.trace = true;
        let mut engine = open(&corpus.join(JUNKBOT), settings)?;
        for script in &scripts {
            engine.execute(&format!("{script}.{property} = source"))?;
            assert_eq!(engine.run_until(Time::from_seconds(60).into()), Stop::Executed);
        }
        // Through the menus, and a brick dragged to solve the first level.
        let start = engine.now();
        let clicks = [(8, 553, 380), (9, 195, 170), (12, 232, 352), (13, 200, 98)];
        let clicks = clicks.map(|(second, x, y)| (second, vec![Point::new(x, y)]));
        let drag = (17, vec![Point::new(412, 358), Point::new(412, 350), Point::new(22, 358)]);
        for (second, points) in clicks.into_iter().chain([drag]) {
            let mut inputs: Vec<_> = points.into_iter().map(Input::MouseMove).collect();
            inputs.insert(1, Input::MouseDown(Button::Left));
            for (step, input) in
                (0u64..).zip(inputs.into_iter().chain([Input::MouseUp(Button::Left)]))
            {
                engine.send(
                    start + Time::from_seconds(second) + Time::from_millis(200) * step,
                    input,
                );
            }
        }
        let stop = engine.run_until(Limit::from(start + Time::from_seconds(30)));
        assert!(!matches!(stop, Stop::Fault(_)), "{stop:?}");
        assert!(engine.inspect("glob.building[1].levels[1].moves = 1")?.is_true);
        runs.push((engine.take_output(), engine.picture().clone()));
    }
    assert!(runs[0] == runs[1], "the traces or the last pictures differ");
    Ok(())
}
