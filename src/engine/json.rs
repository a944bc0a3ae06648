//! Lines and reports as JSON, with scores in discs or prongs.

use serde::{Serialize, Serializer};
use serde_json::Number;

use super::view::names;
use super::{Certainty, Line, Move, Report};
use crate::game::Score;

/// With the fields of `analyze --json`.
///
/// ```
/// use octello::{Engine, Game, Limits};
///
/// let json = serde_json::to_value(Engine::default().analyze(&Game::default(), &Limits::depth(2)))?;
/// assert_eq!(json["best"], json["lines"][0]["pv"][0]);
/// # Ok::<(), serde_json::Error>(())
/// ```
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = ReportJson {
            best: self.best_move().map(Move::to_string),
            score: ScoreJson::new(self.best()),
            nodes: self.nodes,
            seconds: self.elapsed.as_micros() as f64 / 1e6,
            lines: &self.lines,
        };
        json.serialize(serializer)
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pv = names(&self.moves);
        LineJson { r#move: pv.first().cloned(), score: ScoreJson::new(self), pv }
            .serialize(serializer)
    }
}

impl Score {
    /// In discs or prongs, as in JSON. A forced win is 300 less a hundredth for each turn.
    pub fn to_f64(self) -> f64 {
        f64::from(self.value()) / 100.0
    }
}

#[derive(Serialize)]
struct ReportJson<'a> {
    best: Option<String>,
    #[serde(flatten)]
    score: ScoreJson,
    nodes: u64,
    seconds: f64,
    lines: &'a [Line],
}

#[derive(Serialize)]
struct LineJson {
    r#move: Option<String>,
    #[serde(flatten)]
    score: ScoreJson,
    pv: Vec<String>,
}

#[derive(Serialize)]
struct ScoreJson {
    score: Number,
    exact: bool,
    depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[Number; 2]>,
}

impl ScoreJson {
    fn new(line: &Line) -> Self {
        let value = line.score.value();
        let is_sign_only = line.certainty == Certainty::Outcome;
        let exact = line.certainty == Certainty::Exact;
        Self {
            score: if is_sign_only { value.signum().into() } else { units(value) },
            exact,
            depth: line.depth,
            mate: if let Score::Mate(turns) = line.score { Some(turns) } else { None },
            outcome: (exact || is_sign_only).then(|| outcome(line.score)),
            bounds: match line.certainty {
                Certainty::Bounded { lower, upper } => {
                    Some([lower, upper].map(|it| units(it.value())))
                }
                _ => None,
            },
        }
    }
}

/// Hundredths as a number of discs or prongs, whole where it can be.
pub fn units(hundredths: i32) -> Number {
    let fraction = Number::from_f64(f64::from(hundredths) / 100.0);
    fraction.filter(|_| hundredths % 100 != 0).unwrap_or_else(|| (hundredths / 100).into())
}

pub fn outcome(score: Score) -> &'static str {
    ["loss", "draw", "win"][(score.value().signum() + 1) as usize]
}
