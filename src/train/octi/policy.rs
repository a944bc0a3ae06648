//! Fitting the order of quiet parts to the choices of the search: a softmax over each node's parts.

use std::cell::Cell;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::games::{self, PlayedGame};
use crate::game::value;
use crate::isa::Portable;
use crate::octi::policy::{CUE_COUNT, Cues};
use crate::octi::{OctiTree, Variant};
use crate::train::batches::Samples;

/// The stored weight that makes a part e times as likely.
const WEIGHT_SCALE: f32 = 16.0;
const EPOCHS: usize = 3;
const RATE: f32 = 0.12;
/// Keeps the weight of a rare cue small.
const ACTIVITY_FLOOR: f32 = 1.0;

/// The cues of the parts that were open at a node, those of the search's choice first.
type Choice = Box<[[u16; size_of::<Cues>() / size_of::<u32>()]]>;

/// Returns the policy file for the first `most` choices of the games in `folders`.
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
    let (mut weights, mut activities) = (vec![0.0; CUE_COUNT], vec![ACTIVITY_FLOOR; CUE_COUNT]);
    for _ in 0..EPOCHS {
        training.shuffle(&mut random);
        for choice in &training {
            learn(&mut weights, &mut activities, choice);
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
    Ok(weights.iter().map(|weight| (weight * WEIGHT_SCALE).round() as i8 as u8).collect())
}

fn choices(game: &PlayedGame) -> anyhow::Result<Vec<Choice>> {
    let (history, tree) = (game.replay()?, OctiTree::new(game.variant, Portable));
    let turns = game.steps.iter().zip(history.earlier().iter().zip(history.turns()));
    // When every turn loses, the choice among them means little.
    let telling = turns.filter(|(step, _)| !step.strayed && step.score > -value::FORCED_WIN);
    let choices = telling.flat_map(|(_, (position, turn))| tree.choices(position, turn));
    let narrow = |open: Vec<Cues>| open.iter().map(|cues| cues.map(|cue| cue as u16)).collect();
    Ok(choices.filter(|open| open.len() > 1).map(narrow).collect())
}

fn chances(weights: &[f32], choice: &Choice) -> Vec<f32> {
    let odds = |cues: &[u16]| libm::expf(cues.iter().map(|&cue| weights[usize::from(cue)]).sum());
    let odds: Vec<f32> = choice.iter().map(|cues| odds(cues)).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

/// One step of Adagrad on the cross-entropy.
fn learn(weights: &mut [f32], activities: &mut [f32], choice: &Choice) {
    for (place, (cues, chance)) in choice.iter().zip(chances(weights, choice)).enumerate() {
        let slope = chance - f32::from(place == 0);
        for cue in cues.iter().map(|&cue| usize::from(cue)).filter(|&cue| cue != 0) {
            activities[cue] += slope * slope;
            weights[cue] -= RATE * slope / activities[cue].sqrt();
        }
    }
}
