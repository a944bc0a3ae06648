//! Fitting the order of quiet parts to the choices of the search: a softmax over each node's parts.

use std::cell::Cell;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::games::{self, PlayedGame, Ply};
use crate::game::tree::Tree;
use crate::game::{Value, value};
use crate::isa::Portable;
use crate::octi::policy::{NOTHING, Policy, PolicyFeatures};
use crate::octi::{OctiTree, Position, Variant};
use crate::train::batches::Samples;
use crate::train::softmax::{Weight, softmax};

/// The stored weight that makes a part e times as likely.
const WEIGHT_SCALE: f32 = 16.0;
const EPOCHS: usize = 2;
const RATE: f32 = 0.1;

/// A shot is a quiet turn that gains this much on the evaluation, in a game that is still open.
const SHOT_GAIN: Value = 100;
const OPEN_LEAD: Value = 500;
/// Any of a dozen turns will do for marking time, but a shot that is pruned loses the game. So the
/// fit takes every shot, and one in this many of the other turns.
const OTHERS_PER_SAMPLE: usize = 16;

/// The features of the parts that were open at a node, those of the search's choice first.
type Choice = Box<[[u16; size_of::<PolicyFeatures>() / size_of::<u32>()]]>;

/// Returns the policy file for the first `most` choices of the games in `folders`. The fit carries on
/// from the built-in policy.
pub fn fit_policy(
    game: Variant,
    folders: &[PathBuf],
    most: usize,
    seed: u64,
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    let count = Cell::new(0);
    let Samples { mut training, held_out } =
        Samples::read(folders, games::decode, |played, all| {
            played.variant_among(game)?;
            if count.get() < most {
                let choices = choices(played)?;
                count.set(count.get() + choices.len());
                all.extend(choices);
            }
            Ok(())
        })?;
    let mut random = StdRng::seed_from_u64(seed);
    let built_in = Policy::new(game).weights.iter();
    let mut weights: Vec<_> =
        built_in.map(|&it| Weight::new(f32::from(it as i8) / WEIGHT_SCALE)).collect();
    for _ in 0..EPOCHS {
        training.shuffle(&mut random);
        for choice in &training {
            learn(&mut weights, choice);
        }
    }

    let places = held_out.iter().map(|choice| {
        let chances = chances(&weights, choice);
        chances.iter().filter(|&&chance| chance >= chances[0]).count()
    });
    let share =
        |top| 100 * places.clone().filter(|&place| place <= top).count() / held_out.len().max(1);
    tell(&format!(
        "{} choices; held out, {}% come first and {}% in the first five",
        training.len(),
        share(1),
        share(5)
    ));
    Ok(weights.iter().map(|weight| weight.byte(WEIGHT_SCALE)).collect())
}

fn choices(game: &PlayedGame) -> anyhow::Result<Vec<Choice>> {
    let (history, mut tree) = (game.replay()?, OctiTree::new(game.variant, Portable));
    let mut choices = Vec::new();
    let turns = game.plies.iter().zip(history.earlier().iter().zip(history.turns()));
    // Counting from the end samples every move number, and every seat.
    for (from_end, (ply, (position, turn))) in turns.rev().enumerate() {
        // When every turn loses, the choice among them means little.
        let is_telling = !ply.is_random && ply.score > -value::FORCED_WIN;
        let is_sampled = (from_end + 1).is_multiple_of(OTHERS_PER_SAMPLE);
        if is_telling && (is_sampled || is_shot(&mut tree, position, ply)) {
            choices.extend(tree.choices(position, turn));
        }
    }
    let narrow = |open: Vec<PolicyFeatures>| {
        open.iter().map(|features| features.map(|feature| feature as u16)).collect()
    };
    Ok(choices.into_iter().filter(|open| open.len() > 1).map(narrow).collect())
}

fn is_shot(tree: &mut OctiTree<Portable>, position: &Position, ply: &Ply) -> bool {
    let node = tree.node(position);
    let (evaluation, captures) = (tree.evaluate(&node).value, ply.turn.contains('x'));
    evaluation.abs() < OPEN_LEAD
        && ply.score - evaluation >= SHOT_GAIN
        && !captures
        && !tree.has_threat(&node)
}

fn chances(weights: &[Weight], choice: &Choice) -> Vec<f32> {
    let sum = |features: &[u16]| features.iter().map(|&it| weights[usize::from(it)].value).sum();
    softmax(choice.iter().map(|features| sum(features)))
}

fn learn(weights: &mut [Weight], choice: &Choice) {
    for (place, (features, chance)) in choice.iter().zip(chances(weights, choice)).enumerate() {
        for &feature in features.iter().filter(|&&feature| u32::from(feature) != NOTHING) {
            weights[usize::from(feature)].learn(f32::from(place == 0) - chance, RATE);
        }
    }
}
