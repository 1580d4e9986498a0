//! Statements that hand every function and property values that it does not expect.

use std::sync::LazyLock;

use director::dictionary::{Built, EVENT, Form, TOP, built};
use test_support::Random;

use crate::pick;

const STATEMENTS: usize = 40;
/// These would end the run, and so spare what follows.
const ENDINGS: [&str; 4] = ["quit", "halt", "restart", "shutDown"];

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "1", "2", "3", "-1", "8", "32", "255", "256", "1000", "32767", "-32768", "65536",
    "the maxInteger", "(-1 - the maxInteger)", "0.5", "1.0e300", "-1.0e300", "sqrt(-1.0)",
];

#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "VOID", "EMPTY", "\"é\"", "\"words\"", "\"movie.dir\"", "\"notes.txt\"", "\"../..\"", "gString",
    "#name", "#bitmap", "#text", "#filmLoop", "#startMovie", "[]", "[:]", "gList", "gPropList",
    "gCycle", "gImage", "gImage.rect", "gColor", "gDate", "gVector", "gTransform", "gOther",
    "point(N, N)", "point(N, N)", "rect(N, N, N, N)", "rect(0, 0, N, N)", "vector(N, N, N)",
    "date(N, N, N)", "[N, N]", "[point(N, N), point(N, 0), point(N, N), point(0, N)]",
    "[#member: member 5, #startTime: N, #endTime: N, #loopCount: N, #rateShift: N]",
    "[#blendLevel: N, #ink: N, #lineSize: N, #maskOffset: point(N, N)]", "[[#position: N]]",
    "member(3)", "member(5)", "member(N)", "sprite(N)",
];

const MEMBERS: [u8; 14] = [1, 2, 3, 4, 5, 6, 8, 20, 21, 22, 23, 30, 31, 32];

/// One a line, for [`crate::titles::busy_workshop`].
pub fn some(random: &mut Random) -> String {
    static ENTRIES: LazyLock<Vec<Built>> = LazyLock::new(|| {
        let is_wanted = |entry: &Built| entry.owner != EVENT && !ENDINGS.contains(&entry.name);
        built().into_iter().filter(is_wanted).collect()
    });
    // With one member and one sprite throughout, the statements build on each other.
    let subjects = (*pick(random, &MEMBERS), 1 + random.below(7));
    (0..STATEMENTS).map(|_| statement(pick(random, &ENTRIES), subjects, random) + "\n").collect()
}

fn statement(entry: &Built, (member, sprite): (u8, u64), random: &mut Random) -> String {
    let Built { owner, name, .. } = entry;
    let owner = match owner.as_str() {
        TOP => None,
        "member" => Some(format!("member({member})")),
        "sprite" => Some(format!("sprite({sprite})")),
        "castLib" | "channel" | "sound" => Some(format!("{owner}(1)")),
        "window" => Some((*pick(random, &["gOther", "gWindow", "(the stage)"])).to_owned()),
        "xmlNode" => Some("gXMLParser.child[1]".to_owned()),
        facade if facade.starts_with('_') => Some(facade.to_owned()),
        kind => Some(format!("g{kind}")),
    };
    let place = match (entry.form, owner) {
        (Form::Method, None) => (*name).to_owned(),
        (_, None) => format!("the {name}"),
        (_, Some(owner)) => format!("{owner}.{name}"),
    };
    match entry.form {
        Form::Method => {
            let count = *pick(random, &[0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5]);
            let arguments: Vec<String> = (0..count).map(|_| value(random)).collect();
            format!("put {place}({})", arguments.join(", "))
        }
        Form::Collection => format!("put {place}[{}]", value(random)),
        Form::Property if entry.is_writable && random.below(4) > 0 => {
            format!("set {place} = {}", value(random))
        }
        Form::Property => format!("put {place}"),
    }
}

/// In a pattern, each `N` stands for a number.
fn value(random: &mut Random) -> String {
    let pattern = if random.below(2) == 0 { "N" } else { *pick(random, OTHERS) };
    let mut parts = pattern.split('N');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |value, part| value + *pick(random, NUMBERS) + part)
}
