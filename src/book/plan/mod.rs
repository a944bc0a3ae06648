//! What to search next: what people play, a full repertoire, deep searches, drop-out expansion, one
//! game, or lost leaves.

mod deep;
mod played;
mod task;

use std::collections::HashSet;

pub use self::deep::Deep;
pub use self::played::Played;
pub use self::task::Task;
use super::{Graph, Node, Symmetric};
use crate::game::Value;
use crate::shard::Shard;

/// A round of drop-out expansion takes one leaf for this many positions. Larger rounds would
/// expand leaves that the round's own results show to be poor.
const POSITIONS_PER_TASK: usize = 32;
/// Each copy's rounds are smaller, but only by this factor, or planning would outweigh searching.
const MOST_ROUND_DIVISOR: usize = 8;
/// Copies all grow the same trunk until it has this many positions for each of them to start from.
const TRUNK_PER_COPY: usize = 8;
/// A round of deep searches has this many for each thread, so that planning takes little of it.
const DEEP_TASKS_PER_THREAD: usize = 128;

// Searches get more nodes where a line is short and good, since those decide the values that
// matter. A line's distance is its loss in hundredths, and `PLY_DISTANCE` for each move.
const PLY_DISTANCE: Value = 25;
/// From this distance on, a search gets the plain number of nodes.
const FAR: Value = 800;
/// The nodes double with each such step nearer.
const DOUBLING: Value = 200;

/// How a book is to grow.
pub struct Growth<C> {
    pub root: C,
    /// The positions that people play, all of which are added.
    pub played: Played<C>,
    pub deep: Option<Deep>,
    /// The size at which drop-out expansion ends.
    pub positions: usize,
    /// The last ply that positions are added at.
    pub plies: u32,
    /// The loss, in hundredths, that weighs as much as one more move.
    pub ply_cost: Value,
    /// The ply up to which either side gets an answer to whatever its opponent plays.
    pub cover: Option<u32>,
    /// Whether to search again the leaves that had fewer nodes than they would get now.
    pub deepens: bool,
    /// The nodes for a search far from the best lines. `None` solves every position.
    pub nodes: Option<u64>,
    pub shard: Shard,
    /// How many positions all the copies have, once this one has begun to grow its own.
    pub common: Option<usize>,
}

impl<C: Copy + Ord + std::hash::Hash> Growth<C> {
    /// The next tasks, most urgent first, or none when the book is grown. They are independent, so
    /// any of them may be left undone. The graph's values must be backed up.
    pub fn round<G: Symmetric<Class = C>>(
        &mut self,
        graph: &Graph<G>,
        threads: usize,
    ) -> Vec<Task<C>> {
        let mut tasks = self.played.missing(graph, self.shard, self.nodes);
        if tasks.is_empty()
            && let Some(deep) = self.deep
        {
            let seeds = (self.root, &self.played);
            tasks = deep.searches(graph, seeds, self.shard, self.plies, self.nodes);
            tasks.truncate(DEEP_TASKS_PER_THREAD * threads);
        }
        if !tasks.is_empty() {
            return tasks;
        }
        let Some(root) = graph.find(self.root) else {
            let is_wanted = self.positions > graph.len() || self.cover.is_some();
            let task = || Task::leaf(graph, self.root, self.nodes_for(0, 0));
            return is_wanted.then(task).into_iter().collect();
        };
        let mut tasks = self.cover.map_or_else(Vec::new, |plies| self.repertoire(graph, plies));
        tasks.retain(|task| is_in_shard(self.shard, graph.game, task.class));
        if tasks.is_empty() { self.drop_out(graph, root, threads) } else { tasks }
    }

    /// The searches for this copy's positions whose leaves have become links.
    pub fn repairs<G: Symmetric<Class = C>>(&self, graph: &Graph<G>) -> Vec<Task<C>> {
        let mut tasks = repairs(graph, self.nodes, has_been_searched);
        tasks.retain(|task| graph.find(task.class).is_some_and(|place| self.owns(graph, place)));
        tasks
    }

    /// A copy owns its share of the common positions, and all that it has grown from them.
    fn owns<G: Symmetric<Class = C>>(&self, graph: &Graph<G>, place: usize) -> bool {
        self.common.is_some_and(|common| place >= common)
            || is_in_shard(self.shard, graph.game, graph.entries()[place].0)
    }

    /// Lincke's drop-out expansion: the leaves with the least sum of loss and length go first.
    fn drop_out<G: Symmetric<Class = C>>(
        &mut self,
        graph: &Graph<G>,
        root: usize,
        threads: usize,
    ) -> Vec<Task<C>> {
        let game = graph.game;
        let mut wanted = self.positions.saturating_sub(graph.len());
        let (mut candidates, mut reached) = (Vec::new(), 0);
        graph.walk(root, Value::MAX, |place, loss, moves| {
            reached += 1;
            let mut consider = |class, loss: Value| {
                let length = self.length(game, class);
                let cost = loss + self.ply_cost * length;
                candidates.push((cost, class, self.nodes_for(loss, length), place));
            };
            let (class, node) = graph.entries()[place];
            let loss_after = |value: Value| loss + (Value::from(node.value) - value).max(0);
            let nodes = self.nodes_for(loss, self.length(game, class));
            let lacks_leaf =
                moves.needs_leaf() && (wanted > 0 || self.deepens || has_been_searched(&node));
            if lacks_leaf || self.deepens && is_shallow(node, nodes) {
                consider(class, loss);
            } else if let Some(leaf) = moves.leaf().filter(|_| wanted > 0)
                && game.ply(leaf.child) <= self.plies
                && game.move_count(leaf.child) > 0
            {
                consider(leaf.child, loss_after(leaf.value));
            }
        });

        let is_trunk = reached < TRUNK_PER_COPY * self.copies() && wanted > 0;
        if !is_trunk {
            self.common.get_or_insert(graph.len());
            candidates.retain(|&(.., place)| self.owns(graph, place));
        }
        let most = graph.len() / POSITIONS_PER_TASK / self.copies().min(MOST_ROUND_DIVISOR);
        candidates.sort_by_key(|&(cost, class, ..)| (cost, class));
        let (mut tasks, mut taken) = (Vec::new(), HashSet::new());
        for (_, class, nodes, _) in candidates {
            let growth = usize::from(graph.find(class).is_none());
            if growth <= wanted && taken.insert(class) {
                wanted -= growth;
                tasks.push(Task::leaf(graph, class, nodes));
            }
            if tasks.len() >= threads.max(most) {
                break;
            }
        }
        tasks
    }

    /// What is missing for one side to play its best moves against any moves of the other.
    fn repertoire<G: Symmetric<Class = C>>(&self, graph: &Graph<G>, plies: u32) -> Vec<Task<C>> {
        let game = graph.game;
        let (mut tasks, mut taken, mut seen) = (Vec::new(), HashSet::new(), HashSet::new());
        let mut open = vec![(self.root, true), (self.root, false)];
        while let Some((class, is_ours)) = open.pop() {
            let is_beyond = game.ply(class) + u32::from(!is_ours) > plies;
            if is_beyond || game.move_count(class) == 0 || !seen.insert((class, is_ours)) {
                continue;
            }
            match graph.find(class).map(|place| (graph.entries()[place].1, graph.moves(place))) {
                Some(_) if !is_ours => {
                    open.extend(game.children(class).into_iter().map(|child| (child, true)));
                }
                Some((node, moves)) if !moves.needs_leaf() => {
                    let best = moves.known.iter().filter(|it| it.value >= node.value.into());
                    open.extend(best.map(|choice| (choice.child, false)));
                }
                _ if taken.insert(class) => {
                    tasks.push(Task::leaf(
                        graph,
                        class,
                        self.nodes_for(0, self.length(game, class)),
                    ));
                }
                _ => {}
            }
        }
        tasks
    }

    fn copies(&self) -> usize {
        self.shard.count.into()
    }

    fn length<G: Symmetric<Class = C>>(&self, game: G, class: C) -> Value {
        (game.ply(class) - game.ply(self.root)) as Value
    }

    fn nodes_for(&self, loss: Value, length: Value) -> Option<u64> {
        let nearness = (FAR - loss - PLY_DISTANCE * length).max(0);
        self.nodes.map(|nodes| nodes.saturating_mul(1 << (nearness / DOUBLING)))
    }
}

/// Each position belongs to one copy of a book, by its hash. So the most urgent work is dealt
/// evenly, and no copy's findings change the deal.
fn is_in_shard<G: Symmetric>(shard: Shard, game: G, class: G::Class) -> bool {
    ((u128::from(game.key(class)) * u128::from(shard.count)) >> 64) as u16 + 1 == shard.index
}

/// Whether a position has had a search that found a move. Other programs' may not have.
pub fn has_been_searched(node: &Node) -> bool {
    node.leaf.is_some() || node.search.is_some()
}

fn is_shallow(node: Node, nodes: Option<u64>) -> bool {
    node.leaf.is_some_and(|leaf| {
        !leaf.is_exact && nodes.is_none_or(|nodes| u32::from(leaf.effort) < nodes.ilog2())
    })
}

/// The searches for the best deviation at each position of a game, from the last to the first.
/// They must be stored in that order, and all or none.
pub fn game<G: Symmetric>(
    graph: &Graph<G>,
    positions: &[G::Class],
    nodes: Option<u64>,
) -> Vec<Task<G::Class>> {
    let (mut tasks, mut next) = (Vec::new(), None);
    for &class in positions.iter().rev().filter(|&&class| graph.game.move_count(class) > 0) {
        let leaf = graph.find(class).map(|place| graph.moves(place));
        let is_known = leaf.is_some_and(|moves| {
            !moves.needs_leaf() && moves.leaf().is_none_or(|leaf| Some(leaf.child) != next)
        });
        if !is_known {
            let mut task = Task::leaf(graph, class, nodes);
            task.moves.retain(|&index| graph.game.child(class, index) != next);
            tasks.push(task);
        }
        next = Some(class);
    }
    tasks
}

/// The searches for the positions that need a leaf, among those that `is_wanted` accepts.
pub fn repairs<G: Symmetric>(
    graph: &Graph<G>,
    nodes: Option<u64>,
    is_wanted: impl Fn(&Node) -> bool,
) -> Vec<Task<G::Class>> {
    (graph.entries().iter().enumerate())
        .filter(|(place, (_, node))| is_wanted(node) && graph.moves(*place).needs_leaf())
        .map(|(_, &(class, _))| Task::leaf(graph, class, nodes))
        .collect()
}
