//! The positions that a command works on: one or more of each game.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::faults::{Faults, Refusal};
use super::selection::Selection;
use super::source::{Entries, Entry, Games};
use crate::engine::Game;
use crate::record::{self, Answer};

#[derive(clap::Args)]
pub struct Positions {
    #[command(flatten)]
    pub games: Games,
    /// The position after this many moves, not counting passes; also a list, a range or all
    /// [default: the game's end; in WTHOR, the position that it gives the perfect score for]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub ply: Option<Selection>,
    /// Moves to play from the position
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    pub moves: Vec<String>,
}

/// A position to work on.
pub struct Problem {
    pub entry: Arc<Entry>,
    pub game: Game,
    pub answer: Option<Answer>,
    /// Whether its game may give others.
    is_one_of_several: bool,
}

impl Problem {
    /// How many moves lead to it, not counting passes.
    pub fn ply(&self) -> usize {
        record::move_count(&self.game)
    }

    /// The number of its game, and its ply if that is needed to tell it from others.
    pub fn label(&self, separator: char) -> String {
        let ply = self.is_one_of_several.then(|| format!("{separator}{}", self.ply()));
        format!("{}{}", self.entry.number, ply.unwrap_or_default())
    }
}

/// The chosen positions. Bad ones are reported on stderr and left out.
pub struct Problems<'a> {
    positions: &'a Positions,
    entries: Entries,
    /// The game in hand, and its plies that are still to come, last first.
    pending: Option<(Arc<Entry>, Vec<usize>)>,
}

impl Positions {
    pub fn open(&self) -> Result<Problems<'_>> {
        Ok(self.of(self.games.open()?))
    }

    pub fn of(&self, entries: Entries) -> Problems<'_> {
        Problems { positions: self, entries, pending: None }
    }

    pub fn gives_several_of_a_game(&self) -> bool {
        self.ply.as_ref().is_some_and(|ply| ply.single().is_none())
    }

    /// The plies wanted of a game, last first. A file's answer chooses one, unless `--ply` does.
    fn plies(&self, entry: &Entry) -> Result<Vec<usize>> {
        let moves = record::move_count(&entry.record.game);
        let Some(wanted) = &self.ply else {
            return Ok(vec![entry.record.answer.as_ref().map_or(moves, |answer| answer.after)]);
        };
        let plies: Vec<_> = (0..=moves).rev().filter(|&ply| wanted.contains(ply)).collect();
        match wanted.first_above(moves).filter(|_| plies.is_empty()) {
            Some(ply) => Err(anyhow!("--ply {ply} is past the end: it has {moves} moves")),
            None => Ok(plies),
        }
    }

    fn problem(&self, entry: &Arc<Entry>, ply: usize) -> Result<Problem> {
        let whole = &entry.record.game;
        // A game's end includes any pass after its last move.
        let is_whole = self.ply.is_none() && entry.record.answer.is_none();
        let game = if is_whole { None } else { record::after_moves(whole, ply) };
        let answer = entry.record.answer.clone();
        Ok(Problem {
            entry: Arc::clone(entry),
            game: record::with_moves(game.unwrap_or_else(|| whole.clone()), &self.moves.join(" "))?,
            answer: answer.filter(|answer| answer.after == ply && self.moves.is_empty()),
            is_one_of_several: self.gives_several_of_a_game(),
        })
    }
}

impl Problems<'_> {
    pub fn faults(&self) -> Faults {
        self.entries.faults()
    }

    /// The next position, or the fault in its place, which has been reported.
    pub fn try_next(&mut self) -> Option<Result<Problem, Refusal>> {
        loop {
            if let Some((entry, plies)) = &mut self.pending
                && let Some(ply) = plies.pop()
            {
                let problem = self.positions.problem(entry, ply);
                return Some(problem.map_err(|error| self.entries.faults().reject(entry, &error)));
            }
            let entry = match self.entries.try_next()? {
                Ok(entry) => entry,
                Err(refusal) => return Some(Err(refusal)),
            };
            match self.positions.plies(&entry) {
                Ok(plies) => self.pending = Some((Arc::new(entry), plies)),
                Err(error) => return Some(Err(self.entries.faults().reject(&entry, &error))),
            }
        }
    }
}

impl Iterator for Problems<'_> {
    type Item = Problem;

    fn next(&mut self) -> Option<Problem> {
        std::iter::from_fn(|| self.try_next()).find_map(Result::ok)
    }
}
