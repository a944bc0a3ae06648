//! Random openings that are distinct and roughly balanced.

use std::collections::HashSet;

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::balance::{Balance, Judge};
use crate::engine::{Game, Position, Variant};
use crate::reversi;

const RANDOM_TURNS: usize = 8;
/// The moves that fill the centre, in the variants that begin with it empty.
const PLACEMENTS: usize = 4;
/// After this many unbalanced openings in a row, the lead allowed grows for one opening.
const MAX_MISSES: i32 = 40;
/// After this many repeats in a row, openings of the usual length grow by a turn.
const MAX_REPEATS: usize = 40;
/// After this many, openings of a given length have run out.
const MAX_REPEATS_AT_FIXED_LENGTH: usize = 400;

/// How openings are chosen.
pub struct Recipe {
    /// A new game under the match's rules.
    pub start: Game,
    /// The length of a generated opening, and the most that is kept of a file's game.
    pub plies: Option<usize>,
    /// It makes generated openings, and shuffles those of a file.
    pub seed: Option<u64>,
}

pub struct Generator {
    start: Game,
    random: StdRng,
    judge: Judge,
    turns: usize,
    is_fixed_length: bool,
    seen: HashSet<Position>,
}

impl Generator {
    pub fn new(recipe: &Recipe, balance: Balance) -> Result<Self> {
        let placements = match recipe.start.variant() {
            Variant::Reversi(rules) if rules.opening != reversi::Opening::Crossed => PLACEMENTS,
            Variant::Reversi(_) | Variant::Octi(_) => 0,
        };
        Ok(Self {
            start: recipe.start.clone(),
            random: StdRng::seed_from_u64(recipe.seed.unwrap_or(0)),
            judge: Judge::new(balance)?,
            turns: recipe.plies.unwrap_or(placements + RANDOM_TURNS),
            is_fixed_length: recipe.plies.is_some(),
            seen: HashSet::new(),
        })
    }

    fn unseen_game(&mut self) -> Option<Game> {
        let tries = if self.is_fixed_length { MAX_REPEATS_AT_FIXED_LENGTH } else { MAX_REPEATS };
        loop {
            let found = (0..tries)
                .find_map(|_| self.random_game().filter(|game| self.seen.insert(identity(game))));
            if found.is_some() || self.is_fixed_length {
                return found;
            }
            self.turns += 1;
        }
    }

    fn random_game(&mut self) -> Option<Game> {
        let mut game = self.start.clone();
        for _ in 0..self.turns {
            let moves = game.legal_moves().ok()?;
            game.play(moves.choose(&mut self.random)?).ok()?;
        }
        game.outcome().is_none().then_some(game)
    }
}

impl Iterator for Generator {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        // If there are only a few openings and none is balanced, a match still needs one.
        let is_first = self.seen.is_empty();
        let (mut rejected, mut misses) = (None, 0);
        while let Some(game) = self.unseen_game() {
            let allowed = self.judge.balance.lead.max(1).saturating_mul(1 + misses / MAX_MISSES);
            if self.judge.lead(&game) <= allowed {
                return Some(game);
            }
            (rejected, misses) = (Some(game), misses + 1);
        }
        rejected.filter(|_| is_first)
    }
}

/// The same for a position and, in Reversi, for its rotations and reflections.
pub fn identity(game: &Game) -> Position {
    game.position().canonical()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn openings(variant: &str, seed: u64) -> Vec<Game> {
        let variant = variant.parse().unwrap();
        let recipe = Recipe { start: Game::new(variant), plies: None, seed: Some(seed) };
        Generator::new(&recipe, Balance::usual(variant)).unwrap().take(6).collect()
    }

    #[test]
    fn a_seed_fixes_distinct_openings() {
        for variant in ["othello-6", "reversi", "octi-kids"] {
            let positions = |seed| openings(variant, seed).iter().map(identity).collect::<Vec<_>>();
            let first = positions(1);
            assert_eq!(first, positions(1));
            assert_ne!(first, positions(2));
            assert_eq!(first.iter().collect::<HashSet<_>>().len(), first.len());
        }
    }

    #[test]
    fn reflections_are_one_opening() {
        let after = |moves: [&str; 2]| {
            let mut game = Game::default();
            for turn in moves {
                game.play_text(turn).unwrap();
            }
            identity(&game)
        };
        for reflection in [["e6", "f4"], ["d3", "c5"], ["c4", "e3"]] {
            assert_eq!(after(reflection), after(["f5", "d6"]));
        }
        assert_ne!(after(["f5", "f6"]), after(["f5", "d6"]));
    }
}
