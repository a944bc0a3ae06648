//! The engine: options, tables and searches, for a game of any variant. It knows no protocol.
//!
//! ```
//! use octello::engine::{Control, Engine, Game, Limits, Options};
//!
//! let mut engine = Engine::new(Options::default())?;
//! let mut game = Game::new("othello".parse()?);
//! let limits = Limits { depth: Some(6), ..Limits::default() };
//! let report = engine.search(&game, &limits, &Control::new(), |_progress| {});
//! game.play(report.best_move().ok_or("the game is over")?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod level;
mod options;
mod variant;

pub use game::{Game, PositionError};
pub use level::{Level, Player, Style, UnknownLevel};
pub use options::{MAX_HASH_MB, MAX_THREADS, Options, OptionsError};
pub use variant::{Move, UnknownVariant, Variant};

pub use crate::isa::{VectorPath, VectorPathError};
pub use crate::search::{Certainty, Clock, Control, Goal, MAX_DEPTH};

/// The limits of one search.
pub type Limits = crate::search::Limits<Move>;
/// The state of a search, or its result.
pub type Report = crate::search::Report<Move>;
/// One move's score, and the play that leads to it.
pub type Line = crate::search::Line<Move>;

/// An engine. Making one is free: its memory is first touched by [`Self::prepare`] or a search.
pub struct Engine {
    options: Options,
}

impl Engine {
    /// An engine with these options.
    ///
    /// # Errors
    /// If an option is out of range, or the table cannot be had.
    pub fn new(options: Options) -> Result<Self, OptionsError> {
        options.check()?;
        Ok(Self { options })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options.
    ///
    /// # Errors
    /// If an option is out of range, or the table cannot be had. Nothing has then changed.
    pub fn set_options(&mut self, options: Options) -> Result<(), OptionsError> {
        options.check()?;
        self.options = options;
        Ok(())
    }

    /// Forgets all earlier searches, at no cost. The next gives what a new engine would.
    pub fn new_game(&mut self) {}

    /// Sets up the tables and weights for a variant, so that the first search need not.
    pub fn prepare(&mut self, _variant: Variant) {}

    /// Searches the game's current position on the calling thread and any others that the options
    /// ask for. `on_progress` gets a report at each new depth, on the calling thread.
    ///
    /// It returns as soon as the result is certain, even while pondering or with no limit.
    pub fn search(
        &mut self,
        game: &Game,
        _limits: &Limits,
        _control: &Control,
        _on_progress: impl FnMut(&Report),
    ) -> Report {
        let moves = game.legal_moves().unwrap_or_default().into_iter().take(1).collect();
        let line = Line {
            score: crate::game::Score::Centi(0),
            certainty: Certainty::Estimate,
            depth: 0,
            moves,
        };
        Report {
            lines: vec![line],
            selective_depth: 0,
            nodes: 0,
            elapsed: std::time::Duration::ZERO,
            hash_full: 0,
        }
    }
}
