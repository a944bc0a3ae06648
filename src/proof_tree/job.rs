//! One search that a proof needs, and what it found.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{DISC, most};
use crate::engine::{self, Certainty, Control, Engine, Game, Goal, Limits, Move};
use crate::game::{Rules, Value};
use crate::reversi::{Position, Variant};
use crate::search::Window;

/// An estimate's first two moves say which answer to prove, and which reply to fear most.
const KEPT_MOVES: usize = 2;
/// An estimate ends at this percentage. A surer one costs a good part of the proof itself.
const ENOUGH_CONFIDENCE: u8 = 87;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Job {
    pub position: String,
    /// In discs, as for `solve --window`. `None` asks for an estimate.
    pub window: Option<[i16; 2]>,
    /// The most nodes to search.
    pub limit: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Finding {
    #[serde(flatten)]
    pub job: Job,
    /// What is proved of the score, in discs. The first move of `line` reaches the lower bound.
    pub bounds: [i16; 2],
    /// The likely score in hundredths, unless the bounds settle the job.
    pub estimate: Option<i16>,
    pub line: Vec<String>,
    pub nodes: u64,
}

impl Job {
    pub(super) fn position(&self, variant: Variant) -> Result<Position> {
        Ok(variant.parse_position(&self.position)?)
    }

    /// A search that `control` stops finds nothing. The tables are left warm for the next job.
    pub fn run(
        &self,
        variant: Variant,
        engine: &mut Engine,
        control: &Control,
    ) -> Result<Option<Finding>> {
        let position = self.position(variant)?;
        let goal = self.window.map_or(Goal::Play, |[low, high]| Goal::SolveWindow { low, high });
        let limits = Limits::nodes(self.limit).with_goal(goal);
        let search = control.child();
        let report = engine.search(&game(position), &limits, &search, |report| {
            let is_sure =
                matches!(report.best().certainty, Certainty::Selective(ENOUGH_CONFIDENCE..));
            if is_sure && self.window.is_none() {
                search.stop();
            }
        });
        let best = report.best();
        let (score, most) = (best.score.value(), most(&position));
        let in_discs = |value: Value| (value / DISC) as i16;
        let bounds @ [lower, upper] = match best.certainty {
            Certainty::Exact => [score; 2].map(in_discs),
            Certainty::Bounded { lower, upper } => [lower.value(), upper.value()].map(in_discs),
            Certainty::Estimate | Certainty::Selective(_) | Certainty::Outcome => [-most, most],
        };
        let is_settled =
            Window::of(goal).is_settled(DISC * Value::from(lower), DISC * Value::from(upper));
        Ok((!control.is_stopped()).then(|| Finding {
            job: self.clone(),
            bounds,
            estimate: (!is_settled).then_some(score as i16),
            line: best.moves.iter().take(KEPT_MOVES).map(Move::to_string).collect(),
            nodes: report.nodes,
        }))
    }
}

pub(super) fn game(position: Position) -> Game {
    engine::Position::from(position).into()
}
