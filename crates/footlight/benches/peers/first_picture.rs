//! Mylk in a window: the wait for its first picture, and the memory taken, against ScummVM.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use footlight_runtime::{Settings, Time, open};
use test_support::files_below;
use test_support::servers::{Process, XServer, isolate, program};

use crate::measure::Target::AtMost;
use crate::measure::{FOOTLIGHT, Table, in_corpus, race};

const START: &str = "MYLK.DXR";
/// The title opens on black. This is the commonest colour of the artwork that then dissolves in.
const ARTWORK: u32 = 0xFF99_CCCC;
/// ScummVM does not follow the first movie to the next, and shows the first one's stage colour.
const STAGE_COLOR: u32 = 0xFF66_CC66;
/// ScummVM draws in 16 bits.
const COMPARED_BITS: u32 = 0xF0F0F0;
const POLL: Duration = Duration::from_millis(4);
const PATIENCE: Duration = Duration::from_secs(30);
const PLAYED: Duration = Duration::from_secs(2);

pub fn run(table: &mut Table) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for file in files_below(&in_corpus("games/mylk")) {
        fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();
    }
    // Without its projector ScummVM knows the title only as a folder of tests, which it plays in
    // the order of their names.
    fs::write(folder.join("lingotests-all"), "\n").unwrap();
    fs::copy(folder.join(START), folder.join("A.DXR")).unwrap();
    let mut footlight = Command::new(FOOTLIGHT);
    footlight.args(["play", START]);
    let mut scummvm = Command::new(program("scummvm"));
    scummvm.args("-c scummvm.ini -p . -g surfacesdl --scale-factor=1 directortest-all".split(' '));
    scummvm.envs([("SDL_AUDIODRIVER", "dummy"), ("SDL_RENDER_DRIVER", "software")]);
    scummvm.env("SDL_FRAMEBUFFER_ACCELERATION", "0");
    let (delay, mut ours, mut theirs) = (delay_of_artwork(folder), 0.0, 0.0);
    let times =
        race([&mut || watch(&mut footlight, folder, (ARTWORK, 1), &mut ours) - delay, &mut || {
            watch(&mut scummvm, folder, (STAGE_COLOR, 100_000), &mut theirs)
        }]);
    table.times("time", times, AtMost(0.2));
    table.row("memory", ours / theirs, AtMost(0.5), &format!("{ours:.1} MiB and {theirs:.1} MiB"));
}

/// The seconds for which the title itself holds the artwork back.
fn delay_of_artwork(folder: &Path) -> f64 {
    let mut engine = open(&folder.join(START), Settings::default()).unwrap();
    let shows_artwork = |millisecond: &u64| {
        engine.run_until(Time::from_millis(*millisecond).into());
        engine.picture().pixels().contains(&ARTWORK)
    };
    (0..10_000).find(shows_artwork).unwrap() as f64 / 1000.0
}

/// The seconds until so many pixels have a colour. Notes the peak memory a little later.
fn watch(player: &mut Command, folder: &Path, sign: (u32, usize), mebibytes: &mut f64) -> f64 {
    let home = tempfile::tempdir().unwrap();
    let screen = XServer::start(home.path());
    isolate(player, home.path());
    player.current_dir(folder).env("DISPLAY", &screen.display);
    let start = Instant::now();
    let process = Process(player.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let has_color = |pixel: &&u32| (**pixel ^ sign.0) & COMPARED_BITS == 0;
    while screen.screen().2.iter().filter(has_color).count() < sign.1 {
        assert!(start.elapsed() < PATIENCE, "{player:?} showed no picture");
        sleep(POLL);
    }
    let waited = start.elapsed().as_secs_f64();
    sleep(PLAYED);
    let status = fs::read_to_string(format!("/proc/{}/status", process.0.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    *mebibytes = peak.trim_matches([' ', '\t', 'k', 'B']).parse::<f64>().unwrap() / 1024.0;
    waited
}
