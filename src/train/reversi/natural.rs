//! Fitting the model of natural moves to people's games: a softmax over each position's moves.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::game::History;
use crate::isa::Portable;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::natural::{FEATURE_COUNT, Features, UNIT};
use crate::reversi::size::{Eight, Size};
use crate::reversi::{Move, Variant};

/// One game in so many is held out, to measure the fit.
const HELD_OUT: usize = 50;
/// Adagrad's rate at the start. It falls to nothing in one pass.
const RATE: f32 = 0.15;
/// Most moves are rightly thought unlikely, and are not worth a step.
const LEAST_ERROR: f32 = 0.003;

/// A position with several moves, and the square that was played.
type Choice = (Board<Eight>, u32);

/// The model's file, for games on the 8x8 board. It learns from at most `most` of their moves.
pub fn fit(
    games: impl Iterator<Item = History<Variant>>,
    most: usize,
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (number, game) in (1..).zip(games) {
        if number % HELD_OUT == 0 { &mut held_out } else { &mut training }.extend(choices(&game));
    }
    anyhow::ensure!(!held_out.is_empty(), "that takes {HELD_OUT} games of othello or more");
    training.shuffle(&mut StdRng::seed_from_u64(1));
    training.truncate(most);
    tell(&format!("{} moves, and {} held out", training.len(), held_out.len()));

    let weights = descend(&training);
    let is_foreseen = |&&(board, played): &&Choice| {
        let odds = odds(&weights, board);
        odds.iter().max_by(|a, b| a.odds.total_cmp(&b.odds)).is_some_and(|it| it.square == played)
    };
    let share = 100.0 * held_out.iter().filter(is_foreseen).count() as f64 / held_out.len() as f64;
    tell(&format!("the most natural move was played in {share:.1}% of those"));
    Ok(weights
        .iter()
        .map(|weight| ((weight * UNIT as f32).round() as i8).cast_unsigned())
        .collect())
}

fn choices(game: &History<Variant>) -> impl Iterator<Item = Choice> {
    game.earlier().iter().zip(game.turns()).filter_map(|(position, turn)| {
        let (board, Move::Place(square)) = (position.board::<Eight>(), turn) else { return None };
        (board.moves(Portable).count() > 1).then(|| (board, square.index(Eight::STRIDE)))
    })
}

struct Candidate {
    square: u32,
    features: Features,
    odds: f32,
}

fn odds(weights: &[f32], board: Board<Eight>) -> Vec<Candidate> {
    let candidate = |square| {
        let features = Features::of(board, square);
        let odds = libm::expf(features.indices.iter().map(|&it| weights[it as usize]).sum());
        Candidate { square, features, odds }
    };
    board.moves(Portable).squares().map(candidate).collect()
}

fn descend(choices: &[Choice]) -> Vec<f32> {
    let (mut weights, mut squares) = (vec![0.0; FEATURE_COUNT], vec![1.0_f32; FEATURE_COUNT]);
    for (done, &(board, played)) in choices.iter().enumerate() {
        let rate = RATE * (1.0 - done as f32 / choices.len() as f32);
        let candidates = odds(&weights, board);
        let total: f32 = candidates.iter().map(|it| it.odds).sum();
        for Candidate { square, features, odds } in &candidates {
            let error = f32::from(*square == played) - odds / total;
            if error.abs() < LEAST_ERROR {
                continue;
            }
            for index in features.indices.iter().map(|&it| it as usize) {
                squares[index] += error * error;
                weights[index] += rate * error / squares[index].sqrt();
            }
        }
    }
    weights
}
