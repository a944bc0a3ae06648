//! Folders of self-play games, in seeded batches so that a run can resume.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::engine::Engine;

pub const GAMES_PER_BATCH: usize = 500;
/// One game in this many is held out of the fit, to measure it by.
const HOLD_OUT_EVERY: usize = 100;

/// How one game is played against itself.
pub trait SelfPlay: Sync {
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
    let path = folder.join(format!("{seed}-{batch:05}.games"));
    if path.exists() {
        return Ok(());
    }
    let mut random = StdRng::seed_from_u64(u64::from(seed) << 32 ^ batch);
    let bytes = plan.play(engine, &mut random)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&bytes)?;
    file.persist(&path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(())
}

/// Labelled positions.
pub struct Samples<T> {
    pub training: Vec<T>,
    pub held_out: Vec<T>,
}

impl<T> Samples<T> {
    /// `decode` reads the games of a file, and `label` adds the positions of one game.
    pub fn read<G>(
        folders: &[PathBuf],
        decode: impl Fn(&[u8]) -> anyhow::Result<Vec<G>>,
        label: impl Fn(&G, &mut Vec<T>) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        let mut add_file = |path: &Path| {
            for (index, game) in decode(&std::fs::read(path)?)?.iter().enumerate() {
                let set = if index % HOLD_OUT_EVERY == 0 { &mut held_out } else { &mut training };
                label(game, set).with_context(|| format!("game {}", index + 1))?;
            }
            anyhow::Ok(())
        };
        for folder in folders {
            let files =
                game_files(folder).with_context(|| format!("cannot read {}", folder.display()))?;
            for path in files {
                add_file(&path).with_context(|| path.display().to_string())?;
            }
        }
        anyhow::ensure!(!training.is_empty(), "there are no games to learn from");
        Ok(Self { training, held_out })
    }
}

fn game_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "games"));
    paths.sort();
    Ok(paths)
}
