//! Which moves people find natural on the 8x8 board, learnt from tournament games.
//!
//! A move has some features, each with a weight. Their sum is the logarithm of its odds of being
//! played. It takes no search and no evaluation, so it falls into the traps that people do.

mod features;

pub use self::features::{FEATURE_COUNT, Features};
use super::size::{Eight, Size};
use super::{BoardSize, Move, Position};

/// Weights and log-odds are in these parts of a natural logarithm.
pub const UNIT: i32 = 32;

/// A signed byte for each feature. `octello train natural` writes it.
static WEIGHTS: &[u8; FEATURE_COUNT] = include_bytes!("natural.model");

/// The log-odds that a person plays a legal move. Only their differences in one position matter.
/// There are none for a pass, or on another board.
pub fn log_odds(position: &Position, turn: Move) -> Option<i32> {
    let square = match turn {
        Move::Place(square) if position.variant().size == BoardSize::Eight => square,
        Move::Place(_) | Move::Pass => return None,
    };
    let features = Features::of(position.board(), square.index(Eight::STRIDE));
    Some(features.indices.iter().map(|&it| i32::from(WEIGHTS[it as usize].cast_signed())).sum())
}

/// Each move with the chance that a person plays it.
pub fn chances(position: &Position) -> Vec<(Move, f64)> {
    let odds =
        |turn| Some((turn, libm::exp(f64::from(log_odds(position, turn)?) / f64::from(UNIT))));
    let odds: Vec<_> = position.legal_moves().into_iter().filter_map(odds).collect();
    let total: f64 = odds.iter().map(|&(_, odds)| odds).sum();
    odds.into_iter().map(|(turn, odds)| (turn, odds / total)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::reversi::{Symmetry, Variant};

    fn after(moves: &str) -> Position {
        let play = |position: Position, turn: &str| position.play(turn.parse().unwrap()).unwrap();
        moves.split(' ').fold(Variant::default().start(), play)
    }

    #[test]
    fn an_early_x_square_is_the_least_natural_move() {
        let chances = chances(&after("f5 f6 e6 f4"));
        let (turn, chance) = chances.iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        assert_eq!(turn.to_string(), "g7");
        assert!(*chance < 0.01, "{chance}");
    }

    #[test]
    fn a_move_is_as_natural_as_its_images() {
        let position = after("f5 f6 e6 f4 g7 e7 d8");
        for (symmetry, turn) in Symmetry::all()
            .flat_map(|it| position.legal_moves().into_iter().map(move |turn| (it, turn)))
        {
            let image = symmetry.of_move(turn, BoardSize::Eight);
            assert_eq!(log_odds(&position.transformed(symmetry), image), log_odds(&position, turn));
        }
    }
}
