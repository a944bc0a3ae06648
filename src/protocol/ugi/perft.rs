//! Counting and listing turns, in pieces small enough that a `stop` is soon noticed.
//!
//! A script may send `quit` straight after a short count, and still wants its answer. So only long
//! work is abandoned.

use std::cell::Cell;

use anyhow::{Context, Result, ensure};

use super::notation::Notation;
use crate::engine::{Control, Game, Move, VectorPath};
use crate::protocol::state::State;

/// Past so many leaves or pieces even a shallow count is long, as it can be with Octi's stacks.
const MANY_LEAVES: u64 = 5_000_000;
const MANY_PIECES: u64 = 100_000;
/// A listing that has asked so often whether to stop has run for about a tenth of a second.
const MANY_CHECKS: u32 = 128;
const STOPPED: &str = "perft was stopped";

pub fn divide(state: &State, depth: u32, notation: Notation) -> Result<()> {
    let mut game = state.game.clone();
    game.set_house_draws(false);
    let path = state.engine.options().vector_path;
    let mut counter =
        Counter { game, path, control: state.inbox.begin_task(), leaves: 0, pieces: 0 };
    let total = counter.split(depth, |turn, count| {
        state.output.send(format!("{}: {count}", notation.turn(&state.game, turn)));
    })?;
    state.output.send(format!("nodes {total}"));
    Ok(())
}

/// `None` if the listing is long, and is stopped.
pub fn legal_moves(game: &Game, control: &Control) -> Result<Option<Vec<Move>>> {
    let history = match game {
        Game::Octi(history) if game.outcome().is_none() => history,
        Game::Octi(_) | Game::Reversi(_) => return Ok(Some(game.legal_moves()?)),
    };
    let checks = Cell::new(0);
    let gives_up = || {
        checks.set(checks.get() + 1);
        checks.get() > MANY_CHECKS && is_stopped(control)
    };
    match history.rules().turns_until(history.position(), &gives_up) {
        Err(_) if gives_up() => Ok(None),
        turns => Ok(Some(turns?.into_iter().map(Move::from).collect())),
    }
}

fn is_stopped(control: &Control) -> bool {
    control.poll();
    control.is_stopped()
}

struct Counter {
    game: Game,
    path: VectorPath,
    control: Control,
    leaves: u64,
    pieces: u64,
}

impl Counter {
    fn split(&mut self, depth: u32, on_move: impl Fn(&Move, u64)) -> Result<u64> {
        let moves =
            if depth == 0 { Some(Vec::new()) } else { legal_moves(&self.game, &self.control)? };
        let moves = moves.context(STOPPED)?;
        if moves.is_empty() {
            return Ok(self.game.perft(depth, self.path)?);
        }
        let mut total = 0;
        for turn in moves {
            self.game.play(&turn)?;
            let count = self.count(depth - 1)?;
            self.game.undo();
            on_move(&turn, count);
            total += count;
        }
        Ok(total)
    }

    fn count(&mut self, depth: u32) -> Result<u64> {
        let (piece_depth, quick_depth) = match self.game {
            Game::Reversi(_) => (8, 8),
            Game::Octi(_) => (1, 3),
        };
        self.pieces += 1;
        let is_long = depth > quick_depth || self.leaves > MANY_LEAVES || self.pieces > MANY_PIECES;
        ensure!(!(is_long && is_stopped(&self.control)), STOPPED);
        if depth <= piece_depth {
            let leaves = self.game.perft(depth, self.path)?;
            self.leaves += leaves;
            return Ok(leaves);
        }
        self.split(depth, ignore)
    }
}

fn ignore(_turn: &Move, _count: u64) {}
