//! The clock and randomness of an operating system.

use std::hash::{BuildHasher, RandomState};
pub use std::time::Instant;

/// A number that differs from call to call and from run to run.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
