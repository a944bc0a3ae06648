//! The running totals of a match. The order in which games arrive makes no difference.

mod run;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use self::run::Pair;
pub use self::run::Run;
use super::schedule::Schedule;
use super::settings::Settings;
use super::stats::{Estimate, Pentanomial, Sprt, SprtState, Tally};
use crate::record::match_line::{Forfeit, GameResult, MatchLine, StoredOpening};
use anyhow::Result;
use serde::Serialize;

/// What one engine, or the first engine of one pairing, has done.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// The results with the side that starts, and with the other side.
    pub sides: [Tally; 2],
    pub forfeits: u64,
    /// The sum of the margins in discs, and how many games have one.
    pub margin: (i64, u64),
    pub thinking_micros: u64,
}

impl Totals {
    fn add(&mut self, game: &MatchLine, side: usize) {
        let points = half_points(game.result, side);
        self.sides[side].count(points);
        self.forfeits += u64::from(game.fault.is_some() && points == 0);
        if let Some(margin) = game.margin.map(i64::from) {
            self.margin.0 += if side == 0 { margin } else { -margin };
            self.margin.1 += 1;
        }
        let micros = (game.thinking_ms[side] * 1000.0).round() as u64;
        self.thinking_micros = self.thinking_micros.saturating_add(micros);
    }

    pub fn tally(&self) -> Tally {
        self.sides[0] + self.sides[1]
    }

    pub fn mean_margin(&self) -> Option<f64> {
        let (discs, games) = self.margin;
        (games > 0).then(|| discs as f64 / games as f64)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct ForfeitExample {
    pub reason: String,
    pub game: u64,
    pub player: String,
    pub detail: String,
}

pub struct Results {
    pub(super) settings: Settings,
    pub(super) engines: Vec<Totals>,
    pub(super) pairings: Vec<([usize; 2], Totals, Pentanomial)>,
    pub(super) reasons: BTreeMap<String, u64>,
    /// For each kind of forfeit, the lowest-numbered game that ended so.
    pub(super) first_forfeits: BTreeMap<String, ForfeitExample>,
    pub(super) adjudicated: u64,
    pub(super) moves: u64,
    pub(super) runs: Vec<Run>,
    /// The run that games are being added to.
    current: usize,
    /// The test sees pairs in the order of the schedule, up to its decision. So quick games have
    /// no more say than slow ones, and any reading of the same games decides the same.
    tested: Pentanomial,
    sprt: Option<SprtState>,
}

impl Results {
    /// Call [`Self::enter`] before adding anything.
    pub(super) fn new(settings: Settings) -> Self {
        let empty = |&engines| (engines, Totals::default(), Pentanomial::default());
        Self {
            engines: vec![Totals::default(); settings.engines.len()],
            pairings: Schedule::new(&settings).pairings().iter().map(empty).collect(),
            reasons: BTreeMap::new(),
            first_forfeits: BTreeMap::new(),
            adjudicated: 0,
            moves: 0,
            runs: Vec::new(),
            current: 0,
            tested: Pentanomial::default(),
            sprt: settings.sprt.map(|test| test.state(Pentanomial::default())),
            settings,
        }
    }

    /// Selects the run and shard that games are added to. Their engines must be this match's.
    pub(super) fn enter(&mut self, settings: &Settings) {
        let known = self.runs.iter().position(|run| run.source == settings.openings);
        self.current = known.unwrap_or_else(|| {
            self.runs.push(Run::new(settings));
            self.runs.len() - 1
        });
        self.runs[self.current].shards.push(settings.shard);
    }

    pub(super) fn run(&self) -> &Run {
        &self.runs[self.current]
    }

    pub(super) fn add_opening(&mut self, round: u64, opening: &StoredOpening) {
        self.runs[self.current].add_opening(round, opening);
    }

    /// Counts a game, unless it has been counted. Returns whether it was new.
    pub(super) fn add(&mut self, game: &MatchLine) -> Result<bool> {
        let fixture = self.run().schedule.fixture_of(game)?;
        let Some(pair) = self.runs[self.current].add(&fixture, &game.opening)? else {
            return Ok(false);
        };
        let side = usize::from(fixture.swapped);
        let (_, totals, pentanomial) = &mut self.pairings[fixture.pairing];
        totals.add(game, side);
        pair.games += 1;
        pair.half_points += half_points(game.result, side);
        if pair.games == 2 {
            pentanomial.0[pair.half_points] += 1;
            self.advance_test();
        }

        for (side, engine) in fixture.engines.into_iter().enumerate() {
            self.engines[engine].add(game, side);
        }
        *self.reasons.entry(game.reason.clone()).or_default() += 1;
        self.adjudicated += u64::from(game.adjudicated);
        self.moves += game.moves.len() as u64;
        if let Some(Forfeit { player, detail, .. }) = game.fault.clone()
            && self.first_forfeits.get(&game.reason).is_none_or(|first| fixture.number < first.game)
        {
            let example = ForfeitExample {
                reason: game.reason.clone(),
                game: fixture.number,
                player,
                detail,
            };
            self.first_forfeits.insert(game.reason.clone(), example);
        }
        Ok(true)
    }

    /// Runs this test on the games, in place of any that the match had.
    pub fn retest(&mut self, test: Sprt) -> Result<()> {
        self.settings.sprt = Some(test);
        self.settings.check()?;
        self.tested = Pentanomial::default();
        self.sprt = Some(test.state(self.tested));
        for run in 0..self.runs.len() {
            (self.current, self.runs[run].tested) = (run, 0);
            self.advance_test();
        }
        Ok(())
    }

    /// Leaves the test to whoever merges the shards, since one of them sees too little to decide.
    pub(super) fn drop_test(&mut self) {
        self.sprt = None;
    }

    fn advance_test(&mut self) {
        let run = &mut self.runs[self.current];
        while let Some(SprtState { test, accepted: None, .. }) = self.sprt
            && let Some(&Pair { games: 2, half_points, .. }) = run.pairs.get(&run.tested)
        {
            run.tested += 1;
            self.tested.0[half_points] += 1;
            self.sprt = Some(test.state(self.tested));
        }
    }

    pub fn games(&self) -> u64 {
        self.runs.iter().map(|run| run.played.len() as u64).sum()
    }

    /// How many pairs began from an opening that their pairing had played already.
    pub(super) fn repeated_openings(&self) -> u64 {
        let mut seen = HashSet::new();
        let pairs = self.runs.iter().flat_map(|run| run.pairs.values());
        pairs.filter(|pair| !seen.insert((pair.pairing, &pair.opening))).count() as u64
    }

    pub fn sprt(&self) -> Option<SprtState> {
        self.sprt
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|state| state.accepted.is_some())
    }

    /// The first engine's name and results and, if it has only one opponent, its lead.
    pub fn running_score(&self) -> (&str, Tally, Option<Estimate>) {
        let tally = self.engines[0].tally();
        let estimate = match self.pairings[..] {
            [(_, _, pairs)] => Some(Estimate::new(tally, pairs)),
            _ => None,
        };
        (&self.settings.engines[0].name, tally, estimate)
    }
}

fn half_points(result: GameResult, side: usize) -> usize {
    match (result, side) {
        (GameResult::Draw, _) => 1,
        (GameResult::FirstWins, 0) | (GameResult::SecondWins, 1) => 2,
        _ => 0,
    }
}
