//! Dates, and time codes.

use super::{Function, Property};
use crate::semantics::convert;
use crate::{Args, Context, Date, Error, Id, Kind, PureTopic, Result, Value};

const DATE: &[Kind] = &[Kind::Date];
const SINCE: u16 = 700;

pub const TOPIC: PureTopic = PureTopic {
    name: "Dates and time codes",
    functions: &[
        Function::new("date", 1..=3, date).since(SINCE),
        Function::new("framesToHMS", 2..=4, frames_to_time_code),
        Function::new("HMStoFrames", 2..=4, time_code_to_frames),
    ],
    properties: &[
        part::<0>("year").since(SINCE),
        part::<1>("month").since(SINCE),
        part::<2>("day").since(SINCE),
        part::<3>("seconds").since(800),
    ],
};

fn receiver(value: &Value) -> Result<Id<Date>> {
    if let Value::Date(date) = value { Ok(*date) } else { Err(Error::expected("Date")) }
}

fn parts(date: Date) -> [i32; 4] {
    [date.year, date.month, date.day, date.seconds]
}

/// A part that is set out of range carries over into the larger ones.
const fn part<const INDEX: usize>(name: &'static str) -> Property {
    Property::new(name, |cx, date| Ok(parts(cx.heap[receiver(date)?])[INDEX].into()))
        .set(|cx, date, part| {
            let date = receiver(date)?;
            let mut parts = parts(cx.heap[date]);
            parts[INDEX] = convert::integer(cx.view(), part)?;
            let [year, month, day, seconds] = parts;
            let midnight = Date::new(year, month, day).days() * Date::SECONDS_PER_DAY;
            cx.heap[date] = Date::from_seconds(midnight + i64::from(seconds));
            Ok(())
        })
        .of(DATE)
}

/// `date(2004, 10, 21)`, `date(20041021)` or `date("20041021")`.
pub fn date(cx: &mut Context, args: Args) -> Result<Value> {
    let number = |index| convert::integer(cx.view(), &args[index]);
    let date = match args.0 {
        [Value::Date(date)] => cx.heap[*date],
        [_] => number(0).map(|all| Date::new(all / 10_000, all / 100 % 100, all % 100))?,
        _ => Date::new(number(0)?, number(1)?, number(2)?),
    };
    Ok(cx.heap.date(date))
}

/// At 30 frames a second, drop-frame code skips two numbers in each minute but every tenth.
const DROP_FRAME_TEMPO: i64 = 30;
const DROPPED_PER_MINUTE: i64 = 2;
const FRAMES_PER_SHORT_MINUTE: i64 = 60 * DROP_FRAME_TEMPO - DROPPED_PER_MINUTE;
const FRAMES_PER_TEN_MINUTES: i64 = 10 * FRAMES_PER_SHORT_MINUTE + DROPPED_PER_MINUTE;

/// The last three arguments of both conversions.
struct TimeCode {
    tempo: i64,
    drops_frames: bool,
    /// What follows the point counts so many to the second: frames, or hundredths.
    fractions: i64,
}

impl TimeCode {
    fn new(cx: &Context, args: Args) -> Result<Self> {
        let tempo = convert::integer(cx.view(), &args[1])?.max(1).into();
        Ok(Self {
            tempo,
            drops_frames: convert::truth(cx.view(), &args[2])? && tempo == DROP_FRAME_TEMPO,
            fractions: if convert::truth(cx.view(), &args[3])? { 100 } else { tempo },
        })
    }
}

fn frames_to_time_code(cx: &mut Context, args: Args) -> Result<Value> {
    let TimeCode { tempo, drops_frames, fractions } = TimeCode::new(cx, args)?;
    let signed = i64::from(convert::integer(cx.view(), &args[0])?);
    let mut frames = signed.abs();
    if drops_frames {
        let (tens, rest) = (frames / FRAMES_PER_TEN_MINUTES, frames % FRAMES_PER_TEN_MINUTES);
        let short_minutes = 9 * tens + (rest - DROPPED_PER_MINUTE) / FRAMES_PER_SHORT_MINUTE;
        frames += DROPPED_PER_MINUTE * short_minutes;
    }
    let seconds = frames / tempo;
    let fraction = ((frames % tempo * fractions + tempo / 2) / tempo).min(fractions - 1);
    let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    let sign = if signed < 0 { '-' } else { ' ' };
    let mark = if convert::truth(cx.view(), &args[2])? { 'd' } else { ' ' };
    Ok(format!("{sign}{hours:02}:{minutes:02}:{seconds:02}.{fraction:02}{mark}").into())
}

/// The hours, the minutes and the fraction may be left out.
fn time_code_to_frames(cx: &mut Context, args: Args) -> Result<Value> {
    let TimeCode { tempo, drops_frames, fractions } = TimeCode::new(cx, args)?;
    let text = convert::text(cx.view(), &args[0])?;
    let text = text.trim();
    let is_marked = text.ends_with(['d', 'D']) && tempo == DROP_FRAME_TEMPO;
    let number = |digits: &str| {
        let digits = digits.trim_matches(|character: char| !character.is_ascii_digit());
        digits.parse::<u32>().map_or(0, i128::from)
    };
    let (clock, fraction) = text.split_once('.').unwrap_or((text, ""));
    let parts = clock.rsplit(':').zip([1, 60, 3600]);
    let seconds: i128 = parts.map(|(digits, seconds)| number(digits) * seconds).sum();
    let (tempo, fractions) = (i128::from(tempo), i128::from(fractions));
    let mut frames = seconds * tempo + (number(fraction) * tempo + fractions / 2) / fractions;
    if drops_frames || is_marked {
        frames -= i128::from(DROPPED_PER_MINUTE) * (seconds / 60 - seconds / 600);
    }
    Ok(Value::Int(if text.starts_with('-') { -frames } else { frames } as i32))
}
