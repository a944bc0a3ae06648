//! A game so far: its start and every turn since.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::{Outcome, Rules};

/// The most turns that a game may have.
pub const MAX_GAME_LENGTH: usize = 100_000;

/// Why a turn was not added to a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The game has ended.
    #[error("the game is over ({0})")]
    GameOver(&'static str),
    /// The game has reached [`MAX_GAME_LENGTH`].
    #[error("the game is too long (the limit is {MAX_GAME_LENGTH} turns)")]
    TooLong,
    /// The rules refuse the turn.
    #[error(transparent)]
    Illegal(Box<dyn std::error::Error + Send + Sync>),
}

/// The positions and turns of one game. Every turn in it is legal, and passes are explicit.
#[derive(Clone, Debug)]
pub struct History<R: Rules> {
    rules: R,
    /// The position before each turn.
    earlier: Vec<R::Position>,
    /// How many of `earlier` have each repetition key.
    occurrences: HashMap<u64, u32>,
    turns: Vec<R::Turn>,
    position: R::Position,
}

impl<R: Rules> History<R> {
    /// A game that begins at `start`, which is checked against the rules.
    ///
    /// ```
    /// use octello::game::{History, Rules};
    /// use octello::reversi::Variant;
    ///
    /// let (eight, ten): (Variant, Variant) = ("othello".parse()?, "othello-10".parse()?);
    /// assert!(History::try_new(ten, ten.start()).is_ok());
    /// assert!(History::try_new(eight, ten.start()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the position is impossible under these rules.
    pub fn try_new(rules: R, start: R::Position) -> Result<Self, R::PositionError> {
        Ok(Self::new(rules, rules.check_position(&start)?))
    }

    /// For a start that is known to be a position of these rules.
    pub(crate) fn new(rules: R, start: R::Position) -> Self {
        Self {
            rules,
            earlier: Vec::new(),
            occurrences: HashMap::new(),
            turns: Vec::new(),
            position: start,
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    pub(crate) fn rules_mut(&mut self) -> &mut R {
        &mut self.rules
    }

    /// The position that the game began at.
    pub fn start(&self) -> &R::Position {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// The current position.
    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// The position before each turn, oldest first.
    pub fn earlier(&self) -> &[R::Position] {
        &self.earlier
    }

    /// The turns played, passes included.
    pub fn turns(&self) -> &[R::Turn] {
        &self.turns
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        // Looking back at every turn would make a long game's cost quadratic.
        let key = self.rules.repetition_key(&self.position);
        let may_be_third = key.and_then(|key| self.occurrences.get(&key)) >= Some(&2);
        self.rules.outcome(&self.position, if may_be_third { &self.earlier } else { &[] })
    }

    /// Plays a turn given as text, after any forced passes that the text skips.
    ///
    /// # Errors
    /// If the turn cannot be played. The game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<(), PlayError> {
        self.play_skipping_passes(|rules, position| rules.parse_turn(position, text))
    }

    /// Plays a turn, after any forced passes that it skips.
    ///
    /// # Errors
    /// If the turn cannot be played. The game is then unchanged.
    pub fn play(&mut self, turn: &R::Turn) -> Result<(), PlayError> {
        self.play_skipping_passes(|rules, position| Ok((turn.clone(), rules.play(position, turn)?)))
    }

    /// Takes back the last turn, which may be a pass.
    pub fn undo(&mut self) -> Option<R::Turn> {
        self.position = self.earlier.pop()?;
        if let Some(key) = self.rules.repetition_key(&self.position)
            && let Entry::Occupied(mut count) = self.occurrences.entry(key)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        self.turns.pop()
    }

    /// Takes back all but the first `length` turns.
    pub fn truncate(&mut self, length: usize) {
        while self.turns.len() > length {
            self.undo();
        }
    }

    fn play_skipping_passes(
        &mut self,
        attempt: impl Fn(&R, &R::Position) -> Result<(R::Turn, R::Position), R::TurnError>,
    ) -> Result<(), PlayError> {
        let length = self.turns.len();
        let mut passes_left = self.rules.seats() - 1;
        let error = loop {
            if let Some(outcome) = self.outcome() {
                break PlayError::GameOver(outcome.reason);
            }
            if self.turns.len() >= MAX_GAME_LENGTH {
                break PlayError::TooLong;
            }
            let refusal = match attempt(&self.rules, &self.position) {
                Ok((turn, next)) => {
                    self.push(turn, next);
                    return Ok(());
                }
                Err(refusal) => refusal,
            };
            if passes_left == 0 || !self.pass_if_forced() {
                break PlayError::Illegal(Box::new(refusal));
            }
            passes_left -= 1;
        };
        self.truncate(length);
        Err(error)
    }

    fn pass_if_forced(&mut self) -> bool {
        let Some(pass) = self.rules.forced_pass(&self.position) else { return false };
        self.rules.play(&self.position, &pass).map(|next| self.push(pass, next)).is_ok()
    }

    fn push(&mut self, turn: R::Turn, next: R::Position) {
        if let Some(key) = self.rules.repetition_key(&self.position) {
            *self.occurrences.entry(key).or_default() += 1;
        }
        self.earlier.push(std::mem::replace(&mut self.position, next));
        self.turns.push(turn);
    }
}
