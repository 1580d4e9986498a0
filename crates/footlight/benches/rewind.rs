//! What keeping ten minutes of Junkbot's past costs. Linux only, and it needs the corpus.

use std::fs;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use footlight_runtime::{Input, InputScript, Point, Session, Settings, Time, open};
use test_support::{corpus, repository};

const WALKTHROUGH: &str = "tests/cases/walkthroughs/junkbot";
const PLAYED: Time = Time::from_seconds(600);
/// As often as a window advances a title.
const TURN: Time = Time::TICK;
const SAMPLES: u64 = 60;
const MOST_PERCENT_OF_A_FRAME: f64 = 5.0;
const MOST_MEGABYTES: f64 = 128.0;

fn main() -> ExitCode {
    // It stays open, so that the second run cannot reuse its memory.
    let (start, mut plain) = (resident_megabytes(), junkbot());
    play(&mut plain, PLAYED);
    let (between, mut kept) = (resident_megabytes(), junkbot());
    kept.keep_history(Session::HISTORY_BUDGET);
    play(&mut kept, PLAYED);
    let megabytes = (resident_megabytes() - between) - (between - start);
    let reckoned = kept.history_bytes() as f64 / f64::from(1 << 20);
    let reaches_the_start = kept.history().is_some_and(|times| *times.start() == Time::ZERO);

    let frame = PLAYED.seconds_f64() / plain.engine().frames() as f64;
    let snapshot = snapshot_seconds(&mut plain);
    let percent = snapshot / frame * 100.0;
    println!("a frame          {:.1} ms", frame * 1e3);
    println!(
        "a snapshot       {:.2} ms, {percent:.1}% (must be under {MOST_PERCENT_OF_A_FRAME}%)",
        snapshot * 1e3
    );
    println!(
        "ten minutes      {megabytes:.0} MB (must be under {MOST_MEGABYTES}), reckoned as {reckoned:.0} MB"
    );
    report_seeks(&mut kept);
    let passed =
        percent < MOST_PERCENT_OF_A_FRAME && megabytes < MOST_MEGABYTES && reaches_the_start;
    println!("{}", if passed { "passed" } else { "FAILED" });
    ExitCode::from(u8::from(!passed))
}

fn junkbot() -> Session {
    let folder = repository().join(WALKTHROUGH);
    let case: toml::Table = fs::read_to_string(folder.join("case.toml")).unwrap().parse().unwrap();
    let movie = corpus().expect("the corpus is missing").join(case["corpus"].as_str().unwrap());
    let script = InputScript::parse(WALKTHROUGH, &fs::read(folder.join("input.txt")).unwrap());
    let mut settings = Settings::default();
    settings.audio = true;
    Session::new(open(&movie, settings).unwrap(), Some(script.unwrap()))
}

/// After the walkthrough the pointer wanders, and the picture is drawn all along, as in a window.
fn play(session: &mut Session, duration: Time) {
    const WALKTHROUGH_IS_OVER: Time = Time::from_seconds(300);
    let end = session.now() + duration;
    while session.now() < end {
        if session.now() > WALKTHROUGH_IS_OVER {
            let step = session.now().ticks() as i32;
            session.send(session.now(), Input::MouseMove(Point::new(step % 500, step % 400)));
        }
        session.advance((session.now() + TURN).into());
        session.take_events();
        session.engine().picture();
    }
}

/// The mean, with weighing it and freeing it.
fn snapshot_seconds(session: &mut Session) -> f64 {
    let mut total = Duration::ZERO;
    for _ in 0..SAMPLES {
        play(session, Time::from_millis(500));
        let start = Instant::now();
        std::hint::black_box(session.engine().snapshot().weight());
        total += start.elapsed();
    }
    total.as_secs_f64() / SAMPLES as f64
}

fn report_seeks(session: &mut Session) {
    let mut longest = |times: &mut dyn Iterator<Item = Time>| {
        let seek = |time| {
            let start = Instant::now();
            session.seek(time);
            session.engine().picture();
            start.elapsed()
        };
        times.map(seek).max().unwrap_or_default().as_secs_f64() * 1e3
    };
    let rewinding = longest(&mut (1..=300).map(|step| PLAYED - Time::from_millis(100) * step));
    let scrubbing = longest(&mut (1..20).rev().map(|step| Time::from_seconds(29) * step));
    println!("longest seek     {rewinding:.0} ms rewinding 30 s, {scrubbing:.0} ms anywhere");
}

fn resident_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() / 1024.0
}
