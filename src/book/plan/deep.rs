//! Deep searches for the positions that matter most.
//!
//! A mid-game search errs by most of a disc however long it runs, and one that reaches the end of
//! the game hardly errs. So the best line from each likely position goes on until a deep search
//! reaches the end, and negamax brings that value back. On the way, every other move is searched
//! just deeply enough to rule it out, or negamax would pick out the noisiest of them.

use std::collections::HashSet;

use super::{PLY_DISTANCE, Played, Task, is_in_shard};
use crate::book::{Effort, Graph, Moves, Node, Symmetric};
use crate::game::Value;
use crate::shard::Shard;

/// The whole book deepens in stages this many doublings apart. The cheap ones settle which lines
/// are best, so that few of the dear searches are wasted. The last is for the ends of lines alone.
const STAGE: Effort = 3;
/// A line has two moves for each doubling of the nodes beyond this. In a longer one the errors of
/// the searches add up, and another line would look best after each.
const EFFORT_OF_NO_LINE: Effort = 13;

/// A search, with the stage that it belongs to.
type Staged<C> = (Effort, Task<C>);

#[derive(Clone, Copy)]
pub struct Deep {
    /// How many positions are to be founded on a deep search.
    pub positions: usize,
    pub nodes: u64,
}

impl Deep {
    /// The searches of the earliest unfinished stage, the likeliest line first. `leaf_nodes` are
    /// for new positions, and for leaves that have become links.
    pub(super) fn searches<G: Symmetric>(
        self,
        graph: &Graph<G>,
        (root, played): (G::Class, &Played<G::Class>),
        shard: Shard,
        plies: u32,
        leaf_nodes: Option<u64>,
    ) -> Vec<Task<G::Class>> {
        let (game, mut tasks, mut seen) = (graph.game, Vec::new(), HashSet::new());
        let is_open = |&class: &G::Class| game.ply(class) <= plies && game.move_count(class) > 0;
        let far_end =
            game.ply(root) + 2 * u32::from(self.effort().saturating_sub(EFFORT_OF_NO_LINE));
        for mut class in self.likeliest(graph, root, played) {
            while is_open(&class) && seen.insert(class) {
                let known = graph.find(class).map(|it| (graph.entries()[it].1, graph.moves(it)));
                let Some((node, moves)) = known.filter(|(_, moves)| !moves.needs_leaf()) else {
                    tasks.push((0, Task::leaf(graph, class, leaf_nodes)));
                    break;
                };
                let to_the_end = effort_to_the_end(game.moves_left(class));
                let goes_on =
                    to_the_end > self.effort() && game.ply(class) < far_end && !node.is_exact;
                let Some(best) = moves.best().filter(|best| goes_on && is_open(&best.child)) else {
                    let next = self.next_search(node.effort, to_the_end.min(self.effort()));
                    tasks.extend(next.map(|(stage, it)| (stage, Task::whole(game, class, it))));
                    break;
                };
                tasks.extend(self.rivals(graph, class, node, &moves, best.child));
                class = best.child;
            }
        }
        tasks.retain(|(_, task)| is_in_shard(shard, game, task.class));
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

    /// The searches that rule out every move of a position but that to `line`.
    fn rivals<G: Symmetric>(
        self,
        graph: &Graph<G>,
        class: G::Class,
        node: Node,
        moves: &Moves<G::Class>,
        line: G::Class,
    ) -> impl Iterator<Item = Staged<G::Class>> {
        let (best, effort) = (Value::from(node.value), self.effort().saturating_sub(STAGE));
        let are_ruled_out =
            node.search.is_some_and(|own| own.foundation() >= effort && best >= own.value.into());
        let rivals = moves.known.iter().filter(move |it| !are_ruled_out && it.child != line);
        rivals.filter_map(move |rival| {
            let (stage, nodes) =
                self.next_search(rival.effort, effort.saturating_sub(rival.relief(best)))?;
            let task = match rival.link {
                Some(_) => Task::whole(graph.game, rival.child, nodes),
                None => Task::leaf(graph, class, Some(nodes)),
            };
            // Another program's book may hold a finished game, which no search can deepen.
            (!task.moves.is_empty()).then_some((stage, task))
        })
    }

    /// The positions to found: the most played, and then the book's own by loss and length.
    fn likeliest<G: Symmetric>(
        self,
        graph: &Graph<G>,
        root: G::Class,
        played: &Played<G::Class>,
    ) -> Vec<G::Class> {
        let mut own = vec![(0, root)];
        if let Some(root) = graph.find(root).filter(|_| played.0.len() < self.positions) {
            graph.walk(root, Value::MAX, |place, loss, _| {
                let class = graph.entries()[place].0;
                own.push((loss + PLY_DISTANCE * graph.game.ply(class) as Value, class));
            });
            own.sort_unstable();
        }
        let all = played.0.iter().map(|it| it.0).chain(own.into_iter().map(|it| it.1));
        let mut seen = HashSet::new();
        all.filter(|&class| seen.insert(class)).take(self.positions).collect()
    }
}

/// The effort in which most searches reach the end of the game, at the usual confidence.
fn effort_to_the_end(moves_left: u32) -> Effort {
    (moves_left.div_ceil(2) + 5) as Effort
}
