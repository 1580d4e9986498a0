//! A file that has yet to arrive, as in a browser, holds up the call that reads it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use director::Player;
use footlight_runtime::{Engine, FileError, Files, Limit, Output, Settings, Stop, Time};
use test_support::Trial;

const SCRIPT: &str = r#"
on startMovie
  file = new(xtra "fileio")
  file.openFile("a.txt", 1)
  put file.readFile(), getNetText("a.txt")
end
"#;

/// Has one file, which is there every other time it is asked for.
#[derive(Default)]
struct Slow(Cell<bool>);

impl Files for Slow {
    fn read(&self, _: &str) -> Result<Arc<[u8]>, FileError> {
        if self.0.replace(!self.0.get()) { Ok(Arc::new(*b"late")) } else { Err(FileError::NotYet) }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        if folder.is_empty() { Ok(vec!["a.txt".into()]) } else { Err(FileError::NotFound) }
    }
}

pub fn test() -> Trial {
    Trial::test("late_files::a_call_is_made_again", || {
        let files = Rc::new(Slow::default());
        let mut player = Player::for_script(files, "late", SCRIPT, 8, Settings::default())?;
        let stops = [(); 3].map(|()| player.run_until(Limit { time: Time::SECOND, frames: 1 }));
        assert_eq!(stops, [Stop::WaitingForFile, Stop::WaitingForFile, Stop::Limit]);
        assert_eq!(player.take_output(), [Output::Print("-- \"late\" 1".into())]);
        Ok(())
    })
}
