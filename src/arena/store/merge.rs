//! Reading several folders as one match: its shards, and runs of it with other openings.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Store, at, pool_engines, read_contents, read_settings, require_part};
use crate::arena::fingerprint::Fingerprints;
use crate::arena::results::Results;
use crate::arena::settings::Settings;

/// The games of one or more folders.
pub struct Merged {
    pub results: Results,
    /// Games that were left out because they had been read already.
    pub repeats: u64,
}

/// Reads folders, which may still be growing, and changes nothing in them. With `force`, their
/// engines' files may differ.
pub fn read_folders(first: &Path, others: &[PathBuf], force: bool) -> Result<Merged> {
    let dirs = std::iter::once(first).chain(others.iter().map(PathBuf::as_path));
    // A shard that has yet to start its engines counts as missing.
    let mut dirs: Vec<_> = dirs.filter(|dir| !Store::is_starting(dir)).collect();
    dirs.extend(dirs.is_empty().then_some(first));
    let folders =
        dirs.into_iter().map(|dir| Ok((dir, read_settings(dir)?))).collect::<Result<Vec<_>>>()?;
    // Some folders may have been given more engines or games than the rest.
    let all = || folders.iter().map(|(_, settings)| settings);
    let widest =
        all().fold(&folders[0].1, |a, b| if b.engines.len() > a.engines.len() { b } else { a });

    let mut merged = Merged { results: Results::new(widest.clone()), repeats: 0 };
    let mut fingerprints = Fingerprints::default();
    for (dir, stored) in &folders {
        let same_run = all().filter(|other| other.openings == stored.openings);
        let run = Settings {
            games: same_run.map(|other| other.games).fold(stored.games, u64::max),
            openings: stored.openings.clone(),
            shard: stored.shard,
            ..widest.clone()
        };
        require_part(dir, stored, &run)?;
        pool_engines(dir, &mut fingerprints, &stored.fingerprints, force)?;
        run.check().map_err(at(dir))?;
        merged.results.enter(&run);
        merged.repeats += read_contents(dir, stored, &mut merged.results)?.repeats;
    }
    Ok(merged)
}
