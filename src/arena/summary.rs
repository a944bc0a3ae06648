//! A match's statistics: what `report` prints, and its JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::results::Results;
use super::schedule::Shard;
use super::stats::{Estimate, Pentanomial, SprtState, Tally, ratings};
use crate::engine::Variant;
use crate::game::Team;
use crate::reversi::Colour;

#[derive(Debug, Serialize)]
pub struct Summary {
    pub variant: String,
    pub games: u64,
    /// In the whole match, over all shards.
    pub scheduled: u64,
    pub forfeits: u64,
    /// Made after the openings.
    pub moves: u64,
    /// Those with no folder among the ones read, and those with games still to play.
    pub missing_shards: Vec<Shard>,
    pub unfinished_shards: Vec<Shard>,
    /// The side that starts, then the other.
    pub sides: [SideSummary; 2],
    pub engines: Vec<EngineSummary>,
    pub pairings: Vec<PairingSummary>,
    pub reasons: BTreeMap<String, u64>,
    pub sprt: Option<SprtState>,
}

#[derive(Debug, Serialize)]
pub struct SideSummary {
    pub name: &'static str,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Debug, Serialize)]
pub struct EngineSummary {
    pub name: String,
    pub rating: f64,
    #[serde(flatten)]
    pub tally: Tally,
    pub sides: [Tally; 2],
    pub mean_margin: Option<f64>,
    pub forfeits: u64,
    pub thinking_seconds: f64,
}

/// From the side of the first of the two engines.
#[derive(Debug, Serialize)]
pub struct PairingSummary {
    pub engines: [String; 2],
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(flatten)]
    pub estimate: Estimate,
    pub pentanomial: Pentanomial,
    pub mean_margin: Option<f64>,
}

impl Summary {
    /// `shards` are those whose folders were read.
    pub fn new(results: &Results, shards: &[Shard]) -> Self {
        let engines = engines(results);
        let side = |team: Team| SideSummary {
            name: side_name(results.settings.variant, team),
            tally: engines.iter().fold(Tally::default(), |sum, it| sum + it.sides[team.index()]),
        };
        let (missing_shards, unfinished_shards) = gaps(results, shards);
        Self {
            variant: results.settings.variant.to_string(),
            games: results.games(),
            scheduled: results.schedule.games(),
            forfeits: engines.iter().map(|engine| engine.forfeits).sum(),
            moves: results.moves,
            missing_shards,
            unfinished_shards,
            sides: [Team::First, Team::Second].map(side),
            engines,
            pairings: pairings(results),
            reasons: results.reasons.clone(),
            sprt: results.sprt(),
        }
    }
}

fn engines(results: &Results) -> Vec<EngineSummary> {
    let tallies = results.pairings.iter().map(|(totals, _)| totals.tally());
    let pairings: Vec<_> = results.schedule.pairings().iter().copied().zip(tallies).collect();
    let ratings = ratings(results.engines.len(), &pairings);
    (results.settings.engines.iter().zip(&results.engines).zip(ratings))
        .map(|((spec, totals), rating)| EngineSummary {
            name: spec.name.clone(),
            rating,
            tally: totals.tally(),
            sides: totals.sides,
            mean_margin: totals.mean_margin(),
            forfeits: totals.forfeits,
            thinking_seconds: totals.thinking_micros as f64 / 1e6,
        })
        .collect()
}

fn pairings(results: &Results) -> Vec<PairingSummary> {
    (results.schedule.pairings().iter().zip(&results.pairings))
        .map(|(engines, (totals, pentanomial))| PairingSummary {
            engines: engines.map(|engine| results.settings.engines[engine].name.clone()),
            tally: totals.tally(),
            estimate: Estimate::new(totals.tally(), *pentanomial),
            pentanomial: *pentanomial,
            mean_margin: totals.mean_margin(),
        })
        .collect()
}

/// The shards that are missing and those that are unfinished, in the finest slicing seen.
fn gaps(results: &Results, shards: &[Shard]) -> (Vec<Shard>, Vec<Shard>) {
    let count = shards.iter().map(|shard| shard.count).max().unwrap_or(1);
    if count == 1 {
        return Default::default();
    }
    let lacking: BTreeSet<_> = (results.schedule.fixtures(Shard::WHOLE))
        .filter(|fixture| !results.has_game(fixture.number))
        .map(|fixture| Shard::of(&fixture, count))
        .collect();
    lacking.into_iter().partition(|shard| !shards.contains(shard))
}

fn side_name(variant: Variant, team: Team) -> &'static str {
    match variant {
        Variant::Reversi(rules) if rules.colour(team) == Colour::Black => "Black",
        Variant::Reversi(_) => "White",
        Variant::Octi(_) if variant.seats() == 2 => ["Seat 1", "Seat 2"][team.index()],
        Variant::Octi(_) => ["Seats 1+3", "Seats 2+4"][team.index()],
    }
}
