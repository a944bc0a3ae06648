//! Lists of numbers and ranges, as `--game`, `--ply` and `--year` take them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, space0, usize as number};
use nom::combinator::{all_consuming, opt, value};
use nom::multi::separated_list1;
use nom::sequence::{delimited, separated_pair};
use nom::{IResult, Parser};

/// Such as `3,7-9,20-`. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection(Vec<RangeInclusive<usize>>);

impl Selection {
    pub fn all() -> Self {
        Self(vec![0..=usize::MAX])
    }

    /// A selection of things that are numbered from 1.
    pub fn from_one(text: &str) -> Result<Self, &'static str> {
        let selection: Self = text.parse()?;
        let names_zero = text.split([',', '-']).any(|number| number.trim().parse() == Ok(0));
        if names_zero { Err("the first is number 1") } else { Ok(selection) }
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    pub fn last(&self) -> usize {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    /// The number, if there is just one.
    pub fn single(&self) -> Option<usize> {
        Some(self.last()).filter(|&last| self.0.iter().all(|range| *range.start() == last))
    }

    /// The least number, or start of a range, that is above `most`. A range may run past it.
    pub fn first_above(&self, most: usize) -> Option<usize> {
        self.0.iter().map(|range| *range.start()).filter(|&start| start > most).min()
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let list = separated_list1(char(','), delimited(space0, range, space0));
        match all_consuming(list).parse(text) {
            Ok((_, ranges)) if !ranges.iter().any(RangeInclusive::is_empty) => Ok(Self(ranges)),
            _ => Err("give a number, a range such as 3-7, 20- or -5, a list of these, or all"),
        }
    }
}

fn range(text: &str) -> IResult<&str, RangeInclusive<usize>, ()> {
    alt((
        value(0..=usize::MAX, tag_no_case("all")),
        separated_pair(number, char('-'), opt(number))
            .map(|(first, last)| first..=last.unwrap_or(usize::MAX)),
        (char('-'), number).map(|(_, last)| 0..=last),
        number.map(|only| only..=only),
    ))
    .parse(text)
}
