//! Folders of self-play games, in seeded batches so that a run can resume.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::engine::Engine;
use crate::platform::Draft;

pub const GAMES_PER_BATCH: usize = 500;
const GAMES_EXTENSION: &str = "games";
pub const LABELS_EXTENSION: &str = "labels";
/// One game in this many is held out of the fit, to measure it by.
const HOLD_OUT_EVERY: usize = 100;

/// How one game is played against itself.
pub trait SelfPlay: Sync {
    fn extension(&self) -> &'static str {
        GAMES_EXTENSION
    }

    /// The file for [`GAMES_PER_BATCH`] new games.
    fn play(&self, engine: &mut Engine, random: &mut StdRng) -> anyhow::Result<Vec<u8>>;
}

/// Plays one batch into `folder`, unless it is there already. A batch appears whole or not at all.
pub fn play_batch(
    plan: &dyn SelfPlay,
    engine: &mut Engine,
    folder: &Path,
    seed: u32,
    batch: u64,
) -> anyhow::Result<()> {
    let path = folder.join(format!("{seed}-{batch:05}.{}", plan.extension()));
    if path.exists() {
        return Ok(());
    }
    let mut random = StdRng::seed_from_u64(u64::from(seed) << 32 ^ batch);
    let bytes = plan.play(engine, &mut random)?;
    Draft::write(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Labelled positions.
pub struct Samples<T> {
    pub training: Vec<T>,
    pub held_out: Vec<T>,
}

impl<T> Samples<T> {
    pub const NONE: Self = Self { training: Vec::new(), held_out: Vec::new() };

    /// `decode` reads the games of a file, and `label` adds the positions of one game.
    pub fn read<G>(
        folders: &[PathBuf],
        decode: impl Fn(&[u8]) -> anyhow::Result<Vec<G>>,
        label: impl Fn(&G, &mut Vec<T>) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let mut samples = Self::NONE;
        for folder in folders {
            for path in batch_files(folder)? {
                samples.add(&path, &decode, &label)?;
            }
        }
        samples.unless_empty()
    }

    /// Adds those of one file.
    pub fn add<G>(
        &mut self,
        path: &Path,
        decode: impl Fn(&[u8]) -> anyhow::Result<Vec<G>>,
        label: impl Fn(&G, &mut Vec<T>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Self { training, held_out } = self;
        let mut add = || {
            for (index, game) in decode(&std::fs::read(path)?)?.iter().enumerate() {
                let set = if index % HOLD_OUT_EVERY == 0 { &mut *held_out } else { &mut *training };
                label(game, set).with_context(|| format!("game {}", index + 1))?;
            }
            anyhow::Ok(())
        };
        add().with_context(|| path.display().to_string())
    }

    pub fn unless_empty(self) -> anyhow::Result<Self> {
        anyhow::ensure!(!self.training.is_empty(), "there are no games to learn from");
        Ok(self)
    }
}

pub fn batch_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let list = || folder.read_dir()?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>();
    let mut paths = list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|it| {
        it.extension().is_some_and(|it| it == GAMES_EXTENSION || it == LABELS_EXTENSION)
    });
    paths.sort();
    Ok(paths)
}
