//! The games that were played on one series of openings, in however many shards.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Result, ensure};

use crate::arena::schedule::{Fixture, Schedule};
use crate::arena::settings::{Settings, Source};
use crate::record::match_line::StoredOpening;
use crate::shard::Shard;

pub struct Run {
    pub source: Source,
    pub schedule: Schedule,
    /// The shards whose folders were read.
    pub shards: Vec<Shard>,
    pub played: HashSet<u64>,
    pub pairs: HashMap<u64, Pair>,
    /// How many pairs the sequential test has seen.
    pub tested: u64,
    /// By round.
    pub openings: HashMap<u64, StoredOpening>,
    /// Whether two shards have different openings for a round.
    pub is_mixed: bool,
}

/// The two games of a pairing in a round.
pub struct Pair {
    pub pairing: usize,
    pub opening: StoredOpening,
    pub games: u8,
    /// For the pairing's first engine.
    pub half_points: usize,
}

impl Run {
    pub fn new(settings: &Settings) -> Self {
        Self {
            source: settings.openings.clone(),
            schedule: Schedule::new(settings),
            shards: Vec::new(),
            played: HashSet::new(),
            pairs: HashMap::new(),
            tested: 0,
            openings: HashMap::new(),
            is_mixed: false,
        }
    }

    pub fn add_opening(&mut self, round: u64, opening: &StoredOpening) {
        self.is_mixed |= self.openings.entry(round).or_insert_with(|| opening.clone()) != opening;
    }

    /// Notes a game, and returns its pair unless the game has been noted before.
    pub fn add(&mut self, fixture: &Fixture, opening: &StoredOpening) -> Result<Option<&mut Pair>> {
        self.add_opening(fixture.round, opening);
        let Fixture { number, pair, pairing, .. } = *fixture;
        let begin = || Pair { pairing, opening: opening.clone(), games: 0, half_points: 0 };
        let pair = self.pairs.entry(pair).or_insert_with(begin);
        ensure!(
            pair.opening == *opening,
            "game {number} has a different opening from others of its round: \
             were they played by different versions of octello?"
        );
        Ok(self.played.insert(number).then_some(pair))
    }

    /// The shards with games to play, under the largest shard count seen, and whether each was read.
    pub fn incomplete_shards(&self) -> BTreeSet<(Shard, bool)> {
        let count = self.shards.iter().map(|shard| shard.count).max().unwrap_or(1);
        if count == 1 {
            return BTreeSet::new();
        }
        (self.schedule.fixtures(Shard::WHOLE))
            .filter(|fixture| !self.played.contains(&fixture.number))
            .map(|fixture| fixture.shard(count))
            .map(|shard| (shard, self.shards.contains(&shard)))
            .collect()
    }
}
