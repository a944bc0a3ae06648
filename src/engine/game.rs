//! A game so far, of any variant.

use super::{Move, Position, PositionError, Variant};
use crate::game::{History, Outcome, PlayError, Rules, Team, TooManyTurns};
use crate::isa::VectorPath;
use crate::{octi, reversi};

/// A game so far: a variant, a start and the legal moves since.
///
/// ```
/// use octello::engine::Game;
///
/// let mut game = Game::new("octi-kids".parse()?);
/// game.play_text("b2+n")?;
/// assert_eq!(game.seat(), 1);
/// assert!(game.play_text("b6-b5").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "games are few, and either kind is common")]
pub enum Game {
    /// A game of Reversi.
    Reversi(History<reversi::Variant>),
    /// A game of Octi.
    Octi(History<octi::Variant>),
}

/// Evaluates `$body` with `$history` bound to the game's history, whichever type that has.
macro_rules! any_game {
    ($game:expr, |$history:ident| $body:expr) => {
        match $game {
            Game::Reversi($history) => $body,
            Game::Octi($history) => $body,
        }
    };
}

impl Game {
    /// A game at its variant's start.
    pub fn new(variant: Variant) -> Self {
        Position::start(variant).into()
    }

    /// A game that begins at the position given as text.
    ///
    /// # Errors
    /// If the text is malformed or the position is impossible in this variant.
    pub fn from_position(variant: Variant, text: &str) -> Result<Self, PositionError> {
        Position::parse(variant, text).map(Self::from)
    }

    /// The variant being played.
    pub fn variant(&self) -> Variant {
        match self {
            Self::Reversi(history) => Variant::Reversi(*history.rules()),
            Self::Octi(history) => Variant::Octi(*history.rules()),
        }
    }

    /// Switches Octi's draws by repetition and by quiet turns on or off.
    pub fn set_house_draws(&mut self, on: bool) {
        match self {
            Self::Octi(history) => *history.rules_mut() = history.rules().with_house_draws(on),
            Self::Reversi(_) => {}
        }
    }

    /// Plays a move given as text, after any forced passes that it skips.
    ///
    /// # Errors
    /// If the move cannot be played. The game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<(), PlayError> {
        any_game!(self, |history| history.play_text(text))
    }

    /// Plays a move, after any forced passes that it skips.
    ///
    /// # Errors
    /// If the move cannot be played. The game is then unchanged.
    pub fn play(&mut self, turn: &Move) -> Result<(), PlayError> {
        match (self, turn) {
            (Self::Reversi(history), Move::Reversi(turn)) => history.play(turn),
            (Self::Octi(history), Move::Octi(turn)) => history.play(turn),
            _ => Err(PlayError::Illegal(format!("{turn} is a move in another game").into())),
        }
    }

    /// Takes back the last move, which may be a pass.
    pub fn undo(&mut self) -> Option<Move> {
        any_game!(self, |history| history.undo().map(Move::from))
    }

    /// Takes back all but the first `ply` moves.
    pub fn truncate(&mut self, ply: usize) {
        any_game!(self, |history| history.truncate(ply));
    }

    /// How many moves have been played, passes included.
    pub fn ply(&self) -> usize {
        any_game!(self, |history| history.turns().len())
    }

    /// The moves played, passes included.
    pub fn moves(&self) -> Vec<Move> {
        any_game!(self, |history| widen(history.turns().to_vec()))
    }

    /// The current position.
    pub fn position(&self) -> Position {
        match self {
            Self::Reversi(history) => Position::Reversi(*history.position()),
            Self::Octi(it) => Position::Octi { variant: *it.rules(), position: *it.position() },
        }
    }

    /// The position that the game began at.
    pub fn start_position(&self) -> Position {
        match self {
            Self::Reversi(history) => Position::Reversi(*history.start()),
            Self::Octi(it) => Position::Octi { variant: *it.rules(), position: *it.start() },
        }
    }

    /// Whether the game began at its variant's start.
    pub fn has_usual_start(&self) -> bool {
        any_game!(self, |history| *history.start() == history.rules().start())
    }

    /// The seat to move, counting from 0 in playing order.
    pub fn seat(&self) -> usize {
        any_game!(self, |history| history.rules().seat(history.position()))
    }

    /// The team to move.
    pub fn team(&self) -> Team {
        Team::of_seat(self.seat())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        any_game!(self, |history| history.outcome())
    }

    /// The pass, when it is the only legal move.
    pub fn forced_pass(&self) -> Option<Move> {
        let pass = any_game!(self, |it| it.rules().forced_pass(it.position()).map(Move::from));
        pass.filter(|_| self.outcome().is_none())
    }

    /// One move for each distinct position that can follow. A finished game has none.
    ///
    /// # Errors
    /// If there are too many to list.
    pub fn legal_moves(&self) -> Result<Vec<Move>, TooManyTurns> {
        if self.outcome().is_some() {
            return Ok(Vec::new());
        }
        any_game!(self, |history| history.rules().turns(history.position()).map(widen))
    }

    /// Counts the leaves of the game tree `depth` turns down.
    ///
    /// # Errors
    /// If a position on the way has too many turns to list.
    pub fn perft(&self, depth: u32, path: VectorPath) -> Result<u64, TooManyTurns> {
        match self {
            Self::Reversi(history) => Ok(history.position().perft(depth, path)),
            Self::Octi(history) => history.rules().perft(history.position(), depth),
        }
    }

    /// The position drawn in plain text, with no blank line in it.
    pub fn diagram(&self) -> String {
        any_game!(self, |history| history.rules().diagram(history.position()))
    }
}

impl From<Position> for Game {
    /// A game that begins at a position.
    fn from(start: Position) -> Self {
        match start {
            Position::Reversi(start) => Self::Reversi(History::new(start.variant(), start)),
            Position::Octi { variant, position } => Self::Octi(History::new(variant, position)),
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Variant::default())
    }
}

fn widen(turns: Vec<impl Into<Move>>) -> Vec<Move> {
    turns.into_iter().map(Into::into).collect()
}
