//! Movies in a window, where a case's folder will not do.

use std::path::Path;

use test_support::{Failed, Trial, corpus_test, files_below};

use crate::scratch::{MOVIE, RED, Scratch, trials};

pub const HOST: &str = "host.dir";
pub const STAGE_COLOR: u32 = 0xFF00_00FF;

pub fn tests() -> Vec<Trial> {
    let mut tests = trials![a_screenshot_has_the_windows_only_when_asked,];
    tests.push(corpus_test("windows/corpus/show-me", show_me_movies_run_their_window_handlers));
    tests
}

/// A 200 by 150 movie that opens another in a window, whose edges are given from the stage's corner.
pub fn write_host(scratch: &Scratch, movie: &str, edges: &str) {
    let source = format!(
        r##"
stage = [200, 150]
color = "#0000ff"
script = '''
global gIsPaused, gOfTheHost

on startMovie
  window("w").fileName = "{movie}"
  window("w").rect = offset(rect({edges}), the stageLeft, the stageTop)
  window("w").open()
  gOfTheHost = 1
end

on exitFrame
  if windowPresent("w") then tell window("w") to gIsPaused = the pauseState
end

on mouseDown
  put the clickLoc
end

on keyDown
  quit
end
'''
"##
    );
    scratch.write(HOST, author::build_text(&source).unwrap().movie);
}

fn a_screenshot_has_the_windows_only_when_asked(scratch: &Scratch) {
    write_host(scratch, MOVIE, "150, 100, 250, 200");
    let screenshot = |options: &[&str]| {
        let arguments = [&["run", HOST, "--screenshot", "end.png"], options].concat();
        scratch.footlight(&arguments).gave(0, "-- \"ready\"\n");
        let picture = scratch.picture("end.png");
        (picture.width(), picture.height(), picture.pixel(180, 130))
    };
    assert_eq!(screenshot(&[]), (200, 150, Some(STAGE_COLOR)));
    assert_eq!(screenshot(&["--with-windows"]), (251, 211, Some(RED)));
}

/// Each names its window when that opens, and forgets it and clears the globals when it closes.
/// All but one also pause while they are not active.
fn show_me_movies_run_their_window_handlers(corpus: &Path) -> Result<(), Failed> {
    let movies = files_below(&corpus.join("showme"));
    assert_eq!(movies.len(), 16);
    for movie in movies {
        let name = movie.file_stem().unwrap().to_str().unwrap();
        let pauses = u8::from(name != "lingo_frameReady");
        let scratch = Scratch::new();
        scratch.write(&format!("{name}.dir"), std::fs::read(&movie)?);
        write_host(&scratch, name, "50, 50, 150, 100");
        let script = format!(
            "1s expect window(1).windowType = 4 and window(1).title = \"{name}\"\n\
             +0s click 5 5\n+0.5s expect gIsPaused = {pauses}\n\
             +0s click 60 40\n+0.5s expect gIsPaused = 0\n\
             +0s click 141 41\n+0.5s expect the windowList = [] and voidP(gOfTheHost)"
        );
        scratch.write("input", script);
        let ended = scratch.footlight(&["run", HOST, "--input", "input"]);
        assert_eq!(ended.status, 0, "{name}: {}", ended.stderr);
    }
    Ok(())
}
