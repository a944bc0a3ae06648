//! One game of a match, as a line of `games.jsonl`. `docs/match-files.md` specifies the format.

use serde::{Deserialize, Serialize};

use crate::game::Score;

/// The version of the stored format that this build reads and writes.
pub const FORMAT: u32 = 1;
/// The file of games in a match's folder.
pub const GAMES_FILE: &str = "games.jsonl";
/// The values of `reason` that other formats have words for.
pub const RESIGNATION: &str = "resignation";
pub const TIME_FORFEIT: &str = "time forfeit";

/// A finished game. Whatever is listed by side has the side that starts the variant first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchLine {
    pub format: u32,
    /// The game's place in the schedule, from 1.
    pub game: u64,
    pub variant: String,
    pub players: [String; 2],
    pub opening: StoredOpening,
    /// The turns after the opening, passes included.
    pub moves: Vec<String>,
    /// The time taken over each of `moves`.
    pub times_ms: Vec<f64>,
    /// What the mover thought of each of `moves`, if it said.
    pub scores: Vec<Option<Evaluation>>,
    /// Each side's total time, which includes an answer that forfeited the game.
    pub thinking_ms: [f64; 2],
    pub result: GameResult,
    /// The first side's lead in discs, in a Reversi game that was played out or solved.
    pub margin: Option<i32>,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<Forfeit>,
    /// From 1. This field and the rest are missing from older games.
    pub round: Option<u64>,
    #[serde(default)]
    pub adjudicated: bool,
    #[serde(default = "on")]
    pub house_draws: bool,
    /// Since the Unix epoch.
    pub started_ms: Option<u64>,
    /// By side, as PGN's `TimeControl` tag has them.
    pub time_controls: Option<[String; 2]>,
    /// The size of the search for each of `moves`, if the mover said.
    #[serde(default)]
    pub depths: Vec<Option<u32>>,
    #[serde(default)]
    pub nodes: Vec<Option<u64>>,
    /// Fields of later versions, which must survive when a growing match renumbers its games.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

/// The default of a stored switch.
pub fn on() -> bool {
    true
}

/// Where the engines took over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StoredOpening {
    /// `None` is the variant's usual start.
    pub position: Option<String>,
    pub moves: Vec<String>,
}

/// An engine's score for the side that it moved for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Evaluation {
    Centi(i32),
    Mate { mate: i32 },
}

impl Evaluation {
    pub fn score(self) -> Score {
        match self {
            Self::Centi(centi) => Score::Centi(centi),
            Self::Mate { mate } => Score::Mate(mate),
        }
    }
}

/// Who won, in the words of UGI's `query result`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameResult {
    #[serde(rename = "p1win")]
    FirstWins,
    #[serde(rename = "p2win")]
    SecondWins,
    #[serde(rename = "draw")]
    Draw,
}

/// The evidence for a game that ended by an engine's fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub player: String,
    pub detail: String,
    /// The last lines exchanged with that engine.
    pub lines: Vec<String>,
}

/// Why stored text was refused.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("it is in format {0}, and this version of octello reads format {FORMAT}")]
    Version(u32),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

/// Reads a stored JSON object. Its version comes first, as another format's fields may differ.
pub fn from_json<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T, FormatError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }

    match serde_json::from_slice::<Versioned>(json)?.format {
        FORMAT => Ok(serde_json::from_slice(json)?),
        other => Err(FormatError::Version(other)),
    }
}
