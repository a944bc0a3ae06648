//! The engine's settings, and their ranges.

use std::time::Duration;

use crate::isa::VectorPath;

/// The most search threads.
pub const MAX_THREADS: usize = 512;
/// The largest table, in megabytes.
pub const MAX_HASH_MB: usize = 1 << 20;

/// Settings that last from one search to the next.
///
/// ```
/// use octello::{Engine, Options};
///
/// let mut engine = Engine::default();
/// engine.set_options(Options { threads: 4, ..engine.options().clone() })?;
/// assert!(engine.set_options(Options { hash_mb: 0, ..Options::default() }).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Search threads, from 1 to [`MAX_THREADS`].
    pub threads: usize,
    /// Memory for the tables in megabytes, from 1 to [`MAX_HASH_MB`].
    pub hash_mb: usize,
    /// Time set aside from the clock for each move, for delays outside the engine.
    pub move_overhead: Duration,
    /// The vector instructions to use. If the processor lacks them, the next best are used.
    pub vector_path: VectorPath,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mb: 64,
            move_overhead: Duration::from_millis(30),
            vector_path: VectorPath::best(),
        }
    }
}

/// Why options were refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// The number of threads is out of range.
    #[error("the number of threads must be from 1 to {MAX_THREADS}, not {0}")]
    Threads(usize),
    /// The table size is out of range.
    #[error("the hash size must be from 1 to {MAX_HASH_MB} MB, not {0}")]
    Hash(usize),
    /// The system will not give this many megabytes.
    #[error("cannot allocate a hash table of {0} MB: {1}")]
    Memory(usize, std::io::Error),
}

impl Options {
    pub(super) fn check(&self) -> Result<(), OptionsError> {
        if !(1..=MAX_THREADS).contains(&self.threads) {
            return Err(OptionsError::Threads(self.threads));
        }
        if !(1..=MAX_HASH_MB).contains(&self.hash_mb) {
            return Err(OptionsError::Hash(self.hash_mb));
        }
        Ok(())
    }
}
