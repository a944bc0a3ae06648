//! Keeping a part of a book.

use super::graph::Graph;
use super::node::{Leaf, MOST_EFFORT, PROVED};
use super::symmetric::Symmetric;
use crate::game::Value;

impl<G: Symmetric> Graph<G> {
    /// The positions up to `plies`.
    pub fn cut(&self, plies: u32) -> Self {
        self.keep(|place| self.game.ply(self.entries[place].0) <= plies)
    }

    /// The position at `root`, and what follows it at a loss of `most` or less.
    pub fn follow(&self, root: usize, most: Value) -> Self {
        let losses = self.losses(root);
        self.keep(|place| losses[place].is_some_and(|loss| loss <= most))
    }

    /// For each place that `root` leads to, the least that both sides together give up on the way.
    pub fn losses(&self, root: usize) -> Vec<Option<Value>> {
        let mut losses = vec![None; self.len()];
        losses[root] = Some(0);
        for place in self.parents_first() {
            let Some(loss) = losses[place] else { continue };
            let value = Value::from(self.entries[place].1.value);
            for choice in self.moves(place).known {
                let Some(link) = choice.link else { continue };
                let loss = loss + (value - choice.value).max(0);
                losses[link] = Some(losses[link].map_or(loss, |least: Value| least.min(loss)));
            }
        }
        losses
    }

    /// A position that loses links gets the best of them for its leaf, so its value stays.
    fn keep(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut kept = Self::new(self.game);
        for place in (0..self.len()).filter(|&place| is_kept(place)) {
            let (class, mut node) = self.entries[place];
            let mut lost = self.moves(place).known;
            lost.retain(|choice| choice.link.is_none_or(|link| !is_kept(link)));
            if let Some(best) = lost.iter().rev().max_by_key(|choice| choice.rank())
                && best.link.is_some()
            {
                let is_exact = lost.iter().all(|choice| choice.effort == PROVED);
                let effort = if is_exact { 0 } else { best.effort.min(MOST_EFFORT) };
                node.leaf =
                    Some(Leaf { index: best.index, value: best.value as i16, is_exact, effort });
            }
            kept.insert(class, node);
        }
        kept
    }
}
