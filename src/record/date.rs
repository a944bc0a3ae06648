//! Dates, which every format spells in its own way.

use std::fmt::Write;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, digit1, one_of, u8 as number};
use nom::combinator::{eof, map_res, not, opt, recognize, rest, value};
use nom::sequence::{preceded, terminated};

use super::move_list::Parsed;
use super::tags::Tags;

const MONTHS: &str =
    "january february march april may june july august september october november december";

/// As much as is known of when a game was played.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Date {
    pub year: u16,
    month: Option<u8>,
    day: Option<u8>,
    /// Such as `12:33:18`.
    pub time: Option<String>,
    pub zone: Option<String>,
}

impl Date {
    /// `None` if there is no date, or one that is ambiguous, such as `01/02/2024`.
    pub fn of(tags: &Tags) -> Option<Self> {
        let text = tags.get("Date")?;
        let mut date = match alt((year_first, day_first)).parse(text) {
            Ok((_, date)) => date,
            Err(_) => since_1970(text).or_else(|| in_words(text))?,
        };
        let tag = |name| tags.get(name).map(str::to_owned);
        date.time = date.time.or_else(|| tag("Time").filter(|it| (time, eof).parse(it).is_ok()));
        date.zone = date.zone.or_else(|| tag("TimeZone"));
        let is_valid =
            matches!(date.month, None | Some(1..=12)) && matches!(date.day, None | Some(1..=31));
        is_valid.then_some(date)
    }

    /// `2024.03.??`.
    pub fn for_pgn(&self) -> String {
        let part = |part: Option<u8>| part.map_or("??".to_owned(), |part| format!("{part:02}"));
        format!("{:04}.{}.{}", self.year, part(self.month), part(self.day))
    }

    /// `2024-03`.
    pub fn for_sgf(&self) -> String {
        self.joined_by('-')
    }

    /// `2024.03.15_12:33:18.UTC`.
    pub fn for_ggf(&self) -> String {
        let mut text = self.joined_by('.');
        if let Some(time) = self.time.as_deref().filter(|_| self.month.and(self.day).is_some()) {
            text.extend(["_", time]);
            text.extend(self.zone.iter().flat_map(|zone| [".", zone]));
        }
        text
    }

    fn joined_by(&self, separator: char) -> String {
        let mut text = format!("{:04}", self.year);
        for part in [self.month, self.day].into_iter().map_while(|part| part) {
            let _ = write!(text, "{separator}{part:02}");
        }
        text
    }
}

fn year(text: &str) -> Parsed<'_, u16> {
    let digits = take_while_m_n(4, 4, |c: char| c.is_ascii_digit());
    map_res(terminated(digits, not(digit1)), str::parse).parse(text)
}

fn time(text: &str) -> Parsed<'_, &str> {
    recognize((digit1, char(':'), digit1, opt((char(':'), digit1)))).parse(text)
}

/// `2024.03.??`, `2024-03-15T12:33:18.000Z` or `2024.03.15_12:33:18.MST`.
fn year_first(text: &str) -> Parsed<'_, Date> {
    let part = || {
        let known = alt((number.map(Some), value(None, (char('?'), char('?')))));
        opt(preceded(one_of(".-/年月"), known)).map(Option::flatten)
    };
    let zone = preceded((opt((char('.'), digit1)), opt(one_of(". "))), rest);
    let clock = alt((preceded(one_of("_T "), (time, zone)).map(Some), value(None, eof)));
    (year, part(), part(), preceded(opt(one_of("年月日")), clock))
        .map(|(year, month, day, clock): (_, _, _, Option<(&str, &str)>)| {
            let zone = clock.map(|(_, zone)| if zone == "Z" { "UTC" } else { zone });
            let zone = zone.filter(|zone| !zone.is_empty()).map(str::to_owned);
            Date { year, month, day, time: clock.map(|(time, _)| time.to_owned()), zone }
        })
        .parse(text)
}

/// `15.03.2024`. With other marks the day may come second, so it must be above 12.
fn day_first(text: &str) -> Parsed<'_, Date> {
    (number, one_of(".-/"), number, one_of(".-/"), year, eof)
        .map_opt(|(first, mark, second, _, year, _)| {
            let (day, month) = match (first, second) {
                (_, 13..) => (second, first),
                _ if mark == '.' || first > 12 || first == second => (first, second),
                _ => return None,
            };
            Some(Date { year, month: Some(month), day: Some(day), ..Date::default() })
        })
        .parse(text)
}

/// Later archives of GGS count seconds, and servers count milliseconds.
fn since_1970(text: &str) -> Option<Date> {
    let text = if text.len() == 13 { text.get(..10)? } else { text };
    let seconds = text.parse::<u32>().ok().filter(|_| text.len() >= 9)?;
    let moment = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds.into());
    year_first(&humantime::format_rfc3339(moment).to_string()).ok().map(|(_, date)| date)
}

/// `15 March 2024`, `March 15, 2024` or `Fri Mar 15 12:33:18 GMT+01:00 2024`.
fn in_words(text: &str) -> Option<Date> {
    let words = || text.split([' ', ',']).map(|word| word.trim_end_matches('.'));
    let month = words().filter(|word| word.len() >= 3).find_map(|word| {
        MONTHS.split(' ').position(|month| month.starts_with(&word.to_ascii_lowercase()))
    })?;
    let day = |word: &str| word.trim_end_matches(char::is_alphabetic).parse().ok();
    Some(Date {
        year: words().find_map(|word| year(word).ok())?.1,
        month: Some(month as u8 + 1),
        day: words().find_map(day),
        time: words().find_map(|word| time(word).ok()).map(|(_, time)| time.to_owned()),
        zone: words()
            .find(|word| word.starts_with("GMT") || word.starts_with("UTC"))
            .map(str::to_owned),
    })
}
