//! Joining books.

use super::graph::Graph;
use super::node::Node;
use super::symmetric::Symmetric;

impl<G: Symmetric> Graph<G> {
    /// Adds all that `others` know, with the same result in any order. Of a position's searches, the
    /// proved or deeper one stays. A book's values should be backed up first, so that they have
    /// searches to defend them.
    pub fn merge(&mut self, others: &[Self]) {
        let entries = || others.iter().flat_map(|other| &other.entries);
        // Which leaves are still leaves depends on the positions of all the books.
        for &(class, node) in entries() {
            self.insert(class, node);
        }
        for &(class, theirs) in entries() {
            let place = self.insert(class, theirs);
            let ours = self.entries[place].1;
            if ours == theirs {
                continue;
            }
            let rank = |node: Node| {
                let is_outside = |index| Some(self.find(self.game.child(class, index)?).is_none());
                let leaf = node.leaf_search().map(|leaf| (is_outside(leaf.index), leaf.rank()));
                // With no leaf, another program's value stands alone.
                let foreign = (leaf.is_none() && node.search.is_none()).then_some(node.effort);
                let effort = foreign.or(node.leaf_search().map(|leaf| leaf.foundation()));
                let is_usable = leaf.as_ref().is_none_or(|leaf| leaf.0 == Some(true));
                (is_usable && effort.is_some(), effort, leaf, node.effort, node.depth, node.value)
            };
            let (mut kept, other) =
                if rank(theirs) > rank(ours) { (theirs, ours) } else { (ours, theirs) };
            kept.offer(other.search);
            self.entries[place].1 = kept;
        }
        self.back_up();
    }
}
