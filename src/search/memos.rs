//! What one thread remembers from node to node: parts that refuted, and evaluations.

use super::worker::MAX_PLY;
use crate::game::tree::Part;
use crate::game::{Team, Value};

const HISTORY_LIMIT: i32 = 8192;

/// Killers and history: the quiet parts that caused cutoffs.
pub struct Refutations<P> {
    killers: Vec<[Option<P>; 2]>,
    history: Vec<[i16; 2]>,
}

impl<P: Part> Refutations<P> {
    pub fn new() -> Self {
        Self {
            killers: vec![[None; 2]; MAX_PLY as usize + 1],
            history: vec![[0; 2]; P::HISTORY_SLOTS],
        }
    }

    #[inline(always)]
    pub fn killers(&self, ply: i32) -> [Option<P>; 2] {
        self.killers[ply as usize]
    }

    #[inline(always)]
    pub fn add_killer(&mut self, ply: i32, part: P) {
        let killers = &mut self.killers[ply as usize];
        if killers[0] != Some(part) {
            *killers = [Some(part), killers[0]];
        }
    }

    #[inline(always)]
    pub fn history(&self, team: Team, part: P) -> i32 {
        i32::from(self.history[part.history_slot()][team.index()])
    }

    /// Moves a part's record towards the limit of the sign of `bonus`, by less as it gets near.
    #[inline(always)]
    pub fn reward(&mut self, team: Team, part: P, bonus: i32) {
        let bonus = bonus.clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        let record = &mut self.history[part.history_slot()][team.index()];
        *record += (bonus - i32::from(*record) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}

/// Recent evaluations: ordering, forecasts and the search proper all ask about the same nodes.
/// A slot holds 48 bits of the key above the value.
pub struct Evaluations(Box<[u64]>);

impl Evaluations {
    const SLOTS: usize = 1 << 13;

    pub fn new() -> Self {
        Self(vec![0; Self::SLOTS].into())
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Value> {
        let slot = self.0[Self::index(key)];
        (slot >> 16 == key << 16 >> 16).then_some(Value::from(slot as i16))
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, value: Value) {
        self.0[Self::index(key)] = key << 16 | u64::from(value as u16);
    }

    #[inline(always)]
    fn index(key: u64) -> usize {
        (key >> (u64::BITS - Self::SLOTS.ilog2())) as usize
    }
}
