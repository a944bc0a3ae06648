//! Move ordering with staged generation: the hash move, forcing parts, killers, then quiet parts.

use arrayvec::ArrayVec;

use super::worker::{Place, Worker};
use crate::game::searchable::Searchable;
use crate::game::threat::Threat;
use crate::game::tree::{Candidate, Candidates, Evaluation, Stage, Terminal};

/// The most parts at a node of a game that orders them by evaluation.
const MOST_EVALUATED: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PickerStage {
    HashMove,
    GenerateForcing,
    Forcing,
    Killer(usize),
    GenerateQuiet,
    Quiet,
    Deferred,
}

pub struct MovePicker<T: Searchable> {
    /// If there is one, only the parts that may answer it are wanted.
    threat: Option<T::Threat>,
    stage: PickerStage,
    /// The hash move and the two killers, which the generated stages then skip.
    early: [Option<T::Part>; 3],
    candidates: Candidates<T::Part>,
    /// Those of the children, in the same order, where they were ranked by evaluation.
    evaluations: ArrayVec<Evaluation, MOST_EVALUATED>,
    latest_evaluation: Option<Evaluation>,
    deferred: ArrayVec<T::Part, 16>,
    /// The greatest rank among the quiet parts, and that of the latest handed out.
    best_rank: i32,
    latest_rank: i32,
    /// If set, the quiet parts that rank more than this below the best are dropped.
    most_shortfall: Option<i32>,
    dropped_by: Option<i32>,
}

impl<T: Searchable> MovePicker<T> {
    #[inline(always)]
    pub fn new(
        hash_move: Option<T::Part>,
        threat: Option<T::Threat>,
        most_shortfall: Option<i32>,
    ) -> Self {
        Self {
            threat,
            stage: PickerStage::HashMove,
            early: [hash_move, None, None],
            candidates: Candidates::new(),
            evaluations: ArrayVec::new(),
            latest_evaluation: None,
            deferred: ArrayVec::new(),
            best_rank: 0,
            latest_rank: 0,
            most_shortfall,
            dropped_by: None,
        }
    }

    /// If policy pruning has dropped any parts: how far the best of them ranks too low.
    #[inline(always)]
    pub fn dropped_by(&self) -> Option<i32> {
        self.dropped_by
    }

    /// Whether the latest part is a late move: quiet, and neither the hash move nor a killer.
    #[inline(always)]
    pub fn is_late(&self) -> bool {
        self.stage == PickerStage::Quiet
    }

    /// By how much the latest late part ranks below the best.
    #[inline(always)]
    pub fn shortfall(&self) -> i32 {
        self.best_rank - self.latest_rank
    }

    /// The evaluation after the latest late part, if that is what ranked it.
    #[inline(always)]
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.latest_evaluation
    }

    /// Puts a late part off until after the rest, and says whether it could.
    #[inline(always)]
    pub fn defer(&mut self, part: T::Part) -> bool {
        self.is_late() && self.deferred.try_push(part).is_ok()
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        worker: &mut Worker<T>,
        node: &T::Node,
        at: Place,
    ) -> Option<(T::Part, Stage)> {
        loop {
            match self.stage {
                PickerStage::HashMove => {
                    self.stage = PickerStage::GenerateForcing;
                    if let Some(part) = self.early[0]
                        && let Some(stage) = worker.tree.stage_of(node, part)
                    {
                        return Some((part, stage));
                    }
                }
                PickerStage::GenerateForcing => {
                    worker.generate(node, self.threat, Stage::Forcing, &mut self.candidates);
                    self.stage = PickerStage::Forcing;
                }
                PickerStage::Forcing => match self.take_best() {
                    Some(Candidate { part, .. }) => return Some((part, Stage::Forcing)),
                    // Evaluating each child orders better than killers do.
                    None if T::PARAMETERS.history.is_none()
                        || Self::orders_by_evaluation(at.depth) =>
                    {
                        self.stage = PickerStage::GenerateQuiet;
                    }
                    None => self.stage = PickerStage::Killer(0),
                },
                PickerStage::Killer(index) => {
                    self.stage = if index == 0 {
                        PickerStage::Killer(1)
                    } else {
                        PickerStage::GenerateQuiet
                    };
                    if let Some(part) = worker.killers.at(at.ply)[index]
                        && self.early[0] != Some(part)
                        && worker.tree.stage_of(node, part) == Some(Stage::Quiet)
                        && self.threat.is_none_or(|threat| {
                            threat.may_be_answered_by(&worker.tree, node, part)
                        })
                    {
                        self.early[index + 1] = Some(part);
                        return Some((part, Stage::Quiet));
                    }
                }
                PickerStage::GenerateQuiet => {
                    worker.generate(node, self.threat, Stage::Quiet, &mut self.candidates);
                    self.drop_unlikely();
                    self.rank_quiet(worker, node, at);
                    self.best_rank = self.greatest_rank();
                    self.stage = PickerStage::Quiet;
                }
                PickerStage::Quiet => match self.take_best() {
                    Some(Candidate { part, rank }) => {
                        self.latest_rank = rank;
                        return Some((part, Stage::Quiet));
                    }
                    None => self.stage = PickerStage::Deferred,
                },
                PickerStage::Deferred => return Some((self.deferred.pop_at(0)?, Stage::Quiet)),
            }
        }
    }

    #[inline(always)]
    fn orders_by_evaluation(depth: i32) -> bool {
        T::PARAMETERS.evaluation_ordering_depth.is_some_and(|least| depth >= least.get())
    }

    #[inline(always)]
    fn greatest_rank(&self) -> i32 {
        self.candidates.iter().map(|candidate| candidate.rank).max().unwrap_or(0)
    }

    #[inline(always)]
    fn drop_unlikely(&mut self) {
        let Some(most_shortfall) = self.most_shortfall else { return };
        let least = self.greatest_rank() - most_shortfall;
        let (mut kept, mut best_dropped) = (0, i32::MIN);
        // `retain` would branch on each rank, and mispredict.
        for index in 0..self.candidates.len() {
            let candidate = self.candidates[index];
            self.candidates[kept] = candidate;
            let is_kept = candidate.rank >= least;
            kept += usize::from(is_kept);
            best_dropped = best_dropped.max(if is_kept { i32::MIN } else { candidate.rank });
        }
        self.dropped_by = (kept < self.candidates.len()).then(|| least - best_dropped);
        self.candidates.truncate(kept);
    }

    /// Adds the history heuristic to the quiet parts' ranks, or ranks them by evaluating each child.
    #[inline(always)]
    fn rank_quiet(&mut self, worker: &mut Worker<T>, node: &T::Node, at: Place) {
        if const { T::PARAMETERS.evaluation_ordering_depth.is_none() }
            || !Self::orders_by_evaluation(at.depth)
        {
            if const { T::PARAMETERS.history.is_some() } {
                let team = worker.tree.team(node);
                for candidate in &mut self.candidates {
                    candidate.rank += worker.history.score::<T>(team, at, candidate.part);
                }
            }
            return;
        }
        if self.candidates.len() == 1 {
            return;
        }
        // The hash move has been tried, and the others are not to be measured against its rank.
        let hash_move = self.early[0];
        self.candidates.retain(|candidate| Some(candidate.part) != hash_move);
        for candidate in &mut self.candidates {
            let child = worker.tree.play(node, candidate.part);
            // Its entry arrives while the others are evaluated.
            worker.table.prefetch(worker.table_key(&child, at));
            worker.count_node();
            let evaluation = match worker.tree.terminal(&child) {
                Some(Terminal::Scored(value)) => Evaluation { value, volatility: 0 },
                _ => worker.evaluate(&child),
            };
            candidate.rank = worker.tree.ordering_bonus(&child, at.depth) - evaluation.value;
            self.evaluations.push(evaluation);
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Candidate<T::Part>> {
        loop {
            let index = best_index(&self.candidates)?;
            let best = self.candidates.swap_remove(index);
            if const { T::PARAMETERS.evaluation_ordering_depth.is_some() } {
                self.latest_evaluation = self.evaluations.swap_pop(index);
            }
            if self.early.iter().all(|&early| early != Some(best.part)) {
                return Some(best);
            }
        }
    }
}

/// Removes the part of greatest rank. Most nodes are cut off before a sort would have paid.
#[inline(always)]
pub fn take_best<P: Copy>(candidates: &mut Candidates<P>) -> Option<Candidate<P>> {
    Some(candidates.swap_remove(best_index(candidates)?))
}

#[inline(always)]
fn best_index<P>(candidates: &Candidates<P>) -> Option<usize> {
    // Rank and place in one number make this a plain maximum, with no branch to mispredict.
    let places = (0..candidates.len() as i64).zip(candidates.iter());
    let best = places.map(|(place, one)| i64::from(one.rank) << 32 | !place & 0xffff).max()?;
    Some((!best & 0xffff) as usize)
}
