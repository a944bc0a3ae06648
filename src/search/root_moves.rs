//! The position to search, and which of its turns to consider.

use std::slice;

use super::{Goal, Limits, Line};
use crate::game::searchable::Searchable;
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
    /// The turns that are mirror images of earlier ones. They are not searched, and take the
    /// scores of those.
    pub symmetric: Vec<RootMove<T>>,
    /// How many lines to find: MultiPV.
    pub lines: usize,
}

impl<'a, T: Searchable> Root<'a, T> {
    /// `only` has `None` for a move of another game. Illegal and repeated turns are left out.
    pub fn new(
        tree: &T,
        history: &'a History<T::Rules>,
        limits: &Limits<Option<TurnOf<T>>>,
    ) -> Self {
        let node = tree.node(history.position());
        let mut root =
            Self { history, node, given: None, symmetric: Vec::new(), lines: limits.lines.max(1) };
        let mut given = Vec::<RootMove<T>>::new();
        for turn in limits.only.iter().flatten() {
            if let Some(child) = root.child(tree, turn)
                && given.iter().all(|other| tree.key(&other.child) != tree.key(&child))
            {
                given.push(RootMove { turn: turn.clone(), child });
            }
        }
        root.given = (!limits.only.is_empty()).then_some(given);
        // A full-width search gives true minimax values even if the evaluation is not symmetric.
        if limits.goal != Goal::FullWidth && !T::mirror_images(history.position(), &[]).is_empty() {
            root.set_symmetric_aside(tree);
        }
        root
    }

    fn set_symmetric_aside(&mut self, tree: &T) {
        let mut distinct = Vec::<RootMove<T>>::new();
        for one in self.moves(tree) {
            let images = T::mirror_images(self.history.position(), slice::from_ref(&one.turn));
            let is_image = distinct.iter().any(|it| images.iter().any(|image| image[0] == it.turn));
            if is_image { &mut self.symmetric } else { &mut distinct }.push(one);
        }
        if self.given.is_some() {
            self.given = Some(distinct);
        }
    }

    /// The lines to report: each that was searched, followed by its images for the symmetric moves.
    pub fn with_symmetric(&self, lines: &[Line<TurnOf<T>>]) -> Vec<Line<TurnOf<T>>> {
        let mut all = Vec::<Line<TurnOf<T>>>::new();
        for line in lines {
            all.push(line.clone());
            if self.symmetric.is_empty() || line.depth == 0 {
                continue;
            }
            for moves in T::mirror_images(self.history.position(), &line.moves) {
                if self.symmetric.iter().any(|image| image.turn == moves[0])
                    && all.iter().all(|other| other.moves[0] != moves[0])
                {
                    all.push(Line { moves, ..line.clone() });
                }
            }
        }
        all.truncate(self.lines);
        all
    }

    /// The node after a turn, if the turn is legal.
    pub fn child(&self, tree: &T, turn: &TurnOf<T>) -> Option<T::Node> {
        let position = self.history.rules().play(self.history.position(), turn).ok()?;
        Some(tree.node(&position))
    }

    /// Every turn to search, in a game whose turns are single parts.
    pub fn moves(&self, tree: &T) -> Vec<RootMove<T>> {
        let mut moves = Vec::new();
        for given in self.given.iter().flatten() {
            moves.push(RootMove { turn: given.turn.clone(), child: given.child });
        }
        if self.given.is_none() {
            for part in tree.all_parts(&self.node) {
                let (turn, child) = (tree.turn(&self.node, &[part]), tree.play(&self.node, part));
                if self.symmetric.iter().all(|image| image.turn != turn) {
                    moves.push(RootMove { turn, child });
                }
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

    /// The game's positions that could stand again, ending with this one.
    pub fn repeatable(&self, tree: &T) -> impl Iterator<Item = T::Node> {
        let earlier = self.history.earlier();
        let recent = &earlier[earlier.len().saturating_sub(tree.repetition_span(&self.node))..];
        recent.iter().map(|position| tree.node(position)).chain([self.node])
    }
}
