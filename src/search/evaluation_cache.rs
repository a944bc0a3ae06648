//! One thread's evaluation cache. Move ordering, pruning and the leaves ask about the same nodes.

use crate::game::tree::Evaluation;

const SLOTS: usize = 1 << 13;

/// A slot holds 40 bits of the key above the volatility and the value.
pub struct EvaluationCache(Box<[u64]>);

impl EvaluationCache {
    pub fn new() -> Self {
        Self(vec![0; SLOTS].into())
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Evaluation> {
        let slot = self.0[index(key)];
        let evaluation = Evaluation { value: (slot as i16).into(), volatility: (slot >> 16) as u8 };
        (slot >> 24 == key << 24 >> 24).then_some(evaluation)
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, Evaluation { value, volatility }: Evaluation) {
        self.0[index(key)] = key << 24 | u64::from(volatility) << 16 | u64::from(value as u16);
    }
}

#[inline(always)]
fn index(key: u64) -> usize {
    (key >> (u64::BITS - SLOTS.ilog2())) as usize
}
