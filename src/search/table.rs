//! The transposition table that all threads share, with lockless hashing.

#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::game::{Value, value};
use crate::memory::{Atomics, Buckets, Memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper,
    Lower,
    Exact,
}

/// What an earlier search found at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    /// The hash move: the best part, packed, or zero.
    pub part: u32,
    pub value: Value,
    pub depth: i32,
    pub bound: Bound,
}

impl TableEntry {
    /// Whether the value lies outside the window for certain, or is exact.
    #[inline(always)]
    pub fn gives_cutoff(self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Upper => self.value <= alpha,
            Bound::Lower => self.value >= beta,
            Bound::Exact => true,
        }
    }

    #[inline(always)]
    pub fn hash_move(self) -> Option<u32> {
        (self.part != 0).then_some(self.part)
    }

    /// Mate scores are stored as distances from the node, not from the root.
    #[inline(always)]
    fn shifted(self, turns: i32) -> Self {
        let shift = if value::is_forced(self.value) { turns * self.value.signum() } else { 0 };
        Self { value: self.value + shift, ..self }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.part)
            | u64::from(self.value as u16) << 32
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64) << 56
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let bound = match data >> 56 {
            0 => Bound::Upper,
            1 => Bound::Lower,
            _ => Bound::Exact,
        };
        let (value, depth) = (Value::from((data >> 32) as i16), i32::from((data >> 48) as u8));
        Self { part: data as u32, value, depth, bound }
    }
}

/// The label is the low 48 bits of the key above a generation stamp. It is stored xored with the
/// data, so that a slot torn between two writers matches no key.
struct EntrySlot {
    label: AtomicU64,
    data: AtomicU64,
}

impl EntrySlot {
    #[inline(always)]
    fn read(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.label.load(Relaxed) ^ data.rotate_left(16), data)
    }
}

#[repr(align(64))]
struct Bucket([EntrySlot; 4]);

// SAFETY: a bucket is eight atomic integers, aligned to a cache line.
unsafe impl Atomics for Bucket {}

#[derive(Clone, Copy)]
pub struct TranspositionTable<'a>(Buckets<'a, Bucket>);

impl<'a> TranspositionTable<'a> {
    pub fn new(memory: &'a mut Memory) -> Self {
        Self(memory.buckets())
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.0.prefetch(key);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: i32) -> Option<TableEntry> {
        for slot in &self.0.of(key).0 {
            let (label, data) = slot.read();
            if label >> 16 == key << 16 >> 16 && self.0.age(label as u16).is_some() {
                return Some(TableEntry::unpack(data).shifted(-ply));
            }
        }
        None
    }

    /// Stores over the node's own entry, or else the shallowest and oldest in its bucket.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: i32, mut entry: TableEntry) {
        let slots = &self.0.of(key).0;
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (label, data) = slot.read();
            let old = TableEntry::unpack(data);
            let Some(age) = self.0.age(label as u16) else {
                victim = slot;
                break;
            };
            if label >> 16 == key << 16 >> 16 {
                // ProbCut's shallow search must not wipe out a deep result.
                if old.depth > entry.depth + 1 && entry.bound != Bound::Exact {
                    return;
                }
                if entry.part == 0 {
                    entry.part = old.part;
                }
                victim = slot;
                break;
            }
            let worth = old.depth - 4 * i32::from(age);
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = entry.shifted(ply).pack();
        let label = key << 16 | u64::from(self.0.generation);
        victim.label.store(label ^ data.rotate_left(16), Relaxed);
        victim.data.store(data, Relaxed);
    }

    /// The thousandths of a sample of slots that this search has written.
    pub fn fullness(&self) -> u32 {
        let sample = self.0.all.iter().flat_map(|bucket| &bucket.0).take(250);
        4 * sample.filter(|slot| slot.read().0 as u16 == self.0.generation).count() as u32
    }
}
