//! Quiescence search: follows captures and threats past the horizon, until the position is quiet.

use super::alpha_beta::DEAD_END;
use super::config::{MAX_PLY, Mode};
use super::picker::take_best;
use super::pruning::BEAM_LOSS;
use super::root_state::Window;
use super::worker::{MAX_HEIGHT, Place, Worker};
use crate::game::searchable::Searchable;
use crate::game::threat::Threat;
use crate::game::tree::{Candidate, Candidates, Evaluation, Stage};
use crate::game::{Value, value};
use crate::isa::compiled;

/// What a turn past the horizon is for.
#[derive(Clone, Copy)]
enum Task<T> {
    /// To do better than standing pat.
    Gain,
    /// To answer a threat. In mid-turn it may be answered already.
    Defend(Option<T>),
}

impl<T: Searchable> Worker<'_, T> {
    /// The value of an unfinished game, between turns, with no depth left.
    #[inline(always)]
    pub(super) fn horizon_value(&mut self, node: &T::Node, window: Window, at: Place) -> Value {
        if const { T::PARAMETERS.quiescence.is_none() } || self.config.mode != Mode::Selective {
            let value = self.evaluate(node).value;
            return self.smoothed(node, value, at.ply);
        }
        self.quiesce_turn(node, window, at.with_depth(0))
    }

    #[inline(always)]
    fn quiesce_turn(&mut self, node: &T::Node, (alpha, beta): Window, at: Place) -> Value {
        let most_turns = T::PARAMETERS.quiescence.map_or(0, |limits| limits.most_turns.get());
        if at.depth <= -most_turns || at.ply >= MAX_PLY || at.height >= MAX_HEIGHT {
            return self.evaluate(node).value;
        }
        if let Some(threat) = T::Threat::find(&self.tree, node) {
            let task = Task::Defend(Some(threat));
            return self.quiesce_parts(node, (alpha, beta), at, task).max(at.ply - value::WIN);
        }
        // Stand pat: with nothing threatened, the mover can do at least as well as by playing quietly.
        let Evaluation { value, volatility } = self.corrected_evaluation(node);
        let stand_pat = if at.depth == 0 { self.smoothed(node, value, at.ply) } else { value };
        if stand_pat >= beta || volatility == 0 {
            return stand_pat;
        }
        stand_pat.max(self.quiesce_parts(node, (alpha.max(stand_pat), beta), at, Task::Gain))
    }

    fn quiesce_parts(
        &mut self,
        node: &T::Node,
        window: Window,
        at: Place,
        task: Task<T::Threat>,
    ) -> Value {
        compiled!(self.tree.isa(), || self.quiesce_parts_inlined(node, window, at, task))
    }

    #[inline(always)]
    fn quiesce_parts_inlined(
        &mut self,
        node: &T::Node,
        (mut alpha, beta): Window,
        at: Place,
        task: Task<T::Threat>,
    ) -> Value {
        let (mut best, mut tried, mut quiet_defences) = (DEAD_END, 0, 0);
        let most_defences =
            T::PARAMETERS.quiescence.map_or(0, |limits| limits.quiet_defences.count() as usize);
        let width = self.beam_width(node, at);
        let mut candidates = Candidates::new();
        let defends = matches!(task, Task::Defend(_));
        for &stage in &[Stage::Forcing, Stage::Quiet][..=usize::from(defends)] {
            match task {
                Task::Gain => self.tree.generate_quiescent(node, &mut candidates),
                Task::Defend(threat) => self.generate(node, threat, stage, &mut candidates),
            }
            while let Some(Candidate { part, .. }) = take_best(&mut candidates) {
                if tried >= width {
                    return best.max(BEAM_LOSS);
                }
                let value = self.quiesce_part(node, part, (alpha, beta), at, task);
                tried += usize::from(value != DEAD_END);
                quiet_defences += usize::from(stage == Stage::Quiet && value > BEAM_LOSS);
                best = best.max(value);
                alpha = alpha.max(best);
                if best >= beta || quiet_defences >= most_defences || self.is_aborted {
                    return best;
                }
            }
        }
        best
    }

    #[inline(always)]
    fn quiesce_part(
        &mut self,
        node: &T::Node,
        part: T::Part,
        (alpha, beta): Window,
        at: Place,
        task: Task<T::Threat>,
    ) -> Value {
        self.count_node();
        let child = self.tree.play(node, part);
        let below = self.place_after(part, &child, at);
        if self.tree.is_mid_turn(&child) {
            let task = match task {
                Task::Gain => task,
                Task::Defend(_) => Task::Defend(T::Threat::find(&self.tree, &child)),
            };
            return self.quiesce_parts(&child, (alpha, beta), below, task);
        }
        let same_team = self.tree.team(&child) == self.tree.team(node);
        let window = if same_team { (alpha, beta) } else { (-beta, -alpha) };
        let value = match self.terminal_value(&child, below) {
            Some(value) => value,
            None => self.quiesce_turn(&child, window, below),
        };
        if same_team { value } else { -value }
    }
}
