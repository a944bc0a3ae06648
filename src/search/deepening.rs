//! Iterative deepening: which depth comes next, and when to stop.

use super::root::{Lines, Root};
use super::worker::Worker;
use super::{Certainty, Goal, Limits, MAX_DEPTH};
use crate::game::Score;
use crate::game::tree::{Ending, Tree, TurnOf};

/// The depths to search, in order.
#[derive(Clone, Copy)]
pub struct Schedule {
    last_depth: i32,
    /// Whether a forced result counts only if it comes within the last depth.
    is_strict: bool,
    /// Set if the depth limit allows the game to be searched to its end.
    pub ending: Option<Ending>,
}

impl Schedule {
    pub fn new<M>(limits: &Limits<M>, ending: Option<Ending>) -> Self {
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as i32;
        let solves = matches!(limits.goal, Goal::Solve | Goal::SolveOutcome);
        let ending = ending
            .filter(|ending| solves || limits.goal == Goal::Play && ending.turns <= last_depth);
        Self { last_depth, is_strict: solves && ending.is_none(), ending }
    }

    fn after(self, depth: i32) -> Option<i32> {
        match self.ending {
            None => (depth < self.last_depth).then_some(depth + 1),
            Some(ending) if depth < ending.leap_from => Some(depth + 1),
            Some(ending) => {
                let next = ending.turns.max(depth + 1);
                (next < ending.turns + ending.passes.len() as i32).then_some(next)
            }
        }
    }

    /// The horizon often shows a win one turn further than a solve was asked to look.
    fn drop_late_results<M>(self, lines: &mut [super::Line<M>]) {
        for line in lines.iter_mut().filter(|_| self.is_strict) {
            if matches!(line.score, Score::Mate(turns) if turns.abs() > self.last_depth) {
                (line.score, line.certainty) = (Score::Centi(0), Certainty::Estimate);
            }
        }
    }

    /// Marks lines that reached the end of the game, which is as deep as a line can be.
    fn label<M>(self, lines: &mut [super::Line<M>]) {
        let Some(ending) = self.ending else { return };
        for line in lines.iter_mut().filter(|line| line.certainty == Certainty::Estimate) {
            let pass = usize::try_from(line.depth as i32 - ending.turns).ok();
            if let Some(&percent) = pass.and_then(|pass| ending.passes.get(pass)) {
                (line.certainty, line.depth) = (Certainty::Selective(percent), ending.turns as u32);
            }
        }
    }
}

impl<T: Tree> Worker<'_, T> {
    /// Deepens `lines`, calling `on_depth` after each depth. Returns whether it ran out of depths,
    /// and not out of time or of need.
    pub fn deepen(
        &mut self,
        root: &Root<T>,
        schedule: Schedule,
        lines: &mut Lines<T>,
        mut on_depth: impl FnMut(&mut Self, &Lines<T>),
    ) -> bool {
        let (mut depth, mut stable_depths) = (0, 0);
        while let Some(next) = schedule.after(depth) {
            depth = next;
            let best_before: Option<TurnOf<T>> = lines.first().map(|line| line.moves[0].clone());
            self.search_root(root, depth, lines);
            schedule.drop_late_results(lines);
            schedule.label(lines);
            if self.is_aborted {
                return false;
            }
            on_depth(self, lines);

            let is_stable = lines.first().map(|line| &line.moves[0]) == best_before.as_ref();
            stable_depths = if is_stable { stable_depths + 1 } else { 0 };
            if lines.iter().all(|line| self.is_final(line.score, depth))
                || !self.has_time(stable_depths)
            {
                return false;
            }
        }
        true
    }

    /// Whether a forced result is near enough that no deeper search would find a nearer one.
    fn is_final(&self, score: Score, depth: i32) -> bool {
        let Score::Mate(turns) = score else { return false };
        let unpruned = !self.is_selective();
        if unpruned { turns.abs() <= depth + 1 } else { 2 * turns.abs() <= depth + 3 }
    }

    fn has_time(&self, stable_depths: u32) -> bool {
        let spent = self.watch.clock_time().filter(|_| !self.is_helper);
        spent.is_none_or(|spent| self.watch.budget.allows_deepening(spent, stable_depths))
    }
}
