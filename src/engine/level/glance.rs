//! What a move seems worth to a beginner, who counts what it gains and looks at no reply.

use crate::engine::{Game, Move};
use crate::game::{Rules, Team};
use crate::octi::{self, Square};

/// A captured pod is worth this many steps.
const CAPTURE: i32 = 3;
/// The steps from a base to the nearest enemy base, so that entering a pod gains nothing.
const BASES_APART: i32 = 4;

/// In hundredths of a disc flipped, or of a step towards an enemy base.
pub fn glance(game: &Game, turn: &Move) -> i32 {
    let gain = match (game, turn) {
        (Game::Reversi(history), &Move::Reversi(turn)) => {
            history.position().flips(turn).map_or(0, |flips| flips.len() as i32)
        }
        (Game::Octi(history), Move::Octi(turn)) => {
            let (rules, position) = (*history.rules(), history.position());
            rules.play(position, turn).map_or(0, |after| progress(rules, &after, game.team()))
        }
        (Game::Reversi(_) | Game::Octi(_), _) => 0,
    };
    100 * gain
}

/// How far a team's pods have advanced, and its lead in captures.
fn progress(rules: octi::Variant, position: &octi::Position, team: Team) -> i32 {
    let is_own = |seat| Team::of_seat(seat) == team;
    let goals = rules.bases_of(|seat| !is_own(seat));
    let advance = |from: Square| {
        let steps =
            |to: &Square| to.row().abs_diff(from.row()).max(to.column().abs_diff(from.column()));
        goals.iter().map(steps).min().map_or(0, |steps| BASES_APART - steps as i32)
    };
    let pods = position.pods().filter(|pod| is_own(pod.seat())).map(|pod| advance(pod.square()));
    let captures = position.hands().iter().enumerate().map(|(seat, hand)| {
        i32::from(hand.captured) * if is_own(seat) { -CAPTURE } else { CAPTURE }
    });
    pods.chain(captures).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn favourite(variant: &str, moves: &str) -> String {
        let mut game = Game::new(variant.parse().unwrap());
        moves.split(' ').for_each(|turn| game.play_text(turn).unwrap());
        let moves = game.legal_moves().unwrap();
        moves.iter().max_by_key(|turn| glance(&game, turn)).unwrap().to_string()
    }

    #[test]
    fn a_beginner_advances_and_captures() {
        assert_eq!(favourite("octi-kids", "b2+n e6+s"), "b2-b3");
        assert_eq!(favourite("octi-kids", "b2+n b6+s b2-b3 b6-b5 c2+n b5-b4"), "b3-b5x");
    }
}
