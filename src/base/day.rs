//! Calendar days, which turn in the bot's time zone.

use std::fmt;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use serde::{Deserialize, Serialize};

use super::clock::{DAY, Millis};

const EPOCH: Date = Date::constant(1970, 1, 1);

/// A day in the bot's time zone. It prints as `2030-01-07`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Day(pub(crate) i64);

impl Day {
    /// Days since 1970-01-01.
    pub fn number(self) -> i64 {
        self.0
    }

    /// The day that is this many days later, or earlier for a negative number.
    #[must_use]
    pub fn plus(self, days: i32) -> Self {
        Self(self.0.saturating_add(days.into()))
    }

    /// The day of the week, from 1 for Monday to 7 for Sunday.
    pub fn weekday(self) -> u8 {
        (self.0.rem_euclid(7) as u8 + 3) % 7 + 1
    }

    pub(crate) fn at(now: Millis, zone: &TimeZone) -> Self {
        Self(local(now, zone).div_euclid(DAY))
    }

    /// What a clock in the zone shows, counted from midnight.
    pub(crate) fn time_at(now: Millis, zone: &TimeZone) -> Millis {
        local(now, zone).rem_euclid(DAY)
    }

    /// When the next day begins.
    pub(crate) fn end(self, zone: &TimeZone) -> Millis {
        let start = Self(self.0 + 1).date().and_then(|date| date.to_zoned_datetime(zone.clone()).ok());
        start.map_or((self.0 + 1) * DAY, |start| start.timestamp().as_millisecond())
    }

    /// The number of its week, which begins on Monday.
    pub(crate) fn week(self) -> i64 {
        (self.0 + 3).div_euclid(7)
    }

    /// The number of its month, counted from the year 0.
    pub(crate) fn month(self) -> i64 {
        self.date().map_or(0, |date| i64::from(date.year()) * 12 + i64::from(date.month()) - 1)
    }

    fn date(self) -> Option<Date> {
        EPOCH.checked_add(Span::new().try_days(self.0).ok()?).ok()
    }
}

fn local(now: Millis, zone: &TimeZone) -> Millis {
    now + i64::from(zone.to_offset(Timestamp::from_millisecond(now).unwrap_or_default()).seconds()) * 1000
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.date().unwrap_or(EPOCH).fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(time: &str) -> Millis {
        time.parse::<Timestamp>().unwrap().as_millisecond()
    }

    #[test]
    fn a_day_turns_at_local_midnight_and_a_week_on_monday() {
        let zone = TimeZone::get("Asia/Shanghai").unwrap();
        let sunday = Day::at(at("2030-01-06T15:59:59Z"), &zone);
        let monday = Day::at(sunday.end(&zone), &zone);
        assert_eq!([sunday.to_string(), monday.to_string()], ["2030-01-06", "2030-01-07"]);
        assert_eq!(sunday.end(&zone), at("2030-01-06T16:00:00Z"));
        assert_eq!([sunday.week() + 1, Day(monday.0 + 6).week()], [monday.week(); 2]);
    }

    #[test]
    fn a_day_on_which_the_clocks_change_is_shorter() {
        let zone = TimeZone::get("Europe/Berlin").unwrap();
        assert_eq!(Day::at(at("2030-03-30T23:00:00Z"), &zone).end(&zone), at("2030-03-31T22:00:00Z"));
    }
}
