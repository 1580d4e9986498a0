//! What the corpus has no movie for.

use std::rc::Rc;

use director::Player;
use footlight_runtime::{Cursor, Engine, Output, Point, Settings, Time};
use test_support::{Failed, Trial};

use super::resources::{Disk, Resources, words};
use crate::titles::play;

pub fn tests() -> Vec<Trial> {
    vec![
        Trial::test("early/macros-and-factories-are-shared", macros_and_factories_are_shared),
        Trial::test("early/mistakes-cost-only-themselves", mistakes_cost_only_themselves),
        Trial::test("early/windows-movies-play", windows_movies_play),
        Trial::test("early/resources-are-found", resources_are_found),
        Trial::test("early/sounds-are-resources", sounds_are_resources),
        Trial::test("early/damage-is-named", damage_is_named),
    ]
}

fn field() -> Vec<u8> {
    [&[3, 0][..], &[0; 28]].concat()
}

/// A frame with no sprites.
fn running(script: u8) -> Vec<u8> {
    vec![script, 0]
}

fn with_script(script: &str) -> Resources {
    Resources::movie(1, &[field()]).score(&[running(1), running(2)], &[script, "go the frame"])
}

fn macintosh(resources: &Resources) -> [Vec<u8>; 2] {
    [Vec::new(), resources.fork()]
}

/// Plays the first file for a second, and gives what it printed and was warned of.
fn run(files: Vec<(&'static str, [Vec<u8>; 2])>) -> Result<(Player, Vec<String>), Failed> {
    let start = files[0].0;
    let mut player =
        Player::open(Rc::new(Disk(files.into_iter().collect())), start, Settings::default())?;
    let (output, errors) = play(&mut player, Time::SECOND);
    assert_eq!(errors, [""; 0]);
    let lines = output.into_iter().filter_map(|output| match output {
        Output::Print(line) | Output::Warning(line) => Some(line),
        _ => None,
    });
    Ok((player, lines.collect()))
}

fn macros_and_factories_are_shared() -> Result<(), Failed> {
    let library = "-- Tools\nwhich every movie uses\nmacro greet who\nput \"hello\" && who\n\
                   macro exitFrame\nput \"not an event yet\"\n\
                   factory Counter\nmethod mNew first\ninstance total\nset total = first\n\
                   method mNext\nset total = total + 1\nreturn total";
    let shared = Resources::movie(65, &[field(), field()]).text(65, library).text(66, "world");
    let script = "greet the text of cast B12\nset c = Counter(mNew, 4)\nput c(mNext)\n\
                  put \"kept\" into cast A11\nput field A11\n\
                  when timeOut then greet \"again\"\nset the timeoutLength to 45";
    let (_, lines) =
        run(vec![("Start", macintosh(&with_script(script))), ("Shared Cast", macintosh(&shared))])?;
    assert_eq!(lines, ["-- \"hello world\"", "-- 5", "-- \"kept\"", "-- \"hello again\""]);
    Ok(())
}

fn mistakes_cost_only_themselves() -> Result<(), Failed> {
    let macros = "--\nmacro first\nset x = (2 + 1) + 4)\nput x\n\
                  macro second\nrepeat with i = 1 to 2\nif i = 2 then exit repeat else (\nput i";
    let movie = with_script("first\nFrames 150 to 160\nsecond").text(1, macros);
    let (_, lines) = run(vec![("Start", macintosh(&movie))])?;
    let (printed, warnings): (Vec<_>, Vec<_>) =
        lines.iter().partition(|line| line.starts_with("--"));
    assert_eq!(printed, ["-- 7", "-- 1", "-- 2"]);
    assert_eq!(warnings.len(), 4, "{warnings:?}");
    let first = "Start: member 1 has a mistake, which is passed over: line 3, column 20: \
                 expected the end of the line, but found `)`";
    assert_eq!(warnings[0], first);
    Ok(())
}

fn windows_movies_play() -> Result<(), Failed> {
    let bitmap = words(&[0x0100, 0x8002, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 0]);
    let header = [40, 2, 2, 1 | 8 << 16, 0, 0, 0, 0, 0, 0_u32].map(u32::to_le_bytes).concat();
    let (red, black, white) = (255 - 35, 0, 255);
    let dib = [&header[..], &[black, white, 0, 0, red, black, 0, 0]].concat();
    let frame = [vec![0; 32], words(&[1, 0x7F80, 0, 1, 0, 0, 2, 2])].concat();
    let menu = Resources::movie(1, &[bitmap]).of_member(b"DIB ", 1, dib).score(&[frame], &[]);
    let start = with_script("go to movie \"Main Menu 2\"");
    let (mut player, _) =
        run(vec![("START.MMM", [start.riff(), vec![]]), ("MAINMENU.MMM", [menu.riff(), vec![]])])?;
    let pixel = |(x, y)| player.picture().pixel(x, y).map(|pixel| pixel & 0xFF_FFFF);
    assert_eq!([(0, 0), (1, 0), (0, 1), (1, 1)].map(pixel), [0xFF_0000, 0, 0, 0xFF_FFFF].map(Some));
    Ok(())
}

fn resources_are_found() -> Result<(), Failed> {
    let cursor = [&[0x80][..], &[0; 31], &[0xC0], &[0; 31], &words(&[3, 5])].concat();
    let cursors = Resources::default().with(b"CURS", 128, "", cursor);
    let movie = with_script("openResFile \"Cursors\"\ncursor 128\ncloseResFile\nflash 2").with(
        b"XCMD",
        1,
        "Flash",
        vec![],
    );
    let (player, _) = run(vec![("Start", macintosh(&movie)), ("Cursors", macintosh(&cursors))])?;
    let library = Resources::default().with(b"XCOD", 1, "Joystick", vec![]);
    let opener = macintosh(&with_script("openXlib \"Extras\""));
    let (opener, _) = run(vec![("Start", opener), ("Extras", macintosh(&library))])?;
    assert_eq!(opener.unsupported().keys().collect::<Vec<_>>(), ["xobject Joystick"]);
    let Cursor::Picture { picture, hot_spot } = player.cursor() else {
        return Err("no picture".into());
    };
    assert_eq!(
        (&picture.pixels()[..3], hot_spot),
        (&[0xFF00_0000, u32::MAX, 0][..], Point::new(5, 3))
    );
    assert_eq!(player.unsupported().keys().collect::<Vec<_>>(), ["XCMD flash"]);
    Ok(())
}

/// Half a second long, and looping or not.
fn snd(loop_end: u16) -> Vec<u8> {
    let header = [2, 0, 1, 0x8050, 0, 0, 14, 0, 0, 0, 4000, 8000, 0, 0, 0, 0, loop_end, 60];
    [words(&header), vec![0xC0; 4000]].concat()
}

fn sounds_are_resources() -> Result<(), Failed> {
    for (loop_end, busy_at_the_end) in [(0, 0), (4000, 1)] {
        let frame = |script| [script, 0x17, 0, 0, 0, 0, 0, 1].to_vec();
        let scripts =
            ["sound playFile 2, \"Ping\"\nput soundBusy(1) & soundBusy(2)", "go the frame"];
        let movie = Resources::movie(1, &[vec![6]])
            .of_member(b"snd ", 1, snd(loop_end))
            .score(&[frame(1), frame(2)], &scripts);
        let file = Resources::default().with(b"snd ", 9000, "", snd(0));
        let (mut player, lines) =
            run(vec![("Start", macintosh(&movie)), ("Ping", macintosh(&file))])?;
        assert_eq!(lines, ["-- \"11\""]);
        assert_eq!(player.inspect("soundBusy(1)")?.text, busy_at_the_end.to_string());
    }
    Ok(())
}

fn damage_is_named() -> Result<(), Failed> {
    let fork = with_script("nothing").fork();
    let open = |bytes: &[u8]| {
        let files = Rc::new(Disk([("Bare", [bytes.to_vec(), Vec::new()])].into()));
        Player::open(files, "Bare", Settings::default())
            .map(drop)
            .map_err(|error| error.to_string())
    };
    assert_eq!(open(&fork), Ok(()));
    let expected = format!("the file is truncated: it has 300 of {} bytes", fork.len());
    assert_eq!(open(&fork[..300]), Err(expected));
    let cursors = Resources::default().with(b"CURS", 128, "", vec![]).fork();
    assert_eq!(open(&cursors), Err("not a Director file".into()));
    // No byte of either kind of file may cause a panic.
    for file in [fork, with_script("nothing").riff()] {
        for at in (0..file.len()).filter(|&at| at < 16 || file[0] != 0 || at >= 256) {
            drop(open(&[&file[..at], &[0xFF], &file[at + 1..]].concat()));
        }
    }
    Ok(())
}
