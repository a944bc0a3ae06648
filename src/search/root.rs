//! One iteration at the root: MultiPV, aspiration windows, and parts grouped into turns.

use super::alpha_beta::DEAD_END;
use super::config::{Mode, QUICK_WIN_DEPTH};
use super::report::sort_best_first;
use super::root_moves::{Root, RootMove};
use super::root_state::{RootLine, Window};
use super::worker::{Place, Worker};
use super::{Certainty, Line};
use crate::game::searchable::Searchable;
use crate::game::threat::Threat;
use crate::game::tree::{Part, Terminal, TurnOf};
use crate::game::{Score, Value, value};

pub type Lines<T> = Vec<Line<TurnOf<T>>>;

impl<T: Searchable> Worker<'_, T> {
    /// Searches to `depth` and updates `lines`. If it is cut short, what it learnt still counts.
    pub fn search_root(&mut self, root: &Root<T>, depth: i32, lines: &mut Lines<T>) {
        self.root.depth = depth;
        self.root.excluded =
            root.symmetric.iter().map(|image| self.tree.key(&image.child)).collect();
        let mut found: Lines<T> = Vec::new();

        // MultiPV: search again without the turns found so far.
        while found.len() < root.lines && !self.is_aborted {
            let Some(line) = self.best_remaining_line(root, lines, found.len()) else {
                break;
            };
            let Some(child) = root.child(&self.tree, &line.moves[0]) else { break };
            self.root.excluded.push(self.tree.key(&child));
            found.push(line);
        }
        sort_best_first(&mut found);

        // Turns that this depth did not reach keep their older lines.
        let has_found_none = found.is_empty();
        for line in std::mem::take(lines) {
            let child = root.child(&self.tree, &line.moves[0]);
            let is_unreached =
                child.is_some_and(|child| !self.root.excludes(self.tree.key(&child)));
            if has_found_none || line.depth > 0 && is_unreached {
                found.push(line);
            }
        }
        found.truncate(root.lines);
        *lines = found;
    }

    /// A win in three turns, from a search with nothing pruned. Its window asks for no other value,
    /// so one reply refutes nearly every turn.
    pub fn quick_win(&mut self, root: &Root<T>) -> Option<Line<TurnOf<T>>> {
        let (config, depth) = (self.config, self.root.depth);
        (self.config, self.root.depth) = (config.unpruned(), QUICK_WIN_DEPTH);
        self.root.excluded.clear();
        let value = self.search_all_turns(root, (value::FORCED_WIN, value::INFINITY));
        (self.config, self.root.depth) = (config, depth);
        (value > value::FORCED_WIN && !self.is_aborted).then(|| {
            let moves = self.turns(&root.node, 0, self.pv.line(0));
            Line::new(Score::from_value(value), Certainty::Exact, depth as u32, moves)
        })
    }

    /// The line for this rank. `older` holds those of the last iteration.
    fn best_remaining_line(
        &mut self,
        root: &Root<T>,
        older: &Lines<T>,
        rank: usize,
    ) -> Option<Line<TurnOf<T>>> {
        let mut depth = self.root.depth as u32;
        if root.given.is_none()
            && self.root.excluded.is_empty()
            && let Some(turn) = self.winning_turn(&root.node, 0)
        {
            return Some(Line::new(Score::Mate(1), Certainty::Exact, depth, vec![turn]));
        }
        let RootLine { value, failed_high, given, parts } =
            self.aspiration(root, older.get(rank))?;
        let mut moves = match root.given.as_ref().zip(given) {
            Some((given, index)) => {
                let mut moves = self.turns(&given[index].child, 1, &parts);
                moves.insert(0, given[index].turn.clone());
                moves
            }
            None => self.turns(&root.node, 0, &parts),
        };
        let certainty =
            if value::is_forced(value) { Certainty::Exact } else { Certainty::Estimate };
        let first = moves.first()?;
        if failed_high && certainty == Certainty::Estimate {
            // A fail high gives no variation, so it keeps the one that its move had.
            if let Some(line) = older.iter().find(|line| line.moves[0] == *first) {
                moves.clone_from(&line.moves);
            }
            // Nor is its value that of a whole search to the end, with that search's confidence.
            depth =
                self.config.endgame.map_or(depth, |plan| depth.min(plan.turns as u32 - 1).max(1));
        }
        Some(Line::new(Score::from_value(value), certainty, depth, moves))
    }

    /// Aspiration windows: searches around the last score, and widens the window until the value
    /// falls inside. Given turns get a full window, since they are few.
    fn aspiration(
        &mut self,
        root: &Root<T>,
        previous: Option<&Line<TurnOf<T>>>,
    ) -> Option<RootLine<T::Part>> {
        let mut width = T::PARAMETERS.aspiration_window.get();
        let guess = previous.filter(|line| line.depth > 2 && root.given.is_none());
        let (mut alpha, mut beta) = match guess.map(|line| line.score.value()) {
            Some(guess) if !value::is_forced(guess) => (guess - width, guess + width),
            _ => (-value::INFINITY, value::INFINITY),
        };
        self.root.best = None;
        loop {
            let value = match &root.given {
                None => self.search_all_turns(root, (alpha, beta)),
                Some(given) => self.search_given_turns(root, given, (alpha, beta), previous),
            };
            if self.is_aborted {
                return self.root.best.take().filter(|line| self.counts_unfinished(line.value));
            } else if value == DEAD_END {
                return None;
            } else if value <= alpha {
                alpha = (value - width).max(-value::INFINITY);
            } else if value >= beta {
                beta = (value + width).min(value::INFINITY);
            } else if root.given.is_some() {
                return self.root.best.take();
            } else {
                // The beam may have raised the value since the last turn was offered.
                let parts = self.pv.line(0).to_vec();
                return Some(RootLine { value, failed_high: false, given: None, parts });
            }
            width = (2 * width).min(value::INFINITY);
        }
    }

    /// The root is searched as any other node, part by part.
    fn search_all_turns(&mut self, root: &Root<T>, window: Window) -> Value {
        self.count_node();
        self.pv.clear(0);
        self.expand(&root.node, window, Place::root(self.root.depth))
    }

    /// Given turns are played whole, since the move generator may spell them in other parts.
    fn search_given_turns(
        &mut self,
        root: &Root<T>,
        given: &[RootMove<T>],
        (mut alpha, beta): Window,
        previous: Option<&Line<TurnOf<T>>>,
    ) -> Value {
        let is_pass = matches!(*self.tree.all_parts(&root.node), [only] if only.is_free());
        let below = Place::root(0).next_turn(self.root.depth - i32::from(!is_pass));
        // The last iteration's choice comes first, so that the others need only be refuted.
        let first = previous.and_then(|line| given.iter().position(|it| it.turn == line.moves[0]));
        let rest = (0..given.len()).filter(|&index| Some(index) != first);
        let mut best = DEAD_END;
        self.note_evaluation(&root.node, 0);
        for index in first.into_iter().chain(rest) {
            let child = &given[index].child;
            if self.root.excludes(self.tree.key(child)) {
                continue;
            }
            let value = self.pvs(&root.node, child, (alpha, beta), below, best == DEAD_END, 0);
            if self.is_aborted {
                break;
            }
            self.root.charge(best == DEAD_END, self.nodes());
            self.root.offer(Some(index), value, (alpha, beta), self.pv.line(below.height));
            (best, alpha) = (best.max(value), alpha.max(value));
        }
        best
    }

    /// Whether the best value of an unfinished iteration may be reported. A turn not yet tried may
    /// avoid a loss, or be the win that a mate search would otherwise claim to have ruled out.
    fn counts_unfinished(&self, value: Value) -> bool {
        value > if self.config.mode == Mode::MateSearch { value::DRAW } else { -value::FORCED_WIN }
    }

    fn winning_turn(&self, node: &T::Node, ply: i32) -> Option<TurnOf<T>> {
        let turn = || T::Threat::winning_turn(&self.tree, node);
        (self.terminal(node, ply) == Some(Terminal::WinsThisTurn)).then(turn)?
    }

    /// Groups a line of parts into turns, and ends it with the winning turn if there is one.
    fn turns(&self, node: &T::Node, ply: i32, parts: &[T::Part]) -> Vec<TurnOf<T>> {
        let mut turns = Vec::new();
        let (mut turn_start, mut node, mut first) = (*node, *node, 0);
        for (index, &part) in parts.iter().enumerate() {
            node = self.tree.play(&node, part);
            if !self.tree.is_mid_turn(&node) {
                turns.push(self.tree.turn(&turn_start, &parts[first..=index]));
                (turn_start, first) = (node, index + 1);
            }
        }
        turns.extend(self.winning_turn(&turn_start, ply + turns.len() as i32));
        turns
    }
}
