//! A title that has started.

use std::ops::ControlFlow;

use footlight_runtime::{
    Event, Headless, Input, InputScript, Plan, SaveState, Session, Settings, Stop, Time, Title,
    pace,
};
use serde_json::{Value, json};

use crate::parcel::Parcel;
use crate::requests::{Command, Failure, Outcome};
use crate::view::{Viewer, message_for};

pub(crate) struct Playing {
    title: Title,
    session: Session,
    viewer: Viewer,
    /// Until the file has come, the title is neither looked into nor given a statement.
    is_waiting: bool,
}

impl Playing {
    pub fn start(title: Title, settings: Settings) -> Result<Self, Failure> {
        let mut session = Session::new(title.start(settings)?, None);
        session.keep_history(Session::HISTORY_BUDGET);
        Ok(Self { title, session, viewer: Viewer::default(), is_waiting: false })
    }

    pub fn obey(&mut self, command: Command, request: &Parcel, reply: &mut Parcel) -> Outcome {
        let Self { title, session, viewer, is_waiting } = self;
        match command {
            Command::Play(present) => return self.play(Time::from_seconds_f64(present)),
            Command::Send(at, input) => session.send(Time::from_seconds_f64(at), viewer.aim(input)),
            Command::ReleaseHands => session.release_hands(),
            Command::Look(wants_picture) => return Ok(viewer.look(session, wants_picture, reply)),
            Command::Seek(time) => {
                *is_waiting = false;
                if session.seek(Time::from_seconds_f64(time)) == Stop::WaitingForFile {
                    return Err(Failure::NotYet);
                }
            }
            Command::SaveState => {
                return Ok(json!(reply.attach(&session.save_state(title)?.to_bytes())));
            }
            Command::LoadState(bytes) => {
                session.load_state(title, &SaveState::from_bytes(request.attached(bytes))?)?;
                *is_waiting = false;
            }
            Command::Execute(_) | Command::Evaluate(_) if *is_waiting => {
                return Err(Failure::NotYet);
            }
            Command::Execute(statement) => session.execute(&statement)?,
            Command::Evaluate(text) => return Ok(session.engine().inspect(&text)?.text.into()),
            Command::OpenSaves if session.is_in_the_past() => return Ok(json!([])),
            Command::OpenSaves => {
                let mut ended = session.engine().snapshot();
                ended.close_files();
                let events = ended.take_output().into_iter().map(Event::Output);
                return Ok(events.filter_map(|event| message_for(event, reply)).collect());
            }
            Command::Report => return Ok(json!(session.report())),
            Command::Follow(script) => {
                let script = InputScript::parse("the script", request.attached(script));
                session.follow(script.map_err(|error| Failure::Refused(error.to_string()))?);
                Headless::new(session, &Plan::default(), &mut |_| ControlFlow::Continue(())).run();
            }
        }
        Ok(Value::Null)
    }

    fn play(&mut self, present: Time) -> Outcome {
        let due = self.session.next_activity().max(self.session.now());
        let pace::Step { lag, until } = pace::step(due, present);
        if let Some(lag) = lag {
            self.session.send(due, Input::Lag(lag));
        }
        let stop = self.session.advance(until.into());
        self.is_waiting = stop == Stop::WaitingForFile;
        Ok(match stop {
            Stop::WaitingForFile => json!("waiting"),
            Stop::Quit => json!("quit"),
            Stop::Executed => json!("executed"),
            Stop::Fault(fault) => json!({ "fault": fault.message }),
            _ if until == present => json!("arrived"),
            _ => json!("behind"),
        })
    }
}
