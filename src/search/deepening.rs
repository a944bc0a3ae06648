//! Iterative deepening: which depth comes next, and when to stop.

use super::config::{Config, Mode};
use super::root::Lines;
use super::root_moves::Root;
use super::time::Progress;
use super::worker::Worker;
use super::{Certainty, Line};
use crate::game::searchable::Searchable;
use crate::game::{Score, Value};

/// A proof is the quicker the further the score lies outside its window. So for each such distance,
/// one iteration fewer prepares it.
const DISTANCE_PER_ITERATION: Value = 200;

/// Takes the lines whenever they have changed.
pub type OnLines<'a, T> = &'a mut dyn FnMut(&Worker<T>, &Lines<T>);

impl Config {
    fn depth_after(&self, depth: i32) -> Option<i32> {
        match self.endgame {
            None => (depth < self.last_depth).then_some(depth + 1),
            Some(_) if !self.is_pass_after(depth) => Some(depth + 1),
            Some(plan) => {
                let next = plan.turns.max(depth + 1);
                (next < plan.turns + plan.passes.len() as i32).then_some(next)
            }
        }
    }

    /// Whether the next iteration goes to the end of the game.
    fn is_pass_after(&self, depth: i32) -> bool {
        self.endgame.is_some_and(|plan| depth >= plan.leap_from)
    }

    /// Whether these lines, from this depth, lie so far outside the window that the proof can begin.
    fn is_ready_to_prove<M>(&self, lines: &[Line<M>], depth: i32) -> bool {
        let distance = lines.iter().map(|line| self.window.distance(line.score.value())).min();
        let skipped = (distance.unwrap_or(0) / DISTANCE_PER_ITERATION) as usize;
        let mut depths = std::iter::successors(Some(depth), |&depth| self.depth_after(depth));
        self.endgame.is_some() && depths.nth(skipped + 1).is_none()
    }

    /// Puts a line in the terms that were asked for.
    fn relabel<M>(&self, line: &mut Line<M>) {
        // The horizon often shows a win one turn further than a mate search was asked to look.
        if self.mode == Mode::MateSearch
            && matches!(line.score, Score::Mate(turns) if turns.abs() > self.last_depth)
        {
            (line.score, line.certainty) = (Score::Centi(0), Certainty::Estimate);
        }
        // A depth past the end of the game stands for a selective endgame search.
        if let Some(plan) = self.endgame
            && line.certainty == Certainty::Estimate
            && let Ok(pass) = usize::try_from(line.depth as i32 - plan.turns)
            && let Some(&percent) = plan.passes.get(pass)
        {
            (line.certainty, line.depth) = (Certainty::Selective(percent), plan.turns as u32);
        }
    }
}

impl<T: Searchable> Worker<'_, T> {
    /// Deepens `lines`, calling `on_lines` after each iteration. Returns whether it searched every
    /// depth that is needed, and did not stop early for lack of time or for a forced result.
    pub fn deepen(&mut self, root: &Root<T>, lines: &mut Lines<T>, on_lines: OnLines<T>) -> bool {
        let (mut depth, mut stable_depths) = (0, 0);
        let mut quick_win_nodes = self.config.quick_win_nodes.filter(|_| !self.is_helper);
        while let Some(next) = self.config.depth_after(depth) {
            depth = next;
            let best_before = lines.first().map(|line| line.moves[0].clone());
            self.search_root(root, depth, lines);
            for line in lines.iter_mut() {
                self.config.relabel(line);
            }
            if self.is_aborted {
                return false;
            }
            on_lines(self, lines);

            // Best move stability, for time management.
            let is_stable = lines.first().map(|line| &line.moves[0]) == best_before.as_ref();
            stable_depths = if is_stable { stable_depths + 1 } else { 0 };
            let is_final = lines.iter().all(|line| self.is_final(line.score, depth));

            // Pruning can hide a win in three turns, even behind a longer one.
            let is_due = |&mut nodes: &mut u64| is_final || self.nodes() >= nodes;
            if quick_win_nodes.take_if(is_due).is_some()
                && !lines.iter().any(|line| matches!(line.score, Score::Mate(1..=3)))
                && let Some(win) = self.quick_win(root)
            {
                *lines = vec![win];
                on_lines(self, lines);
                return false;
            }
            if is_final || !self.has_time(depth, stable_depths) {
                return false;
            }
            if self.config.is_ready_to_prove(lines, depth) {
                break;
            }
        }
        true
    }

    /// Whether a forced result is near enough that no deeper search would find a nearer one.
    fn is_final(&self, score: Score, depth: i32) -> bool {
        let Score::Mate(turns) = score else { return false };
        if self.is_selective() { 2 * turns.abs() <= depth + 3 } else { turns.abs() <= depth + 1 }
    }

    fn has_time(&self, depth: i32, stable_depths: u32) -> bool {
        let progress = Progress {
            stable_depths,
            rivals_percent: self.root.rivals_percent(),
            is_pass_next: self.config.is_pass_after(depth),
        };
        let spent = self.shared.clock_time().filter(|_| !self.is_helper);
        spent.is_none_or(|spent| self.shared.budget.allows_deepening(spent, progress))
    }
}
