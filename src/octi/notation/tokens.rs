//! The words that positions and turns share. All input is in lower case by now.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::{map_opt, opt, value};
use nom::multi::separated_list0;
use nom::{IResult, Parser};

use crate::game::UnknownSquare;
use crate::octi::board::pod::Pod;
use crate::octi::board::square::{Direction, Directions, Square};

pub type Parsed<'a, T> = IResult<&'a str, T>;

/// A pod without its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub seat: u8,
    pub prongs: Directions,
    pub superprongs: Directions,
}

impl From<Pod> for Name {
    fn from(Pod { seat, prongs, superprongs, .. }: Pod) -> Self {
        Self { seat, prongs, superprongs }
    }
}

/// One character of `alphabet`, as its place there.
pub fn ordinal<'a>(
    alphabet: &'static str,
) -> impl Parser<&'a str, Output = usize, Error = nom::error::Error<&'a str>> {
    map_opt(one_of(alphabet), move |c| alphabet.find(c))
}

pub fn square(text: &str) -> Parsed<'_, Square> {
    (ordinal("abcdefghi"), ordinal("123456789")).map(|(c, r)| Square::at(c, r)).parse(text)
}

impl FromStr for Square {
    type Err = UnknownSquare;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        whole(square, &text.to_ascii_lowercase()).map_err(|_| UnknownSquare::new(text, "i9"))
    }
}

pub fn direction(text: &str) -> Parsed<'_, Direction> {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let longest_first = [NorthEast, SouthEast, SouthWest, NorthWest, North, East, South, West];
    alt(longest_first.map(|way| value(way, tag(way.name())))).parse(text)
}

/// Such as `north`, `northeast` or `north-east`.
pub fn direction_in_full(text: &str) -> Parsed<'_, Direction> {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let compound = |first, second| (tag(first), opt(one_of("- ")), tag(second));
    alt((
        value(NorthEast, compound("north", "east")),
        value(NorthWest, compound("north", "west")),
        value(SouthEast, compound("south", "east")),
        value(SouthWest, compound("south", "west")),
        value(North, tag("north")),
        value(South, tag("south")),
        value(East, tag("east")),
        value(West, tag("west")),
    ))
    .parse(text)
}

/// Such as `:2n.se^.w`. No hole may be named twice.
pub fn name(text: &str) -> Parsed<'_, Name> {
    let holes = separated_list0(char('.'), (direction, opt(char('^'))));
    map_opt((char(':'), ordinal("1234"), holes), |(_, seat, holes)| {
        let prongs: Directions = holes.iter().map(|hole| hole.0).collect();
        let superprongs = holes.iter().filter_map(|(way, power)| power.and(Some(*way))).collect();
        (prongs.len() == holes.len()).then_some(Name { seat: seat as u8, prongs, superprongs })
    })
    .parse(text)
}

/// Runs a parser over the whole of `text`. The error is what could not be read.
pub fn whole<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    text: &'a str,
) -> Result<T, &'a str> {
    match parser.parse(text) {
        Ok(("", parsed)) => Ok(parsed),
        Ok((rest, _)) => Err(rest),
        Err(_) => Err(text),
    }
}
