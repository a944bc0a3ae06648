//! `go perft`: counting in pieces small enough that a `stop` is soon noticed.

use anyhow::{Result, ensure};

use super::reply;
use crate::engine::{Control, Game, VectorPath};
use crate::protocol::session::Session;

pub fn divide(session: &Session, depth: u32) -> Result<()> {
    let mut game = session.game.clone();
    game.set_house_draws(false);
    let path = session.engine.options().vector_path;
    let mut counter = Counter { game, path, control: session.inbox.begin_task() };
    let total =
        counter.split(depth, |turn, count| session.output.send(format!("{turn}: {count}")))?;
    session.output.send(format!("nodes {total}"));
    Ok(())
}

struct Counter {
    game: Game,
    path: VectorPath,
    control: Control,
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
        let quick_depth = match self.game {
            Game::Reversi(_) => 8,
            Game::Octi(_) => 3,
        };
        if depth <= quick_depth {
            return Ok(self.game.perft(depth, self.path)?);
        }
        ensure!(!self.control.is_stopped(), "perft was stopped");
        self.split(depth, ignore)
    }
}

fn ignore(_turn: &str, _count: u64) {}
