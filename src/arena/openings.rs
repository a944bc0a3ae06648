//! The opening of each round: from a file, or made from a seed.

mod generator;

use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use self::generator::Generator;
use crate::engine::{Game, OptionsError, Variant};
use crate::record::match_line::Opening;
use crate::record::{ReadError, Reader};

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

#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{0} has no openings")]
    Empty(PathBuf),
    #[error("opening {1} of {0} is for {2}, not {3}")]
    Variant(PathBuf, usize, Variant, Variant),
    #[error("opening {1} of {0} is a finished game")]
    Finished(PathBuf, usize),
    #[error("an opening cannot be replayed: {0}")]
    Replay(String),
    #[error(transparent)]
    Engine(#[from] OptionsError),
}

pub struct Openings {
    source: Source,
    list: Vec<Opening>,
    /// Extends the list on demand, as a test may stop long before its last round.
    generator: Option<Generator>,
}

impl Openings {
    pub fn from_seed(variant: Variant, seed: u64) -> Result<Self, OpeningsError> {
        let generator = Some(Generator::new(variant, seed)?);
        Ok(Self { source: Source::Seed(seed), list: Vec::new(), generator })
    }

    /// The games of a file, in its order or shuffled by a seed.
    pub fn from_file(
        path: &Path,
        variant: Variant,
        seed: Option<u64>,
    ) -> Result<Self, OpeningsError> {
        let mut list = Vec::new();
        for (record, number) in Reader::open(path, Some(variant))?.zip(1..) {
            let game = record?.game;
            if game.variant() != variant {
                return Err(OpeningsError::Variant(path.into(), number, game.variant(), variant));
            }
            if game.outcome().is_some() {
                return Err(OpeningsError::Finished(path.into(), number));
            }
            list.push(describe(&game));
        }
        if list.is_empty() {
            return Err(OpeningsError::Empty(path.into()));
        }
        if let Some(seed) = seed {
            list.shuffle(&mut StdRng::seed_from_u64(seed));
        }
        let source = Source::File { count: list.len(), checksum: checksum(&list) };
        Ok(Self { source, list, generator: None })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether any opening is a position rather than moves from the start.
    pub fn has_positions(&self) -> bool {
        self.list.iter().any(|opening| opening.position.is_some())
    }

    /// A file that runs out starts again.
    pub fn for_round(&mut self, round: u64) -> &Opening {
        if let Some(generator) = &mut self.generator {
            while self.list.len() as u64 <= round {
                self.list.push(describe(&generator.next_opening()));
            }
        }
        &self.list[round as usize % self.list.len()]
    }
}

/// A game so far, as it is stored.
pub fn describe(game: &Game) -> Opening {
    Opening {
        position: (!game.has_usual_start()).then(|| game.start_position()),
        moves: game.moves().iter().map(ToString::to_string).collect(),
    }
}

pub fn replay(variant: Variant, opening: &Opening) -> Result<Game, OpeningsError> {
    let refuse = |error: &dyn std::error::Error| OpeningsError::Replay(error.to_string());
    let mut game = match &opening.position {
        Some(position) => Game::from_position(variant, position).map_err(|error| refuse(&error))?,
        None => Game::new(variant),
    };
    for turn in &opening.moves {
        game.play_text(turn).map_err(|error| refuse(&error))?;
    }
    Ok(game)
}

/// 64-bit FNV-1a, which unlike the standard hasher is the same in every build.
fn checksum(list: &[Opening]) -> String {
    let bytes = list.iter().flat_map(|opening| serde_json::to_vec(opening).unwrap_or_default());
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("{hash:016x}")
}
