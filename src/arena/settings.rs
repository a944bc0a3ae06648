//! Everything that decides a match's games. A folder stores it as `match.json`.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::adjudication::Adjudication;
use super::fingerprint::Fingerprints;
use super::limits::Millis;
use super::schedule::Schedule;
use super::spec::{EngineSpec, Protocol};
use super::stats::Sprt;
use crate::engine::{Game, Variant};
use crate::record::match_line::on;
use crate::reversi::{BoardSize, Opening};
use crate::shard::Shard;
use crate::text::excerpt;

const MAX_ENGINES: usize = 256;
const MAX_GAMES: u64 = 10_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub format: u32,
    #[serde(with = "variant_name")]
    pub variant: Variant,
    pub engines: Vec<EngineSpec>,
    /// The first engine plays each of the others, who do not meet.
    pub gauntlet: bool,
    /// For each pairing.
    pub games: u64,
    pub openings: Source,
    pub max_turns: Option<usize>,
    /// How far an engine may overrun a time for each move.
    pub margin: Millis,
    /// How long a move may take when it has no time limit.
    pub timeout: Millis,
    pub sprt: Option<Sprt>,
    pub shard: Shard,
    pub opening_plies: Option<usize>,
    #[serde(default)]
    pub adjudication: Adjudication,
    /// Octi's draws by repetition and by quiet turns.
    #[serde(default = "on")]
    pub house_draws: bool,
    #[serde(default)]
    pub fingerprints: Fingerprints,
}

/// Where a match's openings came from, in enough detail to tell two sources apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Seed(u64),
    /// A file is known by its contents, as its path may differ from machine to machine.
    File {
        count: usize,
        checksum: String,
    },
}

impl Settings {
    /// Says why the match cannot be played as asked.
    pub fn check(&self) -> Result<()> {
        let Self { engines, variant, .. } = self;
        let fits = (2..=MAX_ENGINES).contains(&engines.len());
        ensure!(fits, "a match needs from 2 to {MAX_ENGINES} engines");
        let fits =
            (1..=MAX_GAMES).contains(&self.games) && Schedule::new(self).games() <= MAX_GAMES;
        ensure!(fits, "a match has from 1 to {MAX_GAMES} games in all");
        if let Some(EngineSpec { name, .. }) = engines.iter().find(|it| !self.suits(it.protocol)) {
            bail!(
                "engine '{name}' cannot play {variant}: GTP has only Reversi, NBoard only 8x8 \
                 Reversi, and UCI only Othello"
            );
        }
        let fits = self.adjudication.solve_at.is_none() || Game::new(*variant).empties().is_some();
        ensure!(fits, "--solve-at is for Reversi: {variant} cannot be solved to the end");
        let Some(sprt) = self.sprt else { return Ok(()) };
        ensure!(
            sprt.is_sound(),
            "--sprt needs ELO0 below ELO1, both within {} of 0, and --alpha and --beta between 0 and 0.5",
            sprt.model.max_elo()
        );
        ensure!(engines.len() == 2, "--sprt compares exactly two engines");
        Ok(())
    }

    fn suits(&self, protocol: Protocol) -> bool {
        match (protocol, self.variant) {
            (Protocol::Ugi, _) | (Protocol::Gtp, Variant::Reversi(_)) => true,
            (Protocol::NBoard, Variant::Reversi(rules)) => rules.size == BoardSize::Eight,
            (Protocol::Uci, Variant::Reversi(rules)) => rules.opening == Opening::Crossed,
            (_, Variant::Octi(_)) => false,
        }
    }

    /// Why this match cannot grow into `whole` by gaining games and engines, in words.
    pub fn difference(&self, whole: &Self) -> Option<String> {
        let mut part = Self { games: whole.games.min(self.games), ..whole.clone() };
        // Fingerprints are compared separately, since the user may overrule them.
        part.fingerprints.clone_from(&self.fingerprints);
        if whole.engines.len() > self.engines.len() {
            let is_old = |name| self.engines.iter().any(|engine| engine.name == name);
            // The first engine of a gauntlet cannot be a newcomer.
            let kept = (whole.engines.iter().enumerate()).filter(|(index, engine)| {
                is_old(engine.name.as_str()) || whole.gauntlet && *index == 0
            });
            part.engines = kept.map(|(_, engine)| engine.clone()).collect();
            // Between two engines a gauntlet and a round robin are the same.
            if self.engines.len() == 2 {
                part.gauntlet = self.gauntlet;
            }
        }
        if part.engines.len() != self.engines.len() {
            let names: Vec<_> = self.engines.iter().map(|engine| engine.name.as_str()).collect();
            return Some(format!("the engines are {}", names.join(", ")));
        }
        let json = |settings| serde_json::to_value(settings).unwrap_or_default();
        first_difference("", &json(self), &json(&part))
    }
}

fn first_difference(path: &str, old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        _ if old == new => None,
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => (old.iter())
            .zip(new.values())
            .find_map(|((key, old), new)| first_difference(&format!("{path}.{key}"), old, new)),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (old.iter().zip(new)).enumerate().find_map(|(index, (old, new))| {
                first_difference(&format!("{path}[{index}]"), old, new)
            })
        }
        _ => {
            let [old, new] = [old, new].map(|value| excerpt(&value.to_string()));
            Some(format!("{} is {old}, not {new}", path.trim_start_matches('.')))
        }
    }
}

mod variant_name {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::engine::Variant;

    #[allow(clippy::trivially_copy_pass_by_ref, reason = "serde fixes the signature")]
    pub fn serialize<S: Serializer>(variant: &Variant, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(variant)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Variant, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
