//! Deep searches for the positions that matter most.
//!
//! The likeliest positions are those that people play, and the best lines from there until a search
//! reaches the end of the game. A search errs less the later it starts, so each line gets its deep
//! search at its far end, and negamax brings that value back. On the way, every other move is
//! searched just deeply enough to rule it out, or negamax would pick out the noisiest of them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Played, Share, Task};
use crate::book::{Basis, Effort, Graph, Moves, Symmetric};
use crate::game::Value;

// A position's rarity is in hundredths of a disc, so that it adds to what the moves to it lose.
/// The loss that makes a move half as likely.
const HALVING: f64 = 25.0;
/// What each move adds: one game in four leaves the good moves there.
const MOVE_RARITY: Value = 10;
/// The whole book deepens in stages this many doublings apart. The cheap ones settle which lines
/// are best, so that few of the dear searches are wasted.
const STAGE: Effort = 3;

#[derive(Clone, Copy)]
pub struct Deep {
    /// How many positions are to be founded on a deep search.
    pub positions: usize,
    pub nodes: u64,
}

impl Deep {
    /// The searches of the earliest unfinished stage, the likeliest position first. `leaf_nodes`
    /// are for new positions, and for leaves that have become links.
    pub(super) fn searches<G: Symmetric>(
        self,
        graph: &Graph<G>,
        seeds: (G::Class, &Played<G::Class>),
        share: Share,
        plies: u32,
        leaf_nodes: Option<u64>,
    ) -> Vec<Task<G::Class>> {
        let likeliest = self.likeliest(graph, seeds, plies);
        let is_likely: HashSet<_> = likeliest.iter().copied().collect();
        let mut tasks = Vec::new();
        for class in likeliest {
            match graph.find(class).map(|place| (graph.entries()[place].1, graph.moves(place))) {
                Some((node, _)) if node.is_exact => {}
                Some((node, moves)) if !moves.needs_leaf() => {
                    let best = Value::from(node.value);
                    let rules_out_all = node.search.is_some_and(|own| {
                        own.foundation() >= self.effort() && best >= own.value.into()
                    });
                    if moves.best().is_none_or(|best| !is_likely.contains(&best.child)) {
                        let next = self.next_search(node.effort, self.effort());
                        let whole = |nodes| Task::whole(graph.game, class, nodes);
                        tasks.extend(next.map(|(stage, nodes)| (stage, whole(nodes))));
                    } else if !rules_out_all {
                        tasks.extend(self.rivals(graph, class, best, &moves, &is_likely));
                    }
                }
                _ => tasks.push((0, Task::leaf(graph, class, leaf_nodes))),
            }
        }
        tasks.retain(|(_, task)| share.has(graph.game, task.class));
        let (earliest, mut taken) = (tasks.iter().map(|&(stage, _)| stage).min(), HashSet::new());
        tasks.retain(|(stage, task)| Some(*stage) == earliest && taken.insert(task.class));
        tasks.into_iter().map(|(_, task)| task).collect()
    }

    fn effort(self) -> Effort {
        self.nodes.ilog2() as Effort
    }

    /// The stage and the nodes of the search that takes a value from one effort towards another.
    fn next_search(self, has: Effort, needs: Effort) -> Option<(Effort, u64)> {
        (has < needs).then(|| {
            let stage = self.effort() - (self.effort() - has - 1) / STAGE * STAGE;
            (stage, self.nodes >> (self.effort() - stage.min(needs)))
        })
    }

    /// The searches that rule out the unlikely moves of a position, each with its stage.
    fn rivals<G: Symmetric>(
        self,
        graph: &Graph<G>,
        class: G::Class,
        best: Value,
        moves: &Moves<G::Class>,
        is_likely: &HashSet<G::Class>,
    ) -> impl Iterator<Item = (Effort, Task<G::Class>)> {
        moves.known.iter().filter(|it| !is_likely.contains(&it.child)).filter_map(move |rival| {
            let needs = self.effort().saturating_sub(rival.relief(best));
            let (stage, nodes) = self.next_search(rival.effort, needs)?;
            let task = match rival.link {
                Some(_) => Task::whole(graph.game, rival.child, nodes),
                None => Task::leaf(graph, class, Some(nodes)),
            };
            // Another program's book may hold a finished game, which no search can deepen.
            (!task.moves.is_empty()).then_some((stage, task))
        })
    }

    /// The positions to found, the likeliest first.
    fn likeliest<G: Symmetric>(
        self,
        graph: &Graph<G>,
        (root, played): (G::Class, &Played<G::Class>),
        plies: u32,
    ) -> Vec<G::Class> {
        let game = graph.game;
        let games = played.0.first().map_or(1, |&(_, count)| count);
        let by_games = |&(class, count)| (rarity(f64::from(count) / f64::from(games)), class);
        let mut open: BinaryHeap<_> =
            played.0.iter().map(by_games).chain([(0, root)]).map(Reverse).collect();
        let (mut likeliest, mut seen) = (Vec::new(), HashSet::new());
        while likeliest.len() < self.positions
            && let Some(Reverse((so_far, class))) = open.pop()
        {
            if game.ply(class) > plies || game.move_count(class) == 0 || !seen.insert(class) {
                continue;
            }
            likeliest.push(class);
            let Some(place) = graph.find(class) else { continue };
            let (node, mut moves) = (graph.entries()[place].1, graph.moves(place));
            let reaches_end = moves.best().is_some_and(|best| {
                matches!(best.basis, Basis::Search(it) if u32::from(it.depth) >= game.moves_left(class))
            });
            if node.is_exact || reaches_end {
                continue;
            }
            // Mirror images are one move.
            moves.known.sort_by_key(|it| it.child);
            moves.known.dedup_by_key(|it| it.child);
            let odds = |value| libm::exp2(f64::from(value - Value::from(node.value)) / HALVING);
            let all: f64 = moves.known.iter().map(|it| odds(it.value)).sum();
            let after = |value| so_far + MOVE_RARITY + rarity(odds(value) / all);
            open.extend(moves.known.iter().map(|it| Reverse((after(it.value), it.child))));
        }
        likeliest
    }
}

fn rarity(chance: f64) -> Value {
    (-HALVING * libm::log2(chance)) as Value
}
