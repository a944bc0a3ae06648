//! The running totals of a match. The order in which games arrive makes no difference.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::schedule::{Fixture, Schedule};
use super::settings::Settings;
use super::stats::{Estimate, Pentanomial, SprtState, Tally};
use crate::record::match_line::{MatchLine, Opening, Verdict};

/// Why a game does not belong with the others.
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("game {0} is not in this match's schedule")]
    Schedule(u64),
    #[error(
        "game {0} has a different opening from others of its round: \
         were they played by different versions of octello?"
    )]
    Opening(u64),
}

/// What one engine, or the first engine of one pairing, has done.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// With the side that starts, and with the other.
    pub sides: [Tally; 2],
    pub forfeits: u64,
    /// Discs ahead, in the games that have a margin, and the number of those.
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

pub struct Results {
    pub(super) settings: Settings,
    pub(super) schedule: Schedule,
    pub(super) engines: Vec<Totals>,
    pub(super) pairings: Vec<(Totals, Pentanomial)>,
    pub(super) reasons: BTreeMap<String, u64>,
    pub(super) moves: u64,
    played: HashSet<u64>,
    /// By pair: its games so far, and their half points for the pairing's first engine.
    pairs: HashMap<u64, (u8, usize)>,
    /// By round.
    openings: HashMap<u64, Opening>,
    /// The test sees pairs in the order of the schedule, up to its decision. So quick games have
    /// no more say than slow ones, and any reading of the same games decides the same.
    tested: Pentanomial,
    sprt: Option<SprtState>,
}

impl Results {
    pub fn new(settings: Settings) -> Self {
        let schedule = Schedule::new(&settings);
        Self {
            engines: vec![Totals::default(); settings.engines.len()],
            pairings: vec![Default::default(); schedule.pairings().len()],
            reasons: BTreeMap::new(),
            moves: 0,
            played: HashSet::new(),
            pairs: HashMap::new(),
            openings: HashMap::new(),
            tested: Pentanomial::default(),
            sprt: settings.sprt.map(|test| test.state(Pentanomial::default())),
            settings,
            schedule,
        }
    }

    /// Counts a game, unless one of its number has been. Returns whether it was new.
    pub fn add(&mut self, game: &MatchLine) -> Result<bool, Mismatch> {
        let names = |fixture: &Fixture| fixture.engines.map(|it| &self.settings.engines[it].name);
        let fixture = (self.schedule.fixture(game.game))
            .filter(|fixture| names(fixture) == game.players.each_ref())
            .ok_or(Mismatch::Schedule(game.game))?;
        if *self.openings.entry(fixture.round).or_insert_with(|| game.opening.clone())
            != game.opening
        {
            return Err(Mismatch::Opening(game.game));
        }
        if !self.played.insert(game.game) {
            return Ok(false);
        }
        for (side, engine) in fixture.engines.into_iter().enumerate() {
            self.engines[engine].add(game, side);
        }
        *self.reasons.entry(game.reason.clone()).or_default() += 1;
        self.moves += game.moves.len() as u64;

        let side = usize::from(fixture.swapped);
        let (totals, pentanomial) = &mut self.pairings[fixture.pairing];
        totals.add(game, side);
        let (games, points) = self.pairs.entry(fixture.pair).or_default();
        *games += 1;
        *points += half_points(game.result, side);
        if *games == 2 {
            pentanomial.0[*points] += 1;
            self.advance_test();
        }
        Ok(true)
    }

    fn advance_test(&mut self) {
        while let Some(SprtState { test, pairs, accepted: None, .. }) = self.sprt
            && let Some(&(2, points)) = self.pairs.get(&pairs)
        {
            self.tested.0[points] += 1;
            self.sprt = Some(test.state(self.tested));
        }
    }

    pub fn games(&self) -> u64 {
        self.played.len() as u64
    }

    pub fn has_game(&self, number: u64) -> bool {
        self.played.contains(&number)
    }

    /// The opening of each round that has begun.
    pub fn openings(&self) -> &HashMap<u64, Opening> {
        &self.openings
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
            [(_, pairs)] => Some(Estimate::new(tally, pairs)),
            _ => None,
        };
        (&self.settings.engines[0].name, tally, estimate)
    }
}

fn half_points(result: Verdict, side: usize) -> usize {
    match (result, side) {
        (Verdict::Draw, _) => 1,
        (Verdict::FirstWins, 0) | (Verdict::SecondWins, 1) => 2,
        _ => 0,
    }
}
