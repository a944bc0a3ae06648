//! Whole-game analysis, and pictures of positions and games.

mod examine;
pub mod picture;
mod words;

pub use examine::examine;
pub use words::{amount, heading, occasion, player, score_text, square_value, title};

use crate::engine::{Move, Variant};
use crate::game::{Score, Team};

/// How many of a player's worst moves are singled out.
const WORST_MOVES: usize = 3;
/// In Octi no advantage counts for more than this, not even a forced win, so that one missed
/// win does not drown every other loss.
const DECISIVE: i32 = 2000;

/// A judgement on each move of a game, in playing order. Passes have none.
pub struct Review {
    pub variant: Variant,
    pub verdicts: Vec<Verdict>,
}

/// One move beside the best. Scores are for the team that played it.
pub struct Verdict {
    /// From 1, not counting passes.
    pub number: usize,
    pub seat: usize,
    pub played: Move,
    pub played_score: Score,
    pub best: Move,
    pub best_score: Score,
    /// Whether both scores are proved.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Fault {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

impl Verdict {
    /// What the move gave away, in hundredths.
    pub fn loss(&self) -> i32 {
        self.worth(self.best_score) - self.worth(self.played_score)
    }

    /// A score of this move's game on the scale of losses.
    pub fn worth(&self, score: Score) -> i32 {
        match self.played {
            Move::Reversi(_) => score.value(),
            Move::Octi(_) => score.value().clamp(-DECISIVE, DECISIVE),
        }
    }

    pub fn fault(&self) -> Option<Fault> {
        match self.loss() {
            800.. => Some(Fault::Blunder),
            400.. => Some(Fault::Mistake),
            200.. => Some(Fault::Inaccuracy),
            _ => None,
        }
    }

    pub fn team(&self) -> Team {
        Team::of_seat(self.seat)
    }
}

impl Review {
    pub fn moves_of(&self, seat: usize) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(move |verdict| verdict.seat == seat)
    }

    pub fn total_loss(&self, seat: usize) -> i32 {
        self.moves_of(seat).map(Verdict::loss).sum()
    }

    /// The seat's costliest moves, worst first.
    pub fn worst(&self, seat: usize) -> Vec<&Verdict> {
        let mut moves: Vec<_> = self.moves_of(seat).filter(|it| it.loss() > 0).collect();
        moves.sort_by_key(|verdict| -verdict.loss());
        moves.truncate(WORST_MOVES);
        moves
    }

    /// The losing team's last move from a position in which it was not behind.
    pub fn turning_point(&self) -> Option<&Verdict> {
        let last = self.verdicts.last().filter(|last| last.played_score.value() != 0)?;
        let loser = if last.played_score.value() < 0 { last.team() } else { !last.team() };
        let mut moves = self.verdicts.iter().rev().filter(|verdict| verdict.team() == loser);
        moves.find(|verdict| verdict.best_score.value() >= 0)
    }
}
