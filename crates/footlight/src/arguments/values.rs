//! Reads the values of options.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};
use footlight_runtime::{Platform, Time, TitleSettings};

pub fn parameter(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// A date as [`Settings`](footlight_runtime::Settings) holds it.
pub fn local_seconds(date: NaiveDateTime) -> i64 {
    date.and_utc().timestamp()
}

pub fn seconds(text: &str) -> Result<Time, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    let time = number.filter(|&number| number >= 0.0).map(Time::from_seconds_f64);
    time.filter(|&time| time < Time::NEVER).ok_or("expected a number of seconds, such as 2.5")
}

pub fn speed(text: &str) -> Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|factor| TitleSettings::SPEEDS.contains(factor));
    factor.ok_or("expected a factor from 0.01 to 100")
}

pub fn platform(text: &str) -> Result<Platform, &'static str> {
    match text.to_lowercase().as_str() {
        "mac" => Ok(Platform::Mac),
        "windows" => Ok(Platform::Windows),
        _ => Err("expected mac or windows"),
    }
}

/// Titles know no time zones, so the clock shows the time as it is written.
pub fn date(text: &str) -> Result<NaiveDateTime, &'static str> {
    const TIMES: [&str; 3] = ["%FT%T%.f", "%FT%R", "%Y%m%dT%H%M%S"];
    const DAYS: [&str; 2] = ["%F", "%Y%m%d"];
    let text = text.trim().to_uppercase().replacen(' ', "T", 1);
    let with_time = TIMES.iter().find_map(|format| {
        let zoned = DateTime::parse_from_str(&text, &format!("{format}%#z"));
        zoned.map(|date| date.naive_local()).or(NaiveDateTime::parse_from_str(&text, format)).ok()
    });
    let day = || DAYS.iter().find_map(|format| NaiveDate::parse_from_str(&text, format).ok());
    with_time
        .or_else(|| Some(day()?.and_time(NaiveTime::MIN)))
        .ok_or("expected a date such as 1999-12-31 or 1999-12-31T23:59:30")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_the_local_time_as_written() {
        const BILLENNIUM: i64 = 1_000_000_000;
        let cases = [
            ("2001-09-09T01:46:40", BILLENNIUM),
            ("2001-09-09 01:46:40.25", BILLENNIUM),
            ("2001-09-09T01:46:40Z", BILLENNIUM),
            ("2001-09-09T01:46:40-07:00", BILLENNIUM),
            ("20010909T014640", BILLENNIUM),
            ("2001-09-09T01:46", BILLENNIUM - 40),
            ("1970-01-02", 86_400),
        ];
        for (text, expected) in cases {
            assert_eq!(date(text).map(local_seconds), Ok(expected), "{text}");
        }
        assert!(date("2001-02-30").is_err() && date("01/02/2001").is_err());
    }
}
