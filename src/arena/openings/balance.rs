//! Judging whether an opening gives both sides a game.

use anyhow::Result;

use crate::engine::{Engine, Game, Limits, Options, Variant, Weights};
use crate::game::Score;

/// What counts as balanced.
#[derive(Clone, Debug)]
pub struct Balance {
    /// The size of the search that judges. A node limit gives the same result on every machine.
    pub nodes: u64,
    /// The largest lead, in hundredths of a disc or a prong.
    pub lead: i32,
    /// In place of the built-in ones.
    pub weights: Option<Weights>,
}

impl Balance {
    pub fn usual(variant: Variant) -> Self {
        let lead = match variant {
            Variant::Reversi(_) => 200,
            Variant::Octi(_) => 100,
        };
        Self { nodes: 4_000, lead, weights: None }
    }
}

pub struct Judge {
    engine: Engine,
    pub balance: Balance,
}

impl Judge {
    pub fn new(balance: Balance) -> Result<Self> {
        let engine = Engine::new(Options { hash_mb: 1, ..Options::default() })?;
        Ok(Self { engine: engine.with_weights(balance.weights.clone()), balance })
    }

    /// How far either side is ahead.
    pub fn lead(&mut self, game: &Game) -> i32 {
        self.engine.new_game();
        match self.engine.analyze(game, &Limits::nodes(self.balance.nodes)).best().score {
            Score::Centi(lead) => lead.abs(),
            Score::Mate(_) => i32::MAX,
        }
    }
}
