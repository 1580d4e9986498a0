//! Whole titles, played for a moment.

use footlight_runtime::{Recording, SaveState, Session, Stop, Time, Title};

use super::{FILE, alone};
use crate::forging::{RECORDING, STATE, seal};
use crate::titles;

const DURATION: Time = Time::from_seconds(2);
const MOMENT: Time = Time::from_millis(300);
/// With fewer statements than this that end without an error, an input counts as refused.
const FEWEST_ENDED: usize = 20;

pub fn under_the_monkey(title: &Title) -> Option<()> {
    let mut session = titles::start(title)?;
    session.release_monkey(1);
    titles::play(&mut session, DURATION);
    reload(title, &mut session)
}

fn reload(title: &Title, session: &mut Session) -> Option<()> {
    let state = session.save_state(title).ok()?;
    session.load_state(title, &state).expect("a state that Footlight saved loads");
    Some(())
}

pub fn player(bytes: &[u8]) -> Option<()> {
    under_the_monkey(&Title::among(alone(bytes), FILE, None).ok()?)
}

/// One a line. Whatever they leave must be drawn, played, saved and loaded.
pub fn statements(bytes: &[u8]) -> Option<()> {
    let (title, mut session) = (titles::workshop(), titles::busy_workshop());
    let mut has_ended = |line: &&str| titles::execute(&mut session, line) == Some(Stop::Executed);
    let ended = String::from_utf8_lossy(bytes).lines().filter(&mut has_ended).count();
    session.release_monkey(1);
    titles::play(&mut session, Time::from_millis(100));
    reload(&title, &mut session).filter(|()| ended >= FEWEST_ENDED)
}

/// The input is what the checksum and the compression are around.
pub fn state(bytes: &[u8]) -> Option<()> {
    let state = SaveState::from_bytes(&seal(STATE, bytes)).ok()?;
    let is_owner = |title: &Title| title.name() == state.title_name();
    let title = titles::all().find(is_owner)?;
    let mut session = titles::start(&title)?;
    session.load_state(&title, &state).ok()?;
    session.release_monkey(1);
    titles::play(&mut session, MOMENT);
    Some(())
}

/// Likewise.
pub fn recording(bytes: &[u8]) -> Option<()> {
    let recording = Recording::from_bytes(&seal(RECORDING, bytes)).ok()?;
    let title = titles::all().find(|title| recording.check(title).is_ok())?;
    let engine = title.start(recording.settings(&titles::settings())).ok()?;
    let mut session = Session::new(engine, None);
    session.replay(&title, &recording, FILE).ok()?;
    titles::play(&mut session, DURATION);
    Some(())
}
