//! The opening of each round: from a file, or made from a seed.

mod balance;
mod generator;
mod rounds;
mod suite;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

pub use self::balance::Balance;
use self::generator::{Generator, identity};
pub use self::rounds::{RoundLine, Rounds};
pub use self::suite::balanced_suite;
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
    #[error("opening {1} of {0} is a finished game: cut it with --opening-plies")]
    Finished(PathBuf, usize),
    #[error("random games do not last that long: lower --opening-plies")]
    TooLong,
    #[error("an opening cannot be replayed: {0}")]
    Replay(String),
    #[error(transparent)]
    Engine(#[from] OptionsError),
}

/// How openings are chosen.
pub struct Recipe {
    /// A new game under the match's rules.
    pub start: Game,
    /// The length of a generated opening, and the most that is kept of a file's game.
    pub plies: Option<usize>,
    /// It makes generated openings, and shuffles those of a file.
    pub seed: Option<u64>,
}

/// The series of openings that this version makes of a recipe.
pub struct Openings {
    source: Source,
    start: Game,
    /// Never empty.
    list: Vec<Opening>,
    /// Extends the list on demand, as a test may stop long before its last round.
    generator: Option<Generator>,
}

impl Openings {
    pub fn generated(recipe: Recipe) -> Result<Self, OpeningsError> {
        let mut generator = Generator::new(&recipe, Balance::usual(recipe.start.variant()))?;
        let first = generator.next().ok_or(OpeningsError::TooLong)?;
        let source = Source::Seed(recipe.seed.unwrap_or(0));
        Ok(Self {
            source,
            start: recipe.start,
            list: vec![describe(&first)],
            generator: Some(generator),
        })
    }

    pub fn from_file(path: &Path, recipe: Recipe) -> Result<Self, OpeningsError> {
        let list = read_file(path, &recipe)?;
        let source = Source::File { count: list.len(), checksum: checksum(&list) };
        Ok(Self { source, start: recipe.start, list, generator: None })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether any opening is a position rather than moves from the start.
    pub fn has_positions(&self) -> bool {
        self.list.iter().any(|opening| opening.position.is_some())
    }

    /// A series that runs out starts again.
    pub fn for_round(&mut self, round: u64) -> &Opening {
        while let Some(generator) = &mut self.generator
            && self.list.len() as u64 <= round
        {
            match generator.next() {
                Some(game) => self.list.push(describe(&game)),
                None => self.generator = None,
            }
        }
        &self.list[round as usize % self.list.len()]
    }
}

/// The games of a file. If they are cut, those that are then over or alike are left out.
fn read_file(path: &Path, recipe: &Recipe) -> Result<Vec<Opening>, OpeningsError> {
    let variant = recipe.start.variant();
    let (mut list, mut seen) = (Vec::new(), HashSet::new());
    for (record, number) in Reader::open(path, Some(variant))?.zip(1..) {
        let mut game = record?.game;
        if game.variant().to_string() != variant.to_string() {
            return Err(OpeningsError::Variant(path.into(), number, game.variant(), variant));
        }
        if let Some(plies) = recipe.plies {
            game.truncate(plies);
            if game.outcome().is_some() || !seen.insert(identity(&game)) {
                continue;
            }
        } else if game.outcome().is_some() {
            return Err(OpeningsError::Finished(path.into(), number));
        }
        list.push(describe(&game));
    }
    if list.is_empty() {
        return Err(OpeningsError::Empty(path.into()));
    }
    if let Some(seed) = recipe.seed {
        list.shuffle(&mut StdRng::seed_from_u64(seed));
    }
    Ok(list)
}

/// A game so far, as it is stored.
pub fn describe(game: &Game) -> Opening {
    Opening {
        position: (!game.has_usual_start()).then(|| game.start_position()),
        moves: game.moves().iter().map(ToString::to_string).collect(),
    }
}

fn replay(start: &Game, opening: &Opening) -> Result<Game, OpeningsError> {
    let refuse = |error: &dyn std::error::Error| OpeningsError::Replay(error.to_string());
    let mut game = match &opening.position {
        Some(position) => {
            Game::from_position(start.variant(), position).map_err(|error| refuse(&error))?
        }
        None => start.clone(),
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
