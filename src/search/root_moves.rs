//! The position to search, and which of its turns to consider.

use super::Limits;
use crate::game::tree::{Tree, TurnOf};
use crate::game::{History, Rules};

/// A whole turn from the root, with the node that it leads to.
pub struct RootMove<T: Tree> {
    pub turn: TurnOf<T>,
    pub child: T::Node,
}

pub struct Root<'a, T: Tree> {
    pub history: &'a History<T::Rules>,
    pub node: T::Node,
    /// The only turns to consider, as in UCI's `searchmoves`. `None` stands for all of them,
    /// which may be too many to list.
    pub given: Option<Vec<RootMove<T>>>,
    /// How many lines to find: MultiPV.
    pub lines: usize,
}

impl<'a, T: Tree> Root<'a, T> {
    /// `only` has `None` for a move of another game. Illegal and repeated turns are left out.
    pub fn new(
        tree: &T,
        history: &'a History<T::Rules>,
        limits: &Limits<Option<TurnOf<T>>>,
    ) -> Self {
        let node = tree.node(history.position());
        let mut root = Self { history, node, given: None, lines: limits.lines.max(1) };
        let mut given = Vec::<RootMove<T>>::new();
        for turn in limits.only.iter().flatten() {
            if let Some(child) = root.child(tree, turn)
                && given.iter().all(|other| tree.key(&other.child) != tree.key(&child))
            {
                given.push(RootMove { turn: turn.clone(), child });
            }
        }
        root.given = (!limits.only.is_empty()).then_some(given);
        root
    }

    /// The node after a turn, if the turn is legal.
    pub fn child(&self, tree: &T, turn: &TurnOf<T>) -> Option<T::Node> {
        let position = self.history.rules().play(self.history.position(), turn).ok()?;
        Some(tree.node(&position))
    }

    /// Every turn to consider, in a game whose turns are single parts.
    pub fn moves(&self, tree: &T) -> Vec<RootMove<T>> {
        let mut moves = Vec::new();
        for given in self.given.iter().flatten() {
            moves.push(RootMove { turn: given.turn.clone(), child: given.child });
        }
        if self.given.is_none() {
            for part in tree.all_parts(&self.node) {
                let (turn, child) = (tree.turn(&self.node, &[part]), tree.play(&self.node, part));
                moves.push(RootMove { turn, child });
            }
        }
        moves
    }

    /// Some turn to consider, found without a search.
    pub fn any_turn(&self) -> Option<TurnOf<T>> {
        match &self.given {
            Some(given) => Some(given.first()?.turn.clone()),
            None => self.history.rules().any_turn(self.history.position()),
        }
    }

    /// Whether the mover has more than one turn, or may have.
    pub fn has_choice(&self, tree: &T) -> bool {
        match *tree.all_parts(&self.node) {
            [only] => tree.is_mid_turn(&tree.play(&self.node, only)),
            _ => true,
        }
    }

    /// The keys of the game's earlier positions that could stand again.
    pub fn repeatable_keys(&self, tree: &T) -> Vec<u64> {
        let earlier = self.history.earlier();
        let recent = &earlier[earlier.len().saturating_sub(tree.repetition_span(&self.node))..];
        recent.iter().map(|position| tree.key(&tree.node(position))).collect()
    }
}
