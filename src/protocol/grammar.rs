//! The pieces that every dialect's parser is made of.

use std::ops::RangeBounds;
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{eof, map_opt, rest, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::{preceded, terminated};
use nom::{Finish, IResult, Parser};

use crate::text::excerpt;

/// What should have come next, and the input that did.
#[derive(Debug)]
pub struct Expected<'a> {
    what: &'static str,
    at: &'a str,
}

impl<'a> ParseError<&'a str> for Expected<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        Self { what: "something else", at }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Expected<'a>>;

/// A parser of part of a line.
pub trait Grammar<'a, T>: Parser<&'a str, Output = T, Error = Expected<'a>> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = Expected<'a>>> Grammar<'a, T> for P {}

/// Parses all of `line`. An error names the word at fault.
pub fn parse_line<'a, T>(grammar: impl Grammar<'a, T>, line: &'a str) -> Result<T> {
    let end = expect("the end of the line", preceded(spaces, eof));
    match terminated(grammar, end).parse(line).finish() {
        Ok((_, parsed)) => Ok(parsed),
        Err(Expected { what, at }) => Err(match word(at) {
            Ok((_, found)) => anyhow!("expected {what}, found {:?}", excerpt(found)),
            Err(_) => anyhow!("expected {what}, found the end of the line"),
        }),
    }
}

/// Refuses text that came from bytes that were not UTF-8.
pub fn require_utf8(text: &str) -> Result<()> {
    ensure!(!text.contains(char::REPLACEMENT_CHARACTER), "the line is not valid UTF-8");
    Ok(())
}

/// Commits to `grammar`: if it does not match, the line is refused for want of `what`.
pub fn expect<'a, T>(what: &'static str, mut grammar: impl Grammar<'a, T>) -> impl Grammar<'a, T> {
    move |at: &'a str| match grammar.parse(at) {
        Err(nom::Err::Error(_)) => Err(nom::Err::Failure(Expected { what, at })),
        other => other,
    }
}

pub fn word(input: &str) -> Parsed<'_, &str> {
    preceded(spaces, take_till1(char::is_whitespace)).parse(input)
}

/// This word, in any letter case.
pub fn keyword<'a>(name: &'static str) -> impl Grammar<'a, &'a str> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// One of the words in a table, as the value beside it.
pub fn one_of<'a, T: Copy>(table: &'a [(&'static str, T)]) -> impl Grammar<'a, T> {
    map_opt(word, |found| {
        table.iter().find(|(name, _)| name.eq_ignore_ascii_case(found)).map(|&(_, value)| value)
    })
}

/// A word that must be a number in `range`.
pub fn number<'a, T: FromStr + PartialOrd>(
    what: &'static str,
    range: impl RangeBounds<T>,
) -> impl Grammar<'a, T> {
    expect(what, map_opt(word, move |found| found.parse().ok().filter(|n| range.contains(n))))
}

/// All that is left of the line, which may be nothing.
pub fn remainder(input: &str) -> Parsed<'_, &str> {
    rest.map(str::trim).parse(input)
}

/// The words up to the first for which `ends` holds, or to the end of the line. It may be none.
pub fn words_until<'a>(ends: impl Fn(&str) -> bool) -> impl Grammar<'a, &'a str> {
    let words = nom::multi::many0_count(verify(word, move |found: &str| !ends(found)));
    nom::combinator::recognize(words).map(str::trim)
}

fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace).parse(input)
}
