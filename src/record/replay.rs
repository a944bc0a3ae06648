//! Checking a file's moves by playing them.

use std::fmt::Display;

use super::error::{Cause, ReadError};
use super::input::normalise;
use super::move_list::{self, Step};
use crate::engine::{self, Game, Variant};
use crate::game::PlayError;
use crate::reversi::{self, BoardSize, Colour, Move, Opening, Position, Setup, Square, fairy};
use crate::text::excerpt;

/// A game being read.
#[derive(Clone)]
pub struct Replay {
    pub game: Game,
    /// Moves so far as players number them, without the passes.
    pub played: usize,
    /// What else the text could have meant.
    pub warning: Option<String>,
}

/// A moment of a [`Replay`], to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    pub ply: usize,
    pub played: usize,
    variant: Variant,
}

impl Replay {
    pub fn of(game: Game) -> Self {
        Self { played: move_count(&game), game, warning: None }
    }

    pub fn new(variant: Variant) -> Self {
        Self::of(Game::new(variant))
    }

    pub fn at(variant: Variant, position: &str) -> Result<Self, Cause> {
        Game::from_position(variant, position).map(Self::of).map_err(Cause::malformed)
    }

    /// Fairy-Stockfish's FEN looks like Edax's, but has the rows and the colours the other way.
    pub fn from_fairy_fen(fen: &str, hint: Option<Variant>) -> Result<Self, Cause> {
        let rules = match hint {
            Some(Variant::Reversi(rules)) => rules,
            Some(Variant::Octi(_)) | None => {
                let size = board_size(&fen.split('/').count().to_string())?;
                reversi::Variant { size, ..reversi::Variant::default() }
            }
        };
        fairy::read_fen(rules, fen).map(Self::starting_at).map_err(Cause::malformed)
    }

    fn starting_at(start: Position) -> Self {
        Self::of(engine::Position::from(start).into())
    }

    pub fn from_opening(size: BoardSize, opening: Opening) -> Self {
        Self::new(Variant::Reversi(reversi::Variant { size, opening }))
    }

    /// Starts at a board whose variant is not given. Only `reversi` has gaps in its centre; once
    /// that is full the rules are the same, and `hint` decides.
    pub fn from_setup(setup: &Setup, hint: Option<Variant>) -> Result<Self, Cause> {
        let size = setup.size();
        let variant = |opening| reversi::Variant { size, opening };
        let in_centre_only =
            size.squares().all(|square| setup.disc(square).is_none() || is_central(size, square));
        let discs = size.squares().filter_map(|square| setup.disc(square)).count();
        let rules = match hint {
            _ if in_centre_only && discs < 4 => variant(Opening::EmptyCentre),
            Some(Variant::Reversi(hint)) => variant(hint.opening),
            Some(Variant::Octi(_)) | None => variant(Opening::Crossed),
        };
        Position::new(rules, setup).map(Self::starting_at).map_err(Cause::malformed)
    }

    pub fn step(&mut self, step: Step) -> Result<(), Cause> {
        let length = self.game.ply();
        let (result, is_pass) = match step {
            Step::Move(turn) => (self.game.play(&turn.into()), turn == Move::Pass),
            Step::Text(text) => (self.game.play_text(text), text.parse() == Ok(Move::Pass)),
            Step::Drop(square) => {
                let square = match self.game.variant() {
                    Variant::Reversi(rules) => {
                        fairy::upside_down(square, rules.size).unwrap_or(square)
                    }
                    Variant::Octi(_) => square,
                };
                (self.game.play(&Move::Place(square).into()), false)
            }
            Step::Twice(_) if self.game.forced_pass().is_some() || self.is_over() => {
                (self.game.play(&Move::Pass.into()), true)
            }
            Step::Twice(square) => {
                return (0..2).try_for_each(|_| self.step(Step::Move(Move::Place(square))));
            }
        };
        match result {
            // Referees close a game with a pass from each side.
            Err(_) if is_pass && self.is_over() => {}
            Err(PlayError::GameOver(_)) if self.is_at_house_draw() => {
                let mark = self.mark();
                self.game.set_house_draws(false);
                return self.step(step).inspect_err(|_| self.rewind(mark));
            }
            Err(error) => return Err(self.refuse(step, error)),
            Ok(()) => self.played += usize::from(!is_pass && self.game.ply() > length),
        }
        Ok(())
    }

    /// Whether no move can follow. A record may play on past a house draw, which no edition has.
    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some() && !self.is_at_house_draw()
    }

    fn is_at_house_draw(&self) -> bool {
        match &self.game {
            Game::Reversi(_) => false,
            Game::Octi(history) => {
                history.rules().has_house_draws()
                    && history.outcome().is_some_and(|it| it.winner.is_none())
            }
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { ply: self.game.ply(), played: self.played, variant: self.game.variant() }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.game.truncate(mark.ply);
        self.played = mark.played;
        match mark.variant {
            Variant::Reversi(_) => {}
            Variant::Octi(rules) => self.game.set_house_draws(rules.has_house_draws()),
        }
    }

    /// Plays a move that the file gives to `colour`, after the other side's pass if it must.
    pub fn step_by(&mut self, colour: Colour, step: Step) -> Result<(), Cause> {
        // A side that has no move passes inside `step`, and the other then plays.
        let ply = self.game.ply();
        let is_due = colour == self.game.variant().colour(self.game.team());
        let misplaced = || format!("it is {}'s turn, not {colour}'s", !colour);
        let is_skipped = || step != Step::Move(Move::Pass) && self.game.forced_pass().is_some();
        if !is_due && !is_skipped() && !self.is_over() {
            return Err(self.refuse(step, misplaced()));
        }
        self.step(step)?;
        if is_due && self.game.ply() > ply + 1 {
            self.played -= 1;
            return Err(self.refuse(step, misplaced()));
        }
        Ok(())
    }

    /// Plays a list of moves as people write them.
    pub fn extend(&mut self, list: &str) -> Result<(), Cause> {
        match self.game.variant() {
            Variant::Reversi(_) => move_list::reversi(list).try_for_each(|step| self.step(step)),
            Variant::Octi(_) => move_list::octi(list).try_for_each(|it| self.step(Step::Text(it))),
        }
    }

    /// How many moves `list` has in this game's notation, legal or not.
    pub fn count(&self, list: &str) -> usize {
        match self.game.variant() {
            Variant::Reversi(_) => move_list::reversi(list).count(),
            Variant::Octi(_) => move_list::octi(list).count(),
        }
    }

    pub fn extended(mut self, list: &str) -> Result<Self, Cause> {
        self.extend(list).map(|()| self)
    }

    /// The error for a next move that cannot be played.
    pub fn refuse(&self, step: Step, reason: impl Display) -> Cause {
        let text = match step {
            Step::Move(turn) => turn.to_string(),
            Step::Drop(square) => format!("P@{square}"),
            Step::Twice(square) => format!("{square}{square}"),
            Step::Text(text) => excerpt(text),
        };
        Cause::Move { number: self.played + 1, text, reason: reason.to_string() }
    }
}

/// How many moves `game` has, as players number them: passes are not counted.
pub fn move_count(game: &Game) -> usize {
    game.moves().iter().filter(|turn| !turn.is_pass()).count()
}

/// `game` as it stood after `count` moves, if it has that many. Passes are not counted.
pub fn after_moves(game: &Game, count: usize) -> Option<Game> {
    let moves = game.moves();
    let mut ends = (1..).zip(&moves).filter(|(_, turn)| !turn.is_pass()).map(|(end, _)| end);
    let length = if count == 0 { 0 } else { ends.nth(count - 1)? };
    let mut earlier = game.clone();
    earlier.truncate(length);
    Some(earlier)
}

/// `game` with more moves, listed in any way that a file may list them.
pub fn with_moves(game: Game, list: &str) -> Result<Game, ReadError> {
    match Replay::of(game).extended(&normalise(list)) {
        Ok(replay) => Ok(replay.game),
        Err(cause) => Err(ReadError { file: None, game: None, line: None, cause }),
    }
}

/// Whether a file must say that the game's house draws are off.
pub fn lacks_house_draws(game: &Game) -> bool {
    match game.variant() {
        Variant::Reversi(_) => false,
        Variant::Octi(rules) => !rules.has_house_draws(),
    }
}

/// The position after `ply` moves, passes included, or the last one if there are fewer.
pub fn position_at(game: &Game, ply: usize) -> engine::Position {
    let earlier = match game {
        Game::Reversi(history) => history.earlier().get(ply).map(|&it| it.into()),
        Game::Octi(history) => (history.earlier().get(ply))
            .map(|&position| engine::Position::Octi { variant: *history.rules(), position }),
    };
    earlier.unwrap_or_else(|| game.position())
}

pub fn turn_at(game: &Game, ply: usize) -> engine::Move {
    match game {
        Game::Reversi(history) => history.turns()[ply].into(),
        Game::Octi(history) => history.turns()[ply].clone().into(),
    }
}

/// A variant by our name for it, or by Fairy-Stockfish's or `PlayStrategy`'s.
pub fn variant_called(name: &str) -> Option<Variant> {
    let name = name.to_ascii_lowercase().replace("grand othello", "othello-10");
    // We have no name to write `flipersi` by, and each of its games is one of `reversi`.
    let name = name.replace("flipersi", "reversi");
    name.parse().ok().or_else(|| fairy::variant(&name).map(Variant::Reversi))
}

pub fn is_central(size: BoardSize, square: Square) -> bool {
    let middle = size.width() / 2 - 1..=size.width() / 2;
    middle.contains(&square.column()) && middle.contains(&square.row())
}

/// The board that a file gives the width of.
pub fn board_size(width: &str) -> Result<BoardSize, Cause> {
    let size = width.parse().ok().and_then(BoardSize::from_width);
    size.ok_or_else(|| Cause::Unsupported(format!("the board size {}", excerpt(width))))
}
