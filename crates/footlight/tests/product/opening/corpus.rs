//! Real projectors, pages and games, and the same in other wrappings.

use std::path::Path;

use footlight_runtime::{Choice, Title};
use test_support::{Failed, Trial, corpus_test, files_below};

use super::making::{needing_tools, projector};
use crate::scratch::Scratch;

pub fn tests() -> Vec<Trial> {
    vec![
        corpus_test("opening::corpus::every_projector_starts_its_movie", projectors),
        corpus_test("opening::corpus::an_altered_projector_has_the_same_movie", altered),
        corpus_test("opening::corpus::a_projector_may_hold_a_compressed_movie", compressed),
        corpus_test("opening::corpus::a_title_starts_from_its_page", page),
        needing_tools(corpus_test("opening::corpus::mylk_is_the_same_in_any_wrapping", mylk)),
        needing_tools(corpus_test("opening::corpus::resource_forks_survive_any_wrapping", forks)),
    ]
}

fn title(path: &Path) -> Result<Title, Failed> {
    Ok(Title::at(path, &Choice::default())?)
}

fn projectors(corpus: &Path) -> Result<(), Failed> {
    let scratch = Scratch::new();
    // The Director 4 projector runs the unit tests, whose handlers are in their shared cast.
    scratch.write("SHARED.DIR", std::fs::read(corpus.join("conformance/D4-unit/SHARED.DIR"))?);
    for path in files_below(&corpus.join("projectors")) {
        scratch.write("projector", std::fs::read(&path)?);
        let name = title(&path)?.path.to_lowercase();
        assert!(name.ends_with(".dir"), "{path:?} starts at {name}");
        let printed = scratch.prints(&["projector", "--report", "report.json"]);
        let has_played = scratch.json("report.json")["frames"] == 5;
        assert!(has_played || printed.contains("Starting a test run"), "{path:?}");
    }
    assert_eq!(title(&corpus.join("projectors/d40_16bit.exe"))?.path, "RUNTESTS.DIR");
    assert_eq!(title(&corpus.join("projectors/MAY12.EXE"))?.path, "may12.dir");
    Ok(())
}

/// A signature after the end, no header as on Mac OS X, and no code as on a 68000.
fn altered(corpus: &Path) -> Result<(), Failed> {
    const BUNDLE_OF_D50: usize = 0xE_A939;
    type Change = fn(&[u8]) -> Vec<u8>;
    let changes: [(&str, Change); 3] = [
        ("d80.exe", |bytes| [bytes, &[7; 999]].concat()),
        ("d85_mac.data", |bytes| bytes[16..].to_vec()),
        ("d50_mac_ppc.data", |bytes| bytes[BUNDLE_OF_D50..].to_vec()),
    ];
    let scratch = Scratch::new();
    for (name, change) in changes {
        let original = corpus.join("projectors").join(name);
        scratch.write(name, change(&std::fs::read(&original)?));
        assert_eq!(title(&scratch.path(name))?.path, title(&original)?.path);
        scratch.prints(&[name]);
    }
    Ok(())
}

fn compressed(corpus: &Path) -> Result<(), Failed> {
    let (scratch, movie) = (Scratch::new(), corpus.join("titles/neanderthal/caveman shocked.dcr"));
    scratch.write("game.exe", projector(&[("game.dir", std::fs::read(&movie)?)], false));
    assert_eq!(title(&scratch.path("game.exe"))?.identity, title(&movie)?.identity);
    assert_eq!(scratch.prints(&["game.exe", "--eval", "put the runMode"]), "\"Projector\"");
    Ok(())
}

fn page(corpus: &Path) -> Result<(), Failed> {
    let (scratch, folder) = (Scratch::new(), corpus.join("titles/neanderthal"));
    for path in
        [folder.join("caveman director.htm"), folder.join("extrication.htm"), folder.clone()]
    {
        let asks = "put the movieName && externalParamValue(\"swStretchStyle\")";
        let printed = scratch.prints(&[path.to_str().unwrap(), "--eval", asks]);
        assert_eq!(printed, "\"caveman director.dcr none\"");
    }
    let orphan = folder.join("caveman html.htm");
    scratch.footlight(&["run", orphan.to_str().unwrap()]).gave(3, "").said("\"1.dcr\"");
    Ok(())
}

fn mylk(corpus: &Path) -> Result<(), Failed> {
    let (scratch, folder) = (Scratch::new(), corpus.join("games/mylk"));
    scratch.copy_folder(&folder, "upper", str::to_owned);
    scratch.copy_folder(&folder, "lower", str::to_lowercase);
    scratch.format_hfs("game.hfs", 4096);
    for file in std::fs::read_dir(&folder)? {
        scratch.tools(&format!("hcopy -r upper/{} :", file?.file_name().display()));
    }
    scratch.tools("humount; zip -qr game.zip upper; genisoimage -o game.iso upper");
    // The second movie is found by a link.
    let play = |path: &str| {
        let outputs = ["--screenshot", "out.png", "--audio", "out.wav"];
        let limits = ["run", path, "--seconds", "4", "--eval", "go to movie \"Mbarn\""];
        scratch.footlight(&[&limits[..], &outputs].concat()).gave(0, "");
        (scratch.read("out.png"), scratch.read("out.wav"))
    };
    let expected = play(folder.join("MYLK.DXR").to_str().unwrap());
    assert!(expected.1[44..].iter().any(|&byte| byte != 0), "it is silent");
    for path in ["upper", "lower", "game.zip", "game.iso", "game.hfs"] {
        assert!(play(path) == expected, "{path} differs");
    }
    Ok(())
}

/// A Director 3 movie is nothing but its resource fork.
fn forks(corpus: &Path) -> Result<(), Failed> {
    let (scratch, original) = (Scratch::new(), corpus.join("conformance/D3-mac/palette2"));
    scratch.place("t/movie", std::fs::read(&original)?);
    scratch.format_hfs("a.hfs", 800);
    scratch.tools(
        "hcopy -m t/movie :movie; hcopy -b :movie a.hqx; humount; zip -q a.zip a.hqx;
         genisoimage -apple -r --macbin -o a.iso t",
    );
    let identity = title(&original)?.identity;
    for path in ["a.hfs", "a.hqx", "a.zip", "a.iso"] {
        assert_eq!(title(&scratch.path(path))?.identity, identity, "{path}");
        scratch.prints(&[path]);
    }
    Ok(())
}
