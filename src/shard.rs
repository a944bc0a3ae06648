//! One of several equal shares of a job, for processes that know nothing of each other.

use std::fmt;
use std::iter::{Skip, StepBy};
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::{char, u16 as number};
use nom::combinator::all_consuming;
use serde::{Deserialize, Serialize};

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub index: u16,
    pub count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Its share of some work, dealt round like cards.
    pub fn share<I: Iterator>(self, all: I) -> StepBy<Skip<I>> {
        all.skip(usize::from(self.index) - 1).step_by(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match all_consuming((number::<_, ()>, char('/'), number)).parse(text) {
            Ok((_, (index, _, count))) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("a shard is I/N, with I from 1 to N and N at most 65535"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
