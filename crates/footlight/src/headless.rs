//! The commands that need no window: `run` and `lingo`.

use std::io::{self, IsTerminal};
use std::path::Path;

use footlight_runtime::{Headless, Plan, Report, Session, Settings, decode_text, open_lingo};

use crate::arguments::{LingoArguments, RunArguments};
use crate::failure::Failure;
use crate::launch::Launch;
use crate::monkey::Monkey;
use crate::outputs::{Outputs, open_saves};
use crate::time_machine::TimeMachine;
use crate::{console, prompt};

pub fn run(arguments: RunArguments) -> Result<(), Failure> {
    let options = arguments.session;
    let script = options.input_script()?;
    let mut launch = Launch::find(&arguments.path, &arguments.title, Settings::default())?;
    launch.settings = options.settings(launch.settings);
    let saves = open_saves(
        arguments.time_machine.save_dir(options.save_dir.as_deref()),
        &mut launch.settings,
    )?;
    let (mut session, time_machine) =
        TimeMachine::start(&mut launch, &arguments.time_machine, &options, script, false)?;
    let mut plan = arguments.limits.plan();
    plan.closing = options.eval;
    plan.keep_going = arguments.keep_going || session.is_replaying();
    let mut outputs = Outputs::new(options.outputs)?;
    outputs.keep_saves_in(saves);
    outputs.watch(&mut session);
    let mut play = |session: &mut Session| {
        Headless::new(session, &plan, &mut |event| outputs.take(event)).run();
    };
    match arguments.monkey.map(|seed| seed.unwrap_or(launch.settings.seed)) {
        Some(seed) if arguments.time_machine.record.is_none() => {
            Monkey::release(&mut session, &launch, seed, None)?.watch(&mut session, play);
        }
        seed => {
            seed.into_iter().for_each(|seed| session.release_monkey(seed));
            play(&mut session);
        }
    }
    time_machine.finish(&mut session).and(outputs.finish(&mut session))
}

pub fn lingo(arguments: LingoArguments) -> Result<(), Failure> {
    let options = &arguments.session;
    let script = options.input_script()?;
    let (name, source) = match &arguments.file {
        Some(path) => read_source(path)?,
        None => ("lingo".to_owned(), String::new()),
    };
    let mut outputs = Outputs::new(options.outputs.clone())?;
    let mut settings = options.settings(Settings::default());
    outputs.keep_saves_in(open_saves(options.save_dir.as_deref(), &mut settings)?);
    let mut session = match open_lingo(&name, &source, arguments.director, settings) {
        Ok(engine) => Session::new(options.offer_fonts(engine, false), script),
        Err(fault) => {
            console::say_fault(&fault);
            return outputs.finish_with(&Report::of_syntax_error(&fault, arguments.director));
        }
    };
    outputs.watch(&mut session);
    let plan = lingo_plan(&arguments);
    let mut observer = |event| outputs.take(event);
    let headless = Headless::new(&mut session, &plan, &mut observer);
    if !wants_prompt(&arguments) {
        headless.run();
        return outputs.finish(&mut session);
    }
    prompt::converse(headless);
    match outputs.finish(&mut session) {
        // Someone at a terminal has seen their mistakes, and moved on.
        Err(Failure::Script) if io::stdin().is_terminal() => Ok(()),
        result => result,
    }
}

fn wants_prompt(arguments: &LingoArguments) -> bool {
    arguments.file.is_none() && arguments.statements.is_empty() && arguments.session.eval.is_empty()
}

fn lingo_plan(arguments: &LingoArguments) -> Plan {
    let duration = arguments.seconds.unwrap_or_default();
    let mut plan = Plan::for_lingo(arguments.statements.clone(), duration);
    if arguments.seconds.is_none() && arguments.session.input.is_some() {
        plan.duration = None;
    }
    if wants_prompt(arguments) {
        plan.opening = Some(Vec::new());
    }
    plan.closing.clone_from(&arguments.session.eval);
    plan.keep_going = arguments.keep_going || wants_prompt(arguments);
    plan
}

/// The script's name and its text.
fn read_source(path: &Path) -> Result<(String, String), Failure> {
    let unreadable = |cause: &str| Failure::Unreadable(format!("{}: {cause}", path.display()));
    let source = decode_text(&std::fs::read(path).map_err(|error| unreadable(&error.to_string()))?);
    if source.contains('\0') {
        return Err(unreadable("this is not a text file (`footlight run` takes movies)"));
    }
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    Ok((name.into_owned(), source))
}
