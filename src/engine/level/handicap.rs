//! What holds each level back.

use super::glance::glance;
use crate::engine::{Game, Line, Move, Variant};
use crate::reversi::{BoardSize, natural};

/// A lapse makes mistakes seem this many natural logarithms more natural. Since that is finite, an
/// obvious move is still played.
const TEMPTATION: i32 = 6;

/// Scores and losses are in hundredths.
pub struct Handicap {
    pub depth: u32,
    pub nodes: u64,
    /// How many of the best moves it chooses among.
    pub lines: usize,
    /// The most that chance adds to a move's worth.
    noise: i32,
    /// The percentage of its moves that are lapses.
    pub lapses: u32,
    habit: Habit,
}

/// What draws a level to its mistakes.
enum Habit {
    /// A lapse is a choice at a glance, with this noise.
    Glance { noise: i32 },
    /// The model of people's moves. A move gains `pull` by being e times as natural, and a lapse
    /// tempts the level to the moves that lose `lapse_loss`.
    Natural { pull: i32, lapse_loss: i32 },
}

const fn handicap(depth: u32, nodes: u64, lines: usize, noise: i32, lapses: u32) -> Handicap {
    Handicap { depth, nodes, lines, noise, lapses, habit: Habit::Glance { noise: 250 } }
}

// Each row is depth, nodes, lines, noise and lapses.
const EIGHT_BY_EIGHT: [Handicap; 9] = [
    handicap(2, 20_000, 64, 16_000, 100).natural(500, 1400),
    handicap(4, 20_000, 64, 2000, 95).natural(600, 400),
    handicap(4, 20_000, 64, 600, 70).natural(600, 200),
    handicap(4, 20_000, 64, 600, 30).natural(600, 200),
    handicap(4, 20_000, 64, 600, 0).natural(650, 0),
    handicap(4, 20_000, 6, 200, 0).natural(140, 0),
    handicap(6, 12_000, 3, 130, 0).natural(55, 0),
    handicap(10, 25_000, 2, 50, 0).natural(20, 0),
    handicap(20, 100_000, 1, 0, 0),
];

const OTHER_BOARDS: [Handicap; 9] = [
    handicap(1, 10_000, 64, 4000, 85),
    handicap(1, 10_000, 64, 2800, 40),
    handicap(1, 10_000, 64, 1800, 16),
    handicap(2, 10_000, 64, 1200, 6),
    handicap(3, 10_000, 8, 800, 0),
    handicap(4, 10_000, 6, 450, 0),
    handicap(6, 12_000, 3, 200, 0),
    handicap(10, 25_000, 2, 50, 0),
    handicap(20, 100_000, 1, 0, 0),
];

const OCTI: [Handicap; 9] = [
    handicap(1, 10_000, 64, 600, 100).glancing(1200),
    handicap(1, 10_000, 64, 400, 57).glancing(500),
    handicap(1, 10_000, 48, 200, 17).glancing(500),
    handicap(2, 10_000, 24, 150, 12).glancing(500),
    handicap(2, 10_000, 8, 60, 0),
    handicap(3, 10_000, 8, 90, 2).glancing(500),
    handicap(4, 10_000, 3, 35, 0),
    handicap(20, 12_000, 1, 0, 0),
    handicap(20, 80_000, 1, 0, 0),
];

/// Levels 1 to 9.
pub fn ladder(variant: Variant) -> &'static [Handicap; 9] {
    match variant {
        Variant::Reversi(rules) if rules.size == BoardSize::Eight => &EIGHT_BY_EIGHT,
        Variant::Reversi(_) => &OTHER_BOARDS,
        Variant::Octi(_) => &OCTI,
    }
}

impl Handicap {
    const fn natural(self, pull: i32, lapse_loss: i32) -> Self {
        Self { habit: Habit::Natural { pull, lapse_loss }, ..self }
    }

    const fn glancing(self, noise: i32) -> Self {
        Self { habit: Habit::Glance { noise }, ..self }
    }

    /// What the level thinks that each of a search's lines is worth, and the noise to add to that.
    pub fn worths(&self, game: &Game, lines: &[Line], is_lapse: bool) -> (Vec<i32>, i32) {
        let best = lines[0].score.value();
        let worth = |line: &Line| {
            let (score, turn) = (line.score.value(), line.moves.first());
            match self.habit {
                Habit::Natural { pull, lapse_loss } => {
                    let appeal = turn.and_then(|turn| log_odds(game, turn)).unwrap_or(0);
                    let is_tempting = is_lapse && best - score >= lapse_loss;
                    let temptation = if is_tempting { TEMPTATION * natural::UNIT } else { 0 };
                    score + pull * (appeal + temptation) / natural::UNIT
                }
                Habit::Glance { .. } if is_lapse => turn.map_or(0, |turn| glance(game, turn)),
                Habit::Glance { .. } => score,
            }
        };
        let noise = match self.habit {
            Habit::Glance { noise } if is_lapse => noise,
            Habit::Glance { .. } | Habit::Natural { .. } => self.noise,
        };
        (lines.iter().take(self.lines).map(worth).collect(), noise)
    }
}

fn log_odds(game: &Game, turn: &Move) -> Option<i32> {
    match (game, turn) {
        (Game::Reversi(history), &Move::Reversi(turn)) => {
            natural::log_odds(history.position(), turn)
        }
        (Game::Reversi(_) | Game::Octi(_), _) => None,
    }
}
