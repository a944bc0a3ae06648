//! Checking a file's moves by playing them.

use std::fmt::Display;

use super::Cause;
use super::move_list::{self, Step};
use crate::engine::{Game, Variant};
use crate::game::{History, PlayError};
use crate::reversi::{self, BoardSize, Colour, Move, Opening, Position, Setup};
use crate::text::excerpt;

/// A game being read.
#[derive(Clone)]
pub struct Replay {
    pub game: Game,
    /// Moves so far as players number them, without the passes.
    pub played: usize,
}

/// A moment of a [`Replay`], to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    pub ply: usize,
    pub played: usize,
    variant: Variant,
}

impl Replay {
    pub fn new(variant: Variant) -> Self {
        Self { game: Game::new(variant), played: 0 }
    }

    pub fn at(variant: Variant, position: &str) -> Result<Self, Cause> {
        let game = Game::from_position(variant, position).map_err(Cause::malformed)?;
        Ok(Self { game, played: 0 })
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
            _ => variant(Opening::Crossed),
        };
        let start = Position::new(rules, setup).map_err(Cause::malformed)?;
        Ok(Self { game: Game::Reversi(History::new(rules, start)), played: 0 })
    }

    pub fn step(&mut self, step: Step) -> Result<(), Cause> {
        let length = self.game.ply();
        let (result, is_pass) = match step {
            Step::Move(turn) => (self.game.play(&turn.into()), turn == Move::Pass),
            Step::Text(text) => (self.game.play_text(text), is_pass(text)),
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
        if let Variant::Octi(rules) = mark.variant {
            self.game.set_house_draws(rules.has_house_draws());
        }
    }

    /// Plays a move that the file gives to `colour`, after the other side's pass if it must.
    pub fn step_by(&mut self, colour: Colour, step: Step) -> Result<(), Cause> {
        let Game::Reversi(history) = &self.game else { return self.step(step) };
        let position = history.position();
        // A side that has no move passes inside `step`, and the other then plays.
        let ply = self.game.ply();
        let is_due = colour == position.mover();
        let misplaced = || format!("it is {}'s turn, not {colour}'s", !colour);
        if !is_due
            && (step == Step::Move(Move::Pass) || !position.must_pass())
            && !position.is_over()
        {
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
            Variant::Octi(_) => move_list::octi(list).try_for_each(|step| self.step(step)),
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
            Step::Text(text) => excerpt(text),
        };
        Cause::Move { number: self.played + 1, text, reason: reason.to_string() }
    }
}

fn is_pass(text: &str) -> bool {
    text.parse() == Ok(Move::Pass)
}

pub fn is_central(size: BoardSize, square: reversi::Square) -> bool {
    let middle = size.width() / 2 - 1..=size.width() / 2;
    middle.contains(&square.column()) && middle.contains(&square.row())
}

/// The board that a file gives the width of.
pub fn board_size(width: &str) -> Result<BoardSize, Cause> {
    let size = width.parse().ok().and_then(BoardSize::from_width);
    size.ok_or_else(|| Cause::Unsupported(format!("the board size {}", excerpt(width))))
}
