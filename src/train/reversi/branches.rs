//! The branches of large proofs. One side is far ahead in most of them, so they ask other things
//! of the solver than whole endings of their size do.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::labels::Sample;
use super::player::{PROOF_BYTES, Player};
use super::samples;
use crate::engine::{Engine, fastest_path};
use crate::isa::{Portable, VectorPath, with_isa};
use crate::memory::Memory;
use crate::reversi::Variant;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::{Evaluator, Model};
use crate::reversi::size::Eight;
use crate::train::tune::{Trial, time_both};

/// How many moves of a proof lead from a game to a branch.
pub const DESCENT: u32 = 5;

/// A node as a proof meets it, with its alpha: the mover tries anything, and is answered well.
pub fn descend(
    model: &Model,
    start: &Sample<Eight>,
    random: &mut StdRng,
) -> Option<(Board<Eight>, i32)> {
    let evaluator = Evaluator::new(Variant::default(), Portable, model);
    let mut node = evaluator.node(start.board);
    for ply in 0..DESCENT {
        let children = node.moves.squares().map(|square| evaluator.play(&node, square));
        node = match ply % 2 {
            0 => children.choose(random),
            _ => children.min_by_key(|child| evaluator.evaluate(child).value),
        }?;
    }
    Some((node.board, -2 * (start.label / 200.0).round() as i32 - 1))
}

/// The tuner's trial: one branch, proved with each set of values and timed.
pub struct Branches {
    starts: Vec<Sample<Eight>>,
    engine: Engine,
    proofs: Memory,
    /// How many proofs have been timed, and their seconds.
    timed: (f64, f64),
}

impl Branches {
    /// Those with so many `empties`, from the games in `folders`.
    pub fn new(
        engine: Engine,
        folders: &[PathBuf],
        empties: &RangeInclusive<u32>,
    ) -> anyhow::Result<Self> {
        let mut starts = samples::read::<Eight>(folders, 0.0)?.training;
        starts.retain(|start| {
            let left = start.board.empties().count().checked_sub(DESCENT);
            left.is_some_and(|left| empties.contains(&left))
        });
        Ok(Self { starts, engine, proofs: Memory::new(PROOF_BYTES)?, timed: (0.0, 0.0) })
    }
}

impl Trial for Branches {
    fn compare(&mut self, select: &dyn Fn(usize), random: &mut StdRng) -> anyhow::Result<f64> {
        let model = self.engine.reversi_model::<Eight>().clone();
        let start = self.starts.choose(random).context("no position has so many empties")?;
        let Some((board, alpha)) = descend(&model, start, random) else { return Ok(0.0) };
        let [first, second] = time_both(select, random, || {
            self.proofs.forget();
            with_isa!(VectorPath::best(), up to fastest_path(true), |isa| {
                let mut player = Player::new(&mut self.engine, isa, &model, &mut self.proofs);
                let (node, start) = (player.evaluator.node(board), Instant::now());
                player.prove(&node, 100 * alpha);
                start.elapsed()
            })
        });
        // The few large branches take most of a proof's time, so seconds count and not ratios.
        let (count, seconds) = (self.timed.0 + 2.0, self.timed.1 + first + second);
        self.timed = (count, seconds);
        Ok((2.0 * (second - first) * count / seconds).clamp(-2.0, 2.0))
    }
}
