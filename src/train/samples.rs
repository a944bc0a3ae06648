//! Turning self-play games into labelled positions.

use std::path::{Path, PathBuf};

use anyhow::Context;
use rand::Rng;

use super::games::{self, PlayedGame};
use crate::game::Rules;
use crate::isa::Isa;
use crate::network::Inputs;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::{PATTERNS, Patterns};
use crate::reversi::size::Size;
use crate::reversi::{BoardSize, Variant};

/// With fewer empties a search usually solves, so only one position in eight is kept.
const RARELY_EVALUATED: u32 = 8;
/// One game in this many is held out of the fit, to measure it by.
const HOLD_OUT_EVERY: usize = 100;

#[derive(Clone, Copy)]
pub struct Sample<S: Size> {
    pub board: Board<S>,
    /// The score for the mover, in hundredths of a disc.
    pub label: f32,
}

impl<S: Size> Sample<S> {
    /// The network's inputs for the position, mirrored or not and turned, at random.
    #[inline(always)]
    pub fn inputs(
        &self,
        isa: impl Isa,
        views: &[Patterns; 8],
        random: &mut impl Rng,
    ) -> Inputs<PATTERNS, 3> {
        let board = self.board;
        let (moves, replies) = (board.moves(isa).count(), board.pass().moves(isa).count());
        let patterns = &views[random.random_range(0..views.len() as u32) as usize];
        patterns.inputs(&patterns.features(board), moves, replies, board.empties().count())
    }
}

pub struct Samples<S: Size> {
    pub training: Vec<Sample<S>>,
    pub held_out: Vec<Sample<S>>,
}

impl<S: Size> Samples<S> {
    pub fn read(size: BoardSize, folders: &[PathBuf], lambda: f32) -> anyhow::Result<Self> {
        let mut samples = Self { training: Vec::new(), held_out: Vec::new() };
        for folder in folders {
            let files =
                game_files(folder).with_context(|| format!("cannot read {}", folder.display()))?;
            for path in files {
                samples
                    .add_file(size, &path, lambda)
                    .with_context(|| path.display().to_string())?;
            }
        }
        anyhow::ensure!(!samples.training.is_empty(), "there are no games to learn from");
        Ok(samples)
    }

    fn add_file(&mut self, size: BoardSize, path: &Path, lambda: f32) -> anyhow::Result<()> {
        for (index, game) in games::decode(size, &std::fs::read(path)?)?.iter().enumerate() {
            let set =
                if index % HOLD_OUT_EVERY == 0 { &mut self.held_out } else { &mut self.training };
            label(size, game, lambda, set).with_context(|| format!("game {}", index + 1))?;
        }
        Ok(())
    }
}

fn game_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "games"));
    paths.sort();
    Ok(paths)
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
