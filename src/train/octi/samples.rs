//! Turning self-play games into positions labelled with a chance of winning.

use std::path::PathBuf;

use rand::Rng;
use rand::rngs::StdRng;

use super::games::{self, PlayedGame};
use crate::game::tree::Tree;
use crate::game::{Team, value};
use crate::isa::{Isa, Portable};
use crate::octi::atlas::Atlas;
use crate::octi::evaluation::listing::{self, Rows};
use crate::octi::{OctiTree, Position, Variant};
use crate::train::batches::Samples;
use crate::train::fit::Dataset;
use crate::train::learner::PlainExample;

/// The score at which the odds of winning are e to one.
const ODDS_SCALE: f32 = 500.0;
/// What is left of a lead a turn earlier. It makes the quicker of two wins the better.
const DISCOUNT: f32 = 0.997;

pub struct Sample {
    position: Position,
    /// Which of the game's variants it is from.
    variant: u8,
    /// From -1, a sure loss for the team to move, to 1.
    label: f32,
}

/// One game's dataset, over all its modifiers.
pub struct Chances {
    game: Variant,
    atlases: Vec<Atlas>,
}

impl Chances {
    pub fn new(game: Variant) -> Self {
        Self { game, atlases: game.with_any_modifiers().map(Atlas::new).collect() }
    }

    pub fn read(&self, folders: &[PathBuf], lambda: f32) -> anyhow::Result<Samples<Sample>> {
        Samples::read(folders, games::decode, |game, samples| self.label(game, lambda, samples))
    }

    fn label(
        &self,
        game: &PlayedGame,
        lambda: f32,
        samples: &mut Vec<Sample>,
    ) -> anyhow::Result<()> {
        let rules = game.variant;
        let variant = game.variant_among(self.game)?;
        let history = game.replay()?;
        let tree = OctiTree::new(rules, Portable);
        let sign = |team| if team == Team::First { 1.0 } else { -1.0 };
        // For the first team.
        let mut later = history.outcome().map(|outcome| outcome.winner.map_or(0.0, sign));
        for (ply, position) in game.plies.iter().zip(history.earlier()).rev() {
            let sign = sign(Team::of_seat(position.seat()));
            let own = lead(ply.score as f32);
            // A proved result is exact, whatever the players then made of it.
            let stands_alone = ply.is_random || value::is_forced(ply.score);
            let rest = later.filter(|_| !stands_alone).map_or(own, |later| sign * later);
            let label = DISCOUNT * (own + lambda * (rest - own));
            later = Some(sign * label);
            // The search does not ask what a position is worth while a win is in sight.
            let node = tree.node(position);
            if tree.terminal(&node).is_none() && !tree.has_threat(&node) {
                samples.push(Sample { position: *position, variant: variant as u8, label });
            }
        }
        Ok(())
    }
}

impl Dataset for Chances {
    type Sample = Sample;
    type Example = PlainExample<Rows>;

    const UNIT: &str = "percent";

    #[inline(always)]
    fn example(&self, isa: impl Isa, sample: &Sample, random: &mut StdRng) -> PlainExample<Rows> {
        let atlas = &self.atlases[usize::from(sample.variant)];
        let (rows, bucket) = listing::inputs(isa, atlas, &sample.position, random.random());
        PlainExample { rows, bucket }
    }

    #[inline(always)]
    fn error(sample: &Sample, value: f32) -> f32 {
        50.0 * (lead(value) - sample.label)
    }

    /// The slope of the cross-entropy.
    #[inline(always)]
    fn gradient(error: f32) -> f32 {
        error / 100.0
    }
}

/// The chance of winning less that of losing.
#[inline(always)]
pub fn lead(score: f32) -> f32 {
    libm::tanhf(score / (2.0 * ODDS_SCALE))
}
