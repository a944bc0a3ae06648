//! The moves that games played from each position, and how those games ended.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use super::transposition::{Key, image};
use crate::engine::{Move, Position};
use crate::game::Team;
use crate::record::{Decision, Record, position_at, turn_at};

/// Transpositions and symmetries are merged.
#[derive(Default)]
pub struct MoveTree {
    /// Each move is kept as it is played in the canonical image of its position.
    branches: HashMap<Key, Vec<Branch>>,
}

#[derive(Clone)]
pub struct Branch {
    pub turn: Move,
    pub leads_to: Key,
    pub results: Results,
}

/// For one team.
#[derive(Clone, Copy, Default)]
pub struct Results {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The sum of the final margins, and how many games have one.
    margins: (i64, usize),
}

impl MoveTree {
    /// Counts up to `moves` moves of a game, beginning at `ply`, with its result for `team`. A
    /// position that it repeats counts once.
    pub fn add(&mut self, record: &Record, ply: usize, moves: usize, team: Team) {
        let (game, mut seen) = (&record.game, Vec::new());
        let (result, win) = (record.result(), Decision::for_team(Some(team), game.variant()).lead);
        for ply in (ply..game.ply()).filter(|&ply| !turn_at(game, ply).is_pass()).take(moves) {
            let position = position_at(game, ply);
            let (key, leads_to) = (Key::of(&position), Key::at(game, ply + 1));
            if seen.contains(&key) {
                continue;
            }
            seen.push(key);
            let branches = self.branches.entry(key).or_insert_with(|| Vec::with_capacity(1));
            let index =
                branches.iter().position(|it| it.leads_to == leads_to).unwrap_or_else(|| {
                    let turn = image(&turn_at(game, ply), &position, &position.canonical());
                    branches.push(Branch { turn, leads_to, results: Results::default() });
                    branches.len() - 1
                });
            branches[index].results.add(result, win);
        }
    }

    /// The moves from a position, most played first.
    pub fn branches(&self, position: &Position) -> Vec<Branch> {
        let mut branches = self.branches.get(&Key::of(position)).cloned().unwrap_or_default();
        for branch in &mut branches {
            branch.turn = image(&branch.turn, &position.canonical(), position);
        }
        branches.sort_by_key(|branch| Reverse(branch.results.games));
        branches
    }

    /// The games of each move.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.branches.values().flatten().map(|branch| branch.results.games)
    }
}

impl Results {
    /// `win` is the lead that a result has if the team won.
    fn add(&mut self, result: Option<Decision>, win: Ordering) {
        self.games += 1;
        let Some(result) = result else { return };
        match result.lead {
            Ordering::Equal => self.draws += 1,
            lead if lead == win => self.wins += 1,
            _ => self.losses += 1,
        }
        if let Some(margin) = result.margin() {
            self.margins.0 += i64::from(margin) * win as i64;
            self.margins.1 += 1;
        }
    }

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
