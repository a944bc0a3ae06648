//! An exact endgame solver, as the search calls it. A turn of a game that has one is a single part.

use super::Value;
use super::tree::Tree;

/// One thread's solver.
pub trait Solver<T: Tree> {
    /// Whether a search to `depth` reaches the end of the game on every line.
    fn reaches_the_end(node: &T::Node, depth: i32) -> bool;

    /// The steps from this root to its exact score. A search that may be cut short gets more
    /// selective passes before the proof.
    fn plan(tree: &T, root: &T::Node, may_be_cut_short: bool) -> Option<EndgamePlan>;

    /// A true bound that settles whether the score reaches `beta`, if one can be had so quickly
    /// that the clock need not be checked. Adds to `nodes`.
    fn solve_quickly(&mut self, node: &T::Node, beta: Value, nodes: &mut u64) -> Option<Value>;

    /// From now on it counts the positions that it would take as part of their parents.
    fn count_all_nodes(&mut self) {}

    /// Settles whether the score reaches `beta`, unless the search is stopped.
    fn prove(
        &mut self,
        node: &T::Node,
        beta: Value,
        search: &dyn SharedSearch,
    ) -> Option<Proof<T::Part>>;
}

/// The way to an exact score. Each depth past `turns` is a selective endgame search that prunes
/// less than the one before.
#[derive(Clone, Copy, Debug)]
pub struct EndgamePlan {
    /// The most turns that the game can last, forced passes aside.
    pub turns: i32,
    /// From this depth on, searching to the end costs little more than the next depth would.
    pub leap_from: i32,
    /// The confidence in percent of each selective search before the proof.
    pub passes: &'static [u8],
    /// Final scores are multiples of this.
    pub step: Value,
    /// The greatest final score.
    pub most: Value,
}

/// The answer to whether a score reaches a threshold.
#[derive(Clone, Copy, Debug)]
pub struct Proof<P> {
    /// A lower bound if it reaches the threshold, else an upper bound.
    pub bound: Value,
    /// A part that reaches the threshold, unless none does or the game is over.
    pub part: Option<P>,
}

/// The shared search state, as far as a solver needs it.
pub trait SharedSearch: Sync {
    /// How many threads to use.
    fn threads(&self) -> usize;

    /// Counts more nodes, and says whether to go on.
    fn proceed(&self, nodes: u64) -> bool;

    /// The packed hash move of the node with this key.
    fn hash_move(&self, key: u64) -> Option<u32>;
}

/// For a game that has no solver.
pub struct NoSolver;

impl<T: Tree> Solver<T> for NoSolver {
    #[inline(always)]
    fn reaches_the_end(_: &T::Node, _: i32) -> bool {
        false
    }

    fn plan(_: &T, _: &T::Node, _: bool) -> Option<EndgamePlan> {
        None
    }

    #[inline(always)]
    fn solve_quickly(&mut self, _: &T::Node, _: Value, _: &mut u64) -> Option<Value> {
        None
    }

    fn prove(&mut self, _: &T::Node, _: Value, _: &dyn SharedSearch) -> Option<Proof<T::Part>> {
        None
    }
}
