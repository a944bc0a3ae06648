//! Random openings that are distinct and roughly balanced.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::engine::{Control, Engine, Game, Limits, Options, OptionsError, Variant};
use crate::game::Score;
use crate::reversi;

const RANDOM_TURNS: usize = 8;
/// The moves that fill the centre, in the variants that begin with it empty.
const PLACEMENTS: usize = 4;
/// The search that judges an opening. A node limit gives the same openings on every machine.
const NODES: u64 = 4_000;
/// The largest lead that counts as balanced: two discs, or one prong.
const REVERSI_LEAD: i32 = 200;
const OCTI_LEAD: i32 = 100;
/// After this many repeats in a row, openings grow by a turn. After this many misses of any
/// kind, the lead allowed grows for one opening. So the supply never runs out.
const PATIENCE: i32 = 40;

pub struct Generator {
    variant: Variant,
    random: StdRng,
    judge: Engine,
    turns: usize,
    balanced_lead: i32,
    seen: HashSet<String>,
}

impl Generator {
    pub fn new(variant: Variant, seed: u64) -> Result<Self, OptionsError> {
        let (turns, balanced_lead) = match variant {
            Variant::Reversi(rules) if rules.opening == reversi::Opening::EmptyCentre => {
                (PLACEMENTS + RANDOM_TURNS, REVERSI_LEAD)
            }
            Variant::Reversi(_) => (RANDOM_TURNS, REVERSI_LEAD),
            Variant::Octi(_) => (RANDOM_TURNS, OCTI_LEAD),
        };
        let judge = Engine::new(Options { hash_mb: 1, ..Options::default() })?;
        let random = StdRng::seed_from_u64(seed);
        Ok(Self { variant, random, judge, turns, balanced_lead, seen: HashSet::new() })
    }

    pub fn next_opening(&mut self) -> Game {
        let mut misses = 0;
        loop {
            let game = self.unseen_game();
            let allowed = self.balanced_lead * (1 + misses / PATIENCE);
            self.judge.new_game();
            let limits = Limits { nodes: Some(NODES), ..Limits::default() };
            match self.judge.search(&game, &limits, &Control::new(), |_| {}).best().score {
                Score::Centi(lead) if lead.abs() <= allowed => return game,
                _ => misses += 1,
            }
        }
    }

    fn unseen_game(&mut self) -> Game {
        loop {
            for _ in 0..PATIENCE {
                let game = self.random_game().filter(|game| self.seen.insert(identity(game)));
                if let Some(game) = game {
                    return game;
                }
            }
            self.turns += 1;
        }
    }

    fn random_game(&mut self) -> Option<Game> {
        let mut game = Game::new(self.variant);
        for _ in 0..self.turns {
            let moves = game.legal_moves().ok()?;
            game.play(moves.choose(&mut self.random)?).ok()?;
        }
        game.outcome().is_none().then_some(game)
    }
}

/// The same text for a position and, in Reversi, for its rotations and reflections.
fn identity(game: &Game) -> String {
    let position = game.position();
    let Variant::Reversi(rules) = game.variant() else { return position };
    let width = usize::from(rules.size.width());
    let (board, mover) = position.split_at(width * width);
    let image = |symmetry: u8| -> String {
        let mirror = |line, bit| if symmetry & bit == 0 { line } else { width - 1 - line };
        let square = |index: usize| {
            let (row, column) = (mirror(index / width, 1), mirror(index % width, 2));
            if symmetry & 4 == 0 { row * width + column } else { column * width + row }
        };
        (0..board.len()).map(|index| char::from(board.as_bytes()[square(index)])).collect()
    };
    (0..8).map(image).min().unwrap_or_default() + mover
}

#[cfg(test)]
mod tests {
    use super::*;

    fn openings(variant: &str, seed: u64) -> Vec<Game> {
        let mut generator = Generator::new(variant.parse().unwrap(), seed).unwrap();
        (0..6).map(|_| generator.next_opening()).collect()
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
        for twin in [["e6", "f4"], ["d3", "c5"], ["c4", "e3"]] {
            assert_eq!(after(twin), after(["f5", "d6"]));
        }
        assert_ne!(after(["f5", "f6"]), after(["f5", "d6"]));
    }
}
