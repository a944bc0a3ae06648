//! The jobs that would settle the next null-window test, if the estimates are right.

use std::collections::HashSet;

use anyhow::Result;

use super::job::Job;
use super::tree::ProofTree;
use super::{DISC, STEP};
use crate::engine::{Engine, VectorPath};
use crate::game::Value;
use crate::reversi::Position;
use crate::search::Window;

/// The least and the most nodes that a job is meant to take. The most is half a minute on a core.
const JOB_SIZES: (u64, u64) = (1 << 14, 1 << 29);
/// No job is cut smaller than would give each shard this many in the whole proof.
const JOBS_PER_SHARD: u64 = 8;
/// A proof that takes this many times the job size is given up, and its position is split.
const OVERRUN: u64 = 8;
/// An estimate gets one node for this many that the proof is expected to take.
const PROOF_PER_ESTIMATE: u64 = 32;
/// Fewer nodes would not always finish the first depths.
const LEAST_ESTIMATE: u64 = 1000;

pub struct Round {
    /// Each with its expected nodes, in the order that one process would take them.
    pub jobs: Vec<(Job, u64)>,
    /// The nodes that the rest of the proof is expected to take.
    pub left: u64,
}

impl Round {
    /// The open jobs, cut to a size that keeps `shards` busy. There are none once `window` is settled.
    pub fn plan(
        tree: &mut ProofTree,
        window: Window,
        shards: u64,
        engine: &mut Engine,
    ) -> Result<Self> {
        let (root, searched) = (tree.node(tree.root(), engine)?, tree.searched);
        let test = |lower, upper| window.next_test(lower, upper, root.value, STEP);
        let Some(beta) = test(root.lower, root.upper) else {
            return Ok(Self { jobs: Vec::new(), left: 0 });
        };
        let holds = root.value > beta - DISC;
        let then = if holds { test(beta, root.upper) } else { test(root.lower, beta - STEP) };
        let mut round = |beta, job_size| {
            let (position, round) = (tree.root().canonical().0, Self { jobs: Vec::new(), left: 0 });
            let mut walk = Walk { tree, engine, job_size, round, seen: HashSet::new() };
            walk.visit(position, root.value, beta).map(|()| walk.round)
        };
        let (least, most) = JOB_SIZES;
        let this_test = round(beta, most)?.left;
        let next_test = then.map_or(Ok(0), |beta| round(beta, most).map(|it| it.left))?;
        let left = this_test.saturating_add(next_test);
        // Jobs shrink as a test nears its end, but a split wastes the more the finer it is.
        let whole = searched.saturating_add(left);
        let job_size = (this_test / 2).max(whole / JOBS_PER_SHARD) / shards;
        Ok(Self { left, ..round(beta, job_size.clamp(least, most))? })
    }
}

struct Walk<'a> {
    tree: &'a mut ProofTree,
    engine: &'a mut Engine,
    job_size: u64,
    round: Round,
    seen: HashSet<Position>,
}

impl Walk<'_> {
    /// Adds the jobs that settle whether a position, which is thought to be worth `value`, reaches `beta`.
    fn visit(&mut self, position: Position, value: Value, beta: Value) -> Result<()> {
        let node = self.tree.node(position, self.engine)?;
        if node.lower >= beta || node.upper < beta || !self.seen.insert(position) {
            return Ok(());
        }
        let threshold = beta - DISC;
        let size = proof_size(&position, value - threshold);
        let estimate = (size / PROOF_PER_ESTIMATE).clamp(LEAST_ESTIMATE, JOB_SIZES.1);
        if node.children.is_empty() && size <= self.job_size {
            let window = [beta - STEP, beta].map(|value| (value / DISC) as i16);
            self.add(position, Some(window), OVERRUN * self.job_size, size);
        } else if node.effort < estimate / OVERRUN {
            // It has no estimate, or one that was made for a much easier test.
            self.add(position, None, estimate, size);
        } else {
            // One good move proves a position, and it takes all its moves to refute it.
            let good = node.children.iter().find(|&&(_, value)| value > threshold);
            for &(child, value) in good.map_or(&node.children[..], std::slice::from_ref) {
                self.visit(child, -value, STEP - beta)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, position: Position, window: Option<[i16; 2]>, limit: u64, size: u64) {
        let job = Job { position: position.to_string(), window, limit };
        self.round.jobs.push((job, size.min(limit)));
        self.round.left = self.round.left.saturating_add(size);
    }
}

/// The nodes that a test is expected to take, where the mover leads its threshold by `lead`.
/// It is a rule of thumb: they double with each empty square, and halve for every four discs.
fn proof_size(position: &Position, lead: Value) -> u64 {
    let empties = f64::from(position.empties());
    let margin = f64::from(lead.abs()) / f64::from(DISC);
    let mobility = (position.perft(4, VectorPath::best()) as f64).log2();
    (empties + 0.8 * mobility - 0.25 * margin.min(32.0) - 10.5).exp2() as u64
}
