//! The killer and history heuristics: one thread's record of the quiet parts that caused cutoffs.

use super::config::MAX_PLY;
use crate::game::Team;
use crate::game::tree::Part;

const HISTORY_LIMIT: i32 = 8192;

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

/// A score for each part and team.
pub struct HistoryTable(Vec<[i16; 2]>);

impl HistoryTable {
    pub fn new<P: Part>() -> Self {
        Self(vec![[0; 2]; P::HISTORY_SLOTS])
    }

    #[inline(always)]
    pub fn score(&self, team: Team, part: impl Part) -> i32 {
        i32::from(self.0[part.history_slot()][team.index()])
    }

    /// History gravity: a bonus or malus counts for less as the score nears its limit.
    #[inline(always)]
    pub fn update(&mut self, team: Team, part: impl Part, bonus: i32) {
        let bonus = bonus.clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        let score = &mut self.0[part.history_slot()][team.index()];
        *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}
