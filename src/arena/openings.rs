//! The opening of each round: from a file, or made from a seed.

mod balance;
mod generator;
mod suite;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

pub use self::balance::Balance;
use self::generator::Generator;
pub use self::generator::{Recipe, identity};
pub use self::suite::balanced_suite;
use super::settings::Source;
use crate::engine::Game;
use crate::record::Reader;
use crate::record::match_line::StoredOpening;

/// The openings of a recipe, in order. Another version may generate other ones.
pub struct Openings {
    source: Source,
    start: Game,
    /// Never empty.
    list: Vec<StoredOpening>,
    /// Extends the list on demand, as a test may stop long before its last round.
    generator: Option<Generator>,
}

impl Openings {
    pub fn generated(recipe: Recipe, balance: Balance) -> Result<Self> {
        let mut generator = Generator::new(&recipe, balance)?;
        let first = generator
            .next()
            .context("random games do not last that long: lower --opening-plies")?;
        let source = Source::Seed(recipe.seed.unwrap_or(0));
        Ok(Self {
            source,
            start: recipe.start,
            list: vec![describe(&first)],
            generator: Some(generator),
        })
    }

    pub fn from_file(path: &Path, recipe: Recipe) -> Result<Self> {
        let list: Vec<_> = read_file(path, &recipe, |game| describe(&game))?;
        let source = Source::File { count: list.len(), checksum: checksum(&list) };
        Ok(Self { source, start: recipe.start, list, generator: None })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn is_generating(&self) -> bool {
        self.generator.is_some()
    }

    pub fn replay(&self, opening: &StoredOpening) -> Result<Game> {
        const CONTEXT: &str = "an opening cannot be replayed";
        let mut game = match &opening.position {
            Some(text) => Game::from_position(self.start.variant(), text).context(CONTEXT)?,
            None => self.start.clone(),
        };
        opening.moves.iter().try_for_each(|turn| game.play_text(turn)).context(CONTEXT)?;
        Ok(game)
    }

    /// The shortest opening so far, which best shows whether an engine knows the variant.
    pub fn shortest(&self) -> Result<Game> {
        self.replay(self.list.iter().min_by_key(|it| it.moves.len()).unwrap_or(&self.list[0]))
    }

    /// Whether any opening is a position rather than moves from the start.
    pub fn has_positions(&self) -> bool {
        self.list.iter().any(|opening| opening.position.is_some())
    }

    /// A series that runs out starts again.
    pub fn for_round(&mut self, round: u64) -> &StoredOpening {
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
fn read_file<T>(path: &Path, recipe: &Recipe, keep: impl Fn(Game) -> T) -> Result<Vec<T>> {
    let variant = recipe.start.variant();
    let (mut list, mut seen) = (Vec::new(), HashSet::new());
    for (record, number) in Reader::open(path, Some(variant))?.zip(1..) {
        let mut game = record?.game;
        let (name, found) = (path.display(), game.variant().to_string());
        ensure!(
            found == variant.to_string(),
            "opening {number} of {name} is for {found}, not {variant}"
        );
        game.truncate(recipe.plies.unwrap_or(game.ply()));
        let is_over = game.outcome().is_some();
        if recipe.plies.is_some() && (is_over || !seen.insert(identity(&game))) {
            continue;
        }
        ensure!(
            !is_over,
            "opening {number} of {name} is a finished game: cut it with --opening-plies"
        );
        list.push(keep(game));
    }
    ensure!(!list.is_empty(), "{} has no openings", path.display());
    if let Some(seed) = recipe.seed {
        list.shuffle(&mut StdRng::seed_from_u64(seed));
    }
    Ok(list)
}

/// A game so far, as it is stored.
pub fn describe(game: &Game) -> StoredOpening {
    StoredOpening {
        position: (!game.has_usual_start()).then(|| game.start_position().to_string()),
        moves: game.moves().iter().map(ToString::to_string).collect(),
    }
}

/// 64-bit FNV-1a, which unlike the standard hasher is the same in every build.
fn checksum(list: &[StoredOpening]) -> String {
    let bytes = list.iter().flat_map(|opening| serde_json::to_vec(opening).unwrap_or_default());
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("{hash:016x}")
}
