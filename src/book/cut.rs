//! Keeping a part of a book.

use super::graph::{Basis, Choice, Graph, Moves};
use super::node::{Leaf, MOST_EFFORT, PROVED, Search};
use super::symmetric::Symmetric;
use crate::game::Value;

impl<G: Symmetric> Graph<G> {
    /// The positions up to `plies`.
    pub fn cut(&self, plies: u32) -> Self {
        let is_kept = |place: usize| self.game.ply(self.entries[place].0) <= plies;
        let kept = (0..self.len()).filter(|&place| is_kept(place));
        self.keep(kept.map(|place| (place, self.moves(place))), is_kept)
    }

    /// The position at `root`, and what follows it at a loss of `most` or less.
    pub fn follow(&self, root: usize, most: Value) -> Self {
        let (mut kept, mut is_kept) = (Vec::new(), vec![false; self.len()]);
        self.walk(root, most, |place, _, moves| {
            kept.push((place, moves));
            is_kept[place] = true;
        });
        self.keep(kept.into_iter(), |place| is_kept[place])
    }

    /// Visits each place that `root` leads to at a loss of `most` or less, with its moves. That loss
    /// is the least that both sides together give up on the way.
    pub fn walk(
        &self,
        root: usize,
        most: Value,
        mut visit: impl FnMut(usize, Value, Moves<G::Class>),
    ) {
        let mut losses = vec![None; self.len()];
        losses[root] = Some(0);
        for place in self.parents_first() {
            let Some(loss) = losses[place].filter(|&loss| loss <= most) else { continue };
            let (value, moves) = (Value::from(self.entries[place].1.value), self.moves(place));
            for choice in &moves.known {
                let Some(link) = choice.link else { continue };
                let loss = loss + (value - choice.value).max(0);
                losses[link] = Some(losses[link].map_or(loss, |least: Value| least.min(loss)));
            }
            visit(place, loss, moves);
        }
    }

    /// A position that loses links gets the best of them for its leaf, so its value stays.
    fn keep(
        &self,
        places: impl Iterator<Item = (usize, Moves<G::Class>)>,
        is_kept: impl Fn(usize) -> bool,
    ) -> Self {
        let mut kept = Self::new(self.game);
        let is_lost = |choice: &Choice<_>| choice.link.is_none_or(|link| !is_kept(link));
        for (place, moves) in places {
            let (class, mut node) = self.entries[place];
            let lost = || moves.known.iter().filter(|choice| is_lost(choice));
            // Without the link that overruled it, the move of the position's own search would count
            // again. A move that the search holds down to its value takes its place.
            let is_overruled = |own: &mut Search| {
                lost().any(|it| (it.index, it.basis) == (own.index, Basis::Link))
            };
            if let Some(own) = node.search.take_if(is_overruled) {
                let heir = moves.best_where(|it| matches!(it.basis, Basis::Capped(_)));
                node.search = heir.map(|heir| Search { index: heir.index, ..own });
            }
            if let Some(best) = moves.best_where(is_lost)
                && best.link.is_some()
            {
                let is_exact = lost().all(|choice| choice.effort == PROVED);
                let effort = if is_exact { 0 } else { best.effort.min(MOST_EFFORT) };
                node.leaf =
                    Some(Leaf { index: best.index, value: best.value as i16, is_exact, effort });
            }
            kept.insert(class, node);
        }
        kept
    }
}
