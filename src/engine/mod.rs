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

pub(crate) mod book;
mod dispatch;
mod game;
pub(crate) mod growth;
mod level;
mod options;
mod properties;
mod tables;
mod variant;
mod weights;

pub use book::Book;
#[cfg(feature = "train")]
pub(crate) use dispatch::fastest_path;
pub use game::{Game, PositionError};
pub use level::{Level, Player, Style, UnknownLevel};
pub use options::{MAX_HASH_MB, MAX_THREADS, Options, OptionsError};
pub use variant::{Move, UnknownVariant, Variant};
pub use weights::Weights;

pub use crate::book::{BookError, OpeningNames};
pub use crate::isa::{VectorPath, VectorPathError};
pub use crate::network::file::WeightsError;
pub use crate::search::{Certainty, Clock, Control, Goal, MAX_DEPTH};

use tables::Tables;
use weights::WeightsInUse;

use crate::game::Score;

/// The most contempt, either way.
pub const MAX_CONTEMPT: i32 = 1000;

/// The limits of one search.
pub type Limits = crate::search::Limits<Move>;
/// The state of a search, or its result.
pub type Report = crate::search::Report<Move>;
/// One move's score, and the play that leads to it.
pub type Line = crate::search::Line<Move>;

/// An engine. Making one is free: its memory is first touched by [`Self::prepare`] or a search.
pub struct Engine {
    options: Options,
    contempt: Option<i32>,
    tables: Tables,
    weights: WeightsInUse,
}

impl Engine {
    /// An engine with these options.
    ///
    /// # Errors
    /// If an option is out of range, or the table cannot be had.
    pub fn new(options: Options) -> Result<Self, OptionsError> {
        options.check()?;
        Ok(Self {
            tables: Tables::new(options.hash_mb, Variant::default())?,
            options,
            contempt: None,
            weights: WeightsInUse::default(),
        })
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
        self.tables.resize(options.hash_mb)?;
        self.options = options;
        Ok(())
    }

    /// The hundredths by which a [`Player`] dislikes a draw in a variant. Until it is set, that is 0
    /// except in the full game of Octi.
    pub fn contempt(&self, variant: Variant) -> i32 {
        self.contempt.unwrap_or(match variant {
            Variant::Reversi(_) => 0,
            Variant::Octi(variant) => variant.usual_contempt(),
        })
    }

    /// Makes a draw by rule, as Octi has, worth this many hundredths less to the side that the
    /// engine plays, up to [`MAX_CONTEMPT`] either way. It applies to [`Goal::Play`] with some
    /// limit, in [`Self::search`] too, which is otherwise neutral. Reversi's scores are counts of
    /// discs, and stay as they are.
    pub fn set_contempt(&mut self, hundredths: i32) {
        self.contempt = Some(hundredths.clamp(-MAX_CONTEMPT, MAX_CONTEMPT));
    }

    /// The static evaluation for the team to move, or the result of a finished game.
    ///
    /// ```
    /// use octello::engine::{Engine, Game, Options};
    /// use octello::game::Score;
    ///
    /// // Black has all four corners.
    /// let game = Game::from_position("othello-6".parse()?, "x4x/6/2ox2/2xo2/6/x4x x")?;
    /// assert!(Engine::new(Options::default())?.evaluate(&game) > Score::Centi(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&mut self, game: &Game) -> Score {
        let limits = Limits { depth: Some(0), ..Limits::default() };
        self.search(game, &limits, &Control::new(), |_| {}).best().score
    }

    /// Forgets all earlier searches, at no cost. The next gives what a new engine would.
    pub fn new_game(&mut self) {
        self.tables.search.forget();
        self.tables.proofs.forget();
    }

    /// Sets up the tables and weights for a variant, so that the first search need not.
    pub fn prepare(&mut self, variant: Variant) {
        self.tables.select(variant);
        self.tables.search.touch();
        self.tables.proofs.touch();
        dispatch::load_weights(&self.weights, variant);
    }

    /// Searches the game's current position on the calling thread and any others that the options
    /// ask for. `on_progress` gets a report at each new depth, on the calling thread.
    ///
    /// It returns as soon as the result is certain, even while pondering or with no limit.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        self.search_with_contempt(self.contempt.unwrap_or(0), game, limits, control, on_progress)
    }

    pub(crate) fn search_with_contempt(
        &mut self,
        contempt: i32,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_progress: impl FnMut(&Report),
    ) -> Report {
        self.tables.select(game.variant());
        dispatch::search(self, contempt, game, limits, control, &mut on_progress)
    }
}
