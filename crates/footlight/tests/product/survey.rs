//! `info` and `export`.

use test_support::{Failed, Trial, files_below, repository};

use crate::scratch::Scratch;

pub fn tests() -> Vec<Trial> {
    vec![
        Trial::test("survey::a_scumm_game_is_counted_and_exported", counted_and_exported),
        Trial::test("survey::a_movie_is_named_but_not_exported", named_but_not_exported),
    ]
}

fn sample(name: &str) -> String {
    repository().join("samples").join(name).display().to_string()
}

fn counted_and_exported() -> Result<(), Failed> {
    let (scratch, game) = (Scratch::new(), sample("late-moon"));
    let info = scratch.command(&["info", &game, "--json"]).output()?;
    let info: serde_json::Value = serde_json::from_slice(&info.stdout)?;
    assert_eq!(info["engine"], "scumm");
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

fn named_but_not_exported() -> Result<(), Failed> {
    let (scratch, movie) = (Scratch::new(), sample("encore.dir"));
    scratch
        .footlight(&["info", &movie])
        .gave(0, "name: encore.dir\nengine: director\nversion: 8.0\n");
    scratch.footlight(&["export", &movie, "-o", "out"]).gave(2, "").said("not supported");
    Ok(())
}
