//! Deep searches for the positions that matter most.
//!
//! A mid-game search errs by most of a disc however long it runs, and one that reaches the end of
//! the game is usually right. So the best line from each likely position goes on until a deep
//! search reaches the end, and negamax brings that value back. On the way, every other move is
//! searched just deeply enough to rule it out, or negamax would pick out the noisiest of them.
//!
//! No search short of the end rules out a move that seems as good as the best, so it gets a line
//! too. As in a proof, one side tries all such moves while the other needs only one answer.

use std::collections::HashSet;

use super::{PLY_DISTANCE, Played, Task, is_in_shard};
use crate::book::{Basis, Choice, Effort, Graph, Moves, Node, RIVAL_RELIEF, Search, Symmetric};
use crate::game::Value;
use crate::shard::Shard;

/// The whole book deepens in stages this many doublings apart. The cheap ones settle which lines
/// are best, so that few of the dear searches are wasted. The last is for the ends of lines alone.
const STAGE: Effort = 3;
/// A line has two moves for each doubling of the nodes beyond this. In a longer one the errors of
/// the searches add up, and another line would look best after each.
const EFFORT_OF_NO_LINE: Effort = 13;
/// Two values of a move that lie a disc apart cannot stand for the same result.
const DISPUTE: Value = 100;

/// A search, with the stage that it belongs to.
type Staged<C> = (Effort, Task<C>);

#[derive(Clone, Copy)]
pub struct Deep {
    /// How many positions are to be founded on a deep search.
    pub positions: usize,
    pub nodes: u64,
    /// With more moves left the end of the game counts as too far, whatever the nodes.
    pub moves_left: u32,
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
        let mut tasks = self.along_lines(graph, (root, played), plies, leaf_nodes);
        tasks.retain(|(_, task)| is_in_shard(shard, graph.game, task.class));
        let (earliest, mut taken) = (tasks.iter().map(|&(stage, _)| stage).min(), HashSet::new());
        tasks.retain(|(stage, task)| Some(*stage) == earliest && taken.insert(task.class));
        tasks.into_iter().map(|(_, task)| task).collect()
    }

    /// The next searches of every line, whatever their stage.
    fn along_lines<G: Symmetric>(
        self,
        graph: &Graph<G>,
        (root, played): (G::Class, &Played<G::Class>),
        plies: u32,
        leaf_nodes: Option<u64>,
    ) -> Vec<Staged<G::Class>> {
        let (game, mut tasks, mut seen) = (graph.game, Vec::new(), HashSet::new());
        let is_open = |&class: &G::Class| game.ply(class) <= plies && game.move_count(class) > 0;
        let far_end =
            game.ply(root) + 2 * u32::from(self.effort().saturating_sub(EFFORT_OF_NO_LINE));
        let likeliest = self.likeliest(graph, root, played).into_iter().rev();
        let mut open: Vec<_> = likeliest.flat_map(|it| [(it, true), (it, false)]).collect();
        while let Some((class, tries_all)) = open.pop() {
            if !is_open(&class) || !seen.insert((class, tries_all)) {
                continue;
            }
            let known = graph.find(class).map(|it| (graph.entries()[it].1, graph.moves(it)));
            let Some((node, moves)) = known.filter(|(_, moves)| !moves.needs_leaf()) else {
                tasks.push((0, Task::leaf(graph, class, leaf_nodes)));
                continue;
            };
            let Some(best) = moves.best().filter(|_| !node.is_exact) else { continue };
            let is_far = game.ply(class) < far_end && self.is_far(node, game.moves_left(class));
            if (is_far || self.is_refuted(node, best)) && is_open(&best.child) {
                if tries_all || !self.rules_out_rivals(node) {
                    tasks.extend(self.rivals(graph, class, &moves, best));
                }
                let equals = moves.known.iter().filter(|it| tries_all && self.is_equal(it, best));
                open.extend(equals.map(|it| (it.child, false)));
                open.push((best.child, !tries_all));
            } else if let Some((stage, nodes)) = self.next_search(node.effort, self.effort()) {
                tasks.push((stage, Task::whole(game, class, nodes)));
            } else {
                // The line ends where its value comes from, and where nothing below disputes it.
                let source = Some(best).filter(|it| it.basis == Basis::Link);
                let disputed = moves.known.iter().filter(|it| self.is_disputed(graph, it));
                open.extend(disputed.chain(source).map(|it| (it.child, !tries_all)));
            }
        }
        tasks
    }

    fn effort(self) -> Effort {
        self.nodes.ilog2() as Effort
    }

    /// The effort for a move that leaves a line at no loss.
    fn rivals_effort(self) -> Effort {
        self.effort().saturating_sub(RIVAL_RELIEF)
    }

    /// The stage and the nodes of the search that takes a value from one effort towards another.
    fn next_search(self, has: Effort, needs: Effort) -> Option<(Effort, u64)> {
        (has < needs).then(|| {
            let stage = self.effort() - (self.effort() - has - 1) / STAGE * STAGE;
            (stage, self.nodes >> (self.effort() - stage.min(needs)))
        })
    }

    /// Whether the end of the game is too far for a deep search, or has proved to be.
    fn is_far(self, node: Node, moves_left: u32) -> bool {
        moves_left > self.moves_left
            || effort_to_the_end(moves_left) > self.effort()
            || self.deep_search(node).is_some_and(|own| u32::from(own.depth) < moves_left)
    }

    fn deep_search(self, node: Node) -> Option<Search> {
        node.search.filter(|own| own.foundation() >= self.effort())
    }

    /// Whether what lies below has refuted the move of a position's deep search. That search then
    /// says nothing of which other move is the best, and so cannot end a line.
    fn is_refuted<C>(self, node: Node, best: &Choice<C>) -> bool {
        self.deep_search(node)
            .is_some_and(|own| !own.stands(node.value.into()) || own.outranks(best.effort))
    }

    /// Whether a deep search has overruled a well-founded link. One of them errs, and a deep search
    /// from a move further on is likelier to be right.
    fn is_disputed<G: Symmetric>(self, graph: &Graph<G>, choice: &Choice<G::Class>) -> bool {
        choice.link.map(|link| graph.entries()[link].1).is_some_and(|below| {
            let difference = choice.value + Value::from(below.value);
            below.effort >= self.rivals_effort() && difference.abs() >= DISPUTE
        })
    }

    /// Whether a move still seems as good as the best, after the search that was to rule it out.
    fn is_equal<C>(self, choice: &Choice<C>, best: &Choice<C>) -> bool {
        choice.is_close_to(best.value) && choice.effort >= self.rivals_effort()
    }

    /// Whether a position's own search shows that no move is better than its best.
    fn rules_out_rivals(self, node: Node) -> bool {
        let effort = self.rivals_effort();
        node.search.is_some_and(|own| own.foundation() >= effort && own.stands(node.value.into()))
    }

    /// The searches that rule out every move of a position but `best`.
    fn rivals<G: Symmetric>(
        self,
        graph: &Graph<G>,
        class: G::Class,
        moves: &Moves<G::Class>,
        best: &Choice<G::Class>,
    ) -> impl Iterator<Item = Staged<G::Class>> {
        let rivals = moves.known.iter().filter(|it| it.child != best.child);
        rivals.filter_map(move |rival| {
            let needs = self.effort().saturating_sub(rival.relief(best.value));
            let (stage, nodes) = self.next_search(rival.effort, needs)?;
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
