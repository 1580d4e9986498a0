//! `footlight play` with an audio server of the test's own, and with none.

use test_support::servers::{AudioServer, eventually};
use test_support::{Trial, tone};

use crate::desktop::Desktop;
use crate::scratch::Scratch;
use crate::window::{needing, test};

const NO_SOUND: &str = "warning: playing without sound";

pub fn tests() -> Vec<Trial> {
    let tests = [
        test("sound::reaches_the_server", reaches_the_server),
        test("sound::says_once_that_there_is_no_server", says_once_that_there_is_no_server),
        test("sound::outlives_its_server", outlives_its_server),
        test("sound::is_muted_but_still_written", is_muted_but_still_written),
        test("sound::stops_for_a_pause_and_for_mute", stops_for_a_pause_and_for_mute),
    ];
    needing(&["Xvfb", "xdotool", "pulseaudio", "pactl", "parec"], tests)
}

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    let movie = author::build_path(&tone::write_movie(&scratch.path(""))).unwrap().movie;
    scratch.write("tone.dir", movie);
    scratch
}

fn with_server(arguments: &[&str]) -> (Desktop, AudioServer) {
    let scratch = scratch();
    let server = AudioServer::start(&scratch.path(""));
    (Desktop::start_in(scratch, arguments), server)
}

/// A busy machine may break the tone, so any clean tenth of a second will do.
fn await_tone(desktop: &Desktop, server: &AudioServer) {
    let is_long = |&length: &usize| length > tone::SECOND / 10;
    let found = eventually(|| tone::stretches(&server.heard()).into_iter().find(is_long));
    assert!(found.is_some(), "no tone was heard\n{}", desktop.text("stderr"));
}

/// The movie prints a line a second.
fn await_more_seconds(desktop: &Desktop, seconds: usize) {
    let lines = || desktop.text("stdout").lines().count();
    let wanted = lines() + seconds;
    eventually(|| (lines() >= wanted).then_some(())).expect("the title stood still");
}

fn reaches_the_server() {
    let (desktop, server) = with_server(&["tone.dir"]);
    await_tone(&desktop, &server);
    assert!(!desktop.text("stderr").contains(NO_SOUND));
}

fn stops_for_a_pause_and_for_mute() {
    let scratch = scratch();
    let server = AudioServer::start(&scratch.path(""));
    let desktop = Desktop::playing(scratch, &["tone.dir"]);
    let await_last = |what: &str, length: usize, is_so: fn(&[i16]) -> bool| {
        let last_is_so = || server.heard().rchunks_exact(length).next().is_some_and(is_so);
        assert!(eventually(|| last_is_so().then_some(())).is_some(), "no {what}");
    };
    for keys in ["key ctrl+shift+p", "key ctrl+shift+m"] {
        await_last("sound", tone::SECOND / 10, |last| last.iter().any(|&sample| sample != 0));
        desktop.xdotool(keys);
        await_last("silence", tone::SECOND / 2, |last| last.iter().all(|&sample| sample == 0));
        desktop.xdotool(keys);
    }
    await_last("sound", tone::SECOND / 10, |last| last.iter().any(|&sample| sample != 0));
}

fn says_once_that_there_is_no_server() {
    let desktop = Desktop::start_in(scratch(), &["tone.dir"]);
    await_more_seconds(&desktop, 3);
    let said = desktop.text("stderr");
    assert!(said.starts_with(NO_SOUND) && said.lines().count() == 1, "{said}");
}

fn outlives_its_server() {
    let (desktop, server) = with_server(&["tone.dir"]);
    await_tone(&desktop, &server);
    server.hang();
    await_more_seconds(&desktop, 2);
    drop(server);
    await_more_seconds(&desktop, 2);
    await_tone(&desktop, &AudioServer::start(&desktop.scratch.path("")));
    assert_eq!(desktop.text("stderr").matches(NO_SOUND).count(), 1);
}

fn is_muted_but_still_written() {
    let options = |file| ["tone.dir", "--seconds", "0.9", "--audio", file];
    let (mut desktop, server) = with_server(&[&options("play.wav")[..], &["--mute"]].concat());
    assert_eq!(desktop.await_exit(), 0);
    assert!(server.heard().iter().all(|&sample| sample == 0));
    desktop.scratch.footlight(&[&["run"], &options("run.wav")[..]].concat()).gave(0, "");
    let [played, run] = ["play.wav", "run.wav"].map(|file| {
        let samples = hound::WavReader::open(desktop.scratch.path(file)).unwrap().into_samples();
        samples.step_by(2).take(tone::SECOND * 9 / 10).map(Result::unwrap).collect::<Vec<i16>>()
    });
    assert!(played == run && tone::stretches(&played).len() == 1);
}
