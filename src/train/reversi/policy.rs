//! Fitting the move ordering policy to the evaluation: a softmax over each position's moves.
//!
//! It plays its own games, since choosing a move gives all the values that a sample needs.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::game::{Rules, Value};
use crate::isa::{Isa, VectorPath, compiled, with_isa};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::{Evaluator, Model};
use crate::reversi::node::Node;
use crate::reversi::policy::{FEATURE_COUNT, Features, UNIT, each_move};
use crate::reversi::size::{Eight, Six, Size};
use crate::reversi::{BoardSize, Opening, Variant};
use crate::train::softmax::{Weight, softmax};

/// A move that evaluates this much better is to be e times as likely.
const TEMPERATURE: f32 = 200.0;
/// The same in the games: for their first moves, for the slips that a search is full of, and for
/// the other moves.
const OPENING_TEMPERATURE: f32 = 2000.0;
const SLIP_TEMPERATURE: f32 = 500.0;
const PLAY_TEMPERATURE: f32 = 120.0;
const SLIP_CHANCE: f64 = 0.15;
/// Games end here, since the solver has its own ordering.
const LAST_EMPTIES: u32 = 9;
/// Adagrad's rate at the start. It falls to nothing in one pass.
const RATE: f32 = 0.25;
/// Most moves are rightly thought unlikely, and are not worth a step.
const LEAST_ERROR: f32 = 0.003;

/// Each square that can be played on, with the evaluation after it for the mover.
type Values = Vec<(u32, Value)>;

/// The policy file for the built-in weights, learnt from so many positions. The same seed gives the
/// same file.
pub fn fit_policy(
    size: BoardSize,
    positions: usize,
    seed: u64,
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    with_isa!(VectorPath::best(), up to VectorPath::Avx2, |isa| match size {
        BoardSize::Six => Ok(fit::<Six>(isa, positions, seed, tell)),
        BoardSize::Eight => Ok(fit::<Eight>(isa, positions, seed, tell)),
        BoardSize::Ten => anyhow::bail!("the search on 10x10 uses no policy"),
    })
}

fn fit<S: Size>(isa: impl Isa, positions: usize, seed: u64, tell: &mut dyn FnMut(&str)) -> Vec<u8> {
    let variant = Variant { size: S::SIZE, opening: Opening::Crossed };
    let evaluator = Evaluator::<S, _>::new(variant, isa, Model::built_in::<S>());
    let mut weights = vec![Weight::new(0.0); FEATURE_COUNT];
    let (mut random, mut done) = (StdRng::seed_from_u64(seed), 0);
    let (mut judged, mut foreseen) = (0, 0);
    while done < positions {
        for (board, values) in game(evaluator, variant.start().board(), &mut random) {
            let rate = RATE * (1.0 - done as f32 / positions as f32).max(0.0);
            let is_foreseen = learn(isa, &mut weights, board, &values, rate);
            done += 1;
            if done >= positions - positions / 10 {
                (judged, foreseen) = (judged + 1, foreseen + u64::from(is_foreseen));
            }
        }
    }
    let share = 100 * foreseen / judged.max(1);
    tell(&format!("in the last tenth of the positions, the best move came first in {share}%"));
    weights.iter().map(|weight| weight.byte(UNIT as f32)).collect()
}

/// The positions of one game that offer a choice.
fn game<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    start: Board<S>,
    random: &mut StdRng,
) -> Vec<(Board<S>, Values)> {
    let (mut node, mut samples) = (evaluator.node(start), Vec::new());
    let opening = random.random_range(2..S::SQUARES as usize / 5);
    while node.board.empties().count() > LAST_EMPTIES {
        if !node.moves.any() {
            node = evaluator.pass(&node);
        }
        let values = values(evaluator, &node);
        let temperature = match samples.len() {
            moves if moves < opening => OPENING_TEMPERATURE,
            _ if random.random_bool(SLIP_CHANCE) => SLIP_TEMPERATURE,
            _ => PLAY_TEMPERATURE,
        };
        let best = values.iter().map(|it| it.1).max().unwrap_or(0);
        let odds = |&(_, value): &(u32, Value)| libm::expf((value - best) as f32 / temperature);
        let Ok(&(square, _)) = values.choose_weighted(random, odds) else { break };
        if values.len() > 1 {
            samples.push((node.board, values));
        }
        node = evaluator.play(&node, square);
    }
    samples
}

fn values<S: Size, I: Isa>(evaluator: Evaluator<S, I>, node: &Node<S>) -> Values {
    compiled!(evaluator.isa, || {
        let mut values = Vec::with_capacity(node.moves.count() as usize);
        for square in node.moves.squares() {
            values.push((square, -evaluator.evaluate(&evaluator.play(node, square)).value));
        }
        values
    })
}

/// Learns one position. Returns whether its best move came first before that.
fn learn<S: Size>(
    isa: impl Isa,
    weights: &mut [Weight],
    board: Board<S>,
    values: &Values,
    rate: f32,
) -> bool {
    let images = features_of_images(isa, board, values);
    let sum = |features: &Features| features.iter().map(|&it| weights[it].value).sum();
    let chances = softmax(images.iter().map(|images| sum(&images[0])));
    let targets = softmax(values.iter().map(|it| it.1 as f32 / TEMPERATURE));
    for ((images, chance), target) in images.iter().zip(&chances).zip(&targets) {
        let error = target - chance;
        if error.abs() < LEAST_ERROR {
            continue;
        }
        // Mirror images take the same steps in the same order, so their weights stay equal.
        for &feature in images.as_flattened() {
            weights[feature].note(error);
        }
        for &feature in images.as_flattened() {
            weights[feature].step(error, rate / 8_f32.sqrt());
        }
    }
    let first = |odds: &[f32]| (0..odds.len()).max_by(|&a, &b| odds[a].total_cmp(&odds[b]));
    first(&chances) == first(&targets)
}

/// For each move, its features in all eight images of the board.
fn features_of_images<S: Size>(
    isa: impl Isa,
    board: Board<S>,
    values: &Values,
) -> Vec<[Features; 8]> {
    compiled!(isa, || {
        let (mut images, mut places) = (vec![[[0; _]; 8]; values.len()], [0; 64]);
        for symmetry in 0..8 {
            for (place, &(square, _)) in values.iter().enumerate() {
                places[S::reflect(square, symmetry) as usize] = place;
            }
            let image = board.image(symmetry);
            each_move(isa, image, image.moves(isa), |square, features| {
                images[places[square as usize]][symmetry] = features;
            });
        }
        images
    })
}
