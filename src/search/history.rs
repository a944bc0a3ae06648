//! The killer and history heuristics: one thread's record of the quiet parts that caused cutoffs.

use super::config::MAX_PLY;
use super::worker::Place;
use crate::game::Team;
use crate::game::searchable::Searchable;
use crate::game::tree::Part;
use crate::tuned::Tuned;

const HISTORY_LIMIT: i32 = 8192;
const CONTINUATIONS: usize = 1 << 17;

/// Two killer moves for each ply, the latest first.
pub struct Killers<P>(Vec<[Option<P>; 2]>);

impl<P: Part> Killers<P> {
    pub fn new() -> Self {
        Self(vec![[None; 2]; MAX_PLY as usize + 1])
    }

    #[inline(always)]
    pub fn at(&self, ply: i32) -> [Option<P>; 2] {
        self.0[ply as usize]
    }

    #[inline(always)]
    pub fn add(&mut self, ply: i32, part: P) {
        let killers = &mut self.0[ply as usize];
        if killers[0] != Some(part) {
            *killers = [Some(part), killers[0]];
        }
    }
}

/// A score for each part and team, and one for the same after each part of the turn before: the
/// continuation history. A new table is empty, and serves any game.
#[derive(Clone, Default)]
pub struct HistoryTable {
    alone: Vec<[i16; 2]>,
    continuations: Vec<i16>,
}

impl HistoryTable {
    /// The table to begin a search with. Only a game with continuations keeps the last search's,
    /// since they take longer to learn than one search lasts.
    pub fn inherited<T: Searchable>(&self) -> Self {
        let continuations = continuation_percent::<T>().map_or(0, |_| CONTINUATIONS);
        if continuations > 0 && self.continuations.len() == continuations {
            return self.clone();
        }
        Self { alone: vec![[0; 2]; T::Part::HISTORY_SLOTS], continuations: vec![0; continuations] }
    }

    #[inline(always)]
    pub fn score<T: Searchable>(&self, team: Team, at: Place, part: T::Part) -> i32 {
        let alone = i32::from(self.alone[part.history_slot()][team.index()]);
        if const { continuation_percent::<T>().is_none() } {
            return alone;
        }
        alone + i32::from(self.continuations[continuation(team, at, part)])
    }

    #[inline(always)]
    pub fn update<T: Searchable>(&mut self, team: Team, at: Place, part: T::Part, bonus: i32) {
        add(&mut self.alone[part.history_slot()][team.index()], bonus);
        if let Some(percent) = const { continuation_percent::<T>() } {
            add(&mut self.continuations[continuation(team, at, part)], bonus * percent.get() / 100);
        }
    }
}

const fn continuation_percent<T: Searchable>() -> Option<Tuned> {
    match T::PARAMETERS.history {
        Some(history) => history.continuation_percent,
        None => None,
    }
}

/// Each context has a stretch of the table, and the stretches overlap.
#[inline(always)]
fn continuation(team: Team, at: Place, part: impl Part) -> usize {
    let context = 2 * u32::from(at.previous_turn) + team.index() as u32;
    let start = context.wrapping_mul(0x9e37_79b1) >> (u32::BITS - CONTINUATIONS.ilog2());
    (start as usize + part.history_slot()) % CONTINUATIONS
}

/// History gravity: a bonus or malus counts for less as the score nears its limit.
#[inline(always)]
fn add(score: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
    *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
}
