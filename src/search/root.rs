//! One depth at the root: aspiration windows, further lines, and parts turned into turns.

use super::alpha_beta::{DEAD_END, Window};
use super::worker::{Place, Style, Worker};
use super::{Certainty, Line};
use crate::game::tree::{Tree, TurnOf, Verdict};
use crate::game::{History, Rules, Score, Value, value};

/// The position to search, and which of its turns to consider.
pub struct Root<'a, T: Tree> {
    pub history: &'a History<T::Rules>,
    pub node: T::Node,
    /// If not empty, the only turns to consider, each with the node that it leads to.
    pub only: Vec<(TurnOf<T>, T::Node)>,
    /// How many lines to find.
    pub lines: usize,
}

impl<T: Tree> Root<'_, T> {
    /// The node after a turn, if the turn is legal.
    pub fn child(&self, tree: &T, turn: &TurnOf<T>) -> Option<T::Node> {
        let position = self.history.rules().play(self.history.position(), turn).ok()?;
        Some(tree.node(&position))
    }
}

pub type Lines<T> = Vec<Line<TurnOf<T>>>;

impl<T: Tree> Worker<'_, T> {
    /// Searches to `depth` and updates `lines`. If it is cut short, what it learnt still counts.
    pub fn search_root(&mut self, root: &Root<T>, depth: i32, lines: &mut Lines<T>) {
        self.root_depth = depth;
        self.excluded.clear();
        self.begin_at(&root.node);
        let mut found: Lines<T> = Vec::new();
        while found.len() < root.lines && !self.is_aborted {
            let previous = lines.get(found.len());
            let Some(line) = self.best_remaining_line(root, depth, previous) else { break };
            let Some(child) = root.child(&self.tree, &line.moves[0]) else { break };
            self.excluded.push(self.tree.key(&child));
            found.push(line);
        }
        found.sort_by_key(|line| std::cmp::Reverse(line.score));

        // Turns that this depth did not reach keep their older lines.
        lines.retain(|line| {
            let child = root.child(&self.tree, &line.moves[0]);
            line.depth > 0
                && child.is_some_and(|child| !self.excluded.contains(&self.tree.key(&child)))
                || found.is_empty()
        });
        found.append(lines);
        found.truncate(root.lines);
        *lines = found;
    }

    fn best_remaining_line(
        &mut self,
        root: &Root<T>,
        depth: i32,
        previous: Option<&Line<TurnOf<T>>>,
    ) -> Option<Line<TurnOf<T>>> {
        let (value, moves) = if !root.only.is_empty() {
            self.best_of_given_turns(root, depth, previous.map(|line| &line.moves[0]))?
        } else if let Some(turn) =
            self.immediate_win(&root.node, 0).filter(|_| self.excluded.is_empty())
        {
            (value::WIN - 1, vec![turn])
        } else {
            let guess = previous.filter(|line| line.depth > 2).map(|line| line.score.value());
            let (value, parts) = self.aspire(&root.node, depth, guess)?;
            (value, self.turns(&root.node, 0, &parts))
        };
        let certainty =
            if value::is_forced(value) { Certainty::Exact } else { Certainty::Estimate };
        let line = Line { score: Score::from_value(value), certainty, depth: depth as u32, moves };
        (!line.moves.is_empty()).then_some(line)
    }

    /// Searches in a narrow window around `guess`, widening it until the value falls inside.
    fn aspire(
        &mut self,
        node: &T::Node,
        depth: i32,
        guess: Option<Value>,
    ) -> Option<(Value, Vec<T::Part>)> {
        let mut width = T::ASPIRATION;
        let (mut alpha, mut beta): Window = match guess {
            Some(guess) if !value::is_forced(guess) => (guess - width, guess + width),
            _ => (-value::INFINITY, value::INFINITY),
        };
        self.provisional = None;
        loop {
            let value = self.search(node, (alpha, beta), Place::root(depth));
            if self.is_aborted {
                return self.provisional.take().filter(|&(value, _)| self.stands_unfinished(value));
            } else if value == DEAD_END {
                return None;
            } else if value <= alpha {
                alpha = (value - width).max(-value::INFINITY);
            } else if value >= beta {
                beta = (value + width).min(value::INFINITY);
            } else {
                return Some((value, self.variation(0).to_vec()));
            }
            width = (2 * width).min(value::INFINITY);
        }
    }

    fn best_of_given_turns(
        &mut self,
        root: &Root<T>,
        depth: i32,
        favourite: Option<&TurnOf<T>>,
    ) -> Option<(Value, Vec<TurnOf<T>>)> {
        let is_free = matches!(*self.tree.all_parts(&root.node), [only] if self.tree.is_free(only));
        let below = Place { depth: depth - i32::from(!is_free), ply: 1, height: 1 };
        // The last depth's choice comes first, so that the others need only be refuted.
        let mut given: Vec<_> = root.only.iter().collect();
        given.sort_by_key(|(turn, _)| Some(turn) != favourite);
        let mut best: Option<(Value, Vec<TurnOf<T>>)> = None;
        for (turn, child) in given {
            if self.excluded.contains(&self.tree.key(child)) {
                continue;
            }
            let alpha = best.as_ref().map_or(-value::INFINITY, |(value, _)| *value);
            let mut search = |beta| {
                let value = self.search_child(&root.node, child, (alpha, beta), below);
                self.allow_for_repetition(child, value)
            };
            if best.is_some() && search(alpha + 1) <= alpha {
                continue;
            }
            let value = search(value::INFINITY);
            if self.is_aborted {
                break;
            }
            if value > alpha {
                let mut moves = self.turns(child, below.ply, self.variation(below.height));
                moves.insert(0, turn.clone());
                best = Some((value, moves));
            }
        }
        best.filter(|&(value, _)| !self.is_aborted || self.stands_unfinished(value))
    }

    /// Whether the best value of an unfinished depth may be reported. A turn not yet tried may avoid
    /// a loss, or be the win that a solve would otherwise claim to have ruled out.
    fn stands_unfinished(&self, value: Value) -> bool {
        value > if self.style == Style::ForcedResults { value::DRAW } else { -value::FORCED_WIN }
    }

    fn immediate_win(&self, node: &T::Node, ply: i32) -> Option<TurnOf<T>> {
        let is_won = self.verdict(node, ply) == Some(Verdict::WinsThisTurn);
        is_won.then(|| self.tree.winning_turn(node)).flatten()
    }

    /// Groups a line of parts into turns, and ends it with the winning turn if there is one.
    pub(super) fn turns(&self, node: &T::Node, ply: i32, parts: &[T::Part]) -> Vec<TurnOf<T>> {
        let mut turns = Vec::new();
        let (mut turn_start, mut node, mut first) = (*node, *node, 0);
        for (index, &part) in parts.iter().enumerate() {
            node = self.tree.play(&node, part);
            if !self.tree.is_mid_turn(&node) {
                turns.push(self.tree.turn(&turn_start, &parts[first..=index]));
                (turn_start, first) = (node, index + 1);
            }
        }
        turns.extend(self.immediate_win(&turn_start, ply + turns.len() as i32));
        turns
    }
}
