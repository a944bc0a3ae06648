//! Turning self-play games into positions labelled with a final margin.

use std::marker::PhantomData;
use std::path::PathBuf;

use rand::rngs::StdRng;

use super::games::{self, PlayedGame};
use super::labels::{self, Sample};
use crate::game::Rules;
use crate::isa::Isa;
use crate::reversi::Variant;
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::{Layout, Mobility, Patterns};
use crate::reversi::size::Size;
use crate::train::batches::{LABELS_EXTENSION, Samples, batch_files};
use crate::train::fit::Dataset;
use crate::train::learner::{SymmetricExample, Ties};

/// Errors beyond this many discs pull no harder, so that a few wild labels do not rule.
const ERROR_CAP: f32 = 6.0;

/// One board size's dataset.
pub struct Margins<S> {
    patterns: Patterns,
    ties: Ties,
    size: PhantomData<S>,
}

impl<S: Size> Margins<S> {
    pub fn new(layout: &Layout) -> Self {
        let ties = Ties::new(&layout.tied_pairs);
        Self { patterns: Patterns::new::<S>(layout), ties, size: PhantomData }
    }
}

impl<S: Size> Dataset for Margins<S> {
    type Sample = Sample<S>;
    type Example = SymmetricExample;

    const UNIT: &str = "discs";

    #[inline(always)]
    fn example(&self, isa: impl Isa, sample: &Sample<S>, _: &mut StdRng) -> SymmetricExample {
        let board = sample.board;
        let mobility = Mobility::<S> { moves: board.moves(isa), replies: board.pass().moves(isa) };
        let (numbers, empties) = (self.patterns.numbers(board), board.empties().count());
        self.ties.example(&self.patterns.features(isa, &numbers, mobility, empties), sample.label)
    }

    #[inline(always)]
    fn error(sample: &Sample<S>, value: f32) -> f32 {
        (value - sample.label) / 100.0
    }

    /// The slope of the Huber loss.
    #[inline(always)]
    fn gradient(error: f32) -> f32 {
        error.clamp(-ERROR_CAP, ERROR_CAP) / 16.0
    }
}

pub fn read<S: Size>(folders: &[PathBuf], lambda: f32) -> anyhow::Result<Samples<Sample<S>>> {
    let mut samples = Samples::NONE;
    for folder in folders {
        for path in batch_files(folder)? {
            if path.extension().is_some_and(|it| it == LABELS_EXTENSION) {
                samples.add(&path, labels::decode, |game, set| {
                    set.extend(game);
                    Ok(())
                })?;
            } else {
                let decode = |bytes: &[u8]| games::decode(S::SIZE, bytes);
                samples.add(&path, decode, |game, set| label(game, lambda, set))?;
            }
        }
    }
    samples.unless_empty()
}

fn label<S: Size>(
    game: &PlayedGame,
    lambda: f32,
    samples: &mut Vec<Sample<S>>,
) -> anyhow::Result<()> {
    let mut position = Variant { size: S::SIZE, opening: game.opening }.start();
    let mut boards = Vec::with_capacity(game.plies.len());
    for ply in &game.plies {
        boards.push(position.board::<S>());
        position = position.play(ply.played)?;
    }
    let last = position.board::<S>();
    let mut label = 100.0 * last.final_score() as f32;
    for (ply, board) in game.plies.iter().zip(boards).rev() {
        label = -label;
        if let Some(score) = ply.score.map(f32::from) {
            label = if ply.is_random { score } else { score + lambda * (label - score) };
            if (board.key() ^ last.key()) >> 61 < eighths_kept::<S>(board.empties().count()) {
                samples.push(Sample { board, label });
            }
        }
    }
    Ok(())
}

/// The network's capacity goes where its samples are, and games are decided in their second half.
fn eighths_kept<S: Size>(empties: u32) -> u64 {
    match (empties, S::SQUARES - empties) {
        // A search solves the last few squares, and the first few moves repeat from game to game.
        (..7, _) | (_, ..10) => 1,
        _ if 5 * empties > 3 * S::SQUARES => 4,
        _ => 8,
    }
}
