//! Fitting the model of natural moves to people's games: a softmax over each position's moves.

use std::iter::zip;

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
use crate::train::softmax::{Weight, softmax};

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
        let likeliest = candidates(&weights, board).max_by(|a, b| a.chance.total_cmp(&b.chance));
        likeliest.is_some_and(|it| it.square == played)
    };
    let share = 100.0 * held_out.iter().filter(is_foreseen).count() as f64 / held_out.len() as f64;
    tell(&format!("the most natural move was played in {share:.1}% of those"));
    Ok(weights.iter().map(|weight| weight.byte(UNIT as f32)).collect())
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
    chance: f32,
}

fn candidates(weights: &[Weight], board: Board<Eight>) -> impl Iterator<Item = Candidate> + use<> {
    let moves: Vec<_> = board
        .moves(Portable)
        .squares()
        .map(|square| (square, Features::of(board, square)))
        .collect();
    let sum = |it: &Features| it.indices.iter().map(|&index| weights[index as usize].value).sum();
    let chances = softmax(moves.iter().map(|(_, features)| sum(features)));
    zip(moves, chances).map(|((square, features), chance)| Candidate { square, features, chance })
}

fn descend(choices: &[Choice]) -> Vec<Weight> {
    let mut weights = vec![Weight::new(0.0); FEATURE_COUNT];
    for (done, &(board, played)) in choices.iter().enumerate() {
        let rate = RATE * (1.0 - done as f32 / choices.len() as f32);
        for Candidate { square, features, chance } in candidates(&weights, board) {
            let error = f32::from(square == played) - chance;
            if error.abs() < LEAST_ERROR {
                continue;
            }
            for &index in &features.indices {
                weights[index as usize].learn(error, rate);
            }
        }
    }
    weights
}
