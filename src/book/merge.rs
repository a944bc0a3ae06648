//! Joining books.

use super::graph::Graph;
use super::node::{Node, Search};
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
        let mut displaced = Vec::new();
        for &(class, theirs) in entries() {
            let place = self.insert(class, theirs);
            let ours = self.entries[place].1;
            if ours == theirs {
                continue;
            }
            let is_outside = |child: &G::Class| self.find(*child).is_none();
            let outside: Vec<_> = self.game.children(class).iter().map(is_outside).collect();
            let mut both = [ours, theirs];
            both.sort_by_key(|&node| rank(node, &outside));
            self.entries[place].1 = both[1];
            displaced.push((place, both[0].search));
        }
        for (place, search) in displaced {
            self.entries[place].1.offer(search);
        }
        self.back_up();
    }
}

/// Orders accounts of a position by what they know of the moves that are `outside` the book.
fn rank(node: Node, outside: &[bool]) -> impl Ord + use<> {
    let leaf = node.leaf_search().filter(|_| outside.contains(&true));
    let effort = match leaf {
        Some(leaf) => outside[usize::from(leaf.index)].then_some(leaf.foundation()),
        // With no leaf, another program's value stands alone.
        None => (outside.contains(&true) && node.search.is_none()).then_some(node.effort),
    };
    (effort, leaf.map(Search::rank), node.depth, node.value)
}
