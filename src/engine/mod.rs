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

mod aliases;
pub(crate) mod book;
mod contempt;
mod dispatch;
mod game;
pub(crate) mod growth;
pub(crate) mod json;
mod level;
mod options;
mod play;
mod position;
mod properties;
mod steps;
mod tables;
pub(crate) mod threats;
mod variant;
pub(crate) mod view;
mod weights;

pub use aliases::{Limits, Line, Report};
pub use book::Book;
pub use contempt::MAX_CONTEMPT;
#[cfg(feature = "train")]
pub(crate) use dispatch::fastest_path;
pub use game::Game;
pub use level::{Level, Player, Style, UnknownLevel};
pub use options::{MAX_HASH_MB, MAX_THREADS, Options, OptionsError};
pub use position::{Position, PositionError};
pub use steps::UnknownStep;
pub use variant::{Move, UnknownVariant, Variant};
pub use weights::Weights;

pub use crate::book::{BookError, OpeningNames};
pub use crate::isa::{VectorPath, VectorPathError};
pub use crate::network::file::WeightsError;
pub use crate::search::{Certainty, Clock, Control, Goal, MAX_DEPTH};

use tables::Tables;
use weights::WeightsInUse;

use crate::game::Score;
use crate::platform::in_background;
use crate::search::{Resources, Role};

/// What a user gets who asks for all lines: more than Reversi has, and than anyone reads in Octi.
pub const MAX_LINES: usize = 256;

/// An engine. Making one is free: its memory is first touched by [`Self::prepare`] or a search.
///
/// [`Self::analyze`] judges a position and [`Self::play`] chooses a move. [`Self::search`] and
/// [`Self::play_with`] are the same two with a [`Control`] and reports of progress.
///
/// ```
/// use octello::{Engine, Game, Limits, Options};
///
/// let mut engine = Engine::new(Options { threads: 2, hash_mb: 16, ..Options::default() })?;
/// assert_eq!(engine.analyze(&Game::default(), &Limits::depth(5)).best().depth, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    options: Options,
    player: Player,
    book: Book,
    /// `None` leaves it to the position.
    contempt: Option<i32>,
    tables: Tables,
    weights: WeightsInUse,
    /// The variant whose weights were last asked for.
    last_wanted: Option<Variant>,
}

impl Default for Engine {
    /// One thread and 64 MB, at full strength, with the built-in weights and books.
    ///
    /// # Panics
    /// If the system is out of memory. [`Self::new`] gives an error instead.
    fn default() -> Self {
        Self::new(Options::default()).expect("memory for the default tables")
    }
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
            player: Player::new(Style::default()),
            book: Book::default(),
            contempt: None,
            weights: WeightsInUse::default(),
            last_wanted: None,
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

    /// Uses these weights for their game from now on, and forgets all earlier searches.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights.insert(weights);
        self.new_game();
    }

    /// The same engine after [`Self::set_weights`], if there are any.
    #[must_use]
    pub fn with_weights(mut self, weights: Option<Weights>) -> Self {
        if let Some(weights) = weights {
            self.set_weights(weights);
        }
        self
    }

    /// Whether it can evaluate a variant. It always can, but for a browser build that has not yet
    /// been given that game's weights; until then every unfinished position scores zero.
    pub fn has_weights(&self, variant: Variant) -> bool {
        self.weights.covers(variant)
    }

    #[cfg(feature = "train")]
    pub(crate) fn reversi_model<S: crate::reversi::size::Size>(
        &self,
    ) -> &std::sync::Arc<crate::reversi::evaluation::Model> {
        self.weights.reversi::<S>()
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
        self.analyze(game, &Limits::depth(0)).best().score
    }

    /// Forgets all earlier searches, at no cost. The next gives what a new engine would.
    pub fn new_game(&mut self) {
        self.tables.forget();
    }

    /// Sets up the tables and weights for a variant, so that the first search need not.
    pub fn prepare(&mut self, variant: Variant) {
        self.prepare_with_book(variant, None);
    }

    /// The same, and the book for a game that is to be `played`.
    pub(crate) fn prepare_with_book(&mut self, variant: Variant, played: Option<&Game>) {
        self.tables.select(variant);
        self.begin_loading(variant);
        self.tables.search.touch();
        self.tables.second.touch();
        if let Some(game) = played {
            self.book.load(game);
        }
        self.finish_loading(variant);
    }

    /// Unpacking weights takes as long as all else before a first search, so it gets a thread.
    pub(crate) fn begin_loading(&mut self, variant: Variant) {
        if self.last_wanted.replace(variant) != Some(variant) {
            let weights = self.weights.clone();
            in_background(move || dispatch::load_weights(&weights, variant));
        }
    }

    /// Waits for the weights alone, since a large table's pages would delay a move.
    pub(crate) fn finish_loading(&self, variant: Variant) {
        dispatch::load_weights(&self.weights, variant);
    }

    /// Searches the game's current position at full strength, with no book and no contempt.
    ///
    /// ```
    /// use octello::{Certainty, Engine, Game, Limits, Score};
    ///
    /// let text = "OOOO-O--O---OO-OOOXOOOO--XOOOOOOO--OOOOXOO-O-O-OOOOO-O-OOOOOOOOO X";
    /// let game = Game::from_position("othello".parse()?, text)?;
    /// let report = Engine::default().analyze(&game, &Limits::solve());
    /// assert_eq!(report.best().score, Score::Centi(-1400));
    /// assert_eq!(report.best().certainty, Certainty::Exact);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search(game, limits, &Control::new(), |_| {})
    }

    /// [`Self::analyze`], steered by `control`. It runs on the calling thread and any others that
    /// the options ask for. `on_progress` gets a report at each new depth, on the calling thread.
    ///
    /// It returns as soon as the result is certain, even while pondering or with no limit.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        self.search_with_contempt(0, game, limits, control, on_progress)
    }

    /// Its scores include the contempt, and so are not for showing.
    pub(crate) fn search_with_contempt(
        &mut self,
        contempt: i32,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_progress: impl FnMut(&Report),
    ) -> Report {
        self.search_as(Role::Main { contempt }, game, limits, control, &mut on_progress)
    }

    fn search_as(
        &mut self,
        role: Role,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let Self { options, tables, weights, .. } = self;
        let Options { threads, move_overhead, vector_path, .. } = *options;
        tables.select(game.variant());
        let Tables { search, second, histories: [main, neutral], .. } = tables;
        let (table, history_table, other) = match role {
            Role::Main { .. } => (search, main, second),
            Role::Scoring => (second, neutral, search),
        };
        let resources = Resources { table, history_table, threads, move_overhead, role, control };
        dispatch::search(game, limits, weights, vector_path, other, resources, on_progress)
    }
}
