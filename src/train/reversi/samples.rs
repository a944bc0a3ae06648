//! Turning self-play games into positions labelled with a final margin.

use std::marker::PhantomData;
use std::path::PathBuf;

use rand::Rng;
use rand::rngs::StdRng;

use super::games::{self, PlayedGame};
use crate::game::Rules;
use crate::isa::Isa;
use crate::network::{Inputs, Shape};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::{PATTERNS, Patterns};
use crate::reversi::size::Size;
use crate::reversi::{BoardSize, Variant};
use crate::train::batches::Samples;
use crate::train::fit::Course;

/// With fewer empties a search usually solves, so only one position in eight is kept.
const RARELY_EVALUATED: u32 = 8;
/// Errors beyond this many discs pull no harder, so that a few wild labels do not rule.
const ERROR_CAP: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Sample<S: Size> {
    pub board: Board<S>,
    /// The score for the mover, in hundredths of a disc.
    pub label: f32,
}

/// One board size's course.
pub struct Margins<S> {
    views: [Patterns; 8],
    size: PhantomData<S>,
}

impl<S: Size> Margins<S> {
    pub fn new() -> Self {
        let views = std::array::from_fn(|symmetry| Patterns::new::<S>().reflected::<S>(symmetry));
        Self { views, size: PhantomData }
    }
}

impl<S: Size> Course<PATTERNS> for Margins<S> {
    type Sample = Sample<S>;
    type Plain = [u32; 3];

    const UNIT: &str = "discs";

    fn shape(&self) -> Shape {
        self.views[0].shape()
    }

    #[inline(always)]
    fn inputs(
        &self,
        isa: impl Isa,
        &Sample { board, .. }: &Sample<S>,
        random: &mut StdRng,
    ) -> Inputs<PATTERNS, [u32; 3]> {
        let (moves, replies) = (board.moves(isa).count(), board.pass().moves(isa).count());
        let patterns = &self.views[random.random_range(0..8_u32) as usize];
        patterns.inputs(&patterns.features(board), moves, replies, board.empties().count())
    }

    #[inline(always)]
    fn error(sample: &Sample<S>, value: f32) -> f32 {
        (value - sample.label) / 100.0
    }

    /// The slope of the Huber loss.
    #[inline(always)]
    fn pull(error: f32) -> f32 {
        error.clamp(-ERROR_CAP, ERROR_CAP) / 16.0
    }
}

pub fn read<S: Size>(
    size: BoardSize,
    folders: &[PathBuf],
    lambda: f32,
) -> anyhow::Result<Samples<Sample<S>>> {
    let decode = |bytes: &[u8]| games::decode(size, bytes);
    Samples::read(folders, decode, |game, samples| label(size, game, lambda, samples))
}

fn label<S: Size>(
    size: BoardSize,
    game: &PlayedGame,
    lambda: f32,
    samples: &mut Vec<Sample<S>>,
) -> anyhow::Result<()> {
    let mut position = Variant { size, opening: game.opening }.start();
    let mut boards = Vec::with_capacity(game.steps.len());
    for step in &game.steps {
        boards.push(position.board::<S>());
        position = position.play(step.played)?;
    }
    let mut label = 100.0 * position.board::<S>().final_score() as f32;
    for (step, board) in game.steps.iter().zip(boards).rev() {
        label = -label;
        if let Some(score) = step.score.map(f32::from) {
            label = if step.strayed { score } else { score + lambda * (label - score) };
            if board.empties().count() >= RARELY_EVALUATED || board.key() >> 61 == 0 {
                samples.push(Sample { board, label });
            }
        }
    }
    Ok(())
}
