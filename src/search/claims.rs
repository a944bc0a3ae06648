//! Which parts are being searched right now, so that other threads can take different ones first.
//!
//! It is only advice: a lost or stale claim changes the order of a search, never its result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Shallower searches are over before a claim could pay for itself.
pub const LEAST_DEPTH: i32 = 3;
const SLOTS: usize = 1 << 12;

pub struct Claims(Box<[AtomicU64]>);

/// Lasts for as long as its part is being searched.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    /// One thread has nobody to tell.
    pub fn new(threads: usize) -> Option<Self> {
        (threads > 1).then(|| Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect()))
    }

    /// Claims a packed part of the node with this key, unless another thread has it.
    #[inline(always)]
    pub fn claim(&self, key: u64, part: u32) -> Option<Claim<'_>> {
        let mark = (key ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &self.0[(mark >> (u64::BITS - SLOTS.ilog2())) as usize];
        (slot.swap(mark, Relaxed) != mark).then(|| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
