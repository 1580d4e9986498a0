//! Settings files, and Flashpoint's launch commands.

use test_support::Trial;

use crate::scratch::{Ended, MOVIE, Scratch, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        flags_beat_the_data_folder_which_beats_the_titles_own_files,
        a_folders_file_names_its_start,
        a_misspelt_setting_is_named_with_its_line,
        a_file_that_comes_with_a_title_cannot_point_outside,
        a_url_is_found_in_a_copy_of_the_site,
        flashpoints_flags_reach_the_title,
    ]
}

/// Prints an expression's value, on the line after the movie's "ready".
fn ask(scratch: &Scratch, arguments: &[&str], expression: &str) -> Ended {
    let eval = ["--frames", "1", "--eval", &format!("put {expression}")];
    let mut ended = scratch.footlight(&[&["run"], arguments, &eval].concat());
    ended.stdout = ended.stdout.replace("-- \"ready\"\n", "");
    ended
}

fn flags_beat_the_data_folder_which_beats_the_titles_own_files(scratch: &Scratch) {
    let table = |value: u8| {
        let lines: String = (value..=5).map(|name| format!("sw{name} = {value}\n")).collect();
        format!("[parameters]\n{lines}")
    };
    let title = footlight_runtime::Title::at(&scratch.path(MOVIE), &Default::default()).unwrap();
    scratch.place("footlight.toml", table(0));
    scratch.place("movie.footlight.toml", table(1));
    scratch.place("data/settings/movie.dir.toml", table(2));
    scratch.place(&format!("data/settings/{}.toml", title.identity), table(3));
    scratch.place("mine.toml", table(4));
    let all = (0..=5).map(|name| format!("externalParamValue(\"sw{name}\")"));
    let all = all.collect::<Vec<_>>().join(" & ");
    let arguments = [MOVIE, "--settings", "mine.toml", "--param", "sw5=5"];
    ask(scratch, &arguments, &all).gave(0, "-- \"012345\"\n");
    ask(scratch, &[&arguments[..], &["--no-settings"]].concat(), &all).gave(0, "-- \"45\"\n");
}

fn a_folders_file_names_its_start(scratch: &Scratch) {
    for name in ["cd/a.dir", "cd/in/b.dir"] {
        scratch.place(name, scratch.read(MOVIE));
    }
    scratch.place("cd/footlight.toml", "start = 'in\\b.dir'");
    scratch.place("cd/in/b.footlight.toml", "parameters.sw1 = 'own'");
    let question = "the movieName && externalParamValue(\"sw1\")";
    ask(scratch, &["cd"], question).gave(0, "-- \"b.dir own\"\n");
    ask(scratch, &["cd", "--start", "a.dir"], question).gave(0, "-- \"a.dir \"\n");
    ask(scratch, &["cd/a.dir"], question).gave(0, "-- \"a.dir \"\n");
}

fn a_misspelt_setting_is_named_with_its_line(scratch: &Scratch) {
    scratch.place("footlight.toml", "version = 1\nsped = 2");
    let ended = scratch.footlight(&["run", MOVIE]);
    ended.gave(2, "").said("footlight.toml, line 2: unknown setting `sped`");
}

fn a_file_that_comes_with_a_title_cannot_point_outside(scratch: &Scratch) {
    scratch.place("cd/a.dir", scratch.read(MOVIE));
    let mut lines = vec!["start = '../movie.dir'".to_owned(), "discs = ['a\\..\\..']".to_owned()];
    lines.push(format!("discs = '{}'", scratch.path("").display()));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", scratch.path("cd/link")).unwrap();
        lines.push("start = 'link/MOVIE.DIR'".to_owned());
    }
    for line in lines {
        scratch.place("cd/footlight.toml", line);
        scratch.footlight(&["run", "cd"]).gave(2, "").said("is outside the title's folder");
    }
    // By its URL, this movie would be in a copy of a site that holds its neighbours too.
    scratch.place("cd/footlight.toml", "url = 'http://cd/a.dir'");
    scratch.place("private.example/secret.txt", "secret");
    let fetch = "getNetText(\"http://private.example/secret.txt\")";
    scratch.write("input.txt", "1s expect netTextResult() = EMPTY");
    scratch
        .footlight(&["run", "cd/a.dir", "--do", fetch, "--input", "input.txt"])
        .gave(0, "-- \"ready\"\n");
}

fn a_url_is_found_in_a_copy_of_the_site(scratch: &Scratch) {
    scratch.place("game/content/www.example.com/My Games/a.dcr", scratch.read(MOVIE));
    let url = "http://WWW.example.com/my%20games/a.dcr?level=2";
    let flags = ["--setExternalParam", "sw1", "x", "--disableGoToNetPage", "--noDirectX7"];
    let arguments = [&[url, "--htdocs", "game"], &flags[..]].concat();
    ask(scratch, &arguments, "externalParamValue(\"sw1\")").gave(0, "-- \"x\"\n");
    scratch.footlight(&["run", url]).gave(3, "").said("--htdocs");
    let climbing = "http://www.example.com/%2e%2e/../../movie.dir";
    scratch.footlight(&["run", climbing, "--htdocs", "game"]).gave(3, "");
}

fn flashpoints_flags_reach_the_title(scratch: &Scratch) {
    let flags = [
        MOVIE,
        "--setTheRunMode|Plugin",
        "--setTheMoviePath|http://example.com/",
        "--setTheMovieName|other.dcr",
        "--setThePlatform|Mac,PowerPC",
        "--setTheMachineType|12",
        "--setTheEnvironment_osVersion|Windows Vista",
        "--forceTheExitLock|1",
        "--newScriptName|Added",
        "--newScriptText|on twice x|--newScriptText|return x & '-' & x|--newScriptText|end",
        "--do|the itemDelimiter = twice('a').char[2]",
        "--do|the exitLock = 0",
    ];
    let arguments: Vec<_> = flags.iter().flat_map(|flag| flag.split('|')).collect();
    let question = "[the runMode, the moviePath, the movieName, the platform, the machineType, \
        (the environment).osVersion, the exitLock, member(\"Added\").type, the itemDelimiter]";
    let answer = "-- [\"Plugin\", \"http://example.com/\", \"other.dcr\", \"Mac,PowerPC\", 12, \
        \"Windows Vista\", 1, #script, \"-\"]\n";
    ask(scratch, &arguments, question).gave(0, answer);
}
