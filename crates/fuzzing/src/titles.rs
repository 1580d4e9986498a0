//! The titles that states, recordings and statements are tried on, and how any title is played.

use std::rc::Rc;
use std::sync::LazyLock;

use footlight_runtime::{MemoryFiles, Session, Settings, Stop, Time, Title};
use test_support::repository;

/// It has a member of every kind, a window, a timeout and a menu.
const WORKSHOP: &str = "tests/cases/lingo/spellings/movie.toml";
const WORKSHOP_FILES: [&str; 3] = [
    "tests/cases/lingo/spellings/colors.mov",
    "tests/cases/flash/playing/grid.swf",
    "tests/cases/members/animated-gif/patches.gif",
];
const GAME_FILES: [&str; 3] = [
    "samples/late-moon/MONKEY2.000",
    "samples/late-moon/MONKEY2.001",
    "samples/late-moon/MONSTER.SOU",
];

/// Sets in motion what the movie itself leaves at rest, and gives [`crate::statements`] its owners.
const PRELUDE: &str = r#"
sprite(4).member = member 30
sprite(5).member = member 22
sprite(6).member = member 31
member(31).fileName = "grid.swf"
member(22).fileName = "patches.gif"
member(30).vertexList = [[#vertex: point(0, 0)], [#vertex: point(9, 1)], [#vertex: point(5, 8)]]
member(new(#text, member 32)).html = "<p><b>One</b> <a href=x>two</a><p>three"
sprite(7).member = member 32
gOther = window().new("movie")
gOther.fileName = "movie.dir"
gFileIO = new(xtra "FileIO")
gFileIO.createFile("notes.txt")
gFileIO.openFile("notes.txt", 0)
gXMLParser = new(xtra "XMLParser")
gXMLParser.parseString("<a b='c'>d<e/></a>")
gList = [3, "two", [1]]
gPropList = [#a: 1, #b: "two"]
gCycle = [1]
gCycle.add(gCycle)
gString = "one two, three" & RETURN & "four"
"#;

/// How much of a title's time passes between two looks at it.
const GLANCE: Time = Time::from_millis(500);

fn files_of(paths: &[&str]) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    for path in paths {
        let contents = std::fs::read(repository().join(path)).expect(path);
        files.insert(containers::split_path(path).1, contents);
    }
    files
}

fn bundled(files: MemoryFiles, path: &str) -> Title {
    Title::among(Rc::new(files), path, None).expect("a bundled title opens")
}

pub fn encore() -> Title {
    bundled(files_of(&["samples/encore.dir"]), "encore.dir")
}

pub fn late_moon() -> Title {
    bundled(files_of(&GAME_FILES), "MONKEY2.000")
}

pub fn workshop() -> Title {
    static MOVIE: LazyLock<Vec<u8>> =
        LazyLock::new(|| author::build_path(&repository().join(WORKSHOP)).expect(WORKSHOP).movie);
    let mut files = files_of(&WORKSHOP_FILES);
    files.insert("movie.dir", &MOVIE[..]);
    bundled(files, "movie.dir")
}

pub(crate) fn all() -> impl Iterator<Item = Title> {
    [workshop, late_moon, encore].into_iter().map(|open| open())
}

pub fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.audio = true;
    settings
}

pub fn start(title: &Title) -> Option<Session> {
    Some(Session::new(title.start(settings()).ok()?, None))
}

/// [`workshop`], with everything in it under way.
pub fn busy_workshop() -> Session {
    let mut session = start(&workshop()).expect("the workshop starts");
    session.advance(Time::TICK.into());
    for statement in PRELUDE.trim().lines() {
        assert_eq!(execute(&mut session, statement), Some(Stop::Executed), "{statement}");
    }
    session
}

/// `None` for a syntax error. A statement that takes long is left running.
pub fn execute(session: &mut Session, statement: &str) -> Option<Stop> {
    session.execute(statement).ok()?;
    Some(session.advance((session.now() + Time::from_millis(20)).into()))
}

/// Plays past any errors, and asks for all that a front end would.
pub fn play(session: &mut Session, duration: Time) {
    let end = session.now() + duration;
    while session.now() < end {
        let stop = session.advance(end.min(session.now() + GLANCE).into());
        session.take_events();
        if stop == Stop::Quit {
            break;
        }
        if stop == Stop::Limit {
            session.engine().desktop();
            session.engine().cursor();
        }
    }
    session.report();
}
