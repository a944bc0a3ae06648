//! What a search is asked to do, and when it must end.

use std::time::Duration;

/// The deepest that a search goes, in turns.
pub const MAX_DEPTH: u32 = 120;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// How many moves the time left must last for, if not the whole game.
    pub moves_to_go: Option<u32>,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The best move that can be found within the limits.
    #[default]
    Play,
    /// The minimax value of the evaluation at the depth limit, with nothing pruned or extended.
    FullWidth,
    /// A proof: the exact score in Reversi, the shortest forced win within the depth in Octi.
    Solve,
    /// A proof of win, draw or loss only.
    SolveOutcome,
    /// In Reversi, a proof that the score is at most `low`, at least `high`, or what it is between.
    /// Outside the window the result is [`Bounded`](super::Certainty::Bounded).
    SolveWindow {
        /// In discs.
        low: i16,
        /// In discs, and above `low`.
        high: i16,
    },
    /// [`Self::Play`] for training, which prunes as if in a hurry, and at the first depths too.
    #[cfg(feature = "train")]
    #[doc(hidden)]
    Practice,
}

/// The limits of one search, for any type of move.
#[derive(Clone, Debug)]
pub struct Limits<M> {
    /// The depth in turns. Zero asks for the static evaluation, with any legal move.
    pub depth: Option<u32>,
    /// The number of nodes.
    pub nodes: Option<u64>,
    /// The time to search for.
    pub move_time: Option<Duration>,
    /// The clock to take a share of.
    pub clock: Option<Clock>,
    /// How many of the best moves to score. At least one is.
    pub lines: usize,
    /// If not empty, only these moves are considered. Illegal ones are left out, and if all are
    /// illegal the report has no move.
    pub only: Vec<M>,
    /// What the search is for.
    pub goal: Goal,
    /// Whether Reversi's solver counts every position down to the last empty square, as Edax does.
    /// That is slower. Otherwise the last three empties are one node.
    pub counts_all_nodes: bool,
}

impl<M> Default for Limits<M> {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            move_time: None,
            clock: None,
            lines: 1,
            only: Vec::new(),
            goal: Goal::Play,
            counts_all_nodes: false,
        }
    }
}

impl<M> Limits<M> {
    /// A search this many turns deep.
    pub fn depth(turns: u32) -> Self {
        Self::default().with_depth(turns)
    }

    /// A search of this many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self::default().with_nodes(nodes)
    }

    /// A search that takes this long.
    pub fn time(time: Duration) -> Self {
        Self::default().with_time(time)
    }

    /// A search that takes its share of the mover's clock.
    pub fn clock(clock: Clock) -> Self {
        Self::default().with_clock(clock)
    }

    /// A search for a proof, however long it takes: [`Goal::Solve`].
    pub fn solve() -> Self {
        Self::default().with_goal(Goal::Solve)
    }

    /// The same, at most this many turns deep.
    #[must_use]
    pub fn with_depth(self, turns: u32) -> Self {
        Self { depth: Some(turns), ..self }
    }

    /// The same, with at most this many nodes.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// The same, for at most this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// The same, within a share of the mover's clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// The same, scoring this many of the best moves.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// The same, among these moves alone.
    #[must_use]
    pub fn with_only(self, moves: impl IntoIterator<Item = M>) -> Self {
        Self { only: moves.into_iter().collect(), ..self }
    }

    /// The same, for another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Whether only a stop or a certain result ends the search.
    pub fn is_unbounded(&self) -> bool {
        self.depth.is_none() && !self.may_be_cut_short()
    }

    /// Whether the search may have to end in the middle of a depth.
    pub(super) fn may_be_cut_short(&self) -> bool {
        self.nodes.is_some() || self.move_time.is_some() || self.clock.is_some()
    }

    pub(crate) fn convert<N>(&self, convert: impl Fn(&M) -> N) -> Limits<N> {
        let Self { depth, nodes, move_time, clock, lines, goal, counts_all_nodes, .. } = *self;
        let only = self.only.iter().map(convert).collect();
        Limits { depth, nodes, move_time, clock, lines, only, goal, counts_all_nodes }
    }
}
