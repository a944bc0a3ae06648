//! What a search has found.

use std::time::Duration;

use crate::game::Score;

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// From a search that stopped short of the end of the game.
    Estimate,
    /// From a search to the end that skipped moves, each skip right with about this percent chance.
    Selective(u8),
    /// From a proof that is unfinished, or that ended outside its window. The true score lies
    /// within these bounds, and may equal them.
    Bounded {
        /// The score is no less.
        lower: Score,
        /// The score is no more.
        upper: Score,
    },
    /// Win, draw or loss is proved, and is the sign of the score.
    Outcome,
    /// Proved: a solved Reversi score, or a forced result in Octi.
    Exact,
}

/// One move's score, and the play that leads to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M> {
    /// For the team to move.
    pub score: Score,
    /// How far the score can be trusted.
    pub certainty: Certainty,
    /// The depth searched, in turns.
    pub depth: u32,
    /// The principal variation, passes included. A limit can cut it down to one move. It is empty
    /// only where there is no move to play.
    pub moves: Vec<M>,
}

impl<M> Line<M> {
    pub(crate) fn new(score: Score, certainty: Certainty, depth: u32, moves: Vec<M>) -> Self {
        Self { score, certainty, depth, moves }
    }
}

pub(super) fn sort_best_first<M>(lines: &mut [Line<M>]) {
    lines.sort_by_key(|line| std::cmp::Reverse(line.score));
}

/// The state of a search, or its result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The lines, best first. There is always one; in a finished game it holds just the result.
    pub lines: Vec<Line<M>>,
    /// The furthest that any line was followed, in turns.
    pub selective_depth: u32,
    /// The nodes visited by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How full the table is, in thousandths.
    pub hash_full: u32,
}

impl<M> Report<M> {
    /// For a line that was put together from several searches.
    pub(crate) fn of(line: Line<M>, nodes: u64, elapsed: Duration) -> Self {
        Self { selective_depth: line.depth, lines: vec![line], nodes, elapsed, hash_full: 0 }
    }

    /// The best line.
    pub fn best(&self) -> &Line<M> {
        &self.lines[0]
    }

    /// The move to play, unless the game is over or no move in the limits' `only` is legal.
    pub fn best_move(&self) -> Option<&M> {
        self.best().moves.first()
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }

    /// Makes every proved line a [`Certainty::Outcome`]. A proof of the outcome alone may give the
    /// score too, as of a wipe-out or a finished game, and then its lines would not compare.
    pub fn keep_outcomes_only(&mut self) {
        for line in self.lines.iter_mut().filter(|line| line.certainty == Certainty::Exact) {
            line.certainty = Certainty::Outcome;
        }
    }

    pub(crate) fn convert<N>(self, convert: impl Fn(M) -> N) -> Report<N> {
        let Self { lines, selective_depth, nodes, elapsed, hash_full } = self;
        let line = |Line { score, certainty, depth, moves }: Line<M>| Line {
            score,
            certainty,
            depth,
            moves: moves.into_iter().map(&convert).collect(),
        };
        let lines = lines.into_iter().map(line).collect();
        Report { lines, selective_depth, nodes, elapsed, hash_full }
    }
}
