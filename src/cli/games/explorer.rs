//! What was played from one position, however the games came to it.

use std::cmp::Ordering;

use crate::engine::{Game, Move};
use crate::game::Rules;
use crate::record::{Decision, Record};
use crate::reversi::Symmetry;
use crate::review::are_equivalent;

pub struct Explorer {
    pub position: Game,
    /// In the order that they were first seen.
    pub branches: Vec<Branch>,
}

/// One move, and the results of its games for the side that played it.
pub struct Branch {
    pub turn: Move,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The sum of the final margins, and how many games have one.
    margins: (i64, usize),
}

impl Branch {
    /// Wins and half of the draws, as a percentage of the games that have a result.
    pub fn points(&self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        (decided > 0).then(|| 50.0 * (2 * self.wins + self.draws) as f64 / decided as f64)
    }

    pub fn mean_margin(&self) -> Option<f64> {
        let (sum, count) = self.margins;
        (count > 0).then(|| sum as f64 / count as f64)
    }
}

impl Explorer {
    /// A forced pass is played first, since it is nobody's choice.
    pub fn new(mut position: Game) -> Self {
        if let Some(pass) = position.forced_pass() {
            let _ = position.play(&pass);
        }
        Self { position, branches: Vec::new() }
    }

    /// How many moves of a game from the usual start can matter.
    pub fn moves_needed(&self) -> usize {
        let empties = Game::new(self.position.variant()).empties().zip(self.position.empties());
        empties.map_or(usize::MAX, |(start, now)| start.saturating_sub(now) as usize + 1)
    }

    pub fn games(&self) -> usize {
        self.branches.iter().map(|branch| branch.games).sum()
    }

    /// Counts a game if it played on from the position, and returns the move that it is counted for.
    pub fn add(&mut self, record: &Record) -> Option<&Move> {
        let turn = self.move_in(&record.game)?;
        let known = self.branches.iter().position(|it| it.turn == turn).or_else(|| {
            self.branches.iter().position(|it| are_equivalent(&self.position, &it.turn, &turn))
        });
        let index = known.unwrap_or_else(|| {
            let branch = Branch { turn, games: 0, wins: 0, draws: 0, losses: 0, margins: (0, 0) };
            self.branches.push(branch);
            self.branches.len() - 1
        });
        let branch = &mut self.branches[index];
        branch.games += 1;
        if let Some(result) = record.result() {
            let win = Decision::for_team(Some(self.position.team()), self.position.variant()).lead;
            match result.lead {
                Ordering::Equal => branch.draws += 1,
                lead if lead == win => branch.wins += 1,
                _ => branch.losses += 1,
            }
            if let Some(margin) = result.margin() {
                branch.margins.0 += i64::from(margin) * win as i64;
                branch.margins.1 += 1;
            }
        }
        Some(&branch.turn)
    }

    /// The move that `game` played when it first reached the position, as it would be played there.
    fn move_in(&self, game: &Game) -> Option<Move> {
        match (&self.position, game) {
            (Game::Reversi(wanted), Game::Reversi(game)) => {
                let (size, wanted) = (wanted.rules().size, wanted.position());
                // The last such position is the one after any pass.
                let empties = wanted.empties();
                let ply = game.earlier().iter().rposition(|it| it.empties() == empties)?;
                let symmetry =
                    Symmetry::all().find(|&it| game.earlier()[ply].transformed(it) == *wanted)?;
                Some(symmetry.of_move(game.turns()[ply], size).into())
            }
            (Game::Octi(wanted), Game::Octi(game)) => {
                // This key leaves out the count of quiet turns.
                let rules = wanted.rules().with_house_draws(true);
                let key = rules.repetition_key(wanted.position());
                let ply = game.earlier().iter().position(|it| rules.repetition_key(it) == key)?;
                Some(game.turns()[ply].clone().into())
            }
            (Game::Reversi(_) | Game::Octi(_), _) => None,
        }
    }
}
