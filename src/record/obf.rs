//! What follows a position in Edax's files: OBF's known answers, or the fields of an exported book.

use nom::Parser;
use nom::character::complete::{char, i32 as score, space0};
use nom::combinator::{eof, opt};
use nom::sequence::separated_pair;

use super::error::Cause;
use super::game_record::Answer;
use super::move_list::any_move;
use crate::engine::Game;
use crate::reversi::Move;
use crate::text::excerpt;

/// Edax pads its lists with `--:-127`.
const FILLER: i32 = -127;

/// Whether `text` has semicolons, and between them a move or a slip for one, then a colon.
pub fn has_answers(text: &str) -> bool {
    let mut turns = text.split(';').filter_map(|entry| Some(entry.split_once(':')?.0.trim()));
    text.contains(';') && turns.any(|turn| turn.len() <= 3 || turn.parse::<Move>().is_ok())
}

/// Whether `text` is like `,21,C5,-2`: a level, and the best move outside the book with its score.
pub fn is_book_leaf(text: &str) -> bool {
    let comma = || (space0, char(','), space0);
    (comma(), score, comma(), any_move, comma(), score, opt(comma()), eof)
        .parse(text.trim())
        .is_ok()
}

/// Reads `; G8:+18; H1:+12;`.
pub fn answers(game: &Game, list: &str) -> Result<Option<Answer>, Cause> {
    let mut moves = Vec::new();
    for entry in list.split(';').map(str::trim).filter(|entry| entry.contains(':')) {
        match separated_pair(any_move, (space0, char(':'), space0), score).parse(entry) {
            Ok(("", (_, FILLER))) => {}
            Ok(("", (turn, score))) if score.unsigned_abs() <= 100 => {
                if !game.legal_moves().map_err(Cause::malformed)?.contains(&turn.into()) {
                    let entry = excerpt(entry);
                    return Err(Cause::Malformed(format!("the answer {entry} is an illegal move")));
                }
                moves.push((turn.into(), score));
            }
            _ => return Err(Cause::unexpected(entry, "an answer such as G8:+18")),
        }
    }
    let best = moves.iter().map(|&(_, score)| score).max();
    Ok(best.map(|score| Answer { after: 0, score, moves }))
}
