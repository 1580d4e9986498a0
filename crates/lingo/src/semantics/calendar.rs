//! The Gregorian calendar.

use crate::Date;

/// The calendar repeats every 400 years.
const DAYS_PER_ERA: i64 = 146_097;
/// Years are reckoned from March here, which puts the leap day last.
const DAYS_FROM_MARCH_OF_YEAR_0_TO_1970: i64 = 719_468;
const WEEKDAY_OF_1970: i64 = 4;

impl Date {
    pub const SECONDS_PER_DAY: i64 = 86_400;

    /// Midnight of a day. A month or a day that is out of range carries over.
    pub fn new(year: i32, month: i32, day: i32) -> Self {
        Self::from_days(Self { year, month, day, seconds: 0 }.days())
    }

    /// Midnight, so many days after 1 January 1970.
    pub fn from_days(days: i64) -> Self {
        let days = days.saturating_add(DAYS_FROM_MARCH_OF_YEAR_0_TO_1970);
        let day_of_era = days.rem_euclid(DAYS_PER_ERA);
        let mut year_of_era = day_of_era / 365;
        if days_before_year(year_of_era) > day_of_era {
            year_of_era -= 1;
        }
        let day_of_year = day_of_era - days_before_year(year_of_era);
        let month = (0..12).rfind(|month| days_before_month(*month) <= day_of_year).unwrap_or(0);
        let year = days.div_euclid(DAYS_PER_ERA) * 400 + year_of_era + (month + 2) / 12;
        Self {
            year: year as i32,
            month: ((month + 2) % 12 + 1) as i32,
            day: (day_of_year - days_before_month(month) + 1) as i32,
            seconds: 0,
        }
    }

    /// So many seconds after 1970 began.
    pub fn from_seconds(seconds: i64) -> Self {
        let midnight = Self::from_days(seconds.div_euclid(Self::SECONDS_PER_DAY));
        Self { seconds: seconds.rem_euclid(Self::SECONDS_PER_DAY) as i32, ..midnight }
    }

    /// Days since 1 January 1970.
    pub fn days(self) -> i64 {
        let months = i64::from(self.year) * 12 + i64::from(self.month) - 3;
        let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
        days_before_year(year) + days_before_month(month) + i64::from(self.day)
            - 1
            - DAYS_FROM_MARCH_OF_YEAR_0_TO_1970
    }

    /// 0 for Sunday, up to 6 for Saturday.
    pub fn weekday(self) -> usize {
        (self.days() + WEEKDAY_OF_1970).rem_euclid(7) as usize
    }

    /// The same time of day, so many days later.
    pub fn plus_days(self, days: i64) -> Self {
        Self { seconds: self.seconds, ..Self::from_days(self.days().saturating_add(days)) }
    }
}

fn days_before_year(year: i64) -> i64 {
    year * 365 + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400)
}

/// From March on, each five months have 153 days.
fn days_before_month(months_since_march: i64) -> i64 {
    (153 * months_since_march + 2) / 5
}
