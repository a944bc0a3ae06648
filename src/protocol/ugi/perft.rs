//! `go perft`: counting in pieces small enough that a `stop` is soon noticed.

use anyhow::{Result, ensure};

use super::reply;
use crate::engine::{Control, Game, VectorPath};
use crate::protocol::session::Session;

/// Past so many leaves even a shallow count is long, as it can be with Octi's stacks.
const MANY_LEAVES: u64 = 5_000_000;

pub fn divide(session: &Session, depth: u32) -> Result<()> {
    let mut game = session.game.clone();
    game.set_house_draws(false);
    let path = session.engine.options().vector_path;
    let mut counter = Counter { game, path, control: session.inbox.begin_task(), leaves: 0 };
    let total =
        counter.split(depth, |turn, count| session.output.send(format!("{turn}: {count}")))?;
    session.output.send(format!("nodes {total}"));
    Ok(())
}

struct Counter {
    game: Game,
    path: VectorPath,
    control: Control,
    leaves: u64,
}

impl Counter {
    fn split(&mut self, depth: u32, on_move: impl Fn(&str, u64)) -> Result<u64> {
        let moves = if depth == 0 { Vec::new() } else { self.game.legal_moves()? };
        if moves.is_empty() {
            return Ok(self.game.perft(depth, self.path)?);
        }
        let mut total = 0;
        for turn in moves {
            self.game.play(&turn)?;
            let count = self.count(depth - 1)?;
            self.game.undo();
            on_move(&reply::turn(&turn), count);
            total += count;
        }
        Ok(total)
    }

    fn count(&mut self, depth: u32) -> Result<u64> {
        let (piece_depth, quick_depth) = match self.game {
            Game::Reversi(_) => (8, 8),
            Game::Octi(_) => (1, 3),
        };
        // A script may send `quit` straight after a short count, and still wants its answer.
        let is_long = depth > quick_depth || self.leaves > MANY_LEAVES;
        ensure!(!(is_long && self.control.is_stopped()), "perft was stopped");
        if depth <= piece_depth {
            let leaves = self.game.perft(depth, self.path)?;
            self.leaves += leaves;
            return Ok(leaves);
        }
        self.split(depth, ignore)
    }
}

fn ignore(_turn: &str, _count: u64) {}
