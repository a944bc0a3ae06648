//! The file of self-play games: a line of text for each.
//!
//! A line is the variant, then each turn with the search's score before it: `SCORE=TURN`, or
//! `SCORE?TURN` if the turn was not the search's choice. A score is in hundredths for the team to
//! move, and near 30,000 for a forced win.

use std::fmt::{self, Display};

use anyhow::Context;
use nom::bytes::complete::is_not;
use nom::character::complete::{char, i32 as integer, one_of};
use nom::combinator::{all_consuming, map_res};
use nom::multi::many0;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::game::{History, Rules, Value};
use crate::octi::Variant;

pub struct Ply {
    pub score: Value,
    /// Whether the turn was not the search's choice, so that what followed says nothing of it.
    pub is_random: bool,
    pub turn: String,
}

pub struct PlayedGame {
    pub variant: Variant,
    pub plies: Vec<Ply>,
}

impl PlayedGame {
    /// Which of the variants of `game` this is.
    pub fn variant_among(&self, game: Variant) -> anyhow::Result<usize> {
        (game.with_any_modifiers().position(|known| known == self.variant))
            .with_context(|| format!("it is a game of {}, not of {game}", self.variant))
    }

    pub fn replay(&self) -> anyhow::Result<History<Variant>> {
        let mut history = History::new(self.variant, self.variant.start());
        for ply in &self.plies {
            history.play_text(&ply.turn)?;
        }
        Ok(history)
    }
}

impl Display for PlayedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.variant)?;
        for Ply { score, is_random, turn } in &self.plies {
            write!(f, " {score}{}{turn}", if *is_random { '?' } else { '=' })?;
        }
        writeln!(f)
    }
}

pub fn decode(bytes: &[u8]) -> anyhow::Result<Vec<PlayedGame>> {
    let parse = |text| all_consuming(many0(game)).parse(text).ok();
    let (_, games) = (str::from_utf8(bytes).ok().and_then(parse))
        .context("not a whole file of Octi self-play games")?;
    Ok(games)
}

fn game(text: &str) -> IResult<&str, PlayedGame> {
    let word = || is_not(" \n");
    let ply = (char(' '), integer, one_of("=?"), word().map(String::from))
        .map(|(_, score, mark, turn)| Ply { score, is_random: mark == '?', turn });
    terminated((map_res(word(), str::parse), many0(ply)), char('\n'))
        .map(|(variant, plies)| PlayedGame { variant, plies })
        .parse(text)
}
