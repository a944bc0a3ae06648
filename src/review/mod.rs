//! Whole-game analysis: every move beside the best, and where the game was decided.
//!
//! Values are backed up from the end of the game, so a played move's score is the next position's,
//! and the losses add up to the swing.
//!
//! ```
//! use octello::engine::{Control, Engine, Options};
//! use octello::record::Reader;
//! use octello::review::{self, Settings};
//!
//! // White is wiped out in nine moves.
//! let record = Reader::from_text("e6f4e3f6g5d6e7f5c5", None).next().ok_or("no game")??;
//! let mut engine = Engine::new(Options::default())?;
//! let mut settings = Settings::default();
//! settings.limits.depth = Some(4);
//! let review = review::examine(&mut engine, &record.game, &settings, &Control::new(), |_done| {});
//!
//! let worst = review.worst(1)[0];
//! println!("{}. {} was bad, and {} was best", worst.number, worst.played, worst.best);
//! assert!(review.total_loss(1) > review.total_loss(0));
//! assert!(review.to_html(&record).starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod examine;
mod page;
pub(crate) mod picture;
mod scale;
mod sheet;
pub(crate) mod summary;
pub(crate) mod words;

pub(crate) use examine::{GAME_TIME, are_twins};
pub use examine::{Settings, examine};
pub(crate) use scale::Scale;

use crate::engine::{Move, Variant};
use crate::game::{Score, Team};

/// How many of a player's worst moves are singled out.
const WORST_MOVES: usize = 3;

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
    /// How deep the position was searched, in turns.
    pub depth: u32,
    /// Whether both scores are proved.
    pub is_exact: bool,
    /// Whether the played move is in the book, which then gives its loss.
    pub is_book: bool,
    pub(crate) scale: Scale,
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fault {
    /// It loses 2 discs or more; in Octi, 10 points of the chance of winning.
    Inaccuracy,
    /// It loses 4 discs, or 20 points.
    Mistake,
    /// It loses 8 discs, or 30 points.
    Blunder,
}

impl Fault {
    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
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
        faults.find(|&fault| self.loss() >= self.scale.least_loss(fault))
    }

    /// The team that played the move.
    pub fn team(&self) -> Team {
        Team::of_seat(self.seat)
    }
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

    /// The seat's three costliest moves, worst first.
    pub fn worst(&self, seat: usize) -> Vec<&Verdict> {
        let mut moves: Vec<_> = self.moves_of(seat).filter(|it| it.loss() > 0).collect();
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
                && scale.likely_result(it.best_score) != scale.likely_result(it.played_score)
        })?;
        let end = scale.likely_result(last.played_score);
        let end = if last.team() == verdict.team() { end } else { end.reverse() };
        (scale.likely_result(verdict.played_score) == end).then_some(verdict)
    }

    /// The turning point, or else the worst marked move.
    fn critical_move(&self) -> Option<&Verdict> {
        let marked = self.verdicts.iter().filter(|verdict| verdict.fault().is_some());
        self.turning_point().or_else(|| marked.max_by_key(|verdict| verdict.loss()))
    }

    pub(crate) fn scale(&self) -> Scale {
        Scale::of(self.variant)
    }
}
