//! Deep searches for the positions that matter most.
//!
//! One deep search is worth more than a tree of shallow ones, since negamax picks out the noisiest
//! leaves. So the likeliest positions each get a search of their own, all of one size: those that
//! people play, and the best lines from there until a search reaches the end of the game.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Played, Share, Task};
use crate::book::{Graph, Symmetric};
use crate::game::Value;

// A position's rarity is in hundredths of a disc, so that it adds to what the moves to it lose.
/// The loss that makes a line half as likely.
const HALVING: f64 = 25.0;
/// What each move adds: even the best is played only three times in four.
const MOVE_RARITY: Value = 10;

#[derive(Clone, Copy)]
pub struct Deep {
    /// How many positions are to be founded on a deep search.
    pub positions: usize,
    pub nodes: u64,
}

impl Deep {
    /// Up to `most` searches, the likeliest position first. `leaf_nodes` are for the leaves that
    /// have become links.
    pub(super) fn searches<G: Symmetric>(
        self,
        graph: &Graph<G>,
        (root, played): (G::Class, &Played<G::Class>),
        share: Share,
        plies: u32,
        leaf_nodes: Option<u64>,
        most: usize,
    ) -> Vec<Task<G::Class>> {
        let game = graph.game;
        let games = played.0.first().map_or(1, |&(_, count)| count);
        let rarity = |count| (HALVING * libm::log2(f64::from(games) / f64::from(count))) as Value;
        let seeds = played.0.iter().map(|&(class, count)| (rarity(count), class));
        let mut open: BinaryHeap<_> = seeds.chain([(0, root)]).map(Reverse).collect();
        let (mut tasks, mut seen) = (Vec::new(), HashSet::new());
        while tasks.len() < most
            && seen.len() < self.positions
            && let Some(Reverse((rarity, class))) = open.pop()
        {
            if game.ply(class) > plies || game.move_count(class) == 0 || !seen.insert(class) {
                continue;
            }
            let is_deep =
                |&it: &usize| u32::from(graph.entries()[it].1.effort) >= self.nodes.ilog2();
            // Below another copy's position, the values that the book has so far show the way.
            let is_ours = share.has(game, class);
            let Some(place) = graph.find(class).filter(|place| !is_ours || is_deep(place)) else {
                tasks.extend(is_ours.then(|| Task::whole(game, class, self.nodes)));
                continue;
            };
            let (node, moves) = (graph.entries()[place].1, graph.moves(place));
            if is_ours && moves.needs_leaf() {
                tasks.push(Task::leaf(graph, class, leaf_nodes));
            }
            let depth = node.search.map_or(0, |search| search.depth);
            if !node.is_exact && u32::from(depth) < game.moves_left(class) {
                let after = |value| rarity + MOVE_RARITY + Value::from(node.value) - value;
                open.extend(moves.known.iter().map(|it| Reverse((after(it.value), it.child))));
            }
        }
        tasks
    }
}
