//! Handing out a node's parts, likeliest first, generating each stage only when it is reached.

use arrayvec::ArrayVec;

use super::worker::{Place, Worker};
use crate::game::tree::{Candidate, Candidates, Stage, Tree};
use crate::game::value;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    TablePart,
    GenerateForcing,
    Forcing,
    Killer(usize),
    GenerateQuiet,
    Quiet,
    Postponed,
}

pub struct Picker<T: Tree> {
    /// If there is one, only the parts that may answer it are wanted.
    threat: Option<T::Threat>,
    step: Step,
    /// The table's part and the two killers, which the generated stages then skip.
    early: [Option<T::Part>; 3],
    candidates: Candidates<T::Part>,
    postponed: ArrayVec<T::Part, 16>,
    /// The greatest rank among the quiet parts, and that of the latest handed out.
    best_rank: i32,
    latest_rank: i32,
}

impl<T: Tree> Picker<T> {
    #[inline(always)]
    pub fn new(table_part: Option<T::Part>, threat: Option<T::Threat>) -> Self {
        Self {
            threat,
            step: Step::TablePart,
            early: [table_part, None, None],
            candidates: Candidates::new(),
            postponed: ArrayVec::new(),
            best_rank: 0,
            latest_rank: 0,
        }
    }

    /// Whether only quiet parts with nothing special to recommend them are left.
    #[inline(always)]
    pub fn is_late(&self) -> bool {
        self.step == Step::Quiet
    }

    /// By how much the latest late part ranks below the best.
    #[inline(always)]
    pub fn shortfall(&self) -> i32 {
        self.best_rank - self.latest_rank
    }

    /// Puts a late part off until after the rest, if it can.
    #[inline(always)]
    pub fn postpone(&mut self, part: T::Part) -> bool {
        self.is_late() && self.postponed.try_push(part).is_ok()
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        worker: &mut Worker<T>,
        node: &T::Node,
        at: Place,
    ) -> Option<(T::Part, Stage)> {
        loop {
            match self.step {
                Step::TablePart => {
                    self.step = Step::GenerateForcing;
                    if let Some(part) = self.early[0]
                        && let Some(stage) = worker.tree.stage_of(node, part)
                    {
                        return Some((part, stage));
                    }
                }
                Step::GenerateForcing => {
                    worker.generate(node, self.threat, Stage::Forcing, &mut self.candidates);
                    self.step = Step::Forcing;
                }
                Step::Forcing => match self.take_best() {
                    Some(Candidate { part, .. }) => return Some((part, Stage::Forcing)),
                    // A look at each child tells more than a killer does.
                    None if worker.tree.orders_by_evaluation(at.depth) => {
                        self.step = Step::GenerateQuiet;
                    }
                    None => self.step = Step::Killer(0),
                },
                Step::Killer(index) => {
                    self.step = if index == 0 { Step::Killer(1) } else { Step::GenerateQuiet };
                    if let Some(part) = worker.refutations.killers(at.ply)[index]
                        && self.early[0] != Some(part)
                        && worker.tree.stage_of(node, part) == Some(Stage::Quiet)
                        && self
                            .threat
                            .is_none_or(|threat| worker.tree.may_answer(node, threat, part))
                    {
                        self.early[index + 1] = Some(part);
                        return Some((part, Stage::Quiet));
                    }
                }
                Step::GenerateQuiet => {
                    worker.generate(node, self.threat, Stage::Quiet, &mut self.candidates);
                    self.rank_quiet(worker, node, at);
                    let ranks = self.candidates.iter().map(|candidate| candidate.rank);
                    self.best_rank = ranks.max().unwrap_or(0);
                    self.step = Step::Quiet;
                }
                Step::Quiet => match self.take_best() {
                    Some(Candidate { part, rank }) => {
                        self.latest_rank = rank;
                        return Some((part, Stage::Quiet));
                    }
                    None => self.step = Step::Postponed,
                },
                Step::Postponed => return Some((self.postponed.pop_at(0)?, Stage::Quiet)),
            }
        }
    }

    #[inline(always)]
    fn rank_quiet(&mut self, worker: &mut Worker<T>, node: &T::Node, at: Place) {
        if !worker.tree.orders_by_evaluation(at.depth) {
            let team = worker.tree.team(node);
            for candidate in &mut self.candidates {
                candidate.rank += worker.refutations.history(team, candidate.part);
            }
            return;
        }
        if self.candidates.len() == 1 {
            return;
        }
        for candidate in &mut self.candidates {
            if self.early[0] != Some(candidate.part) {
                let child = worker.tree.play(node, candidate.part);
                worker.table.prefetch(worker.tree.key(&child));
                let window = (-value::INFINITY, value::INFINITY);
                let below = Place { depth: 0, ply: at.ply + 1, height: at.height + 1 };
                candidate.rank = worker.search_child(node, &child, window, below)
                    + worker.tree.ordering_bonus(&child, at.depth);
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Candidate<T::Part>> {
        loop {
            let best = take_best(&mut self.candidates)?;
            if self.early.iter().all(|&early| early != Some(best.part)) {
                return Some(best);
            }
        }
    }
}

/// Removes the part of greatest rank. Most nodes are cut off before a sort would have paid.
#[inline(always)]
pub fn take_best<P: Copy>(candidates: &mut Candidates<P>) -> Option<Candidate<P>> {
    // Rank and place in one number make this a plain maximum, with no branch to mispredict.
    let places = (0..candidates.len() as i64).zip(candidates.iter());
    let best = places.map(|(place, one)| i64::from(one.rank) << 32 | !place & 0xffff).max()?;
    Some(candidates.swap_remove((!best & 0xffff) as usize))
}
