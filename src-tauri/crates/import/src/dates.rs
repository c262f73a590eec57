//! Dates as sources write them. One without a zone is UTC.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde_json::Value;

/// As seconds, this would be the year 5138.
const FIRST_MILLISECONDS: f64 = 1e11;

/// Other spellings of a day whose order is certain.
const DAYS: &[&str] = &[
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%b %d, %Y",
    "%B %d, %Y",
];

pub fn parse(text: &str) -> Option<Timestamp> {
    let text = text.trim().trim_end_matches(" UTC");
    let standard = match text.len() {
        7 => format!("{text}-01"),
        _ => text.replace(" +", "+").replace(" -", "-"),
    };
    let spelled = |day: &&str| {
        let times = ["", " %H:%M:%S", " %H:%M"].iter();
        times
            .filter_map(|time| DateTime::strptime(format!("{day}{time}"), text).ok())
            .next()
    };
    let in_utc = || {
        let civil = standard
            .parse()
            .ok()
            .or_else(|| DAYS.iter().find_map(spelled))?;
        TimeZone::UTC.to_timestamp(civil).ok()
    };
    // Most of what is asked about is a heading or a file's name.
    if text.len() > 40 || text.bytes().filter(u8::is_ascii_digit).count() < 5 {
        return None;
    }
    whole(standard.parse().ok().or_else(in_utc)?.as_second())
}

pub fn from_value(value: &Value) -> Option<Timestamp> {
    match value.as_f64() {
        Some(number) if number >= FIRST_MILLISECONDS => whole((number / 1000.0) as i64),
        Some(number) => whole(number as i64),
        None => parse(value.as_str()?),
    }
}

/// As a transcript gives it, with the fraction that tells it from the start of a pause.
pub fn exact(value: &Value) -> Option<Timestamp> {
    let written = value.as_str().and_then(|text| text.parse().ok());
    let milliseconds = value
        .as_i64()
        .filter(|number| *number as f64 >= FIRST_MILLISECONDS);
    written
        .or_else(|| Timestamp::from_millisecond(milliseconds?).ok())
        .or_else(|| from_value(value))
}

/// When something expires. A day without a time lasts to its end.
pub fn end(value: &Value) -> Option<Timestamp> {
    let is_day = value.as_str().is_some_and(|text| !text.contains(':'));
    whole(from_value(value)?.as_second() + if is_day { 86_399 } else { 0 })
}

/// The first of `keys` that holds a date.
pub fn first(record: &Value, keys: &[&str]) -> Option<Timestamp> {
    keys.iter().find_map(|key| from_value(&record[key]))
}

pub fn of_file(time: SystemTime) -> Option<Timestamp> {
    whole(Timestamp::try_from(time).ok()?.as_second())
}

/// The date that a name such as `2026-03-01-standup` starts with.
pub fn leading(name: &str) -> Option<Timestamp> {
    parse(name.get(..10)?)
}

fn whole(seconds: i64) -> Option<Timestamp> {
    Timestamp::from_second(seconds).ok().filter(|_| seconds > 0)
}
