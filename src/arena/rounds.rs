//! Assigning each round its opening, and storing it.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU64;

use anyhow::Result;

use super::openings::{Openings, identity};
use super::store::{Journal, RoundLine};
use crate::engine::{Game, Position};
use crate::record::match_line::{FORMAT, StoredOpening};

/// A round that has an opening keeps it, even if this version would make another.
pub struct Rounds<'a> {
    supply: Openings,
    journal: &'a mut Journal,
    /// By round.
    assigned: HashMap<u64, StoredOpening>,
    /// The positions of the openings that were assigned before this process began.
    inherited: HashSet<Position>,
    /// How many openings have been taken from the supply, and the round that the next is for.
    taken: u64,
    next_round: u64,
}

impl<'a> Rounds<'a> {
    pub fn new(
        supply: Openings,
        journal: &'a mut Journal,
        assigned: HashMap<u64, StoredOpening>,
    ) -> Self {
        let games = assigned.values().flat_map(|opening| supply.replay(opening));
        let inherited = games.map(|game| identity(&game)).collect();
        Self { supply, journal, assigned, inherited, taken: 0, next_round: 0 }
    }

    /// Assigns and stores the openings of any earlier rounds too, so that shards can be compared.
    pub fn opening(&mut self, round: u64) -> Result<Game> {
        while !self.assigned.contains_key(&round) {
            self.take_one()?;
        }
        self.supply.replay(&self.assigned[&round])
    }

    fn take_one(&mut self) -> Result<()> {
        let opening = self.supply.for_round(self.taken).clone();
        self.taken += 1;
        if !self.assigned.contains_key(&self.next_round) {
            // Another version may have made this opening for another round.
            if self.supply.is_generating()
                && self.inherited.contains(&identity(&self.supply.replay(&opening)?))
            {
                return Ok(());
            }
            let round = NonZeroU64::MIN.saturating_add(self.next_round);
            let line = RoundLine { format: FORMAT, round, opening };
            self.journal.append(&line)?;
            self.assigned.insert(self.next_round, line.opening);
        }
        self.next_round += 1;
        Ok(())
    }
}
