//! Playing, generating and taking back moves. A client may write a forced pass or leave it out.

use anyhow::{Context, Result, bail, ensure};

use super::conversation::{Gtp, UndoPoint};
use super::mouse::Mouse;
use super::point::Point;
use crate::engine::{Game, Move};
use crate::game::{History, MAX_GAME_LENGTH, PlayError};
use crate::octi;
use crate::platform::Instant;
use crate::protocol::state::Purpose;
use crate::reversi::{self, Colour};
use crate::text::excerpt;

impl Gtp {
    pub(super) fn play(&mut self, colour: Colour, text: &str) -> Result<()> {
        self.undoable(|gtp| {
            // Go programs end a game with two passes.
            if gtp.state.game.outcome().is_some() && text.eq_ignore_ascii_case("pass") {
                return Ok(());
            }
            gtp.pass_until_turn_of(colour)?;
            let point = gtp.columns().point(text);
            let game = &mut gtp.state.game;
            let ply = game.ply();
            match (&*game, point) {
                (Game::Octi(_), Some(point)) => return gtp.click(point),
                (Game::Octi(_), None) => game.play_text(text)?,
                (Game::Reversi(_), _) => game.play(&reversi_move(text, point)?.into())?,
            }
            ensure!(game.ply() == ply + 1, "{colour} must pass");
            gtp.mouse = None;
            Ok(())
        })?;
        self.plan = None;
        Ok(())
    }

    pub(super) fn generate(&mut self, colour: Colour) -> Result<String> {
        self.undoable(|gtp| {
            if gtp.state.game.outcome().is_some() {
                return Ok("pass".to_owned());
            }
            gtp.pass_until_turn_of(colour)?;
            let turn = match gtp.plan.take() {
                Some(turn) => turn,
                None => gtp.think(colour)?,
            };
            let to_click = match &turn {
                Move::Octi(whole) => gtp.answers_in_clicks.then_some(whole),
                Move::Reversi(_) => None,
            };
            if let Some(whole) = to_click {
                let point = gtp.mouse().and_then(|mouse| mouse.next_click_of(whole));
                let point = point.context("the turn cannot be clicked")?;
                let ply = gtp.state.game.ply();
                gtp.click(point)?;
                gtp.plan = Some(turn).filter(|_| gtp.state.game.ply() == ply);
                return Ok(gtp.columns().name(point));
            }
            gtp.state.game.play(&turn)?;
            gtp.mouse = None;
            Ok(gtp.name(&turn))
        })
    }

    /// What [`Self::generate`] would answer, leaving the game and the clocks alone.
    pub(super) fn suggest(&mut self, colour: Colour) -> Result<String> {
        let timer = self.clocks.of(colour).copied();
        let answer = self.generate(colour)?;
        self.undo()?;
        if let (Some(now), Some(before)) = (self.clocks.of(colour), timer) {
            *now = before;
        }
        Ok(answer)
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let undo_point = self.undo_points.pop().context("cannot undo")?;
        self.go_back_to(undo_point);
        self.plan = None;
        Ok(())
    }

    pub(super) fn name(&self, turn: &Move) -> String {
        match turn {
            Move::Reversi(reversi::Move::Place(square)) => self.columns().name((*square).into()),
            Move::Reversi(reversi::Move::Pass) | Move::Octi(_) => turn.to_string(),
        }
    }

    /// The turn being clicked, in an Octi game.
    pub(super) fn mouse(&mut self) -> Option<&mut Mouse> {
        let history = clickable(&self.state.game)?;
        Some(self.mouse.get_or_insert_with(|| Box::new(Mouse::new(history))))
    }

    /// Does `change` as one step that can be undone, or else not at all.
    fn undoable<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        ensure!(self.undo_points.len() < MAX_GAME_LENGTH, PlayError::TooLong);
        let undo_point = UndoPoint { ply: self.state.game.ply(), mouse: self.mouse.clone() };
        let result = change(self);
        if result.is_ok() {
            self.undo_points.push(undo_point);
        } else {
            self.go_back_to(undo_point);
        }
        result
    }

    fn go_back_to(&mut self, undo_point: UndoPoint) {
        self.state.game.truncate(undo_point.ply);
        self.mouse = undo_point.mouse;
    }

    fn pass_until_turn_of(&mut self, colour: Colour) -> Result<()> {
        let game = &mut self.state.game;
        loop {
            if let Some(outcome) = game.outcome() {
                bail!(PlayError::GameOver(outcome.reason));
            }
            let mover = game.variant().colour(game.team());
            if mover == colour {
                return Ok(());
            }
            game.play(&game.forced_pass().with_context(|| format!("it is {mover}'s turn"))?)?;
            self.mouse = None;
        }
    }

    fn click(&mut self, point: Point) -> Result<()> {
        let mouse = self.mouse().context("only Octi is played by clicks")?;
        if let Some(turn) = mouse.click(point)? {
            self.state.game.play(&turn.into())?;
            if let (Some(mouse), Some(history)) = (&mut self.mouse, clickable(&self.state.game)) {
                mouse.begin_turn(history);
            }
        }
        Ok(())
    }

    fn think(&mut self, colour: Colour) -> Result<Move> {
        let began = Instant::now();
        let limits = self.clocks.limits(colour, self.state.preferences.move_time);
        let mut turn = self.state.game.forced_pass();
        if turn.is_none() {
            let control = self.state.inbox.begin_search();
            turn = self
                .state
                .search(Purpose::Play, &limits, &control, |_, _| None)?
                .best_move()
                .cloned();
        }
        if let Some(timer) = self.clocks.of(colour) {
            timer.charge(began.elapsed());
        }
        turn.context("no move was found")
    }
}

/// The game, if its turns take several clicks.
fn clickable(game: &Game) -> Option<&History<octi::Variant>> {
    match game {
        Game::Octi(history) => Some(history),
        Game::Reversi(_) => None,
    }
}

fn reversi_move(text: &str, point: Option<Point>) -> Result<reversi::Move> {
    match point.and_then(Point::square) {
        Some(square) => Ok(reversi::Move::Place(square)),
        None if text.eq_ignore_ascii_case("pass") => Ok(reversi::Move::Pass),
        None => bail!("{:?} is not on the board", excerpt(text)),
    }
}
