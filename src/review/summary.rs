//! What each player lost over many games.

use std::collections::{BTreeMap, BTreeSet};

use super::findings::{Review, WORST_MOVES};
use super::scale::Scale;
use super::verdict::Verdict;
use crate::record::{Record, player_tag};

#[derive(Default)]
pub struct Summary {
    pub games: usize,
    /// Losses in different units are kept apart.
    players: BTreeMap<(Scale, String), Account>,
}

/// One player's moves.
#[derive(Default)]
pub struct Account {
    pub games: BTreeSet<usize>,
    pub all: Losses,
    /// The moves of the exact endings.
    pub exact: Losses,
    /// How many inaccuracies, mistakes and blunders.
    pub faults: [usize; 3],
    /// Each with the number of its game, worst first.
    pub worst: Vec<(usize, Verdict)>,
}

#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub moves: usize,
    /// In the units of [`Verdict::loss`].
    pub total: i64,
}

impl Losses {
    /// The loss a move, in whole units.
    pub fn mean(self) -> Option<f64> {
        (self.moves > 0).then(|| self.total as f64 / 100.0 / self.moves as f64)
    }

    fn add(&mut self, verdict: &Verdict) {
        self.moves += 1;
        self.total += i64::from(verdict.loss());
    }
}

impl Summary {
    /// A player with no name is counted under the seat's.
    pub fn add(&mut self, game: usize, record: &Record, review: &Review) {
        self.games += 1;
        for verdict in &review.verdicts {
            let name = record.tag(player_tag(review.variant, verdict.seat));
            let name = name.unwrap_or(review.variant.seat_name(verdict.seat));
            self.players.entry((review.scale(), name.to_owned())).or_default().add(game, verdict);
        }
    }

    /// The players who have most games first, then the most accurate.
    pub fn players(&self) -> Vec<(Scale, &str, &Account)> {
        let players = self.players.iter().map(|((scale, name), it)| (*scale, name.as_str(), it));
        let mut players: Vec<_> = players.collect();
        players.sort_by_key(|&(scale, _, Account { games, all, .. })| {
            (scale, std::cmp::Reverse(games.len()), all.total / all.moves as i64)
        });
        players
    }
}

impl Account {
    fn add(&mut self, game: usize, verdict: &Verdict) {
        self.games.insert(game);
        self.all.add(verdict);
        if verdict.is_exact && !verdict.is_book {
            self.exact.add(verdict);
        }
        if let Some(fault) = verdict.fault() {
            self.faults[fault as usize] += 1;
        }
        if verdict.is_shown_worse() {
            self.worst.push((game, verdict.clone()));
            self.worst.sort_by_key(|(_, verdict)| -verdict.loss());
            self.worst.truncate(WORST_MOVES);
        }
    }
}
