//! A match's statistics: what `report` prints, and its JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::results::{ForfeitExample, Results, Run};
use super::stats::{Estimate, Pentanomial, SprtState, Tally, ratings};
use crate::game::Team;
use crate::shard::Shard;

#[derive(Debug, Serialize)]
pub struct Summary {
    pub variant: String,
    pub games: u64,
    /// In the whole match, over all shards and runs.
    pub scheduled: u64,
    pub forfeits: u64,
    /// The moves made after the openings.
    pub moves: u64,
    /// A shard is missing if no folder of it was read, and unfinished if it has games to play.
    pub missing_shards: Vec<Shard>,
    pub unfinished_shards: Vec<Shard>,
    /// The side that starts, then the other.
    pub sides: [SideSummary; 2],
    pub engines: Vec<EngineSummary>,
    pub pairings: Vec<PairingSummary>,
    pub reasons: BTreeMap<String, u64>,
    pub sprt: Option<SprtState>,
    /// How many series of openings were played.
    pub runs: usize,
    pub adjudicated: u64,
    /// Pairs of games whose engines had played their opening already.
    pub repeated_openings: u64,
    /// Whether shards of one run have different openings for a round.
    pub mixed_openings: bool,
    pub forfeit_examples: Vec<ForfeitExample>,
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
    pub fn new(results: &Results) -> Self {
        let engines = engines(results);
        let side = |team: Team| SideSummary {
            name: results.settings.variant.team_name(team),
            tally: engines.iter().fold(Tally::default(), |sum, it| sum + it.sides[team.index()]),
        };
        let incomplete: BTreeSet<_> =
            results.runs.iter().flat_map(Run::incomplete_shards).collect();
        let shards =
            |was_read| incomplete.iter().filter(|it| it.1 == was_read).map(|it| it.0).collect();
        Self {
            variant: results.settings.variant.to_string(),
            games: results.games(),
            scheduled: results.runs.iter().map(|run| run.schedule.games()).sum(),
            forfeits: engines.iter().map(|engine| engine.forfeits).sum(),
            moves: results.moves,
            missing_shards: shards(false),
            unfinished_shards: shards(true),
            sides: [Team::First, Team::Second].map(side),
            engines,
            pairings: pairings(results),
            reasons: results.reasons.clone(),
            sprt: results.sprt(),
            runs: results.runs.len(),
            adjudicated: results.adjudicated,
            repeated_openings: results.repeated_openings(),
            mixed_openings: results.runs.iter().any(|run| run.is_mixed),
            forfeit_examples: results.first_forfeits.values().cloned().collect(),
        }
    }
}

fn engines(results: &Results) -> Vec<EngineSummary> {
    let pairings: Vec<_> =
        results.pairings.iter().map(|(engines, totals, _)| (*engines, totals.tally())).collect();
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
    (results.pairings.iter())
        .map(|(engines, totals, pentanomial)| PairingSummary {
            engines: engines.map(|engine| results.settings.engines[engine].name.clone()),
            tally: totals.tally(),
            estimate: Estimate::new(totals.tally(), *pentanomial),
            pentanomial: *pentanomial,
            mean_margin: totals.mean_margin(),
        })
        .collect()
}
