//! A Reversi and Octi engine. Start at [`engine`].
#![cfg_attr(fuzzing, allow(missing_docs))]
// Some private helpers of the library serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod arena;
mod book;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod engine;
pub mod game;
mod isa;
mod memory;
mod network;
pub mod octi;
pub mod platform;
pub mod protocol;
pub mod record;
pub mod reversi;
pub mod review;
mod search;
mod text;
#[cfg(feature = "train")]
mod train;

/// What the targets in `fuzz/` need beyond the public interface.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::arena::fuzzing::referee_game;
    pub use crate::arena::{EngineSpec, Openings, Recipe, Summary, read_folders};
    pub use crate::book::fuzzing::read_book_files;
    pub use crate::cli::fuzzing::{play, read_arguments};
    pub use crate::train::fuzzing::read_training_files;
}
