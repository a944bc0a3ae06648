//! Knowing a position however a game came to it, and in Reversi however the board is turned.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::engine::{Game, Move, Position};
use crate::game::Rules;
use crate::record::position_at;
use crate::reversi::Symmetry;

/// A hash that is the same for a position's images. It is not for storing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    pub fn of(position: &Position) -> Self {
        let mut hasher = DefaultHasher::new();
        match position {
            Position::Reversi(position) => position.canonical().0.hash(&mut hasher),
            Position::Octi { variant, position } => {
                // This leaves out the house draws, and the count of quiet turns.
                let rules = variant.with_house_draws(true);
                (rules, rules.repetition_key(position)).hash(&mut hasher);
            }
        }
        Self(hasher.finish())
    }

    /// That of the position after `ply` moves of `game`, passes included.
    pub fn at(game: &Game, ply: usize) -> Self {
        Self::of(&position_at(game, ply))
    }
}

/// How many moves, passes included, first bring `game` to `wanted`.
pub fn ply_of(game: &Game, wanted: &Position) -> Option<usize> {
    let could_be = |&ply: &usize| match (position_at(game, ply), wanted) {
        (Position::Reversi(position), Position::Reversi(it)) => position.empties() == it.empties(),
        (Position::Octi { .. }, Position::Octi { .. }) => true,
        (Position::Reversi(_) | Position::Octi { .. }, _) => false,
    };
    let key = Key::of(wanted);
    (0..=game.ply()).filter(could_be).find(|&ply| Key::at(game, ply) == key)
}

/// A move in the position `from`, as it is played in that position's image `to`.
pub fn image(turn: &Move, from: &Position, to: &Position) -> Move {
    match (turn, from, to) {
        (&Move::Reversi(turn), Position::Reversi(from), Position::Reversi(to)) => {
            let symmetry = Symmetry::all().find(|&it| from.transformed(it) == *to);
            symmetry.map_or(turn, |it| it.of_move(turn, to.variant().size)).into()
        }
        (Move::Reversi(_) | Move::Octi(_), ..) => turn.clone(),
    }
}

/// `game` after any forced passes, which are nobody's choice.
pub fn past_passes(mut game: Game) -> Game {
    while let Some(pass) = game.forced_pass()
        && game.play(&pass).is_ok()
    {}
    game
}

/// `game` after a move that is known to be legal there.
pub fn after(game: &Game, turn: &Move) -> Game {
    let mut game = game.clone();
    let _ = game.play(turn);
    game
}
