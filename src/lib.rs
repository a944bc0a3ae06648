//! A Reversi and Octi engine.
//!
//! ```
//! use octello::{Engine, Game, Limits, Style};
//!
//! let mut game = Game::new("othello".parse()?); // Or "reversi-6", "octi", "octi-kids"...
//! game.play_text("f5")?;
//!
//! // The truth about a position: neutral, and at full strength.
//! let mut engine = Engine::default();
//! for line in engine.analyze(&game, &Limits::depth(8).with_lines(3)).lines {
//!     println!("{} {}", line.moves[0], line.score);
//! }
//!
//! // An opponent: it has a level, an opening book and contempt.
//! engine.set_style(Style { level: "3".parse()?, ..Style::default() });
//! while let Some(turn) = engine.play(&game, &Limits::nodes(10_000)).best_move() {
//!     game.play(turn)?;
//! }
//! println!("{}", game.diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | module | what it adds |
//! |---|---|
//! | [`engine`] | The rest of the engine's types: errors, weights, vector paths |
//! | [`reversi`], [`octi`] | One game's squares, pieces and positions, under the [`game::Rules`] of both |
//! | `record`, `review`, `protocol` | With the default feature `files`: game files, the analysis of whole games, and UGI, GTP and `NBoard` |
//! | [`platform`] | The worker pool; the clock and randomness, for a host with no operating system |
//! | `cli` | With the default feature `cli`: the `octello` command, for another program to host |
#![cfg_attr(fuzzing, allow(missing_docs))]
// Some private helpers of the library serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod arena;
mod book;
#[cfg(feature = "cli")]
pub mod cli;
pub mod engine;
pub mod game;
mod isa;
mod memory;
mod network;
pub mod octi;
pub mod platform;
#[cfg(feature = "cli")]
mod proof_tree;
#[cfg(feature = "files")]
pub mod protocol;
#[cfg(feature = "files")]
pub mod record;
pub mod reversi;
#[cfg(feature = "files")]
pub mod review;
mod search;
mod shard;
mod text;
#[cfg(feature = "train")]
mod train;
mod tuned;

#[doc(inline)]
pub use engine::{
    Book, Certainty, Clock, Control, Engine, Game, Goal, Level, Limits, Line, Move, Options,
    Position, Report, Style, Variant,
};
#[doc(inline)]
pub use game::{Outcome, Score, Team};

/// What the targets in `fuzz/` need beyond the public interface.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::arena::fuzzing::referee_game;
    pub use crate::arena::{EngineSpec, Openings, Recipe, Summary, read_folders};
    pub use crate::book::fuzzing::read_book_files;
    pub use crate::cli::fuzzing::{play, read_arguments};
    pub use crate::train::fuzzing::read_training_files;
}
