//! Time zones, and the time that a clock shows in one.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::clock::{DAY, MINUTE, Millis};
use super::day::Day;
use super::error::Error;

/// What people type for a zone that the database does not have under that name.
const OTHER_NAMES: [(&str, &str); 16] = [
    ("北京 上海 广州 廣州 深圳 中国 中國 北京时间 北京時間 东八区 東八區 beijing china", "Asia/Shanghai"),
    ("台北 臺北 台湾 台灣 臺灣 taiwan", "Asia/Taipei"),
    ("香港", "Asia/Hong_Kong"),
    ("澳门 澳門", "Asia/Macau"),
    ("新加坡", "Asia/Singapore"),
    ("东京 東京", "Asia/Tokyo"),
    ("伦敦 倫敦", "Europe/London"),
    ("纽约 紐約", "America/New_York"),
    ("洛杉矶 洛杉磯 san_francisco", "America/Los_Angeles"),
    ("悉尼 雪梨", "Australia/Sydney"),
    ("+3:30", "Asia/Tehran"),
    ("+4:30", "Asia/Kabul"),
    ("+5:30 india delhi mumbai", "Asia/Kolkata"),
    ("+5:45", "Asia/Kathmandu"),
    ("+6:30", "Asia/Yangon"),
    ("+9:30", "Australia/Darwin"),
];

/// The name of the zone that someone means by `Europe/Paris`, `new york`, `上海` or `UTC+8`.
pub(crate) fn find_zone(typed: &str) -> Option<String> {
    let typed = typed.trim().to_lowercase().replace(' ', "_");
    let rest = typed
        .trim_start_matches("utc")
        .trim_start_matches("gmt")
        .trim_start_matches('_')
        .trim_end_matches(":00");
    let known =
        OTHER_NAMES.iter().find(|(names, _)| names.split(' ').any(|name| name == rest.replace("+0", "+")));
    let name = match (rest.parse::<i8>(), known) {
        // The database gives these zones the opposite sign.
        (Ok(hours), _) => format!("Etc/GMT{:+}", -i16::from(hours)),
        (_, Some((_, name))) => (*name).to_owned(),
        _ if TimeZone::get(&typed).is_ok() => typed,
        _ => {
            let mut names = jiff::tz::db().available().map(|name| name.as_str().to_lowercase());
            names.find(|name| name.rsplit('/').next() == Some(&typed))?
        }
    };
    TimeZone::get(&name).ok()?.iana_name().map(str::to_owned)
}

/// A zone's name, as players are shown it.
pub(crate) fn zone_name(zone: &TimeZone) -> String {
    let name = zone.iana_name().unwrap_or("UTC");
    match name.strip_prefix("Etc/GMT").and_then(|hours| hours.parse::<i16>().ok()) {
        Some(hours) => format!("UTC{:+}", -hours),
        None => name.to_owned(),
    }
}

/// The time that a clock shows, to the minute. It prints as `09:00`.
///
/// It parses from `9:00`, `09.30`, `9`, `9pm`, `9:30 am`, `9点30` and `晚上9点`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimeOfDay(u16);

impl TimeOfDay {
    /// `None` unless the hour is below 24 and the minute below 60.
    pub fn new(hour: u8, minute: u8) -> Option<Self> {
        (hour < 24 && minute < 60).then(|| Self(u16::from(hour) * 60 + u16::from(minute)))
    }

    /// The hour, from 0 to 23.
    pub fn hour(self) -> u8 {
        (self.0 / 60) as u8
    }

    /// The minute, from 0 to 59.
    pub fn minute(self) -> u8 {
        (self.0 % 60) as u8
    }

    pub(crate) fn at(now: Millis, zone: &TimeZone) -> Self {
        Self::after_midnight(Day::time_at(now, zone))
    }

    pub(crate) fn after_midnight(span: Millis) -> Self {
        Self((span.rem_euclid(DAY) / MINUTE) as u16)
    }

    pub(crate) fn since_midnight(self) -> Millis {
        Millis::from(self.0) * MINUTE
    }

    /// When it comes on a day. A time that summer time skips comes as much later, and a repeated one comes first.
    fn on(self, day: Day, zone: &TimeZone) -> Millis {
        let local = day.0 * DAY + self.since_midnight();
        let shown = TimeZone::UTC.to_datetime(Timestamp::from_millisecond(local).unwrap_or_default());
        zone.to_timestamp(shown).map_or(local, Timestamp::as_millisecond)
    }

    /// When it last came, up to `now`, and when it next comes.
    pub(crate) fn around(self, now: Millis, zone: &TimeZone) -> (Millis, Millis) {
        let times = [-2, -1, 0, 1, 2].map(|days| self.on(Day::at(now, zone).plus(days), zone));
        let last = times.into_iter().rfind(|&time| time <= now).unwrap_or(now);
        (last, times.into_iter().find(|&time| time > now).unwrap_or(now + DAY))
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:02}:{:02}", self.hour(), self.minute())
    }
}

/// The Chinese words that come before a time, where English has a word after it.
const HALVES: [(&str, &str); 6] =
    [("凌晨", "am"), ("早上", "am"), ("上午", "am"), ("下午", "pm"), ("傍晚", "pm"), ("晚上", "pm")];

impl FromStr for TimeOfDay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase().replace(" am", "am").replace(" pm", "pm").replace('半', "30");
        let is_evening = text.starts_with("晚上");
        let half = HALVES
            .iter()
            .find_map(|(word, half)| Some(format!("{}{half}", text.strip_prefix(word)?.trim_start())));
        let text = half.unwrap_or(text);
        let digits = text.trim_end_matches("am").trim_end_matches("pm").trim_end_matches('分');
        let (hour, minute) = digits.split_once([':', '.', '点', '點', '时', '時']).unwrap_or((digits, ""));
        let read = || {
            let hour = match (hour.parse().ok()?, text.ends_with("pm")) {
                // 晚上12点 is midnight, and 下午12点 is noon.
                (12, _) if is_evening => 0,
                (hour, _) if !text.ends_with('m') => hour,
                (hour @ 1..=12, is_pm) => hour % 12 + if is_pm { 12 } else { 0 },
                _ => return None,
            };
            Self::new(
                hour,
                if minute.is_empty() { 0 } else { minute.parse().ok().filter(|_| minute.len() == 2)? },
            )
        };
        read().ok_or_else(|| Error::new("it is not a time of day, such as 09:00"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_type_them() {
        let read = |text: &str| text.parse::<TimeOfDay>().ok().map(|time| time.to_string());
        let good = [
            ("9", "09:00"),
            ("21.30", "21:30"),
            ("12am", "00:00"),
            ("9:05 PM", "21:05"),
            ("9点半", "09:30"),
            ("晚上8点", "20:00"),
            ("下午3点半", "15:30"),
            ("晚上12点", "00:00"),
        ];
        good.into_iter().for_each(|(text, time)| assert_eq!(read(text).as_deref(), Some(time)));
        ["", "24:00", "9:60", "9:5", "13pm", "900", "nine", "-1"]
            .into_iter()
            .for_each(|it| assert_eq!(read(it), None));
    }

    #[test]
    fn zones_are_found_by_name_city_or_offset() {
        let shown = |typed| find_zone(typed).map(|name| zone_name(&TimeZone::get(&name).unwrap()));
        let all = [
            ("europe/paris", "Europe/Paris"),
            ("New York", "America/New_York"),
            ("北京", "Asia/Shanghai"),
            ("UTC+8", "UTC+8"),
            ("gmt-05:00", "UTC-5"),
            ("utc", "UTC"),
            ("GMT+05:30", "Asia/Kolkata"),
        ];
        all.into_iter().for_each(|(typed, name)| assert_eq!(shown(typed).as_deref(), Some(name)));
        ["", "Mars", "UTC+99", "../etc"].into_iter().for_each(|typed| assert_eq!(shown(typed), None));
    }

    #[test]
    fn a_time_comes_once_a_day_across_summer_time() {
        let zone = TimeZone::get("Europe/Berlin").unwrap();
        let next = |after: &str| {
            let now = after.parse::<Timestamp>().unwrap().as_millisecond();
            Timestamp::from_millisecond(TimeOfDay(150).around(now, &zone).1).unwrap().to_string()
        };
        assert_eq!(next("2030-03-30T01:30:00Z"), "2030-03-31T01:30:00Z");
        assert_eq!(next("2030-03-31T01:30:00Z"), "2030-04-01T00:30:00Z");
        assert_eq!(next("2030-10-26T00:30:00Z"), "2030-10-27T00:30:00Z");
        assert_eq!(next("2030-10-27T00:30:00Z"), "2030-10-28T01:30:00Z");
    }
}
