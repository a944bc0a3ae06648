//! The known answers that follow a position in OBF.

use nom::Parser;
use nom::character::complete::{char, i32 as score, space0};
use nom::sequence::separated_pair;

use crate::engine::Game;
use crate::record::{Answer, Cause};
use crate::reversi::Move;
use crate::text::excerpt;

/// Edax pads its lists with `--:-127`.
const FILLER: i32 = -127;

/// Reads `; G8:+18; H1:+12;`.
pub fn read(game: &Game, list: &str) -> Result<Option<Answer>, Cause> {
    if list.is_empty() {
        return Ok(None);
    }
    let legal = game.legal_moves().map_err(Cause::malformed)?;
    let mut moves = Vec::new();
    for entry in list.split(';').map(str::trim).filter(|entry| entry.contains(':')) {
        match separated_pair(Move::parser, (space0, char(':'), space0), score).parse(entry) {
            Ok(("", (_, FILLER))) => {}
            Ok(("", (turn, score))) if score.unsigned_abs() <= 100 => {
                if !legal.contains(&turn.into()) {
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
