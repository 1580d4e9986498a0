//! `scan` and the monkey.

use serde_json::{Value, json};
use test_support::{Trial, files_below, repository};

use crate::scratch::{MOVIE, Scratch, trials};

pub fn tests() -> Vec<Trial> {
    let mut tests = trials![
        each_title_has_a_line_with_the_report_of_its_run,
        a_title_that_never_ends_is_given_up,
        reports_rank_missing_features_and_keep_text_as_text,
        the_monkey_aims_at_live_sprites_and_follows_its_seed,
        a_fault_that_the_monkey_finds_comes_with_a_recording,
        the_monkey_waits_for_the_input_script,
        live_areas_are_known_for_a_scumm_game,
    ];
    if cfg!(target_os = "linux") {
        tests.extend(trials![a_title_that_eats_memory_is_stopped,]);
    }
    tests
}

/// A movie with this movie script, and a button of three pixels by three.
fn write_movie(scratch: &Scratch, name: &str, script: &str) {
    let source = format!(
        "stage = [640, 480]\nscript = '''\n{script}\n'''\n\
         [member.dot]\nshape = 'rect'\nsize = [3, 3]\n\
         [[sprite]]\nmember = 'dot'\nat = [500, 400]\nscript = \"on mouseUp\\nhit\\nend\"\n\
         [[frame]]\nat = 1\nscript = \"on exitFrame\\ngo the frame\\nend\""
    );
    scratch.write("source.toml", source);
    scratch.place(name, author::build_path(&scratch.path("source.toml")).unwrap().movie);
}

fn scan(scratch: &Scratch, options: &[&str]) -> Vec<Value> {
    let ended = scratch.footlight(&[&["scan", "all", "--json"], options].concat());
    assert_eq!(ended.status, 0, "{}", ended.stderr);
    ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(runs: &[Value], name: &str) -> Value {
    runs.iter().map(|run| run[name].clone()).collect()
}

fn each_title_has_a_line_with_the_report_of_its_run(scratch: &Scratch) {
    write_movie(scratch, "all/-a.dir", "on startMovie\nput 1\nend");
    write_movie(scratch, "all/b/quits", "on startMovie\nquit\nend");
    write_movie(scratch, "all/c.dir", "on startMovie\nnoSuchHandler\nend");
    scratch.write("all/d.dir", &scratch.read(MOVIE)[..40]);
    scratch.write("all/notes.txt", "no title");
    let mut runs = scan(scratch, &[]);
    assert_eq!(column(&runs, "outcome"), json!(["limit", "quit", "error", "unreadable"]));
    assert_eq!(runs, scan(scratch, &["--jobs", "1"]));
    let first = runs[0].as_object_mut().unwrap();
    let path = first.remove("path").unwrap();
    scratch.footlight(&["run", path.as_str().unwrap(), "--report", "r.json"]).gave(0, "-- 1\n");
    assert_eq!(first.remove("seed"), Some(json!(1)));
    assert_eq!(runs[0], scratch.json("r.json"));
    assert_eq!(column(&scan(scratch, &["--seeds", "4,2"])[..3], "seed"), json!([4, 2, 4]));
    scratch.footlight(&["scan", "nowhere"]).gave(3, "").said("nowhere");
}

fn a_title_that_never_ends_is_given_up(scratch: &Scratch) {
    write_movie(scratch, "all/a.dir", "on startMovie\nrepeat while 1\nend repeat\nend");
    write_movie(scratch, "all/b.dir", "on startMovie\nquit\nend");
    let runs = scan(scratch, &["--seconds", "1e9", "--timeout", "3"]);
    assert_eq!(column(&runs, "stopped"), json!(["timeout", null]));
    assert_eq!(column(&runs, "outcome"), json!(["error", "quit"]));
}

fn a_title_that_eats_memory_is_stopped(scratch: &Scratch) {
    let greedy = "on startMovie\nx = \"x\"\nrepeat while 1\nx = x & x\nend repeat\nend";
    write_movie(scratch, "all/a.dir", greedy);
    write_movie(scratch, "all/b.dir", "");
    let runs = scan(scratch, &["--memory", "32"]);
    assert_eq!(column(&runs, "stopped"), json!(["memory", null]));
    assert_eq!(column(&runs, "outcome"), json!(["error", "limit"]));
}

fn reports_rank_missing_features_and_keep_text_as_text(scratch: &Scratch) {
    let using = |xtra: &str| format!("on startMovie\nx = new(xtra \"{xtra}\")\nend");
    write_movie(scratch, "all/a&b.dir", &using("Abacus"));
    write_movie(scratch, "all/c.dir", &using("Z<script>|"));
    write_movie(scratch, "all/d.dir", &using("Z<script>|"));
    scratch.write("notes.toml", "'c.dir' = 'Played to the <end>'");
    let outputs = ["--html", "out/r.html", "--markdown", "r.md", "--notes", "notes.toml"];
    assert!(scan(scratch, &outputs).iter().all(|run| run["thumbnail"].is_null()));
    let [html, markdown] =
        ["out/r.html", "r.md"].map(|it| String::from_utf8(scratch.read(it)).unwrap());
    assert!(html.find("Z&lt;script&gt;|").unwrap() < html.find("Abacus").unwrap(), "{html}");
    assert!(html.contains("a&amp;b.dir") && !html.contains("<script") && !html.contains("<end"));
    assert_eq!(html.matches("src=\"data:image/png;base64,iVBOR").count(), 3);
    assert!(markdown.contains("| Played to the \\<end\\> |"), "{markdown}");
    assert!(
        markdown.ends_with("| xtra Z\\<script\\>\\| | 2 |\n| xtra Abacus | 1 |\n"),
        "{markdown}"
    );
}

fn the_monkey_aims_at_live_sprites_and_follows_its_seed(scratch: &Scratch) {
    write_movie(scratch, "a.dir", "on hit\nput #hit\nend\non keyDown\nput the keyCode\nend");
    let output = |monkey| scratch.footlight(&["run", "a.dir", "--seconds", "20", monkey]).stdout;
    let first = output("--monkey");
    let hits = first.matches("#hit").count();
    assert!(hits > 10 && first.lines().count() > hits, "{first}");
    assert_eq!(output("--monkey=1"), first);
    assert_ne!(output("--monkey=2"), first);
}

fn a_fault_that_the_monkey_finds_comes_with_a_recording(scratch: &Scratch) {
    write_movie(scratch, "all/a.dir", "on hit\nif random(4) = 1 then stumble\nend");
    write_movie(scratch, "all/b.dir", "on hit\nend");
    let runs = scan(scratch, &["--monkey", "--seeds", "5", "--recordings", "kept"]);
    assert_eq!(column(&runs, "outcome"), json!(["error", "limit"]));
    assert_eq!(files_below(&scratch.path("kept")).len(), 1);
    let ended = scratch.footlight(&["run", "all/a.dir", "--monkey"]);
    let told = ended.gave(1, "").stderr.lines().find_map(|line| line.split("--replay ").nth(1));
    for recording in [runs[0]["recording"].as_str(), told] {
        let options = ["--replay", recording.unwrap(), "--report", "r.json"];
        scratch.footlight(&[&["run", "all/a.dir"], &options[..]].concat()).gave(1, "");
        let errors = scratch.json("r.json")["errors"].take();
        let messages = column(errors.as_array().unwrap(), "message");
        assert_eq!(messages, json!(["Handler not defined: #stumble"]));
    }
}

fn the_monkey_waits_for_the_input_script(scratch: &Scratch) {
    write_movie(scratch, "a.dir", "global g\non hit\ng = 1\nend");
    scratch.write("input.txt", "5s expect voidP(g)");
    let options = ["--monkey", "--input", "input.txt", "--seconds", "10", "--eval", "put g"];
    scratch.footlight(&[&["run", "a.dir"], &options[..]].concat()).gave(0, "-- 1\n");
}

fn live_areas_are_known_for_a_scumm_game(_: &Scratch) {
    use footlight_runtime::{Rect, Settings, Time, open};
    let mut game = open(&repository().join("samples/late-moon"), Settings::default()).unwrap();
    game.run_until(Time::from_seconds(60).into());
    let areas = game.live_areas();
    assert!(areas.iter().all(|area| Rect::new(0, 0, 320, 200).encloses(*area)), "{areas:?}");
    let (things, verbs): (Vec<Rect>, _) = areas.iter().partition(|area| area.top < 144);
    assert!(things.len() > 1 && verbs.len() > 1, "{areas:?}");
}
