//! Runs a title four times over, and insists on the same result.

use std::ops::ControlFlow::Continue;

use footlight_runtime::{
    AudioFrame, Engine, Event, Headless, InputScript, Output, Picture, Plan, Report, Session,
};

use crate::sliced::Sliced;

const SLICING_SEED: u64 = 1995;
const LOADING_SEED: u64 = 2004;

pub struct Run {
    pub output: String,
    pub audio: Vec<AudioFrame>,
    pub report: Report,
    /// With the windows and menus, if there are any.
    pub picture: Picture,
    pub captures: Vec<(String, Picture)>,
}

pub fn run_every_way(
    open: impl Fn() -> Result<Box<dyn Engine>, String>,
    script: Option<&InputScript>,
    plan: &Plan,
) -> Result<Run, String> {
    let first = run(open()?, script, plan);
    let second = run(open()?, script, plan);
    compare_runs(&first, &second).map_err(|error| format!("a second run differs: {error}"))?;
    let sliced = run(Box::new(Sliced::new(open()?, None, SLICING_SEED)), script, plan);
    compare_runs(&first, &sliced).map_err(|error| format!("a sliced run differs: {error}"))?;
    let reloaded = run(Box::new(Sliced::new(open()?, Some(open()?), LOADING_SEED)), script, plan);
    compare_runs(&first, &reloaded)
        .map_err(|error| format!("a run that is saved and loaded differs: {error}"))?;
    Ok(first)
}

fn run(engine: Box<dyn Engine>, script: Option<&InputScript>, plan: &Plan) -> Run {
    let mut session = Session::new(engine, script.cloned());
    let (mut output, mut captures, mut audio) = (String::new(), Vec::new(), Vec::new());
    let mut observer = |event| {
        match event {
            Event::Output(Output::Print(text)) => output += &(text + "\n"),
            Event::Output(Output::Capture { name, picture }) => captures.push((name, picture)),
            Event::Audio(frames) => audio.extend(frames),
            _ => {}
        }
        Continue(())
    };
    Headless::new(&mut session, plan, &mut observer).run();
    let picture = session.engine().desktop().picture.clone();
    Run { output, audio, report: session.report(), picture, captures }
}

fn compare_runs(first: &Run, other: &Run) -> Result<(), String> {
    compare_output(&first.output, &other.output)?;
    if first.report != other.report {
        return Err(format!("its report is\n{:?}\nand not\n{:?}", other.report, first.report));
    }
    if first.audio != other.audio {
        return Err("its sound is not the same".to_owned());
    }
    if first.picture != other.picture || first.captures != other.captures {
        return Err("its pictures are not the same".to_owned());
    }
    Ok(())
}

pub fn compare_output(expected: &str, actual: &str) -> Result<(), String> {
    let (mut expected, mut actual) = (expected.lines(), actual.lines());
    let mut line = 1;
    loop {
        match [expected.next(), actual.next()] {
            [None, None] => return Ok(()),
            [expected, actual] if expected == actual => line += 1,
            lines => {
                let [expected, actual] = lines.map(|line| line.unwrap_or("(the end)"));
                return Err(format!("line {line} of the output is\n{actual}\nand not\n{expected}"));
            }
        }
    }
}
