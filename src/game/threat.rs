//! Wins that are one turn away. A threat is to the search what check is in chess: the static
//! evaluation says nothing, the node is extended, and only the evasions are generated.

use super::tree::{Candidates, Stage, Tree, TurnOf};

/// What a game knows of a win that the other team would have if it were to move.
pub trait Threat<T: Tree>: Copy {
    fn find(tree: &T, node: &T::Node) -> Option<Self>;

    /// Whether a legal part might begin a defence, a draw by repetition aside.
    fn may_be_answered_by(self, tree: &T, node: &T::Node, part: T::Part) -> bool;

    /// Adds the parts of one stage that may answer the threat. If there are others, one of them
    /// in the quiet stage stands for them all.
    fn generate_defences(
        self,
        tree: &T,
        node: &T::Node,
        stage: Stage,
        candidates: &mut Candidates<T::Part>,
    );

    /// Whether the mover wins at once in a way that is too slow for [`Tree::terminal`] to test at
    /// every node. The game chooses at which plies from the root it looks.
    fn has_rare_win(tree: &T, node: &T::Node, ply: i32) -> bool;

    /// The turn behind a `Terminal::WinsThisTurn`, or behind [`Self::has_rare_win`].
    fn winning_turn(tree: &T, node: &T::Node) -> Option<TurnOf<T>>;
}

/// For a game that is never won all of a sudden.
#[derive(Clone, Copy)]
pub enum NoThreat {}

impl<T: Tree> Threat<T> for NoThreat {
    #[inline(always)]
    fn find(_: &T, _: &T::Node) -> Option<Self> {
        None
    }

    fn may_be_answered_by(self, _: &T, _: &T::Node, _: T::Part) -> bool {
        match self {}
    }

    fn generate_defences(self, _: &T, _: &T::Node, _: Stage, _: &mut Candidates<T::Part>) {
        match self {}
    }

    #[inline(always)]
    fn has_rare_win(_: &T, _: &T::Node, _: i32) -> bool {
        false
    }

    fn winning_turn(_: &T, _: &T::Node) -> Option<TurnOf<T>> {
        None
    }
}
