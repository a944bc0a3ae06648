//! A reviewed game: each player's losses and worst moves, and the turning point.

use super::scale::Scale;
use super::verdict::Verdict;
use crate::engine::Variant;

/// How many of a player's worst moves are singled out.
pub const WORST_MOVES: usize = 3;

/// A judgement on each move of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game's variant.
    pub variant: Variant,
    /// In playing order. Passes have none.
    pub verdicts: Vec<Verdict>,
    /// The name of the last named opening that the game passed through.
    pub opening: Option<String>,
    /// The number of the first move that the book does not have, from a position that it reached.
    pub left_book: Option<usize>,
}

impl Review {
    /// The verdicts on one seat's moves.
    pub fn moves_of(&self, seat: usize) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(move |verdict| verdict.seat == seat)
    }

    /// The sum of a seat's losses, in the units of [`Verdict::loss`].
    pub fn total_loss(&self, seat: usize) -> i32 {
        self.moves_of(seat).map(Verdict::loss).sum()
    }

    /// The seat's three costliest moves, worst first, of those that are shown to be worse.
    pub fn worst(&self, seat: usize) -> Vec<&Verdict> {
        let mut moves: Vec<_> = self.moves_of(seat).filter(|it| it.is_shown_worse()).collect();
        moves.sort_by_key(|verdict| -verdict.loss());
        moves.truncate(WORST_MOVES);
        moves
    }

    /// The last move that lost at least a disc, or in Octi 5 points, and changed the likely result,
    /// if that is how the game then went.
    pub fn turning_point(&self) -> Option<&Verdict> {
        let (last, scale) = (self.verdicts.last()?, self.scale());
        let verdict = self.verdicts.iter().rfind(|it| {
            it.loss() >= scale.noise()
                && it.is_shown_worse()
                && scale.likely_result(it.best_score) != scale.likely_result(it.played_score)
        })?;
        let end = scale.likely_result(last.played_score);
        let end = if last.team() == verdict.team() { end } else { end.reverse() };
        (scale.likely_result(verdict.played_score) == end).then_some(verdict)
    }

    /// The turning point, or else the worst marked move.
    pub(super) fn critical_move(&self) -> Option<&Verdict> {
        let marked = self.verdicts.iter().filter(|verdict| verdict.fault().is_some());
        self.turning_point().or_else(|| marked.max_by_key(|verdict| verdict.loss()))
    }

    pub(crate) fn scale(&self) -> Scale {
        Scale::of(self.variant)
    }
}
