//! Handing out a node's parts, likeliest first, generating each stage only when it is reached.

use arrayvec::ArrayVec;

use super::worker::{Place, Worker};
use crate::game::tree::{Candidates, Stage, Tree};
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

/// Which quiet parts a node wants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quiet {
    All,
    /// Those that may answer a threat.
    Defences,
    /// None but the table's and the killers.
    Remembered,
}

pub struct Picker<T: Tree> {
    quiet: Quiet,
    step: Step,
    /// The table's part and the two killers, which the generated stages then skip.
    early: [Option<T::Part>; 3],
    candidates: Candidates<T::Part>,
    postponed: ArrayVec<T::Part, 16>,
}

impl<T: Tree> Picker<T> {
    #[inline(always)]
    pub fn new(table_part: Option<T::Part>, quiet: Quiet) -> Self {
        Self {
            quiet,
            step: Step::TablePart,
            early: [table_part, None, None],
            candidates: Candidates::new(),
            postponed: ArrayVec::new(),
        }
    }

    /// Whether only quiet parts with nothing special to recommend them are left.
    #[inline(always)]
    pub fn is_late(&self) -> bool {
        self.step == Step::Quiet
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
                    worker.tree.generate(node, Stage::Forcing, &mut self.candidates);
                    self.step = Step::Forcing;
                }
                Step::Forcing => match self.take_best() {
                    Some(part) => return Some((part, Stage::Forcing)),
                    // A look at each child tells more than a killer does.
                    None if worker.tree.ordering_depth(node, at.depth).is_some() => {
                        self.step = Step::GenerateQuiet;
                    }
                    None => self.step = Step::Killer(0),
                },
                Step::Killer(index) => {
                    self.step = if index == 0 { Step::Killer(1) } else { Step::GenerateQuiet };
                    if let Some(part) = worker.refutations.killers(at.ply)[index]
                        && self.early[0] != Some(part)
                        && worker.tree.stage_of(node, part) == Some(Stage::Quiet)
                    {
                        self.early[index + 1] = Some(part);
                        return Some((part, Stage::Quiet));
                    }
                }
                Step::GenerateQuiet => {
                    match self.quiet {
                        Quiet::All => {
                            worker.tree.generate(node, Stage::Quiet, &mut self.candidates);
                        }
                        Quiet::Defences => {
                            worker.tree.generate_defences(node, &mut self.candidates);
                        }
                        Quiet::Remembered => return None,
                    }
                    self.rank_quiet(worker, node, at);
                    self.step = Step::Quiet;
                }
                Step::Quiet => match self.take_best() {
                    Some(part) => return Some((part, Stage::Quiet)),
                    None => self.step = Step::Postponed,
                },
                Step::Postponed => return Some((self.postponed.pop_at(0)?, Stage::Quiet)),
            }
        }
    }

    #[inline(always)]
    fn rank_quiet(&mut self, worker: &mut Worker<T>, node: &T::Node, at: Place) {
        let Some(depth) = worker.tree.ordering_depth(node, at.depth) else {
            let team = worker.tree.team(node);
            for candidate in &mut self.candidates {
                candidate.rank += worker.refutations.history(team, candidate.part);
            }
            return;
        };
        if self.candidates.len() == 1 {
            return;
        }
        for candidate in &mut self.candidates {
            if self.early[0] != Some(candidate.part) {
                let child = worker.tree.play(node, candidate.part);
                worker.table.prefetch(worker.tree.key(&child));
                let window = (-value::INFINITY, value::INFINITY);
                let below = Place { depth, ply: at.ply + 1, height: at.height + 1 };
                candidate.rank = worker.search_child(node, &child, window, below)
                    + worker.tree.ordering_bonus(&child, at.depth);
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<T::Part> {
        loop {
            let part = take_best(&mut self.candidates)?;
            if self.early.iter().all(|&early| early != Some(part)) {
                return Some(part);
            }
        }
    }
}

/// Removes the part of greatest rank. Most nodes are cut off before a sort would have paid.
#[inline(always)]
pub fn take_best<P: Copy>(candidates: &mut Candidates<P>) -> Option<P> {
    // Rank and place in one number make this a plain maximum, with no branch to mispredict.
    let places = (0..candidates.len() as i64).zip(candidates.iter());
    let best = places.map(|(place, one)| i64::from(one.rank) << 32 | !place & 0xffff).max()?;
    Some(candidates.swap_remove((!best & 0xffff) as usize).part)
}
