//! The file of self-play games: three bytes a move.
//!
//! A file is `OCTG`, a version byte and the board's width, then games. A game is a byte for its
//! opening (1 for an empty centre), a byte for its length, then its moves. A move is a byte (ten
//! times the row plus the column, or 127 for a pass, plus 128 if it was not the search's choice)
//! and the little-endian score before it, which is `i16::MIN` if there was no search.

use anyhow::{Context, bail};
use nom::bytes::complete::tag;
use nom::combinator::{all_consuming, map_opt};
use nom::multi::{length_count, many0};
use nom::number::complete::{le_i16, u8 as byte};
use nom::{IResult, Parser};

use crate::reversi::{BoardSize, Move, Opening, Square};

const MAGIC: &[u8] = b"OCTG\x01";
const PASS: u8 = 127;
const RANDOM: u8 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub played: Move,
    /// Whether the move was not the search's choice, so that what followed says nothing of it.
    pub is_random: bool,
    /// The search's score for the mover, in hundredths of a disc.
    pub score: Option<i16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    pub opening: Opening,
    pub plies: Vec<Ply>,
}

pub fn encode(size: BoardSize, games: &[PlayedGame]) -> Vec<u8> {
    let mut bytes = [MAGIC, &[size.width()]].concat();
    for game in games {
        bytes.extend([u8::from(game.opening == Opening::EmptyCentre), game.plies.len() as u8]);
        for ply in &game.plies {
            let square = match ply.played {
                Move::Place(square) => 10 * square.row() + square.column(),
                Move::Pass => PASS,
            };
            bytes.push(square | if ply.is_random { RANDOM } else { 0 });
            bytes.extend(ply.score.unwrap_or(i16::MIN).to_le_bytes());
        }
    }
    bytes
}

pub fn decode(size: BoardSize, bytes: &[u8]) -> anyhow::Result<Vec<PlayedGame>> {
    let parsed = all_consuming((tag(MAGIC), byte, many0(game))).parse(bytes);
    let (_, (_, width, games)) = parsed.ok().context("not a whole file of self-play games")?;
    if width != size.width() {
        bail!("its games are on a {width}x{width} board, not {0}x{0}", size.width());
    }
    Ok(games)
}

fn game(bytes: &[u8]) -> IResult<&[u8], PlayedGame> {
    let opening = byte.map(|flag| if flag == 1 { Opening::EmptyCentre } else { Opening::Crossed });
    let ply = map_opt((byte, le_i16), |(code, score)| {
        let played = match code & !RANDOM {
            PASS => Move::Pass,
            square => Move::Place(Square::new(square % 10, square / 10)?),
        };
        Some(Ply { played, is_random: code >= RANDOM, score: (score != i16::MIN).then_some(score) })
    });
    (opening, length_count(byte, ply))
        .map(|(opening, plies)| PlayedGame { opening, plies })
        .parse(bytes)
}
