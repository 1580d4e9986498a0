//! `footlight web`. What a browser makes of its sites is tested in `web/tests`.

use std::fs;

use test_support::Trial;

use crate::scratch::{Ended, MOVIE, Scratch, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        one_movie_leaves_its_private_neighbours_out,
        a_folder_is_published_whole_but_for_hidden_files_and_earlier_sites,
        a_name_stays_text,
        nothing_is_written_over_unasked,
        nothing_is_written_for_a_bad_title_or_player,
    ]
}

/// With a stand-in for the player, which takes minutes to build.
fn web(scratch: &Scratch, arguments: &[&str]) -> Ended {
    fs::create_dir_all(scratch.path(".player")).unwrap();
    scratch.write(".player/footlight.wasm", "module");
    scratch.footlight(&[&["web", "-o", "site", "--player", ".player"], arguments].concat())
}

fn keep_only_the_movie(scratch: &Scratch) {
    for name in ["input.txt", "output.txt"] {
        fs::remove_file(scratch.path(name)).unwrap();
    }
}

fn published(scratch: &Scratch) -> Vec<String> {
    let manifest = scratch.json("site/title.json");
    let checked = |file: &serde_json::Value| {
        let [path, url] = ["path", "url"].map(|key| file[key].as_str().unwrap());
        assert_eq!(scratch.read(&format!("site/{url}")), scratch.read(path));
        path.to_owned()
    };
    manifest["files"].as_array().unwrap().iter().map(checked).collect()
}

fn one_movie_leaves_its_private_neighbours_out(scratch: &Scratch) {
    keep_only_the_movie(scratch);
    // The movie's script has the string "goodbye".
    for name in ["Goodbye.txt", "tax return.pdf", "tune.aif"] {
        scratch.write(name, name);
    }
    web(scratch, &[MOVIE]).gave(0, "").said("tax return.pdf (--all-files");
    assert_eq!(published(scratch), ["Goodbye.txt", MOVIE, "tune.aif"]);
    assert_eq!(scratch.read("site/player/footlight.wasm"), b"module");
    web(scratch, &[MOVIE, "--all-files", "--overwrite"]).gave(0, "");
    assert!(published(scratch).contains(&"tax return.pdf".to_owned()));
}

fn a_folder_is_published_whole_but_for_hidden_files_and_earlier_sites(scratch: &Scratch) {
    keep_only_the_movie(scratch);
    scratch.write("notes.txt", "notes");
    scratch.write(".env", "hidden");
    for _ in 0..2 {
        web(scratch, &[".", "--overwrite", "--param", "sw1=5"]).gave(0, "");
        assert_eq!(published(scratch), [MOVIE, "notes.txt"]);
    }
    let manifest = scratch.json("site/title.json");
    assert_eq!(manifest["settings"]["parameters"], serde_json::json!([["sw1", "5"]]));
}

fn a_name_stays_text(scratch: &Scratch) {
    let name = if cfg!(windows) { "a&b.dir" } else { "<b>a&b.dir" };
    fs::rename(scratch.path(MOVIE), scratch.path(name)).unwrap();
    web(scratch, &[name]).gave(0, "");
    let page = String::from_utf8(scratch.read("site/index.html")).unwrap();
    assert!(page.contains("a&amp;b</title>") && !page.contains("<b>"), "{page}");
}

fn nothing_is_written_over_unasked(scratch: &Scratch) {
    fs::create_dir(scratch.path("site")).unwrap();
    scratch.write("site/index.html", "mine");
    web(scratch, &[MOVIE]).gave(2, "").said("it is not empty");
    assert_eq!(scratch.read("site/index.html"), b"mine");
}

fn nothing_is_written_for_a_bad_title_or_player(scratch: &Scratch) {
    scratch.write("cut.dir", &scratch.read(MOVIE)[..100]);
    web(scratch, &["cut.dir"]).gave(3, "").said("cut.dir");
    let arguments = ["web", MOVIE, "-o", "site", "--player", "."];
    scratch.footlight(&arguments).gave(2, "").said("it has no footlight.wasm");
    assert!(!scratch.path("site").exists());
}
