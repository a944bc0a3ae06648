//! The judgement on one move, and the evidence that it needs.

use super::scale::{Fault, Scale};
use crate::engine::Move;
use crate::game::{Score, Team};

/// One move beside the best. Scores are for the team that played it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// From 1, not counting passes.
    pub number: usize,
    /// How many moves came before it, passes included.
    pub ply: usize,
    /// The seat that played it, counting from 0 in playing order.
    pub seat: usize,
    /// The move that was played.
    pub played: Move,
    /// The value of the position that it led to.
    pub played_score: Score,
    /// The best move found. It is the played one unless another scores more.
    pub best: Move,
    /// The value of the position before the move.
    pub best_score: Score,
    /// The best play, starting with `best`.
    pub line: Vec<Move>,
    /// How deep the position was searched, in turns. Where a forced result is set against a much
    /// different estimate, it is how far the estimated move is proved to have no such result.
    pub depth: u32,
    /// Whether both scores are proved.
    pub is_exact: bool,
    /// Whether the played move is in the book, which then gives its loss.
    pub is_book: bool,
    /// In Octi, what is wrong with a move that is shown to be worse, where the search's lines show
    /// it. It follows "it", as in `allows e6-e4x, which captures 1 pod on e5`.
    pub reason: Option<String>,
    /// In Octi, the best move in words, if the played one is shown to be worse.
    pub best_in_words: Option<String>,
    /// The best play after the played move, starting with that move.
    pub(super) refutation: Vec<Move>,
    /// The loss that the book's error could account for.
    pub(super) margin: i32,
    pub(crate) scale: Scale,
}

impl Verdict {
    /// What the move gave away, in hundredths: of a disc in Reversi, and in Octi of a percentage
    /// point of the chance of winning.
    pub fn loss(&self) -> i32 {
        self.scale.lead(self.best_score) - self.scale.lead(self.played_score)
    }

    /// How bad the move is, if it is bad enough to mark.
    pub fn fault(&self) -> Option<Fault> {
        let mut faults = [Fault::Blunder, Fault::Mistake, Fault::Inaccuracy].into_iter();
        faults.find(|&fault| self.is_shown_worse() && self.loss() >= self.scale.least_loss(fault))
    }

    /// Whether there is evidence that the move is worse than the best.
    pub(crate) fn is_shown_worse(&self) -> bool {
        match self.scale {
            Scale::Discs => self.loss() > self.margin,
            // An estimate often trails a forced result only because its search ended sooner.
            Scale::Chances if self.lacks_proof() => {
                self.loss() >= self.scale.least_loss(Fault::Blunder)
            }
            Scale::Chances => self.loss() >= self.scale.noise(),
        }
    }

    /// The turns to a forced result that only one of the two moves is known to have, if the
    /// difference matters. It is positive for the best move's win, and negative for the played
    /// move's loss.
    pub(super) fn unmatched_result(&self) -> Option<i32> {
        match (self.best_score, self.played_score) {
            (Score::Mate(turns), Score::Centi(_)) | (Score::Centi(_), Score::Mate(turns)) => {
                (!self.is_exact && self.loss() >= self.scale.noise()).then_some(turns)
            }
            _ => None,
        }
    }

    /// Whether the estimated move may yet have the other's forced result, and as soon.
    pub(super) fn lacks_proof(&self) -> bool {
        self.unmatched_result().is_some_and(|turns| self.depth < turns.unsigned_abs())
    }

    /// The team that played the move.
    pub fn team(&self) -> Team {
        Team::of_seat(self.seat)
    }
}
