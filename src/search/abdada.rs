//! Simplified ABDADA: threads mark the moves that they are searching, and the others defer those.
//!
//! It is only advice: a lost or stale mark changes the order of a search, never its result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Shallower searches are over before a mark could pay for itself.
pub const LEAST_DEPTH: i32 = 3;
const SLOTS: usize = 1 << 12;

pub struct Abdada(Box<[AtomicU64]>);

/// Lasts for as long as its part is being searched.
pub struct Busy<'a>(&'a AtomicU64);

impl Abdada {
    /// One thread has nobody to tell.
    pub fn new(threads: usize) -> Option<Self> {
        (threads > 1).then(|| Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect()))
    }

    /// Marks a packed part of the node with this key, unless another thread has.
    #[inline(always)]
    pub fn mark(&self, key: u64, part: u32) -> Option<Busy<'_>> {
        let mark = (key ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &self.0[(mark >> (u64::BITS - SLOTS.ilog2())) as usize];
        (slot.swap(mark, Relaxed) != mark).then(|| Busy(slot))
    }
}

impl Drop for Busy<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
