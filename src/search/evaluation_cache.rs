//! One thread's evaluation cache. Move ordering, pruning and the leaves ask about the same nodes.

use crate::game::Value;

const SLOTS: usize = 1 << 13;

/// A slot holds 48 bits of the key above the value.
pub struct EvaluationCache(Box<[u64]>);

impl EvaluationCache {
    pub fn new() -> Self {
        Self(vec![0; SLOTS].into())
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Value> {
        let slot = self.0[index(key)];
        (slot >> 16 == key << 16 >> 16).then_some(Value::from(slot as i16))
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, value: Value) {
        self.0[index(key)] = key << 16 | u64::from(value as u16);
    }
}

#[inline(always)]
fn index(key: u64) -> usize {
    (key >> (u64::BITS - SLOTS.ilog2())) as usize
}
