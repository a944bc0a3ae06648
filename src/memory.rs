//! Large zeroed arrays that threads share: the memory under the hash tables.

#[cfg(target_family = "wasm")]
mod heap;

use std::io;

#[cfg(not(target_family = "wasm"))]
pub use memmap2::MmapMut as Pages;

#[cfg(target_family = "wasm")]
pub use self::heap::Pages;

/// A type made of atomic integers only.
///
/// # Safety
/// Any bytes must be a valid value, and the alignment must not exceed a cache line.
pub unsafe trait Atomics: Sync {}

/// At least this many zeroed bytes from the system, in huge pages if it will: they spare most TLB
/// misses.
pub fn huge_pages(bytes: usize) -> io::Result<Pages> {
    /// Linux leaves the ends of a map in small pages unless its length is a multiple of this.
    const PAGE: usize = if cfg!(target_os = "linux") { 2 << 20 } else { 1 };
    let map = Pages::map_anon(bytes.div_ceil(PAGE).saturating_mul(PAGE))?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// Memory straight from the system, which costs nothing until it is touched.
///
/// Its users stamp what they store with a generation, so that forgetting everything is free.
pub struct Memory {
    map: Pages,
    /// How much of the map is used.
    bytes: usize,
    is_touched: bool,
    generation: u16,
    /// Stamps below this count as empty. Zeroed memory is therefore empty.
    oldest_live: u16,
}

impl Memory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self {
            map: huge_pages(bytes)?,
            bytes,
            is_touched: false,
            generation: 0,
            oldest_live: 1,
        })
    }

    /// Has the system supply the pages now, not in the middle of a search.
    pub fn touch(&mut self) {
        if !std::mem::replace(&mut self.is_touched, true) {
            for byte in self.map[..self.bytes].iter_mut().step_by(4096) {
                *byte = std::hint::black_box(0);
            }
        }
    }

    /// Makes all that is stored count as empty.
    pub fn forget(&mut self) {
        // Starting the stamps again here spares the coming game from running out of them.
        if self.generation > u16::MAX / 2 {
            self.wipe();
        }
        self.oldest_live = self.generation + 1;
    }

    /// Really empties the memory, as it must be before it is read as another type.
    pub fn wipe(&mut self) {
        if self.generation > 0 {
            self.map[..self.bytes].fill(0);
        }
        (self.generation, self.oldest_live) = (0, 1);
    }

    /// Begins a new generation, and lends out the memory as an array of buckets.
    pub fn buckets<T: Atomics>(&mut self) -> Buckets<'_, T> {
        if self.generation == u16::MAX {
            self.wipe();
        }
        self.generation += 1;
        self.is_touched = true;
        let count = self.bytes / size_of::<T>();
        // SAFETY: the map is aligned to a cache line, initialised, at least `count` buckets long
        // and exclusively borrowed, and `Atomics` promises that any bytes will do.
        let all = unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), count) };
        Buckets { all, generation: self.generation, oldest_live: self.oldest_live }
    }
}

/// An array indexed by hash, for the length of one search.
pub struct Buckets<'a, T> {
    pub all: &'a [T],
    /// The stamp for what is stored now.
    pub generation: u16,
    oldest_live: u16,
}

impl<'a, T> Buckets<'a, T> {
    /// The bucket that the high bits of `key` choose.
    #[inline(always)]
    pub fn of(&self, key: u64) -> &'a T {
        &self.all[((u128::from(key) * self.all.len() as u128) >> 64) as usize]
    }

    /// How many searches ago `stamp` was current, unless it is forgotten.
    #[inline(always)]
    pub fn age(&self, stamp: u16) -> Option<u16> {
        (stamp >= self.oldest_live).then(|| self.generation.wrapping_sub(stamp))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.of(key));
    }
}

/// Starts fetching the cache line that `target` begins in.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(target: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(target).cast());
    }
}

impl<T> Clone for Buckets<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Buckets<'_, T> {}
