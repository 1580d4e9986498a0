//! A minute of `footlight play` against the wall clock, with a real audio server. Linux only.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use test_support::servers::{AudioServer, Process, XServer, isolate};
use test_support::tone;

/// The movie prints once a second. This leaves it time to print before and after the minute.
const SECONDS_PLAYED: usize = 62;
const SECONDS_MEASURED: usize = 60;
const MOST_CLOCK_ERROR_PERCENT: f64 = 0.1;
const MOST_PROCESSOR_PERCENT: f64 = 10.0;

/// What three clocks showed at one moment, in seconds.
struct Reading {
    title: f64,
    wall: f64,
    processor: f64,
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let movie = author::build_path(&tone::write_movie(folder)).unwrap().movie;
    fs::write(folder.join("tone.dir"), movie).unwrap();
    let (screen, audio) = (XServer::start(folder), AudioServer::start(folder));
    let mut player = Command::new(env!("CARGO_BIN_EXE_footlight"));
    isolate(&mut player, folder);
    player.args(["play", "tone.dir", "--seconds", &SECONDS_PLAYED.to_string()]);
    player.env("DISPLAY", &screen.display).stdout(Stdio::piped());
    player.stderr(File::create(folder.join("stderr")).unwrap());
    let readings = watch(Process(player.spawn().unwrap()));
    let complaints = fs::read_to_string(folder.join("stderr")).unwrap();
    eprint!("{complaints}");
    let kept_time = judge_clocks(&readings[0], &readings[SECONDS_MEASURED]);
    let was_unbroken = judge_sound(&audio.heard());
    let passed = kept_time && was_unbroken && complaints.is_empty();
    println!("{}", if passed { "passed" } else { "FAILED" });
    ExitCode::from(u8::from(!passed))
}

fn watch(mut player: Process) -> Vec<Reading> {
    let start = Instant::now();
    let lines = BufReader::new(player.0.stdout.take().unwrap()).lines();
    let reading = |line: String| Reading {
        wall: start.elapsed().as_secs_f64(),
        title: line.trim_start_matches("-- ").parse::<f64>().expect(&line) / 1000.0,
        processor: processor_seconds(player.0.id()),
    };
    lines.map(Result::unwrap).map(reading).collect()
}

/// The time of all the process's threads, in user and in system mode.
fn processor_seconds(process: u32) -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    const FIELDS_BETWEEN_NAME_AND_TIMES: usize = 11;
    let status = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let fields = status.rsplit_once(')').unwrap().1.split_whitespace();
    let times = fields.skip(FIELDS_BETWEEN_NAME_AND_TIMES).take(2);
    times.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}

fn judge_clocks(first: &Reading, last: &Reading) -> bool {
    let (title, wall) = (last.title - first.title, last.wall - first.wall);
    let error = (title / wall - 1.0).abs() * 100.0;
    let share = (last.processor - first.processor) / wall * 100.0;
    println!("title's time     {title:.3} s in {wall:.3} s of the wall clock");
    println!("clock error      {error:.4}% (must be within {MOST_CLOCK_ERROR_PERCENT}%)");
    println!("share of a core  {share:.1}% (must be under {MOST_PROCESSOR_PERCENT}%)");
    error <= MOST_CLOCK_ERROR_PERCENT && share < MOST_PROCESSOR_PERCENT
}

/// Goes by the recording, and not by what the player says of itself.
fn judge_sound(heard: &[i16]) -> bool {
    let stretches = tone::stretches(heard);
    let seconds = stretches.iter().sum::<usize>() as f64 / tone::SECOND as f64;
    let breaks = stretches.len().saturating_sub(1);
    println!("underruns        {breaks} in {seconds:.2} s of recorded tone (must be none)");
    breaks == 0 && seconds > SECONDS_MEASURED as f64
}
