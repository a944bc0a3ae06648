//! The solver's shared table. It holds only proved bounds, under the whole board as the key, and
//! a sequence lock on each bucket keeps a reader from ever seeing half a write.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::parameters::SYMMETRY_DISCS;
use crate::memory::{Atomics, Buckets, Memory};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// What is proved of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolverEntry {
    pub lower: i8,
    pub upper: i8,
    /// The square that last gave a cutoff, or [`Self::NO_SQUARE`]. It is only advice.
    pub square: u8,
}

impl SolverEntry {
    pub const NO_SQUARE: u8 = 127;
    pub const UNKNOWN: Self = Self { lower: i8::MIN, upper: i8::MAX, square: Self::NO_SQUARE };

    /// The bound that answers whether the score beats `alpha`, if either does.
    #[inline(always)]
    pub fn answer(self, alpha: i32) -> Option<i32> {
        if i32::from(self.lower) > alpha {
            Some(self.lower.into())
        } else {
            (i32::from(self.upper) < alpha).then_some(self.upper.into())
        }
    }

    /// The entry once a search has found `bound`, on one side of `alpha` or the other.
    #[inline(always)]
    pub fn with_bound(self, bound: i32, alpha: i32) -> Self {
        if bound > alpha {
            Self { lower: bound as i8, ..self }
        } else {
            Self { upper: bound as i8, ..self }
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(u32::from_le_bytes([self.lower as u8, self.upper as u8, self.square, 0]))
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Self {
        let [lower, upper, square, _] = (bits as u32).to_le_bytes();
        Self { lower: lower as i8, upper: upper as i8, square }
    }
}

/// One cache line. The first word counts writes, and is odd during one. The rest are slots: two
/// of three words, or for 10x10 one of five. A slot is a board, then a word with the entry, the
/// effort that it took (bits 32 to 39) and its generation (bits 48 to 63).
#[repr(align(64))]
struct SolverBucket([AtomicU64; 8]);

// SAFETY: a bucket is eight atomic integers, aligned to a cache line.
unsafe impl Atomics for SolverBucket {}

#[derive(Clone, Copy)]
pub struct SolverTable<'a>(Buckets<'a, SolverBucket>);

/// Early in the game, mirror images are common enough to be worth filing as one.
#[inline(always)]
fn filed_as<S: Size>(board: Board<S>) -> Board<S> {
    if (board.own | board.enemy).count() <= SYMMETRY_DISCS { board.canonical() } else { board }
}

/// The words that spell a board, and how many of them this size uses.
#[inline(always)]
fn words<S: Size>(board: Board<S>) -> ([u64; 4], usize) {
    let (own, enemy): (u128, u128) = (board.own.into(), board.enemy.into());
    let words = [own as u64, enemy as u64, (own >> 64) as u64, (enemy >> 64) as u64];
    (words, 2 * size_of::<S::Bits>() / size_of::<u64>())
}

#[inline(always)]
fn holds(slot: &[AtomicU64], words: &[u64]) -> bool {
    let mut difference = 0;
    for (stored, word) in slot.iter().zip(words) {
        difference |= stored.load(Relaxed) ^ word;
    }
    difference == 0
}

impl<'a> SolverTable<'a> {
    /// `memory` must hold entries for one size of board only.
    pub fn new(memory: &'a mut Memory) -> Self {
        Self(memory.buckets())
    }

    #[inline(always)]
    pub fn prefetch<S: Size>(&self, board: Board<S>) {
        self.0.prefetch(board.key());
    }

    #[inline(always)]
    pub fn probe<S: Size>(&self, board: Board<S>) -> SolverEntry {
        let board = filed_as(board);
        let ([writes, slots @ ..], (words, length)) = (&self.0.of(board.key()).0, words(board));
        let before = writes.load(Acquire);
        for slot in slots.chunks_exact(length + 1) {
            if holds(slot, &words[..length]) {
                let data = slot[length].load(Relaxed);
                fence(Acquire);
                let is_whole = before % 2 == 0 && writes.load(Relaxed) == before;
                if is_whole && self.0.age((data >> 48) as u16).is_some() {
                    return SolverEntry::unpack(data);
                }
            }
        }
        SolverEntry::UNKNOWN
    }

    /// Stores over the board's own slot, or else the one that is cheapest to find again. If
    /// another thread is writing to the bucket, the entry is dropped.
    #[inline(always)]
    pub fn store<S: Size>(&self, board: Board<S>, entry: SolverEntry, nodes: u64) {
        let board = filed_as(board);
        let ([writes, slots @ ..], (words, length)) = (&self.0.of(board.key()).0, words(board));
        let before = writes.load(Relaxed) & !1;
        if writes.compare_exchange(before, before + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);

        let mut effort = u64::from(nodes.last());
        let (mut victim, mut least_worth) = (&slots[..=length], i64::MAX);
        for slot in slots.chunks_exact(length + 1) {
            let data = slot[length].load(Relaxed);
            let Some(age) = self.0.age((data >> 48) as u16) else {
                victim = slot;
                break;
            };
            if holds(slot, &words[..length]) {
                (victim, effort) = (slot, effort.max(data >> 32 & 0xff));
                break;
            }
            let worth = (data >> 32 & 0xff) as i64 - 4 * i64::from(age);
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        for (stored, &word) in victim.iter().zip(&words[..length]) {
            stored.store(word, Relaxed);
        }
        victim[length]
            .store(entry.pack() | effort << 32 | u64::from(self.0.generation) << 48, Relaxed);
        writes.store(before + 2, Release);
    }
}
